//! What the phases share.

use rapier2d::prelude::{PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

use crate::grid::Grid;
use crate::rapier::body::Tracked;
use crate::rapier::piece::{Orphan, Piece};
use crate::rapier::state::{Scratch, State};

/// Both worlds and the bridge, for the length of one call.
pub(in crate::rapier) struct Context<'a> {
    pub(in crate::rapier) grid: Grid<'a>,
    pub(in crate::rapier) physics: &'a mut PhysicsWorld,
    pub(in crate::rapier) state: &'a mut State,
    pub(in crate::rapier) scratch: &'a mut Scratch,
}

impl Context<'_> {
    /// Gives a piece a body in rapier.
    pub(super) fn add_piece(&mut self, piece: Piece, body: RigidBodyBuilder) -> RigidBodyHandle {
        let (handle, _) = self.physics.insert(body, piece.collider(&self.grid, self.state.frame.cells_per_unit));
        piece.protect_embers(&mut self.grid);
        // rapier may have reused the index of a body that the game has removed and the bridge has not come to yet.
        if let Some(removed) = self.state.tracked.slot(handle).replace(Tracked::new(handle, Some(piece))) {
            self.forget(removed);
        }
        handle
    }

    /// Lets go of a body that rapier no longer has. Its filler is to be erased; the cells of a piece stay, as rock.
    pub(super) fn forget(&mut self, Tracked { outline, held, piece, .. }: Tracked) {
        let Some(mut piece) = piece else {
            self.state.abandoned.push(held);
            return;
        };
        piece.read_back(&self.grid);
        // If part of it is off the grid, its hidden cells wait, or they would all come out at the edge.
        if !held.has_cells_outside(self.state.size) && outline.overlaps_world(self.state.size) {
            piece.unhide(&mut self.grid);
        }
        self.state.loose_rock.add_rock(&self.grid, piece.solid_places(), &mut self.scratch.search);
        self.state.orphans.extend(Orphan::new(piece, outline));
    }

    /// Moves debris out of the bodies that have come to lie over it.
    pub(super) fn free_debris(&mut self) {
        let holder = |place| Some(&self.state.tracked.holder(place)?.held);
        self.grid.free_debris(holder, |_, place| self.state.loose_rock.is_rock(place));
    }
}
