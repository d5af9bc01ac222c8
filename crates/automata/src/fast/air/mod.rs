//! Wind. Read `rules/reference/air.rs` and `blow.rs` first.
//!
//! Air that is still and has nothing to stir it stays exactly still, and nothing crosses a whole chunk in a step. So the
//! [`field`] need only run in the chunks that are *stirred* and in those round them.

mod blow;
mod field;
mod sites;
mod wishes;

use alloc::boxed::Box;

use self::field::Scratch;
use self::sites::Sites;
use super::Context;
use super::behaviours::Tables;
use crate::WorldError;
use crate::storage::Grid;
use crate::storage::bounded::zeroed;

/// The working memory. What is by chunk is in the order of [`Grid::chunks`].
#[derive(Clone)]
pub(super) struct Wind {
    sites: Sites,
    scratch: Scratch,
    /// By chunk: the field runs in it.
    runs: Box<[bool]>,
    /// For each line, the cells that wish to go forward and backward along an axis. All zeros between gusts.
    wishes: Box<[[u64; 2]]>,
}

impl Wind {
    pub(super) fn new(grid: &Grid) -> Result<Self, WorldError> {
        Ok(Self {
            sites: Sites::new(grid)?,
            scratch: Scratch::new(&grid.air)?,
            runs: zeroed(grid.chunks.len())?,
            wishes: zeroed(grid.lines.len())?,
        })
    }

    pub(super) fn run(&mut self, grid: &mut Grid, tables: &Tables, context: Context<'_>) {
        vectorised!(simd => self.sites.refresh(simd, grid, tables, context));
        if vectorised!(_simd => self.choose_chunks(grid)) {
            vectorised!(_simd => self.move_field(grid));
        }
        self.blow(grid, tables, context);
    }

    /// Wakes the chunks that are stirred, and returns whether the field runs anywhere.
    #[inline(always)]
    fn choose_chunks(&mut self, grid: &mut Grid) -> bool {
        self.runs.fill(false);
        let mut runs_anywhere = false;
        for index in 0..grid.chunks.len() {
            let chunk @ [strip, band] = grid.chunk_of(index);
            // Air that moves keeps its chunk awake.
            let is_stirred =
                self.sites.stirred_rows[index] != 0 || (grid.chunks[index].recent() != 0 && !grid.air.is_still(chunk));
            grid.chunks[index].touched |= u64::from(is_stirred);
            if is_stirred || (band + 1 == grid.bands && grid.air.prevailing != 0) {
                runs_anywhere = true;
                for near in strip.saturating_sub(1)..grid.strips.min(strip + 2) {
                    let bands = band.saturating_sub(1)..grid.bands.min(band + 2);
                    self.runs[near * grid.bands..][bands].fill(true);
                }
            }
        }
        runs_anywhere
    }
}
