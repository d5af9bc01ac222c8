//! Turning what stopped a body into contacts, bounces and shared momentum.

use super::mover::Mover;
use super::sweep::Stop;
use crate::bodies::body::Body;
use crate::bodies::contact::{Contact, Contacts};
use crate::math::{DOWN, UP};

/// In cells a second. A slower impact does not bounce, or a body would never come to rest.
const BOUNCE_SPEED: f32 = 24.0;

impl Mover<'_, '_> {
    /// Replaces the body's contacts, and takes away the speed that they absorb.
    pub(super) fn collide(&mut self, body: &mut Body, motion: [f32; 2], stops: [Option<Stop>; 2], is_buried: bool) {
        let before = core::mem::replace(&mut body.state.contacts, Contacts { is_buried, ..Contacts::default() });
        for (axis, stop) in stops.iter().enumerate() {
            let Some(Stop { hit, corner }) = stop else { continue };
            let mut direction = [0; 2];
            direction[axis] = if motion[axis] > 0.0 { 1 } else { -1 };

            // 1. Describe the contact. It is most likely with the same body as in the last step.
            let (normal, last_contact) = match direction {
                DOWN => (body.ground_normal(self.grid, *corner, hit), before.ground),
                _ => (body.face_normal(*corner, direction, hit), before.wall),
            };
            let place = hit.place();
            let material = self.grid.material(place);
            let holder = self.holder(place, last_contact.and_then(|contact| contact.body));
            let speed = body.state.velocity[axis];
            let contact = Some(Contact { normal, place, material, body: holder, speed: speed.abs() });
            match direction {
                DOWN => {
                    body.state.contacts.ground = contact;
                    body.state.ground_friction = self.grid.friction(material);
                }
                UP => body.state.contacts.ceiling = contact,
                _ => body.state.contacts.wall = contact,
            }

            // 2. Bounce. Subtracting from 0 gives 0 where there is no bounce, and negating would give -0.
            let is_fast = speed.abs() * self.frame.cells_per_unit > BOUNCE_SPEED;
            let mut new_speed = if is_fast { 0.0 - body.state.options.bounce * speed } else { 0.0 };

            // 3. Another body may give way.
            if let Some(other) = holder.and_then(|id| self.others.get_mut(id)) {
                let was_standing = before.ground.is_some();
                let is_on_ground = other.state.contacts.ground.is_some();
                let other_speed = &mut other.state.velocity[axis];
                if (speed - *other_speed) * speed <= 0.0 {
                    // The other is moving away at least as fast. It is in the way only because it has yet to move.
                    new_speed = speed;
                } else if direction == DOWN && (was_standing || is_on_ground) {
                    // A rider already presses by its weight, and a body on the ground does not give. So this one only
                    // follows the other down.
                    new_speed += other_speed.min(0.0);
                } else {
                    // The other takes the speed of their common centre of mass, as in an inelastic collision.
                    let share = body.mass / (body.mass + other.mass);
                    *other_speed = share * speed + (1.0 - share) * *other_speed;
                    new_speed = *other_speed + (1.0 - share) * new_speed;
                }
            }
            // A game may set any finite speed, and the sums above must not make it infinite.
            body.state.velocity[axis] = new_speed.clamp(-f32::MAX, f32::MAX);
        }
    }
}
