//! Settles which of a row's planned moves happen, and makes them: the reference's `make_moves`.
//!
//! Slides are many and all one cell long, so 64 are settled at once, with shifts. Flows go in a list. Whether one of
//! them happens is a matter of chance, which a processor cannot predict, so the loops over the list do not branch on it.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::band::Band;
use super::{LEFT, RIGHT};
use crate::SHORT_CUTS;
use crate::fast::SIDE;
use crate::storage::indexing::Indexing;
use crate::storage::line::{CellLine, FIELDS, VX};

// The bits of a cell's byte in `Band::marks`.
/// It has moved in this step.
pub(super) const HAS_MOVED: u8 = 1;
/// A move of the first round wants its place. The next three bits are for the other rounds.
const IS_WANTED: u8 = 2;

/// A cell's wish to trade places with a fluid in its row.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(4))]
pub(super) struct Move {
    /// The column of the cell.
    from: u16,
    /// The column of the fluid.
    to: u16,
}

/// The moves that are planned for one row and side.
pub(super) struct Round<'a> {
    /// One longer than the list can get.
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

    /// Adds a move if it `happens`, without a branch: if not, the next one overwrites it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn push_if(&mut self, happens: bool, from: usize, to: usize) {
        *self.room.at_mut(self.len) = Move { from: from as u16, to: to as u16 };
        self.len += usize::from(happens);
    }
}

