//! Collision geometry.

use lite_geom::{Bvh, Capsule, CharacterController, CharacterOptions, Mesh, Push, Ray, RayHit};
use serde::Deserialize;

use crate::pointers::{given, grouped, hand_over, slice, slice_mut};
use crate::status::{LiteStatus, Outcome, guard};
use crate::text::{Text, copy_given};

/// A tree over the triangles of a mesh, which it has copied. Threads may share one, except to refit it.
struct LiteBvh(Bvh);

/// The size of a character and what it can walk on. Threads may share one.
struct LiteCharacter(CharacterController);

/// A point or a direction.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct LiteVec3 {
    x: f32,
    y: f32,
    z: f32,
}

/// A ray. The direction may have any length, and distances are in world units.
#[repr(C)]
pub(crate) struct LiteRay {
    origin: LiteVec3,
    direction: LiteVec3,
    /// How far it reaches, which may be infinity.
    max_distance: f32,
}

/// A sphere that is swept from `start` to `end`. Make the two equal for a plain sphere.
#[repr(C)]
pub(crate) struct LiteCapsule {
    start: LiteVec3,
    end: LiteVec3,
    radius: f32,
}

/// Where a query met the mesh.
#[repr(C)]
#[derive(Default)]
pub(crate) struct LiteHit {
    /// The triangle's number, or -1 if nothing was met. All else is then 0.
    pub(crate) triangle: i32,
    /// For a sweep, this is the share of the motion that is free, from 0 to 1.
    pub(crate) distance: f32,
    pub(crate) point: LiteVec3,
    /// 0 for a closest point.
    pub(crate) normal: LiteVec3,
    /// Of the triangle's three corners, to blend their attributes. Only rays have them.
    pub(crate) weights: LiteVec3,
}

/// The move that frees a shape: `depth` along `normal`.
#[repr(C)]
#[derive(Default)]
pub(crate) struct LitePush {
    /// 1 if the shape overlaps the mesh. Otherwise all is 0.
    touches: u32,
    depth: f32,
    normal: LiteVec3,
}

/// Where a character ended, and what stopped it. Each of the three normals is 0 if there was no such contact.
#[repr(C)]
struct LiteMovement {
    position: LiteVec3,
    ground: LiteVec3,
    wall: LiteVec3,
    ceiling: LiteVec3,
}

impl From<[f32; 3]> for LiteVec3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl LiteVec3 {
    fn array(self) -> [f32; 3] {
        [self.x, self.y, self.z]
    }
}

impl LiteRay {
    #[inline]
    pub(crate) fn checked(&self) -> Outcome<Ray> {
        Ok(Ray::new(self.origin.array(), self.direction.array())?.with_max_distance(self.max_distance)?)
    }
}

impl LiteCapsule {
    pub(crate) fn checked(&self) -> Outcome<Capsule> {
        Ok(Capsule::new(self.start.array(), self.end.array(), self.radius)?)
    }
}

impl LiteHit {
    pub(crate) fn miss() -> Self {
        Self { triangle: -1, ..Self::default() }
    }

    pub(crate) fn at(triangle: u32, distance: f32, point: [f32; 3]) -> Self {
        // A mesh has at most 2^27 triangles.
        Self { triangle: triangle as i32, distance, point: point.into(), ..Self::default() }
    }

    fn of_ray(hit: RayHit) -> Self {
        Self {
            normal: hit.normal.into(),
            weights: hit.weights.into(),
            ..Self::at(hit.triangle, hit.distance, hit.point)
        }
    }
}

impl From<Option<Push>> for LitePush {
    fn from(push: Option<Push>) -> Self {
        push.map_or_else(Self::default, |push| Self { touches: 1, depth: push.depth, normal: push.normal.into() })
    }
}

/// # Safety
/// As [`slice`], for both arrays.
pub(crate) unsafe fn mesh<'a>(
    positions: *const f32,
    positions_length: usize,
    indices: *const u32,
    indices_length: usize,
) -> Outcome<Mesh<'a>> {
    // SAFETY: our caller promises this.
    let positions = grouped(unsafe { slice(positions, positions_length, "positions") }?, "positions")?;
    if indices.is_null() && indices_length == 0 {
        return Ok(Mesh::unindexed(positions)?);
    }
    // SAFETY: as above.
    Ok(Mesh::indexed(positions, unsafe { slice(indices, indices_length, "indices") }?)?)
}

/// Builds a tree from three floats a vertex and three indices a triangle. With null `indices`, each three vertices
/// are a triangle.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_bvh_new(
    positions: *const f32,
    positions_length: usize,
    indices: *const u32,
    indices_length: usize,
    out: Option<&mut *mut LiteBvh>,
) -> LiteStatus {
    guard(|| {
        hand_over(out, || {
            // SAFETY: the caller promises these lengths.
            let mesh = unsafe { mesh(positions, positions_length, indices, indices_length) }?;
            Ok(LiteBvh(Bvh::new(&mesh)))
        })
    })
}

/// Follows vertices that have moved, for less than a new tree costs. The triangles must be the same.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_bvh_refit(
    bvh: Option<&mut LiteBvh>,
    positions: *const f32,
    positions_length: usize,
    indices: *const u32,
    indices_length: usize,
) -> LiteStatus {
    guard(|| {
        // SAFETY: the caller promises these lengths.
        let mesh = unsafe { mesh(positions, positions_length, indices, indices_length) }?;
        Ok(given(bvh, "bvh")?.0.refit(&mesh)?)
    })
}

