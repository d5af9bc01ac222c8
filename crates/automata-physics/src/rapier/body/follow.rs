//! Making the cells of a body follow its pose.

use lite_automata::Cell;
use rapier2d::prelude::{ColliderSet, RigidBody};

use super::interior::Interior;
use super::raster;
use super::tracked::Tracked;
use crate::bits::places;
use crate::grid::{Displacer, Footprint, Frame, Grid, mask};
use crate::rapier::bit_grid::BitGrid;
use crate::rapier::piece::CellPose;

/// How deep a pile a body carries along.
const CARGO_DEPTH: i32 = 48;
/// A body that the game puts more cells away than this takes nothing along, and sends nothing back in its place.
const TELEPORT_DISTANCE: f32 = 8.0;

/// How a body has come to its pose.
#[derive(Clone, Copy)]
pub(crate) enum Movement<'a> {
    /// The game has put it there. It makes room for itself, even in sand.
    Placed,
    /// rapier has moved it there in a step. It keeps out of the land, which its collider only grazes.
    Stepped { land: &'a BitGrid, seconds: f32 },
}

/// What moving a body's cells needs.
pub(crate) struct Follower<'a, 'w> {
    pub(crate) grid: &'a mut Grid<'w>,
    pub(crate) frame: &'a Frame,
    pub(crate) displacer: &'a mut Displacer,
    /// Scratch memory for the cells that the body is to hold.
    pub(crate) wanted: &'a mut Footprint,
}

impl Follower<'_, '_> {
    /// Moves the cells of `tracked` to where `body` is.
    pub(crate) fn follow(
        &mut self,
        tracked: &mut Tracked,
        body: &RigidBody,
        colliders: &ColliderSet,
        movement: Movement<'_>,
    ) {
        let scale = self.frame.cells_per_unit;
        let was_teleported = matches!(movement, Movement::Placed)
            && tracked
                .pose
                .is_some_and(|pose| pose.translation.distance(body.translation()) * scale > TELEPORT_DISTANCE);

        // 1. Draw it at the new pose. A slow body often covers the same cells as before.
        if !self.redraw(tracked, body, colliders) {
            return;
        }

        // 2. Leave out the land. A kinematic body does not collide with it, and ploughs through sand.
        self.wanted.clone_from(&tracked.outline);
        if let Movement::Stepped { land, .. } = movement
            && body.is_dynamic()
        {
            self.wanted.edit_words(|place, bits| bits & !land.word_at(place));
        }

        // 3. Deal with the cells that must not simply trade places.
        if was_teleported {
            release(self.grid, &mut tracked.held, |_, bits| bits);
        } else {
            self.keep_cargo(tracked);
        }

        // 4. Move the rest. That leaves the cells of a piece in any order, so it writes them anew.
        let seconds = match movement {
            Movement::Placed => 0.0,
            Movement::Stepped { seconds, .. } => seconds,
        };
        let velocity = body.linvel() * scale * seconds;
        self.displacer.relocate(self.grid, &mut tracked.held, self.wanted, velocity.to_array());
        if let Some(piece) = &mut tracked.piece {
            piece.write(self.grid, &tracked.held);
        }
    }

    /// Brings the outline up to date, and returns whether any cell may have to move.
    fn redraw(&self, tracked: &mut Tracked, body: &RigidBody, colliders: &ColliderSet) -> bool {
        tracked.pose = Some(*body.position());
        tracked.is_stale = false;
        // A body of the game's takes its shape from its colliders, and a piece from its own cells.
        let Some(piece) = &mut tracked.piece else {
            tracked.is_convex = raster::draw(body, colliders, self.frame, self.grid.size(), &mut tracked.outline);
            return tracked.outline != tracked.held;
        };
        // A pose is rounded to whole cells, so a small move leaves it the same.
        let pose = CellPose::new(body.position(), self.frame);
        if pose == piece.pose {
            return false;
        }
        piece.pose = pose;
        piece.draw(&mut tracked.outline, None);
        true
    }

    /// Keeps what lies on or in the body from trading places with what is outside, which would make it leak.
    fn keep_cargo(&mut self, Tracked { held, is_convex, .. }: &mut Tracked) {
        let grid = &mut *self.grid;
        let wanted = &*self.wanted;
        // A vessel under the surface has the same liquid inside and out, and nothing to keep apart.
        let [right, top] = wanted.end();
        let top_corners = [[wanted.origin[0] - 1, top], [right, top]];
        let is_vessel = !*is_convex && !top_corners.iter().any(|&place| grid.occupancy.is(place, mask::resting_liquid));

        // 1. The cargo in the cells that the body enters goes to the top of its own column.
        let mut interior = Interior::of(held);
        let mut cargo_below = 0;
        wanted.for_each_word(|place @ [x, y], bits| {
            let entered = bits & !held.word_at(place);
            let mut cargo = if entered == 0 { 0 } else { grid.occupancy.select(place, entered, mask::resting_powder) };
            // Powder is cargo only if it lies on the body, or on other cargo.
            if cargo != 0 {
                cargo &= held.word_at([x, y - 1]) | cargo_below;
            }
            if is_vessel {
                cargo |= grid.occupancy.select(place, entered & interior.word_at(place), |row| row.powder | row.liquid);
            }
            cargo_below = cargo;
            for cell in places(place, cargo) {
                if let Some(above) = grid.top_of_column(cell, CARGO_DEPTH) {
                    grid.swap(cell, above, 1);
                }
            }
        });

        // 2. The cells that it leaves on its inside become air now, so that nothing from outside is swapped into them.
        if is_vessel {
            let mut interior = Interior::of(wanted);
            release(grid, held, |place, bits| bits & interior.word_at(place));
        }
    }
}

/// Turns the held cells that `select` picks from each word into air. A piece loses nothing by it, as it has copies.
fn release(grid: &mut Grid<'_>, held: &mut Footprint, mut select: impl FnMut([i32; 2], u64) -> u64) {
    held.edit_words(|place, bits| {
        let released = select(place, bits);
        places(place, released).for_each(|place| grid.put(place, Cell::AIR));
        bits & !released
    });
}
