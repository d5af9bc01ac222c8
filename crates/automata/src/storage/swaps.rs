//! Many trades of cells at once, for the wind. Each pair of cells must differ, as all are marked as changed.

use fearless_simd::prelude::*;

use super::lanes::{Mask, starts, trade};
use super::{Grid, SIDE, bit_of, ones};

impl Grid {
    /// Trades `columns` of the line at `start` with the cells of row `other_y` in the same columns.
    #[inline(always)]
    pub(crate) fn swap_between_lines<S: Simd>(
        &mut self,
        simd: S,
        start @ [x, y]: [i32; 2],
        other_y: i32,
        columns: u64,
    ) {
        if columns == 0 {
            return;
        }
        let indices = [self.line_index(start), self.line_index([x, other_y])];
        if let Ok([a, b]) = self.lines.get_disjoint_mut(indices) {
            between(simd, &mut a.0, &mut b.0, columns);
        }
        for (_, values) in self.planes.carried_mut() {
            // A plane that is off has no lines.
            if let Ok([a, b]) = values.get_disjoint_mut(indices) {
                between(simd, &mut a.0, &mut b.0, columns);
            }
        }
        self.chunk_at(start).mark_changed(bit_of(y), columns);
        self.chunk_at([x, other_y]).mark_changed(bit_of(other_y), columns);
    }

    /// Trades each of `columns` of the line at `start` with the cell to its right, which must be in the line.
    #[inline(always)]
    pub(crate) fn swap_within_line(&mut self, start: [i32; 2], columns: u64) {
        if columns == 0 {
            return;
        }
        let index = self.line_index(start);
        within(&mut self.lines[index].0, columns);
        for (_, values) in self.planes.carried_mut() {
            if let Some(line) = values.get_mut(index) {
                within(&mut line.0, columns);
            }
        }
        self.chunk_at(start).mark_changed(bit_of(start[1]), columns | (columns << 1));
    }
}

#[inline(always)]
fn between<S: Simd>(simd: S, a: &mut [[u8; SIDE]], b: &mut [[u8; SIDE]], columns: u64) {
    for at in starts::<S>() {
        trade(simd, Mask::<S>::from_bitmask(simd, columns >> at), a, b, at);
    }
}

#[inline(always)]
fn within<const ARRAYS: usize>(line: &mut [[u8; SIDE]; ARRAYS], columns: u64) {
    for column in ones(columns) {
        for array in line.iter_mut() {
            array.swap(column % SIDE, (column + 1) % SIDE);
        }
    }
}
