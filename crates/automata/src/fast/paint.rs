//! Colours lines of the grid into a picture.

use alloc::vec::Vec;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::grid::{FLAGS, INDEX, LIFE, Line};
use super::lanes::{load, only, splat, starts};
use super::order::Order;
use super::{Engine, SIDE};
use crate::color::{FADE_STEPS, SHADES};
use crate::{Cell, Materials, Rect};

type Pixel = [u8; 4];

/// Each index's colours, by shade. The length is a power of two, so that a mask replaces the bounds check.
pub(super) fn shades(materials: &Materials, order: &Order) -> Vec<[Pixel; SHADES]> {
    let mut shades = alloc::vec![[[0; 4]; SHADES]; materials.iter().count().next_power_of_two()];
    for (id, material) in materials.iter() {
        for (shade, pixel) in (0..).zip(&mut shades[usize::from(order.index(id))]) {
            *pixel = material.shade(shade);
        }
    }
    shades
}

impl Engine {
    /// Colours `area` into a picture of the whole world, top row first.
    pub(crate) fn paint(&self, area: Rect, picture: &mut [Pixel]) {
        dispatch!(lite_cpu::level(), simd => self.paint_with(simd, area, picture));
    }

    #[inline(always)]
    fn paint_with<S: Simd>(&self, simd: S, area: Rect, picture: &mut [Pixel]) {
        let shades = self.shades.as_flattened();
        let Some(mask) = shades.len().checked_sub(1) else { return };
        let [width, height] = self.grid.size;
        let [columns, rows] = [0, 1].map(|axis| area.span(axis).start as usize..area.span(axis).end as usize);
        for y in rows.rev() {
            let row = &mut picture[(height - 1 - y) * width..][..width];
            for strip in columns.start / SIDE..columns.end.div_ceil(SIDE) {
                let (start, end) = (columns.start.max(strip * SIDE), columns.end.min(strip * SIDE + SIDE));
                let line = &self.grid.lines[strip * self.grid.pitch + y];
                let pixels = &mut row[start..end];
                match keys(simd, line, self.order.air) {
                    None => pixels.fill(shades[usize::from(self.order.air) * SHADES]),
                    Some(keys) => {
                        for (pixel, &key) in pixels.iter_mut().zip(&keys[start % SIDE..]) {
                            *pixel = shades[usize::from(key) & mask];
                        }
                    }
                }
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
    for at in starts::<S>() {
        let life = load(simd, &line.0[LIFE], at);
        let fade = only::<S>(life.simd_ne(0), splat(simd, FADE_STEPS).saturating_sub(life) & !3);
        let shade = (fade + fade) | load(simd, &line.0[FLAGS], at) >> Cell::VARIANT_SHIFT;
        let (indices, shades) = (load(simd, &line.0[INDEX], at).widen(), shade.widen());
        let half = S::u16s::LEN;
        (indices.0 << SHADES.ilog2() | shades.0).store_slice(&mut keys[at..][..half]);
        (indices.1 << SHADES.ilog2() | shades.1).store_slice(&mut keys[at + half..][..half]);
    }
    Some(keys)
}
