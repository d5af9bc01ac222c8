//! Finds the few places near a change for which [`notice`] has anything to do.

use fearless_simd::prelude::*;

use super::places::GridPlaces;
use crate::Cell;
use crate::fast::groups::Groups;
use crate::fast::schedule::mark_due;
use crate::fast::{Context, SIDE};
use crate::planes::Plane;
use crate::rules::Phase;
use crate::rules::waves::{Surface, notice};
use crate::storage::Grid;
use crate::storage::lanes::{left_neighbours, load, ones, only, right_neighbours, splat, starts};
use crate::storage::line::{FLAGS, HIGH, RANK, VX};

pub(super) fn run(grid: &mut Grid, context: Context<'_>) {
    mark_due(grid, Phase::Waves.wakes());
    let places = &mut GridPlaces { grid, context };
    let Grid { size: [_, height], bands, .. } = *places.grid;
    for index in 0..places.grid.chunks.len() {
        let due = core::mem::take(&mut places.grid.chunks[index].due);
        for y in ones(due).map(|row| index % bands * SIDE + row).filter(|&y| y < height) {
            let start = [(index / bands * SIDE) as i32, y as i32];
            for column in ones(vectorised!(simd => suspects(simd, places, start))) {
                notice(places, [start[0] + column as i32, start[1]]);
            }
        }
    }
}

/// The cells of the line that starts at a place that may need noticing.
#[inline(always)]
fn suspects<S: Simd>(simd: S, places: &GridPlaces<'_>, start @ [x, y]: [i32; 2]) -> u64 {
    let grid = &*places.grid;
    let ranking = places.context.ranking;
    let groups = Groups::new(simd, ranking);
    let index = grid.line_index(start);
    let line = &grid.lines[index].0;
    let mut suspects = 0;
    for at in starts::<S>() {
        let rank = load(simd, &line[RANK], at);
        let is_liquid = groups.is_liquid(rank);
        let seen = (load(simd, &grid.plane(Plane::Surface)[index].0[HIGH], at) >> (Surface::SEEN_SHIFT - 8)) & 0b1111;
        if !is_liquid.any_true() {
            suspects |= seen.simd_ne(0).to_bitmask() << at;
            continue;
        }

        // Every strip ends in a line of walls, so there is always one above.
        let first = x + at as i32;
        let left = left_neighbours(rank, places.rank([first - 1, y]));
        let right = right_neighbours(rank, places.rank([first + rank.as_slice().len() as i32, y]));
        let above = load(simd, &grid.lines[index + 1].0[RANK], at);
        let below = if y > 0 { load(simd, &grid.lines[index - 1].0[RANK], at) } else { rank };

        // This is `Surface::signature`, in each lane.
        let air = only::<S>(left.simd_le(groups.air), splat(simd, 1))
            | only::<S>(right.simd_le(groups.air), splat(simd, 2))
            | only::<S>(above.simd_le(groups.air), splat(simd, 4));
        let signature = only::<S>(is_liquid, ((ranking.ids.look_up(simd, rank) ^ air) & 0b111) | 0b1000);

        let motion = load(simd, &line[VX], at) | (load(simd, &line[FLAGS], at) & Cell::SPEED_MASK);
        let is_unsettled = is_liquid & (below.simd_lt(rank) | motion.simd_ne(0));
        suspects |= (seen.simd_ne(signature) | is_unsettled).to_bitmask() << at;
    }
    suspects
}
