//! The sRGB curve between floats and bytes.

use fearless_simd::{Simd, dispatch, f32x8, f32x16, prelude::*};

use super::math::{polynomial, saturate};
use super::{LANES, ROUNDER, Trio, load, three};
use crate::Transfer;
use crate::transfer::{BYTE_TO_LINEAR, LINEAR_KNEE, TOE_SLOPE};

/// From the square root of light above the knee to a byte: a minimax fit, within 0.191.
const ENCODE: [f32; 5] = [-78.942184, 214.91536, -240.94269, 369.21533, -9.436283];

/// Decodes sRGB bytes by a table.
#[inline(never)]
pub(crate) fn decode(input: &[[u8; 8]], output: &mut [[f32; 8]]) {
    dispatch!(lite_cpu::level(), simd => {
        for (bytes, light) in input.iter().zip(output) {
            // Memory operations are the limit, so one load brings eight bytes and one store takes eight floats.
            let word = u64::from_le_bytes(*bytes);
            let floats = f32x8::from_fn(simd, |lane| BYTE_TO_LINEAR[usize::from((word >> (8 * lane)) as u8)]);
            // `abs` changes nothing, but keeps the compiler from splitting the store up again.
            floats.abs().store_array(light);
        }
    });
}

/// Encodes channels whose `transfers` repeat in fours.
#[inline(never)]
pub(crate) fn encode(transfers: [Transfer; 4], input: &[Trio<f32>], output: &mut [Trio<u8>]) {
    dispatch!(lite_cpu::level(), simd => encode_trios(simd, transfers, input, output));
}

#[inline(always)]
fn encode_trios<S: Simd>(simd: S, transfers: [Transfer; 4], input: &[Trio<f32>], output: &mut [Trio<u8>]) {
    // A linear channel is one whose straight part never ends.
    let toes = transfers.map(|transfer| match transfer {
        Transfer::Srgb => [LINEAR_KNEE as f32, (255.0 * TOE_SLOPE) as f32],
        Transfer::Linear => [f32::INFINITY, 255.0],
    });
    let knee = f32x16::from_fn(simd, |lane| toes[lane % 4][0]);
    let slope = f32x16::from_fn(simd, |lane| toes[lane % 4][1]);
    for (light, bytes) in input.iter().zip(output) {
        // 1. Work out both parts of the curve, and pick one. Floats that are not negative sort as their bits do.
        let light = load(simd, light);
        let light = three!(i => saturate(light[i], 1.0));
        let curved = polynomial(three!(i => light[i].sqrt()), &ENCODE);
        let is_curved = three!(i => light[i].to_bits().cast_signed().simd_gt(knee.to_bits().cast_signed()));
        let encoded = three!(i => is_curved[i].select(curved[i], light[i] * slope));

        // 2. Round, and narrow to bytes. Vectors narrow in pairs, so the third goes in twice and its copy is dropped.
        let [a, b, c] = three!(i => ((encoded[i] + ROUNDER).to_bits() & 0xff).cast_signed());
        let front = a.saturating_narrow(b).cast_unsigned();
        let back = c.saturating_narrow(c).cast_unsigned();
        bytes.copy_from_slice(&front.relaxed_narrow(back).as_slice()[..3 * LANES]);
    }
}
