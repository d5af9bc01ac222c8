//! Where the cells go that a body pushes aside: to the surface beside it, by a way that crosses no land.

use lite_automata::Archetype;

use super::{Footprint, Grid, Row, pile, rock};

/// How far up displaced liquid looks for the surface.
const CLIMB: i32 = 512;
/// How far along the surface it is spread.
pub(super) const SPREAD: i32 = 48;
/// A body that enters at this many cells a step, or more, throws some of what it displaces.
const SPLASH_SPEED: f32 = 0.6;
const SPLASH_DICE: u32 = 0x5B1A_5400;
/// To the left, and to the right.
const OUTWARD: [i32; 2] = [-1, 1];

/// A row of air beside a body.
#[derive(Clone, Copy)]
struct Outlet {
    /// Where the way from the body meets it.
    mouth: [i32; 2],
    /// How many of its cells have been filled, from there outward.
    filled: i32,
}

/// The surface on each side of a body that is moving from `before` to `after`.
pub(super) struct Outlets<'a> {
    before: &'a Footprint,
    after: &'a Footprint,
    /// `None` where the side is shut.
    sides: [Option<Outlet>; 2],
}

impl<'a> Outlets<'a> {
    pub(super) fn new(grid: &Grid<'_>, before: &'a Footprint, after: &'a Footprint, displaced: [i32; 2]) -> Self {
        let mut outlets = Self { before, after, sides: [None; 2] };
        outlets.sides = [0, 1].map(|side| outlets.walk(grid, side, displaced));
        outlets
    }

    /// Whether a cell is in a mask and is not the body's own.
    #[inline]
    fn is_foreign(&self, grid: &Grid<'_>, place: [i32; 2], mask: impl Fn(&Row) -> u64) -> bool {
        grid.survey.is(place, mask) && (self.before.at(place) | self.after.at(place)) & 1 == 0
    }

    /// Goes outward as far as the column beside the body, and up along any bank, to the first air. It seeps up through
    /// powder and past the bodies that lie on this one, and backs out from under a ledge.
    fn walk(&self, grid: &Grid<'_>, side: usize, [mut x, from]: [i32; 2]) -> Option<Outlet> {
        let (outward, columns) = (OUTWARD[side], [self.after.origin[0] - 1, self.after.end()[0]]);
        let is_bank = |place| self.is_foreign(grid, place, |row| row.solid | pile(row));
        for y in from..from + CLIMB {
            while x != columns[side] && !is_bank([x + outward, y]) {
                x += outward;
            }
            // Air between the sides of the body is in its hull, or about to be filled by it.
            let is_clear =
                || self.after.span(y).is_none_or(|[start, end]| if side == 0 { x < start } else { x >= end });
            if grid.survey.is([x, y], |row| row.air) && is_clear() {
                return Some(Outlet { mouth: [x, y], filled: 0 });
            }
            while self.is_foreign(grid, [x, y + 1], rock) {
                if x == columns[1 - side] || is_bank([x - outward, y]) {
                    return None;
                }
                x -= outward;
            }
        }
        None
    }

    /// Turns the cell at `place` into air by moving it to the lower side. Returns whether there was room.
    pub(super) fn evict(&mut self, grid: &mut Grid<'_>, place: [i32; 2], velocity: [f32; 2]) -> bool {
        let next = |side: usize, it: Outlet| [it.mouth[0] + OUTWARD[side] * it.filled, it.mouth[1]];
        // In a narrow place both sides lead to the same air, so one may have filled the other's.
        for side in 0..2 {
            let is_spent = |it: &Outlet| it.filled > SPREAD || !grid.survey.is(next(side, *it), |row| row.air);
            if let Some(spent) = self.sides[side].filter(is_spent) {
                self.sides[side] = self.walk(grid, side, spent.mouth);
            }
        }
        let nearness = |side: usize| self.sides[side].map(|it| (-it.mouth[1], -it.filled));
        let side = usize::from(nearness(1) > nearness(0));
        let Some(outlet) = &mut self.sides[side] else { return false };
        let (air, is_liquid) = (next(side, *outlet), grid.survey.is(place, |row| row.liquid));
        grid.swap(place, air, 1);
        let speed = velocity[1].abs().max(0.5 * velocity[0].abs());
        if is_liquid && speed >= SPLASH_SPEED {
            let roll = grid.world.roll(place, SPLASH_DICE).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
            let launch = [OUTWARD[side] as f32 * (0.1 + 0.4 * roll[0]), 0.5 + 0.7 * roll[1]];
            if roll[2] < 0.6 && grid.world.throw_cell(air, launch.map(|it| it * (speed + 0.5).min(4.0))) == Ok(true) {
                grid.survey.note(air, Archetype::Empty, false);
                return true;
            }
        }
        outlet.filled += 1;
        true
    }
}
