//! The drag of liquid on a body that can turn.

use rapier2d::prelude::{RigidBody, Vector};

use crate::grid::{ADDED_MASS, Immersion, MAX_DRAG_SPEED};
use crate::math::sqrt;

/// The mean distance of a body's cells from its centre, as a share of its length. It turns a spin into a speed.
const MEAN_RADIUS: f32 = 0.25;

/// A body in liquid, as the grid has measured it.
pub(super) struct Drag<'a> {
    pub(super) liquid: &'a Immersion,
    /// Its centre of mass, in cells from the origin of its outline.
    pub(super) centre: Vector,
    /// That of its outline.
    pub(super) size: [i32; 2],
    /// The cells in a world unit.
    pub(super) scale: f32,
    /// The velocity of the liquid, in units a second.
    pub(super) current: Vector,
}

impl Drag<'_> {
    /// Slows the wet part of a body for one step. Returns the rate of that, vertically, at the speed to which
    /// buoyancy alone would bring it in this step.
    pub(super) fn apply(&self, body: &mut RigidBody, gravity: f32, seconds: f32) -> f32 {
        let Self { liquid, centre, size, scale, current } = *self;
        let wet = liquid.displaced;

        // 1. Drag acts at the centre of the wet part, against the velocity there through the liquid.
        let wet_centre = Vector::from(wet.moment) / wet.mass;
        let arm = (wet_centre - centre) / scale;
        let spin = body.angvel();
        let velocity = body.linvel() + arm.perp() * spin - current;

        // 2. Find the share of it that is lost in a step. rapier knows nothing of the liquid that moves along, so the
        //    rates are scaled to the body's own mass.
        let spin_speed = MEAN_RADIUS * spin.abs() * size[0].max(size[1]) as f32;
        let speed = (velocity.abs().max_element() * scale + spin_speed).min(MAX_DRAG_SPEED);
        let mass = body.mass() * scale * scale;
        let rates_at = |speed: f32| {
            let rates = liquid.drag(mass, size, speed, gravity * scale);
            Vector::from(rates.map(|rate| rate * (1.0 + ADDED_MASS * wet.mass / mass) * seconds))
        };
        let rates = rates_at(speed);

        // 3. Both impulses are implicit Euler steps, which no rate can make turn a motion round.
        let mass_over_inertia = body.mass() * body.mass_properties().effective_world_inv_inertia;
        // A push off the centre also turns the body, so the point gives way this many times as easily.
        let give = 1.0 + mass_over_inertia * arm.length_squared();
        let impulse = -velocity * body.mass() * rates / (1.0 + rates * give);
        // The wet part resists turning by how far it is spread about its own centre.
        let gyration_squared = (wet.inertia / wet.mass - wet_centre.length_squared()).max(0.0) / (scale * scale);
        let spin_rate = rates.y * gyration_squared;
        let braking = spin * body.mass() * spin_rate / (1.0 + spin_rate * mass_over_inertia);
        body.apply_impulse(impulse, false);
        body.apply_torque_impulse(arm.perp_dot(impulse) - braking, false);

        // 4. No body rises much faster than it would fall through its own height.
        let limit = sqrt((2.0 * gravity * scale * size[1] as f32).max(1.0));
        rates_at(speed.max((gravity * scale * seconds * wet.mass / mass).min(limit))).y
    }
}
