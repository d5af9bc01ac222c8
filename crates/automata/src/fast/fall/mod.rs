//! Ageing and falling, in one sweep up each strip with a lane for each column.
//!
//! This file chooses the rows to visit, [`step`] has the rules for them, and [`moves`] moves the cells. Where the
//! reference reads the cells under a falling one, the sweep remembers them in a [`Below`]. It notes what it has done in
//! [`Changes`]. There are short cuts for the rows that are in [`free`] fall, and for those that are [`packed`].

mod below;
mod changes;
mod free;
mod moves;
mod packed;
mod step;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use self::below::Below;
use self::changes::Changes;
use super::groups::Groups;
use super::schedule::widen;
use super::{Activity, Context, SIDE};
use crate::SHORT_CUTS;
use crate::planes::PerPlane;
use crate::rules::dice::{Dice, Purpose};
use crate::rules::{Phase, Wakes};
use crate::storage::Grid;
use crate::storage::across::cut;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{MAX_VECTORS, no_lanes, starts};
use crate::storage::line::{CellLine, PlaneLine};

const WAKES: Wakes = Phase::Fall.wakes();
const _: () = assert!(WAKES.below == 0 && WAKES.sideways == 0, "each column is swept alone, and upward");

/// A thread's share of the grid.
struct Strip<'a> {
    /// Its first column.
    x: usize,
    lines: &'a mut [CellLine],
    /// Empty for a plane that is off.
    planes: PerPlane<&'a mut [PlaneLine]>,
    dice: Dice,
    context: Context<'a>,
}

/// The sweep of one vector's columns. It pauses after each band, so that the next vector finds the band in the cache.
#[derive(Clone, Copy)]
struct Sweep<S: Simd> {
    below: Below<S>,
    /// The row that `below` is under.
    y: usize,
    /// The row under `y` has just changed, so `y` must be visited even if it sleeps.
    is_disturbed: bool,
}

pub(super) fn run(grid: &mut Grid, context: Context<'_>) {
    let dice = context.moment.dice(Purpose::Fall);
    let Grid { pitch, bands, strips, .. } = *grid;
    let mut lines = &mut *grid.lines;
    let mut planes = grid.planes.map_mut(|lines| &mut **lines);
    let mut chunks = &mut *grid.chunks;
    let next_strip = |number: usize| {
        let planes = planes.map_mut(|lines| cut(lines, pitch));
        (Strip { x: number * SIDE, lines: cut(&mut lines, pitch), planes, dice, context }, cut(&mut chunks, bands))
    };
    context.workers.share(strips, next_strip, |(strip, chunks)| {
        if chunks.iter().any(|chunk| chunk.touched_before != 0) {
            dispatch!(lite_cpu::level(), simd => strip.sweep(simd, chunks));
        }
    });
}

impl Strip<'_> {
    #[inline(always)]
    fn sweep<S: Simd>(mut self, simd: S, chunks: &mut [Activity]) {
        let groups = Groups::new(simd, self.context.ranking);
        let start = Sweep { below: Below::floor(simd, &self.context), y: 0, is_disturbed: false };
        let mut sweeps = [start; MAX_VECTORS];
        let mut awake_below = 0;
        for band in 0..chunks.len() {
            let awake = chunks.at(band).touched_before;
            let due = widen([awake_below, awake, 0], WAKES.below, WAKES.above);
            awake_below = awake;

            let mut changes = Changes::default();
            for (sweep, at) in sweeps.iter_mut().zip(starts::<S>()) {
                if due != 0 || sweep.is_disturbed {
                    *sweep = self.sweep_band(&groups, *sweep, at, band, due, &mut changes);
                }
            }
            changes.record(chunks.span_mut(0, band + 1), due, self.context.options.max_fall);
        }
    }

    /// Takes the vector that starts at column `at` up through one band, in which the rows of `due` are awake.
    #[inline(always)]
    fn sweep_band<S: Simd>(
        &mut self,
        groups: &Groups<S>,
        mut sweep: Sweep<S>,
        at: usize,
        band: usize,
        due: u64,
        changes: &mut Changes,
    ) -> Sweep<S> {
        let mut changed_columns = no_lanes(groups.air.token());
        let mut row = 0;
        while row < SIDE {
            let due_from_here = due >> row;
            if !sweep.is_disturbed && (due_from_here & 1) == 0 {
                // Skip to the next due row. With none left, the count is 64, which ends the loop.
                row += due_from_here.trailing_zeros() as usize;
                continue;
            }

            let y = band * SIDE + row;
            if sweep.y != y {
                sweep.below = Below::read(groups, self.lines.span(0, y), at, &self.context);
            }
            if SHORT_CUTS {
                let most = due_from_here.trailing_ones() as usize;
                let (rows, changed) = if sweep.below.gap.simd_eq(0).all_true() {
                    self.step_while_packed(groups, &mut sweep.below, [at, y], most, changes)
                } else {
                    self.step_while_free(groups, &mut sweep.below, [at, y], most, changes)
                };
                if rows > 0 {
                    sweep.y = y + rows;
                    changed_columns |= changed;
                    row += rows;
                    // Another vector may have changed the last row instead, which costs only a needless look.
                    sweep.is_disturbed = ((changes.changed >> (row - 1)) & 1) != 0;
                    continue;
                }
            }
            let changed = self.step(groups, &mut sweep.below, at, y, changes);

            sweep.y = y + 1;
            sweep.is_disturbed = changed.any_true();
            changes.changed |= u64::from(sweep.is_disturbed) << row;
            changed_columns |= changed;
            row += 1;
        }
        changes.columns |= changed_columns.to_bitmask() << at;
        sweep
    }
}
