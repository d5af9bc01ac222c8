//! Drawing a line into the planes of a grid, eight samples at a time.

use core::ops::Range;

use fearless_simd::{f32x8, prelude::*};

use super::places::{Grid, LANES, SIDE};
use crate::math::{clamp, max, min, per_axis};

/// A grid as seen from a channel's head. Subtracting whole numbers first gives a sample the same bits in any grid.
pub(super) struct Frame {
    lines: [[f32; SIDE]; 2],
    size: [usize; 2],
    pitch: usize,
}

impl Frame {
    pub(super) fn new(grid: &Grid, head: [i64; 2]) -> Self {
        let mut lines = [[0.0; SIDE]; 2];
        for (axis, count) in [grid.pitch(), grid.size[1]].into_iter().enumerate() {
            for (line, at) in lines[axis][..count].iter_mut().zip(&grid.lines[axis]) {
                *line = (at - head[axis]) as f32;
            }
        }
        Self { lines, size: grid.size, pitch: grid.pitch() }
    }

    /// The least and the greatest distance from the line between two points that any sample can have.
    #[inline]
    pub(super) fn distances(&self, [from, to]: [[f32; 2]; 2]) -> [f32; 2] {
        let half = per_axis(|axis| 0.5 * (self.lines[axis][self.size[axis] - 1] - self.lines[axis][0]));
        let middle = per_axis(|axis| self.lines[axis][0] + half[axis] - from[axis]);
        let run = per_axis(|axis| to[axis] - from[axis]);
        let along = (middle[0] * run[0] + middle[1] * run[1]) / (run[0] * run[0] + run[1] * run[1] + 1e-6);
        let [x, y] = per_axis(|axis| middle[axis] - clamp(along, 0.0, 1.0) * run[axis]);
        let distance = libm::sqrtf(x * x + y * y);
        let radius = libm::sqrtf(half[0] * half[0] + half[1] * half[1]) + 1.0;
        [distance - radius, distance + radius]
    }

    /// The columns and rows that may lie within `reach` of the line between two points, if any do.
    #[inline]
    pub(super) fn near(&self, [from, to]: [[f32; 2]; 2], reach: f32) -> Option<[Range<usize>; 2]> {
        if self.distances([from, to])[0] > reach {
            return None;
        }
        let ranges = per_axis(|axis| {
            let lines = &self.lines[axis][..self.size[axis]];
            let low = min(from[axis], to[axis]) - reach - 1.0;
            let high = max(from[axis], to[axis]) + reach + 1.0;
            lines.partition_point(|&at| at < low)..lines.partition_point(|&at| at <= high)
        });
        ranges.iter().all(|range| !range.is_empty()).then_some(ranges)
    }

    /// Visits the samples within `reach` of a line. It also visits some beyond, which `visit` must leave as they are.
    #[inline(always)]
    pub(super) fn draw<S: Simd>(&self, simd: S, ends: [[f32; 2]; 2], reach: f32, mut visit: impl FnMut(Samples<S>)) {
        let Some([columns, rows]) = self.near(ends, reach) else { return };
        let [from, to] = ends;
        let run = per_axis(|axis| to[axis] - from[axis]);
        // The tiny term keeps a line of no length from dividing by 0.
        let to_share = 1.0 / (run[0] * run[0] + run[1] * run[1] + 1e-6);
        for column in (columns.start / LANES * LANES..columns.end).step_by(LANES) {
            let x = f32x8::from_slice(simd, &self.lines[0][column..][..LANES]) - from[0];
            for row in rows.clone() {
                let y = self.lines[1][row] - from[1];
                let beyond = (x * run[0] + y * run[1]) * to_share;
                let along = beyond.max(0.0).min(1.0);
                let aside_x = along * run[0] - x;
                let aside_y = along * run[1] - y;
                let distance = (aside_x * aside_x + aside_y * aside_y).sqrt();
                visit(Samples { simd, index: row * self.pitch + column, distance, along, beyond });
            }
        }
    }
}

/// Eight samples, as they lie to a line.
#[derive(Clone, Copy)]
pub(super) struct Samples<S: Simd> {
    simd: S,
    index: usize,
    pub(super) distance: f32x8<S>,
    /// How far along the line the nearest point is, from 0 to 1; and the same if the line had no ends.
    pub(super) along: f32x8<S>,
    pub(super) beyond: f32x8<S>,
}

impl<S: Simd> Samples<S> {
    #[inline(always)]
    pub(super) fn get(self, plane: &[f32]) -> f32x8<S> {
        f32x8::from_slice(self.simd, &plane[self.index..][..LANES])
    }

    /// Lowers a plane to `values`, where it is above them.
    #[inline(always)]
    pub(super) fn lower(self, plane: &mut [f32], values: f32x8<S>) {
        self.get(plane).min(values).store_slice(&mut plane[self.index..][..LANES]);
    }

    /// Raises a plane to `values`, where it is below them.
    #[inline(always)]
    pub(super) fn raise(self, plane: &mut [f32], values: f32x8<S>) {
        self.get(plane).max(values).store_slice(&mut plane[self.index..][..LANES]);
    }

    #[inline(always)]
    pub(super) fn all(self, value: f32) -> f32x8<S> {
        f32x8::splat(self.simd, value)
    }

    /// A number that runs from one value to another along the line.
    #[inline(always)]
    pub(super) fn between(self, from: f32, to: f32) -> f32x8<S> {
        self.along * (to - from) + from
    }
}
