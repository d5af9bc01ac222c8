//! Finds the boxes that may matter to a query, roughly nearest first.

use fearless_simd::{Simd, f32x8, mask32x8, prelude::*};

use super::BoxTree;
use crate::bvh::along::limit_of;
use crate::bvh::lanes::{Slabs, Vec3x8};
use crate::bvh::layout::{Child, Node};
use crate::bvh::nearby::{margin, squared_limit};
use crate::bvh::traverse::{Search, nearest_first};
use crate::vector::Vec3;

/// Takes a box's number, and returns the distance or time that is of interest from then on.
type BoxVisitor<'a> = &'a mut dyn FnMut(usize) -> f64;

impl BoxTree {
    /// Visits every box that a moving box touches by the time `limit`, until `visit` returns a negative.
    pub(crate) fn search_swept(&self, center: Vec3, extent: Vec3, velocity: Vec3, limit: f64, visit: BoxVisitor<'_>) {
        self.search_swept_with(center, extent, velocity, limit, |_| (), visit);
    }

    /// The same, and tells `expect` of each box as soon as a visit to it is likely.
    pub(crate) fn search_swept_with(
        &self,
        center: Vec3,
        extent: Vec3,
        velocity: Vec3,
        limit: f64,
        expect: impl Fn(usize),
        visit: impl FnMut(usize) -> f64,
    ) {
        fearless_simd::dispatch!(lite_cpu::level(), simd => {
            let extent = extent + Vec3([margin((center.abs() + extent).magnitude()); 3]);
            let slabs = Slabs::new(simd, center.narrow(), extent.narrow(), velocity.narrow());
            let mut search = SweptSearch { simd, slabs, limit: limit_of(limit), expect, visit };
            nearest_first(&self.nodes, &(), &mut search);
        });
    }

    /// Visits every box within `reach` of the box from `min` to `max`.
    pub(crate) fn search_nearby(&self, min: Vec3, max: Vec3, reach: f64, visit: BoxVisitor<'_>) {
        let margin = margin(min.abs().max(max.abs()).magnitude());
        fearless_simd::dispatch!(lite_cpu::level(), simd => {
            let min = Vec3x8::splat(simd, min.narrow());
            let max = Vec3x8::splat(simd, max.narrow());
            let mut search = NearbySearch { simd, min, max, margin, limit: squared_limit(reach, margin), visit };
            nearest_first(&self.nodes, &(), &mut search);
        });
    }
}

/// Keys are times.
struct SweptSearch<S: Simd, E, V> {
    simd: S,
    slabs: Slabs<S>,
    limit: f32,
    expect: E,
    visit: V,
}

impl<S: Simd, E: Fn(usize), V: FnMut(usize) -> f64> Search<S, ()> for SweptSearch<S, E, V> {
    #[inline(always)]
    fn expect(&self, (): &(), child: Child) {
        // The nodes are few enough to be in the cache.
        if child.is_leaf() {
            (self.expect)(child.index());
        }
    }

    #[inline(always)]
    fn test_children(&self, node: &Node) -> (f32x8<S>, mask32x8<S>) {
        self.slabs.enter(self.simd, &node.sides, self.limit)
    }

    #[inline(always)]
    fn visit_leaf(&mut self, (): &(), number: usize) -> bool {
        self.limit = limit_of((self.visit)(number));
        self.limit < 0.0
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}

/// Keys are squared distances.
struct NearbySearch<'a, S: Simd> {
    simd: S,
    min: Vec3x8<S>,
    max: Vec3x8<S>,
    margin: f64,
    limit: f32,
    visit: BoxVisitor<'a>,
}

impl<S: Simd> Search<S, ()> for NearbySearch<'_, S> {
    #[inline(always)]
    fn test_children(&self, node: &Node) -> (f32x8<S>, mask32x8<S>) {
        let low = Vec3x8::side_of(self.simd, node, 0);
        let high = Vec3x8::side_of(self.simd, node, 1);
        let gap = (low - self.max).max(self.min - high).max(Vec3x8::splat(self.simd, [0.0; 3]));
        let keys = gap.dot(gap);
        (keys, keys.simd_le(self.limit))
    }

    #[inline(always)]
    fn visit_leaf(&mut self, (): &(), number: usize) -> bool {
        self.limit = squared_limit((self.visit)(number), self.margin);
        false
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}
