//! Asks [`soaked`] about whole lines, where a cell that soaks is near one that is warm or cold.

use fearless_simd::prelude::*;

use super::marks::Around;
use super::{Behaviours, Tables};
use crate::Temperature;
use crate::fast::schedule::mark_due;
use crate::fast::{Context, SIDE};
use crate::planes::Plane;
use crate::rules::Phase;
use crate::rules::behaviour::{Soaker, soaked};
use crate::storage::lanes::{load, starts, store};
use crate::storage::line::{HIGH, LOW, PlaneLine, RANK};
use crate::storage::{Grid, bit_of};

/// The [`Soaker`] of each cell of a line, and of one more at each end.
struct Row {
    temperatures: [u16; SIDE + 2],
    natures: [u16; SIDE + 2],
}

impl Row {
    const WALL: Self = Self { temperatures: [0; SIDE + 2], natures: [0; SIDE + 2] };

    #[inline(always)]
    fn get(&self, at: usize) -> Soaker {
        Soaker { temperature: self.temperatures[at], nature: self.natures[at] }
    }

    /// Leaves the two ends as they are.
    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, grid: &Grid, start: [i32; 2], tables: &Tables) {
        if !grid.contains(start) {
            return;
        }
        let index = grid.line_index(start);
        let heat = &grid.plane(Plane::Heat)[index];
        let [mut natures, mut above_min, mut below_max]: [PlaneLine; 3] = bytemuck::Zeroable::zeroed();
        for at in starts::<S>() {
            let rank = load(simd, &grid.lines[index].0[RANK], at);
            let number = tables.soaker_number.look_up(simd, rank);
            store::<S>(tables.nature.look_up(simd, number), &mut natures.0[LOW], at);
            store::<S>(tables.conductance.look_up(simd, rank), &mut natures.0[HIGH], at);
            for byte in [LOW, HIGH] {
                store::<S>(tables.above_min[byte].look_up(simd, number), &mut above_min.0[byte], at);
                store::<S>(tables.below_max[byte].look_up(simd, number), &mut below_max.0[byte], at);
            }
        }
        for column in 0..SIDE {
            let hottest = Temperature::MAX.0.wrapping_sub(below_max.get(column));
            self.temperatures[column + 1] = heat.get(column).max(above_min.get(column)).min(hottest);
            self.natures[column + 1] = natures.get(column);
        }
        // The bedrock that pads the grid must not conduct.
        let width = grid.size[0] - start[0] as usize;
        if width < SIDE {
            self.natures[width + 1..].fill(0);
        }
    }
}

impl Behaviours {
    pub(super) fn soak(&mut self, grid: &mut Grid, context: Context<'_>) {
        mark_due(grid, Phase::Soak.wakes());
        self.soaked.sweep(
            grid,
            |grid, start, outcomes| {
                let around = Around::new(&self.marks, grid, start);
                let near_soaker = around.here.soakers | around.touching(|it| it.soakers);
                if near_soaker != 0 && near_soaker & (around.here.uneven | around.touching(|it| it.uneven)) != 0 {
                    outcomes.push((start, vectorised!(simd => soak_line(simd, grid, start, &self.tables, context))));
                }
            },
            |grid, start, heat| {
                let index = grid.line_index(start);
                let Some(old) = grid.planes.get_mut(Plane::Heat).map(|lines| &mut lines[index]) else { return };
                let changed = vectorised!(simd => crate::fast::conduct::differences(simd, old, &heat));
                *old = heat;
                grid.chunk_at(start).mark_changed(if changed == 0 { 0 } else { bit_of(start[1]) }, changed);
            },
        );
    }
}

/// The new values of a line of the heat plane.
#[inline(always)]
fn soak_line<S: Simd>(
    simd: S,
    grid: &Grid,
    start @ [x, y]: [i32; 2],
    tables: &Tables,
    context: Context<'_>,
) -> PlaneLine {
    let mut rows = [Row::WALL; 3];
    for (row, dy) in rows.iter_mut().zip(-1..) {
        row.read(simd, grid, [x, y + dy], tables);
    }
    let [below, here, above] = &mut rows;
    for (at, place) in [(0, [x - 1, y]), (SIDE + 1, [x + SIDE as i32, y])] {
        let heat = if grid.contains(place) { grid.value(Plane::Heat, place) } else { None };
        let habits = || tables.habits.of(grid.get(place, context.ranking).material);
        let soaker = heat.map_or(Soaker::WALL, |heat| Soaker::new(habits(), heat));
        here.temperatures[at] = soaker.temperature;
        here.natures[at] = soaker.nature;
    }

    let old = &grid.plane(Plane::Heat)[grid.line_index(start)];
    let mut heats = [0; SIDE];
    for (column, heat) in heats.iter_mut().enumerate() {
        let neighbours = [here.get(column + 2), here.get(column), above.get(column + 1), below.get(column + 1)];
        *heat = soaked(old.get(column), here.get(column + 1), neighbours);
    }
    let mut new = *old;
    heats.into_iter().enumerate().for_each(|(column, heat)| new.set(column, heat));
    new
}
