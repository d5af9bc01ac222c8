//! The order of the phases.

use super::mover::{MoveRules, Mover};
use super::shove::Shove;
use crate::bodies::body::Body;
use crate::bodies::contact::Contacts;
use crate::grid::Motion;
use crate::math::add;

/// The most cells that a body moves along an axis in a step: twice across the largest world.
const LONGEST_MOVE: f32 = 65_536.0;
/// The most cells that a body is nudged to get it out of a solid. A small one goes no further than its own size.
const LONGEST_NUDGE: i32 = 32;

/// What is inside a body's outline and could not be pushed out.
#[derive(Clone, Copy, Default)]
struct Overlap {
    has_solid: bool,
    /// A solid, or grains that lie on something.
    has_firm: bool,
}

impl Mover<'_, '_> {
    pub(in crate::bodies) fn step(&mut self, body: &mut Body) {
        // 1. A body waits while it is off the grid, or any cell that it holds is.
        body.state.is_outside =
            self.is_outside(body, body.outline.origin) || body.held.has_cells_outside(self.grid.size());
        if body.state.is_outside {
            body.state.contacts = Contacts::default();
            body.state.rider_mass = 0.0;
            return;
        }

        // 2. A new body, or one that overlaps something, takes the cells of its outline. rapier's bodies may move it.
        let overlap = self.claim_cells(body);
        let shove = match self.answer() {
            Some(answer) => self.give_way(body, answer),
            None => Shove::None,
        };

        // 3. Forces and controls change its velocity.
        let bathing = self.apply_forces(body);
        let mut rules = match body.state.character {
            Some(character) => self.steer(body, character, overlap.has_firm, bathing.current),
            None => {
                self.apply_ground_friction(body);
                MoveRules::passive(body, overlap.has_firm)
            }
        };

        // 4. Find how far it gets, and what stops it.
        // What has lifted it takes the cells under it only in the bridge's next step. Until then they are air.
        let is_borne = shove == Shove::Lifted && body.state.velocity[1] <= 0.0;
        if is_borne {
            body.state.velocity[1] = 0.0;
            rules.snaps = false;
        }
        let to_cells = self.frame.cells_per_unit * self.options.time_step;
        let motion = body.state.velocity.map(|speed| (speed * to_cells).clamp(-LONGEST_MOVE, LONGEST_MOVE));
        let (corner, stops) = self.sweep(body, motion, rules, overlap.has_solid);
        let last_ground = body.state.contacts.ground;
        self.collide(body, motion, stops, rules.is_buried);
        if let Some(answer) = self.answer() {
            body.state.contacts.is_crushed = answer.is_crushed || shove == Shove::Blocked;
            self.add_ceiling(body, answer);
            if is_borne {
                self.add_ground(body, corner, last_ground);
            }
        }

        // 5. Its cells go there in one move, however long the way was.
        if corner != body.outline.origin {
            body.outline.origin = corner;
            self.displacer.relocate(self.grid, &mut body.held, &body.outline, Motion::swept(motion));
        }

        // 6. The liquid answers. The velocity is what the collisions have left, so a body that is stuck pushes nothing.
        if bathing.is_floating {
            self.grid.level_around(&body.outline);
        }
        if self.grid.has_waves() && bathing.is_wet && body.state.velocity != [0.0; 2] {
            self.grid.stir(&body.held, false, |_| body.state.velocity.map(|speed| speed * to_cells));
        }
        body.update_position(self.frame);
    }

    /// Takes the cells that the body has lost or never had, after a nudge out of any solid.
    fn claim_cells(&mut self, body: &mut Body) -> Overlap {
        // Nearly always it has them all.
        if body.held == body.outline {
            return Overlap::default();
        }
        let free = self.nearest_free_corner(body);
        // If there is no free place it stays, and holds what it can.
        body.outline.origin = free.unwrap_or(body.outline.origin);
        self.displacer.relocate(self.grid, &mut body.held, &body.outline, Motion::swept([0.0; 2]));

        // Any cell that it still does not hold has something in it that found no room.
        let mut firm = 0;
        body.outline
            .for_each_word(|place, bits| firm |= self.grid.occupancy.firm(place, bits & !body.held.word_at(place)));
        Overlap { has_solid: free.is_none(), has_firm: firm != 0 }
    }

    /// The nearest place in a straight line at which the body overlaps no solid.
    fn nearest_free_corner(&self, body: &Body) -> Option<[i32; 2]> {
        let corner = body.outline.origin;
        let [width, height] = body.outline.size;
        if !body.overlaps_solid(self.grid, corner) {
            return Some(corner);
        }
        for distance in 1..=width.min(height).min(LONGEST_NUDGE) {
            // Up comes first, and so wins a tie.
            for nudge in [[0, distance], [-distance, 0], [distance, 0], [0, -distance]] {
                if !body.overlaps_solid(self.grid, add(corner, nudge)) {
                    return Some(add(corner, nudge));
                }
            }
        }
        None
    }
}
