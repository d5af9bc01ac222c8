//! Where the cells go that a body pushes aside: to the surface beside it, by a way that crosses no solid.

use lite_automata::Archetype;
use lite_automata::backend::RowMasks;

use super::editor::Grid;
use super::footprint::Footprint;
use super::mask;

/// How far up displaced liquid looks for the surface.
pub(super) const MAX_CLIMB: i32 = 512;
/// How far along the surface it is spread.
pub(super) const SPREAD: i32 = 48;
/// The step in x away from the body on side 0, the left, and on side 1, the right.
pub(super) const OUTWARD: [i32; 2] = [-1, 1];

/// A body that enters at this many cells a step, or more, throws some of what it displaces.
const SPLASH_SPEED: f32 = 0.6;
/// Sideways speed counts this much toward that.
const SIDEWAYS_SPLASH: f32 = 0.5;
/// The share of the displaced liquid that is thrown.
const SPLASH_ODDS: f32 = 0.6;
/// With waves it is less, as the rest rises in a rim and throws spray of its own.
const SPLASH_ODDS_WITH_WAVES: f32 = 0.35;
/// A drop's speed starts from the body's plus this, and is capped, both in cells a step.
const SPLASH_BOOST: f32 = 0.5;
const MAX_SPLASH_SPEED: f32 = 4.0;
/// The share of that speed with which a drop flies outward and upward: the least, and the most that chance adds.
const SPLASH_OUTWARD: [f32; 2] = [0.1, 0.4];
const SPLASH_UPWARD: [f32; 2] = [0.5, 0.7];
/// Keeps these rolls apart from others at the same place and tick.
const SPLASH_SALT: u32 = 0x5B1A_5400;

/// A row of air beside a body.
#[derive(Clone, Copy)]
struct Outlet {
    /// Its cell nearest to the body.
    start: [i32; 2],
    /// How many of its cells have been filled, from there outward.
    filled: i32,
}

impl Outlet {
    const fn next_cell(self, side: usize) -> [i32; 2] {
        [self.start[0] + OUTWARD[side] * self.filled, self.start[1]]
    }
}

/// The surface on each side of a body that is moving from `before` to `after`.
pub(super) struct Outlets<'a> {
    before: &'a Footprint,
    after: &'a Footprint,
    /// `None` where the side is shut.
    sides: [Option<Outlet>; 2],
}

impl<'a> Outlets<'a> {
    /// Searches from the first cell that is `displaced`.
    pub(super) fn new(grid: &Grid<'_>, before: &'a Footprint, after: &'a Footprint, displaced: [i32; 2]) -> Self {
        let mut outlets = Self { before, after, sides: [None; 2] };
        outlets.sides = [0, 1].map(|side| outlets.find(grid, side, displaced));
        outlets
    }

    /// Whether a cell is of a kind and is not the body's own.
    #[inline]
    fn is_foreign(&self, grid: &Grid<'_>, place: [i32; 2], kind: impl Fn(&RowMasks) -> u64) -> bool {
        grid.occupancy.is(place, kind) && !self.before.contains(place) && !self.after.contains(place)
    }

    /// Follows the way that liquid would take from a cell to the first air on one side of the body.
    fn find(&self, grid: &Grid<'_>, side: usize, [mut x, first_row]: [i32; 2]) -> Option<Outlet> {
        let outward = OUTWARD[side];
        let columns_beside = [self.after.origin[0] - 1, self.after.end()[0]];
        let is_bank = |place| self.is_foreign(grid, place, mask::barrier);
        let last_row = first_row + MAX_CLIMB - 1;
        let mut y = first_row;
        while y <= last_row {
            // Over the body the way is straight up, often for hundreds of rows, until it comes to air or a solid.
            if x == columns_beside[side] && y >= self.after.end()[1] && y < last_row {
                let stop = grid.occupancy.first_above([x, y], last_row, |row| row.air | row.solid);
                y = y.max(stop - 1);
            }

            // 1. Go outward, as far as the column beside the body or a bank.
            while x != columns_beside[side] && !is_bank([x + outward, y]) {
                x += outward;
            }

            // A bank between the sides of the body is something that it carries, and the way leads into its hull.
            if self.after.span(y).is_some_and(|[start, end]| (start..end).contains(&(x + outward))) {
                return None;
            }

            // 2. Stop at air. That between the sides of the body is in its hull, or about to be filled by it.
            let is_past = |[start, end]: [i32; 2]| if side == 0 { x < start } else { x >= end };
            if grid.occupancy.is([x, y], mask::air) && self.after.span(y).is_none_or(is_past) {
                return Some(Outlet { start: [x, y], filled: 0 });
            }

            // 3. Back out from under a ledge. Powder is no ledge: liquid seeps up through it.
            while self.is_foreign(grid, [x, y + 1], mask::solid) {
                if x == columns_beside[1 - side] || is_bank([x - outward, y]) {
                    return None;
                }
                x -= outward;
            }
            y += 1;
        }
        None
    }

    /// Turns the cell at `place` into air by moving it to the lower side. Returns whether there was room.
    pub(super) fn evict(&mut self, grid: &mut Grid<'_>, place: [i32; 2], velocity: [f32; 2]) -> bool {
        // In a narrow place both sides lead to the same air, so one may have filled the other's.
        for side in 0..2 {
            if let Some(outlet) = self.sides[side]
                && (outlet.filled > SPREAD || !grid.occupancy.is(outlet.next_cell(side), mask::air))
            {
                self.sides[side] = self.find(grid, side, outlet.start);
            }
        }

        // The lower side wins, and then the emptier. A side that is shut is `None`, which is less than any other.
        let merit = |side: usize| self.sides[side].map(|outlet| (-outlet.start[1], -outlet.filled));
        let side = usize::from(merit(1) > merit(0));
        let Some(outlet) = &mut self.sides[side] else { return false };

        let surface = outlet.next_cell(side);
        let is_liquid = grid.occupancy.is(place, mask::liquid);
        grid.swap(place, surface, 1);
        // A drop that is thrown leaves its place free for the next.
        if !(is_liquid && splash(grid, place, surface, side, velocity)) {
            outlet.filled += 1;
        }
        true
    }
}

/// May throw the drop that has gone from `source` to the `surface`, if the body is fast. Returns whether it did.
pub(super) fn splash(
    grid: &mut Grid<'_>,
    source: [i32; 2],
    surface: [i32; 2],
    side: usize,
    velocity: [f32; 2],
) -> bool {
    let speed = velocity[1].abs().max(SIDEWAYS_SPLASH * velocity[0].abs());
    if speed < SPLASH_SPEED || speed.is_nan() {
        return false;
    }
    // One roll gives three numbers from 0 to 1.
    let rolls = grid.world.roll(source, SPLASH_SALT).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
    let outward = OUTWARD[side] as f32 * (SPLASH_OUTWARD[0] + SPLASH_OUTWARD[1] * rolls[0]);
    let upward = SPLASH_UPWARD[0] + SPLASH_UPWARD[1] * rolls[1];
    let speed = (speed + SPLASH_BOOST).min(MAX_SPLASH_SPEED);
    let odds = if grid.has_waves() { SPLASH_ODDS_WITH_WAVES } else { SPLASH_ODDS };
    // The world refuses while its pool of debris is full.
    let is_thrown =
        rolls[2] < odds && matches!(grid.world.throw_cell(surface, [outward * speed, upward * speed]), Ok(true));
    if is_thrown {
        grid.occupancy.set(surface, Archetype::Empty, false);
    }
    is_thrown
}
