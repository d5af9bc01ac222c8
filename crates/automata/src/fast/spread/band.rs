//! Takes each due row of a band through the four rounds of `rules/reference/spread.rs`.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::flow::Flows;
use super::moves::{HAS_MOVED, Move, Round};
use super::slide::plan_line;
use super::view::{Rows, View};
use super::walk::Walk;
use super::{LEFT, RIGHT, WAKES};
use crate::fast::SIDE;
use crate::fast::groups::Groups;
use crate::fast::schedule::{strips_within, widen};
use crate::planes::PerPlane;
use crate::rules::REACH;
use crate::rules::dice::{Dice, Moment, Purpose};
use crate::storage::across::{Across, cut};
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{load, ones, splat, starts, store};
use crate::storage::line::{ByteLine, CellLine, LIFE, PlaneLine, VX};
use crate::storage::{Activity, Ranking};
use crate::{SHORT_CUTS, SMALL_BUILD};

/// How many strips to either side a flow reads and writes.
const STRIPS_IN_REACH: usize = strips_within(REACH);
/// The open ends that are listed at a time, whether a line has that many or not.
const LISTED_AT_ONCE: usize = 6;

pub(super) struct SpreadDice {
    slide: Dice,
    ground: Dice,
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
    /// Strip `n` is at `n + 1`, so that every strip has two neighbours. All zeros between steps.
    pub(super) states: &'a mut [StripState],
    /// A byte for each cell of the row under way, with the bits of [`moves`](super::moves). All zeros between rows.
    pub(super) marks: &'a mut [ByteLine],
    pub(super) ranking: &'a Ranking,
    pub(super) dice: &'a SpreadDice,
}

/// One strip while its band is spread.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct StripState {
    // For the row under way, by side, with a bit for each cell.
    /// It wants to step that way. All zeros between rows.
    pub(super) slides: [u64; 2],
    /// It is the open end of a run of liquid.
    open_ends: [u64; 2],

    // These stand in for the chunk's `Activity`. The chunks of a band lie far apart, and crowd each other out of the cache.
    // Fields that change together are kept apart, or the compiler joins them in a vector, which is slower.
    rows_with_open_ends: u64,
    changed_rows: u64,
    pub(super) touched: u64,
    due: u64,
    changed_columns: u64,
}

/// Room for the lists of a row.
pub(super) struct Lists<'a> {
    /// For a list of strips, and then one of columns.
    pub(super) numbers: &'a mut [u16],
    /// For one round. No two of its moves have the same target.
    pub(super) moves: &'a mut [Move],
}

impl Lists<'_> {
    /// The length of each in a grid of so many strips. The lists are written a little beyond their ends.
    pub(super) const fn room(strips: usize) -> usize {
        strips * (1 + SIDE) + LISTED_AT_ONCE
    }
}

/// What a row has to do.
struct RowPlan<'a> {
    /// The strips that have a slide or an open end.
    strips: &'a [u16],
    has_slides: bool,
    has_open_ends: bool,
}

