//! Finds the triangles that may lie within a shrinking distance of a point or a segment.

use fearless_simd::{Simd, f32x8, mask32x8, prelude::*};

use super::Bvh;
use super::lanes::{Extremes, Triangles, Vec3x8, fraction};
use super::layout::Node;
use super::traverse::{Queue, Search};
use crate::segment::Segment;
use crate::shape::Corners;

/// The error of an `f32` distance, as a share of the coordinates, and the least that is allowed for.
const RELATIVE_ERROR: f32 = 16.0 * f32::EPSILON;
const LEAST_ERROR: f64 = 1e-9;
/// Further than any triangle can be, and nearer than the placeholder boxes of unused slots.
const FURTHEST: f64 = 1e10;

/// Takes a triangle's number and corners, and returns the distance or time that is of interest from then on.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(u32, &Corners) -> f64;

/// More than the error of any `f32` distance between shapes whose largest coordinates add up to `magnitude`.
pub(super) fn margin(magnitude: f64) -> f64 {
    magnitude * f64::from(RELATIVE_ERROR) + LEAST_ERROR
}

impl Bvh {
    /// Visits every triangle within `reach` of the segment, and a few more, roughly nearest first.
    pub(crate) fn search_nearby(&self, segment: &Segment, reach: f64, visit: Visitor<'_>) {
        // A point has a kernel of its own, which is far cheaper.
        if segment.start == segment.end {
            fearless_simd::dispatch!(lite_cpu::level(), simd => self.nearby::<_, true>(simd, segment, reach, visit));
        } else {
            fearless_simd::dispatch!(lite_cpu::level(), simd => self.nearby::<_, false>(simd, segment, reach, visit));
        }
    }

    #[inline(always)]
    fn nearby<S: Simd, const IS_POINT: bool>(&self, simd: S, segment: &Segment, reach: f64, visit: Visitor<'_>) {
        // The margin makes `f32` err only towards visiting too many.
        let margin = margin(f64::from(self.magnitude) + segment.magnitude());
        self.search(&mut NearbySearch::<S, IS_POINT> {
            simd,
            start: Vec3x8::splat(simd, segment.start.narrow()),
            span: Vec3x8::splat(simd, segment.span().narrow()),
            min: Vec3x8::splat(simd, segment.start.min(segment.end).narrow()),
            max: Vec3x8::splat(simd, segment.start.max(segment.end).narrow()),
            margin,
            limit: squared_limit(reach, margin),
            visit,
        });
    }
}

/// The greatest key that may belong to a triangle within `reach`.
#[inline(always)]
pub(super) fn squared_limit(reach: f64, margin: f64) -> f32 {
    let padded = reach.clamp(0.0, FURTHEST) + margin;
    (padded * padded) as f32
}

/// Keys are squared distances.
struct NearbySearch<'a, S: Simd, const IS_POINT: bool> {
    simd: S,
    start: Vec3x8<S>,
    span: Vec3x8<S>,
    min: Vec3x8<S>,
    max: Vec3x8<S>,
    margin: f64,
    limit: f32,
    visit: Visitor<'a>,
}

impl<S: Simd, const IS_POINT: bool> Search<S> for NearbySearch<'_, S, IS_POINT> {
    #[inline(always)]
    fn test_children(&self, node: &Node) -> (f32x8<S>, mask32x8<S>) {
        // The gap between each box and the segment's bounds.
        let low = Vec3x8::side_of(self.simd, node, 0);
        let high = Vec3x8::side_of(self.simd, node, 1);
        let gap = (low - self.max).max(self.min - high).max(Vec3x8::splat(self.simd, [0.0; 3]));
        let mut keys = gap.dot(gap);
        if !IS_POINT {
            // A slanted segment fills little of its bounds, so also take the gap along the line to each box's middle.
            let half = f32x8::splat(self.simd, 0.5);
            let middle = (low + high) * half - self.start;
            let line = middle - self.span * fraction(middle.dot(self.span), self.span.dot(self.span));
            // Both of these are distances along the line, times its length.
            let box_begins = middle.dot(line) - ((high - low) * half).dot(line.abs());
            let gap = (box_begins - self.span.dot(line).higher(0.0)).higher(0.0);
            keys = keys.higher(gap * gap / line.dot(line).higher(f32::MIN_POSITIVE));
        }
        (keys, keys.simd_le(self.limit))
    }

    #[inline(always)]
    fn visit_leaf(&mut self, bvh: &Bvh, index: usize) -> bool {
        let leaf = &bvh.leaves[index];
        let planes = &bvh.planes[index];
        let triangles = Triangles::new(self.simd, leaf, planes, self.start);
        let keys = if IS_POINT {
            triangles.squared_distances_to_origin()
        } else {
            triangles.squared_distances_to_segment(self.span)
        };
        // Nearest first, since each exact answer may shrink the limit and rule the rest out.
        let mut queue = Queue::new(keys, planes.used(self.simd));
        while let Some(lane) = queue.take_within(self.limit) {
            self.limit = squared_limit((self.visit)(leaf.triangles[lane], &leaf.triangle(lane).widen()), self.margin);
        }
        false
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}
