//! Arithmetic on vectors that has the same bits on every machine.

use core::hint::black_box;

use fearless_simd::{Simd, f32x16, i32x16, mask32x16, prelude::*};

use super::{LANES, three};

/// A little under the bits of 1.0, which centres the error of reading a float's bits as its logarithm.
const LOG_BIAS: i32 = 0x3f7a_3bea;

/// Limits to `0.0..=top`, with 0 for NaN. `min` and `max` treat NaN differently on each machine; selects do not.
#[inline(always)]
pub(super) fn saturate<S: Simd>(x: f32x16<S>, top: f32) -> f32x16<S> {
    let zero = f32x16::splat(x.simd, 0.0);
    let top = f32x16::splat(x.simd, top);
    // NaN fails the comparison, and so becomes 0.
    let x = x.simd_gt(zero).select(x, zero);
    x.simd_lt(top).select(x, top)
}

/// `x > limit`, for a positive limit and no NaN. Comparing bits leaves the float multipliers free.
#[inline(always)]
pub(super) fn exceeds<S: Simd>(x: f32x16<S>, limit: f32) -> mask32x16<S> {
    x.bitcast::<i32x16<S>>().simd_gt(limit.to_bits() as i32)
}

/// Makes every NaN the same one, since machines disagree on the sign of a NaN that they make.
#[inline(always)]
pub(super) fn one_nan<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    x.simd_eq(x).select(x, f32x16::splat(x.simd, f32::NAN))
}

/// Horner's rule, from the highest power.
#[inline(always)]
pub(super) fn polynomial<S: Simd, const N: usize>(x: [f32x16<S>; 3], coefficients: &[f32; N]) -> [f32x16<S>; 3] {
    let mut sum = three!(i => x[i] * coefficients[0] + coefficients[1]);
    // On narrower instruction sets, `black_box` keeps this loop from being unrolled. Unrolled, it would be reordered to
    // finish one vector before the next starts, and each step would wait for the one before.
    let rest = if S::f32s::LEN == LANES { &coefficients[2..] } else { black_box(&coefficients[2..]) };
    for &coefficient in rest {
        sum = three!(i => sum[i] * x[i] + coefficient);
    }
    sum
}

/// The cube or fifth root of a positive normal float: a guess from its bits, then three of Newton's steps.
#[inline(always)]
pub(super) fn root<S: Simd, const N: u8>(x: f32x16<S>) -> f32x16<S> {
    let degree = f32::from(N);
    // A float's bits are nearly its logarithm, so dividing them by the degree nearly takes the root.
    let bias = LOG_BIAS as f32 * (1.0 - 1.0 / degree);
    let bits: f32x16<S> = x.bitcast::<i32x16<S>>().to_float();
    let mut y: f32x16<S> = (bits * (1.0 / degree) + bias).to_int::<i32x16<S>>().bitcast();
    for _ in 0..3 {
        let square = y * y;
        let lower_power = if N == 3 { square } else { square * square };
        y += (x / lower_power - y) * (1.0 / degree);
    }
    y
}
