//! Where the field runs. It must stop where liquid is still, so here sleep is part of the rules.

use alloc::vec::Vec;

use crate::Rect;
use crate::planes::Plane;
use crate::rules::reference::Reference;
use crate::rules::waves::{Places, Round, Side, feel_border};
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
    /// The chunks that have a timer, and the eight around each. To the field, all others are walls.
    pub(super) fn active_chunks(&mut self) -> Chunks {
        let round = Round::new(self.moment, 0);
        let bounds = self.sheet.bounds;
        let mut active = Vec::new();
        for corner @ [x, y] in bounds.places().filter(|&place| corner_of(place) == place) {
            let mut has_timer = Rect::new(corner, [SIDE as u32; 2]).places().any(|at| self.sheet.surface(at).timer > 0);
            if !has_timer {
                for side in Side::ALL {
                    has_timer |= feel_border(&mut self.sheet, corner, side, &round);
                }
            }
            for [dx, dy] in Rect::new([-1, -1], [3; 2]).places() {
                let near = [x + dx * SIDE as i32, y + dy * SIDE as i32];
                if has_timer && bounds.contains(near) && !active.contains(&near) {
                    active.push(near);
                }
            }
        }
        Chunks(active)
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
