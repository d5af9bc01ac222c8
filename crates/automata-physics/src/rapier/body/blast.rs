//! The push of an explosion.

use lite_automata::Blast;
use rapier2d::prelude::{PhysicsWorld, Vector};

use super::tracked::Tracked;
use crate::bits::places;
use crate::grid::Frame;

impl Tracked {
    /// Gives each cell of a dynamic body the velocity that the blast has there.
    pub(crate) fn apply_blast(&self, blast: &Blast, frame: &Frame, physics: &mut PhysicsWorld) {
        let Some(body) = physics.bodies.get(self.handle).filter(|body| body.is_dynamic() && body.is_enabled()) else {
            return;
        };
        let mut velocity_sum = Vector::ZERO;
        let mut moment_sum = 0.0;
        let mut cells = 0.0;
        self.outline.for_each_word(|place, bits| {
            for point in places(place, bits).map(|cell| frame.centre_of(cell)) {
                let velocity = Vector::from(blast.impulse_at(point));
                velocity_sum += velocity;
                moment_sum += (Vector::from(point) - body.center_of_mass()).perp_dot(velocity);
                cells += 1.0;
            }
        });

        let (impulse, torque_impulse) = if cells > 0.0 {
            (velocity_sum * body.mass() / cells, moment_sum * body.mass() / cells)
        } else {
            // A body thinner than a cell is pushed at its centre.
            (Vector::from(blast.impulse_at(body.center_of_mass().to_array())) * body.mass(), 0.0)
        };
        // A body that is out of reach sleeps on.
        if impulse != Vector::ZERO {
            physics.bodies[self.handle].apply_impulse(impulse, true);
            physics.bodies[self.handle].apply_torque_impulse(torque_impulse, true);
        }
    }
}
