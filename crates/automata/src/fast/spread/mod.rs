//! Spreading: all sideways motion, band by band and row by row.
//!
//! As in the reference, every move is planned on the grid as the fall left it, which the [`view`] keeps. [`slide`] and
//! [`flow`] have the rules that plan moves, and a [`batch`] plans many flows at once.
//! [`band`] takes each row through them, and [`moves`] settles which of the
//! planned moves happen. This file chooses the lines to visit.

mod band;
mod batch;
mod flow;
mod moves;
mod slide;
mod view;
mod walk;

use alloc::boxed::Box;

use fearless_simd::dispatch;

use self::band::{Band, Lists, SpreadDice, StripState};
use self::moves::Move;
use self::view::Views;
use super::schedule::{strips_within, woken_in_strip};
use super::{Context, SIDE};
use crate::WorldError;
use crate::rules::{Phase, REACH, Wakes};
use crate::storage::across::{Bands, cut};
use crate::storage::bounded::zeroed;
use crate::storage::indexing::Indexing;
use crate::storage::line::ByteLine;
use crate::storage::{Grid, Ranking};

const WAKES: Wakes = Phase::Spread.wakes();
const _: () = {
    assert!(WAKES.diagonally, "the schedule wakes the same rows in every strip that it reaches");
    assert!(slide::SIGHT <= WAKES.sideways as usize, "a slide reads further than its phase wakes");
    assert!(REACH <= WAKES.sideways as usize, "a flow reads further than its phase wakes");
};

// The sides, as places in an array. They are also the values of a row's coin.
const RIGHT: usize = 0;
const LEFT: usize = 1;

#[derive(Clone)]
pub(super) struct Spreader {
    views: Views,
    /// For each band, the rows with a line that is due.
    due_rows: Box<[u64]>,
    // For each band, the room for its `Band` and its `Lists`.
    states: Box<[StripState]>,
    marks: Box<[ByteLine]>,
    numbers: Box<[u16]>,
    moves: Box<[Move]>,
}

impl Spreader {
    pub(super) fn new(grid: &Grid, ranking: &Ranking) -> Result<Self, WorldError> {
        let in_lists = grid.bands * Lists::room(grid.strips);
        Ok(Self {
            views: Views::new(grid, ranking)?,
            due_rows: zeroed(grid.bands)?,
            states: zeroed(grid.bands * (grid.strips + 2))?,
            marks: zeroed(grid.bands * grid.strips)?,
            numbers: zeroed(in_lists)?,
            moves: zeroed(in_lists)?,
        })
    }

    /// Follows a change of ranks.
    pub(super) fn reset(&mut self, ranking: &Ranking) {
        self.views.reset(ranking);
    }

    pub(super) fn run(&mut self, grid: &mut Grid, context: Context<'_>) {
        // 1. Find the lines that have something to do.
        if !self.mark_due(grid) {
            return;
        }

        // 2. Copy what each band reads of its neighbours, before they change it.
        let due_rows = &*self.due_rows;
        for (band, &rows) in due_rows.iter().enumerate() {
            self.views.copy_border(grid, band, rows);
        }

        // 3. Spread each band.
        let dice = &SpreadDice::new(context.moment);
        let Grid { pitch, bands, strips, .. } = *grid;
        let mut lines = Bands::new(&mut grid.lines, pitch, SIDE);
        let mut planes = grid.planes.map_mut(|lines| (!lines.is_empty()).then(|| Bands::new(lines, pitch, SIDE)));
        let mut chunks = Bands::new(&mut grid.chunks, bands, 1);
        let mut next_view = self.views.in_turn();
        let mut states = &mut *self.states;
        let mut marks = &mut *self.marks;
        let mut numbers = &mut *self.numbers;
        let mut moves = &mut *self.moves;
        let room = Lists::room(strips);
        let next_band = |number: usize| {
            let band = Band {
                y: number * SIDE,
                due_rows: *due_rows.at(number),
                strips,
                lines: lines.cut(),
                planes: planes.map_mut(|bands| bands.as_mut().map(Bands::cut)),
                chunks: chunks.cut(),
                states: cut(&mut states, strips + 2),
                marks: cut(&mut marks, strips),
                ranking: context.ranking,
                dice,
            };
            let lists = Lists { numbers: cut(&mut numbers, room), moves: cut(&mut moves, room) };
            (band, next_view(), lists)
        };
        context.workers.share(bands, next_band, |(mut band, view, lists)| {
            if band.due_rows != 0 {
                dispatch!(lite_cpu::level(), simd => band.spread(simd, view, lists));
            }
        });
    }

    /// Makes due the lines that a recent change wakes, less those that are known to hold nothing that it could free.
    /// Returns whether there are any.
    fn mark_due(&mut self, grid: &mut Grid) -> bool {
        const STRIPS_WOKEN: usize = strips_within(WAKES.sideways as usize);
        self.due_rows.fill(0);
        for strip in 0..grid.strips {
            for band in 0..grid.bands {
                let woken = woken_in_strip(grid, [strip, band], WAKES.below, WAKES.above);
                if woken == 0 {
                    continue;
                }
                for other in strip.saturating_sub(STRIPS_WOKEN)..grid.strips.min(strip + STRIPS_WOKEN + 1) {
                    let chunk = grid.chunks.at_mut(other * grid.bands + band);
                    let mut due = woken & chunk.may_spread;
                    // Further than a slide can see, a change matters only to the open end of a liquid.
                    if other.abs_diff(strip) > strips_within(slide::SIGHT) {
                        due &= chunk.open_ends;
                    }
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
