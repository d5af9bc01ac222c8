//! Where the field runs. It must stop where liquid is still, so here sleep is part of the rules.

use alloc::vec::Vec;

use crate::Rect;
use crate::planes::Plane;
use crate::rules::reference::Reference;
use crate::rules::waves::{Places, Side, presses_on};
use crate::storage::SIDE;

/// A set of chunks, each given by its bottom left place.
pub(super) struct Chunks(Vec<[i32; 2]>);

impl Chunks {
    /// Whether it has the chunk of a place.
    pub(super) fn contains(&self, place: [i32; 2]) -> bool {
        self.0.contains(&corner_of(place))
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = [i32; 2]> {
        self.0.iter().copied()
    }
}

fn corner_of(place: [i32; 2]) -> [i32; 2] {
    place.map(|at| at - at.rem_euclid(SIDE as i32))
}

impl Reference<'_> {
    /// The chunks that are restless, and the eight around each. To the field, all others are walls.
    pub(super) fn active_chunks(&self) -> Chunks {
        let mut restless: Vec<_> =
            self.sheet.bounds.places().filter(|&place| self.is_restless(place)).map(corner_of).collect();
        restless.sort_unstable();
        restless.dedup();

        let mut active = Vec::new();
        for [x, y] in restless {
            for [dx, dy] in Rect::new([-1, -1], [3; 2]).places() {
                let corner = [x + dx * SIDE as i32, y + dy * SIDE as i32];
                if self.sheet.bounds.contains(corner) && !active.contains(&corner) {
                    active.push(corner);
                }
            }
        }
        Chunks(active)
    }

    /// Pressure can build up with no motion against a chunk that sleeps, as in a pipe. That counts as restless too.
    fn is_restless(&self, place: [i32; 2]) -> bool {
        let mut borders = Side::ALL.into_iter().filter(|side| corner_of(side.of(place)) != corner_of(place));
        self.sheet.surface(place).timer > 0 || borders.any(|side| presses_on(&self.sheet, place, side))
    }

    /// Active chunks stay awake. In the others, what speed is left is dropped.
    pub(super) fn still_the_rest(&mut self, active: &Chunks) {
        for place in self.sheet.bounds.places() {
            if active.contains(place) {
                self.sheet.wake(place);
            } else {
                self.sheet.set_signed(Plane::FlowX, place, 0);
                self.sheet.set_signed(Plane::FlowY, place, 0);
            }
        }
    }
}
