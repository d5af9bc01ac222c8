//! A flood fill on bits, which finds the cells that can be reached from a place without crossing a wall.

use alloc::vec::Vec;

use crate::bits::{WORD, low_bits, words_for};

/// Which of 64 cells are open before a body's move, and which after it. A way may lead from one cell to the next only if
/// both are open at the same time. Otherwise it could pass through a thin wall as that moves by.
pub(crate) type Openings = [u64; 2];

/// Fills a rectangle a row at a time, and always the lowest row that it can, as liquid would.
#[derive(Default)]
pub(crate) struct Flood {
    origin: [i32; 2],
    size: [i32; 2],
    /// The cells that have been reached, row by row, with an empty row below and above.
    reached: Vec<Openings>,
    /// For each row, whether a neighbour has changed since it was last filled.
    is_due: Vec<bool>,
    /// No row before the first of these, or from the second on, is due or has been reached.
    touched: [i32; 2],
    /// No row before this one is due.
    next: i32,
}

impl Flood {
    /// Makes room for a rectangle of `size`.
    pub(crate) fn reserve(&mut self, [width, height]: [i32; 2]) {
        let words = (words_for(width) * (height + 2)) as usize;
        self.reached.resize(self.reached.len().max(words), [0; 2]);
        self.is_due.resize(self.is_due.len().max(height as usize), false);
    }

    /// Starts anew, with nothing reached.
    pub(crate) fn reset(&mut self, origin: [i32; 2], size: [i32; 2]) {
        // Most floods end within a few rows, so only those are cleared.
        let [first, end] = self.touched;
        if first < end {
            let words = self.index(0, first)..self.index(0, end);
            self.reached[words].fill([0; 2]);
            self.is_due[first as usize..end as usize].fill(false);
        }
        self.reserve(size);
        self.origin = origin;
        self.size = size;
        self.touched = [size[1], 0];
        self.next = size[1];
    }

    fn index(&self, column: i32, row: i32) -> usize {
        ((row + 1) * words_for(self.size[0]) + column) as usize
    }

    /// Where each word of row `y` starts, and which of its cells have been reached.
    pub(crate) fn row(&self, y: i32) -> impl Iterator<Item = ([i32; 2], Openings)> {
        let row = y - self.origin[1];
        let columns = if (0..self.size[1]).contains(&row) { words_for(self.size[0]) } else { 0 };
        (0..columns).map(move |column| ([self.origin[0] + WORD * column, y], self.reached[self.index(column, row)]))
    }

    pub(crate) fn has_reached(&self, [x, y]: [i32; 2]) -> bool {
        let has_cell = |([start, _], [before, after]): ([i32; 2], Openings)| {
            (0..WORD).contains(&(x - start)) && (((before | after) >> (x - start)) & 1) != 0
        };
        self.row(y).any(has_cell)
    }

    /// Floods row `y` from the cells that `sources` gives for each word.
    pub(crate) fn pour(&mut self, y: i32, sources: &dyn Fn([i32; 2]) -> u64, open: &dyn Fn([i32; 2]) -> Openings) {
        let row = y - self.origin[1];
        if (0..self.size[1]).contains(&row) {
            self.fill_row(row, sources, open);
        }
    }

    /// Floods one more row, and returns its `y`. `None` once all has been reached that can be.
    pub(crate) fn spread(&mut self, open: &dyn Fn([i32; 2]) -> Openings) -> Option<i32> {
        while self.next < self.touched[1] {
            let row = self.next;
            self.next += 1;
            if core::mem::take(&mut self.is_due[row as usize]) && self.fill_row(row, &|_| 0, open) {
                return Some(self.origin[1] + row);
            }
        }
        None
    }

