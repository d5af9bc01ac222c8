//! The liquid that a body at the surface displaces goes onto the surface on that side of it, and the room that it
//! leaves is filled from the surface on that side. The field spreads the hump or the dip as a wave.

use lite_automata::{MaterialId, Rect};

use super::reach::{Column, MAX_DIVE, MOST_COLUMNS, Reach};
use crate::bits::{WORD, low_bits, places, runs};
use crate::grid::editor::Grid;
use crate::grid::footprint::Footprint;
use crate::grid::mask;
use crate::grid::outlets::{OUTWARD, splash};

/// The surface is used for as many columns as the body is wide, and at least this many. A body that sinks by a row
/// then raises it by half a row. Much more would throw the body back up, and it would never rest.
const FEWEST_COLUMNS: usize = 12;
/// Heights are compared in these parts of a cell.
const PARTS: i32 = 16;
/// The slope of the hump before a body that goes sideways at a cell a step or more, and of the dip behind it.
const BOW_SLOPE: f32 = 0.25;

/// A body that drops faster than this, in cells a step, *plunges*: it leaves a crater, and heaps a rim around that.
const PLUNGE_SPEED: f32 = 0.5;
/// The crest of the rim is this share of the columns out.
const RIM_CREST: f32 = 0.3;
/// What a step adds to the rim is a cell less for each so many columns from the crest.
const RIM_SPREAD: i32 = 12;
/// The rim is thrown outward and upward at these shares of the body's speed.
const RIM_SPEED: [f32; 2] = [0.4, 0.2];
/// A new cell of the rim gets this share of what it lacks of that. Its neighbours add to it, as they share its faces.
const RIM_GRIP: f32 = 0.6;

/// A body's move from the cells `before` to those `after`.
pub(in crate::grid) struct Passage<'a> {
    pub(in crate::grid) before: &'a Footprint,
    pub(in crate::grid) after: &'a Footprint,
    /// In cells a step.
    pub(in crate::grid) velocity: [f32; 2],
    /// See [`Grid::is_at_surface`].
    pub(in crate::grid) is_at_surface: bool,
}

