//! The SIMD kernels. Each works on whole blocks of [`LANES`] values, and a value never affects its neighbours.

pub(crate) mod bytes;
pub(crate) mod curve;
pub(crate) mod field;
pub(crate) mod planes;

use fearless_simd::{Simd, f32x16, i32x16, prelude::*};

pub(crate) const LANES: usize = 16;
pub(crate) type Block<T> = [T; LANES];

/// Added to a float in `0.0..2^23`, this rounds it and leaves the integer in the low bits.
const ROUNDER: f32 = 8_388_608.0;

/// Runs `kernel` on the whole blocks, then on a padded copy of the rest, so that the rest gets the same bits.
pub(crate) fn in_place<T: Copy + Default>(values: &mut [T], kernel: impl Fn(&mut [Block<T>])) {
    let (blocks, rest) = values.as_chunks_mut();
    kernel(blocks);
    if !rest.is_empty() {
        let mut last = [padded(rest)];
        kernel(&mut last);
        rest.copy_from_slice(&last[0][..rest.len()]);
    }
}

/// [`in_place`] for two slices of one length.
pub(crate) fn across<A: Copy + Default, B: Copy + Default>(
    input: &[A],
    output: &mut [B],
    kernel: impl Fn(&[Block<A>], &mut [Block<B>]),
) {
    let ((blocks, rest), (out_blocks, out_rest)) = (input.as_chunks(), output.as_chunks_mut());
    kernel(blocks, out_blocks);
    if !rest.is_empty() {
        let mut last = [Block::default()];
        kernel(&[padded(rest)], &mut last);
        out_rest.copy_from_slice(&last[0][..rest.len()]);
    }
}

fn padded<T: Copy + Default>(values: &[T]) -> Block<T> {
    let mut block = Block::default();
    block[..values.len()].copy_from_slice(values);
    block
}

/// Limits to `0.0..=top`, with 0 for NaN. `min` and `max` treat NaN differently on each machine; selects do not.
#[inline(always)]
fn saturate<S: Simd>(x: f32x16<S>, top: f32) -> f32x16<S> {
    let (zero, top) = (f32x16::splat(x.simd, 0.0), f32x16::splat(x.simd, top));
    let x = x.simd_gt(zero).select(x, zero);
    x.simd_lt(top).select(x, top)
}

/// Horner's rule, from the highest power.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: f32x16<S>, coefficients: [f32; N]) -> f32x16<S> {
    let mut sum = if coefficients[0] == 1.0 { x } else { x * coefficients[0] } + coefficients[1];
    for &coefficient in &coefficients[2..] {
        sum = sum * x + coefficient;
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

#[inline(always)]
fn transform<S: Simd>([x, y, z]: &[[f32; 3]; 3], [a, b, c]: [f32x16<S>; 3]) -> [f32x16<S>; 3] {
    [a * x[0] + b * y[0] + c * z[0], a * x[1] + b * y[1] + c * z[1], a * x[2] + b * y[2] + c * z[2]]
}
