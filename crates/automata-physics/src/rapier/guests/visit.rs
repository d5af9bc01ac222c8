//! Letting the guests act on rapier's bodies, before its step.

use alloc::vec::Vec;

use rapier2d::prelude::{PhysicsWorld, RigidBody, RigidBodyHandle, Vector};

use super::stand_in;
use crate::bits::{WORD, low_bits, places};
use crate::board::{BODIES, Guest};
use crate::grid::{Footprint, Frame, Grid, mask};
use crate::math::{DOWN, add, circle_inset, subtract};
use crate::rapier::body::{GameForces, Rider, TrackedBodies};
use crate::rapier::land::{CellBounds, Owners};

/// The cells around a stand-in in which it is given land to be pressed against.
const LAND_MARGIN: i32 = 8;

/// A guest that is near any of rapier's bodies, for the length of a step.
pub(super) struct Visit {
    pub(super) guest: Guest,
    pub(super) outline: Footprint,
    pub(super) near: Vec<RigidBodyHandle>,
    /// The body under its feet, and the point at which it stands on that.
    pub(super) carrier: Option<(RigidBodyHandle, Vector)>,
    /// It has one if any of the bodies can move.
    pub(super) stand_in: Option<RigidBodyHandle>,
    /// The velocity that the stand-in starts the step with.
    pub(super) velocity: Vector,
    /// What the guest gets back from its own impacts.
    pub(super) kick: Vector,
}

/// It is worked out anew in each step.
#[derive(Default)]
pub(crate) struct Guests {
    pub(super) visits: Vec<Visit>,
    /// The weights on rapier's bodies.
    pub(crate) riders: Vec<Rider>,
    /// Those that rapier's world has from the last step, and that no guest has claimed yet.
    pub(crate) stand_ins: Vec<RigidBodyHandle>,
    /// The cells that each of rapier's bodies may touch in this step.
    reaches: Vec<(RigidBodyHandle, CellBounds)>,
}

impl Guests {
    /// Reads the guests from the world, and finds the bodies near each. From then on their cells are not land.
    pub(crate) fn receive(
        &mut self,
        grid: &mut Grid<'_>,
        frame: &Frame,
        bodies: &TrackedBodies,
        physics: &PhysicsWorld,
        owners: &mut Owners,
    ) {
        self.visits.clear();
        self.riders.clear();
        let (letter, _) = grid.world.board_mut().letters[BODIES].as_chunks_mut::<{ Guest::WORDS }>();
        if letter.is_empty() {
            return;
        }
        self.reaches.clear();
        for tracked in bodies.iter().filter(|tracked| !tracked.is_parked) {
            if let Some(body) = physics.bodies.get(tracked.handle).filter(|body| body.is_enabled()) {
                self.reaches.push((tracked.handle, tracked.reach(body, physics, frame)));
            }
        }

        for words in letter {
            let guest = Guest::from_words(*words);
            *words = Guest { impact: [0.0; 2], ..guest }.to_words();
            let low = guest.sender.corner(frame);
            if !(0..2).all(|axis| low[axis] > -guest.size[axis] && low[axis] < grid.occupancy.size()[axis]) {
                continue;
            }
            let high = add(low, guest.size);
            for x in (low[0]..high[0]).step_by(WORD as usize) {
                for y in low[1]..high[1] {
                    owners.moving.add([x, y], grid.occupancy.select([x, y], low_bits(high[0] - x), mask::filler));
                }
            }
            let meets =
                |reach: &CellBounds| (0..2).all(|axis| reach.low[axis] < high[axis] && reach.high[axis] >= low[axis]);
            let near: Vec<_> = self.reaches.iter().filter(|(_, reach)| meets(reach)).map(|&(body, _)| body).collect();
            if !near.is_empty() {
                self.visits.push(Visit::new(guest, low, near));
            }
        }
    }

    /// Lets each guest weigh and push, and gives it a stand-in. Adds to the forces to restore, and to where land is needed.
    pub(crate) fn act(
        &mut self,
        grid: &Grid<'_>,
        frame: &Frame,
        bodies: &TrackedBodies,
        physics: &mut PhysicsWorld,
        game_forces: &mut Vec<(RigidBodyHandle, GameForces)>,
        reaches: &mut Vec<CellBounds>,
    ) {
        for visit in &mut self.visits {
            // 1. It weighs on what it stands on.
            let guest = visit.guest;
            visit.carrier = visit.find_carrier(grid, frame, bodies);
            if let Some((handle, point)) = visit.carrier {
                let carrier_velocity = physics.bodies[handle].velocity_at_point(point);
                visit.velocity.y = carrier_velocity.y;
                let is_walking = (guest.velocity[0] - carrier_velocity.x).abs() * frame.cells_per_unit > 1.0;
                self.riders.push(Rider { handle, point, mass: guest.weight, is_walking });
            }

            // 2. It shares its momentum with what it has run into.
            for axis in (0..2).filter(|&axis| guest.impact[axis] != 0.0) {
                visit.share_impact(axis, frame, bodies, physics, game_forces);
            }

            // 3. rapier finds what runs into it.
            if visit.near.iter().any(|&body| !physics.bodies[body].is_fixed()) {
                let is_own =
                    |&handle: &RigidBodyHandle| physics.bodies[handle].user_data == stand_in::user_data(&guest);
                let handle = match self.stand_ins.iter().position(is_own) {
                    Some(position) => self.stand_ins.remove(position),
                    None => stand_in::insert(&guest, frame, physics),
                };
                stand_in::place(handle, &guest, visit.velocity, frame, physics);
                visit.stand_in = Some(handle);
                let low = subtract(visit.outline.origin, [LAND_MARGIN; 2]);
                reaches.push(CellBounds { low, high: add(visit.outline.end(), [LAND_MARGIN; 2]) });
            }
        }
        for unclaimed in self.stand_ins.drain(..) {
            physics.remove_body(unclaimed);
        }
    }
}

