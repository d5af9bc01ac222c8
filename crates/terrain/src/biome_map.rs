//! The table from which both models pick a biome.

use alloc::string::String;
use alloc::vec::Vec;

use crate::TerrainError;
use crate::error::check_grid;
use crate::math::{band, vectorized};
use crate::names::Names;

/// The most rows or columns, which keeps the index of a cell in a `u16`.
const MAX_SIDE: usize = 256;

/// Biomes by two numbers in `-1.0..=1.0`.
#[derive(Debug)]
pub(crate) struct BiomeMap {
    size: [u32; 2],
    /// Raw ids.
    cells: Vec<u16>,
}

impl BiomeMap {
    pub(crate) fn new(path: &str, rows: &[Vec<String>], names: &mut Names) -> Result<Self, TerrainError> {
        let size = check_grid(path, rows, MAX_SIDE)?.map(|side| side as u32);
        let mut cells = Vec::new();
        for (y, row) in rows.iter().enumerate() {
            for (x, name) in row.iter().enumerate() {
                cells.push(names.add(format_args!("{path}[{y}][{x}]"), name)?.raw());
            }
        }
        Ok(Self { size, cells })
    }

    pub(crate) fn upside_down(self) -> Self {
        Self { cells: self.cells.rchunks(self.size[0] as usize).flatten().copied().collect(), ..self }
    }

    /// Writes the raw id for each pair of numbers. `across` picks the column, and `down` the row.
    pub(crate) fn look_up(&self, across: &[f32], down: &[f32], biomes: &mut [u16]) {
        let [columns, rows] = self.size;
        let cells = &self.cells[..];
        let Some(last) = cells.len().checked_sub(1) else { return };
        // `biomes` holds the index of each cell at first.
        vectorized!(for ((biome, &across), &down) in biomes.iter_mut().zip(across).zip(down) {
            *biome = band(down, rows as f32).wrapping_mul(columns).wrapping_add(band(across, columns as f32)) as u16;
        });
        // Apart, because a lookup would keep the arithmetic from being vectorised.
        for biome in biomes.iter_mut().take(across.len()) {
            *biome = cells[usize::from(*biome).min(last)];
        }
    }
}
