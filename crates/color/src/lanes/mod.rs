//! The SIMD kernels. Each works on whole blocks of values, and a value never affects its neighbours.

pub(crate) mod bytes;
pub(crate) mod curve;
pub(crate) mod field;
pub(crate) mod planes;
mod q15;
pub(crate) mod rgba8;

use core::hint::black_box;

use fearless_simd::{Simd, f32x16, i32x16, mask32x16, prelude::*};

pub(crate) const LANES: usize = 16;
pub(crate) type Block<T> = [T; LANES];
/// Three blocks, which go through each operation together so that the processor always has independent work.
pub(crate) type Trio<T> = [T; 3 * LANES];

/// An array of `value` for `index` 0, 1 and 2. A closure might not be inlined, and would then lose its instruction set.
macro_rules! three {
    ($index:ident => $value:expr) => {
        [
            {
                let $index = 0;
                $value
            },
            {
                let $index = 1;
                $value
            },
            {
                let $index = 2;
                $value
            },
        ]
    };
}
use three;

/// Added to a float in `0.0..2^23`, this rounds it and leaves the integer in the low bits.
const ROUNDER: f32 = 8_388_608.0;

/// Runs `kernel` on the whole blocks, then on a padded copy of the rest, so that the rest gets the same bits.
pub(crate) fn in_place<T: Copy, const N: usize>(values: &mut [T], kernel: impl Fn(&mut [[T; N]])) {
    let (blocks, rest) = values.as_chunks_mut();
    kernel(blocks);
    if !rest.is_empty() {
        let mut last = [padded(rest)];
        kernel(&mut last);
        rest.copy_from_slice(&last[0][..rest.len()]);
    }
}

/// [`in_place`] for a kernel that treats every value alike, so that blocks can start where cache lines do.
pub(crate) fn in_place_aligned(values: &mut [f32], kernel: impl Fn(&mut [Trio<f32>])) {
    let head = if values.len() < 1024 { 0 } else { values.as_ptr().addr().wrapping_neg() % 64 / 4 };
    let (head, body) = values.split_at_mut(head);
    for part in [head, body] {
        in_place(part, &kernel);
    }
}

/// [`in_place`] for two slices of one length.
pub(crate) fn across<A: Copy, B: Copy, const N: usize>(
    input: &[A],
    output: &mut [B],
    kernel: impl Fn(&[[A; N]], &mut [[B; N]]),
) {
    let ((blocks, rest), (out_blocks, out_rest)) = (input.as_chunks(), output.as_chunks_mut());
    kernel(blocks, out_blocks);
    if !rest.is_empty() {
        let mut last = [[out_rest[0]; N]];
        kernel(&[padded(rest)], &mut last);
        out_rest.copy_from_slice(&last[0][..rest.len()]);
    }
}

fn padded<T: Copy, const N: usize>(values: &[T]) -> [T; N] {
    let mut block = [values[0]; N];
    block[..values.len()].copy_from_slice(values);
    block
}

#[inline(always)]
fn load<S: Simd>(simd: S, trio: &Trio<f32>) -> [f32x16<S>; 3] {
    three!(i => f32x16::from_slice(simd, &trio[i * LANES..][..LANES]))
}

#[inline(always)]
fn store<S: Simd>(vectors: [f32x16<S>; 3], trio: &mut Trio<f32>) {
    three!(i => vectors[i].store_slice(&mut trio[i * LANES..][..LANES]));
}

/// Limits to `0.0..=top`, with 0 for NaN. `min` and `max` treat NaN differently on each machine; selects do not.
#[inline(always)]
fn saturate<S: Simd>(x: f32x16<S>, top: f32) -> f32x16<S> {
    let (zero, top) = (f32x16::splat(x.simd, 0.0), f32x16::splat(x.simd, top));
    let x = x.simd_gt(zero).select(x, zero);
    x.simd_lt(top).select(x, top)
}

/// `x > limit`, for a positive limit and no NaN. Comparing bits leaves the float multipliers free.
#[inline(always)]
fn exceeds<S: Simd>(x: f32x16<S>, limit: f32) -> mask32x16<S> {
    x.bitcast::<i32x16<S>>().simd_gt(limit.to_bits() as i32)
}

/// Makes every NaN the same one, since machines disagree on the sign of a NaN that they make.
#[inline(always)]
fn one_nan<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    x.simd_eq(x).select(x, f32x16::splat(x.simd, f32::NAN))
}

/// Horner's rule, from the highest power.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: [f32x16<S>; 3], coefficients: &[f32; N]) -> [f32x16<S>; 3] {
    let mut sum = three!(i => x[i] * coefficients[0] + coefficients[1]);
    // Unrolled, the compiler finishes one vector before it starts the next. Split into narrower ones, they then wait
    // on themselves.
    let rest = if S::f32s::LEN == LANES { &coefficients[2..] } else { black_box(&coefficients[2..]) };
    for &coefficient in rest {
        sum = three!(i => sum[i] * x[i] + coefficient);
    }
    sum
}

/// The cube or fifth root of a positive normal float: a guess from its bits, then three of Newton's steps.
#[inline(always)]
fn root<S: Simd, const N: u8>(x: f32x16<S>) -> f32x16<S> {
    let degree = f32::from(N);
    // A little under the bits of 1.0, which centres the error of reading bits as a logarithm.
    let bias = 0x3f7a_3bea as f32 * (1.0 - 1.0 / degree);
    let bits: f32x16<S> = x.bitcast::<i32x16<S>>().to_float();
    let mut y: f32x16<S> = (bits * (1.0 / degree) + bias).to_int::<i32x16<S>>().bitcast();
    for _ in 0..3 {
        let square = y * y;
        y += (x / if N == 3 { square } else { square * square } - y) * (1.0 / degree);
    }
    y
}
