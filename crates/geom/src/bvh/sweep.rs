//! Spheres and capsules in straight motion.

use fearless_simd::{Simd, f32x8, mask32x8, prelude::*};

use super::Bvh;
use super::lanes::{Slabs, Triangles, Vec3x8};
use super::layout::Node;
use super::nearby::{Visitor, margin};
use super::traverse::{Queue, Search};
use crate::segment::Segment;
use crate::separation::Separation;
use crate::shape::{Capsule, ShapeError, Sphere, check_point};
use crate::sweep::Sweep;
use crate::vector::{Vec3, narrow};

/// How often a leaf's gaps are measured and closed before its triangles are tried one by one.
const ADVANCES: usize = 4;
/// The depth of a graze, as a share of the largest coordinate.
const GRAZE: f32 = 2.0 * f32::EPSILON;
/// Added to the motion's length before it divides, so that the inverse fits an `f32`.
const LEAST_MOTION: f64 = 1e-19;

/// Where a moving shape first touches a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepHit {
    /// The part of the motion that is free, from 0 to 1.
    pub fraction: f32,
    /// The point touched, on the mesh.
    pub point: [f32; 3],
    /// The unit direction from that point toward the shape's centre or axis.
    pub normal: [f32; 3],
    /// The triangle's number.
    pub triangle: u32,
}

/// Where a [`Sweep`] stops.
#[derive(Clone, Copy)]
pub(crate) struct Impact {
    /// The part of the motion that is free.
    pub(crate) fraction: f64,
    pub(crate) triangle: u32,
    pub(crate) separation: Separation,
}

impl Impact {
    /// The earliest impact wins, then the deepest, and then the lowest triangle.
    #[inline]
    fn rank(&self) -> (f64, f64, u32) {
        (self.fraction, self.separation.distance, self.triangle)
    }
}

impl Bvh {
    /// The first touch of a sphere that moves by `motion`; see [`sweep_capsule`](Self::sweep_capsule).
    ///
    /// # Errors
    /// Fails if the motion is out of range.
    pub fn sweep_sphere(&self, sphere: &Sphere, motion: [f32; 3]) -> Result<Option<SweepHit>, ShapeError> {
        self.sweep_capsule(&Capsule::from(*sphere), motion)
    }

    /// The first touch of a capsule that moves by `motion`, however fast, without turning.
    ///
    /// A triangle that the capsule touches or overlaps at the start stops it, at fraction 0, only if the motion goes
    /// deeper. A graze no deeper than the rounding of the capsule's coordinates is no hit, so a capsule that one sweep
    /// left on a floor glides along it in the next.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Capsule, Mesh};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let above = Capsule::new([0.0, 1.5, 0.0], [0.0, 2.5, 0.0], 0.5)?;
    /// assert_eq!(floor.sweep_capsule(&above, [0.0, -4.0, 0.0])?.unwrap().fraction, 0.25);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the motion is out of range.
    pub fn sweep_capsule(&self, capsule: &Capsule, motion: [f32; 3]) -> Result<Option<SweepHit>, ShapeError> {
        let motion = Vec3::from(check_point("motion", motion)?);
        let segment = Segment::axis_of(capsule);
        let radius = f64::from(capsule.radius());
        let graze = (segment.magnitude() + radius) * f64::from(GRAZE);
        // Far from the origin a graze can exceed a small radius, and half the capsule must still be solid.
        let sweep = Sweep { segment, motion, stop_at: radius, blocked_within: (radius - graze).max(0.5 * radius) };
        Ok(self.first_impact(&sweep).map(|Impact { fraction, triangle, separation }| SweepHit {
            fraction: narrow(fraction),
            point: separation.point.narrow(),
            normal: separation.normal.narrow(),
            triangle,
        }))
    }

