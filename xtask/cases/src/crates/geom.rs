use std::hint::black_box;

use lite_geom::three::{Octree, OctreeOptions, triangle_capsule_intersect, triangle_sphere_intersect};
use lite_geom::{
    Capsule, CharacterController, CharacterOptions, Contact, Obb, Plane, Push, Ray, SamplerOptions, SeededRandom,
    Sphere, SurfaceSample, SurfaceSampler, SweepHit, WeightAttribute,
};

use crate::{Goldens, Torture};

#[path = "../../../../crates/geom/tests/geom/scenes.rs"]
#[expect(dead_code, reason = "the crate's tests use the rest")]
pub(crate) mod scenes;
use scenes::{Dice, Point, Soup, bvh, ground, level, litter, mesh};

struct Query {
    ray: Ray,
    sphere: Sphere,
    capsule: Capsule,
    motion: Point,
}

fn scene() -> (Soup, Vec<Query>) {
    let (soup, mut dice) = ([level(1), litter(60, 2)].concat(), Dice::new(3));
    let query = |_| {
        let (ray, capsule) = (dice.ray(&soup), dice.capsule(&soup));
        Query { ray, sphere: Sphere::new(capsule.end(), capsule.radius()).unwrap(), capsule, motion: dice.point(3.0) }
    };
    let queries = (0..300).map(query).collect();
    (soup, queries)
}

fn row(vectors: &[Point], value: f32, triangle: u32) -> Vec<f32> {
    [vectors.as_flattened(), &[value, triangle as f32]].concat()
}

fn contact(contact: Contact) -> Vec<f32> {
    row(&[contact.normal, contact.point], contact.depth, contact.triangle)
}

fn push(push: Push) -> Vec<f32> {
    row(&[push.normal], push.depth, 0)
}

fn sweep(hit: SweepHit) -> Vec<f32> {
    row(&[hit.normal, hit.point], hit.fraction, hit.triangle)
}

fn sample(sample: SurfaceSample) -> Vec<f32> {
    row(&[sample.position, sample.normal, sample.color.unwrap()], 0.0, sample.triangle)
}

/// Hashes the answer to every query, a miss being -1.
fn hash_answers(goldens: &mut Goldens, name: &str, queries: &[Query], answer: impl Fn(&Query) -> Option<Vec<f32>>) {
    let numbers: Vec<f32> = queries.iter().flat_map(|query| answer(query).unwrap_or_else(|| vec![-1.0])).collect();
    goldens.hash(name, &numbers);
}

pub(super) fn goldens(goldens: &mut Goldens) {
    let (soup, queries) = scene();
    tree_goldens(goldens, &soup, &queries);
    three_goldens(goldens, &soup, &queries);
    super::geom_scene::goldens(goldens);

    let (tree, controller) = (bvh(&soup), CharacterController::new(CharacterOptions::default()).unwrap());
    let mut path = vec![[0.0, 4.0, 0.0]];
    for [x, y, z] in queries[..60].iter().flat_map(|query| [query.motion; 20]) {
        let motion = [0.05 * x, 0.03 * y - 0.06, 0.05 * z];
        path.push(controller.move_and_slide(&tree, path[path.len() - 1], motion).unwrap().position);
    }
    goldens.hash("character", &path);

    let weights: Vec<f32> = soup.as_flattened().iter().map(|corner| corner[0].abs()).collect();
    let options = SamplerOptions::default().with_colors(soup.as_flattened());
    let sampler =
        SurfaceSampler::new(&mesh(&soup), options.with_weight_attribute(WeightAttribute::Values(&weights))).unwrap();
    let mut random = SeededRandom::new(4);
    goldens.hash("samples", &(0..500).flat_map(|_| sample(sampler.sample(&mut random))).collect::<Vec<_>>());
    let even = sampler.sample_evenly(&mut random, 500).unwrap();
    goldens.hash("even samples", &even.into_iter().flat_map(sample).collect::<Vec<_>>());

    let fits = soup.as_flattened().chunks(200).map(|points| Obb::from_points(points).unwrap());
    let fits = fits.flat_map(|obb| [[obb.center(), obb.half_size()].as_slice(), &obb.rotation()].concat());
    goldens.hash("fitted boxes", &fits.collect::<Vec<_>>());
}

fn tree_goldens(goldens: &mut Goldens, soup: &Soup, queries: &[Query]) {
    // A tree that was built for other places must give the same answers once it is refitted.
    let mut refitted = bvh(&soup.iter().map(|corners| corners.map(|[x, y, z]| [x + y, z * y, z])).collect::<Soup>());
    refitted.refit(&mesh(soup)).unwrap();
    for tree in [bvh(soup), refitted] {
        let mut hash =
            |name: &str, answer: &dyn Fn(&Query) -> Option<Vec<f32>>| hash_answers(goldens, name, queries, answer);
        hash("rays", &|q| {
            tree.raycast(&q.ray).map(|hit| row(&[hit.point, hit.normal, hit.weights], hit.distance, hit.triangle))
        });
        hash("any-hit rays", &|q| tree.intersects_ray(&q.ray.with_max_distance(2.0).unwrap()).then(Vec::new));
        hash("closest points", &|q| {
            tree.closest_point(q.ray.origin(), 2.0)
                .unwrap()
                .map(|near| row(&[near.point], near.distance, near.triangle))
        });
        hash("sphere contacts", &|q| tree.sphere_contact(&q.sphere).map(contact));
        hash("capsule contacts", &|q| tree.capsule_contact(&q.capsule).map(contact));
        hash("capsule pushes", &|q| tree.capsule_push(&q.capsule).map(push));
        hash("sphere sweeps", &|q| tree.sweep_sphere(&q.sphere, q.motion).unwrap().map(sweep));
        hash("capsule sweeps", &|q| tree.sweep_capsule(&q.capsule, q.motion).unwrap().map(sweep));
    }
}

