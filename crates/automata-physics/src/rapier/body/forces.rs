//! Buoyancy and the weight of powder and of guests, each with its torque.
//!
//! The grid measures in cells, and a mass there is a density times cells. `scale` is the cells in a world unit.

use rapier2d::prelude::{ColliderSet, PhysicsWorld, RigidBody, RigidBodyHandle, Vector};

use super::drag::Drag;
use super::raster::solid_colliders;
use super::tracked::Tracked;
use crate::grid::{ADDED_MASS, Frame, Grid, Immersion, ImmersionMeter, MassSum, mask};
use crate::math::approach;

/// Liquid and powder push with at most this many times a body's weight. More would fling it about within one step.
const MAX_WEIGHTS: f32 = 30.0;
/// Powder does not weigh on a dry body that falls faster than this many cells a second.
const FREE_FALL_SPEED: f32 = 8.0;
/// Nor does a guest on one that falls faster than this. It is more, so that a seesaw or a pulley can give under it.
const RIDER_FALL_SPEED: f32 = 48.0;
/// How far, in cells, the centre of a body's cells may be from its own.
const CENTRE_ERROR: f32 = 0.6;
/// The limits of the ratio of a body's true area to its cells. Colliders that are outside them are too thin to trust.
const MIN_AREA_RATIO: f32 = 0.75;
const MAX_AREA_RATIO: f32 = 1.33;
/// A body is afloat once the liquid bears this share of its weight.
const AFLOAT_SHARE: f32 = 0.5;
/// A sleeping body wakes if its lift changes by this many rows of liquid, and by this share of its mass.
const WAKE_ROWS: f32 = 0.6;
const WAKE_SHARE: f32 = 0.05;
/// A floating body that is within this many rows of its balance is at rest.
const BALANCE_TOLERANCE: f32 = 0.5;
/// Tipping a body by one row at its ends gives a moment of its row's mass times its width, over this.
const TIPPING_DIVISOR: f32 = 6.0;

/// A body of the other layer that stands on one of rapier's.
pub(crate) struct Rider {
    pub(crate) handle: RigidBodyHandle,
    /// Where it stands, in world units.
    pub(crate) point: Vector,
    pub(crate) mass: f32,
    pub(crate) is_walking: bool,
}

/// The forces that the game had put on a body. rapier keeps forces until they are reset, so the bridge takes its own
/// off again after the step.
#[derive(Clone, Copy)]
pub(crate) struct GameForces {
    force: Vector,
    torque: f32,
}

impl GameForces {
    pub(crate) fn of(body: &RigidBody) -> Self {
        Self { force: body.user_force(), torque: body.user_torque() }
    }

    pub(crate) fn restore(self, body: &mut RigidBody) {
        body.reset_forces(false);
        body.reset_torques(false);
        body.add_force(self.force, false);
        body.add_torque(self.torque, false);
    }
}

