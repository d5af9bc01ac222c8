//! Scans a row of the view to one side, a *block* of 32 cells at a time.
//!
//! A scan gives a bit for each cell of a block, with the leftmost cell lowest whichever way the walk goes. Such sets
//! can be combined and counted as they are. Reversing bits is slow, so a walk to the left counts from the top instead.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::RIGHT;
use super::view::FRAME;
use crate::storage::indexing::Indexing;

/// A bit for each cell of a block.
pub(super) type Block = u32;
/// The cells of a block.
pub(super) const BLOCK: usize = Block::BITS as usize;

/// A walk along a row. A block may reach into the view's frame, but the walls there end every run and every gap.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    /// Where its first cell is in a row of the view.
    first: usize,
    is_rightward: bool,
}

impl Walk {
    /// From column `x` itself, away from `side`.
    #[inline(always)]
    pub(super) fn behind(x: usize, side: usize) -> Self {
        Self { first: FRAME + x, is_rightward: side != RIGHT }
    }

    /// From the neighbour of column `x` on that `side`, onward.
    #[inline(always)]
    pub(super) fn ahead(x: usize, side: usize) -> Self {
        let is_rightward = side == RIGHT;
        Self { first: if is_rightward { FRAME + x + 1 } else { FRAME + x - 1 }, is_rightward }
    }

    /// The rank of its first cell.
    #[inline(always)]
    pub(super) fn first_of(self, row: &[u8]) -> u8 {
        *row.at(self.first)
    }

    /// The column of the world that is `distance` cells along.
    #[inline(always)]
    pub(super) fn column(self, distance: usize) -> usize {
        self.place_in_row(distance).wrapping_sub(FRAME)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn place_in_row(self, distance: usize) -> usize {
        if self.is_rightward { self.first + distance } else { self.first - distance }
    }

    /// Where the leftmost cell of a block is in a row of the view.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn start_of(self, block: usize) -> usize {
        self.place_in_row(block * BLOCK + if self.is_rightward { 0 } else { BLOCK - 1 })
    }

    /// The ranks of a block.
    #[inline(always)]
    fn ranks<S: Simd>(self, simd: S, row: &[u8], block: usize) -> u8x32<S> {
        u8x32::from_slice(simd, row.span(self.start_of(block), BLOCK))
    }

    /// The cells of a block whose ranks are from `low` up to but without `high`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn matching<S: Simd>(self, simd: S, row: &[u8], block: usize, low: u8, high: u8) -> Block {
        let ranks = self.ranks(simd, row, block);
        (ranks.simd_ge(low) & ranks.simd_lt(high)).to_bitmask() as Block
    }

    /// The cells of a block that have this `rank`.
    #[inline(always)]
    pub(super) fn equal_to<S: Simd>(self, simd: S, row: &[u8], block: usize, rank: u8) -> Block {
        self.ranks(simd, row, block).simd_eq(rank).to_bitmask() as Block
    }

    /// The cells of a block that are at rest.
    #[inline(always)]
    pub(super) fn resting(self, resting: &[u8], block: usize) -> Block {
        let start = self.start_of(block);
        let bits: u64 = bytemuck::pod_read_unaligned(resting.span(start / 8, size_of::<u64>()));
        (bits >> (start % 8)) as Block
    }

    /// How far along the first of `cells` is. With none, that is the length of a block.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn distance_to(self, cells: Block) -> usize {
        (if self.is_rightward { cells.trailing_zeros() } else { cells.leading_zeros() }) as usize
    }

    /// The cells of a block that are at least `distance` along, which is at most its length.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn onward_from(self, distance: usize) -> Block {
        let all = u64::from(Block::MAX);
        (if self.is_rightward { all << distance } else { all >> distance }) as Block
    }
}
