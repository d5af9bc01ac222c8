//! The gusts of `rules/reference/blow.rs`. Threads find the [wishes](super::wishes) of gas. Grains are few, and go one
//! at a time, and so do the trades.

use super::Wind;
use super::wishes::Planner;
use crate::fast::behaviours::{Tables, stirs};
use crate::fast::schedule::mark_due;
use crate::fast::{Context, SIDE};
use crate::planes::Plane;
use crate::rules::Phase;
use crate::rules::air::{GRAIN_SIDES, Gust, NODE, SPREADING_BITS, wind_in_node};
use crate::rules::dice::Purpose;
use crate::storage::across::cut;
use crate::storage::air::SPEEDS;
use crate::storage::lanes::{load, starts};
use crate::storage::line::RANK;
use crate::storage::{Grid, bit_of, ones};
use fearless_simd::prelude::*;

impl Wind {
    pub(super) fn blow(&mut self, grid: &mut Grid, tables: &Tables, context: Context<'_>) {
        for gust in Gust::all() {
            if gust.moves_gas {
                self.plan_gas(grid, gust, tables, context);
            }
            self.plan_grains(grid, gust, tables, context);
            vectorised!(simd => self.trade(simd, grid, gust.axis));
        }
    }

    fn plan_gas(&mut self, grid: &mut Grid, gust: Gust, tables: &Tables, context: Context<'_>) {
        // Gas that could move keeps its line awake, so no wind need wake it.
        mark_due(grid, Phase::Blow.wakes());
        let moment = context.moment;
        let Grid { pitch, bands, strips, .. } = *grid;
        let planner = Planner {
            lines: &grid.lines,
            heat: grid.planes.get(Plane::Heat).map_or(&[], |lines| lines),
            pitch,
            air: &grid.air,
            in_room: &self.sites.in_room,
            gust,
            dice: moment.dice(Purpose::Blow),
            spreading: moment.held_for(SPREADING_BITS).dice(Purpose::Blow),
            tables,
            context,
        };
        let mut wishes = &mut *self.wishes;
        let mut chunks = &mut *grid.chunks;
        let next_strip = |strip: usize| (strip, cut(&mut wishes, pitch), cut(&mut chunks, bands));
        context.workers.share(strips, next_strip, |(strip, wishes, chunks)| match gust.axis {
            0 => vectorised!(simd => planner.strip::<_, 0>(simd, strip, wishes, chunks)),
            _ => vectorised!(simd => planner.strip::<_, 1>(simd, strip, wishes, chunks)),
        });
    }

    fn plan_grains(&mut self, grid: &mut Grid, gust: Gust, tables: &Tables, context: Context<'_>) {
        let ranking = context.ranking;
        let dice = context.moment.dice(Purpose::Blow);
        for (index, [strip, band]) in grid.each_chunk().filter(|&(index, _)| self.runs[index]) {
            for row in ones(self.sites.grain_lines[index]) {
                let y = (band * SIDE + row) as i32;
                let line = grid.line_index([(strip * SIDE) as i32, y]);
                let grains = vectorised!(simd => bare_grains(simd, grid, line, tables, context));
                for x in ones(grains).map(|column| (strip * SIDE + column) as i32) {
                    let is_airy = |at: [i32; 2]| {
                        grid.contains(at)
                            && grid.lines[grid.line_index(at)].0[RANK][at[0] as usize % SIDE] <= ranking.air
                    };
                    let open_side = GRAIN_SIDES.into_iter().map(|[dx, dy]| [x + dx, y + dy]).find(|&at| is_airy(at));
                    let is_in_room = |&at: &[i32; 2]| self.sites.in_room[grid.line_index(at)] & bit_of(at[0]) != 0;
                    let Some(open_side) = open_side.filter(is_in_room) else { continue };
                    let windage = tables.habits.of(grid.get([x, y], ranking).material).windage;
                    let pull = gust.pull_on_grain(wind_of_node(grid, open_side.map(|at| at / NODE)), windage);
                    let mut target = [x, y];
                    target[gust.axis] += i32::from(pull.signum());
                    if !is_airy(target) {
                        continue;
                    }
                    grid.chunks[index].touched |= 1 << row;
                    if gust.takes_grain(pull, dice.word([x, y])) {
                        self.wishes[line][usize::from(pull < 0)] |= bit_of(x);
                        grid.chunks[index].due |= 1 << row;
                        // The next gust must find it there.
                        self.sites.grain_lines[grid.chunk_index(target.map(|at| at as usize / SIDE))] |=
                            bit_of(target[1]);
                    }
                }
            }
        }
    }

