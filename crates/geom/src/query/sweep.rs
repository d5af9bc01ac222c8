//! Spheres and capsules in straight motion.

use super::{Face, Level};
use crate::bvh::SweepHit;
use crate::segment::Segment;
use crate::separation::Separation;
use crate::shape::{Capsule, ShapeError, check_point};
use crate::sweep::Sweep;
use crate::vector::{Vec3, narrow};

/// The depth of a graze, as a share of the largest coordinate.
pub(crate) const GRAZE: f64 = 2.0 * f32::EPSILON as f64;

/// Where a [`Sweep`] stops.
#[derive(Clone, Copy)]
pub(crate) struct Impact<Part> {
    /// The part of the motion that is free.
    pub(crate) fraction: f64,
    pub(crate) face: Face<Part>,
    pub(crate) separation: Separation,
}

impl<Part: Copy> Impact<Part> {
    /// The earliest impact wins, then the deepest, and then the lowest triangle.
    #[inline]
    fn rank(&self) -> (f64, f64, Face<Part>) {
        (self.fraction, self.separation.distance, self.face)
    }
}

pub(crate) fn sweep_capsule<L: Level>(
    level: L,
    capsule: &Capsule,
    motion: [f32; 3],
) -> Result<Option<(L::Part, SweepHit)>, ShapeError> {
    let motion = Vec3::from(check_point("motion", motion)?);
    let segment = Segment::axis_of(capsule);
    let radius = f64::from(capsule.radius());
    let graze = (segment.magnitude() + radius) * GRAZE;
    // Far from the origin a graze can exceed a small radius, and half the capsule must still be solid.
    let sweep = Sweep { segment, motion, stop_at: radius, blocked_within: (radius - graze).max(0.5 * radius) };
    Ok(first_impact(level, &sweep).map(|Impact { fraction, face, separation }| {
        let hit = SweepHit {
            fraction: narrow(fraction),
            point: separation.point.narrow(),
            normal: separation.normal.narrow(),
            triangle: face.triangle,
        };
        (face.part, hit)
    }))
}

pub(crate) fn first_impact<L: Level>(level: L, sweep: &Sweep) -> Option<Impact<L::Part>> {
    if sweep.motion == Vec3::ZERO {
        return None;
    }
    let mut best: Option<Impact<L::Part>> = None;
    let mut limit = 1.0;
    level.visit_swept(sweep, |face, corners| {
        if let Some((fraction, separation)) = sweep.impact(corners, limit) {
            let impact = Impact { fraction, face, separation };
            if best.is_none_or(|best| impact.rank() < best.rank()) {
                best = Some(impact);
                limit = fraction;
            }
        }
        limit
    });
    best
}