/// Frees a tree.
#[unsafe(no_mangle)]
extern "C" fn lite_bvh_free(bvh: Option<Box<LiteBvh>>) {
    drop(bvh);
}

/// The nearest hit of each of `count` rays, on either side of a triangle.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_bvh_raycast(
    bvh: Option<&LiteBvh>,
    rays: *const LiteRay,
    hits: *mut LiteHit,
    count: usize,
) -> LiteStatus {
    guard(|| {
        let bvh = &given(bvh, "bvh")?.0;
        // SAFETY: the caller promises this count.
        let rays = unsafe { slice(rays, count, "rays") }?;
        // SAFETY: as above.
        let hits = unsafe { slice_mut(hits, count, "hits") }?;
        // A bad ray must be found before any hit is written. The loop below checks the first in time.
        for ray in rays.iter().skip(1) {
            ray.checked()?;
        }
        for (ray, hit) in rays.iter().zip(hits) {
            *hit = bvh.raycast(&ray.checked()?).map_or_else(LiteHit::miss, LiteHit::of_ray);
        }
        Ok(())
    })
}

/// The mesh's nearest point within `max_distance`, which may be infinity.
#[unsafe(no_mangle)]
extern "C" fn lite_bvh_closest_point(
    bvh: Option<&LiteBvh>,
    point: Option<&LiteVec3>,
    max_distance: f32,
    out: Option<&mut LiteHit>,
) -> LiteStatus {
    guard(|| {
        let near = given(bvh, "bvh")?.0.closest_point(given(point, "point")?.array(), max_distance)?;
        *given(out, "out")? =
            near.map_or_else(LiteHit::miss, |near| LiteHit::at(near.triangle, near.distance, near.point));
        Ok(())
    })
}

/// One move that frees a capsule from all triangles, where there is room.
#[unsafe(no_mangle)]
extern "C" fn lite_bvh_push(
    bvh: Option<&LiteBvh>,
    capsule: Option<&LiteCapsule>,
    out: Option<&mut LitePush>,
) -> LiteStatus {
    guard(|| {
        *given(out, "out")? = given(bvh, "bvh")?.0.capsule_push(&given(capsule, "capsule")?.checked()?).into();
        Ok(())
    })
}

/// The first touch of a capsule along a straight motion of any length.
#[unsafe(no_mangle)]
extern "C" fn lite_bvh_sweep(
    bvh: Option<&LiteBvh>,
    capsule: Option<&LiteCapsule>,
    motion: Option<&LiteVec3>,
    out: Option<&mut LiteHit>,
) -> LiteStatus {
    guard(|| {
        let capsule = given(capsule, "capsule")?.checked()?;
        let hit = given(bvh, "bvh")?.0.sweep_capsule(&capsule, given(motion, "motion")?.array())?;
        *given(out, "out")? = hit.map_or_else(LiteHit::miss, |hit| LiteHit {
            normal: hit.normal.into(),
            ..LiteHit::at(hit.triangle, hit.fraction, hit.point)
        });
        Ok(())
    })
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct GivenCharacter {
    radius: Option<f32>,
    height: Option<f32>,
    up: Option<[f32; 3]>,
    max_slope_angle: Option<f32>,
    step_height: Option<f32>,
    snap_distance: Option<f32>,
}

/// Makes a character. `options` may give `radius`, `height`, `up`, `max_slope_angle` in radians, `step_height` and
/// `snap_distance`, or be null.
#[unsafe(no_mangle)]
extern "C" fn lite_character_new(options: Text, out: Option<&mut *mut LiteCharacter>) -> LiteStatus {
    guard(|| {
        hand_over(out, || {
            let from: GivenCharacter = options.read("the character's options")?.unwrap_or_default();
            let mut options = CharacterOptions::default();
            copy_given!(from => options; radius height up max_slope_angle step_height snap_distance);
            Ok(LiteCharacter(CharacterController::new(options)?))
        })
    })
}

/// Frees a character.
#[unsafe(no_mangle)]
extern "C" fn lite_character_free(character: Option<Box<LiteCharacter>>) {
    drop(character);
}

/// Moves a character whose feet are at `position`. It slides along walls, climbs steps and keeps to the ground.
#[unsafe(no_mangle)]
extern "C" fn lite_character_move(
    character: Option<&LiteCharacter>,
    bvh: Option<&LiteBvh>,
    position: Option<&LiteVec3>,
    motion: Option<&LiteVec3>,
    out: Option<&mut LiteMovement>,
) -> LiteStatus {
    guard(|| {
        let position = given(position, "position")?.array();
        let motion = given(motion, "motion")?.array();
        let moved = given(character, "character")?.0.move_and_slide(&given(bvh, "bvh")?.0, position, motion)?;
        *given(out, "out")? = LiteMovement {
            position: moved.position.into(),
            ground: moved.ground.map(|ground| ground.normal).unwrap_or_default().into(),
            wall: moved.wall.unwrap_or_default().into(),
            ceiling: moved.ceiling.unwrap_or_default().into(),
        };
        Ok(())
    })
}
