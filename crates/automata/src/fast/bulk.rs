//! Reading and moving many cells at once, for code that puts bodies into the grid.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::SIDE;
use super::grid::{FLAGS, INDEX, Line};
use super::lanes::{ByteTable, load, starts};
use crate::debris::{FRACTION_BITS, centre_of};
use crate::rules::DEBRIS_TOP_SPEED;
use crate::{Archetype, Cell, MaterialId, World, WorldError};

/// One row of a chunk, with a bit for each cell from the left. Gas and energy are the cells of none of the four
/// archetypes here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct RowMasks {
    /// Air.
    pub air: u64,
    /// Liquids.
    pub liquid: u64,
    /// Powders.
    pub powder: u64,
    /// Solids.
    pub solid: u64,
    /// The liquids and powders whose [`fall_speed`](Cell::fall_speed) is 0.
    pub resting: u64,
    /// The material that the [`Scanner`] was made for.
    pub chosen: u64,
}

/// Equal only for the same chunk of the same world, unchanged. It means nothing in another process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct ChunkVersion {
    world: usize,
    revision: u64,
}

/// Turns chunks into bit masks. Chunks are counted from the bottom left of the grid.
///
/// ```
/// use lite_automata::{MaterialId, backend::RowMasks, World, WorldOptions};
///
/// let world = World::from_text("w.sr#", WorldOptions::default())?;
/// let mut rows = [RowMasks::default(); 64];
/// world.scanner(MaterialId::STONE).scan([0, 0], &mut rows);
/// assert_eq!((rows[0].liquid, rows[0].solid, rows[0].chosen), (0b00001, 0b11000, 0b01000));
/// # Ok::<(), lite_automata::TextError>(())
/// ```
#[doc(hidden)]
pub struct Scanner<'a> {
    world: &'a World,
    energy: ByteTable,
    chosen: Option<u8>,
}

impl Scanner<'_> {
    /// What to compare to know whether a chunk needs scanning again. `None` outside the world.
    #[inline]
    #[must_use]
    pub fn version(&self, chunk: [u32; 2]) -> Option<ChunkVersion> {
        let revision = self.world.engine.chunk(self.inside(chunk)?).revision();
        Some(ChunkVersion { world: self.world.identity.0, revision })
    }

    /// Fills up to 64 `rows`, bottom first. Places outside the world are in no mask.
    pub fn scan(&self, chunk: [u32; 2], rows: &mut [RowMasks]) {
        let Some([strip, band]) = self.inside(chunk) else { return rows.fill(RowMasks::default()) };
        let grid = &self.world.engine.grid;
        let (rows, beyond) = rows.split_at_mut(rows.len().min(SIDE).min(grid.size[1] - band * SIDE));
        let columns = u64::MAX >> (SIDE - SIDE.min(grid.size[0] - strip * SIDE));
        let lines = &grid.lines[strip * grid.pitch + band * SIDE..];
        dispatch!(lite_cpu::level(), simd => for (line, row) in lines.iter().zip(rows.iter_mut()) {
            *row = self.masks(simd, line, columns);
        });
        beyond.fill(RowMasks::default());
    }

    #[inline]
    fn inside(&self, chunk: [u32; 2]) -> Option<[usize; 2]> {
        let (grid, [strip, band]) = (&self.world.engine.grid, chunk.map(|at| at as usize));
        (strip < grid.strips && band < grid.bands).then_some([strip, band])
    }

    #[inline(always)]
    fn masks<S: Simd>(&self, simd: S, line: &Line, columns: u64) -> RowMasks {
        let (order, mut row) = (&self.world.engine.order, RowMasks::default());
        for at in starts::<S>() {
            let indices = load(simd, &line.0[INDEX], at);
            row.air |= indices.simd_eq(order.air).to_bitmask() << at;
            row.liquid |= indices.simd_gt(order.air).to_bitmask() << at;
            row.powder |= indices.simd_ge(order.first_powder).to_bitmask() << at;
            row.solid |= indices.simd_ge(order.first_fixed).to_bitmask() << at;
        }
        (row.liquid, row.powder, row.solid) = (row.liquid & !row.powder, row.powder & !row.solid, row.solid & columns);
        if row.solid != 0 {
            for at in starts::<S>() {
                let indices = load(simd, &line.0[INDEX], at);
                row.solid &= !(self.energy.look_up(simd, indices).simd_ne(0).to_bitmask() << at);
            }
        }
        if let Some(chosen) = self.chosen {
            for at in starts::<S>() {
                row.chosen |= load(simd, &line.0[INDEX], at).simd_eq(chosen).to_bitmask() << at & columns;
            }
        }
        if row.liquid | row.powder != 0 {
            for at in starts::<S>() {
                row.resting |= (load(simd, &line.0[FLAGS], at) & Cell::SPEED_MASK).simd_eq(0).to_bitmask() << at;
            }
            row.resting &= row.liquid | row.powder;
        }
        row
    }
}

