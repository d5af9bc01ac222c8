//! The steps that send each value through a formula. They are plain loops that the compiler turns into vectors.

use core::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use fearless_simd::dispatch;

use super::arithmetic::bounds;
use crate::lanes::{Lanes, Scalar};

/// The bits of an `f32` below its exponent, and what is added to the exponent.
const MANTISSA_BITS: u32 = 23;
const EXPONENT_BIAS: u32 = 127;
/// The greatest power of two, either way, that a power gives.
const MAX_LOG: f32 = 126.0;
/// From here on every `f32` is whole, so adding this to a smaller positive number rounds it.
const WHOLE: f32 = (1 << MANTISSA_BITS) as f32;

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    /// Only keeps the values within their range.
    Hold,
    Abs,
    /// Of the magnitude, with the sign kept.
    Power(f32),
    /// `per_ramp` is one over the share of a step that slopes, or 0 if none does.
    Terrace {
        step: f32,
        flat: f32,
        per_ramp: f32,
    },
}

impl Shape {
    pub(super) fn terrace(step: f32, ramp: f32) -> Self {
        let flat = 1.0 - ramp;
        Self::Terrace { step, flat, per_ramp: if flat < 1.0 { 1.0 / (1.0 - flat) } else { 0.0 } }
    }

    /// What becomes of a range. All but `Abs` rise with their input, so the extremes are at its ends.
    pub(super) fn range(self, [low, high]: [f32; 2]) -> [f32; 2] {
        let mut ends = [low, high];
        self.apply([f32::MIN, f32::MAX], &mut ends);
        let [least, most] = bounds(ends);
        if matches!(self, Self::Abs) && low < 0.0 && high > 0.0 { [0.0, most] } else { [least, most] }
    }

    /// Shapes each value, and keeps it within `range` in spite of rounding.
    pub(super) fn apply(self, range: [f32; 2], values: &mut [f32]) {
        #[inline(always)]
        fn each([low, high]: [f32; 2], values: &mut [f32], shape: impl Fn(f32) -> f32) {
            for value in values {
                *value = Scalar.min(Scalar.max(shape(*value), low), high);
            }
        }
        dispatch!(lite_cpu::level(), _ => match self {
            Self::Hold => each(range, values, #[inline(always)] |value| value),
            Self::Abs => each(range, values, f32::abs),
            // The commonest power is exact.
            Self::Power(2.0) => each(range, values, #[inline(always)] |value| value * value.abs()),
            Self::Power(exponent) => each(range, values, #[inline(always)] |value| power(value, exponent)),
            Self::Terrace { step, flat, per_ramp } => each(range, values, #[inline(always)] |value| {
                let steps = value / step;
                let level = floor(steps);
                let along = Scalar.min(Scalar.max((steps - level - flat) * per_ramp, 0.0), 1.0);
                (level + along * along * (3.0 - 2.0 * along)) * step
            }),
        });
    }
}

/// Without a rounding instruction, which not every instruction set has.
#[inline(always)]
fn floor(value: f32) -> f32 {
    let nearest = ((value.abs() + WHOLE) - WHOLE).copysign(value);
    let below = if nearest > value { nearest - 1.0 } else { nearest };
    if value.abs() < WHOLE { below } else { value }
}

/// `sign(value) |value|^exponent`. `libm`'s is a little more exact, but takes one value at a time.
#[inline(always)]
fn power(value: f32, exponent: f32) -> f32 {
    let magnitude = value.abs();
    let log = exponent * log2(magnitude);
    let raised = exp2(Scalar.min(Scalar.max(log, -MAX_LOG), MAX_LOG));
    let is_zero = (magnitude < f32::MIN_POSITIVE) | (log < -MAX_LOG);
    (if is_zero { 0.0 } else { raised }).copysign(value)
}

#[inline(always)]
fn log2(value: f32) -> f32 {
    // Split the value into a power of two and a mantissa between √½ and √2.
    let whole = value.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()).cast_signed() >> MANTISSA_BITS;
    let mantissa = f32::from_bits(value.to_bits().wrapping_sub((whole << MANTISSA_BITS).cast_unsigned()));
    // The natural logarithm is twice the inverse hyperbolic tangent of this, whose series is short here.
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    let series = 1.0 + square * (1.0 / 3.0 + square * (1.0 / 5.0 + square * (1.0 / 7.0 + square * (1.0 / 9.0))));
    whole as f32 + ratio * series * (2.0 * LOG2_E)
}

/// For a value within ±[`MAX_LOG`].
#[inline(always)]
fn exp2(value: f32) -> f32 {
    // Adding this rounds the value, and leaves the exponent of that power of two in the low bits of the sum.
    const TO_EXPONENT: f32 = WHOLE + EXPONENT_BIAS as f32;
    let sum = value + TO_EXPONENT;
    let power_of_two = f32::from_bits(sum.to_bits() << MANTISSA_BITS);
    // What is left is at most a half either way. This is Taylor's series of the exponential.
    let x = (value - (sum - TO_EXPONENT)) * LN_2;
    let tail = 1.0 / 24.0 + x * (1.0 / 120.0 + x * (1.0 / 720.0 + x * (1.0 / 5040.0)));
    power_of_two * (1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * tail))))
}
