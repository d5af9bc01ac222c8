use alloc::boxed::Box;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::{Context, SIDE};
use crate::storage::Grid;
use crate::storage::Ranking;
use crate::storage::across::{Bands, cut};
use crate::storage::bounded::zeroed;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{load, ones, starts};
use crate::storage::line::{FLAGS, RANK};
use crate::{Cell, WorldError};

/// The rows of wall under the world: a grain looks two rows down.
const ROWS_BELOW: usize = 2;

/// The indices as the fall left them, which the spread plans on while it rewrites the grid. They are stored row by
/// row inside a frame of walls, so that a neighbour is an unaligned load. A line is copied only when it is needed.
#[derive(Clone)]
pub(super) struct View {
    /// Lines from one row to the next: one of wall, then the strips.
    stride: usize,
    indices: Box<[[u8; SIDE]]>,
    /// For each of those lines, the cells whose fall speed is 0.
    resting: Box<[u64]>,
}

/// One row of the view and its neighbours. Column `x` is at `SIDE + x`.
pub(super) struct Rows<'a> {
    pub(super) above: &'a [u8],
    pub(super) here: &'a [u8],
    pub(super) below: &'a [u8],
    pub(super) two_below: &'a [u8],
    pub(super) resting: &'a [u64],
}

impl View {
    pub(super) fn new(grid: &Grid, ranking: &Ranking) -> Result<Self, WorldError> {
        let stride = grid.strips + 1;
        let lines = (ROWS_BELOW + grid.bands * SIDE + 1) * stride + 1;
        let mut view = Self { stride, indices: zeroed(lines)?, resting: zeroed(lines)? };
        view.reset(ranking);
        Ok(view)
    }

    /// Rebuilds the frame. Every line must then be unseen.
    pub(super) fn reset(&mut self, ranking: &Ranking) {
        self.indices.as_flattened_mut().fill(ranking.wall);
    }

    /// Copies the unseen lines among the rows that `wanted` gives for each band.
    pub(super) fn refresh(&mut self, grid: &mut Grid, context: Context<'_>, wanted: &(dyn Fn(usize) -> u64 + Sync)) {
        let (lines, pitch, strips, stride) = (&*grid.lines, grid.pitch, grid.strips, self.stride);
        let (mut chunks, mut indices, mut resting) =
            (Bands::new(&mut grid.chunks, grid.bands, 1), &mut *self.indices, &mut *self.resting);
        let mut rows = |count| (cut(&mut indices, count * stride), cut(&mut resting, count * stride));
        rows(ROWS_BELOW);
        context.workers.share(
            grid.bands,
            || (chunks.cut(), rows(SIDE)),
            |band, (mut chunks, (indices, resting))| {
                let wanted = wanted(band);
                if wanted == 0 {
                    return;
                }
                dispatch!(lite_cpu::level(), simd => for strip in 0..strips {
                    let chunk = chunks.at(strip, 0);
                    for row in ones(chunk.stale_for_spread & wanted) {
                        let line = lines.at(strip * pitch + band * SIDE + row);
                        *indices.at_mut(row * stride + 1 + strip) = line.0[RANK];
                        *resting.at_mut(row * stride + 1 + strip) = resting_bits(simd, &line.0[FLAGS]);
                    }
                    chunk.stale_for_spread &= !wanted;
                });
            },
        );
    }

    #[inline(always)]
    pub(super) fn around(&self, y: usize) -> Rows<'_> {
        // The next row's line of wall closes this one on the right.
        let row = |row: usize| self.indices.span(row * self.stride, self.stride + 1).as_flattened();
        Rows {
            two_below: row(y),
            below: row(y + 1),
            here: row(y + 2),
            above: row(y + 3),
            resting: self.resting.span((y + 2) * self.stride, self.stride + 1),
        }
    }
}

#[inline(always)]
fn resting_bits<S: Simd>(simd: S, flags: &[u8; SIDE]) -> u64 {
    let mut bits = 0;
    for at in starts::<S>() {
        bits |= (load(simd, flags, at) & Cell::SPEED_MASK).simd_eq(0).to_bitmask() << at;
    }
    bits
}
