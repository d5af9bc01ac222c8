//! Reading a chunk as bit masks, which is how bodies find what they touch.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::storage::ByteTable;
use crate::storage::SIDE;
use crate::storage::lanes::{load, starts};
use crate::storage::line::{CellLine, FLAGS, RANK};
use crate::storage::search::matches;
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
    /// By rank: whether it is energy, which ranks among the solids.
    energy: ByteTable,
    /// The rank of the chosen material, if it is registered.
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
        let [width, height] = grid.size_of([strip, band]);
        let (rows, beyond) = rows.split_at_mut(rows.len().min(height));
        let columns = u64::MAX >> (SIDE - width);
        let lines = &grid.lines[grid.lines_of([strip, band])];
        dispatch!(lite_cpu::level(), simd => for (line, row) in lines.iter().zip(rows.iter_mut()) {
            *row = self.masks(simd, line, columns);
        });
        beyond.fill(RowMasks::default());
    }

    #[inline]
    fn inside(&self, chunk: [u32; 2]) -> Option<[usize; 2]> {
        let grid = &self.world.storage.grid;
        let [strip, band] = chunk.map(|at| at as usize);
        (strip < grid.strips && band < grid.bands).then_some([strip, band])
    }

    /// `columns` has a bit for each column that is in the world. The others hold bedrock.
    #[inline(always)]
    fn masks<S: Simd>(&self, simd: S, line: &CellLine, columns: u64) -> RowMasks {
        let ranking = &self.world.storage.ranking;

        // Ranks go air, liquids, powders, fixed. So a group is what lies from its first rank up, less the next such set.
        let mut air = 0;
        let mut from_liquids = 0;
        let mut from_powders = 0;
        let mut fixed = 0;
        for at in starts::<S>() {
            let ranks = load(simd, &line.0[RANK], at);
            air |= ranks.simd_eq(ranking.air).to_bitmask() << at;
            from_liquids |= ranks.simd_gt(ranking.air).to_bitmask() << at;
            from_powders |= ranks.simd_ge(ranking.first_powder).to_bitmask() << at;
            fixed |= ranks.simd_ge(ranking.first_fixed).to_bitmask() << at;
        }
        let liquid = from_liquids & !from_powders;
        let powder = from_powders & !fixed;
        let mut row = RowMasks { air, liquid, powder, solid: fixed & columns, resting: 0, chosen: 0 };

        // The other masks each take a pass, which most lines can skip.
        if row.solid != 0 {
            row.solid &= !matches(simd, line, &self.energy);
        }
        if let Some(chosen) = self.chosen {
            for at in starts::<S>() {
                row.chosen |= load(simd, &line.0[RANK], at).simd_eq(chosen).to_bitmask() << at;
            }
            row.chosen &= columns;
        }
        if (liquid | powder) != 0 {
            for at in starts::<S>() {
                row.resting |= (load(simd, &line.0[FLAGS], at) & Cell::SPEED_MASK).simd_eq(0).to_bitmask() << at;
            }
            row.resting &= liquid | powder;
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
        let ranking = &self.storage.ranking;
        let mut energy = ByteTable::ZEROS;
        for (id, material) in self.materials.iter() {
            match material.archetype {
                Archetype::Energy => energy.add(ranking.rank(id), 1),
                // `masks` tells these apart by their ranks alone.
                Archetype::Empty | Archetype::Solid | Archetype::Powder | Archetype::Liquid | Archetype::Gas => {}
            }
        }
        Scanner { world: self, energy, chosen: self.materials.get(chosen).map(|_| ranking.rank(chosen)) }
    }
}
