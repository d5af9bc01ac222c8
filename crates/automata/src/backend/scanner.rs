//! Reading a chunk as bit masks, which is how bodies find what they touch.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::storage::SIDE;
use crate::storage::lanes::{ByteTable, load, starts};
use crate::storage::line::{CellLine, FLAGS, RANK};
use crate::{Archetype, Cell, MaterialId, World};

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
        let revision = self.world.storage.chunk(self.inside(chunk)?).revision();
        Some(ChunkVersion { world: self.world.identity.0, revision })
    }

    /// Fills up to 64 `rows`, bottom first. Places outside the world are in no mask.
    pub fn scan(&self, chunk: [u32; 2], rows: &mut [RowMasks]) {
        let Some([strip, band]) = self.inside(chunk) else { return rows.fill(RowMasks::default()) };
        let grid = &self.world.storage.grid;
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
        let (grid, [strip, band]) = (&self.world.storage.grid, chunk.map(|at| at as usize));
        (strip < grid.strips && band < grid.bands).then_some([strip, band])
    }

    #[inline(always)]
    fn masks<S: Simd>(&self, simd: S, line: &CellLine, columns: u64) -> RowMasks {
        let (ranking, mut row) = (&self.world.storage.ranking, RowMasks::default());
        for at in starts::<S>() {
            let indices = load(simd, &line.0[RANK], at);
            row.air |= indices.simd_eq(ranking.air).to_bitmask() << at;
            row.liquid |= indices.simd_gt(ranking.air).to_bitmask() << at;
            row.powder |= indices.simd_ge(ranking.first_powder).to_bitmask() << at;
            row.solid |= indices.simd_ge(ranking.first_fixed).to_bitmask() << at;
        }
        (row.liquid, row.powder, row.solid) = (row.liquid & !row.powder, row.powder & !row.solid, row.solid & columns);
        if row.solid != 0 {
            for at in starts::<S>() {
                let indices = load(simd, &line.0[RANK], at);
                row.solid &= !(self.energy.look_up(simd, indices).simd_ne(0).to_bitmask() << at);
            }
        }
        if let Some(chosen) = self.chosen {
            for at in starts::<S>() {
                row.chosen |= load(simd, &line.0[RANK], at).simd_eq(chosen).to_bitmask() << at & columns;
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
        let (ranking, mut energy) = (&self.storage.ranking, ByteTable::ZEROS);
        for (id, _) in self.materials.iter().filter(|(_, material)| material.archetype == Archetype::Energy) {
            energy.add(ranking.rank(id), 1);
        }
        Scanner { world: self, energy, chosen: self.materials.get(chosen).map(|_| ranking.rank(chosen)) }
    }
}
