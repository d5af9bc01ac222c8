//! `lite-geom`.

use lite_geom::three::{Octree, OctreeOptions};
use lite_geom::{
    Bvh, Capsule, Character, CharacterController, CharacterOptions, Mesh, Obb, Ray, SamplerOptions, Scene,
    SeededRandom, SurfaceSampler, Transform,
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

/// Builds a tree, streams and moves instances of it, and walks a character over them.
#[cfg_attr(probe = "scene", unsafe(no_mangle))]
pub extern "C" fn scene(corners: &[Point; 300], places: &[[f64; 3]; 50], feet: &mut [f64; 3], motion: &Point) -> bool {
    let mut walk = || {
        let controller = CharacterController::new(CharacterOptions::default()).ok()?;
        let mut character = Character::new(*feet).ok()?;
        let mut scene = Scene::new();
        let mut id = scene.insert(Bvh::new(&Mesh::unindexed(corners).ok()?), Transform::IDENTITY).ok()?;
        for &place in places {
            let tree = scene.remove(id)?;
            id = scene.insert(tree, Transform::at(place)).ok()?;
            scene.set_transform(id, Transform::at(place).with_scale(*motion)).ok()?;
            controller.move_in_scene(&scene.query(), &mut character, *motion).ok()?;
        }
        *feet = character.position();
        scene.query().raycast(&Ray::new(corners[0], *motion).ok()?)
    };
    walk().is_some_and(|(_, hit)| hit.normal[1] > 0.0)
}

/// Loads a stored tree, and asks it about a point, a box and a mesh.
#[cfg_attr(probe = "stored", unsafe(no_mangle))]
pub extern "C" fn stored(bytes: &[u8; 4000], [point, half_size, motion]: &[Point; 3], place: &[f64; 3]) -> f32 {
    let ask = || {
        let tree = Bvh::from_bytes(bytes).ok()?;
        let obb = Obb::new(*point, *half_size, Obb::default().rotation()).ok()?;
        let hit = tree.sweep_obb(&obb, *motion).ok()??;
        let pair = tree.closest_to_mesh(&tree, Transform::at(*place), 9.0).ok()??;
        Some(tree.signed_distance(hit.point, 9.0).ok()? + pair.distance)
    };
    ask().unwrap_or(-1.0)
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