impl core::fmt::Debug for Scanner<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Scanner").finish_non_exhaustive()
    }
}

impl World {
    /// A reader of whole chunks, which also picks out the cells of `chosen`.
    #[must_use]
    #[doc(hidden)]
    pub fn scanner(&self, chosen: MaterialId) -> Scanner<'_> {
        let (order, mut energy) = (&self.engine.order, ByteTable::ZEROS);
        for (id, _) in self.materials.iter().filter(|(_, material)| material.archetype == Archetype::Energy) {
            energy.add(order.index(id), 1);
        }
        Scanner { world: self, energy, chosen: self.materials.get(chosen).map(|_| order.index(chosen)) }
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
        let grid = &mut self.engine.grid;
        while length > 0 {
            let columns = [a[0] as usize % SIDE, b[0] as usize % SIDE];
            let cells = (length as usize).min(8).min(SIDE - columns[0].max(columns[1]));
            let lines = [grid.line_index(a), grid.line_index(b)];
            let mut differs = trade(&mut grid.lines, |line| &mut line.0, lines, columns, cells);
            if !grid.heat.is_empty() {
                differs |= trade(&mut grid.heat, |line| &mut line.0, lines, columns, cells);
            }
            if differs {
                for (place, column) in [(a, columns[0]), (b, columns[1])] {
                    grid.chunk_at(place).mark_changed(1 << (place[1] as usize % SIDE), ((1 << cells) - 1) << column);
                }
            }
            (a[0], b[0], length) = (a[0] + cells as i32, b[0] + cells as i32, length - cells as u32);
        }
        Ok(())
    }

    /// Reads the cells at `places` into the processor's cache, and changes nothing. Waiting for many at once takes
    /// little longer than for one, so call it before a batch of scattered edits.
    #[inline]
    #[doc(hidden)]
    pub fn prefetch(&self, places: impl IntoIterator<Item = [i32; 2]>) {
        let grid = &self.engine.grid;
        let lines = places
            .into_iter()
            .filter(|&place| self.contains(place))
            .filter_map(|place| grid.lines.get(grid.line_index(place)));
        core::hint::black_box(lines.fold(0, |any, Line([a, b, c, d])| any | a[0] | b[0] | c[0] | d[0]));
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
        [from, place].into_iter().for_each(|place| self.mark_overflown(place));
        Ok(())
    }

    /// Takes the cell at `place` out of the grid as [debris](Self::debris), at a velocity in cells a step that is
    /// capped at 8 along each axis. Returns false, and leaves the cell, if it is air or the pool is full.
    ///
    /// # Errors
    /// Fails if the place is outside the world or the velocity is not finite.
    pub fn throw_cell(&mut self, place: [i32; 2], velocity: [f32; 2]) -> Result<bool, WorldError> {
        self.require_inside(place)?;
        if !velocity.iter().all(|speed| speed.is_finite()) {
            return Err(WorldError::OutOfRange { name: "a velocity", allowed: "finite" });
        }
        let fixed = |speed| ((speed * (1 << FRACTION_BITS) as f32) as i16).clamp(-DEBRIS_TOP_SPEED, DEBRIS_TOP_SPEED);
        let cell = self.engine.get(place);
        Ok(cell != Cell::AIR && self.throw(place, cell, velocity.map(fixed)))
    }
}

/// Trades up to eight bytes in every plane of two lines, a word at a time. Returns whether any differed.
#[inline(always)]
fn trade<T, const PLANES: usize>(
    all: &mut [T],
    planes: impl Fn(&mut T) -> &mut [[u8; SIDE]; PLANES],
    lines: [usize; 2],
    columns: [usize; 2],
    cells: usize,
) -> bool {
    let starts = [columns[0].min(SIDE - 8), columns[1].min(SIDE - 8)];
    let shifts = [8 * (columns[0] - starts[0]), 8 * (columns[1] - starts[1])];
    let word = |plane: &[u8; SIDE], side: usize| bytemuck::pod_read_unaligned::<u64>(&plane[starts[side]..][..8]);
    let mut differences = [0; PLANES];
    for side in 0..2 {
        for (difference, plane) in differences.iter_mut().zip(planes(&mut all[lines[side]])) {
            *difference ^= word(plane, side) >> shifts[side] & u64::MAX >> (64 - 8 * cells);
        }
    }
    for side in 0..2 {
        for (difference, plane) in differences.iter().zip(planes(&mut all[lines[side]])) {
            let traded = word(plane, side) ^ difference << shifts[side];
            plane[starts[side]..][..8].copy_from_slice(&traded.to_le_bytes());
        }
    }
    differences.iter().fold(0, |any, difference| any | difference) != 0
}