impl Tracked {
    /// Acts on a dynamic body for the coming step. If that adds a force, it returns those that the body had before.
    pub(crate) fn apply_forces(
        &mut self,
        grid: &Grid<'_>,
        frame: &Frame,
        meter: &mut ImmersionMeter,
        riders: &[Rider],
        physics: &mut PhysicsWorld,
    ) -> Option<GameForces> {
        let scale = frame.cells_per_unit;
        let gravity = physics.gravity;
        let seconds = physics.integration_parameters.dt;

        // 1. Measure what it displaces and what it carries.
        let body = physics.bodies.get(self.handle)?;
        let mut liquid = self.measure(grid, meter, body, &physics.colliders, scale);
        let mut is_walked_on = false;
        for rider in riders.iter().filter(|rider| rider.handle == self.handle) {
            if liquid.displaced.mass > 0.0 || body.velocity_at_point(rider.point).y * scale > -RIDER_FALL_SPEED {
                liquid.cargo.add_point(self.in_outline(frame, rider.point).to_array(), rider.mass);
                is_walked_on |= rider.is_walking;
            }
        }
        let mass = body.mass() * scale * scale;
        let mut lift = liquid.displaced.mass - liquid.cargo.mass;
        self.buoyancy.is_afloat = liquid.row_mass > 0.0 && mass < liquid.capacity && lift > AFLOAT_SHARE * mass;

        // 2. Leave it alone if it sleeps in still liquid and little has changed, or if nothing acts on it.
        let is_disturbed = (lift - self.buoyancy.lift).abs() > (WAKE_ROWS * liquid.row_mass).max(WAKE_SHARE * mass);
        // A step of no length has no speeds to go by.
        let swell = if liquid.displaced.mass > 0.0 && seconds > 0.0 { grid.swell(&self.outline) } else { None };
        if body.is_sleeping() && !is_disturbed && !is_walked_on && swell.is_none() {
            return None;
        }
        self.buoyancy.lift = lift;
        if (!body.is_sleeping() && liquid.displaced.mass + liquid.cargo.mass == 0.0) || mass <= 0.0 {
            return None;
        }
        // rapier counts any mutable access as a change, so that is asked for only now.
        let body = physics.bodies.get_mut(self.handle)?;
        if body.is_sleeping() {
            body.wake_up(true);
        }

        // 3. Find the moment about its centre of mass. The measured moments are about the outline's origin.
        let centre = self.in_outline(frame, body.center_of_mass());
        let moment_of = |sum: &MassSum| Vector::from(sum.moment) - centre * sum.mass;
        let mut moment = moment_of(&liquid.displaced) - moment_of(&liquid.cargo);
        if let Some(swell) = swell.filter(|_| self.buoyancy.is_afloat) {
            // That was for a level surface. The wedge of liquid under a sloping one tips the body to lie along it.
            let width = self.outline.size[0] as f32;
            moment.x += liquid.row_mass * width * width / 12.0 * swell.slope.clamp(-1.0, 1.0);
        }

        // 4. Round off the imbalance that comes of measuring in whole cells, or it would rock for ever.
        if self.buoyancy.is_afloat {
            let weight = mass * body.gravity_scale();
            // A body of one row is in or out, and has no nearer balance than that.
            let tolerance = if liquid.is_one_row { 1.0 } else { BALANCE_TOLERANCE };
            if self.buoyancy.heave.accepts((lift - weight) / liquid.row_mass, tolerance, seconds) {
                lift = weight;
            }
            let rows_tipped = TIPPING_DIVISOR * moment.x / (liquid.row_mass * self.outline.size[0] as f32);
            if self.buoyancy.roll.accepts(rows_tipped, BALANCE_TOLERANCE, seconds) {
                moment = Vector::ZERO;
            }
        } else {
            moment.x = approach(moment.x, 0.0, CENTRE_ERROR * liquid.displaced.mass);
        }

        // 5. Apply drag, and find the share of the lift that is safe to apply.
        let mut share = (MAX_WEIGHTS * mass / lift.abs().max(mass)).min(1.0);
        if liquid.displaced.mass > 0.0 {
            let mut current = Vector::ZERO;
            if let Some(swell) = swell {
                let to_cells = scale * seconds;
                current = Vector::from(swell.current) / to_cells;
                // The slope pushes both the body and the liquid that moves along with it.
                let added = ADDED_MASS * liquid.displaced.mass;
                let gain = swell.surge / to_cells * (liquid.displaced.mass + added) / (mass + added);
                body.apply_impulse(Vector::X * gain * body.mass(), false);
            }
            let drag = Drag { liquid: &liquid, centre, size: self.outline.size, scale, current };
            let rate = drag.apply(body, gravity.length(), seconds);
            // Within one step, a very light body must not be pushed past the speed at which drag would hold it.
            if lift > mass {
                share = share.min((mass + (lift - mass) / rate.max(1.0)) / lift);
            }
        }

        // 6. Apply it, in rapier's units.
        let game_forces = GameForces::of(body);
        let up = -gravity * share / (scale * scale);
        body.add_force(up * lift, false);
        body.add_torque(moment.perp_dot(up) / scale, false);
        Some(game_forces)
    }

    /// A point as cells from the origin of the outline.
    fn in_outline(&self, frame: &Frame, point: Vector) -> Vector {
        let cells = frame.in_cells(point.to_array());
        Vector::from([0, 1].map(|axis| (cells[axis] - f64::from(self.outline.origin[axis])) as f32))
    }

    fn measure(
        &self,
        grid: &Grid<'_>,
        meter: &mut ImmersionMeter,
        body: &RigidBody,
        colliders: &ColliderSet,
        scale: f32,
    ) -> Immersion {
        let is_wet = ImmersionMeter::is_wet(grid, &self.outline);
        let is_laden = || body.linvel().y * scale > -FREE_FALL_SPEED && self.is_under_powder(grid);
        // Most bodies are dry and bare, and measuring is much of the cost of a step.
        if !is_wet && !is_laden() {
            return Immersion::default();
        }
        let mut liquid = meter.measure::<true>(grid, &self.outline, is_wet, self.is_convex);
        if is_wet && self.is_convex {
            // The count of its cells wavers as it turns, and its area does not.
            let area = solid_colliders(body, colliders).map(|collider| collider.volume()).sum::<f32>() * scale * scale;
            let ratio = (area / self.outline.count().max(1) as f32).clamp(MIN_AREA_RATIO, MAX_AREA_RATIO);
            liquid.displaced = liquid.displaced.scaled(ratio);
            liquid.capacity *= ratio;
        }
        liquid
    }

    fn is_under_powder(&self, grid: &Grid<'_>) -> bool {
        let mut grains = 0;
        self.outline
            .for_each_word(|[x, y], bits| grains |= grid.occupancy.select([x, y + 1], bits, mask::resting_powder));
        grains != 0
    }
}
