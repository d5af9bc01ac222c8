//! Wind. Read `rules/reference/air.rs` and `blow.rs` first.
//!
//! Air that is still and has nothing to stir it stays exactly still, and nothing crosses a whole chunk in a step. So the
//! [`field`] need only run in the chunks that are *stirred* and in those round them.

mod blow;
mod field;
mod sites;
mod wishes;

use alloc::boxed::Box;
use core::ops::Range;

use self::field::Scratch;
use self::sites::Sites;
use super::Context;
use super::behaviours::Tables;
use crate::WorldError;
use crate::storage::Grid;
use crate::storage::bounded::{Bounded, zeroed};

/// The working memory. What is by chunk is in the order of [`Grid::chunks`].
#[derive(Clone)]
pub(super) struct Wind {
    sites: Sites,
    scratch: Scratch,
    /// By chunk: the field runs in it.
    runs: Box<[bool]>,
    /// The same chunks, band by band from the bottom.
    stretches: Bounded<Stretch>,
    /// For each line, the cells that wish to go forward and backward along an axis. All zeros between gusts.
    wishes: Box<[[u64; 2]]>,
}

/// Chunks that lie side by side.
#[derive(Clone)]
struct Stretch {
    band: usize,
    strips: Range<usize>,
}

impl Wind {
    pub(super) fn new(grid: &Grid) -> Result<Self, WorldError> {
        Ok(Self {
            sites: Sites::new(grid)?,
            scratch: Scratch::new(&grid.air)?,
            runs: zeroed(grid.chunks.len())?,
            stretches: Bounded::new(grid.chunks.len())?,
            wishes: zeroed(grid.lines.len())?,
        })
    }

    pub(super) fn run(&mut self, grid: &mut Grid, tables: &Tables, context: Context<'_>) {
        vectorised!(simd => self.sites.refresh(simd, grid, tables, context));
        if self.choose_chunks(grid) {
            vectorised!(_simd => self.move_field(grid));
        }
        self.blow(grid, tables, context);
    }

    /// Wakes the chunks that are stirred, and returns whether the field runs anywhere.
    fn choose_chunks(&mut self, grid: &mut Grid) -> bool {
        self.runs.fill(false);
        let mut runs_anywhere = false;
        for (index, chunk @ [strip, band]) in grid.each_chunk() {
            // Air that moves keeps its chunk awake. Last step's may have come to rest at its very end.
            let may_move = grid.chunks[index].was_windy || grid.chunks[index].recent() != 0;
            let is_stirred = self.sites.stirred_rows[index] != 0 || (may_move && !grid.air.is_still(chunk));
            grid.chunks[index].is_windy = is_stirred;
            if is_stirred || (band + 1 == grid.bands && grid.air.prevailing != 0) {
                runs_anywhere = true;
                for near in strip.saturating_sub(1)..grid.strips.min(strip + 2) {
                    let bands = band.saturating_sub(1)..grid.bands.min(band + 2);
                    self.runs[near * grid.bands..][bands].fill(true);
                }
            }
        }
        self.list_stretches(grid);
        runs_anywhere
    }

    fn list_stretches(&mut self, grid: &Grid) {
        self.stretches.items.clear();
        for band in 0..grid.bands {
            for strip in (0..grid.strips).filter(|&strip| self.runs[grid.chunk_index([strip, band])]) {
                match self.stretches.items.last_mut() {
                    Some(last) if last.band == band && last.strips.end == strip => last.strips.end += 1,
                    _ => _ = self.stretches.push(Stretch { band, strips: strip..strip + 1 }),
                }
            }
        }
    }
}
