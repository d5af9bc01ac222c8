//! A checked recipe, evaluated a buffer at a time.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::arithmetic::{Operator, blend, remap};
use super::curve::Curve;
use crate::Noise;

#[derive(Clone, Debug)]
pub(super) enum Step<const D: usize> {
    Constant(f32),
    Noise(Box<Noise<D>>),
    Fold(Operator, Vec<Self>),
    /// `(input - from) * stretch + to`.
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
                // `out` holds the result so far. A constant needs no buffer of its own.
                steps[0].evaluate(at, out);
                for step in &steps[1..] {
                    match *step {
                        Self::Constant(value) => operator.apply_all(core::iter::repeat(value), out),
                        _ => step.evaluate_aside(at, out, &mut |_, values, out| {
                            operator.apply_all(values.iter().copied(), out);
                        }),
                    }
                }
            }
            Self::Remap { input, from, stretch, to } => {
                input.evaluate(at, out);
                remap(*from, *stretch, *to, out);
            }
            Self::Curve(input, curve) => {
                input.evaluate(at, out);
                curve.apply(out);
            }
            Self::Blend(steps, range) => {
                let [from, to, by] = &**steps;
                from.evaluate(at, out);
                to.evaluate_aside(at, out, &mut |at, to, out| {
                    by.evaluate_aside(at, out, &mut |_, by, out| blend(to, by, *range, out));
                });
            }
            Self::Warp(input, by, strength) => input.evaluate_warped(at, by, *strength, out),
        }
    }

    /// Evaluates into a new buffer, and hands that to `next`.
    #[inline(never)]
    fn evaluate_aside<P: Places<D, N>, const N: usize>(&self, at: &mut P, out: &mut [f32], next: &mut Next<'_, P>) {
        let mut values = Aligned([0.0; N]);
        self.evaluate(at, &mut values.0[..out.len()]);
        next(at, &values.0, out);
    }

    /// Evaluates at places that are moved `by` other steps. An axis without a step stays where it is.
    #[inline(never)]
    fn evaluate_warped<const N: usize>(&self, at: &mut impl Places<D, N>, by: &[Self], strength: f64, out: &mut [f32]) {
        let mut shifts = Aligned([[0.0; N]; D]);
        for (step, shifts) in by.iter().zip(&mut shifts.0) {
            step.evaluate(at, &mut shifts[..out.len()]);
        }
        at.shifted(self, &shifts.0, strength, out);
    }
}

/// Takes the places, the values that were evaluated aside, and the buffer of the result.
type Next<'a, P> = dyn FnMut(&mut P, &[f32], &mut [f32]) + 'a;

/// A buffer that starts on a cache line, so that no vector straddles two.
#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) T);
