//! The ranks as the fall left them, on which the spread plans while it rewrites the grid: the reference's `before`.
//!
//! They are stored row by row inside a frame of walls, so that a vector of neighbours is one unaligned load. A line is
//! copied only when it has changed and is needed.
//!
//! Each band has a view of its own, with a *border*: copies of the nearest rows of the bands over and under it. So only
//! the borders must be copied before any band starts. A band copies its own rows just before it spreads them, which
//! also brings its cells into the cache.

use alloc::boxed::Box;

use fearless_simd::prelude::*;

use super::WAKES;
use crate::fast::SIDE;
use crate::storage::across::cut;
use crate::storage::bounded::zeroed;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{load, starts};
use crate::storage::line::{ByteLine, CellLine, FLAGS, RANK};
use crate::storage::{Grid, Ranking};
use crate::{Cell, WorldError};

/// The cells of wall at each end of a row: one line. Column `x` is at `FRAME + x`.
pub(super) const FRAME: usize = SIDE;
/// The rows of border under a band. A row reads as far down as a change wakes upward.
const ROWS_BELOW: usize = WAKES.above as usize;
/// The rows of border over it.
const ROWS_ABOVE: usize = WAKES.below as usize;
const ROWS: usize = ROWS_BELOW + SIDE + ROWS_ABOVE;

/// The views of all bands, bottom first.
#[derive(Clone)]
pub(super) struct Views {
    /// Lines from one row to the next: one of wall, then the strips. The next row's wall closes a row on the right.
    stride: usize,
    /// Lines from one band to the next.
    pitch: usize,
    ranks: Box<[ByteLine]>,
    /// For each of those lines, the cells whose fall speed is 0.
    resting: Box<[u64]>,
}

/// One band's part of the [`Views`].
pub(super) struct View<'a> {
    stride: usize,
    ranks: &'a mut [ByteLine],
    resting: &'a mut [u64],
}

/// One row of a view and its neighbours, each with its [`FRAME`].
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub(super) above: &'a [u8],
    pub(super) here: &'a [u8],
    pub(super) below: &'a [u8],
    pub(super) two_below: &'a [u8],
    /// A bit for each cell of `here`, eight to a byte: its fall speed is 0.
    pub(super) resting: &'a [u8],
}

impl Views {
    pub(super) fn new(grid: &Grid, ranking: &Ranking) -> Result<Self, WorldError> {
        let stride = grid.strips + 1;
        let pitch = ROWS * stride + 1;
        let lines = grid.bands * pitch;
        let mut views = Self { stride, pitch, ranks: zeroed(lines)?, resting: zeroed(lines)? };
        views.reset(ranking);
        Ok(views)
    }

    /// Rebuilds the frame, and forgets the rest. Every line of the grid must be marked as stale.
    pub(super) fn reset(&mut self, ranking: &Ranking) {
        bytemuck::cast_slice_mut(&mut self.ranks).fill(ranking.wall);
    }

    /// Copies the rows of a band's border that its `due_rows` read.
    pub(super) fn copy_border(&mut self, grid: &Grid, band: usize, due_rows: u64) {
        let first = if due_rows << (SIDE - ROWS_BELOW) != 0 { 0 } else { ROWS_BELOW };
        let end = if due_rows >> (SIDE - ROWS_ABOVE) != 0 { ROWS_BELOW + ROWS_ABOVE } else { ROWS_BELOW };
        for number in first..end {
            let row = if number < ROWS_BELOW { number } else { number + SIDE };
            // Beyond the world the walls stay. A row under it wraps round to a huge number.
            let y = (band * SIDE + row).wrapping_sub(ROWS_BELOW);
            if y >= grid.size[1] {
                continue;
            }
            for strip in 0..grid.strips {
                let place = band * self.pitch + row * self.stride + FRAME / SIDE + strip;
                self.ranks.at_mut(place).0 = grid.lines.at(strip * grid.pitch + y).0[RANK];
            }
        }
    }

    /// Gives a function that returns the view of the next band each time that it is called.
    #[inline(always)]
    pub(super) fn in_turn<'a>(&'a mut self) -> impl FnMut() -> View<'a> + Send {
        let Self { stride, pitch, .. } = *self;
        let mut ranks = &mut *self.ranks;
        let mut resting = &mut *self.resting;
        move || View { stride, ranks: cut(&mut ranks, pitch), resting: cut(&mut resting, pitch) }
    }
}

impl View<'_> {
    /// Copies a line of the band.
    #[inline(always)]
    pub(super) fn copy<S: Simd>(&mut self, simd: S, line: &CellLine, strip: usize, row: usize) {
        let place = (ROWS_BELOW + row) * self.stride + FRAME / SIDE + strip;
        self.ranks.at_mut(place).0 = line.0[RANK];
        *self.resting.at_mut(place) = resting_cells(simd, &line.0[FLAGS]);
    }

    /// A row of the band, and its neighbours.
    #[inline(always)]
    pub(super) fn around(&self, row: usize) -> Rows<'_> {
        // To read further, widen the phase's `Wakes`: only rows within those are copied.
        const { assert!(ROWS_BELOW >= 2 && ROWS_ABOVE >= 1, "a row reads further than its phase wakes") };
        let here = ROWS_BELOW + row;
        let row = |row: usize| bytemuck::cast_slice(self.ranks.span(row * self.stride, self.stride + 1));
        Rows {
            two_below: row(here - 2),
            below: row(here - 1),
            here: row(here),
            above: row(here + 1),
            resting: bytemuck::cast_slice(self.resting.span(here * self.stride, self.stride + 1)),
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
