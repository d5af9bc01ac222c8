//! A scene's queries, against brute force over its triangles in world space.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use lite_geom::{Bvh, Capsule, InstanceId, InstructionSet, Obb, Ray, Scene, SceneQuery, Sphere, Transform};

use crate::assert_near;
use crate::boxes::{check_overlaps, check_sweep};
use crate::contacts::moved;
use crate::meshes::check_meshes;
use crate::oracle::{clearance, placed, point_to_soup, ray_to_triangle, winding_number};
use crate::scenes::{Dice, Soup, bvh, cuboid, floor, ground, offset};

/// A scene, and the same triangles as one soup.
struct Both {
    scene: Scene,
    soup: Soup,
    /// Where each instance's triangles begin in the soup.
    starts: Vec<usize>,
}

impl Both {
    fn new(shapes: &[Soup], shift: [f64; 3]) -> Self {
        let trees: Vec<_> = shapes.iter().map(|shape| Arc::new(bvh(shape))).collect();
        let mut both = Self { scene: Scene::new(), soup: Soup::new(), starts: Vec::new() };
        let mut dice = Dice::new(11);
        for kind in (0..shapes.len()).cycle().take(60) {
            let transform = dice.transform(7.0);
            let position = [0, 1, 2].map(|axis| transform.position[axis] + shift[axis]);
            both.scene.insert(trees[kind].clone(), transform.with_position(position)).unwrap();
            both.starts.push(both.soup.len());
            both.soup.extend(placed(&shapes[kind], &transform));
        }
        both
    }

    fn mixed(shift: [f64; 3]) -> Self {
        Self::new(&[cuboid([-0.5; 3], [0.5; 3]), ground(3, 0.4, &mut Dice::new(1)), floor(0.7), vec![]], shift)
    }

    fn number(&self, id: InstanceId, triangle: u32) -> usize {
        self.starts[id.index()] + triangle as usize
    }
}

#[test]
fn rays_and_points_match_brute_force() {
    InstructionSet::with_each(|_| {
        let both = Both::mixed([0.0; 3]);
        let query = both.scene.query();
        let mut dice = Dice::new(1);
        let mut total = 0;
        for _ in 0..700 {
            let ray = Ray::new(dice.near(&both.soup, 1.0), dice.direction()).unwrap();
            let ray = ray.with_max_distance(dice.between(0.0, 20.0)).unwrap();
            let each = both.soup.iter().map(|triangle| ray_to_triangle(ray.origin(), ray.direction(), triangle));
            let want: Vec<_> = each.map(|at| at.map(|at| at as f32).filter(|&at| at <= ray.max_distance())).collect();
            let mut hits = Vec::new();
            query.raycast_all(&ray, |id, hit| hits.push((id, hit)));
            assert_eq!(hits.len(), want.iter().flatten().count());
            for &(id, hit) in &hits {
                let number = both.number(id, hit.triangle);
                assert_near([hit.distance], [want[number].unwrap()], 1e-3);
                let blend = (0..3).fold([0.0; 3], |sum, k| offset(sum, both.soup[number][k], hit.weights[k]));
                assert_near(blend, hit.point, 1e-5);
            }
            total += hits.len();
            let first = hits.into_iter().min_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
            assert_eq!((query.raycast(&ray), query.intersects_ray(&ray)), (first, first.is_some()));
            if let Some((_, hit)) = first {
                assert_eq!(query.raycast(&ray.with_max_distance(hit.distance).unwrap()), first);
            }

            let (id, near) = query.closest_point(ray.origin(), f32::INFINITY).unwrap().unwrap();
            assert_near([near.distance], [point_to_soup(ray.origin(), &both.soup) as f32], 1e-5);
            assert!(point_to_soup(near.point, &both.soup[both.number(id, near.triangle)..][..1]) < 1e-5);
        }
        assert!(total > 200, "only {total} hits");
    });
}

