//! Which tiles of the land have a collider: those that a body is near.

use alloc::vec;
use alloc::vec::Vec;

use rapier2d::prelude::{ColliderHandle, PhysicsWorld};
use serde::{Deserialize, Serialize};

use super::outline::{Outline, TILE_SIDE};
use super::owners::Owners;
use super::tile::{Tile, Tracer};
use crate::bits::WORD;
use crate::grid::{Frame, Grid};

/// The steps for which a tile's collider outlasts the last body near it.
const LINGER_STEPS: u32 = 60;
const TILES_PER_CHUNK: i32 = WORD / TILE_SIDE;

/// A rectangle of cells, with both corners in it.
#[derive(Clone, Copy)]
pub(crate) struct CellBounds {
    pub(crate) low: [i32; 2],
    pub(crate) high: [i32; 2],
}

/// Tile `[i, j]` reads the cells from `[32 i - 1, 32 j - 1]`, so the walls around the world have outlines too.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Terrain {
    /// The columns and rows of tiles.
    counts: [i32; 2],
    /// Row by row. A tile with no collider is `None`.
    tiles: Vec<Option<Tile>>,
}

#[derive(Default)]
pub(crate) struct TerrainScratch {
    /// For each tile, whether a body can reach it in this step.
    is_needed: Vec<bool>,
    /// For each strip, the bands up to the highest such tile.
    bands: Vec<i32>,
    outline: Outline,
}

fn tile_counts(size: [i32; 2]) -> [i32; 2] {
    size.map(|side| side / TILE_SIDE + 1)
}

impl Terrain {
    pub(crate) fn new(size: [i32; 2]) -> Self {
        let counts = tile_counts(size);
        Self { counts, tiles: vec![None; (counts[0] * counts[1]) as usize] }
    }

    /// Whether it is made for a world of `size`.
    pub(crate) fn fits(&self, size: [i32; 2]) -> bool {
        self.counts == tile_counts(size) && self.tiles.len() == (self.counts[0] * self.counts[1]) as usize
    }

    pub(crate) fn colliders(&self) -> impl Iterator<Item = ColliderHandle> {
        self.tiles.iter().flatten().map(|tile| tile.collider)
    }

    /// Follows a shift of the world. Colliders are in world units, so those that stay on the grid are still right.
    pub(crate) fn shift(&mut self, by: [i32; 2], physics: &mut PhysicsWorld) {
        let [columns, rows] = self.counts;
        let empty = vec![None; self.tiles.len()];
        for (index, tile) in (0..).zip(core::mem::replace(&mut self.tiles, empty)) {
            let x = index % columns - by[0] / TILE_SIDE;
            let y = index / columns - by[1] / TILE_SIDE;
            if (0..columns).contains(&x) && (0..rows).contains(&y) {
                self.tiles[(y * columns + x) as usize] = tile;
            } else if let Some(tile) = tile {
                physics.remove_collider(tile.collider);
            }
        }
    }

    /// Brings the tiles that meet `reaches` up to date, and fills in the land of `owners` for them.
    pub(crate) fn update(
        &mut self,
        grid: &Grid<'_>,
        frame: &Frame,
        physics: &mut PhysicsWorld,
        reaches: &[CellBounds],
        owners: &mut Owners,
        scratch: &mut TerrainScratch,
    ) {
        // 1. Find the tiles that are needed.
        self.mark_needed(reaches, scratch);

        // 2. Find their land. Whether powder is land depends on all that is under it, so this starts from the floor.
        for (strip, &bands) in (0..).zip(&scratch.bands) {
            owners.find_land(grid, strip, bands);
        }

        // 3. Trace those whose land has changed, and drop the colliders that have not been needed for a while.
        let mut tracer = Tracer { grid, frame, physics, owners, outline: &mut scratch.outline };
        for ((index, slot), &is_needed) in (0..).zip(&mut self.tiles).zip(&scratch.is_needed) {
            let has_collider = if is_needed {
                let corner = [index % self.counts[0], index / self.counts[0]].map(|tile| TILE_SIDE * tile - 1);
                tracer.refresh(slot, corner)
            } else if let Some(tile) = slot {
                tile.idle_steps += 1;
                tile.idle_steps < LINGER_STEPS
            } else {
                false
            };
            if !has_collider && let Some(tile) = slot.take() {
                tracer.physics.remove_collider(tile.collider);
            }
        }
    }

    fn mark_needed(&self, reaches: &[CellBounds], scratch: &mut TerrainScratch) {
        scratch.is_needed.clear();
        scratch.is_needed.resize(self.tiles.len(), false);
        scratch.bands.clear();
        scratch.bands.resize((self.counts[0] / TILES_PER_CHUNK + 1) as usize, 0);
        for CellBounds { low, high } in reaches {
            // Tiles start one cell before a multiple of their side, hence the 1 that is added to `high`.
            let tiles = |axis: usize| {
                let first = (low[axis] / TILE_SIDE).max(0);
                let end = ((high[axis] + 1) / TILE_SIDE + 1).min(self.counts[axis]);
                first..end
            };
            for y in tiles(1) {
                for x in tiles(0) {
                    scratch.is_needed[(y * self.counts[0] + x) as usize] = true;
                    // A tile reads one column to its left, which may be in the strip before its own.
                    for strip in [(x - 1).max(0) / TILES_PER_CHUNK, x / TILES_PER_CHUNK] {
                        let bands = &mut scratch.bands[strip as usize];
                        *bands = (y / TILES_PER_CHUNK + 1).max(*bands);
                    }
                }
            }
        }
    }
}
