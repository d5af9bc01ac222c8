//! Scans a row of the view to one side, a *block* of 64 cells at a time.
//!
//! A scan gives a bit for each cell of a block, with the leftmost cell lowest whichever way the walk goes. Such sets
//! can be combined and counted as they are. Reversing bits is slow, so only [`Walk::nearest_first`] does it.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::RIGHT;
use super::view::FRAME;
use crate::fast::SIDE;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{load, starts, within};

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
        self.place_in_row(distance) - FRAME
    }

    #[inline]
    fn place_in_row(self, distance: usize) -> usize {
        if self.is_rightward { self.first + distance } else { self.first - distance }
    }

    /// Where the leftmost cell of a block is in a row of the view.
    #[inline]
    fn start_of(self, block: usize) -> usize {
        self.place_in_row(block * SIDE + if self.is_rightward { 0 } else { SIDE - 1 })
    }

    /// Orders the cells of a block so that bit `n` is the one that is `n` along.
    #[inline(always)]
    pub(super) fn nearest_first(self, cells: u64) -> u64 {
        if self.is_rightward { cells } else { cells.reverse_bits() }
    }

    /// The cells of a block that have one of `ranks`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn matching<S: Simd>(self, simd: S, row: &[u8], block: usize, ranks: Range<u8>) -> u64 {
        let cells = row.span(self.start_of(block), SIDE);
        let mut matching = 0;
        for at in starts::<S>() {
            matching |= within::<S>(load(simd, cells, at), ranks.start, ranks.end).to_bitmask() << at;
        }
        matching
    }

    /// Those of `cells` that the walk meets before the first that is missing: a `take_while`.
    #[inline]
    pub(super) fn unbroken(self, cells: u64) -> u64 {
        if self.is_rightward {
            // Adding 1 carries through the lowest ones, and clears just those.
            cells & !cells.wrapping_add(1)
        } else {
            !u64::MAX.unbounded_shr(cells.leading_ones())
        }
    }

    /// The cells of a block that are at rest. `resting` has a word for each line, and a block straddles two.
    #[inline(always)]
    pub(super) fn resting(self, resting: &[u64], block: usize) -> u64 {
        let line = self.start_of(block) / SIDE;
        let column = self.start_of(block) % SIDE;
        // In two shifts, because one by 64 is not allowed.
        let from_next_line = resting.get(line + 1).map_or(0, |next| (next << 1) << (SIDE - 1 - column));
        (resting.at(line) >> column) | from_next_line
    }
}
