//! Copies the planes of a chunk into a tile, and back.
//!
//! A tile's margin must show the planes as they were before the round, but the chunks to its left and under it have
//! been written by then. So the columns to the left are kept in *rims*, and the rows under it in [`Kept`]. The columns
//! just beyond both ends of a share are copied to rims before any thread starts.

use core::ops::Range;

use fearless_simd::i16x8;
use fearless_simd::prelude::*;

use super::tile::{LANES, Layer, MARGIN, Tile, WIDTH, Words, X, Y, index, is_liquid, only, widen};
use crate::fast::SIDE;
use crate::planes::Plane;
use crate::rules::waves::numbers::{
    FULL_TIMER, LEAST_FILL, SPEED_LIMIT, STILL_SPEED, STILL_SURFACE_SPEED, SUCTION_LIMIT,
};
use crate::rules::waves::{Kind, Surface};
use crate::storage::line::{HIGH, LOW, PlaneLine};

/// The planes of the field, in the order of the arrays here.
pub(super) const PLANES: [Plane; 4] = [Plane::FlowX, Plane::FlowY, Plane::Pressure, Plane::Surface];
const PRESSURE: usize = 2;
const SURFACE: usize = 3;
/// What each stores in place of 0.
const AT_REST: [i16; PLANES.len()] = [SPEED_LIMIT, SPEED_LIMIT, SUCTION_LIMIT, -LEAST_FILL];
/// The bits of a [`Surface`] that are its fill. A tile keeps no others.
const FILL_BITS: i16 = (1 << Surface::SEEN_SHIFT) - 1;

/// For each plane, the columns of a margin in one row, as a tile holds them.
pub(super) type Rim = [[i16; MARGIN]; PLANES.len()];

/// For each plane, the rows of a tile that are the bottom margin of the tile above it.
pub(super) type Kept = [[i16; MARGIN * WIDTH]; PLANES.len()];

pub(super) fn rim_of(planes: &[&mut [PlaneLine]; PLANES.len()], line: usize, first_column: usize) -> Rim {
    core::array::from_fn(|number| {
        let bits = if number == SURFACE { FILL_BITS } else { -1 };
        let value = |column| planes[number][line].value(PLANES[number], first_column + column) as i16;
        core::array::from_fn(|column| (value(column) & bits) - AT_REST[number])
    })
}

/// A share's part of the planes. A chunk is given by its strip in the share, and its band.
pub(super) struct Planes<'a> {
    pub(super) lines: [&'a mut [PlaneLine]; PLANES.len()],
    /// By row: the columns to the left of the strip under way.
    pub(super) left_rims: &'a mut [Rim],
    /// By row: the columns to the right of the last strip.
    pub(super) right_rims: &'a [Rim],
    pub(super) pitch: usize,
    pub(super) bands: usize,
}

