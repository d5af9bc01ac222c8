//! Single rays against one mesh.

use std::time::Duration;

use lite_bench::{Case, Peer, Rounds, Unit};
use lite_geom::Ray;
use obvhs::bvh2::{Bvh2, builder::build_bvh2_from_tris};
use obvhs::cwbvh::{CwBvh, builder::build_cwbvh_from_tris};
use obvhs::{BvhBuildParams, ray::RayHit, rt_triangle::RtTriangle};

use super::{On, Point, RAYS, Scene, obvhs_triangles, time_each};

/// The slowest build, which casts fastest, and precomputed triangles in the tree's order.
pub(super) fn cwbvh(triangles: &[[Point; 3]]) -> (CwBvh, Vec<RtTriangle>) {
    let triangles = obvhs_triangles(triangles);
    let tree = build_cwbvh_from_tris(&triangles, BvhBuildParams::very_slow_build(), &mut Duration::default());
    let ordered = tree.primitive_indices.iter().map(|&index| RtTriangle::from(&triangles[index as usize])).collect();
    (tree, ordered)
}

/// The same for the binary tree.
fn bvh2(triangles: &[[Point; 3]]) -> (Bvh2, Vec<RtTriangle>) {
    let triangles = obvhs_triangles(triangles);
    let mut tree = build_bvh2_from_tris(&triangles, BvhBuildParams::very_slow_build(), &mut Duration::default());
    tree.reorder_in_stack_traversal_order();
    let ordered = tree.primitive_indices.iter().map(|&index| RtTriangle::from(&triangles[index as usize])).collect();
    (tree, ordered)
}

pub(super) fn obvhs_ray(ray: &Ray) -> obvhs::ray::Ray {
    obvhs::ray::Ray::new_inf(ray.origin().into(), ray.direction().into())
}

/// Times `cast` on rays that `prepare` has precomputed. First nearly every ray must hit or miss as ours does.
fn time_peer<R, A>(
    rounds: Rounds,
    scene: &Scene,
    prepare: fn(&Ray) -> R,
    cast: impl Fn(&R) -> A,
    is_hit: fn(A) -> bool,
) {
    let ours = scene.bvh();
    let rays: Vec<_> = scene.rays.iter().map(prepare).collect();
    let pairs = scene.rays.iter().zip(&rays);
    let differing = pairs.filter(|(ray, theirs)| ours.intersects_ray(ray) != is_hit(cast(theirs))).count();
    assert!(differing < RAYS / 1000, "the peer answers {differing} rays differently");
    time_each(rounds, &rays, cast);
}

/// The peers for nearest and for any-hit rays. obvhs's trees have the same methods, but no trait in common.
macro_rules! obvhs_peers {
    ($on:expr, $name:literal, $build:ident) => {{
        let nearest = $on.peer($name, |rounds, scene| {
            let (tree, triangles) = $build(&scene.triangles);
            let cast = |&ray: &obvhs::ray::Ray| {
                let mut hit = RayHit::none();
                tree.ray_traverse(ray, &mut hit, |ray, index| triangles[index].intersect(ray));
                hit
            };
            time_peer(rounds, scene, obvhs_ray, cast, |hit| hit.primitive_id != u32::MAX);
        });
        let any = $on.peer($name, |rounds, scene| {
            let (tree, triangles) = $build(&scene.triangles);
            let misses = |&ray: &_| tree.ray_traverse_miss(ray, |ray, index| triangles[index].intersect(ray));
            time_peer(rounds, scene, obvhs_ray, misses, |is_miss| !is_miss);
        });
        [nearest.target(1.5), any.target(1.5)]
    }};
}

#[cfg(feature = "embree")]
fn embree_peers(on: On, mode: super::embree::Mode) -> [Peer; 2] {
    use super::embree::{Device, LEVEL};

    let nearest = on.peer(mode.name(), move |rounds, scene| {
        let mesh = Device::new(mode).mesh(&scene.triangles);
        time_peer(rounds.at_level(LEVEL), scene, Ray::clone, |ray| mesh.nearest(ray), |hit| hit.distance().is_some());
    });
    let any = on.peer(mode.name(), move |rounds, scene| {
        let mesh = Device::new(mode).mesh(&scene.triangles);
        time_peer(rounds.at_level(LEVEL), scene, Ray::clone, |ray| mesh.is_hit(ray), |is_hit| is_hit);
    });
    [nearest.target(1.0), any.target(1.0)]
}

pub(super) fn cases(on: On) -> [Case; 2] {
    let rate = || Unit::millions_per_second("rays", RAYS);
    let mut nearest = on.case("nearest rays", rate(), |rounds, scene| {
        let tree = scene.bvh();
        time_each(rounds, &scene.rays, |ray| tree.raycast(ray));
    });
    let mut any = on.case("any-hit rays", rate(), |rounds, scene| {
        let tree = scene.bvh();
        time_each(rounds, &scene.rays, |ray| tree.intersects_ray(ray));
    });
    let peers = [obvhs_peers!(on, "obvhs CWBVH", cwbvh), obvhs_peers!(on, "obvhs Bvh2", bvh2)].into_iter();
    #[cfg(feature = "embree")]
    let peers = peers.chain(super::embree::Mode::ALL.map(|mode| embree_peers(on, mode)));
    for [their_nearest, their_any] in peers {
        nearest = nearest.beside(their_nearest);
        any = any.beside(their_any);
    }
    [nearest, any]
}
