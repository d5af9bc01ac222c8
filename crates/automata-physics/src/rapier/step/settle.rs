//! How pieces end: they become land again, or fall out of the world.

use super::context::Context;
use super::park::jointed_to;
use crate::grid::{Footprint, Occupancy, mask};
use crate::rapier::bit_grid::BitGrid;
use crate::rapier::body::Tracked;

/// A piece of at most this many cells is a chip, and can sink into the ground whole.
const MAX_CHIP_CELLS: usize = 4;

impl Context<'_> {
    /// Turns the pieces that have slept on land into land, and drops those that have left by an open edge.
    pub(super) fn settle(&mut self) {
        let size = self.state.size;
        self.state.settled.clear();
        for slot in &mut self.state.tracked.slots {
            let Some(Tracked { handle, outline, held, buoyancy, is_parked, piece: Some(piece), .. }) = slot else {
                continue;
            };
            // A piece that a shift has carried partly off the grid waits as it is.
            let Some(body) = self.physics.bodies.get(*handle).filter(|_| !held.has_cells_outside(size)) else {
                continue;
            };

            // 1. Count the time that it has been at rest. One that is parked on the grid is inside the land.
            let is_on_grid = outline.overlaps_world(size);
            let is_asleep = body.is_sleeping() && body.is_dynamic() && !buoyancy.is_afloat;
            let is_at_rest = (is_asleep && lies_on_land(outline, self.grid.occupancy, &self.scratch.owners.land))
                || (*is_parked && is_on_grid);
            let seconds = self.physics.integration_parameters.dt;
            piece.seconds_at_rest = if is_at_rest { piece.seconds_at_rest + seconds } else { 0.0 };

            // 2. Once that is long enough its cells become rock, provided that the hidden ones find room.
            let is_due = self.state.options.settle_after.is_some_and(|seconds| piece.seconds_at_rest >= seconds);
            // A chip that has sunk out of sight could never burn or be dug away, so even the game does not keep it.
            let is_lost_chip = held.is_empty() && piece.members.len() <= MAX_CHIP_CELLS;
            let is_kept = piece.stays_loose && !is_lost_chip;
            let settles = is_at_rest && is_due && !is_kept && jointed_to(self.physics, *handle).next().is_none();
            if settles {
                if !piece.unhide(&mut self.grid) {
                    // Those that did find room have left the piece. It tries again later.
                    piece.draw(outline, Some(held));
                    piece.seconds_at_rest = 0.0;
                    continue;
                }
                self.state.loose_rock.add_rock(&self.grid, piece.solid_places(), &mut self.scratch.search);
                self.state.settled.push((*handle, outline.origin, outline.size.map(i32::cast_unsigned)));
            }

            // 3. A piece that is behind a wall has not left by an open edge, and waits.
            let has_left = *is_parked && !is_on_grid && !self.grid.occupancy.is(piece.pose.pivot, mask::solid);
            if settles || has_left {
                self.physics.remove_body(*handle);
                *slot = None;
            }
        }
    }
}

/// Whether there is land under any cell of `outline`. The filler of other bodies does not count, as they may move away.
fn lies_on_land(outline: &Footprint, occupancy: &Occupancy, land: &BitGrid) -> bool {
    let ground = |place: [i32; 2]| {
        // `land` ends with the grid, and the world's floor is below that.
        let floor = if place[1] < 0 { occupancy.word_at(place, mask::solid) } else { land.word_at(place) };
        floor & !occupancy.word_at(place, mask::filler)
    };
    let mut footing = 0;
    // A collider is thinned, so a body may rest with a gap of one cell under it.
    outline.for_each_word(|[x, y], bits| footing |= bits & (ground([x, y - 1]) | ground([x, y - 2])));
    footing != 0
}
