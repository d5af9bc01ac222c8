//! Conduction and changes of phase, in one sweep up each strip.

use alloc::boxed::Box;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x64, u16x32};

use super::schedule::mark_due;
use super::{Activity, Context, SIDE};
use crate::planes::Plane;
use crate::rules::Phase;
use crate::rules::heat_flow;
use crate::storage::Grid;
use crate::storage::across::cut;
use crate::storage::bounded::zeroed;
use crate::storage::lanes::{load, ones, starts, store};
use crate::storage::line::{CellLine, HIGH, LOW, PlaneLine, RANK};
use crate::{Temperature, WorldError};

/// A cell's temperature and conductance.
type Contact = [u16; 2];

#[derive(Clone, Default)]
pub(super) struct Conductor {
    /// The first and last cell of each line before the sweep, for the strips on either side to read.
    ends: Box<[[Contact; 2]]>,
}

impl Conductor {
    pub(super) fn new(grid: &Grid) -> Result<Self, WorldError> {
        Ok(Self { ends: zeroed(grid.lines.len())? })
    }

    pub(super) fn run(&mut self, grid: &mut Grid, context: Context<'_>) {
        self.measure_ends(grid, context);
        mark_due(grid, Phase::Conduct.wakes());
        let (ends, pitch, size) = (&self.ends[..], grid.pitch, grid.size);
        let Some(mut heat) = grid.planes.get_mut(Plane::Heat).map(|lines| &mut **lines) else { return };
        let (mut lines, mut chunks) = (&mut *grid.lines, &mut *grid.chunks);
        let next = || (cut(&mut lines, pitch), cut(&mut heat, pitch), cut(&mut chunks, grid.bands));
        context.workers.share(grid.strips, next, |strip, (lines, heat, chunks)| {
            let beside =
                [strip.wrapping_sub(1), strip + 1].map(|other| ends.chunks_exact(pitch).nth(other).unwrap_or(&[]));
            let size = [SIDE.min(size[0] - strip * SIDE), size[1]];
            let mut strip = Strip { lines, heat, beside, size, context };
            dispatch!(lite_cpu::level(), simd => strip.sweep(simd, chunks));
        });
    }

    fn measure_ends(&mut self, grid: &mut Grid, context: Context<'_>) {
        let Some(heat) = grid.planes.get(Plane::Heat) else { return };
        let (lines, pitch) = (&grid.lines, grid.pitch);
        let (mut ends, mut chunks) = (&mut *self.ends, &mut *grid.chunks);
        let next = || (cut(&mut ends, pitch), cut(&mut chunks, grid.bands));
        context.workers.share(grid.strips, next, |strip, (ends, chunks)| {
            for (band, chunk) in chunks.iter_mut().enumerate() {
                for y in ones(core::mem::take(&mut chunk.stale_for_conduct)).map(|row| band * SIDE + row) {
                    let (line, heat) = (&lines[strip * pitch + y], &heat[strip * pitch + y]);
                    let contact =
                        |column| [heat.get(column), context.ranking.conductance.get(line.0[RANK][column]).into()];
                    ends[y] = [contact(0), contact(SIDE - 1)];
                }
            }
        });
    }
}

struct Strip<'a> {
    lines: &'a mut [CellLine],
    heat: &'a mut [PlaneLine],
    /// The ends of the strips to the left and to the right; empty at the edge of the world.
    beside: [&'a [[Contact; 2]]; 2],
    /// The part of the strip that is in the world.
    size: [usize; 2],
    context: Context<'a>,
}

/// A number for each cell of a line: the even columns, then the odd. Bytes part that way without a shuffle.
type Words<S> = [u16x32<S>; 2];

#[derive(Clone, Copy)]
struct Row<S: Simd> {
    temperatures: Words<S>,
    conductances: Words<S>,
}

