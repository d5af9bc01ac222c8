//! Which lines a phase must visit: those within its [`Wakes`] of a recent change.

use super::SIDE;
use crate::rules::Wakes;
use crate::storage::indexing::Indexing;
use crate::storage::{Activity, Grid};

/// Widens a set of rows by `down` rows downward and `up` rows upward. The set is given for three chunks on top of each
/// other, and the result is for the middle one.
#[inline(always)]
pub(super) fn widen([below, here, above]: [u64; 3], down: u32, up: u32) -> u64 {
    // A shift to the right moves rows down, and the lowest rows of the chunk above come in at the top.
    let mut rows = here;
    for distance in 1..down + 1 {
        rows |= (here >> distance) | (above << (u64::BITS - distance));
    }
    for distance in 1..up + 1 {
        rows |= (here << distance) | (below >> (u64::BITS - distance));
    }
    rows
}

/// How many strips to either side have cells within this many columns of a strip.
pub(super) const fn strips_within(columns: usize) -> usize {
    columns.div_ceil(SIDE)
}

/// The lines of a chunk that recent changes in its own strip wake. A strip outside the grid has none.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn woken_in_strip(grid: &Grid, [strip, band]: [usize; 2], below: u32, above: u32) -> u64 {
    // The strip before the first is `usize::MAX`, which wraps to an index beyond the chunks.
    let index = strip.wrapping_mul(grid.bands).wrapping_add(band);
    let recent = |index: usize| grid.chunks.get(index).map_or(0, Activity::recent);
    let under = if band > 0 && above > 0 { recent(index.wrapping_sub(1)) } else { 0 };
    let over = if band + 1 < grid.bands && below > 0 { recent(index.wrapping_add(1)) } else { 0 };
    widen([under, recent(index), over], below, above)
}

/// Makes due exactly the lines that a recent change wakes.
#[inline(always)]
pub(super) fn mark_due(grid: &mut Grid, wakes: Wakes) {
    // The rows that a change wakes in the strips beside its own.
    let [below, above] = if wakes.diagonally { [wakes.below, wakes.above] } else { [0, 0] };
    for strip in 0..grid.strips {
        for band in 0..grid.bands {
            let mut due = woken_in_strip(grid, [strip, band], wakes.below, wakes.above);
            for distance in 1..strips_within(wakes.sideways as usize) + 1 {
                due |= woken_in_strip(grid, [strip.wrapping_sub(distance), band], below, above);
                due |= woken_in_strip(grid, [strip + distance, band], below, above);
            }
            let index = grid.chunk_index([strip, band]);
            grid.chunks.at_mut(index).due = due;
        }
    }
}

/// Calls `visit` with the first place of each due line, row by row from the bottom, and leaves none due.
#[cfg(feature = "behaviours")]
#[inline]
pub(super) fn for_each_due_line(grid: &mut Grid, mut visit: impl FnMut(&mut Grid, [i32; 2])) {
    for band in 0..grid.bands {
        let due_rows = (0..grid.strips).fold(0, |rows, strip| rows | grid.chunks[grid.chunk_index([strip, band])].due);
        for row in crate::storage::ones(due_rows) {
            for strip in 0..grid.strips {
                let start = [strip * SIDE, band * SIDE + row];
                let chunk = &mut grid.chunks[strip * grid.bands + band];
                let is_due = chunk.due & (1 << row) != 0;
                chunk.due &= !(1 << row);
                if is_due && start[1] < grid.size[1] {
                    visit(grid, start.map(|at| at as i32));
                }
            }
        }
    }
}
