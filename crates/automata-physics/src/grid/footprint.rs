//! A set of cells within a rectangle, as bits.

use alloc::vec::Vec;

use crate::bits::{WORD, bit_of, bit_range, first_bit, inside, join_words, last_bit, word_of, words_for};
use crate::math::{add, clamp_coordinate, subtract};

/// The cells that a body covers, or those that it holds.
#[derive(Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "rapier", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Footprint {
    /// The bottom left cell of the rectangle, clamped to [`MAX_COORDINATE`](crate::math::MAX_COORDINATE).
    pub(crate) origin: [i32; 2],
    /// What that clamping took off. It is kept so that a shift back restores the place, however far the world went.
    pub(crate) overflow: [i64; 2],
    pub(crate) size: [i32; 2],
    /// Columns of words, each from the bottom.
    pub(crate) words: Vec<u64>,
}

// The derived `clone_from` would allocate.
impl Clone for Footprint {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.origin = source.origin;
        self.overflow = source.overflow;
        self.size = source.size;
        self.words.clone_from(&source.words);
    }
}

impl Footprint {
    /// Becomes an empty set within a new rectangle.
    pub(crate) fn reset(&mut self, origin: [i32; 2], size: [i32; 2]) {
        self.origin = origin;
        self.overflow = [0; 2];
        self.size = size;
        self.words.clear();
        self.words.resize((self.columns() * size[1]) as usize, 0);
    }

    /// Its width in words.
    #[inline(always)]
    pub(crate) const fn columns(&self) -> i32 {
        words_for(self.size[0])
    }

    /// The place past the top right corner.
    #[inline(always)]
    pub(crate) const fn end(&self) -> [i32; 2] {
        add(self.origin, self.size)
    }

    #[inline(always)]
    const fn index(&self, column: i32, row: i32) -> usize {
        (column * self.size[1] + row) as usize
    }

    /// One of its own words, by its column and its row within the rectangle.
    #[inline(always)]
    pub(crate) fn word(&self, column: i32, row: i32) -> u64 {
        self.words[self.index(column, row)]
    }

    /// Adds the cells of row `y` from `start` up to but without `end`, as far as the rectangle has them.
    #[inline]
    pub(crate) fn add_run(&mut self, y: i32, start: i32, end: i32) {
        let [start, row] = subtract([start, y], self.origin);
        let end = (end - self.origin[0]).min(self.size[0]);
        if (0..self.size[1]).contains(&row) {
            // `bit_range` cuts the run to the part that is in each word.
            for column in word_of(start.max(0))..words_for(end) {
                let index = self.index(column, row);
                self.words[index] |= bit_range(start - WORD * column, end - WORD * column);
            }
        }
    }

    /// Takes out a cell of the rectangle.
    pub(crate) fn remove(&mut self, place: [i32; 2]) {
        let [x, row] = subtract(place, self.origin);
        let index = self.index(word_of(x), row);
        self.words[index] &= !(1 << bit_of(x));
    }

    /// The 64 cells from a place rightward. The place may be anywhere.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn word_at(&self, [x, y]: [i32; 2]) -> u64 {
        let x = x.wrapping_sub(self.origin[0]);
        let row = y.wrapping_sub(self.origin[1]);
        // A negative row becomes a large one, so one comparison tests both ends.
        if row as u32 >= self.size[1] as u32 {
            return 0;
        }
        // A column outside the rectangle has an index outside the list, provided that the product cannot wrap.
        let word = |column: i32| {
            let index = i64::from(column) * i64::from(self.size[1]) + i64::from(row);
            usize::try_from(index).ok().and_then(|index| self.words.get(index)).copied().unwrap_or(0)
        };
        join_words(word(word_of(x)), word(word_of(x) + 1), bit_of(x))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn contains(&self, place: [i32; 2]) -> bool {
        (self.word_at(place) & 1) != 0
    }

    /// The place at which each word starts, and the word.
    #[inline(always)]
    pub(crate) fn words(&self) -> impl Iterator<Item = ([i32; 2], u64)> {
        let rows = [self.origin[1], self.end()[1]];
        let mut next = self.origin;
        self.words.iter().map(move |&bits| {
            let place = next;
            next = next_word(place, rows);
            (place, bits)
        })
    }

    /// Calls `visit` with the place at which each word starts, and the word.
    #[inline(always)]
    pub(crate) fn for_each_word(&self, mut visit: impl FnMut([i32; 2], u64)) {
        self.words().for_each(|(place, bits)| visit(place, bits));
    }

    /// Replaces each word by what `edit` makes of it.
    #[inline(always)]
    pub(crate) fn edit_words(&mut self, mut edit: impl FnMut([i32; 2], u64) -> u64) {
        let rows = [self.origin[1], self.end()[1]];
        let mut place = self.origin;
        for bits in &mut self.words {
            *bits = edit(place, *bits);
            place = next_word(place, rows);
        }
    }

    /// The first cell of row `y`, and the one past its last.
    #[inline]
    pub(crate) fn span(&self, y: i32) -> Option<[i32; 2]> {
        let row = y - self.origin[1];
        if !(0..self.size[1]).contains(&row) {
            return None;
        }
        let mut span = None;
        for column in 0..self.columns() {
            let bits = self.words[self.index(column, row)];
            if bits != 0 {
                let x = self.origin[0] + WORD * column;
                // The first word with a cell gives the start, and each later one moves the end on.
                let start = span.map_or(x + first_bit(bits), |[start, _]: [i32; 2]| start);
                span = Some([start, x + last_bit(bits) + 1]);
            }
        }
        span
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.iter().all(|&bits| bits == 0)
    }

    pub(crate) fn count(&self) -> u32 {
        self.words.iter().map(|bits| bits.count_ones()).sum()
    }

    /// Follows a shift of the world by a number of cells.
    #[inline]
    pub(crate) fn shift(&mut self, by: [i64; 2]) {
        for axis in (0..2).filter(|&axis| by[axis] != 0) {
            self.move_to(axis, self.overflow[axis].saturating_add(i64::from(self.origin[axis]) - by[axis]));
        }
    }

    pub(crate) fn move_to(&mut self, axis: usize, coordinate: i64) {
        self.origin[axis] = clamp_coordinate(coordinate);
        self.overflow[axis] = coordinate - i64::from(self.origin[axis]);
    }

    /// Whether the rectangle overlaps a world of `size`.
    #[inline]
    pub(crate) fn overlaps_world(&self, size: [i32; 2]) -> bool {
        (0..2).all(|axis| self.origin[axis] < size[axis] && self.origin[axis] > -self.size[axis])
    }

    /// Whether any of its cells is outside a world of `size`. Only a shift does that to held cells.
    #[inline]
    pub(crate) fn has_cells_outside(&self, size: [i32; 2]) -> bool {
        if (0..2).all(|axis| self.origin[axis] >= 0 && self.origin[axis] <= size[axis] - self.size[axis]) {
            return false;
        } else if !self.overlaps_world(size) {
            return !self.is_empty();
        }
        // The rectangle lies across an edge, but the part beyond may be empty.
        let mut outside = 0;
        self.for_each_word(|place, bits| outside |= bits & !inside(place, size));
        outside != 0
    }
}

/// Where the word after the one at `[x, y]` starts: a row higher, or at the bottom of the next column.
#[inline(always)]
const fn next_word([x, y]: [i32; 2], [bottom, top]: [i32; 2]) -> [i32; 2] {
    if y + 1 < top { [x, y + 1] } else { [x + WORD, bottom] }
}