impl Passage<'_> {
    /// Call it before the body's cells move. Turns the liquid that they are to enter into air, as far as there is room.
    pub(in crate::grid) fn raise_surface(&self, grid: &mut Grid<'_>) {
        // Each side is searched only when it is needed.
        let mut reaches = [None, None];
        self.after.for_each_word(|word, bits| {
            for place in places(word, grid.occupancy.select(word, bits, mask::liquid)) {
                for side in self.sides(grid, place) {
                    let reach = reaches[side].get_or_insert_with(|| self.reach(grid, side, place));
                    if self.put_on(grid, reach, side, place) {
                        break;
                    }
                }
            }
        });
    }

    /// Call it afterwards. Fills the air that the body has left under the surface. Deep down that is only a cell here
    /// and there, where a body that turns covers fewer than before.
    pub(in crate::grid) fn lower_surface(&self, grid: &mut Grid<'_>) {
        // The air behind a body that plunges is its crater. The field closes it, with a jet.
        if self.is_plunging() {
            return;
        }
        let mut reaches = [None, None];
        self.before.for_each_word(|word @ [x, y], bits| {
            let left_behind = grid.occupancy.select(word, bits & !self.after.word_at(word), mask::air);
            for (start, length) in runs(left_behind) {
                let Some(liquid) = liquid_around(grid, [x + start, y], length) else { continue };
                for place in (0..length).map(|along| [x + start + along, y]) {
                    for side in self.sides(grid, place) {
                        let reach = reaches[side].get_or_insert_with(|| self.reach(grid, side, place));
                        if self.take_from(grid, reach, liquid, place) {
                            break;
                        }
                    }
                }
            }
        });
    }

    fn is_plunging(&self) -> bool {
        self.is_at_surface && self.velocity[1] < -PLUNGE_SPEED
    }

    /// How many [`PARTS`] a column counts for less with each column that it is further from the body.
    fn bow_slope(&self) -> i32 {
        (self.velocity[0].abs().min(1.0) * BOW_SLOPE * PARTS as f32) as i32
    }

    fn columns(&self) -> usize {
        (self.after.size[0] as usize).clamp(FEWEST_COLUMNS, MOST_COLUMNS)
    }

    /// The side of the body that a place is on, and then the other. The middle column goes to each by turns.
    fn sides(&self, grid: &Grid<'_>, [x, y]: [i32; 2]) -> [usize; 2] {
        let from_middle = 2 * (x - self.after.origin[0]) + 1 - self.after.size[0];
        let is_right = if from_middle == 0 { ((grid.world.tick() as i32 ^ y) & 1) == 0 } else { from_middle > 0 };
        [usize::from(is_right), usize::from(!is_right)]
    }

    fn reach(&self, grid: &Grid<'_>, side: usize, place: [i32; 2]) -> Reach {
        Reach::new(grid, self.liquid_beside(grid, side, place), OUTWARD[side], self.columns())
    }

    /// Goes along the row of a place until it is past the body, and then down to liquid, unless a bank is in the way.
    fn liquid_beside(&self, grid: &Grid<'_>, side: usize, [mut x, y]: [i32; 2]) -> Option<[i32; 2]> {
        let columns = self.after.origin[0]..self.after.end()[0];
        let is_own = |place| self.before.contains(place) || self.after.contains(place);
        while columns.contains(&x) || is_own([x, y]) {
            x += OUTWARD[side];
            if grid.occupancy.is([x, y], mask::barrier) && !is_own([x, y]) {
                return None;
            }
        }
        let mut downward = (y - MAX_DIVE..=y).rev().map(|y| [x, y]);
        let first = downward.find(|&place| !grid.occupancy.is(place, mask::air))?;
        grid.occupancy.is(first, mask::liquid).then_some(first)
    }

    /// Moves the liquid at `place` onto a reach. Returns whether there was room.
    fn put_on(&self, grid: &mut Grid<'_>, reach: &mut Reach, side: usize, place: [i32; 2]) -> bool {
        let crest = (RIM_CREST * self.columns() as f32) as i32;
        let slope = self.bow_slope();
        let rank = |number: i32, Column { top, gain }| {
            // The lowest column comes first. But in a plunge that is the crater, which must stay open.
            let height = PARTS * top[1] + slope * number;
            let rim = RIM_SPREAD * gain + (number - crest).abs();
            grid.occupancy.is(top, mask::air).then_some(if self.is_plunging() { rim } else { height })
        };
        let Some(column) = reach.choose(rank) else { return false };

        let top = column.top;
        grid.swap(place, top, 1);
        // A drop that is thrown leaves its place free for the next.
        if splash(grid, place, top, side, self.velocity) {
            return true;
        }
        column.rise(grid);
        if self.is_plunging() {
            let [outward, upward] = RIM_SPEED.map(|share| share * -self.velocity[1]);
            let flow = grid.flow(top);
            let lacking = [OUTWARD[side] as f32 * outward - flow[0], upward - flow[1]];
            grid.push(Rect::new(top, [1, 1]), lacking.map(|speed| RIM_GRIP * speed));
        }
        true
    }

    /// Moves a cell of `liquid` from the highest column of a reach down to the air at `place`. Returns whether it did.
    fn take_from(&self, grid: &mut Grid<'_>, reach: &mut Reach, liquid: MaterialId, place: [i32; 2]) -> bool {
        let slope = self.bow_slope();
        let rank = |number: i32, Column { top: [x, y], .. }| {
            let is_higher = y - 1 > place[1] && grid.occupancy.is([x, y - 1], mask::liquid);
            is_higher.then_some(slope * number - PARTS * y)
        };
        reach.choose(rank).is_some_and(|column| column.give(grid, liquid, place))
    }
}

/// The liquid that would flow into a run of air: that at an end, or that under it if both ends are shut.
fn liquid_around(grid: &Grid<'_>, [x, y]: [i32; 2], length: i32) -> Option<MaterialId> {
    let ends = [[x - 1, y], [x + length, y]];
    let is_shut_in = ends.iter().all(|&end| grid.occupancy.is(end, mask::solid));
    let mut sources = ends.into_iter().chain(is_shut_in.then_some([x, y - 1]));
    sources.find(|&place| grid.occupancy.is(place, mask::liquid)).map(|place| grid.material(place))
}

impl Grid<'_> {
    /// Whether there is more air than a few bubbles in a body's rectangle, beside it and over it.
    pub(in crate::grid) fn is_at_surface(&self, body: &Footprint) -> bool {
        let [left, bottom] = body.origin;
        let [right, top] = body.end();
        let mut air = 0;
        for x in (left - 1..=right).step_by(WORD as usize) {
            for y in bottom..=top {
                air += self.occupancy.select([x, y], low_bits(right + 1 - x), mask::air).count_ones() as i32;
            }
        }
        2 * air >= body.size[0]
    }
}
