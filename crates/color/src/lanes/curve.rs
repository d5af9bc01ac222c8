//! The sRGB curve on floats.
//!
//! From the knee to 1 it is a ratio of polynomials: a minimax fit of relative error, with the last bits of the
//! coefficients chosen so that 1 gives exactly 1. Above 1 the power is put together from roots.

use fearless_simd::{Simd, dispatch, f32x16, prelude::*};

use super::math::{exceeds, one_nan, polynomial, root};
use super::{LANES, Trio, load, store, three};
use crate::transfer::{ENCODED_KNEE, LINEAR_KNEE, OFFSET, TOE_SLOPE};

const DECODE_NUMERATOR: [f32; 6] = [3.2410467, 11.595695, 7.090712, 1.2077328, 0.07307192, 0.0014797088];
const DECODE_DENOMINATOR: [f32; 4] = [1.0, 10.113381, 10.322706, 1.7736503];
// These two take the square root of the light, which straightens the curve's steep start.
const ENCODE_NUMERATOR: [f32; 5] = [27.875687, 49.74198, 11.453667, 0.091215365, -0.013390374];
const ENCODE_DENOMINATOR: [f32; 5] = [1.0, 34.480556, 44.501328, 8.907219, 0.2600581];

#[inline(never)]
pub(crate) fn decode(trios: &mut [Trio<f32>]) {
    dispatch!(lite_cpu::level(), simd => {
        for trio in trios {
            store(decode_vectors(load(simd, trio)), trio);
        }
    });
}

#[inline(never)]
pub(crate) fn encode(trios: &mut [Trio<f32>]) {
    dispatch!(lite_cpu::level(), simd => {
        for trio in trios {
            store(encode_vectors(load(simd, trio)), trio);
        }
    });
}

#[inline(always)]
pub(super) fn decode_vectors<S: Simd>(x: [f32x16<S>; 3]) -> [f32x16<S>; 3] {
    if !all_in_unit(x) {
        return through_slow_path(x, Direction::Decode);
    }
    decode_unit(x)
}

#[inline(always)]
pub(super) fn encode_vectors<S: Simd>(x: [f32x16<S>; 3]) -> [f32x16<S>; 3] {
    if !all_in_unit(x) {
        return through_slow_path(x, Direction::Encode);
    }
    encode_unit(x)
}

/// Right for every number up to 1.
#[inline(always)]
fn decode_unit<S: Simd>(x: [f32x16<S>; 3]) -> [f32x16<S>; 3] {
    let numerator = polynomial(x, &DECODE_NUMERATOR);
    let denominator = polynomial(x, &DECODE_DENOMINATOR);
    three!(i => exceeds(x[i], ENCODED_KNEE as f32).select(numerator[i] / denominator[i], x[i] * (1.0 / TOE_SLOPE) as f32))
}

#[inline(always)]
fn encode_unit<S: Simd>(x: [f32x16<S>; 3]) -> [f32x16<S>; 3] {
    let sqrt = three!(i => x[i].sqrt());
    let numerator = polynomial(sqrt, &ENCODE_NUMERATOR);
    let denominator = polynomial(sqrt, &ENCODE_DENOMINATOR);
    three!(i => exceeds(x[i], LINEAR_KNEE as f32).select(numerator[i] / denominator[i], x[i] * TOE_SLOPE as f32))
}

/// Whether every value is in `0.0..=1.0`. As unsigned bits, negatives and NaN are above 1, so one test does.
#[inline(always)]
fn all_in_unit<S: Simd>([a, b, c]: [f32x16<S>; 3]) -> bool {
    let (low, high) = a.to_bits().max(b.to_bits()).max(c.to_bits()).split();
    low.max(high).simd_le(1.0_f32.to_bits()).all_true()
}

#[derive(Clone, Copy)]
enum Direction {
    Decode,
    Encode,
}

/// The vectors go through memory, since [`slow_path`] is not generic over the instruction set.
#[inline(always)]
fn through_slow_path<S: Simd>(x: [f32x16<S>; 3], direction: Direction) -> [f32x16<S>; 3] {
    let mut trio = [0.0; 3 * LANES];
    store(x, &mut trio);
    slow_path(direction, &mut trio);
    load(x[0].simd, &trio)
}

/// The curve for any values at all. It is out of line, so that the usual path keeps its registers.
#[cold]
#[inline(never)]
fn slow_path(direction: Direction, trio: &mut Trio<f32>) {
    dispatch!(lite_cpu::level(), simd => {
        let x = load(simd, trio);
        let (within, beyond) = match direction {
            Direction::Decode => (decode_unit(x), three!(i => decode_beyond_one(x[i]))),
            Direction::Encode => (encode_unit(x), three!(i => encode_beyond_one(x[i]))),
        };
        // Infinity and NaN come out as they went in. Values up to 1 get the same bits as on the usual path.
        let beyond = three!(i => x[i].simd_lt(f32::INFINITY).select(beyond[i], one_nan(x[i])));
        store(three!(i => x[i].simd_le(1.0).select(within[i], beyond[i])), trio);
    });
}

#[inline(always)]
fn decode_beyond_one<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    let base = (x + OFFSET as f32) / (1.0 + OFFSET) as f32;
    // 2.4 is twice 1 + 1/5.
    let half_power = base * root::<S, 5>(base);
    half_power * half_power
}

#[inline(always)]
fn encode_beyond_one<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    // 1/2.4 is half of 1/2 + 1/3.
    let power = (x.sqrt() * root::<S, 3>(x)).sqrt();
    // This is `(1 + OFFSET) * power - OFFSET`, in a form that gives exactly 1 for 1.
    power + (power - 1.0) * OFFSET as f32
}
