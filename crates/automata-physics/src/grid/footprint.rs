use alloc::vec::Vec;

use crate::math::{low_bits, near};

/// A set of cells within a rectangle.
#[derive(Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "rapier", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Footprint {
    pub(crate) origin: [i32; 2],
    /// How much further away it is than `origin`, which stops at [`FAR`](crate::math::FAR), can say.
    pub(crate) beyond: [i64; 2],
    pub(crate) size: [i32; 2],
    /// Columns of words, 64 cells wide, each from the bottom.
    pub(crate) bits: Vec<u64>,
}

impl Clone for Footprint {
    fn clone(&self) -> Self {
        Self { bits: self.bits.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        (self.origin, self.beyond, self.size) = (source.origin, source.beyond, source.size);
        self.bits.clone_from(&source.bits);
    }
}

impl Footprint {
    /// Becomes an empty set within a new rectangle.
    pub(crate) fn reset(&mut self, origin: [i32; 2], size: [i32; 2]) {
        (self.origin, self.beyond, self.size) = (origin, [0; 2], size);
        self.bits.clear();
        self.bits.resize((self.columns() * size[1]) as usize, 0);
    }

    #[inline(always)]
    pub(crate) const fn columns(&self) -> i32 {
        (self.size[0] + 63) >> 6
    }

    /// The place past the top right corner.
    #[inline(always)]
    pub(crate) const fn end(&self) -> [i32; 2] {
        [self.origin[0] + self.size[0], self.origin[1] + self.size[1]]
    }

    /// Adds the cells of row `y` from `start` up to but without `end`, as far as the rectangle has them.
    #[inline]
    pub(crate) fn add_run(&mut self, y: i32, start: i32, end: i32) {
        let (row, start, end) = (y - self.origin[1], start - self.origin[0], (end - self.origin[0]).min(self.size[0]));
        if (0..self.size[1]).contains(&row) {
            for column in start.max(0) >> 6..(end + 63) >> 6 {
                self.bits[(column * self.size[1] + row) as usize] |=
                    low_bits(end - 64 * column) & !low_bits(start - 64 * column);
            }
        }
    }

    /// Takes out a cell of the rectangle.
    pub(crate) fn remove(&mut self, [x, y]: [i32; 2]) {
        let [x, y] = [x - self.origin[0], y - self.origin[1]];
        self.bits[((x >> 6) * self.size[1] + y) as usize] &= !(1 << (x & 63));
    }

    /// The 64 cells from `place` rightward.
    #[inline(always)]
    pub(crate) fn at(&self, [x, y]: [i32; 2]) -> u64 {
        let [x, y] = [x.wrapping_sub(self.origin[0]), y.wrapping_sub(self.origin[1])];
        if y as u32 >= self.size[1] as u32 {
            return 0;
        }
        let word = |column: i32| {
            let index = i64::from(column) * i64::from(self.size[1]) + i64::from(y);
            usize::try_from(index).ok().and_then(|index| self.bits.get(index)).copied().unwrap_or(0)
        };
        word(x >> 6) >> (x & 63) | word((x >> 6) + 1) << 1 << (63 - (x & 63))
    }

    /// Calls `visit` with each word and the place at which it starts.
    #[inline(always)]
    pub(crate) fn each(&self, mut visit: impl FnMut([i32; 2], u64)) {
        let (mut place, top) = (self.origin, self.end()[1]);
        for &bits in &self.bits {
            visit(place, bits);
            place = if place[1] + 1 < top { [place[0], place[1] + 1] } else { [place[0] + 64, self.origin[1]] };
        }
    }

    /// Replaces each word by what `edit` makes of it.
    #[inline(always)]
    pub(crate) fn edit(&mut self, mut edit: impl FnMut([i32; 2], u64) -> u64) {
        let (mut place, top) = (self.origin, self.end()[1]);
        for bits in &mut self.bits {
            *bits = edit(place, *bits);
            place = if place[1] + 1 < top { [place[0], place[1] + 1] } else { [place[0] + 64, self.origin[1]] };
        }
    }

    /// The first cell of row `y`, and the one past its last.
    #[inline]
    pub(crate) fn span(&self, y: i32) -> Option<[i32; 2]> {
        let (row, mut span) = (y - self.origin[1], None::<[i32; 2]>);
        for column in (0..self.columns()).filter(|_| (0..self.size[1]).contains(&row)) {
            let (bits, x) = (self.bits[(column * self.size[1] + row) as usize], self.origin[0] + 64 * column);
            if bits != 0 {
                span = Some([
                    span.map_or(x + bits.trailing_zeros() as i32, |it| it[0]),
                    x + 64 - bits.leading_zeros() as i32,
                ]);
            }
        }
        span
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bits.iter().all(|&bits| bits == 0)
    }

    /// Follows a shift of the world. A shift back undoes it however far it went.
    #[inline]
    pub(crate) fn shift(&mut self, by: [i64; 2]) {
        for axis in (0..2).filter(|&axis| by[axis] != 0) {
            self.move_to(axis, self.beyond[axis].saturating_add(i64::from(self.origin[axis]) - by[axis]));
        }
    }

    pub(crate) fn move_to(&mut self, axis: usize, coordinate: i64) {
        self.origin[axis] = near(coordinate);
        self.beyond[axis] = coordinate - i64::from(self.origin[axis]);
    }

    /// Whether the rectangle overlaps a world of `size`.
    #[inline]
    pub(crate) fn meets(&self, size: [i32; 2]) -> bool {
        (0..2).all(|axis| self.origin[axis] < size[axis] && self.origin[axis] > -self.size[axis])
    }

    /// Whether a shift has carried any of its cells off a world of `size`.
    #[inline]
    pub(crate) fn is_adrift(&self, size: [i32; 2]) -> bool {
        if (0..2).all(|axis| self.origin[axis] >= 0 && self.origin[axis] <= size[axis] - self.size[axis]) {
            return false;
        } else if !self.meets(size) {
            return !self.is_empty();
        }
        let mut outside = 0;
        self.each(|place, bits| outside |= bits & !inside(place, size));
        outside != 0
    }
}

/// Which of the 64 cells from `place` rightward are in a world of `size`.
#[inline]
pub(super) fn inside([x, y]: [i32; 2], size: [i32; 2]) -> u64 {
    if (0..size[1]).contains(&y) { low_bits(size[0] - x) & !low_bits(-x) } else { 0 }
}
