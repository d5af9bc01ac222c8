//! The SIMD kernels. Each works on whole blocks of values, and a value never affects its neighbours.

mod blocks;
pub(crate) mod bytes;
pub(crate) mod curve;
pub(crate) mod field;
mod math;
pub(crate) mod planes;
mod q15;
pub(crate) mod rgba8;

use fearless_simd::{Simd, f32x16, prelude::*};

pub(crate) use self::blocks::{across, in_place, in_place_aligned};

/// The values of a block: one vector of AVX-512, and several of the narrower instruction sets.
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

#[inline(always)]
fn load<S: Simd>(simd: S, trio: &Trio<f32>) -> [f32x16<S>; 3] {
    three!(i => f32x16::from_slice(simd, &trio[i * LANES..][..LANES]))
}

#[inline(always)]
fn store<S: Simd>(vectors: [f32x16<S>; 3], trio: &mut Trio<f32>) {
    three!(i => vectors[i].store_slice(&mut trio[i * LANES..][..LANES]));
}