impl Band<'_> {
    #[inline(always)]
    pub(super) fn spread<S: Simd>(&mut self, simd: S, mut view: View<'_>, lists: Lists<'_>) {
        let due_strips = self.take_due_lines();
        let strips_in_reach = self.widened(due_strips.clone(), STRIPS_IN_REACH);
        self.refresh(simd, &mut view, strips_in_reach.clone());

        let mut columns = lists.numbers;
        let busy = cut(&mut columns, self.strips);
        let mut batch: Batch = bytemuck::Zeroable::zeroed();
        for row in ones(self.due_rows) {
            // 1. Plan the slides, and find the open ends of liquid.
            let y = (self.y + row) as i32;
            let rows = view.around(row);
            let plan = self.plan_row(simd, &rows, row, due_strips.clone(), busy);
            let (Some(&leftmost), Some(&rightmost)) = (plan.strips.first(), plan.strips.last()) else { continue };

            // 2. Take the four rounds. The row's coin says which side goes first. Vectors make both rounds of slides at
            // once, but their code would cost the small build a kilobyte, so it lists those moves like any others.
            let first = (self.dice.row_order.row(y) & 1) as usize;
            if !SMALL_BUILD && plan.has_slides {
                self.make_slides(simd, row, first, plan.strips, Round::new(lists.moves));
            }
            let first_turn = if SMALL_BUILD { 0 } else { 2 };
            let turns = if SMALL_BUILD || plan.has_open_ends { 4 } else { 2 };
            for turn in first_turn..turns {
                let side = first ^ (turn % 2);
                let are_slides = SMALL_BUILD && turn < 2;
                let columns = self.list_columns(are_slides, side, plan.strips, columns);
                let mut round = Round::new(lists.moves);
                if are_slides {
                    for &x in columns {
                        round.push_if(true, x.into(), Walk::ahead(x.into(), side).column(0));
                    }
                } else {
                    let flows = Flows { rows, ranking: self.ranking, dice: self.dice.flow[side], y, side };
                    flows.plan(simd, columns, &mut batch, &mut round, self.states);
                }
                if !round.is_empty() {
                    self.make_moves(row, turn, round);
                }
            }

            // 3. Note what has moved.
            let longest_move = if SMALL_BUILD || plan.has_open_ends { STRIPS_IN_REACH } else { 1 };
            self.finish_row(simd, row, self.widened(leftmost.into()..usize::from(rightmost) + 1, longest_move));
        }
        self.record_activity(strips_in_reach);
    }

    /// Moves the due lines from the chunks to `states`. Returns the strips from the first to the last that has any.
    #[inline(always)]
    fn take_due_lines(&mut self) -> Range<usize> {
        let mut strips = self.strips..0;
        for strip in 0..self.strips {
            let due = core::mem::take(&mut self.chunks.at(strip, 0).due);
            self.states.at_mut(strip + 1).due = due;
            if due != 0 {
                strips = strips.start.min(strip)..strip + 1;
            }
        }
        strips
    }

    /// Copies into the view the stale lines of `strips` that the due rows read.
    #[inline(always)]
    fn refresh<S: Simd>(&mut self, simd: S, view: &mut View<'_>, strips: Range<usize>) {
        // A row reads as far down as a change wakes upward, and vice versa.
        let wanted = widen([0, self.due_rows, 0], WAKES.above, WAKES.below);
        for strip in strips {
            let chunk = self.chunks.at(strip, 0);
            let stale = chunk.stale_for_spread & wanted;
            chunk.stale_for_spread &= !wanted;
            for row in ones(stale) {
                let line = self.lines.at(strip, row);
                view.copy(simd, line, strip, row);
                // Memory streams quickly up a strip, and slowly along a row. So this is the time to fetch the rest of
                // the line.
                if SHORT_CUTS {
                    core::hint::black_box(line.0[VX][0] | line.0[LIFE][0]);
                }
            }
        }
    }

    /// Plans the due lines of a row into `states`, and gives their cells their new momentum.
    #[inline(always)]
    fn plan_row<'a, S: Simd>(
        &mut self,
        simd: S,
        rows: &Rows<'_>,
        row: usize,
        strips: Range<usize>,
        busy: &'a mut [u16],
    ) -> RowPlan<'a> {
        let groups = Groups::new(simd, self.ranking);
        let y = (self.y + row) as i32;
        let dice = [self.dice.slide.in_row(y), self.dice.ground.in_row(y)];
        let mut busy_count = 0;
        let mut all_slides = 0;
        let mut all_open_ends = 0;
        let row_if = |holds: bool| u64::from(holds) << row;
        let ranking = self.ranking;
        let mut lines = self.lines.row(row);
        let states = self.states.span_mut(strips.start + 1, strips.len());
        for (strip, state) in strips.zip(states) {
            if ((state.due >> row) & 1) == 0 {
                continue;
            }
            let line = lines.at(strip, 0);
            let plan = plan_line(&groups, line, rows, strip * SIDE, ranking, dice);

            let slides = plan.slides[RIGHT] | plan.slides[LEFT];
            let open_ends = plan.open_ends[RIGHT] | plan.open_ends[LEFT];
            state.slides = plan.slides;
            state.open_ends = plan.open_ends;
            state.rows_with_open_ends |= row_if(open_ends != 0);
            state.touched |= row_if((slides | plan.gas_with_room) != 0);
            if plan.changed != 0 {
                state.changed_rows |= 1 << row;
                state.changed_columns |= plan.changed;
            }

            all_slides |= slides;
            all_open_ends |= open_ends;
            *busy.at_mut(busy_count) = strip as u16;
            busy_count += usize::from((slides | open_ends) != 0);
        }
        RowPlan { strips: busy.span(0, busy_count), has_slides: all_slides != 0, has_open_ends: all_open_ends != 0 }
    }

    /// The columns of a row's open ends to one side, or of its slides. Of two moves for one cell, the one that takes it
    /// further must come first in a round. So the list starts with the end that is furthest to that side.
    #[inline(always)]
    fn list_columns<'a>(&self, of_slides: bool, side: usize, strips: &[u16], room: &'a mut [u16]) -> &'a [u16] {
        let mut len = 0;
        for &strip in strips {
            let strip = usize::from(strip);
            let state = self.states.at(strip + 1);
            let mut ends = if of_slides { state.slides[side] } else { state.open_ends[side] };
            // A loop over just these would end when the processor does not expect it, once a line. So several are
            // written at a time, and the next line's overwrite what was too much.
            let mut next = len;
            len += ends.count_ones() as usize;
            loop {
                for column in room.span_mut(next, LISTED_AT_ONCE) {
                    *column = (strip * SIDE + ends.trailing_zeros() as usize) as u16;
                    // Clears the lowest set bit.
                    ends &= ends.wrapping_sub(1);
                }
                next += LISTED_AT_ONCE;
                if ends == 0 {
                    break;
                }
            }
        }
        let columns = room.span_mut(0, len);
        if side == RIGHT {
            columns.reverse();
        }
        columns
    }

    /// Notes the cells that have moved as changed, and clears `states` and `marks` for the next row.
    #[inline(always)]
    fn finish_row<S: Simd>(&mut self, simd: S, row: usize, strips: Range<usize>) {
        for strip in strips {
            let ByteLine(marks) = self.marks.at_mut(strip);
            let mut has_moved = 0;
            for at in starts::<S>() {
                has_moved |= (load(simd, marks, at) & HAS_MOVED).simd_eq(HAS_MOVED).to_bitmask() << at;
                store::<S>(splat(simd, 0), marks, at);
            }
            let state = self.states.at_mut(strip + 1);
            state.changed_rows |= u64::from(has_moved != 0) << row;
            state.changed_columns |= has_moved;
            state.slides = [0; 2];
        }
    }

    /// Writes what has happened in `strips` to their chunks, and clears `states` for the next step.
    #[inline]
    fn record_activity(&mut self, strips: Range<usize>) {
        for strip in strips {
            let state = core::mem::take(self.states.at_mut(strip + 1));
            let chunk = self.chunks.at(strip, 0);
            chunk.open_ends = (chunk.open_ends & !state.due) | state.rows_with_open_ends;
            chunk.touched |= state.touched;
            chunk.mark_changed(state.changed_rows, state.changed_columns);
        }
    }

    /// `strips` and so many more to either side, as far as the grid goes.
    #[inline(always)]
    fn widened(&self, strips: Range<usize>, by: usize) -> Range<usize> {
        strips.start.saturating_sub(by)..self.strips.min(strips.end + by)
    }
}
