//! The rules of `rules/reference/waves/drift.rs`. Vectors find the few places where they have work.

use fearless_simd::prelude::*;

use super::Waves;
use super::places::GridPlaces;
use super::tile::{X, Y};
use crate::fast::groups::Groups;
use crate::fast::{Context, SIDE};
use crate::planes::Plane;
use crate::rules::waves::numbers::{ALIKE_HEAT, HEAT_STEP};
use crate::rules::waves::{Places, Round, drift_speed, nudge_grain};
use crate::storage::Grid;
use crate::storage::lanes::{load, ones, right_neighbours, starts, within};
use crate::storage::line::{HIGH, LOW, RANK};

impl Waves {
    pub(super) fn drift(&mut self, grid: &mut Grid, context: Context<'_>) {
        let least_speed = drift_speed(&Round::new(context.moment, 0));
        let places = &mut GridPlaces { grid, context };
        let Grid { size: [_, height], bands, strips, .. } = *places.grid;
        let is_wet = |chunk: usize| self.is_active[chunk] && self.reports[chunk].rows > 0;
        let lines_of = |chunk: usize| {
            let bottom = chunk % bands * SIDE;
            (bottom..height.min(bottom + SIDE)).map(move |y| [(chunk / bands * SIDE) as i32, y as i32])
        };

        for chunk in (0..strips * bands).filter(|&chunk| is_wet(chunk) && !self.reports[chunk].is_plain) {
            for start @ [x, y] in lines_of(chunk).filter(|&[_, y]| y > 0) {
                for column in ones(vectorised!(simd => grains_afloat(simd, places, start))) {
                    nudge_grain(places, [x + column as i32, y], least_speed);
                }
            }
        }
        if !context.options.has_heat() {
            return;
        }

        let is_uneven = &mut self.is_uneven;
        let mut is_stale = true;
        for (axis, way) in [(X, 1), (X, -1), (Y, 1), (Y, -1)] {
            if core::mem::take(&mut is_stale) {
                for (chunk, is_uneven) in is_uneven.iter_mut().enumerate() {
                    *is_uneven = is_wet(chunk) && vectorised!(_simd => has_uneven_heat(places.grid, chunk));
                }
            }
            let current = Current { is_active: &self.is_active, axis, way, least_speed };
            // A run is found at its first step in heat. It must not be found again at a later one, so lines are taken
            // in their order along the axis, and `done` has where the last run of each row or column ended.
            let [outer, inner] = if axis == X { [bands, strips] } else { [strips, bands] };
            for across in 0..outer {
                let mut done = [0; SIDE];
                let chunks = (0..inner).map(|at| if axis == X { at * bands + across } else { across * bands + at });
                for start @ [x, y] in chunks.filter(|&chunk| is_uneven[chunk]).flat_map(lines_of) {
                    for column in ones(vectorised!(simd => may_differ(simd, places, start, axis))) {
                        let place = [x + column as i32, y];
                        let done = &mut done[place[1 - axis] as usize % SIDE];
                        if place[axis] >= *done && current.has_step(places, place) && current.passes(places, place) {
                            *done = current.carry(places, place, &mut is_stale);
                        }
                    }
                }
            }
        }
    }
}

/// The cells of a line, not in the first row, that are powder on liquid.
#[inline(always)]
fn grains_afloat<S: Simd>(simd: S, places: &GridPlaces<'_>, start: [i32; 2]) -> u64 {
    let ranking = places.context.ranking;
    let groups = Groups::new(simd, ranking);
    let lines = &places.grid.lines[places.grid.line_index(start) - 1..][..2];
    let mut grains = 0;
    for at in starts::<S>() {
        let is_powder = within::<S>(load(simd, &lines[1].0[RANK], at), ranking.first_powder, ranking.first_fixed);
        grains |= (is_powder & groups.is_liquid(load(simd, &lines[0].0[RANK], at))).to_bitmask() << at;
    }
    grains
}

/// Whether any two temperatures differ by [`HEAT_STEP`], in a chunk and the cells just above it and to its right.
#[inline(always)]
fn has_uneven_heat(grid: &Grid, chunk: usize) -> bool {
    let heat = grid.plane(Plane::Heat);
    let lines = grid.lines_of([chunk / grid.bands, chunk % grid.bands]);
    let mut lowest = [u16::MAX; SIDE];
    let mut highest = [0; SIDE];
    for line in &heat[lines.start..=lines.end] {
        for column in 0..SIDE {
            lowest[column] = lowest[column].min(line.get(column));
            highest[column] = highest[column].max(line.get(column));
        }
    }
    let beside = heat.get(lines.start + grid.pitch..lines.end + grid.pitch).unwrap_or_default();
    let beside = || beside.iter().map(|line| line.get(0));
    let lowest = lowest.into_iter().chain(beside()).fold(u16::MAX, u16::min);
    let highest = highest.into_iter().chain(beside()).fold(0, u16::max);
    highest - lowest >= HEAT_STEP as u16
}

