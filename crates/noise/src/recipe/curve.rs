//! The curve that a recipe can send its values through.

use alloc::vec::Vec;

use fearless_simd::{dispatch, prelude::*};

use super::arithmetic::{bounds, clamp};
use crate::lanes::{Lanes, Scalar};

/// A curve as the sum of what each of its segments has risen by, which needs no search and so runs in vectors.
#[derive(Clone, Debug)]
pub(super) struct Curve {
    /// The output of the first point.
    start: f32,
    segments: Vec<Segment>,
    pub(super) range: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
struct Segment {
    /// The input at which it starts.
    left: f32,
    /// One over its width.
    per_width: f32,
    /// Of `t`, `t²` and `t³`, where `t` goes from 0 to 1 along the segment.
    coefficients: [f32; 3],
}

impl Curve {
    /// For two or more points whose inputs rise. A smooth curve takes its slopes from harmonic means, as Fritsch and
    /// Butland do, which keeps each segment between its ends.
    pub(super) fn new(points: &[[f32; 2]], smooth: bool) -> Self {
        let extent = |n: usize| [0, 1].map(|axis| f64::from(points[n + 1][axis]) - f64::from(points[n][axis]));
        let slope_at = |n: usize| {
            // The curve is level beyond its ends, so it meets them level.
            if n == 0 || n + 1 == points.len() {
                return 0.0;
            }
            let [before, after] = [extent(n - 1), extent(n)].map(|[width, rise]| rise / width);
            // At a peak or a trough, any slope would overshoot.
            if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
        };
        let segment = |n: usize| {
            let [width, rise] = extent(n);
            // Hermite's cubic: it rises by `rise` as `t` goes from 0 to 1, with these slopes at its ends.
            let entry = slope_at(n) * width;
            let exit = slope_at(n + 1) * width;
            let cubic = [entry, 3.0 * rise - 2.0 * entry - exit, entry + exit - 2.0 * rise];
            let coefficients = if smooth { cubic } else { [rise, 0.0, 0.0] }.map(|coefficient| coefficient as f32);
            Segment { left: points[n][0], per_width: (1.0 / width) as f32, coefficients }
        };
        let range = bounds(points.iter().map(|point| point[1]));
        Self { start: points[0][1], segments: (0..points.len() - 1).map(segment).collect(), range }
    }

    /// Replaces each value by the curve's output for it.
    pub(super) fn apply(&self, values: &mut [f32]) {
        dispatch!(lite_cpu::level(), simd => self.apply_in_lanes(simd, values));
    }

    #[inline(always)]
    fn apply_in_lanes<S: Simd>(&self, simd: S, values: &mut [f32]) {
        let mut vectors = values.chunks_exact_mut(S::f32s::LEN);
        for values in &mut vectors {
            self.at(simd, S::f32s::from_slice(simd, values)).store_slice(values);
        }
        vectors.into_remainder().iter_mut().for_each(|value| *value = self.at(Scalar, *value));
    }

    #[inline(always)]
    fn at<L: Lanes>(&self, lanes: L, input: L::Float) -> L::Float {
        let mut sum = lanes.float(self.start);
        for &Segment { left, per_width, coefficients: [a, b, c] } in &self.segments {
            // Segments before the input add their whole rise, and those after it nothing.
            let t = clamp(lanes, (input - left) * per_width, [0.0, 1.0]);
            sum = sum + t * (t * (t * c + b) + a);
        }
        clamp(lanes, sum, self.range)
    }
}
