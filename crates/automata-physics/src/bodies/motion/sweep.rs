//! Taking a body along its motion a cell at a time, until it arrives or is stopped.

use super::mover::{MoveRules, Mover};
use crate::bodies::body::Body;
use crate::bodies::probe::Hit;
use crate::grid::mask;
use crate::math::{DOWN, UP};

/// A body moves on to the next cell once it is further than this from the centre of its own.
const HALF_CELL: f32 = 0.5;

/// What stopped the motion along one axis.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) hit: Hit,
    /// Where the body was then. It may have gone on along the other axis.
    pub(super) corner: [i32; 2],
}

impl Mover<'_, '_> {
    /// Goes `motion` cells, or as far along each axis as the body can. Returns where its corner gets to, and what
    /// stopped it on each axis. It sets the body's fraction, but leaves its outline and its cells where they are.
    pub(super) fn sweep(
        &mut self,
        body: &mut Body,
        motion: [f32; 2],
        rules: MoveRules,
        is_in_solid: bool,
    ) -> ([i32; 2], [Option<Stop>; 2]) {
        let mut corner = body.outline.origin;
        let mut stops = [None; 2];
        let mut remaining = [body.state.fraction[0] + motion[0], body.state.fraction[1] + motion[1]];

        // 1. Go the whole cells.
        while let Some(axis) = next_axis(remaining, motion)
            && !self.is_outside(body, corner)
        {
            let sign = if remaining[axis] > 0.0 { 1 } else { -1 };
            let moved = match (axis, sign) {
                (0, side) => self.move_aside(body, corner, side, rules),
                (_, 1) => self.move_up(body, corner, rules, is_in_solid),
                _ => self.move_down(body, corner),
            };
            match moved {
                Ok(next) => {
                    remaining[axis] -= sign as f32;
                    // A step up or down a ledge has put it on the ground, in place of its own vertical motion.
                    if axis == 0 && next[1] != corner[1] {
                        remaining[1] = 0.0;
                    }
                    corner = next;
                }
                Err(hit) => {
                    remaining[axis] = 0.0;
                    stops[axis] = Some(Stop { hit, corner });
                }
            }
        }

        // 2. Less than half a cell is left. Look ahead, so that the body stops flush with what it is heading into.
        let stop_here = |hit| Stop { hit, corner };
        if stops[0].is_none() && remaining[0] * motion[0] > 0.0 {
            let side = if motion[0] > 0.0 { 1 } else { -1 };
            stops[0] = self.find_way_aside(body, corner, side, rules).err().map(stop_here);
        }
        if motion[1] < 0.0 && remaining[1] <= 0.0 && stops[1].is_none_or(|stop| stop.corner != corner) {
            // Ground that was met earlier on the way still counts, unless the body has walked off it.
            let earlier = stops[1].filter(|_| !rules.snaps);
            stops[1] = body.probe(self.grid, corner, DOWN).map(stop_here).or(earlier);
        } else if stops[1].is_none() && motion[1] > 0.0 && remaining[1] > 0.0 && !is_in_solid {
            // Powder and other bodies may yet be lifted, so only land is a ceiling.
            let is_land = |hit: &Hit| hit.solid.is_some_and(|place| !self.grid.occupancy.is(place, mask::filler));
            stops[1] = body.probe(self.grid, corner, UP).filter(is_land).map(stop_here);
        }

        // 3. Keep the rest for the next step. A grain that slides in under a body which has begun to fall holds it
        //    where it is: lifting it back to flush would make it jitter.
        let is_caught = corner[1] == body.outline.origin[1] && stops[1].is_some_and(|stop| stop.hit.is_all_powder());
        let flush = [0.0, if is_caught { body.state.fraction[1].min(0.0) } else { 0.0 }];
        body.state.fraction = [0, 1].map(|axis| match stops[axis] {
            Some(_) => flush[axis],
            None => remaining[axis].clamp(-HALF_CELL, HALF_CELL),
        });
        (corner, stops)
    }
}

/// The axis along which to go the next cell, or `None` if the body has arrived.
#[inline]
fn next_axis(remaining: [f32; 2], motion: [f32; 2]) -> Option<usize> {
    let has_cell_to_go = |axis: usize| remaining[axis].abs() > HALF_CELL;
    // The axis with the larger share of its way still to go comes first, which keeps the body near the straight line.
    // The two shares are multiplied out, since a motion may be 0.
    let share = |axis: usize| (remaining[axis].abs() - HALF_CELL) * motion[1 - axis].abs();
    match (has_cell_to_go(0), has_cell_to_go(1)) {
        (true, true) => Some(usize::from(share(1) > share(0))),
        (true, false) => Some(0),
        (false, true) => Some(1),
        (false, false) => None,
    }
}
