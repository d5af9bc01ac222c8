//! Boxes, at rest and in straight motion.

use super::{Face, GRAZE, Level, STOP};
use crate::block::{Block, BlockImpact};
use crate::bvh::SweepHit;
use crate::shape::{Corners, Obb, ShapeError, check_point};
use crate::vector::{Vec3, narrow};

pub(crate) fn intersects_obb(level: impl Level, obb: &Obb) -> bool {
    let block = Block::of(obb);
    let mut is_touched = false;
    level.visit_block(&block, Vec3::ZERO, |_, corners| {
        is_touched = block.touches(corners);
        if is_touched { STOP } else { 1.0 }
    });
    is_touched
}

pub(crate) fn obb_triangles<L: Level>(level: L, obb: &Obb, mut visit: impl FnMut(L::Part, u32)) {
    let block = Block::of(obb);
    level.visit_block(&block, Vec3::ZERO, |face, corners| {
        if block.touches(corners) {
            visit(face.part, face.triangle);
        }
        1.0
    });
}

pub(crate) fn sweep_obb<L: Level>(
    level: L,
    obb: &Obb,
    motion: [f32; 3],
) -> Result<Option<(L::Part, SweepHit)>, ShapeError> {
    let motion = Vec3::from(check_point("motion", motion)?);
    let block = Block::of(obb);
    let graze = block.magnitude() * GRAZE;
    // The earliest impact wins, then the deepest, and then the lowest triangle.
    let rank = |impact: &BlockImpact, face: Face<L::Part>| (impact.fraction, -impact.depth, face);
    let mut best: Option<(BlockImpact, Face<L::Part>, Corners)> = None;
    level.visit_block(&block, motion, |face, corners| {
        if let Some(impact) = block.impact(corners, motion, graze)
            && best.as_ref().is_none_or(|(other, other_face, _)| rank(&impact, face) < rank(other, *other_face))
        {
            best = Some((impact, face, *corners));
        }
        best.as_ref().map_or(1.0, |(impact, ..)| impact.fraction)
    });
    Ok(best.map(|(impact, face, corners)| {
        let stopped = Block { center: block.center + motion * impact.fraction, ..block };
        let hit = SweepHit {
            fraction: narrow(impact.fraction),
            point: stopped.point_of_touch(&corners).narrow(),
            normal: impact.normal.narrow(),
            triangle: face.triangle,
        };
        (face.part, hit)
    }))
}
