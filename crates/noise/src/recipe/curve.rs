use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::step::{clamp, hull};
use crate::lanes::{Lanes, One};

/// A curve as the sum of what each of its segments has risen by, which needs no search and so runs in vectors.
#[derive(Clone, Debug)]
pub(super) struct Curve {
    start: f32,
    segments: Vec<Segment>,
    pub(super) range: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
struct Segment {
    left: f32,
    per_width: f32,
    /// Of the first three powers of the way along.
    coefficients: [f32; 3],
}

impl Curve {
    /// For two or more points whose inputs rise. A smooth curve takes its slopes from harmonic means, as Fritsch and
    /// Butland do, which keeps each segment between its ends.
    pub(super) fn new(points: &[[f32; 2]], smooth: bool) -> Self {
        let stride = |n: usize| [0, 1].map(|axis| f64::from(points[n + 1][axis]) - f64::from(points[n][axis]));
        let slope_at = |n: usize| {
            if n == 0 || n + 1 == points.len() {
                return 0.0;
            }
            let [before, after] = [stride(n - 1), stride(n)].map(|[width, rise]| rise / width);
            if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
        };
        let segment = |n: usize| {
            let [width, rise] = stride(n);
            let (entry, exit) = (slope_at(n) * width, slope_at(n + 1) * width);
            let cubic = [entry, 3.0 * rise - 2.0 * entry - exit, entry + exit - 2.0 * rise];
            let coefficients = if smooth { cubic } else { [rise, 0.0, 0.0] }.map(|coefficient| coefficient as f32);
            Segment { left: points[n][0], per_width: (1.0 / width) as f32, coefficients }
        };
        let range = hull(points.iter().map(|point| point[1]));
        Self { start: points[0][1], segments: (0..points.len() - 1).map(segment).collect(), range }
    }

    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, values: &mut [f32]) {
        let mut vectors = values.chunks_exact_mut(S::f32s::LEN);
        for values in &mut vectors {
            self.at(simd, S::f32s::from_slice(simd, values)).store_slice(values);
        }
        vectors.into_remainder().iter_mut().for_each(|value| *value = self.at(One, *value));
    }

    #[inline(always)]
    fn at<L: Lanes>(&self, l: L, input: L::F) -> L::F {
        let mut sum = l.float(self.start);
        for &Segment { left, per_width, coefficients: [a, b, c] } in &self.segments {
            let along = clamp(l, (input - left) * per_width, [0.0, 1.0]);
            sum = sum + along * (along * (along * c + b) + a);
        }
        clamp(l, sum, self.range)
    }
}
