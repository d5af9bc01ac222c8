//! Finding room for what a body displaces where there are walls about: along a way that crosses no solid and no body.
//!
//! It is right anywhere, but slower than trading places, and it makes no splash.

use super::editor::Grid;
use super::flood::{Flood, Openings};
use super::footprint::Footprint;
use super::mask;
use super::outlets::MAX_CLIMB;
use crate::bits::{WORD, bit_range, low_bits, places};
use crate::math::{add, subtract};

/// How far from a body room is looked for: to each side, downward and upward. The second is tried if the first has none.
pub(super) const RANGES: [[i32; 3]; 2] = [[20, 6, 24], [120, 64, MAX_CLIMB]];

/// So many cells for which there is no room near a body are put straight up on the surface, which is far quicker than a
/// wide search. Any more would make a tower.
const MAX_RAISED: u32 = 6;

/// The rectangle that is searched around a body.
pub(super) fn search_area(origin: [i32; 2], size: [i32; 2], range: usize) -> [[i32; 2]; 2] {
    let [aside, down, up] = RANGES[range];
    [subtract(origin, [aside, down]), add(size, [2 * aside, down + up])]
}

/// The search for room around a body that is moving from the cells `before` to those `after`.
pub(super) struct Detour<'a> {
    before: &'a Footprint,
    after: &'a Footprint,
    flood: &'a mut Flood,
    /// Which of the ranges the flood has. `None` before the first search.
    range: Option<usize>,
    /// The row that it has come to.
    row: i32,
    /// How many cells have been put straight up.
    raised: u32,
}

impl<'a> Detour<'a> {
    pub(super) const fn new(before: &'a Footprint, after: &'a Footprint, flood: &'a mut Flood) -> Self {
        Self { before, after, flood, range: None, row: 0, raised: 0 }
    }

    /// Turns the cell at `place` into air by moving it to the lowest air that it can get to. Returns whether it did.
    pub(super) fn evict(&mut self, grid: &mut Grid<'_>, place: [i32; 2]) -> bool {
        let air = |word| grid.occupancy.word_at(word, mask::air);
        let mut room = self.find(grid, place, 1, &air);
        if room.is_none() {
            room = self.surface_above(grid).or_else(|| self.find(grid, place, RANGES.len(), &air));
        }
        room.inspect(|&room| grid.swap(place, room, 1)).is_some()
    }

    /// The air straight above where the near search has left its range, if no solid comes first.
    fn surface_above(&mut self, grid: &Grid<'_>) -> Option<[i32; 2]> {
        if self.range != Some(0) || self.raised == MAX_RAISED {
            return None;
        }
        let [origin, size] = search_area(self.after.origin, self.after.size, 0);
        let mut exits = self.flood.row(origin[1] + size[1] - 1).flat_map(|(word, [_, after])| places(word, after));
        let exit @ [x, y] = exits.nth(self.raised as usize)?;
        self.raised += 1;
        let surface = [x, grid.occupancy.first_above(exit, y + MAX_CLIMB, |row| row.air | row.solid)];
        grid.occupancy.is(surface, mask::air).then_some(surface)
    }

    /// A cell of those that `suits` picks, which the body does not cover after its move. It searches so many `ranges`.
    pub(super) fn find(
        &mut self,
        grid: &Grid<'_>,
        start: [i32; 2],
        ranges: usize,
        suits: &dyn Fn([i32; 2]) -> u64,
    ) -> Option<[i32; 2]> {
        let Self { before, after, .. } = *self;
        let open_in = |range: usize, word| -> Openings {
            let own = [before.word_at(word), after.word_at(word)];
            let mut free = !grid.occupancy.word_at(word, mask::solid) | own[0] | own[1];
            // Air that the body enters may be a gap that its neighbour in a wall has just left, so it is shut at first.
            if range == 0 && own[1] != 0 {
                free &= !(own[1] & grid.occupancy.word_at(word, mask::air));
            }
            own.map(|own| free & !own & grid.occupancy.inside(word))
        };

        // A flood that has come to this cell already goes on from where it was.
        let mut range = self.range.filter(|_| self.flood.has_reached(start));
        let mut next_range = 0;
        loop {
            if let Some(range) = range {
                loop {
                    if let Some(room) = self.best_in_row(start[0], suits) {
                        return Some(room);
                    }
                    let Some(row) = self.flood.spread(&|word| open_in(range, word)) else { break };
                    self.row = row;
                }
                next_range = range + 1;
            }
            if next_range >= ranges {
                return None;
            }
            let [origin, size] = search_area(after.origin, after.size, next_range);
            self.flood.reset(origin, size);
            let source = |[x, _]: [i32; 2]| bit_range(start[0] - x, start[0] - x + 1);
            self.flood.pour(start[1], &source, &|word| open_in(next_range, word));
            self.row = start[1];
            range = Some(next_range);
            self.range = range;
        }
    }

