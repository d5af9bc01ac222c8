//! The push of an explosion.

use lite_automata::{Blast, World, backend};
use rapier2d::prelude::{PhysicsWorld, Vector};

use super::tracked::Tracked;
use crate::bits::places;
use crate::grid::Frame;

impl Tracked {
    /// Gives each cell of a dynamic body the velocity that the blast has there, unless the cell is shielded.
    pub(crate) fn apply_blast(&self, world: &World, blast: &Blast, frame: &Frame, physics: &mut PhysicsWorld) {
        let Some(body) = physics.bodies.get(self.handle).filter(|body| body.is_dynamic() && body.is_enabled()) else {
            return;
        };
        let velocity_at = |point| {
            let velocity = Vector::from(blast.impulse_at(point));
            // A body does not shield itself: what its near side is given moves all of it.
            let is_shielded = || backend::is_shielded_except(world, blast, point, |place| self.held.contains(place));
            if blast.is_shielded && velocity != Vector::ZERO && is_shielded() { Vector::ZERO } else { velocity }
        };
        let mut velocity_sum = Vector::ZERO;
        let mut moment_sum = 0.0;
        let mut cells = 0.0;
        self.outline.for_each_word(|place, bits| {
            for point in places(place, bits).map(|cell| frame.centre_of(cell)) {
                let velocity = velocity_at(point);
                velocity_sum += velocity;
                moment_sum += (Vector::from(point) - body.center_of_mass()).perp_dot(velocity);
                cells += 1.0;
            }
        });

        let (impulse, torque_impulse) = if cells > 0.0 {
            (velocity_sum * body.mass() / cells, moment_sum * body.mass() / cells)
        } else {
            // A body thinner than a cell is pushed at its centre.
            (velocity_at(body.center_of_mass().to_array()) * body.mass(), 0.0)
        };
        // A body that is out of reach sleeps on.
        if impulse != Vector::ZERO {
            physics.bodies[self.handle].apply_impulse(impulse, true);
            physics.bodies[self.handle].apply_torque_impulse(torque_impulse, true);
        }
    }
}
