//! Takes each due row of a band through the four rounds of `rules/reference/spread.rs`.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::flow::plan_flow;
use super::moves::{LineState, Move, Round};
use super::slide::plan_line;
use super::view::{Rows, View};
use super::{LEFT, RIGHT};
use crate::fast::SIDE;
use crate::fast::schedule::strips_within;
use crate::planes::PerPlane;
use crate::rules::REACH;
use crate::rules::dice::{Dice, Moment, Purpose};
use crate::storage::across::Across;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::ones;
use crate::storage::line::{CellLine, PlaneLine};
use crate::storage::{Activity, Ranking};

pub(super) struct SpreadDice {
    pub(super) slide: Dice,
    pub(super) ground: Dice,
    row_order: Dice,
    /// By side.
    flow: [Dice; 2],
}

impl SpreadDice {
    pub(super) fn new(moment: Moment) -> Self {
        Self {
            slide: moment.dice(Purpose::Slide),
            ground: moment.dice(Purpose::Ground),
            row_order: moment.dice(Purpose::RowOrder),
            flow: [moment.dice(Purpose::FlowRight), moment.dice(Purpose::FlowLeft)],
        }
    }
}

/// A thread's share of the grid.
pub(super) struct Band<'a> {
    /// Its first row.
    pub(super) y: usize,
    /// The rows with a line that is due.
    pub(super) due_rows: u64,
    pub(super) strips: usize,
    pub(super) lines: Across<'a, CellLine>,
    /// `None` for a plane that is off.
    pub(super) planes: PerPlane<Option<Across<'a, PlaneLine>>>,
    pub(super) chunks: Across<'a, Activity>,
    /// The lines of the row under way. Strip `n` is at `n + 1`, so that every strip has two neighbours. All zeros
    /// between rows.
    pub(super) states: &'a mut [LineState],
    pub(super) ranking: &'a Ranking,
    pub(super) dice: &'a SpreadDice,
}

/// The strips of a row from the first to the last that has work of each kind. With none, a range ends at 0.
struct RowPlan {
    slides: Range<usize>,
    open_ends: Range<usize>,
}

impl Band<'_> {
    /// `moves` is room for one round of flows.
    #[inline(always)]
    pub(super) fn spread<S: Simd>(&mut self, simd: S, view: &View, moves: &mut [Move]) {
        let due_strips = self.due_strips();
        for row in ones(self.due_rows) {
            // 1. Plan the slides, and find the open ends of liquid.
            let rows = view.around(self.y + row);
            let plan = self.plan_row(simd, &rows, row, due_strips.clone());
            if plan.slides.is_empty() && plan.open_ends.is_empty() {
                continue;
            }

            // 2. Make the slides, and then the flows. The row's coin says which side goes first.
            let first = (self.dice.row_order.row((self.y + row) as i32) & 1) as usize;
            if !plan.slides.is_empty() {
                self.make_slides(simd, row, first, plan.slides.clone());
            }
            for turn in 0..2 {
                let side = first ^ turn;
                let mut round = Round::new(moves);
                self.plan_flows(simd, &rows, row, side, plan.open_ends.clone(), &mut round);
                if !round.is_empty() {
                    self.make_flows(row, side, round);
                }
            }

            // 3. Wake what has moved.
            self.finish_row(row, &plan);
        }
        for strip in due_strips {
            self.chunks.at(strip, 0).due = 0;
        }
    }

    /// The strips from the first to the last that has a due line.
    fn due_strips(&mut self) -> Range<usize> {
        let mut strips = self.strips..0;
        for strip in 0..self.strips {
            if self.chunks.at(strip, 0).due != 0 {
                extend(&mut strips, strip);
            }
        }
        strips
    }

    /// Plans the due lines of a row into `states`, and gives their cells their new momentum.
    #[inline(always)]
    fn plan_row<S: Simd>(&mut self, simd: S, rows: &Rows<'_>, row: usize, strips: Range<usize>) -> RowPlan {
        let mut row_plan = RowPlan { slides: self.strips..0, open_ends: self.strips..0 };
        let row_if = |holds: bool| u64::from(holds) << row;
        for strip in strips {
            let chunk = self.chunks.at(strip, 0);
            if ((chunk.due >> row) & 1) == 0 {
                continue;
            }
            let line = self.lines.at(strip, row);
            let plan = plan_line(simd, line, rows, [strip * SIDE, self.y + row], self.ranking, self.dice);

            let has_slides = (plan.slides[RIGHT] | plan.slides[LEFT]) != 0;
            let has_open_ends = (plan.open_ends[RIGHT] | plan.open_ends[LEFT]) != 0;
            chunk.open_ends = (chunk.open_ends & !(1 << row)) | row_if(has_open_ends);
            chunk.touched |= row_if(plan.could_slide != 0);
            chunk.mark_changed(row_if(plan.changed != 0), plan.changed);

            if has_slides {
                extend(&mut row_plan.slides, strip);
            }
            if has_open_ends {
                extend(&mut row_plan.open_ends, strip);
            }
            let state = self.states.at_mut(strip + 1);
            state.slides = plan.slides;
            state.open_ends = plan.open_ends;
        }
        row_plan
    }

    /// Plans the flows of a row to one side, from left to right.
    #[inline(always)]
    fn plan_flows<S: Simd>(
        &mut self,
        simd: S,
        rows: &Rows<'_>,
        row: usize,
        side: usize,
        strips: Range<usize>,
        round: &mut Round<'_>,
    ) {
        let dice = self.dice.flow[side];
        for strip in strips {
            let mut could_flow = false;
            for column in ones(self.states.at(strip + 1).open_ends[side]) {
                let x = strip * SIDE + column;
                let roll = dice.word([x as i32, (self.y + row) as i32]);
                could_flow |= plan_flow(simd, rows, x, side, roll, self.ranking, round);
            }
            self.chunks.at(strip, 0).touched |= u64::from(could_flow) << row;
        }
    }

    /// Marks the cells that have moved as changed, and clears `states` for the next row.
    #[inline]
    fn finish_row(&mut self, row: usize, plan: &RowPlan) {
        const LONGEST_MOVE: usize = strips_within(REACH);
        let start = plan.slides.start.min(plan.open_ends.start).saturating_sub(LONGEST_MOVE);
        let end = plan.slides.end.max(plan.open_ends.end) + LONGEST_MOVE;
        for strip in start..end.min(self.strips) {
            let has_moved = core::mem::take(self.states.at_mut(strip + 1)).has_moved;
            self.chunks.at(strip, 0).mark_changed(u64::from(has_moved != 0) << row, has_moved);
        }
    }
}

/// Extends a range to a strip that is beyond its end.
#[inline(always)]
fn extend(strips: &mut Range<usize>, strip: usize) {
    *strips = strips.start.min(strip)..strip + 1;
}