    /// Makes the trades of the due lines, and leaves none due.
    #[inline(always)]
    fn trade<S: Simd>(&mut self, simd: S, grid: &mut Grid, axis: usize) {
        for (index, [strip, band]) in grid.each_chunk() {
            for y in ones(grid.chunks[index].due).map(|row| band * SIDE + row) {
                let start = [(strip * SIDE) as i32, y as i32];
                let [forward, backward] = self.granted(grid, grid.line_index(start), axis);
                if axis == 1 {
                    grid.swap_between_lines(simd, start, start[1] + 1, forward);
                    grid.swap_between_lines(simd, start, start[1] - 1, backward);
                    continue;
                }
                grid.swap_within_line(start, (forward & (u64::MAX >> 1)) | (backward >> 1));
                if forward >> 63 != 0 {
                    grid.swap([start[0] + 63, start[1]], [start[0] + 64, start[1]]);
                }
                if backward & 1 != 0 {
                    grid.swap(start, [start[0] - 1, start[1]]);
                }
            }
        }
        for (index, chunk) in grid.each_chunk() {
            let first = grid.lines_of(chunk).start;
            ones(core::mem::take(&mut grid.chunks[index].due)).for_each(|row| self.wishes[first + row] = [0; 2]);
        }
    }

    /// The wishes of a line whose targets neither wish to move, nor are wanted from the other side.
    #[inline(always)]
    fn granted(&self, grid: &Grid, line: usize, axis: usize) -> [u64; 2] {
        let wishes_at = |offset: isize| self.wishes.get(line.wrapping_add_signed(offset)).copied().unwrap_or_default();
        let own @ [forward, backward] = wishes_at(0);
        // The wishes of the cells so many places further along the axis.
        let further = |places: i32| match (axis, places.unsigned_abs()) {
            (1, _) => wishes_at(places as isize),
            (_, by) if places > 0 => {
                [0, 1].map(|way| (own[way] >> by) | (wishes_at(grid.pitch as isize)[way] << (64 - by)))
            }
            (_, by) => [0, 1].map(|way| (own[way] << by) | (wishes_at(-(grid.pitch as isize))[way] >> (64 - by))),
        };
        let [ahead, behind] = [further(1), further(-1)];
        [forward & !(ahead[0] | ahead[1] | further(2)[1]), backward & !(behind[0] | behind[1] | further(-2)[0])]
    }
}

/// The light grains of a line that may have air or gas over them or beside them.
#[inline(always)]
fn bare_grains<S: Simd>(simd: S, grid: &Grid, line: usize, tables: &Tables, context: Context<'_>) -> u64 {
    let mut grains = 0;
    let mut airy = 0;
    let mut airy_above = 0;
    for at in starts::<S>() {
        let rank = load(simd, &grid.lines[line].0[RANK], at);
        grains |= (tables.air.stirs.look_up(simd, rank) & stirs::IS_LIGHT_GRAIN).simd_ne(0).to_bitmask() << at;
        airy |= rank.simd_le(context.ranking.air).to_bitmask() << at;
        airy_above |= load(simd, &grid.lines[line + 1].0[RANK], at).simd_le(context.ranking.air).to_bitmask() << at;
    }
    // The neighbours of the two ends are in other lines.
    let ends = 1 | (1 << (SIDE - 1));
    grains & (airy_above | (airy << 1) | (airy >> 1) | ends)
}

fn wind_of_node(grid: &Grid, node: [i32; 2]) -> [i16; 2] {
    let index = grid.air.index(node);
    let wind = |axis: usize, back: usize| {
        let speeds = &grid.air.fields[SPEEDS[axis]];
        wind_in_node(speeds[index - back], speeds[index])
    };
    [wind(0, 1), wind(1, grid.air.pitch)]
}
