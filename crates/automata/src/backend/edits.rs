//! The edits with which bodies move their cells, many at a time.

use crate::board::Board;
use crate::rules::debris::centre_of;
use crate::storage::line::CellLine;
use crate::storage::{SIDE, bit_of};
use crate::{World, WorldError};

/// The cells whose bytes fit one `u64`.
const WORD: usize = 8;

impl World {
    /// See [`Board`].
    #[must_use]
    #[doc(hidden)]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// See [`Board`].
    #[doc(hidden)]
    pub const fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    /// Trades the `length` cells from `a` rightward with those from `b`, as that many [`swap`](Self::swap)s would.
    ///
    /// # Errors
    /// Fails if either run leaves the world, or they overlap.
    #[inline]
    #[doc(hidden)]
    pub fn swap_runs(&mut self, mut a: [i32; 2], mut b: [i32; 2], mut length: u32) -> Result<(), WorldError> {
        for place in [a, b] {
            self.require_inside(place)?;
            if length > self.size[0] - place[0] as u32 {
                return Err(WorldError::Outside { place: [self.size[0] as i32, place[1]] });
            }
        }
        if a[1] == b[1] && a[0].abs_diff(b[0]) < length {
            return Err(WorldError::OutOfRange { name: "two runs that are swapped", allowed: "apart" });
        }
        let grid = &mut self.storage.grid;
        while length > 0 {
            let columns = [a[0] as usize % SIDE, b[0] as usize % SIDE];
            // At most one word of cells, and no further than the end of either line.
            let cells = (length as usize).min(WORD).min(SIDE - columns[0].max(columns[1]));
            let lines = [grid.line_index(a), grid.line_index(b)];
            let mut differs = trade(&mut grid.lines, |line| &mut line.0, lines, columns, cells);
            for (_, values) in grid.planes.carried_mut().filter(|(_, values)| !values.is_empty()) {
                differs |= trade(values, |line| &mut line.0, lines, columns, cells);
            }
            if differs {
                for (place, column) in [(a, columns[0]), (b, columns[1])] {
                    grid.chunk_at(place).mark_changed(bit_of(place[1]), ((1 << cells) - 1) << column);
                }
            }
            a[0] += cells as i32;
            b[0] += cells as i32;
            length -= cells as u32;
        }
        Ok(())
    }

    /// Reads the cells at `places` into the processor's cache, and changes nothing. Waiting for many at once takes
    /// little longer than for one, so call it before a batch of scattered edits.
    #[inline]
    #[doc(hidden)]
    pub fn prefetch(&self, places: impl IntoIterator<Item = [i32; 2]>) {
        let grid = &self.storage.grid;
        let lines = places
            .into_iter()
            .filter(|&place| self.contains(place))
            .filter_map(|place| grid.lines.get(grid.line_index(place)));
        // One byte of each of a line's four cache lines. `black_box` keeps the compiler from dropping the reads.
        core::hint::black_box(lines.fold(0, |any, CellLine([a, b, c, d])| any | a[0] | b[0] | c[0] | d[0]));
    }

    /// Puts the piece of [debris](Self::debris) at `index` over another place, at the same velocity. A piece that is
    /// shut in by solid is lost in the next step, so code that moves solids calls this to get it out of the way.
    ///
    /// # Errors
    /// Fails if the place is outside the world, or there is no such piece.
    #[doc(hidden)]
    pub fn relocate_debris(&mut self, index: usize, place: [i32; 2]) -> Result<(), WorldError> {
        self.require_inside(place)?;
        let missing = WorldError::OutOfRange { name: "the index of a piece of debris", allowed: "below their number" };
        let piece = self.debris.items.get_mut(index).ok_or(missing)?;
        let from = piece.place();
        piece.0.position = centre_of(place);
        [from, place].into_iter().for_each(|place| self.mark_debris_at(place));
        Ok(())
    }
}

/// Trades up to eight `cells` between two `lines` of `all`, from a column of each, in each of their byte arrays. Returns
/// whether any byte differed.
#[inline(always)]
fn trade<T, const ARRAYS: usize>(
    all: &mut [T],
    arrays: impl Fn(&mut T) -> &mut [[u8; SIDE]; ARRAYS],
    lines: [usize; 2],
    columns: [usize; 2],
    cells: usize,
) -> bool {
    // Near the end of a line the word starts before the cells do, and is shifted to them.
    let starts = [columns[0].min(SIDE - WORD), columns[1].min(SIDE - WORD)];
    let shifts = [8 * (columns[0] - starts[0]), 8 * (columns[1] - starts[1])];
    let wanted = u64::MAX >> (8 * (WORD - cells));
    let word = |array: &[u8; SIDE], side: usize| bytemuck::pod_read_unaligned::<u64>(&array[starts[side]..][..WORD]);

    // XORing `a ^ b` into both turns each into the other, and spares their neighbours even if the words overlap.
    let mut differences = [0; ARRAYS];
    for side in 0..2 {
        for (difference, array) in differences.iter_mut().zip(arrays(&mut all[lines[side]])) {
            *difference ^= (word(array, side) >> shifts[side]) & wanted;
        }
    }
    for side in 0..2 {
        for (difference, array) in differences.iter().zip(arrays(&mut all[lines[side]])) {
            let traded = word(array, side) ^ (difference << shifts[side]);
            array[starts[side]..][..WORD].copy_from_slice(&traded.to_le_bytes());
        }
    }
    differences.iter().fold(0, |any, difference| any | difference) != 0
}
