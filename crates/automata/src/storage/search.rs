//! Finding the cells of some materials, a vector at a time.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::lanes::{load, starts};
use super::line::{CellLine, RANK};
use super::{ByteTable, SIDE, Storage};
use crate::MaterialId;

impl Storage {
    /// For each row of a chunk, the cells that have one of the materials.
    pub(crate) fn find(&self, chunk: [usize; 2], materials: impl Iterator<Item = MaterialId>) -> [u64; SIDE] {
        self.find_in_table(chunk, &self.table_of(materials))
    }

    /// A table with a bit for each of the materials, to search many chunks with.
    pub(crate) fn table_of(&self, materials: impl Iterator<Item = MaterialId>) -> ByteTable {
        let mut table = ByteTable::ZEROS;
        for id in materials {
            table.add(self.ranking.rank(id), 1);
        }
        table
    }

    /// [`find`](Self::find) for the ranks that have any bit in a table. All callers share one copy for each
    /// instruction set.
    pub(crate) fn find_in_table(&self, chunk: [usize; 2], wanted: &ByteTable) -> [u64; SIDE] {
        let [columns, rows] = self.grid.size_of(chunk);
        let lines = &self.grid.lines[self.grid.lines_of(chunk)][..rows];
        let in_world = u64::MAX >> (SIDE - columns);
        let mut found = [0; SIDE];
        dispatch!(lite_cpu::level(), simd => for (line, found) in lines.iter().zip(&mut found) {
            *found = matches(simd, line, wanted) & in_world;
        });
        found
    }
}

/// The cells of a line whose rank has any bit in `wanted`.
#[inline(always)]
pub(crate) fn matches<S: Simd>(simd: S, line: &CellLine, wanted: &ByteTable) -> u64 {
    let mut bits = 0;
    for at in starts::<S>() {
        bits |= wanted.look_up(simd, load(simd, &line.0[RANK], at)).simd_ne(0).to_bitmask() << at;
    }
    bits
}
