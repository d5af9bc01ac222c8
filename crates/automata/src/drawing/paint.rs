//! Colours lines of the grid into a picture.

use alloc::alloc::{Layout, handle_alloc_error};
use alloc::boxed::Box;
use core::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16};

use super::{FADE_STEPS, SHADES};
use crate::storage::bounded::zeroed;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{load, only, splat, starts, store};
use crate::storage::line::{CellLine, FLAGS, LIFE, RANK};
use crate::storage::{Ranking, SIDE};
use crate::{Cell, Materials, World};

type Pixel = [u8; 4];

/// Two neighbouring indices' unfaded colours, as a block of 16 bytes for each channel: what one shuffle looks up.
type Swatch = [[u8; 16]; 4];

/// The most swatches in a vector for which shuffles beat looking up each pixel.
const MAX_SWATCHES: usize = 5;
/// On wasm the shuffles are left out, for their size.
const USES_SWATCHES: bool = !cfg!(target_family = "wasm");

#[derive(Clone)]
pub(crate) struct Colors {
    /// By index and shade. The length is a power of two, so that a mask replaces the bounds check.
    shades: Box<[Pixel]>,
    swatches: Box<[Swatch]>,
}

impl Colors {
    pub(crate) fn new(materials: &Materials, ranking: &Ranking) -> Self {
        let mut shades: Box<[Pixel]> = zeroed(materials.count().next_power_of_two() * SHADES)
            .unwrap_or_else(|_| handle_alloc_error(Layout::new::<[Pixel; SHADES]>()));
        for (key, pixel) in shades.iter_mut().enumerate() {
            *pixel = materials.of(ranking.id((key / SHADES) as u8)).shade((key % SHADES) as u8);
        }
        let swatch = |pair: &[Pixel]| from_fn(|channel| from_fn(|at| pair[at / 8 * SHADES + at % 8][channel]));
        let swatches = if USES_SWATCHES { shades.chunks(2 * SHADES).map(swatch).collect() } else { Box::default() };
        Self { shades, swatches }
    }

    /// Colours a whole line by shuffles. Returns false, leaving it unfinished, if it has fading cells or many materials.
    #[inline(always)]
    fn shuffle<S: Simd>(&self, simd: S, line: &CellLine, pixels: &mut [u8]) -> bool {
        for at in starts::<S>() {
            if (load(simd, &line.0[LIFE], at) - 1).simd_lt(FADE_STEPS).any_true() {
                return false;
            }
            let indices = load(simd, &line.0[RANK], at);
            let (pairs, entries) =
                (indices >> 1, (indices & 1) << 3 | load(simd, &line.0[FLAGS], at) >> Cell::VARIANT_SHIFT);
            let (mut channels, mut left) = ([splat(simd, 0); 4], u64::MAX >> (SIDE - S::u8s::LEN));
            for _ in 0..MAX_SWATCHES {
                let pair = line.0[RANK][(at + left.trailing_zeros() as usize) % SIDE] >> 1;
                let is_of_pair = pairs.simd_eq(pair);
                for (channel, block) in channels.iter_mut().zip(self.swatches.at(pair.into())) {
                    let block = S::u8s::block_splat(u8x16::load_array_ref(simd, block));
                    *channel = is_of_pair.select(block.swizzle_dyn_within_blocks(entries), *channel);
                }
                left &= !is_of_pair.to_bitmask();
                if left == 0 {
                    break;
                }
            }
            if left != 0 {
                return false;
            }
            let (red_green, blue_alpha) = (channels[0].interleave(channels[1]), channels[2].interleave(channels[3]));
            let first = S::u16s::from_bytes(red_green.0).interleave(S::u16s::from_bytes(blue_alpha.0));
            let second = S::u16s::from_bytes(red_green.1).interleave(S::u16s::from_bytes(blue_alpha.1));
            for (quarter, words) in [first.0, first.1, second.0, second.1].iter().enumerate() {
                store::<S>(words.to_bytes(), pixels, 4 * at + quarter * S::u8s::LEN);
            }
        }
        true
    }
}

impl World {
    /// Colours the cells from `low` up to but without `high` into a picture of the whole world, top row first.
    pub(super) fn paint_area(&self, low: [usize; 2], high: [usize; 2], picture: &mut [Pixel]) {
        dispatch!(lite_cpu::level(), simd => self.paint_with(simd, low, high, picture));
    }

    /// Colours each chunk's dirty rectangle.
    pub(super) fn paint_dirty(&self, picture: &mut [Pixel]) {
        for band in (0..self.storage.grid.bands).rev() {
            for strip in 0..self.storage.grid.strips {
                let [columns, rows] = self.storage.chunk([strip, band]).dirty();
                let low = |at: usize, bits: u64| at * SIDE + bits.trailing_zeros() as usize;
                let high = |at: usize, bits: u64| at * SIDE + SIDE - bits.leading_zeros() as usize;
                if rows != 0 {
                    self.paint_area(
                        [low(strip, columns), low(band, rows)],
                        [high(strip, columns), high(band, rows)],
                        picture,
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn paint_with<S: Simd>(&self, simd: S, low: [usize; 2], high: [usize; 2], picture: &mut [Pixel]) {
        let shades = &*self.colors.shades;
        let Some(mask) = shades.len().checked_sub(1) else { return };
        let [width, height] = self.storage.grid.size;
        for y in (low[1]..high[1].min(height)).rev() {
            let (row, mut x) = ((height - 1 - y) * width, low[0]);
            while x < high[0].min(width) {
                let end = high[0].min(width).min(x / SIDE * SIDE + SIDE);
                let line = self.storage.grid.lines.at(x / SIDE * self.storage.grid.pitch + y);
                let pixels = picture.span_mut(row + x, end - x);
                if is_all(simd, line, self.storage.ranking.air) {
                    pixels.fill(shades[(usize::from(self.storage.ranking.air) * SHADES) & mask]);
                } else if !(USES_SWATCHES
                    && end - x == SIDE
                    && self.colors.shuffle(simd, line, pixels.as_flattened_mut()))
                {
                    for (pixel, &key) in pixels.iter_mut().zip(keys(simd, line).span(x % SIDE, SIDE - x % SIDE)) {
                        *pixel = shades[usize::from(key) & mask];
                    }
                }
                x = end;
            }
        }
    }
}

#[inline(always)]
fn is_all<S: Simd>(simd: S, line: &CellLine, index: u8) -> bool {
    let mut is_all = true;
    for at in starts::<S>() {
        is_all &= load(simd, &line.0[RANK], at).simd_eq(index).all_true();
    }
    is_all
}

/// Each cell's place in the table of shades.
#[inline(always)]
fn keys<S: Simd>(simd: S, line: &CellLine) -> [u16; SIDE] {
    let mut keys = [0; SIDE];
    let bytes: &mut [u8; 2 * SIDE] = bytemuck::cast_mut(&mut keys);
    for at in starts::<S>() {
        let life = load(simd, &line.0[LIFE], at);
        let fade = only::<S>(life.simd_ne(0), splat(simd, FADE_STEPS).saturating_sub(life) & !3);
        let shade = (fade + fade) | load(simd, &line.0[FLAGS], at) >> Cell::VARIANT_SHIFT;
        let (indices, shades) = (load(simd, &line.0[RANK], at).widen(), shade.widen());
        store::<S>((indices.0 << SHADES.ilog2() | shades.0).to_bytes(), bytes, 2 * at);
        store::<S>((indices.1 << SHADES.ilog2() | shades.1).to_bytes(), bytes, 2 * at + S::u8s::LEN);
    }
    keys
}
