//! A table of a byte for each rank, in which a whole vector of cells can be looked up at once.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::lanes::{Lanes, has_shuffle, load, ones, only, splat};

/// The entries that one *shuffle* chooses among. A shuffle replaces each lane by the entry that it names.
const BLOCK: usize = 16;
/// The same for the widest vectors.
const WIDE_BLOCK: u8 = 64;

/// A byte for each rank. A vector look-up costs one shuffle for each block of 16 that is not all zeros.
#[derive(Clone, bytemuck::Zeroable)]
pub(crate) struct ByteTable {
    blocks: [[u8; BLOCK]; 256 / BLOCK],
    /// A bit for each block that is not all zeros.
    used_blocks: u64,
}

impl ByteTable {
    pub(crate) const ZEROS: Self = Self { blocks: [[0; BLOCK]; 256 / BLOCK], used_blocks: 0 };

    /// Sets `bits` in the byte of `rank`.
    pub(crate) fn add(&mut self, rank: u8, bits: u8) {
        let block = usize::from(rank) / BLOCK;
        self.blocks[block][usize::from(rank) % BLOCK] |= bits;
        self.used_blocks |= u64::from(bits != 0) << block;
    }

    pub(crate) fn is_all_zeros(&self) -> bool {
        self.used_blocks == 0
    }

    #[inline]
    pub(crate) fn get(&self, rank: u8) -> u8 {
        self.blocks.as_flattened()[usize::from(rank)]
    }

    /// [`get`](Self::get) in each lane.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn look_up<S: Simd>(&self, simd: S, ranks: Lanes<S>) -> Lanes<S> {
        if Lanes::<S>::LEN == WIDE_BLOCK as usize {
            self.look_up_by_wide_blocks(simd, ranks)
        } else if has_shuffle(simd) {
            self.look_up_by_blocks(simd, ranks)
        } else {
            self.look_up_by_lanes(simd, ranks)
        }
    }

    /// Looks up every lane in every block, and keeps the answer from the block that has its rank.
    #[inline(always)]
    fn look_up_by_blocks<S: Simd>(&self, simd: S, ranks: Lanes<S>) -> Lanes<S> {
        // Most games need only the first block or two, and a turn of the loop costs twice as much as one of these.
        let unrolled = if cfg!(target_family = "wasm") { 0 } else { 2 };
        let mut found = splat(simd, 0);
        if unrolled > 0 {
            found = self.look_up_in_block(simd, ranks, 0, found);
            if self.used_blocks <= 1 {
                return found;
            }
            found = self.look_up_in_block(simd, ranks, 1, found);
        }
        for block in ones(self.used_blocks >> unrolled) {
            found = self.look_up_in_block(simd, ranks, unrolled + block, found);
        }
        found
    }

    /// The entries of the lanes whose ranks are in a block, and `others` for the rest.
    #[inline(always)]
    fn look_up_in_block<S: Simd>(&self, simd: S, ranks: Lanes<S>, block: usize, others: Lanes<S>) -> Lanes<S> {
        let place_in_block = ranks & (BLOCK as u8 - 1);
        let start_of_block = ranks & !(BLOCK as u8 - 1);
        // The remainder only spares a bounds check.
        let entries = u8x16::load_array_ref(simd, &self.blocks[block % self.blocks.len()]);
        let answers = Lanes::<S>::block_splat(entries).swizzle_dyn_within_blocks(place_in_block);
        start_of_block.simd_eq((block * BLOCK) as u8).select(answers, others)
    }

    #[inline(always)]
    fn look_up_by_wide_blocks<S: Simd>(&self, simd: S, ranks: Lanes<S>) -> Lanes<S> {
        let entries = self.blocks.as_flattened();
        let place_in_block = ranks & (WIDE_BLOCK - 1);
        let mut found = only::<S>(ranks.simd_lt(WIDE_BLOCK), load(simd, entries, 0).swizzle_dyn(place_in_block));
        // Most games have too few materials to need more than the first.
        let uses_later_blocks = (self.used_blocks >> (WIDE_BLOCK as usize / BLOCK)) != 0;
        if uses_later_blocks {
            for block in 1..4 {
                let start = block * WIDE_BLOCK;
                let answers = load(simd, entries, start.into()).swizzle_dyn(place_in_block);
                found = ranks.simd_ge(start).select(answers, found);
            }
        }
        found
    }

    /// It needs no special instructions, so all of its callers can share one copy.
    #[inline(never)]
    fn look_up_by_lanes<S: Simd>(&self, simd: S, ranks: Lanes<S>) -> Lanes<S> {
        if self.is_all_zeros() { splat(simd, 0) } else { Lanes::<S>::from_fn(simd, |lane| self.get(ranks[lane])) }
    }
}
