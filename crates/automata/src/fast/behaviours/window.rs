//! Quick access to the cells in and round one line.

use crate::fast::SIDE;
use crate::planes::Plane;
use crate::storage::Grid;
use crate::storage::line::{CellLine, PlaneLine};

/// Three rows of three lines, of which one is in the middle. A line beyond the grid is stood in for by that one.
pub(super) struct Window<'a> {
    /// By row from the bottom, and then from the left.
    lines: [[(&'a CellLine, &'a PlaneLine); 3]; 3],
}

impl<'a> Window<'a> {
    /// `ambient` stands in for the heat of a world that has none.
    #[inline(always)]
    pub(super) fn new(grid: &'a Grid, start: [i32; 2], ambient: &'a PlaneLine) -> Self {
        let middle = grid.line_index(start);
        let heat = grid.plane(Plane::Heat);
        let at =
            |index: usize| (grid.lines.get(index).unwrap_or(&grid.lines[middle]), heat.get(index).unwrap_or(ambient));
        let row = |index: usize| [at(index.wrapping_sub(grid.pitch)), at(index), at(index.wrapping_add(grid.pitch))];
        Self { lines: [row(middle.wrapping_sub(1)), row(middle), row(middle + 1)] }
    }

    /// The line that has a column from -1 to 64, in the row that is `dy` above the middle one.
    #[inline(always)]
    pub(super) fn line(&self, column: i32, dy: i32) -> (&'a CellLine, &'a PlaneLine) {
        self.lines[(dy + 1) as usize][((column + SIDE as i32) as usize / SIDE).min(2)]
    }
}
