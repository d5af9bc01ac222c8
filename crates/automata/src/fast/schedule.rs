//! Which lines a phase must visit: those within its [`Wakes`] of a recent change.

use super::SIDE;
use crate::rules::Wakes;
use crate::storage::indexing::Indexing;
use crate::storage::{Activity, Grid};

/// Widens a set of rows by `down` rows downward and `up` rows upward. The set is given for three chunks on top of each
/// other, and the result is for the middle one.
#[inline(always)]
pub(super) fn widen([below, here, above]: [u64; 3], down: u32, up: u32) -> u64 {
    let mut rows = here;
    for distance in 1..down + 1 {
        rows |= (here >> distance) | (above << (64 - distance));
    }
    for distance in 1..up + 1 {
        rows |= (here << distance) | (below >> (64 - distance));
    }
    rows
}

/// How many strips to either side a phase wakes.
pub(super) const fn strips_woken(wakes: Wakes) -> usize {
    (wakes.sideways as usize).div_ceil(SIDE)
}

/// The recent lines of a chunk, or none for a chunk outside the grid.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn recent(grid: &Grid, [strip, band]: [usize; 2]) -> u64 {
    if strip < grid.strips && band < grid.bands {
        grid.chunks.get(grid.chunk_index([strip, band])).map_or(0, Activity::recent)
    } else {
        0
    }
}

/// The lines of a chunk that recent changes in its own strip wake.
#[inline(always)]
pub(super) fn woken_in_strip(grid: &Grid, [strip, band]: [usize; 2], wakes: Wakes) -> u64 {
    let below = recent(grid, [strip, band.wrapping_sub(1)]);
    let above = recent(grid, [strip, band + 1]);
    widen([below, recent(grid, [strip, band]), above], wakes.below, wakes.above)
}

/// Makes due exactly the lines that a recent change wakes.
#[inline(always)]
pub(super) fn mark_due(grid: &mut Grid, wakes: Wakes) {
    for strip in 0..grid.strips {
        for band in 0..grid.bands {
            let from_strip = |other: usize| match wakes.diagonally {
                true => woken_in_strip(grid, [other, band], wakes),
                false => recent(grid, [other, band]),
            };
            let mut due = woken_in_strip(grid, [strip, band], wakes);
            for distance in 1..strips_woken(wakes) + 1 {
                due |= from_strip(strip.wrapping_sub(distance)) | from_strip(strip + distance);
            }
            let index = grid.chunk_index([strip, band]);
            grid.chunks.at_mut(index).due = due;
        }
    }
}
