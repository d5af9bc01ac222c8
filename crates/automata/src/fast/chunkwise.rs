//! Work on whole chunks: searching, hashing, backing up and shifting.

use alloc::boxed::Box;
use core::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::chemistry::Chemistry;
use super::grid::{FLAGS, Grid, HeatLine, INDEX, LIFE, Line, VX};
use super::lanes::{ByteTable, load, starts, store};
use super::{Chunk, Engine, SIDE};
use crate::hash::cell_terms;
use crate::{MaterialId, Temperature};

/// A copy of the grid. Each chunk has the revision at which the world last equalled it.
#[derive(Clone)]
pub(crate) struct Backup {
    lines: Box<[Line]>,
    heat: Box<[HeatLine]>,
    chunks: Box<[Chunk]>,
    chemistry: Chemistry,
}

impl Grid {
    /// The lines of the chunk at `index` in `chunks`.
    fn lines_of(&self, index: usize) -> Range<usize> {
        let first = index / self.bands * self.pitch + index % self.bands * SIDE;
        first..first + SIDE
    }

    /// The first line of a chunk, and how many of its columns and rows are in the world.
    fn extent(&self, [strip, band]: [usize; 2]) -> (usize, [usize; 2]) {
        (
            strip * self.pitch + band * SIDE,
            [SIDE.min(self.size[0] - strip * SIDE), SIDE.min(self.size[1] - band * SIDE)],
        )
    }
}

/// Copies a range of lines, unless they are the heat of a world that has none.
fn copy<T: Copy>(from: &[T], to: &mut [T], lines: Range<usize>) {
    if let Some(to) = to.get_mut(lines.clone()) {
        to.copy_from_slice(&from[lines]);
    }
}

impl Engine {
    /// For each row of a chunk, the cells that have one of the materials.
    pub(crate) fn find(&self, chunk: [usize; 2], materials: impl Iterator<Item = MaterialId>) -> [u64; SIDE] {
        let mut wanted = ByteTable::ZEROS;
        materials.for_each(|id| wanted.add(self.order.index(id), 1));
        self.find_in_table(chunk, &wanted)
    }

    fn find_in_table(&self, chunk: [usize; 2], wanted: &ByteTable) -> [u64; SIDE] {
        let ((first, [columns, rows]), mut found) = (self.grid.extent(chunk), [0; SIDE]);
        dispatch!(lite_cpu::level(), simd => for (line, found) in self.grid.lines[first..][..rows].iter().zip(&mut found) {
            *found = matches(simd, line, wanted) & u64::MAX >> (SIDE - columns);
        });
        found
    }

    pub(crate) fn hash(&self, chunk: [usize; 2]) -> u64 {
        let [low, high] = dispatch!(lite_cpu::level(), simd => self.sum_terms(simd, chunk));
        u64::from(high) << 32 | u64::from(low)
    }

    #[inline(always)]
    fn sum_terms<S: Simd>(&self, simd: S, chunk: [usize; 2]) -> [u32; 2] {
        let ((first, [columns, rows]), mut sums) = (self.grid.extent(chunk), [0_u32; 2]);
        let no_heat = HeatLine::filled(Temperature::MIN);
        for row in 0..rows {
            let (Line(planes), heat) =
                (&self.grid.lines[first + row], self.grid.heat.get(first + row).unwrap_or(&no_heat));
            let mut ids = [0; SIDE];
            for at in starts::<S>() {
                store::<S>(self.order.ids.look_up(simd, load(simd, &planes[INDEX], at)), &mut ids, at);
            }
            for (column, &id) in ids.iter().enumerate().take(columns) {
                let [life, vx, flags] = [LIFE, VX, FLAGS].map(|plane| u32::from(planes[plane][column]));
                let cell = u32::from(id) | life << 8 | vx << 16 | flags << 24;
                let terms = cell_terms(cell, heat.get(column).0, (row * SIDE + column) as u32);
                sums = [sums[0].wrapping_add(terms[0]), sums[1].wrapping_add(terms[1])];
            }
        }
        sums
    }

    pub(crate) fn backup(&self) -> Backup {
        let Grid { lines, heat, chunks, .. } = &self.grid;
        Backup { lines: lines.clone(), heat: heat.clone(), chunks: chunks.clone(), chemistry: self.chemistry.clone() }
    }

    /// `is_own` says that the backup's revisions are this engine's.
    pub(crate) fn back_up(&self, backup: &mut Backup, is_own: bool) {
        for (index, (chunk, kept)) in self.grid.chunks.iter().zip(&mut backup.chunks).enumerate() {
            if !is_own || chunk.revision() != kept.revision() {
                copy(&self.grid.lines, &mut backup.lines, self.grid.lines_of(index));
                copy(&self.grid.heat, &mut backup.heat, self.grid.lines_of(index));
            }
            *kept = *chunk;
        }
        backup.chemistry.clone_from(&self.chemistry);
    }

    pub(crate) fn restore(&mut self, backup: &Backup, is_own: bool) {
        for (index, kept) in backup.chunks.iter().enumerate() {
            let (lines, chunk) = (self.grid.lines_of(index), &mut self.grid.chunks[index]);
            if !is_own || chunk.revision() != kept.revision() {
                copy(&backup.lines, &mut self.grid.lines, lines.clone());
                copy(&backup.heat, &mut self.grid.heat, lines);
                chunk.mark_changed(u64::MAX, u64::MAX);
            }
            chunk.take_activity(kept);
        }
        self.chemistry.clone_from(&backup.chemistry);
    }

    /// Moves every chunk back by `by`, in a grid of whole chunks, and fills the rest with air.
    pub(crate) fn shift(&mut self, by: [i32; 2], ambient: Temperature) {
        let grid = &mut self.grid;
        let count = grid.chunks.len();
        // Each chunk is read before it is overwritten.
        let forward = by[0] * grid.bands as i32 + by[1] > 0;
        for to in (0..count).map(|turn| if forward { turn } else { count - 1 - turn }) {
            let [strip, band] = [(to / grid.bands, by[0]), (to % grid.bands, by[1])]
                .map(|(at, by)| at.wrapping_add_signed(by as isize));
            let (target, has_heat) = (grid.lines_of(to), !grid.heat.is_empty());
            if strip < grid.strips && band < grid.bands {
                let source = grid.lines_of(strip * grid.bands + band);
                grid.lines.copy_within(source.clone(), target.start);
                if has_heat {
                    grid.heat.copy_within(source, target.start);
                }
            } else {
                grid.lines[target.clone()].fill(Line::filled(self.order.air));
                if has_heat {
                    grid.heat[target].fill(HeatLine::filled(ambient));
                }
            }
            grid.chunks[to].mark_changed(u64::MAX, u64::MAX);
        }
    }
}

#[inline(always)]
fn matches<S: Simd>(simd: S, line: &Line, wanted: &ByteTable) -> u64 {
    let mut bits = 0;
    for at in starts::<S>() {
        bits |= wanted.look_up(simd, load(simd, &line.0[INDEX], at)).simd_ne(0).to_bitmask() << at;
    }
    bits
}
