//! Hidden cells that have outlived their body.

use serde::{Deserialize, Serialize};

use super::cells::Piece;
use crate::grid::{Footprint, Grid};

/// The hidden cells of a piece whose body is gone. They wait for their places to be on the grid, and for room.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Orphan {
    pub(crate) piece: Piece,
    /// The rectangle that the piece had.
    pub(crate) outline: Footprint,
}

impl Orphan {
    /// `None` if the piece has no hidden cells. The others are in the grid already.
    pub(crate) fn new(mut piece: Piece, outline: Footprint) -> Option<Self> {
        piece.members.retain(|member| member.is_hidden);
        (!piece.members.is_empty()).then_some(Self { piece, outline })
    }

    /// Puts what it can into the grid, and returns whether that was all.
    pub(crate) fn release(&mut self, grid: &mut Grid<'_>) -> bool {
        self.outline.overlaps_world(grid.size()) && self.piece.unhide_on_grid(grid)
    }
}
