//! Moves of one cell. Each returns the body's new corner, or what is in the way.

use super::mover::{MoveRules, Mover};
use crate::bodies::body::Body;
use crate::bodies::id::BodyId;
use crate::bodies::probe::Hit;
use crate::grid::{Motion, mask};
use crate::math::{DOWN, UP, add};

/// How many bodies, one on another, a rising body lifts.
const MAX_STACK: u32 = 4;
/// Floating powder that is deeper than this counts as land.
const MAX_DRIFT_DEPTH: i32 = 32;

impl Mover<'_, '_> {
    pub(super) fn move_down(&self, body: &Body, corner: [i32; 2]) -> Result<[i32; 2], Hit> {
        match body.probe(self.grid, corner, DOWN) {
            Some(hit) => Err(hit),
            None => Ok(add(corner, DOWN)),
        }
    }

    /// Goes toward `side`, which is -1 or 1, and up or down a ledge if the rules allow.
    pub(super) fn move_aside(
        &mut self,
        body: &Body,
        corner: [i32; 2],
        side: i32,
        rules: MoveRules,
    ) -> Result<[i32; 2], Hit> {
        let rise = self.find_way_aside(body, corner, side, rules)?;
        // The powder that lies on the body goes up the ledge with it.
        for up in 0..rise {
            body.lift_powder(self.grid, add(corner, [0, up]));
        }
        let next = add(corner, [side, rise]);
        // Without this, a body that walks downhill would skip from stair to stair.
        if rules.snaps && rise == 0 {
            for down in 0..=body.step_cells {
                let lower = add(next, [0, -down]);
                if body.probe(self.grid, lower, DOWN).is_some() {
                    return Ok(lower);
                }
            }
        }
        Ok(next)
    }

    /// How far the body must rise to go one cell toward `side`.
    pub(super) fn find_way_aside(
        &self,
        body: &Body,
        corner: [i32; 2],
        side: i32,
        rules: MoveRules,
    ) -> Result<i32, Hit> {
        let Some(hit) = body.probe(self.grid, corner, [side, 0]) else { return Ok(0) };
        // Something is in the way. A digger goes through it, and a walker over it.
        if rules.digs {
            return self.find_way_to_dig(body, corner, side).ok_or(hit);
        }
        if rules.climbs
            && let Some(ledge) = body.ledge(self.grid, corner, side, rules.max_slope)
        {
            return Ok(ledge);
        }
        // It wades through a floating drift, or a swimmer could be trapped by sawdust. In the shallows a ledge
        // may be in the way as well.
        let rise = self.find_way_to_dig(body, corner, side).filter(|&rise| rise == 0 || rules.climbs);
        let is_drift_ahead = |&rise: &i32| {
            let ahead = body.probe(self.grid, add(corner, [0, rise]), [side, 0]);
            ahead.is_some_and(|powder| self.is_floating_drift(powder.ends[0]))
        };
        rise.filter(is_drift_ahead).ok_or(hit)
    }

    /// The least rise, within a step, after which nothing but powder is in the way toward `side`.
    fn find_way_to_dig(&self, body: &Body, corner: [i32; 2], side: i32) -> Option<i32> {
        for rise in 0..=body.step_cells {
            let raised = add(corner, [0, rise]);
            // Powder gives way to a digger, so only solid counts, ahead and overhead.
            let can_dig = |direction| body.probe(self.grid, raised, direction).is_none_or(|hit| hit.is_all_powder());
            if can_dig([side, 0]) {
                return Some(rise);
            } else if !can_dig(UP) {
                break;
            }
        }
        None
    }

    /// Whether the powder at a place has liquid under it.
    fn is_floating_drift(&self, [x, y]: [i32; 2]) -> bool {
        let occupancy = &*self.grid.occupancy;
        let base = (1..=MAX_DRIFT_DEPTH).map(|down| [x, y - down]).find(|&place| !occupancy.is(place, mask::powder));
        base.is_some_and(|place| occupancy.is(place, mask::liquid))
    }

    pub(super) fn move_up(
        &mut self,
        body: &Body,
        corner: [i32; 2],
        rules: MoveRules,
        is_in_solid: bool,
    ) -> Result<[i32; 2], Hit> {
        let above = add(corner, UP);
        let Some(mut hit) = body.probe(self.grid, corner, UP) else { return Ok(above) };

        // 1. A digger goes through powder, and through a solid that was painted over it, but not out of the world.
        let is_below_top = corner[1] + body.outline.size[1] < self.grid.size()[1];
        if rules.digs && (hit.is_all_powder() || (is_in_solid && is_below_top)) {
            return Ok(above);
        }

        // 2. Raise the bodies that stand on it, one after another. Any other solid stops it.
        while let Some(place) = hit.solid {
            if !self.raise_rider(place, MAX_STACK) {
                return Err(hit);
            }
            let Some(next) = body.probe(self.grid, corner, UP) else { return Ok(above) };
            // The loop must end even if that has not freed the cell.
            if next.solid == hit.solid {
                return Err(next);
            }
            hit = next;
        }

        // 3. Only powder is left.
        if !body.can_lift_powder(self.grid, corner) {
            return Err(hit);
        }
        body.lift_powder(self.grid, corner);
        Ok(above)
    }

    /// Raises the body that holds the cell at `place` by a cell, with those on it, `most` bodies in all. Returns
    /// whether it did.
    fn raise_rider(&mut self, place: [i32; 2], most: u32) -> bool {
        let Some(id) = self.holder(place, None).filter(|_| most > 0) else { return false };
        // The top of the stack goes first, to make room.
        if let Some(obstacle) = self.solid_above(id)
            && (!self.raise_rider(obstacle, most - 1) || self.solid_above(id).is_some())
        {
            return false;
        }

        let Some(other) = self.others.get_mut(id) else { return false };
        // A body that is in flight is hit instead, and one that overlaps something is stuck.
        let is_rider = other.state.contacts.ground.is_some_and(|ground| ground.body.is_some());
        if !is_rider || other.held != other.outline || !other.can_lift_powder(self.grid, other.outline.origin) {
            return false;
        }
        // It moves now, out of its turn, since the body below needs its cells at once.
        other.lift_powder(self.grid, other.outline.origin);
        other.outline.origin[1] += 1;
        self.displacer.relocate(self.grid, &mut other.held, &other.outline, Motion::swept([0.0; 2]));
        other.update_position(self.frame);
        true
    }

    /// A solid cell that lies on another body.
    fn solid_above(&self, id: BodyId) -> Option<[i32; 2]> {
        let other = self.others.get(id)?;
        other.probe(self.grid, other.outline.origin, UP)?.solid
    }
}
