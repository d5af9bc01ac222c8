//! Asks for the next chunk's lines while the carry keeps the processor busy with arithmetic. Without this, a round
//! of the dam in the benchmarks takes about 6% longer.

use lite_cpu::prefetch_for_later;

use super::copy::PLANES;
use crate::storage::line::{CellLine, PlaneLine};

/// The lines of one strip, from some row up. Its addresses are only ever hints, so they may run past the end.
#[derive(Clone, Copy)]
pub(super) struct Ahead {
    pub(super) planes: [*const PlaneLine; PLANES.len()],
    pub(super) cells: *const CellLine,
}

impl Ahead {
    /// Call it with 0, 1, 2 and so on. Every four calls cover a row.
    #[inline(always)]
    pub(super) fn fetch(&self, turn: usize) {
        let row = turn / PLANES.len();
        let first_half = self.planes[turn % PLANES.len()].wrapping_add(row).cast::<u8>();
        prefetch_for_later(first_half);
        prefetch_for_later(first_half.wrapping_add(size_of::<PlaneLine>() / 2));
        // The ranks come first in a line of cells.
        prefetch_for_later(self.cells.wrapping_add(row));
    }
}
