//! Colours lines of the grid into a picture.

use alloc::alloc::{Layout, handle_alloc_error};
use alloc::boxed::Box;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::grid::{FLAGS, INDEX, LIFE, Line};
use super::lanes::{load, only, splat, starts, store};
use super::order::Order;
use super::{Engine, SIDE};
use crate::bounded::zeroed;
use crate::color::{FADE_STEPS, SHADES};
use crate::indexing::Indexing;
use crate::{Cell, Materials};

type Pixel = [u8; 4];

/// Each index's colours, by shade. The length is a power of two, so that a mask replaces the bounds check.
pub(super) fn shades(materials: &Materials, order: &Order) -> Box<[[Pixel; SHADES]]> {
    let mut shades: Box<[[Pixel; SHADES]]> = zeroed(materials.count().next_power_of_two())
        .unwrap_or_else(|_| handle_alloc_error(Layout::new::<[Pixel; SHADES]>()));
    for (index, shades) in shades.iter_mut().enumerate() {
        let material = materials.of(order.id(index as u8));
        shades.iter_mut().enumerate().for_each(|(shade, pixel)| *pixel = material.shade(shade as u8));
    }
    shades
}

impl Engine {
    /// Colours the cells from `low` up to but without `high` into a picture of the whole world, top row first.
    pub(crate) fn paint(&self, low: [usize; 2], high: [usize; 2], picture: &mut [Pixel]) {
        dispatch!(lite_cpu::level(), simd => self.paint_with(simd, low, high, picture));
    }

    /// Colours each chunk's dirty rectangle.
    pub(crate) fn paint_dirty(&self, picture: &mut [Pixel]) {
        for band in (0..self.grid.bands).rev() {
            for strip in 0..self.grid.strips {
                let [columns, rows] = self.chunk([strip, band]).dirty();
                let low = |at: usize, bits: u64| at * SIDE + bits.trailing_zeros() as usize;
                let high = |at: usize, bits: u64| at * SIDE + SIDE - bits.leading_zeros() as usize;
                if rows != 0 {
                    self.paint(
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
        let shades = self.shades.as_flattened();
        let Some(mask) = shades.len().checked_sub(1) else { return };
        let [width, height] = self.grid.size;
        for y in (low[1]..high[1].min(height)).rev() {
            let (row, mut x) = ((height - 1 - y) * width, low[0]);
            while x < high[0].min(width) {
                let end = high[0].min(width).min(x / SIDE * SIDE + SIDE);
                let line = self.grid.lines.at(x / SIDE * self.grid.pitch + y);
                let pixels = picture.span_mut(row + x, end - x);
                match keys(simd, line, self.order.air) {
                    None => pixels.fill(shades[(usize::from(self.order.air) * SHADES) & mask]),
                    Some(keys) => {
                        for (pixel, &key) in pixels.iter_mut().zip(keys.span(x % SIDE, SIDE - x % SIDE)) {
                            *pixel = shades[usize::from(key) & mask];
                        }
                    }
                }
                x = end;
            }
        }
    }
}

/// Each cell's place in the table of shades, or `None` for a line of air.
#[inline(always)]
fn keys<S: Simd>(simd: S, line: &Line, air: u8) -> Option<[u16; SIDE]> {
    let mut is_air = true;
    for at in starts::<S>() {
        is_air &= load(simd, &line.0[INDEX], at).simd_eq(air).all_true();
    }
    if is_air {
        return None;
    }
    let mut keys = [0; SIDE];
    let bytes: &mut [u8; 2 * SIDE] = bytemuck::cast_mut(&mut keys);
    for at in starts::<S>() {
        let life = load(simd, &line.0[LIFE], at);
        let fade = only::<S>(life.simd_ne(0), splat(simd, FADE_STEPS).saturating_sub(life) & !3);
        let shade = (fade + fade) | load(simd, &line.0[FLAGS], at) >> Cell::VARIANT_SHIFT;
        let (indices, shades) = (load(simd, &line.0[INDEX], at).widen(), shade.widen());
        store::<S>((indices.0 << SHADES.ilog2() | shades.0).to_bytes(), bytes, 2 * at);
        store::<S>((indices.1 << SHADES.ilog2() | shades.1).to_bytes(), bytes, 2 * at + S::u8s::LEN);
    }
    Some(keys)
}
