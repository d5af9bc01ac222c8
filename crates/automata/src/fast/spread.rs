//! Sideways motion, band by band and row by row: settles which of the planned moves happen, and makes them.

use alloc::boxed::Box;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x64};

use super::flow::{self, Swaps};
use super::schedule::{strips_woken, widen, woken_in_strip};
use super::slide::{self, LEFT, RIGHT, SlideDice};
use super::view::{Rows, View};
use super::{Activity, Context, SIDE};
use crate::WorldError;
use crate::planes::PerPlane;
use crate::rules::dice::{Dice, Purpose};
use crate::rules::{Phase, Wakes};
use crate::storage::Grid;
use crate::storage::Ranking;
use crate::storage::across::{Across, Bands, cut};
use crate::storage::bounded::zeroed;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::ones;
use crate::storage::line::{CellLine, PlaneLine};

const WAKES: Wakes = Phase::Spread.wakes();
/// How many strips away a liquid can reach.
const STRIP_REACH: usize = strips_woken(WAKES);

#[derive(Clone)]
pub(super) struct Spreader {
    view: View,
    /// For each band, the rows with a line that is due.
    due_rows: Box<[u64]>,
    /// For each band, a word for each strip and a spare one at each end. All zeros between rows.
    words: Box<[Word]>,
    /// For each band, a swap for each column: no two swaps of a round have the same target.
    swaps: Box<[[u16; 2]]>,
}

/// The state of one line while its row is spread, a bit for each cell.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct Word {
    slides: [u64; 2],
    open_ends: [u64; 2],
    /// By side: the cell and the one to its right would trade places.
    trades: [u64; 2],
    wanted: u64,
    moved: u64,
}

struct SpreadDice {
    slide: SlideDice,
    row_order: Dice,
    flow: [Dice; 2],
}

impl Spreader {
    pub(super) fn new(grid: &Grid, ranking: &Ranking) -> Result<Self, WorldError> {
        Ok(Self {
            view: View::new(grid, ranking)?,
            due_rows: zeroed(grid.bands)?,
            words: zeroed(grid.bands * (grid.strips + 2))?,
            swaps: zeroed(grid.bands * grid.size[0])?,
        })
    }

    pub(super) fn reset(&mut self, ranking: &Ranking) {
        self.view.reset(ranking);
    }

    pub(super) fn run(&mut self, grid: &mut Grid, context: Context<'_>) {
        if !self.schedule(grid) {
            return;
        }
        let due_rows = &self.due_rows;
        self.view.refresh(grid, context, &|band| {
            let due = |band: usize| *due_rows.get(band).unwrap_or(&0);
            // A row reads as far down as a change wakes upward, and the other way round.
            widen([due(band.wrapping_sub(1)), due(band), due(band + 1)], WAKES.above, WAKES.below)
        });

        let dice = |purpose| context.moment.dice(purpose);
        let dice = &SpreadDice {
            slide: SlideDice { slide: dice(Purpose::Slide), ground: dice(Purpose::Ground) },
            row_order: dice(Purpose::RowOrder),
            flow: [dice(Purpose::FlowRight), dice(Purpose::FlowLeft)],
        };
        let (view, strips) = (&self.view, grid.strips);
        let mut lines = Bands::new(&mut grid.lines, grid.pitch, SIDE);
        let mut planes = grid.planes.map_mut(|lines| (!lines.is_empty()).then(|| Bands::new(lines, grid.pitch, SIDE)));
        let (mut chunks, mut words, mut swaps) =
            (Bands::new(&mut grid.chunks, grid.bands, 1), &mut *self.words, &mut *self.swaps);
        let width = grid.size[0];
        let next = || {
            (
                lines.cut(),
                planes.map_mut(|bands| bands.as_mut().map(Bands::cut)),
                chunks.cut(),
                cut(&mut words, strips + 2),
                cut(&mut swaps, width),
            )
        };
        context.workers.share(grid.bands, next, |band, (lines, planes, chunks, words, swaps)| {
            if *due_rows.at(band) != 0 {
                let mut spread = Band { lines, planes, chunks, words, strips, ranking: context.ranking, dice };
                dispatch!(lite_cpu::level(), simd => spread.run(simd, view, band, *due_rows.at(band), swaps));
            }
        });
    }

