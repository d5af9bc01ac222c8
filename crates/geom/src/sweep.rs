//! The time at which a moving segment first comes near one triangle.

use crate::segment::Segment;
use crate::separation::{Separation, magnitude, separation};
use crate::shape::Corners;
use crate::vector::Vec3;

/// A graze converges slowest, at a quarter of the gap a step, and needs fewer than this.
const MAX_STEPS: usize = 100;
/// A gap counts as closed when it is this share of the largest coordinate.
const GAP_TOLERANCE: f64 = 1e-12;
/// A gap that closes at less than this share of the speed is not closing.
const LEAST_CLOSING_SPEED: f64 = 1e-9;

/// A segment in straight motion.
///
/// A triangle is in the way only if the segment would come within `blocked_within` of it, and then the segment stops
/// at the larger distance `stop_at`. The margin lets a shape that rests on a floor glide over the floor's inner edges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub(crate) segment: Segment,
    pub(crate) motion: Vec3,
    pub(crate) stop_at: f64,
    pub(crate) blocked_within: f64,
}

impl Sweep {
    /// The fraction of the motion, up to `limit`, at which the triangle stops it.
    ///
    /// The distance between convex shapes is convex in time, so Newton's method never steps past the impact.
    pub(crate) fn impact(&self, corners: &Corners, limit: f64) -> Option<(f64, Separation)> {
        let length = self.motion.length();
        let tolerance = GAP_TOLERANCE * (magnitude(&self.segment, corners) + length);
        let mut time = 0.0;
        let mut now = separation(&self.segment, corners);
        let mut stop = None;
        for _ in 0..MAX_STEPS {
            // 1. Note where the segment would stop, in case the triangle turns out to be in the way.
            if stop.is_none() && now.distance <= self.stop_at + tolerance {
                stop = Some((time, now));
            }

            // 2. A gap that is not closing now never will. One that has closed far enough is an impact.
            let closing_speed = -now.normal.dot(self.motion);
            if closing_speed <= LEAST_CLOSING_SPEED * length {
                return None;
            }
            if now.distance <= self.blocked_within + tolerance {
                return stop;
            }

            // 3. Step to where the gap would reach its target at this speed. Whether the triangle is in the way depends
            //    on the whole motion, so `limit` bounds only the search for the stop.
            let (target, latest) = if stop.is_some() { (self.blocked_within, 1.0) } else { (self.stop_at, limit) };
            time += (now.distance - target) / closing_speed;
            if time > latest {
                return None;
            }
            let next = separation(&self.segment.moved(self.motion * time), corners);
            // With no radius, the side that the segment came from is known only from the step before.
            now = if next.distance > tolerance { next } else { Separation { normal: now.normal, ..next } };
        }
        stop.or(Some((time, now)))
    }
}
