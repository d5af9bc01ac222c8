//! Following what the simulation has done to the cells of a piece, which may shrink, split or vanish.

use alloc::vec::Vec;

use rapier2d::prelude::{Pose, RigidBody, RigidBodyBuilder, Vector};

use super::context::Context;
use crate::grid::Footprint;
use crate::rapier::piece::{Orphan, Piece};

/// How a piece moved before it changed. Each of its parts goes on in the same way.
struct RigidMotion {
    pose: Pose,
    centre: Vector,
    velocity: Vector,
    spin: f32,
    is_enabled: bool,
}

impl RigidMotion {
    fn of(body: &RigidBody) -> Self {
        Self {
            pose: *body.position(),
            centre: body.center_of_mass(),
            velocity: body.linvel(),
            spin: body.angvel(),
            is_enabled: body.is_enabled(),
        }
    }

    /// Gives a part the velocity that the whole had at the part's own centre of mass.
    fn pass_to(&self, part: &mut RigidBody) {
        let arm = self.pose * part.local_center_of_mass() - self.centre;
        part.set_linvel(self.velocity + arm.perp() * self.spin, true);
    }
}

impl Context<'_> {
    /// Looks at the piece in the slot at `index`, as far as it is on the grid.
    pub(super) fn reshape_piece(&mut self, index: usize) {
        // It is out of its slot while the rest of the state is changed.
        let slot = &mut self.state.tracked.slots[index];
        let Some(mut tracked) = slot.take_if(|tracked| tracked.outline.overlaps_world(self.state.size)) else { return };
        let Some(piece) = &mut tracked.piece else { return };

        // 1. Read its cells. If they have fallen apart, the largest part keeps the body.
        let has_changed = piece.read_back(&self.grid);
        let other_parts = if has_changed { piece.split() } else { Vec::new() };
        let motion = RigidMotion::of(&self.physics.bodies[tracked.handle]);

        // 2. Fit the body to what is left. Embers alone make no body.
        if piece.has_solid() {
            if has_changed {
                piece.draw(&mut tracked.outline, Some(&mut tracked.held));
                let fitted = piece.collider(&self.grid, self.state.frame.cells_per_unit).build();
                let body = &mut self.physics.bodies[tracked.handle];
                // The collider is changed and not replaced, so that what the game has set on it stays.
                if let Some(collider) =
                    body.colliders().first().and_then(|&first| self.physics.colliders.get_mut(first))
                {
                    collider.set_shape(fitted.shared_shape().clone());
                    collider.set_mass_properties(fitted.mass_properties());
                }
                body.recompute_mass_properties_from_colliders(&self.physics.colliders);
                motion.pass_to(body);
            }
            piece.protect_embers(&mut self.grid);
            self.state.tracked.slots[index] = Some(tracked);
        } else {
            self.physics.remove_body(tracked.handle);
            self.forget(tracked);
        }

        // 3. The other parts get bodies of their own.
        for part in other_parts {
            self.add_part(part, &motion);
        }
    }

    fn add_part(&mut self, part: Piece, motion: &RigidMotion) {
        if part.has_solid() {
            let body = RigidBodyBuilder::dynamic().pose(motion.pose).angvel(motion.spin).enabled(motion.is_enabled);
            let handle = self.add_piece(part, body);
            motion.pass_to(&mut self.physics.bodies[handle]);
        } else {
            // Embers stay where they are, but those that are hidden have yet to come out.
            let mut outline = Footprint::default();
            part.draw(&mut outline, None);
            self.state.orphans.extend(Orphan::new(part, outline));
        }
    }
}