/// The cells of a line that are liquid, and may be a step in heat from the same liquid next along an axis.
#[inline(always)]
fn may_differ<S: Simd>(simd: S, places: &GridPlaces<'_>, start @ [x, y]: [i32; 2], axis: usize) -> u64 {
    let grid = &*places.grid;
    let groups = Groups::new(simd, places.context.ranking);
    let index = grid.line_index(start);
    let heat = &grid.plane(Plane::Heat)[index..][..2];
    let mut found = 0;
    for at in starts::<S>() {
        let rank = load(simd, &grid.lines[index].0[RANK], at);
        if !groups.is_liquid(rank).any_true() {
            continue;
        }
        let low = load(simd, &heat[0].0[LOW], at);
        let high = load(simd, &heat[0].0[HIGH], at);
        let [next_rank, next_low, next_high] = if axis == X {
            let beyond = [x + (at + rank.as_slice().len()) as i32, y];
            let beyond_heat = places.signed(Plane::Heat, beyond) + i32::from(places.context.options.ambient.0);
            let [beyond_low, beyond_high] = (beyond_heat as u16).to_le_bytes();
            [
                right_neighbours(rank, places.rank(beyond)),
                right_neighbours(low, beyond_low),
                right_neighbours(high, beyond_high),
            ]
        } else {
            [
                load(simd, &grid.lines[index + 1].0[RANK], at),
                load(simd, &heat[1].0[LOW], at),
                load(simd, &heat[1].0[HIGH], at),
            ]
        };
        let differs = high.simd_ne(next_high) | (low.max(next_low) - low.min(next_low)).simd_ge(HEAT_STEP as u8);
        found |= (groups.is_liquid(rank) & rank.simd_eq(next_rank) & differs).to_bitmask() << at;
    }
    found
}

/// The flow one way along one axis. A place stands for its face along that axis.
struct Current<'a> {
    is_active: &'a [bool],
    axis: usize,
    way: i32,
    least_speed: i32,
}

impl Current<'_> {
    fn along(&self, mut place: [i32; 2], distance: i32) -> [i32; 2] {
        place[self.axis] += distance;
        place
    }

    fn has_step(&self, places: &GridPlaces<'_>, place: [i32; 2]) -> bool {
        let [own, next] = [place, self.along(place, 1)].map(|place| places.signed(Plane::Heat, place));
        (own - next).abs() >= HEAT_STEP.into()
    }

    /// Whether a face is part of a run.
    fn passes(&self, places: &GridPlaces<'_>, place: [i32; 2]) -> bool {
        let next = self.along(place, 1);
        let is_active =
            |[x, y]: [i32; 2]| self.is_active[places.grid.chunk_index([x as usize / SIDE, y as usize / SIDE])];
        let is_fast = self.way * places.signed([Plane::FlowX, Plane::FlowY][self.axis], place) > self.least_speed;
        is_fast
            && places.is_liquid(place)
            && places.rank(place) == places.rank(next)
            && is_active(place)
            && is_active(next)
    }

    /// Carries the heat of the run that has the face of `place`. Returns the highest coordinate of the run.
    fn carry(&self, places: &mut GridPlaces<'_>, place: [i32; 2], has_moved: &mut bool) -> i32 {
        let before = (1..).take_while(|&count| self.passes(places, self.along(place, -count))).count() as i32;
        let after = (0..).take_while(|&count| self.passes(places, self.along(place, count))).count() as i32;
        let ends = [self.along(place, -before), self.along(place, after)];
        let [first, last] = if self.way > 0 { ends } else { [ends[1], ends[0]] };

        let mut heat = places.signed(Plane::Heat, last);
        if (heat - places.signed(Plane::Heat, first)).abs() <= ALIKE_HEAT.into() {
            for place in (0..=before + after).map(|count| self.along(first, self.way * count)) {
                let own = places.signed(Plane::Heat, place);
                places.set_signed(Plane::Heat, place, heat);
                heat = own;
            }
            *has_moved = true;
        }
        ends[1][self.axis]
    }
}
