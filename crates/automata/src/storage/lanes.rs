//! Vectors of one byte a cell, as wide as the instruction set has them.
//!
//! Where the level is chosen at run time, a helper gets its instructions only by being inlined. On wasm the level is
//! fixed, so those with many callers are left to the compiler, which makes a small build a tenth smaller.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use crate::rules::dice::{Dice, MIX};
use crate::storage::indexing::Indexing;

pub(crate) type Lanes<S> = <S as Simd>::u8s;
pub(crate) type Mask<S> = <S as Simd>::mask8s;

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn splat<S: Simd>(simd: S, byte: u8) -> Lanes<S> {
    Lanes::<S>::splat(simd, byte)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn load<S: Simd>(simd: S, bytes: &[u8], at: usize) -> Lanes<S> {
    Lanes::<S>::from_slice(simd, bytes.span(at, Lanes::<S>::LEN))
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn store<S: Simd>(lanes: Lanes<S>, bytes: &mut [u8], at: usize) {
    lanes.store_slice(bytes.span_mut(at, Lanes::<S>::LEN));
}

/// `lanes` where `mask` holds, and 0 elsewhere.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn only<S: Simd>(mask: Mask<S>, lanes: Lanes<S>) -> Lanes<S> {
    mask.select(lanes, splat(lanes.token(), 0))
}

/// The lanes from `low` up to but without `high`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn within<S: Simd>(lanes: Lanes<S>, low: u8, high: u8) -> Mask<S> {
    (lanes - low).simd_lt(high - low)
}

/// Trades the lanes of `mask` between two planes.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn trade<S: Simd>(simd: S, mask: Mask<S>, a: &mut [u8], b: &mut [u8], at: usize) {
    let (from_a, from_b) = (load(simd, a, at), load(simd, b, at));
    store::<S>(mask.select(from_b, from_a), a, at);
    store::<S>(mask.select(from_a, from_b), b, at);
}

/// The column at which each vector of a line starts.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn starts<S: Simd>() -> impl Iterator<Item = usize> {
    (0..super::SIDE / Lanes::<S>::LEN).map(|vector| vector * Lanes::<S>::LEN)
}

/// [`Dice::byte`] for a vector of cells that starts at `place`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn roll<S: Simd>(simd: S, dice: Dice, place: [i32; 2]) -> Lanes<S> {
    const COUNTING: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    let x = S::u32s::from_slice(simd, const { COUNTING.split_at(S::u32s::LEN).0 }) + dice.quad(place);
    let x = (x ^ x >> 16) * MIX[0];
    let x = (x ^ x >> 15) * MIX[1];
    (x ^ x >> 16).to_bytes()
}

/// The places of the set bits, lowest first.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A byte for each index. A vector look-up costs one shuffle for each block of 16 that is not all zeros.
#[derive(Clone, bytemuck::Zeroable)]
pub(crate) struct ByteTable {
    bytes: [[u8; 16]; 16],
    used_blocks: u64,
}

impl ByteTable {
    pub(crate) const ZEROS: Self = Self { bytes: [[0; 16]; 16], used_blocks: 0 };

    /// Sets `bits` in the byte of `index`.
    pub(crate) fn add(&mut self, index: u8, bits: u8) {
        self.bytes[usize::from(index / 16)][usize::from(index % 16)] |= bits;
        self.used_blocks |= u64::from(bits != 0) << (index / 16);
    }

    pub(crate) fn is_all_zeros(&self) -> bool {
        self.used_blocks == 0
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn get(&self, index: u8) -> u8 {
        self.bytes[usize::from(index / 16)][usize::from(index % 16)]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn look_up<S: Simd>(&self, simd: S, indices: Lanes<S>) -> Lanes<S> {
        let mut found = splat(simd, 0);
        if Lanes::<S>::LEN == 64 {
            // These vectors can shuffle four blocks at once.
            let bytes = self.bytes.as_flattened();
            found = only::<S>(indices.simd_lt(64), load(simd, bytes, 0).swizzle_dyn(indices & 0x3F));
            if self.used_blocks >= 16 {
                for start in [64, 128, 192] {
                    found = indices
                        .simd_ge(start)
                        .select(load(simd, bytes, start.into()).swizzle_dyn(indices & 0x3F), found);
                }
            }
            return found;
        }
        let (low, high) = (indices & 0x0F, indices & 0xF0);
        for block in ones(self.used_blocks) {
            let entries = Lanes::<S>::block_splat(u8x16::load_array_ref(simd, &self.bytes[block % 16]));
            found = high.simd_eq((block * 16) as u8).select(entries.swizzle_dyn_within_blocks(low), found);
        }
        found
    }
}
