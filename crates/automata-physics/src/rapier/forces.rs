//! Buoyancy, the weight of powder, drag and blasts, each with its torque.

use lite_automata::Blast;
use rapier2d::prelude::{PhysicsWorld, RigidBody, Vector};
use serde::{Deserialize, Serialize};

use super::raster::solid_colliders;
use super::tracked::Tracked;
use crate::grid::{Calm, Frame, Gauge, Grid, Immersion, Weight, pile};
use crate::math::{approach, places};

/// Liquid and powder push with at most this many times a body's weight. More would fling it about within one step.
const MOST_WEIGHTS: f32 = 30.0;
/// Powder does not weigh on a dry body that falls faster than this many cells a second.
const FALLING: f32 = 8.0;
/// How far, in cells, the centre of a body's cells may be from its own.
const CENTRE_ERROR: f32 = 0.6;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Float {
    heave: Calm,
    roll: Calm,
    /// The mass displaced less the mass carried, when it was last awake.
    lift: f32,
    pub(super) is_afloat: bool,
}

/// The forces that the game had put on a body, to be given back after the step.
pub(super) type OwnForces = (Vector, f32);

impl Tracked {
    /// Acts on a dynamic body for the coming step.
    pub(super) fn push(
        &mut self,
        grid: &Grid<'_>,
        frame: &Frame,
        gauge: &mut Gauge,
        physics: &mut PhysicsWorld,
    ) -> Option<OwnForces> {
        let (body, scale) = (physics.bodies.get(self.handle)?, frame.cells_per_unit);
        let is_wet = Gauge::is_wet(grid, &self.outline);
        let is_laden = !is_wet && body.linvel().y * scale > -FALLING && self.is_under(grid);
        let mut liquid = if is_wet || is_laden {
            gauge.measure(grid, &self.outline, is_wet, self.is_convex)
        } else {
            Immersion::default()
        };
        // Masses are densities times cells from here on.
        let mass = body.mass() * scale * scale;
        if is_wet && self.is_convex {
            // The count of its cells wavers as it turns, and its area does not.
            let area = solid_colliders(body, &physics.colliders).map(|it| it.volume()).sum::<f32>() * scale * scale;
            let cells = self.outline.bits.iter().map(|bits| bits.count_ones()).sum::<u32>();
            let share = (area / cells.max(1) as f32).clamp(0.75, 1.33);
            (liquid.displaced, liquid.capacity) = (liquid.displaced.scaled(share), liquid.capacity * share);
        }
        let lift = liquid.displaced.mass - liquid.cargo.mass;
        self.float.is_afloat = liquid.row_mass > 0.0 && mass < liquid.capacity && lift > 0.5 * mass;
        let is_disturbed = (lift - self.float.lift).abs() > (0.6 * liquid.row_mass).max(0.05 * mass);
        if body.is_sleeping() && !is_disturbed {
            return None;
        }
        self.float.lift = lift;
        if !body.is_sleeping() && liquid.displaced.mass + liquid.cargo.mass == 0.0 || mass <= 0.0 {
            return None;
        }

        let (gravity, seconds) = (physics.gravity, physics.integration_parameters.dt);
        let body = physics.bodies.get_mut(self.handle)?;
        if body.is_sleeping() {
            body.wake_up(true);
        }
        let centre = frame.in_cells(body.center_of_mass().to_array());
        let centre = Vector::from([0, 1].map(|axis| (centre[axis] - f64::from(self.outline.origin[axis])) as f32));
        let moment_of = |weight: &Weight| Vector::from(weight.moment) - centre * weight.mass;
        let (mut lift, mut moment) = (lift, moment_of(&liquid.displaced) - moment_of(&liquid.cargo));
        if self.float.is_afloat {
            let weight = mass * body.gravity_scale();
            if self.float.heave.accepts((lift - weight) / liquid.row_mass, 0.5, seconds) {
                lift = weight;
            }
            // The moment of tipping by one cell at the ends.
            if self.float.roll.accepts(6.0 * moment.x / (liquid.row_mass * self.outline.size[0] as f32), 0.5, seconds) {
                moment = Vector::ZERO;
            }
        } else {
            // Left in, this error would rock a sunken body for ever.
            moment.x = approach(moment.x, 0.0, CENTRE_ERROR * liquid.displaced.mass);
        }
        let mut share = (MOST_WEIGHTS * mass / lift.abs().max(mass)).min(1.0);
        if liquid.displaced.mass > 0.0 {
            // Within one step, a very light body must not be pushed past the speed at which drag would hold it.
            let rate = drag(body, &liquid, centre, self.outline.size, [scale, seconds, gravity.length()]);
            if lift > mass {
                share = share.min((mass + (lift - mass) / rate.max(1.0)) / lift);
            }
        }
        let (own, up) = ((body.user_force(), body.user_torque()), -gravity * share / (scale * scale));
        body.add_force(up * lift, false);
        body.add_torque(moment.perp_dot(up) / scale, false);
        Some(own)
    }

