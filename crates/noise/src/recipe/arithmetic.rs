//! What the steps of a recipe do to a buffer of values.
//!
//! Most are plain loops. Under `dispatch!`, the compiler turns them into vectors of each instruction set.

use fearless_simd::dispatch;

use crate::lanes::{Lanes, Scalar};

#[derive(Clone, Copy, Debug)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
}

impl Operator {
    #[inline(always)]
    fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Min => Scalar.min(a, b),
            Self::Max => Scalar.max(a, b),
        }
    }

    /// Each operator rises or falls with either operand, and so does rounding, so the extremes are at the corners.
    pub(super) fn range(self, a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
        bounds(a.into_iter().flat_map(|a| b.map(|b| self.apply(a, b))))
    }

    /// Combines each value of `out` with the next of `values`.
    pub(super) fn apply_all(self, values: &[f32], out: &mut [f32]) {
        self.apply_each(values.iter().copied(), out);
    }

    pub(super) fn apply_constant(self, value: f32, out: &mut [f32]) {
        self.apply_each(core::iter::repeat(value), out);
    }

    fn apply_each(self, values: impl Iterator<Item = f32>, out: &mut [f32]) {
        #[inline(always)]
        fn each(operator: Operator, values: impl Iterator<Item = f32>, out: &mut [f32]) {
            for (out, value) in out.iter_mut().zip(values) {
                *out = operator.apply(*out, value);
            }
        }
        // A constant in each arm keeps the choice out of the loop.
        dispatch!(lite_cpu::level(), _ => match self {
            Self::Add => each(Self::Add, values, out),
            Self::Subtract => each(Self::Subtract, values, out),
            Self::Multiply => each(Self::Multiply, values, out),
            Self::Min => each(Self::Min, values, out),
            Self::Max => each(Self::Max, values, out),
        });
    }
}

pub(super) fn remap(from: f32, stretch: f32, to: f32, out: &mut [f32]) {
    dispatch!(lite_cpu::level(), _ => {
        // The closure borrows these. Copies stay in registers, whatever the loop stores.
        let [from, stretch, to] = [from, stretch, to];
        for out in out {
            *out = (*out - from) * stretch + to;
        }
    });
}

/// Fades `out` towards `to`, and keeps it within `range` in spite of rounding.
pub(super) fn blend(to: &[f32], by: &[f32], range: [f32; 2], out: &mut [f32]) {
    dispatch!(lite_cpu::level(), _ => {
        let [low, high] = range;
        for ((out, to), &by) in out.iter_mut().zip(to).zip(by) {
            let by = clamp(Scalar, by, [0.0, 1.0]);
            *out = clamp(Scalar, *out * (1.0 - by) + to * by, [low, high]);
        }
    });
}

/// By comparisons, so that zeros of both signs come out the same on every machine.
#[inline(always)]
pub(super) fn clamp<L: Lanes>(lanes: L, value: L::Float, range: [f32; 2]) -> L::Float {
    let low = lanes.float(range[0]);
    let high = lanes.float(range[1]);
    let raised = lanes.select(lanes.less(low, value), value, low);
    lanes.select(lanes.less(raised, high), raised, high)
}

/// The least and the greatest of `values`.
pub(super) fn bounds(values: impl IntoIterator<Item = f32>) -> [f32; 2] {
    let widen = |[low, high]: [f32; 2], value| [Scalar.min(low, value), Scalar.max(high, value)];
    values.into_iter().fold([f32::INFINITY, f32::NEG_INFINITY], widen)
}
