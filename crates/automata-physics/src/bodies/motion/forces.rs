//! Gravity, loads, buoyancy, drag and friction. A weight here is a mass: gravity multiplies it only at the end.

use super::mover::Mover;
use crate::bodies::body::Body;
use crate::bodies::options::BodiesOptions;
use crate::grid::{ADDED_MASS, Immersion, ImmersionMeter, MAX_DRAG_SPEED, Swell};
use crate::math::approach;

/// In cells a second. In liquid, a slower body stops.
const REST_SPEED: f32 = 1.0;
/// A floating body that is within this many rows of its balance is at rest.
const BALANCE_TOLERANCE: f32 = 0.1;
/// In cells a second: how fast a body slides off the head of a character.
const SLIDE_OFF_SPEED: f32 = 32.0;

/// What the rest of a body's step needs to know of the liquid around it.
#[derive(Clone, Copy)]
pub(super) struct Bathing {
    pub(super) is_wet: bool,
    /// It floats at a surface.
    pub(super) is_floating: bool,
    /// The velocity of the liquid, in units a second, if it moves.
    pub(super) current: Option<[f32; 2]>,
}

impl Mover<'_, '_> {
    /// Applies all but the ground's friction.
    pub(super) fn apply_forces(&mut self, body: &mut Body) -> Bathing {
        let BodiesOptions { gravity, terminal_speed, time_step, external_gravity } = *self.options;

        // 1. Measure the liquid around it. Boxes and circles are convex.
        let is_wet = ImmersionMeter::is_wet(self.grid, &body.outline);
        let liquid = if is_wet {
            self.meter.measure::<false>(self.grid, &body.outline, is_wet, true)
        } else {
            Immersion::default()
        };
        let state = &mut body.state;
        // That is for the outline, which is up to half a row from the body. Without this, buoyancy would come in jumps.
        let overcounted = state.fraction[1] * liquid.row_mass;
        state.submerged =
            if is_wet { (liquid.submerged - overcounted / liquid.capacity.max(1.0)).clamp(0.0, 1.0) } else { 0.0 };

        // 2. Weigh it with its load, less what it displaces.
        let mass = body.mass + liquid.cargo.mass + core::mem::take(&mut state.rider_mass);
        let weight = mass - liquid.displaced.mass + overcounted;
        let is_at_surface = liquid.row_mass > 0.0;
        let is_floating = is_at_surface && mass <= liquid.capacity + liquid.row_mass && body.mass < liquid.capacity;
        let is_balanced =
            is_floating && state.dead_band.accepts(weight / liquid.row_mass, BALANCE_TOLERANCE, time_step);
        state.weight = weight;
        // A body under it feels that weight the next time that it moves.
        if let Some(below) = state.contacts.ground.and_then(|ground| self.others.get_mut(ground.body?)) {
            below.state.rider_mass += weight.max(0.0);
        }

        // 3. Let it fall or rise.
        let vy = &mut state.velocity[1];
        if external_gravity {
            // The engine has already added the full pull. It is undone here, since buoyancy and loads change it.
            *vy += gravity * time_step;
        }
        let weight = if is_balanced { 0.0 } else { weight };
        let inertia = mass + ADDED_MASS * liquid.displaced.mass;
        // The terminal speed limits only gravity: a body that was thrown down faster keeps its speed.
        let fastest_fall = vy.min(-terminal_speed);
        *vy = (*vy - gravity * time_step * weight / inertia).max(fastest_fall);

        // 4. Bring it nearer to the speed of the liquid.
        let mut current = None;
        if liquid.displaced.mass > 0.0 {
            match self.grid.swell(&body.outline) {
                Some(swell) => current = Some(self.ride(body, &liquid, mass, swell)),
                None => {
                    self.apply_drag(body, &liquid, mass);
                    self.stop_if_slow(body, is_balanced);
                }
            }
        }
        Bathing { is_wet, is_floating, current }
    }

    /// Lets moving liquid carry a body. Returns the liquid's velocity, in units a second.
    fn ride(&self, body: &mut Body, liquid: &Immersion, mass: f32, swell: Swell) -> [f32; 2] {
        let to_cells = self.frame.cells_per_unit * self.options.time_step;
        let current = swell.current.map(|speed| speed / to_cells);
        // The slope pushes both the body and the liquid that moves along with it.
        let added = ADDED_MASS * liquid.displaced.mass;
        body.state.velocity[0] += swell.surge / to_cells * (liquid.displaced.mass + added) / (mass + added);

        // Drag acts on its velocity through the liquid.
        body.state.velocity = [0, 1].map(|axis| body.state.velocity[axis] - current[axis]);
        self.apply_drag(body, liquid, mass);
        body.state.velocity = [0, 1].map(|axis| body.state.velocity[axis] + current[axis]);
        current
    }

    fn apply_drag(&self, body: &mut Body, liquid: &Immersion, mass: f32) {
        let scale = self.frame.cells_per_unit;
        let [vx, vy] = &mut body.state.velocity;
        let speed = (vx.abs().max(vy.abs()) * scale).min(MAX_DRAG_SPEED);
        let rates = liquid.drag(mass, body.outline.size, speed, self.options.gravity * scale);
        // Dividing is an implicit Euler step, which no rate can make turn the motion round.
        *vx /= 1.0 + rates[0] * self.options.time_step;
        *vy /= 1.0 + rates[1] * self.options.time_step;
    }

    /// Drag alone never quite stops a body, and the world could not sleep around it.
    fn stop_if_slow(&self, body: &mut Body, is_balanced: bool) {
        let scale = self.frame.cells_per_unit;
        let [vx, vy] = &mut body.state.velocity;
        if vx.abs() * scale < REST_SPEED {
            *vx = 0.0;
        }
        if is_balanced && vy.abs() * scale < REST_SPEED {
            *vy = 0.0;
        }
    }

    /// The pull of a slope and Coulomb friction, for a body that is not steered.
    pub(super) fn apply_ground_friction(&self, body: &mut Body) {
        let Some(ground) = body.state.contacts.ground else { return };
        let [vx, vy] = &mut body.state.velocity;
        // The speed that its weight has given it in this step, and that the ground will take away.
        let pressing = (-*vy).clamp(0.0, self.options.gravity * self.options.time_step);
        let friction = body.state.ground_friction * body.state.options.friction;
        // The normal has the sine and the cosine of the slope. Both forces act along it, and their level parts count.
        let [sine, cosine] = ground.normal;
        let downhill = pressing * sine * cosine;
        let mut grip = pressing * friction * cosine * cosine;
        let mut target = self.ground_speed(Some(ground), &body.outline);
        // A head is no shelf. If it had a grip, what fell on it would go wherever the character went.
        let below = ground.body.and_then(|id| self.others.get(id));
        if let Some(character) = below.filter(|other| other.state.character.is_some()) {
            let speed = SLIDE_OFF_SPEED / self.frame.cells_per_unit;
            target = if body.state.position[0] < character.state.position[0] { -speed } else { speed };
            grip = pressing;
        }
        *vx = approach(*vx + downhill, target, grip);
    }
}
