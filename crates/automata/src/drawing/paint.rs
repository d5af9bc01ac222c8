//! Colours lines of the grid into a picture.

use alloc::alloc::{Layout, handle_alloc_error};
use alloc::boxed::Box;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::swatches::Swatches;
use super::{FADE_STEPS, SHADES};
use crate::storage::bounded::zeroed;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{Lanes, load, only, splat, starts, store};
use crate::storage::line::{CellLine, FLAGS, LIFE, RANK};
use crate::storage::{Ranking, SIDE};
use crate::{Cell, Materials, World};

pub(super) type Pixel = [u8; 4];

/// Every colour that a cell can have.
#[derive(Clone)]
pub(crate) struct Colors {
    /// By *key*, which is `rank * SHADES + shade`. The length is a power of two, so that a mask replaces the bounds
    /// check.
    by_key: Box<[Pixel]>,
    swatches: Swatches,
}

impl Colors {
    pub(crate) fn new(materials: &Materials, ranking: &Ranking) -> Self {
        let mut by_key: Box<[Pixel]> = zeroed(materials.count().next_power_of_two() * SHADES)
            .unwrap_or_else(|_| handle_alloc_error(Layout::new::<[Pixel; SHADES]>()));
        for (key, pixel) in by_key.iter_mut().enumerate() {
            let material = materials.of(ranking.id((key / SHADES) as u8));
            *pixel = material.shade((key % SHADES) as u8);
        }
        Self { swatches: Swatches::new(&by_key), by_key }
    }

    /// Colours `pixels` from the cells of a line, starting at `first_column`.
    #[inline(always)]
    fn paint_line<S: Simd>(&self, simd: S, line: &CellLine, first_column: usize, air: u8, pixels: &mut [Pixel]) {
        let by_key = &*self.by_key;
        let Some(key_mask) = by_key.len().checked_sub(1) else { return };

        // 1. Most lines are empty.
        if is_all(simd, line, air) {
            pixels.fill(by_key[(usize::from(air) * SHADES) & key_mask]);
            return;
        }

        // 2. Most others have few materials.
        if pixels.len() == SIDE && self.swatches.paint_line(simd, line, pixels.as_flattened_mut()) {
            return;
        }

        // 3. Any line can be looked up a pixel at a time.
        let keys = keys(simd, line);
        for (pixel, &key) in pixels.iter_mut().zip(keys.span(first_column, SIDE - first_column)) {
            *pixel = by_key[usize::from(key) & key_mask];
        }
    }
}

impl World {
    /// Colours the cells from `low` up to but without `high` into a picture of the whole world, top row first.
    pub(super) fn paint_area(&self, low: [usize; 2], high: [usize; 2], picture: &mut [Pixel]) {
        let grid = &self.storage.grid;
        let [width, height] = grid.size;
        let right = high[0].min(width);
        let top = high[1].min(height);
        let air = self.storage.ranking.air;
        // From the top down, so that the picture is written in order.
        dispatch!(lite_cpu::level(), simd => for y in (low[1]..top).rev() {
            let row_start = (height - 1 - y) * width;
            let mut x = low[0];
            while x < right {
                let strip = x / SIDE;
                let end = right.min((strip + 1) * SIDE);
                let line = grid.lines.at(strip * grid.pitch + y);
                self.colors.paint_line(simd, line, x % SIDE, air, picture.span_mut(row_start + x, end - x));
                x = end;
            }
        });
    }

    /// Colours each chunk's dirty rectangle.
    pub(super) fn paint_dirty(&self, picture: &mut [Pixel]) {
        // The coordinate of the lowest set bit of a chunk, and the one after the highest.
        let start = |chunk: usize, bits: u64| chunk * SIDE + bits.trailing_zeros() as usize;
        let end = |chunk: usize, bits: u64| (chunk + 1) * SIDE - bits.leading_zeros() as usize;
        for band in (0..self.storage.grid.bands).rev() {
            for strip in 0..self.storage.grid.strips {
                let [columns, rows] = self.storage.chunk([strip, band]).dirty();
                if rows != 0 {
                    let low = [start(strip, columns), start(band, rows)];
                    let high = [end(strip, columns), end(band, rows)];
                    self.paint_area(low, high, picture);
                }
            }
        }
    }
}

/// Whether every cell of a line has this rank.
#[inline(always)]
fn is_all<S: Simd>(simd: S, line: &CellLine, rank: u8) -> bool {
    let mut is_all = true;
    for at in starts::<S>() {
        is_all &= load(simd, &line.0[RANK], at).simd_eq(rank).all_true();
    }
    is_all
}

/// Each cell's place in [`Colors::by_key`].
#[inline(always)]
fn keys<S: Simd>(simd: S, line: &CellLine) -> [u16; SIDE] {
    let mut keys = [0; SIDE];
    let bytes: &mut [u8; 2 * SIDE] = bytemuck::cast_mut(&mut keys);
    for at in starts::<S>() {
        // This is `shade_of` in each lane. Its `steps / 4 * 8` is twice the steps without their two lowest bits.
        let life = load(simd, &line.0[LIFE], at);
        let steps_faded = only::<S>(life.simd_ne(0), splat(simd, FADE_STEPS).saturating_sub(life) & !0b11);
        let variant = load(simd, &line.0[FLAGS], at) >> Cell::VARIANT_SHIFT;
        let shade = (steps_faded + steps_faded) | variant;

        // A key has 16 bits, so each half of the lanes fills a vector.
        let (first_ranks, last_ranks) = load(simd, &line.0[RANK], at).widen();
        let (first_shades, last_shades) = shade.widen();
        store::<S>(((first_ranks << SHADES.ilog2()) | first_shades).to_bytes(), bytes, 2 * at);
        store::<S>(((last_ranks << SHADES.ilog2()) | last_shades).to_bytes(), bytes, 2 * at + Lanes::<S>::LEN);
    }
    keys
}
