//! Telling the guests what rapier's bodies have done to them, after its step.

use alloc::vec::Vec;

use rapier2d::prelude::{PhysicsWorld, RigidBodyHandle, Vector};

use super::stand_in::is_stand_in;
use super::visit::{Guests, Visit};
use crate::board::{Answer, ESCAPES, NO_ESCAPE};
use crate::grid::{Footprint, Frame};
use crate::math::add;
use crate::rapier::body::TrackedBodies;

/// The most cells that a guest is pushed in a step.
const LONGEST_ESCAPE: u8 = 32;
/// A body that moves at this many cells a step pushes no guest out backward.
const ONE_WAY_SPEED: f32 = 0.25;
/// The most cells that a guest follows its ground down in a step. Any faster, it is left to fall.
const LONGEST_DROP: u8 = 4;
/// How many cells above a guest those of a body that lies on it may be.
const LOAD_GAP: i32 = 3;
/// A body of this many times a guest's mass can crush it, by pressing with this many times the guest's weight.
const CRUSHING_MASS: f32 = 10.0;
const CRUSHING_FORCE: f32 = 5.0;

impl Guests {
    /// Replaces `letter` by the answers.
    pub(crate) fn answer(
        &self,
        frame: &Frame,
        bodies: &mut TrackedBodies,
        physics: &PhysicsWorld,
        letter: &mut Vec<u32>,
    ) {
        letter.clear();
        for visit in &self.visits {
            let mut answer = Answer { sender: visit.guest.sender, kick: visit.kick.to_array(), ..Answer::default() };
            if let Some(stand_in) = visit.stand_in {
                visit.read_contacts(stand_in, frame, bodies, physics, &mut answer);
            }
            visit.find_escapes(frame, bodies, physics, &mut answer);
            visit.follow_carrier(bodies, physics, &mut answer);
            letter.extend(answer.to_words());
        }
    }
}

impl Visit {
    /// Whether it would have a cell in common with `cells` after a move by `offset`.
    fn overlaps(&self, offset: [i32; 2], cells: &Footprint) -> bool {
        self.outline.words().any(|(word, bits)| (bits & cells.word_at(add(word, offset))) != 0)
    }

    /// What has hit the stand-in, lies on it, or crushes it.
    fn read_contacts(
        &self,
        stand_in: RigidBodyHandle,
        frame: &Frame,
        bodies: &TrackedBodies,
        physics: &PhysicsWorld,
        answer: &mut Answer,
    ) {
        // The game's `advance` may have removed it.
        let Some(own) = physics.bodies.get(stand_in) else { return };
        let &[collider] = own.colliders() else { return };
        let gain = own.linvel() - self.velocity;
        let weight = own.mass() * physics.gravity.length() * physics.integration_parameters.dt;
        for pair in physics.contact_pairs_with(collider).filter(|pair| pair.has_any_active_contact()) {
            // The guest meets the land and its own kind by itself.
            let other = if pair.collider1 == collider { pair.collider2 } else { pair.collider1 };
            let Some(handle) = physics.colliders.get(other).and_then(|other| other.parent()) else { continue };
            let Some(body) = physics.bodies.get(handle).filter(|body| !body.is_fixed() && !is_stand_in(body)) else {
                continue;
            };
            let impulse = pair.total_impulse_magnitude();
            if impulse <= 0.0 {
                continue;
            }
            answer.kick = (self.kick + gain).to_array();

            // What of an impulse has not moved the stand-in has pressed it against something.
            let squeeze = impulse - own.mass() * gain.length();
            let is_heavy = body.is_dynamic() && body.mass() >= CRUSHING_MASS * own.mass();
            answer.is_crushed |= is_heavy && squeeze > CRUSHING_FORCE * weight;

            let Some(tracked) = bodies.get(handle) else { continue };
            if let Some(above) = (1..=LOAD_GAP).find_map(|up| self.meet([0, up], |word| tracked.held.word_at(word))) {
                let corner = self.guest.sender.corner(frame);
                answer.load = Some([0, 1].map(|axis| (above.first[axis] - corner[axis]) as i16));
            }
        }
    }

    /// How far the guest must go to be clear of the bodies that have moved into it.
    fn find_escapes(&self, frame: &Frame, bodies: &mut TrackedBodies, physics: &PhysicsWorld, answer: &mut Answer) {
        let to_cells = frame.cells_per_unit * physics.integration_parameters.dt;
        let middle = frame.centre_of(add(self.outline.origin, self.outline.size.map(|side| side / 2)));
        for &handle in &self.near {
            let (Some(tracked), Some(body)) = (bodies.get_mut(handle), physics.bodies.get(handle)) else { continue };
            if !self.overlaps([0; 2], &tracked.outline) {
                continue;
            }
            // It has done without the guest's cells, and is to take them as soon as they are free.
            tracked.is_stale = true;
            answer.is_driven |= !body.is_dynamic();
            let travel = body.velocity_at_point(middle.into()) * to_cells;
            for (direction, needed) in ESCAPES.into_iter().zip(&mut answer.escapes) {
                let is_backward = travel.dot(Vector::from(direction.map(|along| along as f32))) < -ONE_WAY_SPEED;
                let offset = |distance: u8| direction.map(|along| along * i32::from(distance));
                let shortest =
                    (1..=LONGEST_ESCAPE).find(|&distance| !self.overlaps(offset(distance), &tracked.outline));
                // A cell is only the raggedness of an outline, whichever way the body goes.
                let shortest = shortest.filter(|&distance| distance == 1 || !is_backward);
                *needed = shortest.unwrap_or(NO_ESCAPE).max(*needed);
            }
        }
    }

    fn follow_carrier(&self, bodies: &TrackedBodies, physics: &PhysicsWorld, answer: &mut Answer) {
        let Some((handle, point)) = self.carrier else { return };
        let (Some(tracked), Some(body)) = (bodies.get(handle), physics.bodies.get(handle)) else { return };
        answer.ground_velocity = body.velocity_at_point(point).to_array();
        let stands_after = |&drop: &u8| self.overlaps([0, -1 - i32::from(drop)], &tracked.outline);
        answer.drop = (0..=LONGEST_DROP).find(stands_after).unwrap_or(0);
    }
}