fn three_goldens(goldens: &mut Goldens, soup: &Soup, queries: &[Query]) {
    let octree = Octree::from_mesh(&mesh(soup), OctreeOptions::default().with_max_level(7));
    let mut leaves = Vec::new();
    octree.for_each_leaf(|depth, triangles| leaves.extend([&[depth], triangles].concat()));
    goldens.hash("octree leaves", &leaves);
    let mut hash =
        |name: &str, answer: &dyn Fn(&Query) -> Option<Vec<f32>>| hash_answers(goldens, name, queries, answer);
    hash("octree rays", &|q| octree.ray_intersect(&q.ray).map(|hit| row(&[hit.position], hit.distance, hit.triangle)));
    hash("octree spheres", &|q| octree.sphere_intersect(&q.sphere).map(push));
    hash("octree capsules", &|q| octree.capsule_intersect(&q.capsule).map(push));
    hash("oriented boxes", &|q| {
        let obb = sheared_box(q);
        Some([obb.half_size(), obb.clamp_point(q.ray.origin()), obb.intersect_ray(&q.ray).unwrap_or_default()].concat())
    });
}

fn sheared_box(query: &Query) -> Obb {
    let ([x, y, z], [a, b, c]) = (query.motion, query.ray.direction());
    let mut obb = Obb::new(query.sphere.center(), [1.0, 2.0, 3.0], Obb::default().rotation()).unwrap();
    obb.apply_matrix4(&[[x, y, z, 0.0], [a, b, c, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 1.0, 0.0, 1.0]]).unwrap();
    obb
}

pub(super) fn hot_paths(torture: &mut Torture) {
    super::geom_scene::hot_paths(torture);
    let (soup, queries) = scene();
    let (mut tree, controller) = (bvh(&soup), CharacterController::new(CharacterOptions::default()).unwrap());
    let octree = Octree::from_mesh(&mesh(&soup), OctreeOptions::default().with_max_level(7));
    let (triangle, plane) = (octree.triangles()[0], Plane::new([0.0, 1.0, 0.0], 0.0).unwrap());
    let mut turns = queries.iter().cycle();
    let mut next = || turns.next().unwrap();

    torture.run("refit", || tree.refit(&mesh(&soup)));
    torture.run("rays", || (tree.raycast(&next().ray), tree.intersects_ray(&next().ray)));
    torture.run("closest point", || tree.closest_point(next().motion, f32::INFINITY));
    torture.run("deepest contacts", || (tree.sphere_contact(&next().sphere), tree.capsule_contact(&next().capsule)));
    torture.run("all sphere contacts", || tree.sphere_contacts(&next().sphere, |one| _ = black_box(one)));
    torture.run("all capsule contacts", || tree.capsule_contacts(&next().capsule, |one| _ = black_box(one)));
    torture.run("pushes", || (tree.sphere_push(&next().sphere), tree.capsule_push(&next().capsule)));
    torture.run("sphere sweep", || tree.sweep_sphere(&next().sphere, next().motion));
    torture.run("capsule sweep", || tree.sweep_capsule(&next().capsule, next().motion));
    torture.run("character", || controller.move_and_slide(&tree, next().sphere.center(), next().motion));
    torture.run("octree ray", || octree.ray_intersect(&next().ray));
    torture
        .run("octree pushes", || (octree.sphere_intersect(&next().sphere), octree.capsule_intersect(&next().capsule)));
    torture.run("octree ray candidates", || octree.ray_triangles(&next().ray, |one| _ = black_box(one)));
    torture.run("one triangle", || {
        let (sphere, capsule) = (
            triangle_sphere_intersect(&next().sphere, &triangle),
            triangle_capsule_intersect(&next().capsule, &triangle),
        );
        (sphere, capsule, tree.bounds().intersects_triangle(&triangle), next().capsule.intersects_aabb(&tree.bounds()))
    });
    torture.run("oriented box", || {
        let (obb, other) = (sheared_box(next()), sheared_box(next()));
        let meets = [obb.intersects_obb(&other), obb.intersects_sphere(&next().sphere), obb.intersects_plane(&plane)];
        (meets, obb.intersect_ray(&next().ray), obb.clamp_point(next().motion))
    });

    let wide = Octree::from_mesh(&mesh(&ground(40, 0.2, &mut Dice::new(5))), OctreeOptions::default());
    let everything = Sphere::new([0.0; 3], 99.0).unwrap();
    torture
        .run("more candidates than the stack holds", || wide.sphere_triangles(&everything, |one| _ = black_box(one)));
    let (sampler, mut random) =
        (SurfaceSampler::new(&mesh(&soup), SamplerOptions::default()).unwrap(), SeededRandom::new(6));
    torture.run("sample", || sampler.sample(&mut random));
}