    /// A cell that the body leaves comes first, so that what a vessel holds moves along with it. Then the nearest does.
    fn best_in_row(&self, x: i32, suits: &dyn Fn([i32; 2]) -> u64) -> Option<[i32; 2]> {
        let mut best = None;
        for (word, [before, after]) in self.flood.row(self.row).filter(|(_, reached)| reached[1] != 0) {
            let rooms = after & suits(word);
            let left_behind = rooms & !before;
            for place in places(word, if left_behind != 0 { left_behind } else { rooms }) {
                let rank = (left_behind == 0, (place[0] - x).abs());
                if best.is_none_or(|(least, _)| rank < least) {
                    best = Some((rank, place));
                }
            }
        }
        best.map(|(_, place)| place)
    }

    /// Moves all that is in the cells which the body enters, of those that `among` picks, as far as there is room.
    pub(super) fn evict_all(&mut self, grid: &mut Grid<'_>, among: &dyn Fn([i32; 2]) -> u64) {
        let Self { before, after, .. } = *self;
        // What is deep in the body goes first. Then any cell that finds no room is still on its own side of it.
        for is_deep in [true, false] {
            after.for_each_word(|word @ [x, y], bits| {
                let loose = grid.occupancy.select(word, bits & !before.word_at(word), mask::loose);
                if loose == 0 {
                    return;
                }
                let neighbours = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
                let deep = neighbours.iter().fold(u64::MAX, |deep, &next| deep & after.word_at(next));
                for place in places(word, loose & among(word) & if is_deep { deep } else { !deep }) {
                    self.evict(grid, place);
                }
            });
        }
    }
}

impl Grid<'_> {
    /// Whether solids may part the cells around a body's move, so that some cannot be reached from the others. They do
    /// not if the line just outside the two rectangles meets solid in one stretch at most.
    pub(super) fn is_parted_around(&self, before: &Footprint, after: &Footprint) -> bool {
        let before = if before.is_empty() { after } else { before };
        let [left, bottom] = [0, 1].map(|axis| before.origin[axis].min(after.origin[axis]) - 1);
        let [right, top] = [0, 1].map(|axis| before.end()[axis].max(after.end()[axis]));
        let occupancy = &*self.occupancy;
        // No way leads round a wall outside the world, though an edge may be open.
        let [width, height] = occupancy.size();
        let is_inside = left >= 0 && bottom >= 0 && right < width && top < height;
        let walls = |place, wanted| {
            let outside = if is_inside { 0 } else { wanted & !occupancy.inside(place) };
            outside | occupancy.select(place, wanted, mask::solid)
        };

        // Count the changes between wall and no wall along the four sides.
        let mut changes = 0;
        for y in [bottom, top] {
            // Words overlap by a cell, so that none of the pairs is missed.
            let mut x = left;
            while x < right {
                let wanted = low_bits(right + 1 - x);
                let bits = walls([x, y], wanted);
                changes += ((bits ^ (bits >> 1)) & (wanted >> 1)).count_ones();
                x += WORD - 1;
            }
        }
        for x in [left, right] {
            let mut below = walls([x, bottom], 1);
            for y in bottom + 1..=top {
                let here = walls([x, y], 1);
                changes += (here ^ below) as u32;
                below = here;
            }
        }
        changes > 2
    }
}