    /// Marks the lines in which a recent change may have freed a cell. Returns whether there are any.
    fn schedule(&mut self, grid: &mut Grid) -> bool {
        self.due_rows.fill(0);
        for strip in 0..grid.strips {
            for band in 0..grid.bands {
                let near = woken_in_strip(grid, [strip, band], WAKES.below, WAKES.above);
                if near == 0 {
                    continue;
                }
                for other in strip.saturating_sub(STRIP_REACH)..grid.strips.min(strip + STRIP_REACH + 1) {
                    let chunk = grid.chunks.at_mut(other * grid.bands + band);
                    let due =
                        near & chunk.may_spread & if other.abs_diff(strip) <= 1 { u64::MAX } else { chunk.open_ends };
                    if due != 0 {
                        chunk.due |= due;
                        *self.due_rows.at_mut(band) |= due;
                    }
                }
            }
        }
        self.due_rows.iter().any(|&rows| rows != 0)
    }
}

struct Band<'a> {
    lines: Across<'a, CellLine>,
    /// `None` for a plane that is off.
    planes: PerPlane<Option<Across<'a, PlaneLine>>>,
    chunks: Across<'a, Activity>,
    /// Strip `n` is at `n + 1`.
    words: &'a mut [Word],
    strips: usize,
    ranking: &'a Ranking,
    dice: &'a SpreadDice,
}

