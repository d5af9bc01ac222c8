use alloc::vec::Vec;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::across::bands;
use super::grid::{FLAGS, Grid, INDEX};
use super::lanes::{load, ones, starts};
use super::order::Order;
use super::{Context, SIDE};
use crate::bounded::filled;
use crate::{Cell, WorldError};

/// The rows of wall under the world: a grain looks two rows down.
const ROWS_BELOW: usize = 2;

/// The indices as the fall left them, which the spread plans on while it rewrites the grid. They are stored row by
/// row inside a frame of walls, so that a neighbour is an unaligned load. A line is copied only when it is needed.
#[derive(Clone)]
pub(super) struct View {
    /// Lines from one row to the next: one of wall, then the strips.
    stride: usize,
    indices: Vec<[u8; SIDE]>,
    /// For each of those lines, the cells whose fall speed is 0.
    resting: Vec<u64>,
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
    pub(super) fn new(grid: &Grid, order: &Order) -> Result<Self, WorldError> {
        let stride = grid.strips + 1;
        let lines = (ROWS_BELOW + grid.bands * SIDE + 1) * stride + 1;
        Ok(Self { stride, indices: filled([order.wall; SIDE], lines)?, resting: filled(0, lines)? })
    }

    /// Rebuilds the frame. Every line must then be unseen.
    pub(super) fn reset(&mut self, order: &Order) {
        self.indices.fill([order.wall; SIDE]);
    }

    /// Copies the unseen lines among the rows that `wanted` gives for each band.
    pub(super) fn refresh(&mut self, grid: &mut Grid, context: Context<'_>, wanted: &(dyn Fn(usize) -> u64 + Sync)) {
        let Grid { lines, chunks, pitch, strips, .. } = grid;
        let (lines, pitch, strips, stride) = (&*lines, *pitch, *strips, self.stride);
        let indices = self.indices[ROWS_BELOW * stride..].chunks_exact_mut(SIDE * stride);
        let resting = self.resting[ROWS_BELOW * stride..].chunks_exact_mut(SIDE * stride);
        let items = bands(chunks, grid.bands, 1).zip(indices.zip(resting)).enumerate();
        context.workers.for_each(items, |(band, (mut chunks, (indices, resting)))| {
            let wanted = wanted(band);
            if wanted == 0 {
                return;
            }
            dispatch!(lite_cpu::level(), simd => for strip in 0..strips {
                let chunk = chunks.at(strip, 0);
                for row in ones(chunk.unseen & wanted) {
                    let line = &lines[strip * pitch + band * SIDE + row];
                    indices[row * stride + 1 + strip] = line.0[INDEX];
                    resting[row * stride + 1 + strip] = resting_bits(simd, &line.0[FLAGS]);
                }
                chunk.unseen &= !wanted;
            });
        });
    }

    #[inline(always)]
    pub(super) fn around(&self, y: usize) -> Rows<'_> {
        // The next row's line of wall closes this one on the right.
        let span = |row: usize| row * self.stride..(row + 1) * self.stride + 1;
        let row = |row: usize| self.indices[span(row)].as_flattened();
        Rows {
            two_below: row(y),
            below: row(y + 1),
            here: row(y + 2),
            above: row(y + 3),
            resting: &self.resting[span(y + 2)],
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