impl Strip<'_> {
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, chunks: &mut [Activity]) {
        // What flows up into row `next`, worked out before the row under it was rewritten.
        let (mut next, mut rising) = (0, [u16x32::splat(simd, 0); 2]);
        for (band, chunk) in chunks.iter_mut().enumerate() {
            for row in ones(core::mem::take(&mut chunk.due)) {
                let y = band * SIDE + row;
                if y >= self.size[1] {
                    break;
                }
                if next != y {
                    rising = flows_up(self.read(simd, y - 1), self.read(simd, y));
                }
                next = y + 1;

                let (before, first) = (self.heat[y], self.heat[y].get(0));
                let left = self.beside[0].get(y).map_or([first, 0], |ends| ends[1]);
                let right = self.beside[1].get(y).map_or([first, 0], |ends| ends[0]);
                let even = PlaneLine::filled(first);
                let is_even = [left[0], right[0]] == [first; 2]
                    && (rising[0] | rising[1]).simd_eq(0).all_true()
                    && differences(simd, &even, &before) | differences(simd, &even, &self.heat[y + 1]) == 0;
                if !is_even {
                    rising = self.conduct(simd, y, [left, right], rising);
                }

                let suspects = self.suspects(simd, y);
                if is_even && suspects == 0 {
                    continue;
                }
                let changed = if suspects == 0 { 0 } else { self.feel(y, suspects) };
                let changed = changed | differences(simd, &before, &self.heat[y]);
                chunk.mark_changed(u64::from(changed != 0) << row, changed);
            }
        }
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, y: usize) -> Row<S> {
        let mut conductances = [0; SIDE];
        if y < self.size[1] {
            for at in starts::<S>() {
                let indices = load(simd, &self.lines[y].0[RANK], at);
                store::<S>(self.context.ranking.conductance.look_up(simd, indices), &mut conductances, at);
            }
        }
        let mut conductances = u8x64::load_array(simd, conductances);
        if self.size[0] < SIDE {
            let inside = mask8x64::from_bitmask(simd, (1 << self.size[0]) - 1);
            conductances = inside.select(conductances, u8x64::splat(simd, 0));
        }
        let conductances = u16x32::from_bytes(conductances);
        let low = u16x32::from_bytes(u8x64::load_array_ref(simd, &self.heat[y].0[LOW]));
        let high = u16x32::from_bytes(u8x64::load_array_ref(simd, &self.heat[y].0[HIGH]));
        Row { temperatures: transpose([low, high]), conductances: [conductances & 0xFF, conductances >> 8] }
    }

    /// Rewrites a line's temperatures, and returns what flows from it to the line above.
    #[inline(always)]
    fn conduct<S: Simd>(&mut self, simd: S, y: usize, [left, right]: [Contact; 2], from_below: Words<S>) -> Words<S> {
        let row = self.read(simd, y);
        let rising = flows_up(row, self.read(simd, y + 1));
        let Row { temperatures: [even, odd], conductances } = row;
        let into_odd = flow(even, odd, conductances[0].min(conductances[1]));
        let next_conductances = conductances[0].shift_elements_left::<1>(right[1]);
        let out_of_odd = flow(odd, even.shift_elements_left::<1>(right[0]), conductances[1].min(next_conductances));
        let first = self.context.ranking.conductance.get(self.lines[y].0[RANK][0]);
        let entering = heat_flow(left[0], self.heat[y].get(0), left[1].min(first.into()));
        let into_even = out_of_odd.shift_elements_right::<1>(entering.cast_unsigned());

        let [low, high] = transpose([
            even + into_even - into_odd + from_below[0] - rising[0],
            odd + into_odd - out_of_odd + from_below[1] - rising[1],
        ]);
        low.to_bytes().store_array(&mut self.heat[y].0[LOW]);
        high.to_bytes().store_array(&mut self.heat[y].0[HIGH]);
        rising
    }

    /// The cells that are within 32 degrees of a change, or hold their temperature.
    #[inline(always)]
    fn suspects<S: Simd>(&self, simd: S, y: usize) -> u64 {
        let (ranking, mut suspects) = (self.context.ranking, 0);
        for at in starts::<S>() {
            let (indices, high) = (load(simd, &self.lines[y].0[RANK], at), load(simd, &self.heat[y].0[HIGH], at));
            let is_hot = (high + ranking.heat_margin.look_up(simd, indices)).simd_ge(128);
            suspects |= (is_hot | high.simd_lt(ranking.cold_limit.look_up(simd, indices))).to_bitmask() << at;
        }
        suspects & u64::MAX >> (SIDE - self.size[0])
    }

    /// Returns the cells that changed their phase.
    #[inline(never)]
    fn feel(&mut self, y: usize, suspects: u64) -> u64 {
        let (Context { materials, ranking, .. }, line, heat) = (self.context, &mut self.lines[y], &mut self.heat[y]);
        ones(suspects).fold(0, |changed, column| {
            let old = line.get(column, ranking);
            let (cell, temperature) = materials.heated(old, Temperature(heat.get(column)));
            line.set(column, cell, ranking);
            heat.set(column, temperature.0);
            changed | u64::from(cell != old) << column
        })
    }
}

#[inline(always)]
fn flows_up<S: Simd>(lower: Row<S>, upper: Row<S>) -> Words<S> {
    [
        flow(lower.temperatures[0], upper.temperatures[0], lower.conductances[0].min(upper.conductances[0])),
        flow(lower.temperatures[1], upper.temperatures[1], lower.conductances[1].min(upper.conductances[1])),
    ]
}

/// [`heat_flow`] in each lane. The product is taken a byte at a time, so that it fits.
#[inline(always)]
fn flow<S: Simd>(from: u16x32<S>, to: u16x32<S>, conductance: u16x32<S>) -> u16x32<S> {
    let (zero, difference) = (u16x32::splat(from.simd, 0), from.max(to) - from.min(to));
    let share = ((difference >> 8) * conductance + (((difference & 0xFF) * conductance) >> 8)) >> 2;
    let flow = share.max((difference >> 3).min(conductance).min(1));
    from.simd_lt(to).select(zero - flow, flow)
}

/// Turns planes of low and high bytes into [`Words`], and back.
#[inline(always)]
fn transpose<S: Simd>([a, b]: Words<S>) -> Words<S> {
    [a & 0xFF | b << 8, a >> 8 | b & 0xFF00]
}

#[inline(always)]
fn differences<S: Simd>(simd: S, a: &PlaneLine, b: &PlaneLine) -> u64 {
    let mut bits = 0;
    for at in starts::<S>() {
        let low = load(simd, &a.0[LOW], at) ^ load(simd, &b.0[LOW], at);
        bits |= (low | load(simd, &a.0[HIGH], at) ^ load(simd, &b.0[HIGH], at)).simd_ne(0).to_bitmask() << at;
    }
    bits
}