#[test]
fn capsules_match_brute_force() {
    let both = Both::mixed([0.0; 3]);
    let query = both.scene.query();
    let merged = bvh(&both.soup);
    let mut dice = Dice::new(2);
    let mut hits = 0;
    let mut contacts = 0;
    for _ in 0..300 {
        let capsule = dice.capsule(&both.soup);
        let mut depths = vec![0.0_f32; both.soup.len()];
        query.capsule_contacts(&capsule, |id, contact| depths[both.number(id, contact.triangle)] += contact.depth);
        for (triangle, depth) in both.soup.chunks(1).zip(&depths) {
            assert_near([depth.min(capsule.radius())], [-clearance(triangle, &capsule).min(0.0) as f32], 1e-5);
        }
        let deepest = depths.into_iter().fold(0.0, f32::max);
        assert_eq!(query.capsule_contact(&capsule).map_or(0.0, |(_, contact)| contact.depth), deepest);
        if deepest > 0.0 {
            assert_near(
                query.capsule_push(&capsule).unwrap().offset(),
                merged.capsule_push(&capsule).unwrap().offset(),
                1e-3,
            );
            contacts += 1;
            continue;
        }

        let motion = dice.point(4.0);
        let hit = query.sweep_capsule(&capsule, motion).unwrap();
        let free = hit.map_or(1.0, |(_, hit)| hit.fraction);
        assert!(
            (1..=20).all(|part| clearance(&both.soup, &moved(&capsule, motion, free * part as f32 / 20.0)) > -1e-5)
        );
        if let Some((id, hit)) = hit {
            let touched = &both.soup[both.number(id, hit.triangle)..][..1];
            assert!(clearance(touched, &moved(&capsule, motion, free)).abs() < 1e-5);
            hits += 1;
        }
    }
    assert!(hits > 20 && contacts > 50, "{hits} hits and {contacts} contacts");
}

#[test]
fn boxes_and_meshes_match_brute_force() {
    let both = Both::mixed([0.0; 3]);
    let query = both.scene.query();
    let mut dice = Dice::new(3);
    let mut hits = 0;
    for _ in 0..200 {
        let obb = dice.obb(&both.soup);
        let mut found = Vec::new();
        query.obb_triangles(&obb, |id, triangle| found.push(both.number(id, triangle)));
        check_overlaps(&both.soup, &obb, &found);
        assert_eq!(query.intersects_obb(&obb), !found.is_empty());
        let motion = dice.point(4.0);
        let hit = query.sweep_obb(&obb, motion).unwrap().map(|(id, hit)| (both.number(id, hit.triangle), hit));
        hits += usize::from(check_sweep(&both.soup, &obb, motion, hit));
    }
    assert!(hits > 15, "only {hits} hits");

    let shape = cuboid([-0.3; 3], [0.3; 3]);
    let other = bvh(&shape);
    for _ in 0..30 {
        let transform = dice.transform(6.0);
        let mut pairs = Vec::new();
        query.mesh_triangles(&other, transform, |id, i, j| pairs.push([both.number(id, i), j as usize])).unwrap();
        assert_eq!(query.intersects_mesh(&other, transform), Ok(!pairs.is_empty()));
        let nearest = query.closest_to_mesh(&other, transform, 1.0).unwrap();
        let nearest = nearest.map(|(id, pair)| (both.number(id, pair.triangle), pair));
        check_meshes(&both.soup, &placed(&shape, &transform), &pairs, nearest);
    }
}

#[test]
fn inside_matches_solid_angles_and_mirrors_keep_their_fronts_outward() {
    let both = Both::new(&[cuboid([-1.0; 3], [1.0; 3])], [0.0; 3]);
    let query = both.scene.query();
    let mut dice = Dice::new(4);
    let mut inside = 0;
    for _ in 0..600 {
        let ray = dice.ray(&both.soup);
        let want = both.soup.chunks(12).position(|cube| winding_number(cube, ray.origin()).abs() > 0.5);
        assert_eq!(query.instance_containing(ray.origin()).unwrap().map(InstanceId::index), want);
        assert_eq!(query.signed_distance(ray.origin(), 1.0).unwrap() < 0.0, want.is_some());
        assert!(want.is_some() || query.raycast(&ray).is_none_or(|(_, hit)| hit.front_face));
        inside += usize::from(want.is_some());
    }
    assert!((60..540).contains(&inside), "{inside}");
}

#[test]
fn answers_far_out_have_the_bits_of_those_at_the_origin() {
    let home = Both::mixed([0.0; 3]);
    let answers = |query: SceneQuery<'_>| {
        let mut dice = Dice::new(5);
        let one = |_| {
            let ray = dice.ray(&home.soup);
            let capsule = dice.capsule(&home.soup);
            let motion = dice.point(4.0);
            let sweeps = (query.sweep_capsule(&capsule, motion), query.sweep_obb(&dice.obb(&home.soup), motion));
            (query.raycast(&ray), query.capsule_contact(&capsule), query.signed_distance(ray.origin(), 9.0), sweeps)
        };
        (0..200).map(one).collect::<Vec<_>>()
    };
    for shift in [[1e5, 0.0, -1e5], [-9e7, 6e6, 9e7]] {
        assert_eq!(answers(Both::mixed(shift).scene.query().with_origin(shift).unwrap()), answers(home.scene.query()));
    }
}

