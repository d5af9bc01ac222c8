use std::error::Error;
use std::f32::consts::FRAC_PI_2;

use lite_geom::{
    Aabb, Capsule, Character, CharacterController, CharacterOptions, Mesh, Obb, Plane, Ray, SamplerOptions, Scene,
    SeededRandom, Sphere, SurfaceSampler, Transform, Triangle, WeightAttribute,
};

use crate::scenes::bvh;
use crate::three_shapes::T;

const NAN: [f32; 3] = [0.0, f32::NAN, 0.0];
const UP: [f32; 3] = [0.0, 1.0, 0.0];

#[track_caller]
fn message<T>(result: Result<T, impl Error>) -> String {
    result.err().expect("it should be refused").to_string()
}

#[test]
fn faulty_shapes_are_refused() {
    let axes = Obb::default().rotation();
    let messages = [
        message(Sphere::new(NAN, 1.0)),
        message(Capsule::new(UP, UP, -1.0)),
        message(Capsule::new(UP, UP, f32::INFINITY)),
        message(Aabb::new(UP, [1e9; 3])),
        message(Triangle::new([UP, UP, NAN])),
        message(Ray::new(UP, [0.0; 3])),
        message(Ray::new(UP, UP).unwrap().with_max_distance(f32::NAN)),
        message(Plane::new([f32::INFINITY; 3], 0.0)),
        message(Plane::new(UP, f32::NAN)),
        message(Obb::new(UP, [1.0, -2.0, 1.0], axes)),
        message(Obb::new(UP, NAN, axes)),
        message(Obb::new(UP, UP, [UP; 3])),
        message(Obb::new(UP, UP, [NAN; 3])),
        message(Obb::from_aabb(&Aabb::EMPTY)),
        message(Obb::default().apply_matrix4(&[[1.0; 4]; 4])),
        message(Obb::from_points(&[])),
        message(Obb::from_points(&[UP, NAN])),
    ];
    insta::assert_snapshot!("shapes", messages.join("\n"));
}

#[test]
fn faulty_meshes_and_queries_are_refused() {
    let mut tree = bvh(&[T]);
    let controller = CharacterController::new(CharacterOptions::default()).unwrap();
    let character = |options| message(CharacterController::new(options));
    let messages = [
        message(Mesh::unindexed(&[UP, UP, NAN])),
        message(Mesh::indexed(&[UP, [f32::INFINITY; 3]], &[0, 0, 0])),
        message(Mesh::indexed(&T, &[0, 1, 2, 0, 3, 1])),
        message(Mesh::indexed(&T, &[0, 1])),
        message(Mesh::unindexed(&[UP; 4])),
        message(tree.refit(&Mesh::unindexed(&[]).unwrap())),
        message(tree.closest_point(NAN, 1.0)),
        message(tree.closest_point(UP, -1.0)),
        message(tree.sweep_capsule(&Capsule::default(), NAN)),
        message(controller.move_and_slide(&tree, NAN, UP)),
        message(controller.move_and_slide(&tree, UP, NAN)),
        character(CharacterOptions::default().with_height(0.5)),
        character(CharacterOptions::default().with_radius(0.0)),
        character(CharacterOptions::default().with_max_slope_angle(FRAC_PI_2)),
        character(CharacterOptions::default().with_up([0.0; 3])),
        character(CharacterOptions::default().with_step_height(-1.0)),
        character(CharacterOptions::default().with_snap_distance(f32::NAN)),
    ];
    insta::assert_snapshot!("meshes_and_queries", messages.join("\n"));
}

#[test]
fn faulty_instances_are_refused_and_change_nothing() {
    let mut scene = Scene::new();
    let gone = scene.insert(bvh(&[T]), Transform::IDENTITY).unwrap();
    scene.remove(gone);
    let home = Transform::at([9e7, 0.0, 0.0]);
    let id = scene.insert(bvh(&[T]), home).unwrap();
    let controller = CharacterController::new(CharacterOptions::default()).unwrap();
    let mut character = Character::new([9e7; 3]).unwrap();
    let messages = [
        message(scene.insert(bvh(&[T]), Transform::at([0.0, f64::NAN, 0.0]))),
        message(scene.set_transform(id, Transform::at([1e300; 3]))),
        message(scene.set_transform(id, home.with_rotation([0.0; 4]))),
        message(scene.set_transform(id, home.with_axis_angle([0.0; 3], 1.0))),
        message(scene.set_transform(id, home.with_scale([1.0, 0.0, 1.0]))),
        message(scene.set_transform(id, home.with_scale(NAN.map(|x| x + 1.0)))),
        message(scene.set_tree(id, bvh(&[[[3e7; 3]; 3]]))),
        message(scene.set_transform(gone, home)),
        message(scene.set_layers(gone, 2)),
        message(scene.query().with_origin([f64::INFINITY; 3])),
        message(scene.query().signed_distance(NAN, 1.0)),
        message(scene.query().sweep_obb(&Obb::default(), NAN)),
        message(scene.query().closest_to_mesh(&bvh(&[T]), home, -1.0)),
        message(Character::new([f64::NAN; 3])),
        message(controller.move_in_scene(&scene.query(), &mut character, NAN)),
        message(controller.move_in_scene(&scene.query(), &mut character, [9e7; 3])),
    ];
    insta::assert_snapshot!("instances", messages.join("\n"));
    assert_eq!((scene.len(), scene.transform(id), scene.layers(id)), (1, Some(home), Some(1)));
    assert_eq!((scene.remove(gone).is_some(), character.position()), (false, [9e7; 3]));
}

#[test]
fn faulty_surfaces_are_refused() {
    let mesh = Mesh::unindexed(&T).unwrap();
    let plain = SamplerOptions::default();
    let weighed = |weights: &[f32]| {
        message(SurfaceSampler::new(&mesh, plain.with_weight_attribute(WeightAttribute::Values(weights))))
    };
    let messages = [
        message(SurfaceSampler::new(&mesh, plain.with_weight_attribute(WeightAttribute::Color))),
        message(SurfaceSampler::new(&mesh, plain.with_uvs(&[[0.0; 2]; 2]))),
        message(SurfaceSampler::new(&mesh, plain.with_normals(&[UP, NAN, UP]))),
        message(SurfaceSampler::new(&Mesh::unindexed(&[]).unwrap(), plain)),
        weighed(&[1.0; 4]),
        weighed(&[1.0, 1.0, -1.0]),
        weighed(&NAN),
        weighed(&[0.0; 3]),
        weighed(&[f32::MAX; 3]),
        message(SurfaceSampler::new(&mesh, plain).unwrap().sample_evenly(&mut SeededRandom::new(0), 5_000_000)),
    ];
    insta::assert_snapshot!("surfaces", messages.join("\n"));
}

#[test]
fn a_refused_change_leaves_the_shape_alone() {
    let mut capsule = Capsule::new(UP, [9e7; 3], 1.0).unwrap();
    let mut obb = Obb::from_points(&T).unwrap();
    let before = (capsule, obb);
    let huge = [[1e9, 0.0, 0.0, 0.0], [0.0, 1e9, 0.0, 0.0], [0.0, 0.0, 1e9, 0.0], [0.0, 0.0, 0.0, 1.0]];
    assert!(capsule.translate([9e7; 3]).is_err() && obb.apply_matrix4(&huge).is_err());
    assert_eq!((capsule, obb), before);
}
