//! Spreading: all sideways motion. A move trades a cell with one in the same row that it could sink through.
//!
//! Every move is first *planned* on the grid as the fall left it, so no row depends on another's moves. There are two
//! kinds: a [slide](super::slide) by one cell, and a [flow](super::flow) of liquid. Plans can clash, and this file
//! settles which of them happen.

use alloc::vec;
use alloc::vec::Vec;

use super::Reference;
use super::flow::plan_flow;
use super::sheet::Sheet;
use super::slide::{gas_has_room, plan_slide};
use crate::Cell;
use crate::rules::dice::Purpose;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Right,
    Left,
}

impl Side {
    /// What a step to this side adds to x.
    pub(super) fn step(self) -> i32 {
        match self {
            Self::Right => 1,
            Self::Left => -1,
        }
    }

    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
        }
    }
}

/// A cell's wish to trade places with a fluid in its row.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// The column of the cell.
    pub(super) from: i32,
    /// The column of the fluid.
    pub(super) to: i32,
}

impl Reference<'_> {
    pub(super) fn spread(&mut self) {
        let before = self.sheet.clone();
        for y in 0..before.height() {
            // The side that goes first wins every clash, so each row tosses a coin for it. Otherwise heaps would lean.
            let coin = self.moment.dice(Purpose::RowOrder).row(y) & 1;
            let first = if coin == 0 { Side::Right } else { Side::Left };

            let [first_slides, second_slides] = self.plan_slides(&before, y, first);
            let first_flows = self.plan_flows(&before, y, first);
            let second_flows = self.plan_flows(&before, y, first.opposite());

            let mut has_moved = vec![false; before.width() as usize];
            for round in [first_slides, second_slides, first_flows, second_flows] {
                self.make_moves(y, round, &mut has_moved);
            }
        }
    }

    /// The slides of a row to the `first` side, and those to the other. Each cell gets its new momentum here, whether
    /// or not its slide then happens.
    fn plan_slides(&mut self, before: &Sheet<'_>, y: i32, first: Side) -> [Vec<Move>; 2] {
        let mut rounds = [Vec::new(), Vec::new()];
        for x in 0..before.width() {
            let here = [x, y];
            let mut vx = 0;
            if let Some(slide) = plan_slide(before, self.moment, here) {
                vx = (slide.side.step() * i32::from(slide.momentum)) as i8;
                let round = if slide.side == first { 0 } else { 1 };
                rounds[round].push(Move { from: x, to: x + slide.side.step() });
                self.sheet.wake(here);
            } else if gas_has_room(before, here) {
                // It stays only by chance.
                self.sheet.wake(here);
            }
            self.sheet.set_cell(here, Cell { vx, ..before.cell(here) });
        }
        rounds
    }

    /// The flows of a row to one side.
    fn plan_flows(&mut self, before: &Sheet<'_>, y: i32, side: Side) -> Vec<Move> {
        let mut round = Vec::new();
        if self.options.has_waves() {
            return round;
        }
        for x in 0..before.width() {
            if let Some(moves) = plan_flow(before, self.moment, [x, y], side) {
                round.extend(moves);
                self.sheet.wake([x, y]);
            }
        }
        round
    }

    /// Makes those moves of one round that do not clash. `has_moved` marks the columns that earlier moves have used.
    fn make_moves(&mut self, y: i32, mut round: Vec<Move>, has_moved: &mut [bool]) {
        // Of two moves for one cell, the one that takes it further comes first, and so wins.
        round.sort_by_key(|planned| core::cmp::Reverse(planned.from.abs_diff(planned.to)));
        for &Move { from, to } in &round {
            // A cell whose place another wants stays there, to be displaced by that one.
            let is_wanted = round.iter().any(|other| other.to == from);
            if is_wanted || has_moved[from as usize] || has_moved[to as usize] {
                continue;
            }
            self.sheet.swap([from, y], [to, y]);
            has_moved[from as usize] = true;
            has_moved[to as usize] = true;
        }
    }
}