    /// Returns whether it has reached anything new.
    fn fill_row(&mut self, row: i32, sources: &dyn Fn([i32; 2]) -> u64, open: &dyn Fn([i32; 2]) -> Openings) -> bool {
        let columns = words_for(self.size[0]);
        let mut has_grown = false;
        let mut column = 0;
        while column < columns {
            // 1. Gather what comes in from the four neighbouring words.
            let place = [self.origin[0] + WORD * column, self.origin[1] + row];
            let index = self.index(column, row);
            let below = self.reached[self.index(column, row - 1)];
            let above = self.reached[self.index(column, row + 1)];
            let left = if column > 0 { self.reached[index - 1] } else { [0; 2] };
            let right = if column + 1 < columns { self.reached[index + 1] } else { [0; 2] };
            let poured = sources(place);
            let inflow = |time: usize| poured | below[time] | above[time] | (left[time] >> 63) | (right[time] << 63);
            let inflow = [inflow(0), inflow(1)];
            let old = self.reached[index][0] | self.reached[index][1];
            if (inflow[0] | inflow[1]) & !old == 0 {
                column += 1;
                continue;
            }

            // 2. Let it run along the row. A cell that is open at both times passes it from one to the other.
            let [before, after] = open(place).map(|bits| bits & low_bits(self.size[0] - WORD * column));
            let mut cells = old | (inflow[0] & before) | (inflow[1] & after);
            let mut last = old;
            while cells != last {
                last = cells;
                cells |= whole_runs(cells & before, before);
                cells |= whole_runs(cells & after, after);
            }
            self.reached[index] = [cells & before, cells & after];
            has_grown |= cells != old;

            // 3. If it has come to the left end of the word, it may run on into the word before.
            column += if column > 0 && (cells & !old & 1) != 0 { -1 } else { 1 };
        }

        if has_grown {
            let first = (row - 1).max(0);
            let end = (row + 2).min(self.size[1]);
            self.is_due[first as usize] |= first != row;
            self.is_due[end as usize - 1] |= end - 1 != row;
            self.touched = [self.touched[0].min(first), self.touched[1].max(end)];
            self.next = self.next.min(first);
        }
        has_grown
    }
}

/// The runs of `open` that have any of `cells` in them.
fn whole_runs(cells: u64, open: u64) -> u64 {
    // The carry of a sum ripples from a cell to the end of its run.
    let upward = |cells: u64, open: u64| ((open.wrapping_add(cells) ^ open) & open) | cells;
    upward(cells, open) | upward(cells.reverse_bits(), open.reverse_bits()).reverse_bits()
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;
    use alloc::vec;

    use super::*;
    use crate::fnv::{FNV_START, fnv};

    #[test]
    fn it_reaches_what_a_search_cell_by_cell_does() {
        let mut flood = Flood::default();
        for seed in 0..40 {
            let size = [30 + 4 * seed, 25];
            let is_open = |[x, y]: [i32; 2], time: usize| {
                let roll = (fnv(FNV_START, &[x as u8, y as u8, seed as u8, 0, 0]) >> 24) % 100;
                let is_inside = (0..size[0]).contains(&x) && (0..size[1]).contains(&y);
                is_inside && [0..65, 10..75][time].contains(&roll)
            };
            let start = [size[0] - 9, 12];
            let mut expected = BTreeSet::new();
            let mut queue = if is_open(start, 0) || is_open(start, 1) { vec![start] } else { vec![] };
            while let Some(place @ [x, y]) = queue.pop() {
                if expected.insert(place) {
                    let is_joined = |next: &[i32; 2]| (0..2).any(|time| is_open(place, time) && is_open(*next, time));
                    queue.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().filter(is_joined));
                }
            }

            let word = |[x, y]: [i32; 2], has: &dyn Fn([i32; 2]) -> bool| {
                (0..WORD).fold(0, |bits, bit| bits | (u64::from(has([x + bit, y])) << bit))
            };
            let open = |place| [0, 1].map(|time| word(place, &|cell| is_open(cell, time)));
            flood.reset([0; 2], size);
            flood.pour(start[1], &|place| word(place, &|cell| cell == start), &open);
            while flood.spread(&open).is_some() {}
            for place in (-1..=size[0]).flat_map(|x| (-1..=size[1]).map(move |y| [x, y])) {
                assert_eq!(flood.has_reached(place), expected.contains(&place), "{seed} {place:?}");
            }
        }
    }
}