impl Band<'_> {
    /// Makes both rounds of the slides in `strips`. Those to the `first` side win every clash.
    #[inline(always)]
    pub(super) fn make_slides<S: Simd>(
        &mut self,
        simd: S,
        row: usize,
        first: usize,
        strips: &[u16],
        mut one_by_one: Round<'_>,
    ) {
        const LAST: usize = SIDE - 1;
        for &strip in strips {
            let strip = usize::from(strip);
            let x = strip * SIDE;
            let [right, left] = self.settle_slides(strip, first);
            // Vectors make the trades within the line, each noted at the left one of its two cells.
            let within_line = (right & !(1 << LAST)) | (left >> 1);
            one_by_one.push_if((right >> LAST) != 0, x + LAST, x + SIDE);
            one_by_one.push_if((left & 1) != 0, x, x.wrapping_sub(1));
            if within_line != 0 {
                self.trade_within_line(simd, strip, row, within_line);
            }
        }
        if !one_by_one.is_empty() {
            self.make_moves(row, 0, one_by_one);
        }
    }

    /// By side, the slides of a line that happen.
    #[inline(always)]
    fn settle_slides(&self, strip: usize, first: usize) -> [u64; 2] {
        let [before, line, after] = self.states.span(strip, 3) else { return [0; 2] };
        // Whether the cell that is so far to the left slides to the right, and the other way round.
        let from_left = |distance| from_left(line.slides[RIGHT], before.slides[RIGHT], distance);
        let from_right = |distance| from_right(line.slides[LEFT], after.slides[LEFT], distance);

        // 1. A cell whose place another wants stays there. That would be the cell behind it, sliding the same way.
        let right = line.slides[RIGHT] & !from_left(1);
        let left = line.slides[LEFT] & !from_right(1);

        // 2. A slide of the second round gives way to one that comes toward it from one or two cells off, unless that
        // one has just been dropped.
        if first == RIGHT {
            [right, left & !(from_left(1) & !from_left(2)) & !(from_left(2) & !from_left(3))]
        } else {
            [right & !(from_right(1) & !from_right(2)) & !(from_right(2) & !from_right(3)), left]
        }
    }

    /// Trades each cell of `trades` with the one to its right, with all that they carry, and marks both as moved.
    #[inline(always)]
    fn trade_within_line<S: Simd>(&mut self, simd: S, strip: usize, row: usize, trades: u64) {
        let takes_from_right = mask8x64::from_bitmask(simd, trades);
        let takes_from_left = mask8x64::from_bitmask(simd, trades << 1);
        // Most lines have no momentum and no lives. Leaving those fields alone also spares writing them back to memory.
        let CellLine(fields) = self.lines.at(strip, row);
        let (plain, others) = fields.split_at_mut(if SHORT_CUTS { VX } else { FIELDS });
        trade_neighbours(simd, plain, takes_from_right, takes_from_left);
        if let [vx, life] = &*others
            && (u8x64::load_array_ref(simd, vx) | u8x64::load_array_ref(simd, life)).simd_ne(0).any_true()
        {
            trade_neighbours(simd, others, takes_from_right, takes_from_left);
        }
        for (_, lines) in self.planes.carried_mut() {
            let Some(lines) = lines else { continue };
            trade_neighbours(simd, &mut lines.at(strip, row).0, takes_from_right, takes_from_left);
        }
        let marks = (takes_from_right | takes_from_left).select(u8x64::splat(simd, HAS_MOVED), u8x64::splat(simd, 0));
        marks.store_array(&mut self.marks.at_mut(strip).0);
    }

    /// Makes those moves of a round that do not clash. `turn` counts the rounds from 0. It uses no vectors, so all instruction sets share it.
    #[cfg_attr(not(target_family = "wasm"), inline(never))]
    pub(super) fn make_moves(&mut self, row: usize, turn: usize, round: Round<'_>) {
        let marks: &mut [u8] = bytemuck::cast_slice_mut(self.marks);
        let moves = round.room.span_mut(0, round.len);

        // 1. A cell whose place another wants stays there, to be displaced by that one.
        let is_wanted = IS_WANTED << turn;
        for &Move { to, .. } in &*moves {
            *marks.at_mut(to.into()) |= is_wanted;
        }

        // 2. Keep the moves whose cells are both free, at the front of the list. Of two for one cell, the first wins.
        let mut kept = 0;
        for number in 0..moves.len() {
            let planned @ Move { from, to } = *moves.at(number);
            let [source, target] = [*marks.at(from.into()), *marks.at(to.into())];
            let happens = ((source & (is_wanted | HAS_MOVED)) | (target & HAS_MOVED)) == 0;
            let has_moved = u8::from(happens) * HAS_MOVED;
            *marks.at_mut(from.into()) = source | has_moved;
            *marks.at_mut(to.into()) = target | has_moved;
            *moves.at_mut(kept) = planned;
            kept += usize::from(happens);
        }

        // 3. Their cells trade places, with all that they carry.
        let moves = moves.span(0, kept);
        let mut lines = self.lines.row(row);
        for &Move { from, to } in moves {
            let [a, b] = [usize::from(from), usize::from(to)];
            for field in 0..FIELDS {
                let of_a = lines.at(a / SIDE, 0).0[field][a % SIDE];
                let of_b = lines.at(b / SIDE, 0).0[field][b % SIDE];
                // Most cells have no momentum and no life, and a store costs more than this test.
                if SHORT_CUTS && field >= VX && of_a == of_b {
                    continue;
                }
                lines.at(a / SIDE, 0).0[field][a % SIDE] = of_b;
                lines.at(b / SIDE, 0).0[field][b % SIDE] = of_a;
            }
        }
        for (_, lines) in self.planes.carried_mut() {
            let Some(lines) = lines else { continue };
            for &Move { from, to } in moves {
                let [a, b] = [usize::from(from), usize::from(to)];
                let value_of_a = lines.at(a / SIDE, row).get(a);
                let value_of_b = lines.at(b / SIDE, row).get(b);
                lines.at(a / SIDE, row).set(a, value_of_b);
                lines.at(b / SIDE, row).set(b, value_of_a);
            }
        }
    }
}

/// Gives each cell of a line the bit of the cell that is `distance` to its left. Column 0 is the lowest bit.
#[inline(always)]
fn from_left(line: u64, line_before: u64, distance: usize) -> u64 {
    (line << distance) | (line_before >> (SIDE - distance))
}

/// Gives each cell of a line the bit of the cell that is `distance` to its right.
#[inline(always)]
fn from_right(line: u64, line_after: u64, distance: usize) -> u64 {
    (line >> distance) | (line_after << (SIDE - distance))
}

/// Gives some cells of a line the bytes of a neighbour, in every field.
#[inline(always)]
fn trade_neighbours<S: Simd>(
    simd: S,
    fields: &mut [[u8; SIDE]],
    takes_from_right: mask8x64<S>,
    takes_from_left: mask8x64<S>,
) {
    for field in fields {
        let own = u8x64::load_array_ref(simd, field);
        // These rotate the line by one cell each way. No trade takes the cell that comes round.
        let to_right = own.slide::<1>(own);
        let to_left = own.slide::<{ SIDE - 1 }>(own);
        takes_from_right.select(to_right, takes_from_left.select(to_left, own)).store_array(field);
    }
}
