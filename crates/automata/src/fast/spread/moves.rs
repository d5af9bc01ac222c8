//! Settles which of a row's planned moves happen, and makes them: the reference's `make_moves`.
//!
//! Slides are many and all one cell long, so 64 are settled at once, with shifts. Flows are few, and go in a list.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::band::Band;
use super::{LEFT, RIGHT};
use crate::SMALL_BUILD;
use crate::fast::SIDE;
use crate::storage::bit_of;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::ones;

/// One line while its row is spread, with a bit for each cell.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
pub(super) struct LineState {
    /// By side: it wants to step that way.
    pub(super) slides: [u64; 2],
    /// By side: it may be the open end of a run of liquid.
    pub(super) open_ends: [u64; 2],
    /// By side: a slide that way would trade it with the cell to its right.
    trades: [u64; 2],
    /// A flow of this round wants its place.
    is_wanted: u64,
    pub(super) has_moved: u64,
}

/// A liquid's wish to trade places with a fluid in its row.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Move {
    /// The column of the liquid.
    from: u16,
    /// The column of the fluid.
    to: u16,
}

/// The flows that are planned for one row and side.
pub(super) struct Round<'a> {
    room: &'a mut [Move],
    len: usize,
}

impl<'a> Round<'a> {
    #[inline(always)]
    pub(super) fn new(room: &'a mut [Move]) -> Self {
        Self { room, len: 0 }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub(super) fn push(&mut self, from: usize, to: usize) {
        *self.room.at_mut(self.len) = Move { from: from as u16, to: to as u16 };
        self.len += 1;
    }
}

impl Band<'_> {
    /// Makes both rounds of the slides in `strips`. Those to the `first` side win every clash.
    #[inline(always)]
    pub(super) fn make_slides<S: Simd>(&mut self, simd: S, row: usize, first: usize, strips: Range<usize>) {
        // A trade is noted at the left one of its two cells, which may be in the strip before.
        let strips = strips.start.saturating_sub(1)..strips.end;
        self.find_trades(strips.clone());
        for strip in strips {
            let trades = self.settle_trades(strip, first);

            // Vectors make the trades within the line. Their code would cost the small build a kilobyte.
            let by_vectors = if SMALL_BUILD { 0 } else { trades & !(1 << (SIDE - 1)) };
            if by_vectors != 0 {
                trade_neighbours(simd, &mut self.lines.at(strip, row).0, by_vectors);
                for (_, lines) in self.planes.carried_mut() {
                    let Some(lines) = lines else { continue };
                    trade_neighbours(simd, &mut lines.at(strip, row).0, by_vectors);
                }
            }
            for column in ones(trades & !by_vectors) {
                let x = strip * SIDE + column;
                self.swap(row, x, x + 1);
            }
        }
    }

    /// Turns slides into trades. A cell whose place another wants stays there, to be displaced by that one.
    #[inline]
    fn find_trades(&mut self, strips: Range<usize>) {
        for strip in strips {
            let [before, line, after] = self.states.span_mut(strip, 3) else { continue };

            // The one that would want its place is the cell behind it, if that slides the same way.
            let is_wanted = from_left(line.slides[RIGHT], before.slides[RIGHT]);
            line.trades[RIGHT] = line.slides[RIGHT] & !is_wanted;

            // A slide to the left is noted at its target, so the slider is one to the right, and that cell two.
            let slider = from_right(line.slides[LEFT], after.slides[LEFT], 1);
            let is_wanted = from_right(line.slides[LEFT], after.slides[LEFT], 2);
            line.trades[LEFT] = slider & !is_wanted;
        }
    }