    pub(crate) fn first_impact(&self, sweep: &Sweep) -> Option<Impact> {
        if sweep.motion == Vec3::ZERO {
            return None;
        }
        // The search only rules triangles out. This gives the exact answer for each of the rest.
        let mut best: Option<Impact> = None;
        let limit = |best: &Option<Impact>| best.map_or(1.0, |best| best.fraction);
        let visit: Visitor<'_> = &mut |triangle, corners| {
            if let Some((fraction, separation)) = sweep.impact(corners, limit(&best)) {
                let impact = Impact { fraction, triangle, separation };
                if best.is_none_or(|best| impact.rank() < best.rank()) {
                    best = Some(impact);
                }
            }
            limit(&best)
        };
        fearless_simd::dispatch!(lite_cpu::level(), simd => {
            self.search(simd, &mut SweepSearch::new(simd, self, sweep, visit));
        });
        best
    }
}

/// Keys are fractions of the motion.
struct SweepSearch<'a, S: Simd> {
    simd: S,
    slabs: Slabs<S>,
    start: Vec3x8<S>,
    span: Vec3x8<S>,
    motion: Vec3x8<S>,
    /// The distance at which the segment stops, with a margin for rounding.
    reach: f32,
    inverse_speed: f32,
    limit: f32,
    visit: Visitor<'a>,
}

impl<'a, S: Simd> SweepSearch<'a, S> {
    #[inline(always)]
    fn new(simd: S, bvh: &Bvh, sweep: &Sweep, visit: Visitor<'a>) -> Self {
        let Sweep { segment, motion, stop_at, .. } = *sweep;
        let reach = stop_at + margin(f64::from(bvh.magnitude) + segment.magnitude() + stop_at);
        // Boxes are tested against the box round the whole capsule.
        let half_span = segment.span() * 0.5;
        let center = segment.start + half_span;
        let half_size = half_span.abs() + Vec3([reach; 3]);
        Self {
            simd,
            slabs: Slabs::new(simd, center.narrow(), half_size.narrow(), motion.narrow()),
            start: Vec3x8::splat(simd, segment.start.narrow()),
            span: Vec3x8::splat(simd, segment.span().narrow()),
            motion: Vec3x8::splat(simd, motion.narrow()),
            reach: narrow(reach),
            inverse_speed: narrow(1.0 / (motion.length() + LEAST_MOTION)),
            limit: 1.0,
            visit,
        }
    }
}

impl<S: Simd> Search<S> for SweepSearch<'_, S> {
    #[inline(always)]
    fn test_children(&self, node: &Node) -> (f32x8<S>, mask32x8<S>) {
        self.slabs.enter(self.simd, &node.sides, self.limit)
    }

    #[inline(always)]
    fn visit_leaf(&mut self, bvh: &Bvh, index: usize) -> bool {
        let simd = self.simd;
        let leaf = &bvh.leaves[index];
        let planes = &bvh.planes[index];

        // 1. Sweep the shape's box against each triangle's own box.
        let a = Vec3x8::corner_of(simd, leaf, 0);
        let b = Vec3x8::corner_of(simd, leaf, 1);
        let c = Vec3x8::corner_of(simd, leaf, 2);
        let Vec3x8(low) = a.min(b).min(c);
        let Vec3x8(high) = a.max(b).max(c);
        let sides = [[*low[0], *high[0]], [*low[1], *high[1]], [*low[2], *high[2]]];
        let (entry, entered) = self.slabs.enter(simd, &sides, self.limit);
        if entered.all_false() {
            return false;
        }

        // 2. Conservative advancement: no triangle is touched before its box is entered and the gap that is then left
        //    has been covered. Each round is a later bound, and most triangles drop out.
        let mut keys = entry;
        let mut waiting = entered & planes.used(simd);
        for _ in 0..ADVANCES {
            let triangles = Triangles::new(simd, leaf, planes, self.start + self.motion * keys.min(1.0));
            keys +=
                (triangles.squared_distances_to_segment(self.span).sqrt() - self.reach).max(0.0) * self.inverse_speed;
            waiting &= keys.simd_le(self.limit);
            if waiting.all_false() {
                return false;
            }
        }

        // 3. Try the rest exactly, earliest first. The limit is rounded up, so that a tie is still tried.
        let mut queue = Queue::new(keys, waiting);
        while let Some(lane) = queue.take_within(self.limit) {
            self.limit = ((self.visit)(leaf.triangles[lane], &leaf.triangle(lane).widen()) as f32).next_up();
        }
        false
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}
