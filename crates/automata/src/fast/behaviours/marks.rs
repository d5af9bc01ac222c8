//! What each line holds, as sets of its cells. They are worked out again only when the line has changed.

use fearless_simd::prelude::*;

use super::Tables;
use super::tables::{CHANGES_AT_AMBIENT, IS_LIKE_AIR, IS_POWER, IS_SOAKER};
use crate::Cell;
use crate::fast::{Context, SIDE};
use crate::planes::Plane;
use crate::rules::behaviour::FLARING_LIFE;
use crate::rules::behaviour::kind::{
    BURNS_BURIED, DOUSES, IS_CONVEYOR, IS_DEVICE, IS_FLAME, IS_FUEL, IS_IGNITER, IS_LIGHT,
};
use crate::storage::Grid;
use crate::storage::across::cut;
use crate::storage::lanes::{Lanes, load, ones, splat, starts};
use crate::storage::line::{CellLine, FLAGS, HIGH, LIFE, LOW, PlaneLine, RANK};

/// Only `hot_fuel` and `actors` may have too many cells. No set has a cell outside the world.
#[derive(Clone, Copy, bytemuck::Zeroable, bytemuck::Pod)]
#[repr(C)]
pub(super) struct Marks {
    /// All that fuel burns in.
    pub(super) air: u64,
    pub(super) flames: u64,
    /// Those that can spread.
    pub(super) young_flames: u64,
    pub(super) fuel: u64,
    /// Fuel that is hot enough to burn.
    pub(super) hot_fuel: u64,
    pub(super) igniters: u64,
    pub(super) dousers: u64,
    pub(super) conveyors: u64,
    /// Cells that may act whatever is round them.
    pub(super) actors: u64,
    pub(super) soakers: u64,
    /// Cells that are not at the ambient temperature.
    pub(super) uneven: u64,
    /// Sources of power, and cells with a charge.
    pub(super) live: u64,
}

impl Marks {
    const NONE: Self = Self {
        air: 0,
        flames: 0,
        young_flames: 0,
        fuel: 0,
        hot_fuel: 0,
        igniters: 0,
        dousers: 0,
        conveyors: 0,
        actors: 0,
        soakers: 0,
        uneven: 0,
        live: 0,
    };
}

/// The marks of a line and of those round it.
pub(super) struct Around<'a> {
    pub(super) here: &'a Marks,
    pub(super) below: &'a Marks,
    above: &'a Marks,
    left: &'a Marks,
    right: &'a Marks,
    below_left: &'a Marks,
    below_right: &'a Marks,
}

impl<'a> Around<'a> {
    #[inline(always)]
    pub(super) fn new(marks: &'a [Marks], grid: &Grid, start: [i32; 2]) -> Self {
        // Under a strip's first line lies the spare one of the strip before, which has no marks.
        let index = grid.line_index(start);
        let at = |index: usize| marks.get(index).unwrap_or(&Marks::NONE);
        Self {
            here: at(index),
            below: at(index.wrapping_sub(1)),
            above: at(index + 1),
            left: at(index.wrapping_sub(grid.pitch)),
            right: at(index + grid.pitch),
            below_left: at(index.wrapping_sub(grid.pitch + 1)),
            below_right: at(index + grid.pitch - 1),
        }
    }

    /// The cells of the line that have one of a set to their left, to their right, and at their lower left and right.
    #[inline(always)]
    pub(super) fn at_sides(&self, set: impl Fn(&Marks) -> u64) -> [u64; 4] {
        [
            (set(self.here) << 1) | (set(self.left) >> 63),
            (set(self.here) >> 1) | (set(self.right) << 63),
            (set(self.below) << 1) | (set(self.below_left) >> 63),
            (set(self.below) >> 1) | (set(self.below_right) << 63),
        ]
    }

    /// The cells of the line that touch one of a set.
    #[inline(always)]
    pub(super) fn touching(&self, set: impl Fn(&Marks) -> u64) -> u64 {
        let from_left = (set(self.here) << 1) | (set(self.left) >> 63);
        let from_right = (set(self.here) >> 1) | (set(self.right) << 63);
        from_left | from_right | set(self.below) | set(self.above)
    }
}