    /// Returns the trades of a line that happen, and marks their cells as moved.
    #[inline]
    fn settle_trades(&mut self, strip: usize, first: usize) -> u64 {
        let [before, line, after] = self.states.span_mut(strip, 3) else { return 0 };

        // Two trades share a cell if they are noted at the same place, or side by side.
        let winners = line.trades[first];
        let clashes = winners | from_left(winners, before.trades[first]) | from_right(winners, after.trades[first], 1);
        let trades = winners | (line.trades[1 - first] & !clashes);

        line.has_moved |= trades | (trades << 1);
        after.has_moved |= trades >> (SIDE - 1);
        trades
    }

    /// Makes those flows of one round that do not clash.
    pub(super) fn make_flows(&mut self, row: usize, side: usize, round: Round<'_>) {
        // Of two moves for one cell, the one that takes it further must come first. That is the one from the open end
        // that is further to `side`, and the ends were planned from left to right.
        let moves = round.room.span_mut(0, round.len);
        if side == RIGHT {
            moves.reverse();
        }

        for &Move { to, .. } in &*moves {
            self.state_at(to).is_wanted |= bit_of(to.into());
        }
        for &Move { from, to } in &*moves {
            // A cell whose place another wants stays there, to be displaced by that one.
            let LineState { is_wanted, has_moved, .. } = *self.state_at(from);
            let source_is_taken = (is_wanted | has_moved) & bit_of(from.into());
            let target_is_taken = self.state_at(to).has_moved & bit_of(to.into());
            if (source_is_taken | target_is_taken) == 0 {
                self.state_at(from).has_moved |= bit_of(from.into());
                self.state_at(to).has_moved |= bit_of(to.into());
                self.swap(row, from.into(), to.into());
            }
        }
        for &Move { to, .. } in &*moves {
            self.state_at(to).is_wanted = 0;
        }
    }

    /// The state of the line that has column `x`.
    #[inline(always)]
    fn state_at(&mut self, x: u16) -> &mut LineState {
        self.states.at_mut(usize::from(x) / SIDE + 1)
    }

    /// The cells in columns `a` and `b` trade places, with all that they carry.
    #[inline]
    fn swap(&mut self, row: usize, a: usize, b: usize) {
        let cell_of_a = self.lines.at(a / SIDE, row).bytes(a);
        let cell_of_b = self.lines.at(b / SIDE, row).bytes(b);
        self.lines.at(a / SIDE, row).set_bytes(a, cell_of_b);
        self.lines.at(b / SIDE, row).set_bytes(b, cell_of_a);
        for (_, lines) in self.planes.carried_mut() {
            let Some(lines) = lines else { continue };
            let value_of_a = lines.at(a / SIDE, row).get(a);
            let value_of_b = lines.at(b / SIDE, row).get(b);
            lines.at(a / SIDE, row).set(a, value_of_b);
            lines.at(b / SIDE, row).set(b, value_of_a);
        }
    }
}

/// Gives each cell of a line the bit of the cell to its left. Column 0 is the lowest bit, so that is a shift up.
#[inline(always)]
fn from_left(line: u64, line_before: u64) -> u64 {
    (line << 1) | (line_before >> (SIDE - 1))
}

/// Gives each cell of a line the bit of the cell that is `distance` to its right.
#[inline(always)]
fn from_right(line: u64, line_after: u64, distance: usize) -> u64 {
    (line >> distance) | (line_after << (SIDE - distance))
}

/// Trades each cell of `trades` with the one to its right, in every field of a line.
#[inline(always)]
fn trade_neighbours<S: Simd>(simd: S, fields: &mut [[u8; SIDE]], trades: u64) {
    let takes_from_right = mask8x64::from_bitmask(simd, trades);
    let takes_from_left = mask8x64::from_bitmask(simd, trades << 1);
    for field in fields {
        let own = u8x64::load_array_ref(simd, field);
        // These rotate the line by one cell each way. No trade takes the cell that comes round.
        let to_right = own.slide::<1>(own);
        let to_left = own.slide::<{ SIDE - 1 }>(own);
        takes_from_right.select(to_right, takes_from_left.select(to_left, own)).store_array(field);
    }
}
