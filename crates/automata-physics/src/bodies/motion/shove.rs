//! Acting on what rapier's bodies have done to a body: they carry it, push it, lie on it and may crush it.

use super::mover::{MoveRules, Mover};
use crate::board::{Answer, ESCAPES, NO_ESCAPE};
use crate::bodies::body::Body;
use crate::bodies::contact::Contact;
use crate::grid::Motion;
use crate::math::{DOWN, UP, add};

/// A body that is driven into another squeezes it out by a way that is up to this many cells longer than the shortest.
const SQUEEZE_OUT: u8 = 2;
/// A dynamic body may sink this many cells into another before rapier has stopped it. That does not crush.
const HARMLESS_DEPTH: u8 = 2;
/// How many bodies, one beside another, are pushed along by one that is pushed.
const MAX_ROW: u32 = 4;

/// What has come of a body moving into this one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shove {
    /// There was none, or this one has got out of its way sideways or downward.
    None,
    Lifted,
    Blocked,
}

impl Mover<'_, '_> {
    /// Takes on the velocity that the body has been given, and moves it as far as it has been carried or pushed.
    pub(super) fn give_way(&mut self, body: &mut Body, answer: &Answer) -> Shove {
        let velocity = &mut body.state.velocity;
        *velocity = [0, 1].map(|axis| (velocity[axis] + answer.kick[axis]).clamp(-f32::MAX, f32::MAX));

        // 1. Follow the ground down, if nothing has moved into it.
        let shortest = answer.escapes.into_iter().min().unwrap_or(0);
        if shortest == 0 {
            let lowest = (0..answer.drop).try_fold(body.outline.origin, |at, _| self.move_down(body, at).or(Err(at)));
            self.put(body, lowest.unwrap_or_else(|stopped| stopped));
            return Shove::None;
        }

        // 2. Take the shortest way out that is open.
        let longest = shortest.saturating_add(if answer.is_driven { SQUEEZE_OUT } else { 0 }).min(NO_ESCAPE - 1);
        for distance in shortest..=longest {
            for (direction, _) in ESCAPES.into_iter().zip(answer.escapes).filter(|&(_, needed)| needed == distance) {
                let start = body.outline.origin;
                if let Some(corner) = (0..distance).try_fold(start, |corner, _| self.shove(body, corner, direction)) {
                    self.put(body, corner);
                    return if direction == UP { Shove::Lifted } else { Shove::None };
                }
            }
        }
        if answer.is_driven || shortest > HARMLESS_DEPTH { Shove::Blocked } else { Shove::None }
    }

    fn put(&mut self, body: &mut Body, corner: [i32; 2]) {
        if corner != body.outline.origin {
            body.outline.origin = corner;
            body.state.fraction[1] = 0.0;
            self.displacer.relocate(self.grid, &mut body.held, &body.outline, Motion::swept([0.0; 2]));
        }
    }

    /// Goes one cell, up a ledge if need be, and takes the bodies along that are in the way.
    fn shove(&mut self, body: &Body, corner: [i32; 2], direction: [i32; 2]) -> Option<[i32; 2]> {
        let rules = MoveRules { climbs: true, snaps: false, digs: false, is_buried: false, max_slope: None };
        match direction {
            UP => self.move_up(body, corner, rules, false).ok(),
            DOWN => self.move_down(body, corner).ok(),
            [side, _] => match self.move_aside(body, corner, side, rules) {
                Ok(next) => Some(next),
                Err(hit) if self.shove_neighbour(hit.place(), side, MAX_ROW) => {
                    self.move_aside(body, corner, side, rules).ok()
                }
                Err(_) => None,
            },
        }
    }

    /// Moves the body that holds the cell at `place` a cell toward `side`, with those beyond it, `most` bodies in all.
    /// Returns whether it did.
    fn shove_neighbour(&mut self, place: [i32; 2], side: i32, most: u32) -> bool {
        let Some(id) = self.holder(place, None).filter(|_| most > 0) else { return false };
        let obstacle = |mover: &Self| {
            let other = mover.others.get(id)?;
            Some(other.probe(mover.grid, other.outline.origin, [side, 0])?.place())
        };
        if let Some(next) = obstacle(self)
            && (!self.shove_neighbour(next, side, most - 1) || obstacle(self).is_some())
        {
            return false;
        }
        let Some(other) = self.others.get_mut(id).filter(|other| other.held == other.outline) else { return false };
        other.outline.origin[0] += side;
        self.displacer.relocate(self.grid, &mut other.held, &other.outline, Motion::swept([0.0; 2]));
        other.update_position(self.frame);
        true
    }

    /// Reports what lies on the body as its ceiling.
    pub(super) fn add_ceiling(&self, body: &mut Body, answer: &Answer) {
        if let Some(offset) = answer.load {
            let place = add(answer.sender.corner(self.frame), offset.map(i32::from));
            let material = self.grid.material(place);
            body.state.contacts.ceiling.get_or_insert(Contact {
                normal: [0.0, -1.0],
                place,
                material,
                body: None,
                speed: 0.0,
            });
        }
    }

    /// Reports what has lifted the body to `corner` as its ground.
    pub(super) fn add_ground(&self, body: &mut Body, corner: [i32; 2], last: Option<Contact>) {
        let material = last.map_or(self.grid.filler, |ground| ground.material);
        let place = add(corner, [body.outline.size[0] / 2, -1]);
        body.state.contacts.ground = Some(Contact { normal: [0.0, 1.0], place, material, body: None, speed: 0.0 });
        body.state.ground_friction = self.grid.friction(material);
    }
}
