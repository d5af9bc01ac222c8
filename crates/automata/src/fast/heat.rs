//! Conduction and changes of phase, in one sweep up each strip.

use alloc::boxed::Box;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::across::cut;
use super::grid::{Grid, HIGH, HeatLine, INDEX, LOW, Line};
use super::lanes::{load, ones, starts, store};
use super::{Chunk, Context, SIDE};
use crate::bounded::zeroed;
use crate::rules::heat_flow;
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
        Ok(Self { ends: zeroed(grid.heat.len())? })
    }

    pub(super) fn run(&mut self, grid: &mut Grid, context: Context<'_>) {
        self.measure_ends(grid, context);
        grid.schedule_neighbours();
        let (ends, pitch, size) = (&self.ends[..], grid.pitch, grid.size);
        let (mut lines, mut heat, mut chunks) = (&mut *grid.lines, &mut *grid.heat, &mut *grid.chunks);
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
        let (lines, heat, pitch) = (&grid.lines, &grid.heat, grid.pitch);
        let (mut ends, mut chunks) = (&mut *self.ends, &mut *grid.chunks);
        let next = || (cut(&mut ends, pitch), cut(&mut chunks, grid.bands));
        context.workers.share(grid.strips, next, |strip, (ends, chunks)| {
            for (band, chunk) in chunks.iter_mut().enumerate() {
                for y in ones(core::mem::take(&mut chunk.unmeasured)).map(|row| band * SIDE + row) {
                    let (line, heat) = (&lines[strip * pitch + y], &heat[strip * pitch + y]);
                    let contact =
                        |column| [heat.get(column).0, context.order.conductance.get(line.0[INDEX][column]).into()];
                    ends[y] = [contact(0), contact(SIDE - 1)];
                }
            }
        });
    }
}

struct Strip<'a> {
    lines: &'a mut [Line],
    heat: &'a mut [HeatLine],
    /// The ends of the strips to the left and to the right; empty at the edge of the world.
    beside: [&'a [[Contact; 2]]; 2],
    /// The part of the strip that is in the world.
    size: [usize; 2],
    context: Context<'a>,
}

/// A line's cells in 16-bit lanes, from index 1, with room for a neighbour at each end.
struct Row {
    temperatures: [u16; SIDE + 2],
    conductances: [u16; SIDE + 2],
}

