//! Which solid cells are bodies and which are land.

use crate::grid::{Grid, mask};
use crate::rapier::bit_grid::{BitGrid, CHUNK_ROWS};

/// It is worked out anew in each step.
#[derive(Default)]
pub(crate) struct Owners {
    /// Held by a body that can move.
    pub(crate) moving: BitGrid,
    /// Held by a fixed body, which bears powder but has its own collider.
    pub(crate) fixed: BitGrid,
    /// Part of a piece.
    pub(crate) pieces: BitGrid,
    /// What bodies collide with. It is filled in only where any are near.
    pub(crate) land: BitGrid,
}

impl Owners {
    pub(crate) fn reset(&mut self, size: [i32; 2]) {
        for cells in [&mut self.moving, &mut self.fixed, &mut self.pieces, &mut self.land] {
            cells.reset(size);
        }
    }

    /// Fills in `land` for the lowest `bands` chunks of a strip.
    ///
    /// Powder that falls, sinks or lies on a moving body is not land: it would pin the body down.
    pub(super) fn find_land(&mut self, grid: &Grid<'_>, strip: i32, bands: i32) {
        // The cells of the row below that can bear powder. Under the world, that is the floor if there is one.
        let mut bearing = grid.occupancy.row(strip, -1).solid;
        for chunk in (0..bands).map(|band| [strip, band]) {
            let mut land = [0; CHUNK_ROWS];
            let held = self.moving.chunk(chunk).iter().zip(self.fixed.chunk(chunk));
            for ((land, row), (moving, fixed)) in land.iter_mut().zip(grid.occupancy.chunk(chunk)).zip(held) {
                bearing = (row.solid & !moving) | (mask::resting_powder(row) & bearing);
                *land = bearing & !fixed;
            }
            self.land.set_chunk(chunk, &land);
        }
    }
}