/// The cells in which a guest meets a body.
pub(super) struct Meeting {
    pub(super) cells: u32,
    pub(super) first: [i32; 2],
    /// The sum of their places.
    sum: [i64; 2],
}

impl Meeting {
    fn middle(&self, frame: &Frame) -> Vector {
        frame.in_units(self.sum.map(|sum| sum as f64 / f64::from(self.cells) + 0.5)).into()
    }
}

impl Visit {
    fn new(guest: Guest, corner: [i32; 2], near: Vec<RigidBodyHandle>) -> Self {
        let [width, height] = guest.size;
        let mut outline = Footprint::default();
        outline.reset(corner, guest.size);
        for row in 0..height {
            let inset = if guest.is_round { circle_inset(width, row).into() } else { 0 };
            outline.add_run(corner[1] + row, corner[0] + inset, corner[0] + width - inset);
        }
        Self {
            guest,
            outline,
            near,
            carrier: None,
            stand_in: None,
            velocity: guest.velocity.into(),
            kick: Vector::ZERO,
        }
    }

    /// Those of the cells that it would enter by moving by `offset` which `cells` picks.
    pub(super) fn meet(&self, offset: [i32; 2], cells: impl Fn([i32; 2]) -> u64) -> Option<Meeting> {
        let mut meeting = None;
        self.outline.for_each_word(|word, bits| {
            let word = add(word, offset);
            for place in places(word, bits & !self.outline.word_at(word) & cells(word)) {
                let Meeting { cells, sum, .. } = meeting.get_or_insert(Meeting { cells: 0, first: place, sum: [0; 2] });
                *cells += 1;
                *sum = [0, 1].map(|axis| sum[axis] + i64::from(place[axis]));
            }
        });
        meeting
    }

    /// The body that has the most cells against one side of it.
    fn body_toward(&self, direction: [i32; 2], bodies: &TrackedBodies) -> Option<(RigidBodyHandle, Meeting)> {
        let near = self.near.iter().filter_map(|&handle| bodies.get(handle));
        let meetings =
            near.filter_map(|body| Some((body.handle, self.meet(direction, |word| body.outline.word_at(word))?)));
        meetings.max_by_key(|(_, meeting)| meeting.cells)
    }

    fn find_carrier(
        &self,
        grid: &Grid<'_>,
        frame: &Frame,
        bodies: &TrackedBodies,
    ) -> Option<(RigidBodyHandle, Vector)> {
        let (handle, meeting) = self.body_toward(DOWN, bodies).filter(|_| self.guest.is_standing)?;
        // With more of its feet on other ground, it stands on that.
        let footing = self.meet(DOWN, |word| grid.occupancy.firm(word, u64::MAX)).map_or(0, |ground| ground.cells);
        (2 * meeting.cells >= footing).then(|| (handle, meeting.middle(frame)))
    }

    /// An inelastic collision along an axis, with the body that has stopped the guest there.
    fn share_impact(
        &mut self,
        axis: usize,
        frame: &Frame,
        bodies: &TrackedBodies,
        physics: &mut PhysicsWorld,
        game_forces: &mut Vec<(RigidBodyHandle, GameForces)>,
    ) {
        let impact = self.guest.impact[axis];
        let mut direction = [0; 2];
        direction[axis] = impact.signum() as i32;
        let seconds = physics.integration_parameters.dt;
        let Some((handle, meeting)) = self.body_toward(direction, bodies).filter(|_| seconds > 0.0) else { return };

        // 1. Find the impulse that gives both one speed at that point.
        let normal = Vector::from(direction.map(|along| along as f32));
        let point = meeting.middle(frame);
        let body = &physics.bodies[handle];
        let closing = (impact.abs() - body.velocity_at_point(point).dot(normal)).max(0.0);
        let inverse_mass = frame.cells_per_unit * frame.cells_per_unit / self.guest.mass;
        let impulse = closing / (inverse_mass + give(body, point, normal));

        // 2. It is applied as a force, since a link of a multibody takes no impulse.
        if body.is_dynamic() && impulse > 0.0 {
            game_forces.push((handle, GameForces::of(body)));
            physics.bodies[handle].add_force_at_point(normal * impulse / seconds, point, true);
        }

        // 3. The guest has stopped dead, and gets back what it should have kept. On the ground it is carried instead.
        let kept = (impact.abs() - impulse * inverse_mass).max(0.0) * impact.signum();
        if direction != DOWN && self.guest.velocity[axis] == 0.0 {
            self.kick[axis] = kept;
            self.velocity[axis] = kept;
        }
    }
}

/// The speed that a unit of impulse along `normal` gives a body's `point`.
fn give(body: &RigidBody, point: Vector, normal: Vector) -> f32 {
    let properties = body.mass_properties();
    let lever = (point - body.center_of_mass()).perp_dot(normal);
    properties.effective_inv_mass.dot(normal.abs()) + properties.effective_world_inv_inertia * lever * lever
}