impl Planes<'_> {
    /// Copies the planes into a tile, and saves what the chunks above and to the right will need of them. Rows that are
    /// far from liquid, and chunks that are not active, may leave garbage in a tile, which no rule reads. So may the
    /// fill of a chunk that has no surface.
    #[inline(always)]
    pub(super) fn read<S: Simd>(
        &mut self,
        simd: S,
        tile: &mut Tile,
        chunk @ [_, band]: [usize; 2],
        kept: &mut Kept,
        has_kept: bool,
        may_have_surface: bool,
    ) {
        let rows = tile.rows(4, MARGIN);
        let first = rows.start.max(if band == 0 || has_kept { MARGIN } else { 0 });
        let end = rows.end.min(if band + 1 == self.bands { MARGIN + SIDE } else { WIDTH }).max(first);

        let [rightward, upward] = &mut tile.speed;
        let layers = [rightward, upward, &mut tile.pressure, &mut tile.fill];
        let count = if may_have_surface { PLANES.len() } else { SURFACE };
        for (number, layer) in layers.into_iter().enumerate().take(count) {
            if has_kept {
                layer.0[index(0, 0)..index(0, MARGIN)].copy_from_slice(&kept[number]);
            }
            if number == SURFACE {
                self.read_rows::<S, true>(simd, number, layer, chunk, first..end);
            } else {
                self.read_rows::<S, false>(simd, number, layer, chunk, first..end);
            }
            kept[number].copy_from_slice(&layer.0[index(0, SIDE)..index(0, SIDE + MARGIN)]);
            for (row, rim) in (MARGIN..).zip(&mut self.left_rims[band * SIDE..][..SIDE]) {
                rim[number].copy_from_slice(&layer.0[index(SIDE, row)..][..MARGIN]);
            }
        }
    }

    #[inline(always)]
    fn read_rows<S: Simd, const IS_FILL: bool>(
        &self,
        simd: S,
        number: usize,
        layer: &mut Layer,
        [strip, band]: [usize; 2],
        rows: Range<usize>,
    ) {
        let at_rest = AT_REST[number];
        let ys = band * SIDE + rows.start - MARGIN..band * SIDE + rows.end - MARGIN;
        let lines = &self.lines[number][strip * self.pitch..];
        let rows = layer.0[index(0, rows.start)..index(0, rows.end)].as_chunks_mut::<WIDTH>().0;

        for ((row, line), rim) in rows.iter_mut().zip(&lines[ys.clone()]).zip(&self.left_rims[ys.clone()]) {
            row[..MARGIN].copy_from_slice(&rim[number]);
            for column in (0..SIDE).step_by(LANES) {
                (stored::<S, IS_FILL>(simd, line, column) - at_rest).store_slice(&mut row[MARGIN + column..][..LANES]);
            }
        }

        // The right margin has a loop of its own. It is seldom in the cache, and a short loop waits for many rows at once.
        match lines.get(self.pitch + ys.start..self.pitch + ys.end) {
            Some(next_strip) => {
                for (row, line) in rows.iter_mut().zip(next_strip) {
                    let values = match IS_FILL {
                        true => stored::<S, true>(simd, line, 0).split().0,
                        false => i16x8::from_slice(simd, &line.whole()[..MARGIN]),
                    };
                    (values - at_rest).store_slice(&mut row[MARGIN + SIDE..]);
                }
            }
            None => {
                for (row, rim) in rows.iter_mut().zip(&self.right_rims[ys]) {
                    row[MARGIN + SIDE..].copy_from_slice(&rim[number]);
                }
            }
        }
    }

    /// The lines of a chunk that hold these rows of its tile.
    #[inline(always)]
    fn lines_of(&self, [strip, band]: [usize; 2], rows: &Range<usize>) -> Range<usize> {
        let first = strip * self.pitch + band * SIDE;
        first + rows.start - MARGIN..first + rows.end - MARGIN
    }

    /// Copies the speeds and pressures of a tile's chunk back.
    #[inline(always)]
    pub(super) fn write_flow<S: Simd>(&mut self, simd: S, tile: &Tile, chunk: [usize; 2], air: u8) {
        let rows = tile.own_rows();
        self.clear_rows(tile, chunk, 0..rows.start - MARGIN, air);
        self.clear_rows(tile, chunk, rows.end - MARGIN..SIDE, air);
        let lines = self.lines_of(chunk, &rows);
        for (number, layer) in [&tile.speed[X], &tile.speed[Y], &tile.pressure].into_iter().enumerate() {
            let at_rest = AT_REST[number];
            let values = layer.0[index(0, rows.start)..].as_chunks::<WIDTH>().0;
            for (line, row) in self.lines[number][lines.clone()].iter_mut().zip(values) {
                for column in (0..SIDE).step_by(LANES) {
                    let words = Words::from_slice(simd, &row[MARGIN + column..][..LANES]);
                    (words + at_rest).store_slice(&mut line.whole_mut()[column..][..LANES]);
                }
            }
        }
    }

    /// Copies its fills back, and updates its timers.
    #[inline(always)]
    pub(super) fn write_surface<S: Simd, const PLAIN: bool>(&mut self, simd: S, tile: &Tile, chunk: [usize; 2]) {
        let rows = tile.own_rows();
        let lines = self.lines_of(chunk, &rows);
        for (line, row) in self.lines[SURFACE][lines].iter_mut().zip(rows) {
            let first = index(MARGIN, row.min(WIDTH - 1));
            for left in [0, 2 * LANES] {
                let right = left + LANES;
                let left_bits = tile.surface_bits::<S, PLAIN>(first + left, widen(simd, &line.0[HIGH], left));
                let right_bits = tile.surface_bits::<S, PLAIN>(first + right, widen(simd, &line.0[HIGH], right));
                let (low, high) = left_bits.to_bytes().deinterleave(right_bits.to_bytes());
                low.store_slice(&mut line.0[LOW][left..][..2 * LANES]);
                high.store_slice(&mut line.0[HIGH][left..][..2 * LANES]);
            }
        }
    }

    /// Puts the field at rest in rows of a chunk that are far from any liquid. What is solid keeps its pressure.
    #[inline(always)]
    pub(super) fn clear_rows(&mut self, tile: &Tile, [strip, band]: [usize; 2], rows: Range<usize>, air: u8) {
        for row in rows {
            let line = strip * self.pitch + band * SIDE + row;
            for number in [X, Y, SURFACE] {
                self.lines[number][line] = PlaneLine::filled(PLANES[number], AT_REST[number] as u16);
            }
            let ranks = &tile.ranks[index(MARGIN, MARGIN + row)..][..SIDE];
            for (pressure, &rank) in self.lines[PRESSURE][line].whole_mut().iter_mut().zip(ranks) {
                *pressure = if rank <= air { AT_REST[PRESSURE] } else { *pressure };
            }
        }
    }
}

