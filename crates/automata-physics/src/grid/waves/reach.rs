//! The open surface on one side of a body, to which cells can be added and from which they can be taken.

use lite_automata::MaterialId;

use crate::grid::editor::Grid;
use crate::grid::mask;
use crate::grid::outlets::MAX_CLIMB;
use crate::math::UP;

pub(super) const MOST_COLUMNS: usize = 64;
/// How far out those columns are looked for.
const MAX_DISTANCE: usize = 128;
/// How far down a way under something that floats is looked for, or the bottom of a layer of oil.
pub(super) const MAX_DIVE: i32 = 64;

/// A column of liquid with air on top.
#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    /// That air.
    pub(super) top: [i32; 2],
    /// How many cells it has been given.
    pub(super) gain: i32,
}

pub(super) struct Reach {
    /// Nearest first.
    columns: [Column; MOST_COLUMNS],
    count: usize,
}

impl Reach {
    /// Follows the liquid outward from a cell of it, for up to `wanted` columns. Every step is from liquid to liquid,
    /// so none crosses a wall.
    pub(super) fn new(grid: &Grid<'_>, start: Option<[i32; 2]>, outward: i32, wanted: usize) -> Self {
        let mut reach = Self { columns: [Column::default(); MOST_COLUMNS], count: 0 };
        let Some([mut x, mut y]) = start else { return reach };
        let is_liquid = |x, y| grid.occupancy.is([x, y], mask::liquid);
        for _ in 0..MAX_DISTANCE {
            // 1. Go up to the top of the liquid. There may be another body on it.
            y += grid.liquid_along([x, y + 1], UP, MAX_CLIMB);
            if grid.occupancy.is([x, y + 1], mask::air) {
                reach.columns[reach.count].top = [x, y + 1];
                reach.count += 1;
            }

            // 2. Go down again as far as it takes to get into the next column.
            let mut rows = (y - MAX_DIVE..=y).rev().take_while(|&y| is_liquid(x, y));
            match rows.find(|&y| is_liquid(x + outward, y)) {
                Some(row) if reach.count < wanted => y = row,
                _ => break,
            }
            x += outward;
        }
        reach
    }

    /// The column of the lowest `rank`, which is given its number too. One whose rank is `None` is out of the question.
    pub(super) fn choose(&mut self, rank: impl Fn(i32, Column) -> Option<i32>) -> Option<&mut Column> {
        let ranked = (0..self.count).filter_map(|number| Some((rank(number as i32, self.columns[number])?, number)));
        ranked.min().map(|(_, number)| &mut self.columns[number])
    }
}

impl Column {
    /// Takes in the liquid that has been put on top of it.
    pub(super) fn rise(&mut self, grid: &mut Grid<'_>) {
        let top = self.top;
        // Water that lands on oil goes under it at once, or every bob of a boat would mix the two.
        let density = grid.density(top);
        let is_lighter = |&place: &[i32; 2]| grid.occupancy.is(place, mask::liquid) && grid.density(place) < density;
        if let Some(lowest) = self.downward().take_while(is_lighter).last() {
            grid.swap(top, lowest, 1);
        }
        self.top[1] += 1;
        self.gain += 1;
    }

    /// Moves its highest cell of `liquid` to the air at `place`. Returns whether it had one.
    pub(super) fn give(&mut self, grid: &mut Grid<'_>, liquid: MaterialId, place: [i32; 2]) -> bool {
        let mut cells = self.downward().take_while(|&cell| grid.occupancy.is(cell, mask::liquid));
        let Some(source) = cells.find(|&cell| grid.material(cell) == liquid) else { return false };
        grid.swap(source, place, 1);
        self.top[1] -= 1;
        // Under a layer of another liquid, the top cell of that takes the place of the one that has gone.
        if source != self.top {
            grid.swap(source, self.top, 1);
        }
        true
    }

    /// The places under its top.
    fn downward(self) -> impl Iterator<Item = [i32; 2]> {
        (1..=MAX_DIVE).map(move |down| [self.top[0], self.top[1] - down])
    }
}
