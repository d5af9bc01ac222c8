//! The ranks as the fall left them, on which the spread plans while it rewrites the grid: the reference's `before`.
//!
//! They are stored row by row inside a frame of walls, so that a vector of neighbours is one unaligned load. A line is
//! copied only when it has changed and is needed.

use alloc::boxed::Box;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::WAKES;
use crate::fast::{Context, SIDE};
use crate::storage::across::{Bands, cut};
use crate::storage::bounded::zeroed;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{load, ones, starts};
use crate::storage::line::{FLAGS, RANK};
use crate::storage::{Grid, Ranking};
use crate::{Cell, WorldError};

/// The cells of wall at each end of a row: one line. Column `x` is at `FRAME + x`.
pub(super) const FRAME: usize = SIDE;
/// The rows of wall under the world. A row reads as far down as a change wakes upward.
const ROWS_BELOW: usize = WAKES.above as usize;
/// The rows of wall over it.
const ROWS_ABOVE: usize = WAKES.below as usize;

#[derive(Clone)]
pub(super) struct View {
    /// Lines from one row to the next: one of wall, then the strips. The next row's wall closes a row on the right.
    stride: usize,
    ranks: Box<[[u8; SIDE]]>,
    /// For each of those lines, the cells whose fall speed is 0.
    resting: Box<[u64]>,
}

/// One row of the view and its neighbours, each with its [`FRAME`].
pub(super) struct Rows<'a> {
    pub(super) above: &'a [u8],
    pub(super) here: &'a [u8],
    pub(super) below: &'a [u8],
    pub(super) two_below: &'a [u8],
    /// For each line of `here`, the cells whose fall speed is 0.
    pub(super) resting: &'a [u64],
}

impl View {
    pub(super) fn new(grid: &Grid, ranking: &Ranking) -> Result<Self, WorldError> {
        let stride = grid.strips + 1;
        let lines = (ROWS_BELOW + grid.bands * SIDE + ROWS_ABOVE) * stride + 1;
        let mut view = Self { stride, ranks: zeroed(lines)?, resting: zeroed(lines)? };
        view.reset(ranking);
        Ok(view)
    }

    /// Rebuilds the frame, and forgets the rest. Every line of the grid must be marked as stale.
    pub(super) fn reset(&mut self, ranking: &Ranking) {
        self.ranks.as_flattened_mut().fill(ranking.wall);
    }

    /// Copies the stale lines among the rows that `wanted` gives for each band.
    pub(super) fn refresh(&mut self, grid: &mut Grid, context: Context<'_>, wanted: &(dyn Fn(usize) -> u64 + Sync)) {
        let Grid { pitch, bands, strips, .. } = *grid;
        let stride = self.stride;
        let lines = &*grid.lines;
        let mut chunks = Bands::new(&mut grid.chunks, bands, 1);
        let mut ranks = &mut *self.ranks;
        let mut resting = &mut *self.resting;
        let mut cut_rows = |count| (cut(&mut ranks, count * stride), cut(&mut resting, count * stride));
        cut_rows(ROWS_BELOW);

        let next_band = |band: usize| (band, chunks.cut(), cut_rows(SIDE));
        context.workers.share(bands, next_band, |(band, mut chunks, (ranks, resting))| {
            let wanted = wanted(band);
            if wanted == 0 {
                return;
            }
            dispatch!(lite_cpu::level(), simd => for strip in 0..strips {
                let chunk = chunks.at(strip, 0);
                for row in ones(chunk.stale_for_spread & wanted) {
                    let line = lines.at(strip * pitch + band * SIDE + row);
                    let place = row * stride + FRAME / SIDE + strip;
                    *ranks.at_mut(place) = line.0[RANK];
                    *resting.at_mut(place) = resting_cells(simd, &line.0[FLAGS]);
                }
                chunk.stale_for_spread &= !wanted;
            });
        });
    }

    /// Row `y` of the world, and its neighbours.
    #[inline]
    pub(super) fn around(&self, y: usize) -> Rows<'_> {
        // To read further, widen the phase's `Wakes`: only rows within those are refreshed.
        const { assert!(ROWS_BELOW >= 2 && ROWS_ABOVE >= 1, "a row reads further than its phase wakes") };
        let here = ROWS_BELOW + y;
        let row = |row: usize| self.ranks.span(row * self.stride, self.stride + 1).as_flattened();
        Rows {
            two_below: row(here - 2),
            below: row(here - 1),
            here: row(here),
            above: row(here + 1),
            resting: self.resting.span(here * self.stride, self.stride + 1),
        }
    }
}

#[inline(always)]
fn resting_cells<S: Simd>(simd: S, flags: &[u8; SIDE]) -> u64 {
    let mut resting = 0;
    for at in starts::<S>() {
        let speed = load(simd, flags, at) & Cell::SPEED_MASK;
        resting |= speed.simd_eq(0).to_bitmask() << at;
    }
    resting
}
