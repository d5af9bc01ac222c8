use serde::{Deserialize, Serialize};

use super::piece::Piece;
use crate::grid::{Footprint, Grid};

/// The hidden cells of a piece whose body is gone. They wait for their places to be on the grid, and for room.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Orphan {
    pub(super) piece: Piece,
    /// The rectangle that the piece had.
    pub(super) outline: Footprint,
}

impl Orphan {
    pub(super) fn new(mut piece: Piece, outline: Footprint) -> Option<Self> {
        piece.keep_hidden().then_some(Self { piece, outline })
    }

    /// Puts what it can into the grid, and returns whether that was all.
    pub(super) fn release(&mut self, grid: &mut Grid<'_>) -> bool {
        self.outline.meets(grid.survey.size()) && self.piece.unhide_on_grid(grid)
    }
}
