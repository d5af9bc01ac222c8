//! `lite-geom`.

use lite_geom::three::{Octree, OctreeOptions};
use lite_geom::{
    Bvh, Capsule, CharacterController, CharacterOptions, Mesh, Ray, SamplerOptions, SeededRandom, SurfaceSampler,
};

type Point = [f32; 3];

/// Builds a tree and casts a ray at it.
#[cfg_attr(probe = "ray", unsafe(no_mangle))]
pub extern "C" fn ray(corners: &[Point; 300], [origin, direction]: &[Point; 2]) -> f32 {
    let cast = || Bvh::new(&Mesh::unindexed(corners).ok()?).raycast(&Ray::new(*origin, *direction).ok()?);
    cast().map_or(-1.0, |hit| hit.distance + hit.normal[1])
}

/// Builds a tree and moves a character through it.
#[cfg_attr(probe = "character", unsafe(no_mangle))]
pub extern "C" fn character(corners: &[Point; 300], feet: &mut Point, motion: &Point) -> bool {
    let step = || {
        let controller = CharacterController::new(CharacterOptions::default()).ok()?;
        controller.move_and_slide(&Bvh::new(&Mesh::unindexed(corners).ok()?), *feet, *motion).ok()
    };
    step().is_some_and(|moved| {
        *feet = moved.position;
        moved.ground.is_some()
    })
}

/// Builds three.js's octree and pushes a capsule out of it.
#[cfg_attr(probe = "octree", unsafe(no_mangle))]
pub extern "C" fn octree(corners: &[Point; 300], [start, end]: &[Point; 2], radius: f32) -> f32 {
    let push = || {
        let octree = Octree::from_mesh(&Mesh::unindexed(corners).ok()?, OctreeOptions::default());
        octree.capsule_intersect(&Capsule::new(*start, *end, radius).ok()?)
    };
    push().map_or(0.0, |push| push.offset()[1])
}

/// Picks a point on a mesh.
#[cfg_attr(probe = "sampler", unsafe(no_mangle))]
pub extern "C" fn sampler(corners: &[Point; 300], seed: u32, position: &mut Point) {
    if let Ok(mesh) = Mesh::unindexed(corners)
        && let Ok(sampler) = SurfaceSampler::new(&mesh, SamplerOptions::default())
    {
        *position = sampler.sample(&mut SeededRandom::new(seed.into())).position;
    }
}