/// A vector of a line's values, from `column` on.
#[inline(always)]
fn stored<S: Simd, const IS_FILL: bool>(simd: S, line: &PlaneLine, column: usize) -> Words<S> {
    if IS_FILL {
        (widen(simd, &line.0[LOW], column) | (widen(simd, &line.0[HIGH], column) << 8)) & FILL_BITS
    } else {
        Words::from_slice(simd, &line.whole()[column..][..LANES])
    }
}

impl Tile {
    /// The rows of the chunk in which the field may not be at rest.
    #[inline(always)]
    fn own_rows(&self) -> Range<usize> {
        let rows = self.rows(2, 0);
        rows.start.min(MARGIN + SIDE)..rows.end.min(MARGIN + SIDE)
    }

    /// The new bits of [`Surface`] for a vector of sites, from their `old` high bytes.
    #[inline(always)]
    fn surface_bits<S: Simd, const PLAIN: bool>(&self, at: usize, old: Words<S>) -> Words<S> {
        let simd = old.token();
        let seen = (old << 8) & (0b1111 << Surface::SEEN_SHIFT);
        if !PLAIN && !is_liquid(self.kind.get(simd, at)).any_true() {
            return (self.fill.get(simd, at) - LEAST_FILL) | seen;
        }
        let [rightward, upward] = &self.speed;
        let sideways = rightward.get(simd, at).abs().max(rightward.get(simd, at - 1).abs());
        let fastest = sideways.max(upward.get(simd, at).abs()).max(upward.get(simd, at - WIDTH).abs());
        let old_timer = old >> (Surface::TIMER_SHIFT - 8);
        let mut still = Words::splat(simd, STILL_SPEED);
        if !PLAIN {
            let own = self.kind.get(simd, at);
            for near in [at - 1, at + 1, at - WIDTH, at + WIDTH] {
                let other = self.kind.get(simd, near);
                let is_other = other.simd_ne(own) & other.simd_ne(Kind::WALL.0);
                still = still.max(only(is_other, Words::splat(simd, STILL_SURFACE_SPEED)));
            }
        }
        let starts = fastest.simd_gt(still) & old_timer.simd_gt(-i16::from(self.round.stirs));
        let counted_down = (old_timer - i16::from(self.round.counts_down)).max(0);
        let mut timer = counted_down | only(starts, Words::splat(simd, FULL_TIMER));
        let mut fill = Words::splat(simd, -LEAST_FILL);
        if !PLAIN {
            timer = only(is_liquid(self.kind.get(simd, at)), timer);
            fill += self.fill.get(simd, at);
        }
        fill | seen | (timer << Surface::TIMER_SHIFT)
    }
}