#[test]
fn no_ray_slips_between_tiles() {
    let tile = Arc::new(bvh(&floor(16.0)));
    let mut scene = Scene::new();
    for (turns, [x, z]) in [[0.0, 0.0], [32.0, 0.0], [0.0, 32.0], [32.0, 32.0]].into_iter().enumerate() {
        let transform = Transform::at([x + 0.1, 0.0, z]).with_axis_angle([0.0, 1.0, 0.0], turns as f32 * FRAC_PI_2);
        scene.insert(tile.clone(), transform).unwrap();
    }
    InstructionSet::with_each(|_| {
        let mut dice = Dice::new(6);
        let query = scene.query().with_origin([16.1, 0.0, 16.0]).unwrap();
        for _ in 0..3000 {
            let along = dice.between(-30.0, 30.0);
            let target = [[along, 0.0, 0.0], [0.0, 0.0, along], [0.0; 3]][dice.below(3)];
            let away = [[0.0, 5.0, 0.0], offset([0.0, 41.0, 0.0], dice.point(40.0), 1.0)][dice.below(2)];
            assert!(query.intersects_ray(&Ray::new(offset(target, away, 1.0), away.map(|x| -x)).unwrap()));
        }
    });
}

#[test]
fn layers_and_filters_hide_instances_and_ties_go_to_the_lowest() {
    let mut scene = Scene::new();
    let ids = [0.0, 0.0, -1.0, -2.0].map(|y| scene.insert(bvh(&floor(4.0)), Transform::at([0.0, y, 0.0])).unwrap());
    for (id, layers) in ids.into_iter().zip([0b001, 0b011, 0b110, 0b100]) {
        scene.set_layers(id, layers).unwrap();
    }
    let seen = |query: SceneQuery<'_>| {
        let ball = Sphere::new([1.0, 1.0, 0.0], 0.5).unwrap();
        let by_ray = query.raycast(&Ray::new(ball.center(), [0.0, -1.0, 0.0]).unwrap()).map(|hit| hit.0);
        assert_eq!(query.closest_point(ball.center(), 9.0).unwrap().map(|hit| hit.0), by_ray);
        assert_eq!(query.sweep_sphere(&ball, [0.0, -9.0, 0.0]).unwrap().map(|hit| hit.0), by_ray);
        by_ray.map(InstanceId::index)
    };
    assert_eq!(
        [!0, 0b010, 0b100, 0b1000].map(|layers| seen(scene.query().with_layers(layers))),
        [Some(0), Some(1), Some(2), None]
    );
    assert_eq!(seen(scene.query().with_layers(0b100).with_filter(&|id| id != ids[2])), Some(3));
}

#[test]
fn the_least_and_greatest_scales_are_found_from_afar() {
    let tree = |half: f32| -> Bvh {
        bvh(&placed(&ground(6, 0.0, &mut Dice::new(0)), &Transform::IDENTITY.with_scale([half; 3])))
    };
    for (half, scale) in [(1e6, [1e-6; 3]), (1e-6, [1e6; 3]), (1.0, [1.0, 1e-6, 1e6])] {
        let mut scene = Scene::new();
        scene.insert(tree(half), Transform::IDENTITY.with_scale(scale)).unwrap();
        let query = scene.query();
        for height in [2.0, 1e4, 5e7] {
            let above = [0.3, height, 0.2];
            let fall = [0.0, -2.0 * height, 0.0];
            let capsule = Capsule::new(above, offset(above, [1.0, 0.0, 0.0], 1.0), 0.25 * height).unwrap();
            let point = Obb::new(above, [0.0; 3], Obb::default().rotation()).unwrap();
            assert_eq!(query.raycast(&Ray::new(above, fall).unwrap()).unwrap().1.distance, height);
            assert_eq!(query.closest_point(above, f32::INFINITY).unwrap().unwrap().1.distance, height);
            assert_eq!(query.sweep_capsule(&capsule, fall).unwrap().unwrap().1.fraction, 0.375);
            assert_eq!(query.sweep_obb(&point, fall).unwrap().unwrap().1.fraction, 0.5);
        }
    }
}
