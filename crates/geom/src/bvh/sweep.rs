//! Spheres and capsules in straight motion.

use fearless_simd::{Simd, f32x8, mask32x8, prelude::*};

use super::Bvh;
use super::lanes::{Extremes, Slabs, Triangles, Vec3x8};
use super::layout::Node;
use super::nearby::{Visitor, margin};
use super::traverse::{Queue, Search};
use crate::query;
use crate::shape::{Capsule, ShapeError, Sphere};
use crate::sweep::Sweep;
use crate::vector::{Vec3, narrow};

/// How often a leaf's gaps are measured and closed before its triangles are tried one by one.
const ADVANCES: usize = 4;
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

impl Bvh {
    /// The first touch of a sphere that moves by `motion`; see [`sweep_capsule`](Self::sweep_capsule).
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Sphere};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let ball = Sphere::new([0.0, 3.0, 0.0], 1.0)?;
    /// assert_eq!(floor.sweep_sphere(&ball, [0.0, -4.0, 0.0])?.unwrap().fraction, 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
        Ok(query::sweep_capsule(self, capsule, motion)?.map(query::alone))
    }

    /// Visits every triangle that may stop the sweep by the fraction `limit`, roughly earliest first.
    pub(crate) fn search_swept(&self, sweep: &Sweep, limit: f64, visit: Visitor<'_>) {
        fearless_simd::dispatch!(lite_cpu::level(), simd => {
            self.search(&mut SweepSearch::new(simd, self, sweep, limit, visit));
        });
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
    fn new(simd: S, bvh: &Bvh, sweep: &Sweep, limit: f64, visit: Visitor<'a>) -> Self {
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
            limit: (limit as f32).next_up(),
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
        let (entry, entered) = self.slabs.enter_triangles(simd, leaf, self.limit);
        if entered.all_false() {
            return false;
        }

        // 2. Conservative advancement: no triangle is touched before its box is entered and the gap that is then left
        //    has been covered. Each round is a later bound, and most triangles drop out.
        let mut keys = entry;
        let mut waiting = entered & planes.used(simd);
        for _ in 0..ADVANCES {
            let triangles = Triangles::new(simd, leaf, planes, self.start + self.motion * keys.lower(1.0));
            keys += (triangles.squared_distances_to_segment(self.span).sqrt() - self.reach).higher(0.0)
                * self.inverse_speed;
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