pub(super) fn refresh(mut marks: &mut [Marks], grid: &mut Grid, tables: &Tables, context: Context<'_>) {
    let Grid { size: [width, height], pitch, bands, strips, .. } = *grid;
    let plane = |plane| grid.planes.get(plane).map_or(&[][..], |lines| lines);
    let [heat, charge] = [Plane::Heat, Plane::Charge].map(plane);
    let ambient = PlaneLine::filled(Plane::Heat, context.options.ambient.0);
    let lines = &*grid.lines;
    let mut chunks = &mut *grid.chunks;
    let next_strip = |strip: usize| (strip, cut(&mut marks, pitch), cut(&mut chunks, bands));
    context.workers.share(strips, next_strip, |(strip, marks, chunks)| {
        let in_world = u64::MAX >> (SIDE - SIDE.min(width - strip * SIDE));
        vectorised!(simd => for (band, chunk) in chunks.iter_mut().enumerate() {
            for y in ones(core::mem::take(&mut chunk.stale_for_act)).map(|row| band * SIDE + row).filter(|&y| y < height) {
                let index = strip * pitch + y;
                let planes = (heat.get(index).unwrap_or(&ambient), charge.get(index));
                let sets = bytemuck::cast::<_, [u64; size_of::<Marks>() / 8]>(mark(simd, &lines[index], planes, tables, context));
                marks[y] = bytemuck::cast(sets.map(|set| set & in_world));
            }
        });
    });
}

/// The lanes that have one of some bits, as a set of the cells from column `at`.
#[inline(always)]
fn with_bits<S: Simd>(lanes: Lanes<S>, bits: u32, at: usize) -> u64 {
    (lanes & bits as u8).simd_ne(0).to_bitmask() << at
}

#[inline(always)]
fn mark<S: Simd>(
    simd: S,
    line: &CellLine,
    (heat, charge): (&PlaneLine, Option<&PlaneLine>),
    tables: &Tables,
    context: Context<'_>,
) -> Marks {
    let mut marks = Marks::NONE;
    let [ambient_low, ambient_high] = context.options.ambient.0.to_le_bytes();
    for at in starts::<S>() {
        // 1. What the planes hold.
        let high = load(simd, &heat.0[HIGH], at);
        marks.uneven |= with_bits::<S>((load(simd, &heat.0[LOW], at) ^ ambient_low) | (high ^ ambient_high), 0xFF, at);
        if let Some(charge) = charge {
            marks.live |= with_bits::<S>(load(simd, &charge.0[LOW], at) | load(simd, &charge.0[HIGH], at), 0xFF, at);
        }
        let rank = load(simd, &line.0[RANK], at);
        let is_air = rank.simd_eq(context.ranking.air);
        marks.air |= is_air.to_bitmask() << at;
        if is_air.all_true() {
            continue;
        }

        // 2. What the materials are.
        let more_kinds = tables.more_kinds.look_up(simd, rank);
        if more_kinds.simd_ne(0).any_true() {
            marks.air |= with_bits::<S>(more_kinds, IS_LIKE_AIR.into(), at);
            marks.soakers |= with_bits::<S>(more_kinds, IS_SOAKER.into(), at);
            marks.uneven |= with_bits::<S>(more_kinds, CHANGES_AT_AMBIENT.into(), at);
            marks.live |= with_bits::<S>(more_kinds, IS_POWER.into(), at);
        }
        let kinds = tables.kinds.look_up(simd, rank);
        if kinds.simd_eq(splat(simd, 0)).all_true() {
            continue;
        }
        let fuel = with_bits::<S>(kinds, IS_FUEL, at);
        let hot_fuel =
            if fuel == 0 { 0 } else { fuel & (high.simd_ge(tables.burns_from.look_up(simd, rank)).to_bitmask() << at) };
        marks.fuel |= fuel;
        marks.hot_fuel |= hot_fuel;
        marks.igniters |= with_bits::<S>(kinds, IS_IGNITER, at);
        marks.dousers |= with_bits::<S>(kinds, DOUSES, at);
        marks.conveyors |= with_bits::<S>(kinds, IS_CONVEYOR, at);

        // 3. Which of them act by themselves.
        let life = load(simd, &line.0[LIFE], at);
        let flames = with_bits::<S>(kinds, IS_FLAME, at);
        marks.flames |= flames;
        marks.young_flames |= flames & (life.simd_ge(FLARING_LIFE).to_bitmask() << at);
        let is_ending = life.simd_eq(1).to_bitmask() << at;
        let is_fast = with_bits::<S>(load(simd, &line.0[FLAGS], at), (Cell::SPEED_MASK - 1).into(), at);
        marks.actors |= with_bits::<S>(kinds, IS_DEVICE, at)
            | (flames & is_ending)
            | (with_bits::<S>(kinds, IS_LIGHT, at) & is_fast)
            | (with_bits::<S>(kinds, BURNS_BURIED, at) & hot_fuel);
    }
    marks
}