impl Strip<'_> {
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, chunks: &mut [Chunk]) {
        // What flows up into row `next`, worked out before the row under it was rewritten. `None` is nothing.
        let (mut next, mut rising) = (0, None);
        for (band, chunk) in chunks.iter_mut().enumerate() {
            for row in ones(core::mem::take(&mut chunk.due)) {
                let y = band * SIDE + row;
                if y >= self.size[1] {
                    break;
                }
                if next != y {
                    rising = Some(flows_up(&self.read(simd, y - 1), &self.read(simd, y)));
                }
                let before = self.heat[y];
                let ends =
                    [0, 1].map(|side| self.beside[side].get(y).map_or([before.get(0).0, 0], |ends| ends[1 - side]));
                let is_even = rising.is_none_or(|flows| flows == [0; SIDE])
                    && ends.iter().all(|&[temperature, _]| temperature == before.get(0).0)
                    && self.is_even(simd, y);
                rising = if is_even {
                    None
                } else {
                    Some(self.conduct(simd, y, ends, rising.as_ref().unwrap_or(&[0; SIDE])))
                };
                next = y + 1;

                let suspects = self.suspects(simd, y);
                let mut changed = if suspects == 0 { 0 } else { self.feel(y, suspects) };
                if !is_even || suspects != 0 {
                    changed |= differences(simd, &before, &self.heat[y]);
                }
                chunk.mark_changed(u64::from(changed != 0) << row, changed);
            }
        }
    }

    /// Whether this line and the one above are all of one temperature.
    #[inline(always)]
    fn is_even<S: Simd>(&self, simd: S, y: usize) -> bool {
        let even = HeatLine::filled(self.heat[y].get(0));
        differences(simd, &even, &self.heat[y]) | differences(simd, &even, &self.heat[y + 1]) == 0
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, y: usize) -> Row {
        let mut conductances = [0; SIDE];
        if y < self.size[1] {
            for at in starts::<S>() {
                let indices = load(simd, &self.lines[y].0[INDEX], at);
                store::<S>(self.context.order.conductance.look_up(simd, indices), &mut conductances, at);
            }
            if self.size[0] < SIDE {
                conductances[self.size[0]..].fill(0);
            }
        }
        let (mut row, heat) = (Row { temperatures: [0; SIDE + 2], conductances: [0; SIDE + 2] }, &self.heat[y]);
        for (column, conductance) in conductances.into_iter().enumerate() {
            row.temperatures[column + 1] = heat.get(column).0;
            row.conductances[column + 1] = conductance.into();
        }
        row
    }

    /// Rewrites a line's temperatures, and returns what flows from it to the line above.
    #[inline(always)]
    fn conduct<S: Simd>(&mut self, simd: S, y: usize, ends: [Contact; 2], from_below: &[i16; SIDE]) -> [i16; SIDE] {
        let mut row = self.read(simd, y);
        let rising = flows_up(&row, &self.read(simd, y + 1));
        [[row.temperatures[0], row.conductances[0]], [row.temperatures[SIDE + 1], row.conductances[SIDE + 1]]] = ends;
        let (temperatures, conductances, heat) = (&row.temperatures, &row.conductances, &mut self.heat[y]);
        for column in 0..SIDE {
            let (own, conductance) = (temperatures[column + 1], conductances[column + 1]);
            let from_left = heat_flow(temperatures[column], own, conductance.min(conductances[column]));
            let from_right = heat_flow(temperatures[column + 2], own, conductance.min(conductances[column + 2]));
            let gain = from_left.wrapping_add(from_right).wrapping_add(from_below[column]).wrapping_sub(rising[column]);
            heat.set(column, Temperature(own.wrapping_add_signed(gain)));
        }
        rising
    }

    /// The cells that are within 32 degrees of a change, or hold their temperature.
    #[inline(always)]
    fn suspects<S: Simd>(&self, simd: S, y: usize) -> u64 {
        let (order, mut suspects) = (self.context.order, 0);
        for at in starts::<S>() {
            let (indices, high) = (load(simd, &self.lines[y].0[INDEX], at), load(simd, &self.heat[y].0[HIGH], at));
            let is_hot = (high + order.heat_margin.look_up(simd, indices)).simd_ge(128);
            suspects |= (is_hot | high.simd_lt(order.cold_limit.look_up(simd, indices))).to_bitmask() << at;
        }
        suspects & u64::MAX >> (SIDE - self.size[0])
    }

    /// Returns the cells that changed their phase.
    #[inline(never)]
    fn feel(&mut self, y: usize, suspects: u64) -> u64 {
        let (Context { materials, order, .. }, line, heat) = (self.context, &mut self.lines[y], &mut self.heat[y]);
        ones(suspects).fold(0, |changed, column| {
            let old = line.get(column, order);
            let (cell, temperature) = materials.heated(old, heat.get(column));
            line.set(column, cell, order);
            heat.set(column, temperature);
            changed | u64::from(cell != old) << column
        })
    }
}

#[inline(always)]
fn flows_up(lower: &Row, upper: &Row) -> [i16; SIDE] {
    let mut flows = [0; SIDE];
    for (column, flow) in flows.iter_mut().enumerate() {
        let at = column + 1;
        *flow = heat_flow(
            lower.temperatures[at],
            upper.temperatures[at],
            lower.conductances[at].min(upper.conductances[at]),
        );
    }
    flows
}

#[inline(always)]
fn differences<S: Simd>(simd: S, a: &HeatLine, b: &HeatLine) -> u64 {
    let mut bits = 0;
    for at in starts::<S>() {
        let low = load(simd, &a.0[LOW], at) ^ load(simd, &b.0[LOW], at);
        bits |= (low | load(simd, &a.0[HIGH], at) ^ load(simd, &b.0[HIGH], at)).simd_ne(0).to_bitmask() << at;
    }
    bits
}