    /// Whether a grain lies on it.
    fn is_under(&self, grid: &Grid<'_>) -> bool {
        let mut grains = 0;
        self.outline.each(|[x, y], bits| grains |= grid.survey.among([x, y + 1], bits, pile));
        grains != 0
    }

    /// The impulse and its moment that give each cell the velocity that the blast has there, if it covers any.
    pub(super) fn blast(&self, blast: &Blast, frame: &Frame, body: &RigidBody) -> Option<(Vector, f32)> {
        let (mut push, mut twist, mut cells) = (Vector::ZERO, 0.0, 0.0);
        self.outline.each(|place, bits| {
            for point in places(place, bits).map(|cell| frame.in_units(cell.map(|at| f64::from(at) + 0.5))) {
                let gain = Vector::from(blast.impulse_at(point));
                (push, cells) = (push + gain, cells + 1.0);
                twist += (Vector::from(point) - body.center_of_mass()).perp_dot(gain);
            }
        });
        (cells > 0.0).then(|| (push * body.mass() / cells, twist * body.mass() / cells))
    }
}

/// Slows the wet part of a body, never so much as to turn a motion round. Returns the vertical rate for a step.
fn drag(
    body: &mut RigidBody,
    liquid: &Immersion,
    centre: Vector,
    size: [i32; 2],
    [scale, seconds, gravity]: [f32; 3],
) -> f32 {
    let (wet, mass) = (liquid.displaced, body.mass() * scale * scale);
    let middle = Vector::from(wet.moment) / wet.mass;
    let arm = (middle - centre) / scale;
    let (velocity, spin) = (body.linvel() + arm.perp() * body.angvel(), body.angvel());
    let speed = (velocity.abs().max_element() * scale + 0.25 * spin.abs() * size[0].max(size[1]) as f32).min(1e9);
    // rapier knows nothing of the liquid that moves along, so the rate is for the body's own mass.
    let rate = |it: &Immersion, length: i32| {
        it.drag(mass, length as f32, speed, gravity * scale) * (1.0 + 0.5 * wet.mass / mass) * seconds
    };
    let rates = Vector::new(rate(&Immersion { row_mass: 0.0, ..*liquid }, size[0]), rate(liquid, size[1]));
    // The body's mass over its moment of inertia.
    let agility = body.mass() * body.mass_properties().effective_world_inv_inertia;
    let push = -velocity * body.mass() * rates / (1.0 + rates * (1.0 + agility * arm.length_squared()));
    let spread = (wet.inertia / wet.mass - middle.length_squared()).max(0.0) / (scale * scale);
    let turning = rates.y * spread;
    body.apply_impulse(push, false);
    body.apply_torque_impulse(arm.perp_dot(push) - spin * body.mass() * turning / (1.0 + turning * agility), false);
    rates.y
}