impl Band<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, view: &View, band: usize, due_rows: u64, swaps: &mut [[u16; 2]]) {
        let mut is_due = |&strip: &usize| self.chunks.at(strip, 0).due != 0;
        let due =
            (0..self.strips).find(&mut is_due).unwrap_or(0)..(0..self.strips).rfind(is_due).map_or(0, |at| at + 1);
        for row in ones(due_rows) {
            let y = band * SIDE + row;
            let rows = view.around(y);
            let (sliding, flowing) = self.plan_row(simd, &rows, y, due.clone());
            if sliding.is_empty() && flowing.is_empty() {
                continue;
            }
            let first = (self.dice.row_order.row(y as i32) & 1) as usize;
            if !sliding.is_empty() {
                self.slide(simd, row, first, sliding.clone());
            }
            for side in (0..2).map(|round| round ^ first) {
                self.flow(simd, &rows, y, side, flowing.clone(), &mut Swaps { list: swaps, len: 0 });
            }
            let (start, end) = (sliding.start.min(flowing.start), sliding.end.max(flowing.end));
            for strip in start.saturating_sub(STRIP_REACH)..self.strips.min(end + STRIP_REACH) {
                let moved = core::mem::take(self.words.at_mut(strip + 1)).moved;
                self.chunks.at(strip, 0).mark_changed(u64::from(moved != 0) << row, moved);
            }
        }
        due.for_each(|strip| self.chunks.at(strip, 0).due = 0);
    }

    /// Plans the due lines of a row. Returns the span of strips with slides, and the span with open ends.
    #[inline(always)]
    fn plan_row<S: Simd>(
        &mut self,
        simd: S,
        rows: &Rows<'_>,
        y: usize,
        due: Range<usize>,
    ) -> (Range<usize>, Range<usize>) {
        let row = y % SIDE;
        let (mut sliding, mut flowing) = (self.strips..0, self.strips..0);
        for strip in due {
            let chunk = self.chunks.at(strip, 0);
            if chunk.due >> row & 1 == 0 {
                continue;
            }
            let plan =
                slide::plan(simd, self.lines.at(strip, row), rows, [strip * SIDE, y], self.ranking, self.dice.slide);
            let has_open_ends = plan.open_ends[RIGHT] | plan.open_ends[LEFT] != 0;
            chunk.open_ends = chunk.open_ends & !(1 << row) | u64::from(has_open_ends) << row;
            chunk.touched |= u64::from(plan.restless != 0) << row;
            chunk.mark_changed(u64::from(plan.changed != 0) << row, plan.changed);
            if plan.slides[RIGHT] | plan.slides[LEFT] != 0 {
                sliding = sliding.start.min(strip)..strip + 1;
            }
            if has_open_ends {
                flowing = flowing.start.min(strip)..strip + 1;
            }
            let word = self.words.at_mut(strip + 1);
            (word.slides, word.open_ends) = (plan.slides, plan.open_ends);
        }
        (sliding, flowing)
    }

    /// Both rounds of slides at once.
    #[inline(always)]
    fn slide<S: Simd>(&mut self, simd: S, row: usize, first: usize, strips: Range<usize>) {
        // A slide to the left is recorded at its target, which may be in the strip before.
        let strips = strips.start.saturating_sub(1)..strips.end;
        for strip in strips.clone() {
            let [before, word, after] = self.words.span_mut(strip, 3) else { continue };
            let (right, left) = (word.slides[RIGHT], word.slides[LEFT]);
            // A cell whose place is wanted by the one behind it stays, to be displaced.
            word.trades[RIGHT] = right & !(right << 1 | before.slides[RIGHT] >> 63);
            word.trades[LEFT] = (left >> 1 | after.slides[LEFT] << 63) & !(left >> 2 | after.slides[LEFT] << 62);
        }
        for strip in strips {
            let [before, word, after] = self.words.span_mut(strip, 3) else { continue };
            let early = word.trades[first];
            let blocked = early | early << 1 | early >> 1 | before.trades[first] >> 63 | after.trades[first] << 63;
            let trades = early | word.trades[1 - first] & !blocked;
            word.moved |= trades | trades << 1;
            after.moved |= trades >> 63;
            // With narrow vectors the shuffles save little time, and on wasm they cost a kilobyte.
            let inside = if cfg!(target_family = "wasm") { 0 } else { trades & u64::MAX >> 1 };
            if inside != 0 {
                trade_neighbours(simd, &mut self.lines.at(strip, row).0, inside);
                for (_, lines) in self.planes.carried_mut() {
                    let Some(lines) = lines else { continue };
                    trade_neighbours(simd, &mut lines.at(strip, row).0, inside);
                }
            }
            for column in ones(trades ^ inside) {
                self.swap(row, strip * SIDE + column, strip * SIDE + column + 1);
            }
        }
    }

    /// One round of flows.
    #[inline(always)]
    fn flow<S: Simd>(
        &mut self,
        simd: S,
        rows: &Rows<'_>,
        y: usize,
        side: usize,
        strips: Range<usize>,
        swaps: &mut Swaps<'_>,
    ) {
        let (row, dice) = (y % SIDE, self.dice.flow[side]);
        for strip in strips {
            let mut restless = false;
            for column in ones(self.words.at(strip + 1).open_ends[side]) {
                let x = strip * SIDE + column;
                restless |=
                    flow::plan(simd, rows, x, side == RIGHT, dice.word([x as i32, y as i32]), self.ranking, swaps);
            }
            self.chunks.at(strip, 0).touched |= u64::from(restless) << row;
        }
        if swaps.len > 0 {
            // Of two swaps for one cell, the one that takes it further must come first.
            let swaps = swaps.list.span_mut(0, swaps.len);
            if side == RIGHT {
                swaps.reverse();
            }
            self.make_swaps(row, swaps);
        }
    }

    fn make_swaps(&mut self, row: usize, swaps: &[[u16; 2]]) {
        let locate = |x: u16| (usize::from(x) / SIDE + 1, 1 << (usize::from(x) % SIDE));
        for (word, bit) in swaps.iter().map(|&[_, to]| locate(to)) {
            self.words.at_mut(word).wanted |= bit;
        }
        for &[from, to] in swaps {
            let ((source, source_bit), (target, target_bit)) = (locate(from), locate(to));
            let Word { wanted, moved, .. } = *self.words.at(source);
            if (wanted | moved) & source_bit | self.words.at(target).moved & target_bit == 0 {
                self.words.at_mut(source).moved |= source_bit;
                self.words.at_mut(target).moved |= target_bit;
                self.swap(row, from.into(), to.into());
            }
        }
        swaps.iter().for_each(|&[_, to]| self.words.at_mut(locate(to).0).wanted = 0);
    }

    #[inline]
    fn swap(&mut self, row: usize, a: usize, b: usize) {
        let (from_a, from_b) = (self.lines.at(a / SIDE, row).bytes(a), self.lines.at(b / SIDE, row).bytes(b));
        self.lines.at(a / SIDE, row).set_bytes(a, from_b);
        self.lines.at(b / SIDE, row).set_bytes(b, from_a);
        for (_, lines) in self.planes.carried_mut() {
            let Some(lines) = lines else { continue };
            let (from_a, from_b) = (lines.at(a / SIDE, row).get(a), lines.at(b / SIDE, row).get(b));
            lines.at(a / SIDE, row).set(a, from_b);
            lines.at(b / SIDE, row).set(b, from_a);
        }
    }
}

/// Trades each cell of `trades` with the one to its right, in every plane.
#[inline(always)]
fn trade_neighbours<S: Simd>(simd: S, planes: &mut [[u8; SIDE]], trades: u64) {
    let (takes_right, takes_left) = (mask8x64::from_bitmask(simd, trades), mask8x64::from_bitmask(simd, trades << 1));
    for plane in planes {
        let cells = u8x64::load_array_ref(simd, plane);
        let rest = takes_left.select(cells.rotate_elements_right::<1>(), cells);
        takes_right.select(cells.rotate_elements_left::<1>(), rest).store_array(plane);
    }
}
