//! The sRGB curve where one side is bytes. A byte needs few digits, and short polynomials beat table look-ups.

use fearless_simd::{Simd, dispatch, f32x16, prelude::*, u32x16};

use super::{Block, LANES, ROUNDER, polynomial, saturate, transform};
use crate::Transfer;
use crate::transfer::{BYTE_TO_LINEAR, ENCODED_KNEE, LINEAR_KNEE, TOE_SLOPE};

/// From a byte above the knee to light: a minimax fit, within 9e-5.
const DECODE: [f32; 6] = [7.517566e-14, -6.929018e-11, 3.9541003e-8, 8.045353e-6, 1.2657676e-4, 9.33858e-4];
/// From the square root of light above the knee to a byte: a minimax fit, within 0.083.
const ENCODE: [f32; 6] = [131.91528, -414.04187, 518.06104, -357.7022, 387.07834, -10.228007];

/// The straight part of a curve, lane by lane. A linear channel is one whose straight part never ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Toe {
    end: Block<f32>,
    slope: Block<f32>,
}

impl Toe {
    /// For encoding channels whose transfers repeat in fours.
    pub(crate) fn encoding(transfers: [Transfer; 4]) -> Self {
        let lanes = |srgb: f64, linear| {
            core::array::from_fn(|lane| if transfers[lane % 4] == Transfer::Srgb { srgb as f32 } else { linear })
        };
        Self { end: lanes(LINEAR_KNEE, f32::INFINITY), slope: lanes(255.0 * TOE_SLOPE, 255.0) }
    }

    pub(crate) fn decoding(transfer: Transfer) -> Self {
        let (end, slope) = match transfer {
            Transfer::Srgb => (255.0 * ENCODED_KNEE, 1.0 / (255.0 * TOE_SLOPE)),
            Transfer::Linear => (f64::INFINITY, 1.0 / 255.0),
        };
        Self { end: [end as f32; LANES], slope: [slope as f32; LANES] }
    }
}

pub(crate) fn decode(input: &[Block<u8>], output: &mut [Block<f32>]) {
    for (bytes, light) in input.iter().zip(output) {
        *light = bytes.map(|byte| BYTE_TO_LINEAR[usize::from(byte)]);
    }
}

#[inline(never)]
pub(crate) fn encode(toe: &Toe, input: &[Block<f32>], output: &mut [Block<u8>]) {
    dispatch!(lite_cpu::level(), simd => encode_blocks(simd, toe, input, output));
}

#[inline(always)]
fn encode_blocks<S: Simd>(simd: S, toe: &Toe, input: &[Block<f32>], output: &mut [Block<u8>]) {
    for (light, bytes) in input.iter().zip(output) {
        *bytes = encode_lanes(toe, f32x16::load_array_ref(simd, light)).to_array().map(|bits| bits as u8);
    }
}

/// The byte is the low 8 bits of each lane, and the rest is the bits of [`ROUNDER`].
#[inline(always)]
fn encode_lanes<S: Simd>(toe: &Toe, light: f32x16<S>) -> u32x16<S> {
    let light = saturate(light, 1.0);
    let (end, slope) = (f32x16::load_array_ref(light.simd, &toe.end), f32x16::load_array_ref(light.simd, &toe.slope));
    (light.simd_gt(end).select(polynomial(light.sqrt(), ENCODE), light * slope) + ROUNDER).bitcast()
}

#[inline(always)]
fn decode_lanes<S: Simd>(toe: &Toe, bits: u32x16<S>) -> f32x16<S> {
    let byte: f32x16<S> = (bits & 0xff).cast_signed().to_float();
    let (end, slope) = (f32x16::load_array_ref(byte.simd, &toe.end), f32x16::load_array_ref(byte.simd, &toe.slope));
    byte.simd_gt(end).select(polynomial(byte, DECODE), byte * slope)
}

#[inline(never)]
pub(crate) fn convert(
    toes: &[Toe; 2],
    matrix: &[[f32; 3]; 3],
    input: &[Block<[u8; 4]>],
    output: &mut [Block<[u8; 4]>],
) {
    dispatch!(lite_cpu::level(), simd => convert_blocks(simd, toes, matrix, input, output));
}

#[inline(always)]
fn convert_blocks<S: Simd>(
    simd: S,
    [from, to]: &[Toe; 2],
    matrix: &[[f32; 3]; 3],
    input: &[Block<[u8; 4]>],
    output: &mut [Block<[u8; 4]>],
) {
    for (source, target) in input.iter().zip(output) {
        let pixels = u32x16::load_array(simd, source.map(u32::from_le_bytes));
        let light = [decode_lanes(from, pixels), decode_lanes(from, pixels >> 8), decode_lanes(from, pixels >> 16)];
        let [red, green, blue] = transform(matrix, light);
        let color = encode_lanes(to, red) & 0xff | encode_lanes(to, green) << 8 | encode_lanes(to, blue) << 16;
        *target = (color | pixels & 0xff00_0000).to_array().map(u32::to_le_bytes);
    }
}
