//! The sRGB curve on floats.
//!
//! From the knee to 1 it is a ratio of polynomials: a minimax fit of relative error, with the last bits of the
//! coefficients chosen so that 1 gives exactly 1. Above 1 the power is put together from roots.

use fearless_simd::{Simd, dispatch, f32x16, prelude::*};

use super::{Block, polynomial, root};
use crate::transfer::{ENCODED_KNEE, LINEAR_KNEE, OFFSET, TOE_SLOPE};

const DECODE_ABOVE: [f32; 6] = [3.2410467, 11.595695, 7.090712, 1.2077328, 0.07307192, 0.0014797088];
const DECODE_BELOW: [f32; 4] = [1.0, 10.113381, 10.322706, 1.7736503];
// These two take the square root of the light, which straightens the curve's steep start.
const ENCODE_ABOVE: [f32; 5] = [27.875687, 49.74198, 11.453667, 0.091215365, -0.013390374];
const ENCODE_BELOW: [f32; 5] = [1.0, 34.480556, 44.501328, 8.907219, 0.2600581];

#[inline(never)]
pub(crate) fn decode(blocks: &mut [Block<f32>]) {
    dispatch!(lite_cpu::level(), simd => decode_blocks(simd, blocks));
}

#[inline(never)]
pub(crate) fn encode(blocks: &mut [Block<f32>]) {
    dispatch!(lite_cpu::level(), simd => encode_blocks(simd, blocks));
}

#[inline(always)]
fn decode_blocks<S: Simd>(simd: S, blocks: &mut [Block<f32>]) {
    for block in blocks {
        let x = f32x16::load_array_ref(simd, block);
        let curved = polynomial(x, DECODE_ABOVE) / polynomial(x, DECODE_BELOW);
        let mut y = x.simd_gt(ENCODED_KNEE as f32).select(curved, x * (1.0 / TOE_SLOPE) as f32);
        if x.simd_le(1.0).any_false() {
            let base = (x + OFFSET as f32) / (1.0 + OFFSET) as f32;
            let half_power = base * root::<S, 5>(base);
            y = beyond_one(x, y, half_power * half_power);
        }
        y.store_array(block);
    }
}

#[inline(always)]
fn encode_blocks<S: Simd>(simd: S, blocks: &mut [Block<f32>]) {
    for block in blocks {
        let x = f32x16::load_array_ref(simd, block);
        let sqrt = x.sqrt();
        let curved = polynomial(sqrt, ENCODE_ABOVE) / polynomial(sqrt, ENCODE_BELOW);
        let mut y = x.simd_gt(LINEAR_KNEE as f32).select(curved, x * TOE_SLOPE as f32);
        if x.simd_le(1.0).any_false() {
            // 1/2.4 is half of 1/2 + 1/3.
            let power = (sqrt * root::<S, 3>(x)).sqrt();
            y = beyond_one(x, y, power + (power - 1.0) * OFFSET as f32);
        }
        y.store_array(block);
    }
}

/// Chooses `within` up to 1 and `beyond` above it. Infinity and NaN pass through with their bits.
#[inline(always)]
fn beyond_one<S: Simd>(x: f32x16<S>, within: f32x16<S>, beyond: f32x16<S>) -> f32x16<S> {
    x.simd_le(1.0).select(within, x.simd_lt(f32::INFINITY).select(beyond, x))
}
