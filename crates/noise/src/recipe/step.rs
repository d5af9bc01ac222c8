//! A checked recipe, evaluated a buffer at a time.

use alloc::boxed::Box;
use alloc::vec::Vec;

use fearless_simd::dispatch;

use super::curve::Curve;
use crate::Noise;
use crate::lanes::{Lanes, One};

#[derive(Clone, Debug)]
pub(super) enum Step<const D: usize> {
    Constant(f32),
    Noise(Box<Noise<D>>),
    Fold(Operator, Vec<Self>),
    Remap {
        input: Box<Self>,
        from: f32,
        stretch: f32,
        to: f32,
    },
    Curve(Box<Self>, Curve),
    /// From, to and by, and the range that rounding must not leave.
    Blend(Box<[Self; 3]>, [f32; 2]),
    /// The input, the shifts and their strength.
    Warp(Box<Self>, Vec<Self>, f64),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Operator {
    Add,
    Multiply,
    Min,
    Max,
}

/// Where steps are evaluated: at most `N` places, as many as `out` has values.
pub(super) trait Places<const D: usize, const N: usize> {
    fn noise(&mut self, noise: &Noise<D>, out: &mut [f32]);
    /// Evaluates `step` at these places, each moved by `strength` times its shifts.
    fn shifted(&mut self, step: &Step<D>, shifts: &[[f32; N]; D], strength: f64, out: &mut [f32]);
}

impl<const D: usize> Step<D> {
    /// The arms that need buffers are functions of their own, so that a level takes only the stack that it needs.
    pub(super) fn evaluate<const N: usize>(&self, at: &mut impl Places<D, N>, out: &mut [f32]) {
        match self {
            Self::Constant(value) => out.fill(*value),
            Self::Noise(noise) => at.noise(noise, out),
            Self::Fold(operator, steps) => {
                steps[0].evaluate(at, out);
                for step in &steps[1..] {
                    match *step {
                        Self::Constant(value) => operator.apply_all(core::iter::repeat(value), out),
                        _ => step.then(at, out, &mut |_, values, out| operator.apply_all(values.iter().copied(), out)),
                    }
                }
            }
            Self::Remap { input, from, stretch, to } => {
                input.evaluate(at, out);
                remap(*from, *stretch, *to, out);
            }
            Self::Curve(input, curve) => {
                input.evaluate(at, out);
                look_up(curve, out);
            }
            Self::Blend(steps, range) => {
                let [from, to, by] = &**steps;
                from.evaluate(at, out);
                to.then(at, out, &mut |at, to, out| by.then(at, out, &mut |_, by, out| blend(to, by, *range, out)));
            }
            Self::Warp(input, by, strength) => input.warped(at, by, *strength, out),
        }
    }

    /// Evaluates into a new buffer, and hands that to `next`.
    #[inline(never)]
    fn then<P: Places<D, N>, const N: usize>(&self, at: &mut P, out: &mut [f32], next: &mut Next<'_, P>) {
        let mut values = Aligned([0.0; N]);
        self.evaluate(at, &mut values.0[..out.len()]);
        next(at, &values.0, out);
    }

    #[inline(never)]
    fn warped<const N: usize>(&self, at: &mut impl Places<D, N>, by: &[Self], strength: f64, out: &mut [f32]) {
        let mut shifts = Aligned([[0.0; N]; D]);
        for (step, shifts) in by.iter().zip(&mut shifts.0) {
            step.evaluate(at, &mut shifts[..out.len()]);
        }
        at.shifted(self, &shifts.0, strength, out);
    }
}

type Next<'a, P> = dyn FnMut(&mut P, &[f32], &mut [f32]) + 'a;

#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) T);

impl Operator {
    #[inline(always)]
    fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Add => a + b,
            Self::Multiply => a * b,
            Self::Min => One.min(a, b),
            Self::Max => One.max(a, b),
        }
    }

    /// Each operator rises or falls with either operand, and so does rounding, so the extremes are at the corners.
    pub(super) fn range(self, a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
        hull(a.into_iter().flat_map(|a| b.map(|b| self.apply(a, b))))
    }

    fn apply_all(self, values: impl Iterator<Item = f32>, out: &mut [f32]) {
        #[inline(always)]
        fn each(operator: Operator, values: impl Iterator<Item = f32>, out: &mut [f32]) {
            for (out, value) in out.iter_mut().zip(values) {
                *out = operator.apply(*out, value);
            }
        }
        dispatch!(lite_cpu::level(), _ => match self {
            Self::Add => each(Self::Add, values, out),
            Self::Multiply => each(Self::Multiply, values, out),
            Self::Min => each(Self::Min, values, out),
            Self::Max => each(Self::Max, values, out),
        });
    }
}

fn remap(from: f32, stretch: f32, to: f32, out: &mut [f32]) {
    dispatch!(lite_cpu::level(), _ => {
        let (from, stretch, to) = (from, stretch, to);
        for out in out {
            *out = (*out - from) * stretch + to;
        }
    });
}

fn look_up(curve: &Curve, values: &mut [f32]) {
    dispatch!(lite_cpu::level(), simd => curve.apply(simd, values));
}

fn blend(to: &[f32], by: &[f32], range: [f32; 2], out: &mut [f32]) {
    dispatch!(lite_cpu::level(), _ => {
        let [low, high] = range;
        for ((out, to), &by) in out.iter_mut().zip(to).zip(by) {
            let by = clamp(One, by, [0.0, 1.0]);
            *out = clamp(One, *out * (1.0 - by) + to * by, [low, high]);
        }
    });
}

/// By comparisons, so that zeros of both signs come out the same on every machine.
#[inline(always)]
pub(super) fn clamp<L: Lanes>(l: L, value: L::F, range: [f32; 2]) -> L::F {
    let (low, high) = (l.float(range[0]), l.float(range[1]));
    let raised = l.pick(l.less(low, value), value, low);
    l.pick(l.less(raised, high), raised, high)
}

pub(super) fn hull(values: impl IntoIterator<Item = f32>) -> [f32; 2] {
    let widen = |[low, high]: [f32; 2], value| [One.min(low, value), One.max(high, value)];
    values.into_iter().fold([f32::INFINITY, f32::NEG_INFINITY], widen)
}
