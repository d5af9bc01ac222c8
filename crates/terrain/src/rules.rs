//! Biome maps and lists of chances, checked and turned into numbers.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use crate::TerrainError;
use crate::chance::Dice;
use crate::error::{check_option, mistake};
use crate::math::{band, vectorized};
use crate::names::Names;
use crate::region::Window;

/// The width and height of a grid of names, which must be a rectangle.
pub(crate) fn check_grid(path: impl Display, rows: &[Vec<String>], most: usize) -> Result<[usize; 2], TerrainError> {
    let size = [rows.first().map_or(0, Vec::len), rows.len()];
    if let Some((y, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != size[0]) {
        let problem =
            format_args!("has {} cells, and the first row has {}; make all rows equally long", row.len(), size[0]);
        return Err(mistake(format_args!("{path}[{y}]"), problem));
    }
    if size.iter().any(|side| !(1..=most).contains(side)) {
        return Err(mistake(path, format_args!("is {} by {} cells; use 1 to {most} each way", size[0], size[1])));
    }
    Ok(size)
}

/// Biomes by two numbers in `-1.0..=1.0`.
#[derive(Debug)]
pub(crate) struct BiomeMap {
    size: [u32; 2],
    /// Raw ids.
    cells: Vec<u16>,
}

impl BiomeMap {
    pub(crate) fn new(path: &str, rows: &[Vec<String>], names: &mut Names) -> Result<Self, TerrainError> {
        let size = check_grid(path, rows, 256)?.map(|side| side as u32);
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

    pub(crate) fn look_up(&self, across: &[f32], down: &[f32], biomes: &mut [u16]) {
        let ([columns, rows], cells) = (self.size, &self.cells[..]);
        let Some(last) = cells.len().checked_sub(1) else { return };
        vectorized!(for ((biome, &across), &down) in biomes.iter_mut().zip(across).zip(down) {
            *biome = band(down, rows as f32).wrapping_mul(columns).wrapping_add(band(across, columns as f32)) as u16;
        });
        // Apart, because a lookup would keep the arithmetic from being vectorised.
        for biome in biomes.iter_mut().take(across.len()) {
            *biome = cells[usize::from(*biome).min(last)];
        }
    }
}

/// In one biome, the rolls from `first` to `first + span` give a result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub(crate) biome: u16,
    pub(crate) result: u16,
    first: u32,
    span: u32,
}

impl Rule {
    #[inline(always)]
    pub(crate) fn takes(&self, roll: u32) -> bool {
        roll.wrapping_sub(self.first) <= self.span
    }
}

/// Lists of chances, one a biome. The entries of a list share one roll, so each comes out at its own rate.
#[derive(Debug, Default)]
pub(crate) struct Rules {
    /// In the order of their biomes' declarations.
    pub(crate) all: Vec<Rule>,
    /// The biome that was last added to, and its sum of chances.
    open: (u16, f64),
}

impl Rules {
    pub(crate) fn add(&mut self, path: impl Display, biome: u16, result: u16, chance: f64) -> Result<(), TerrainError> {
        check_option(format_args!("{path}.chance"), chance, [0.0, 100.0])?;
        let before = if self.open.0 == biome { self.open.1 } else { 0.0 };
        self.open = (biome, before + chance);
        if before + chance > 100.0 + 1e-9 {
            let problem = format_args!("brings the list's sum to {}; lower the chances to 100 in all", before + chance);
            return Err(mistake(format_args!("{path}.chance"), problem));
        }
        let [first, end] = [before, before + chance].map(|sum| (sum.min(100.0) / 100.0 * 4_294_967_296.0) as u64);
        if end > first {
            self.all.push(Rule { biome, result, first: first as u32, span: (end - first - 1) as u32 });
        }
        Ok(())
    }

    /// Rolls for each tile of a window, and writes the results over `out`.
    pub(crate) fn apply(&self, dice: Dice, window: &Window, biomes: &[u16], out: &mut [u16]) {
        let [width, stride] = [window.size[0], window.stride as usize];
        vectorized!(for (y, (biomes, out)) in biomes.chunks(width).zip(out.chunks_mut(width)).enumerate() {
            let [left, y] = window.place([0, y]);
            for &rule in &self.all {
                if !biomes.iter().fold(false, |found, &biome| found | (biome == rule.biome)) {
                    continue;
                }
                let (roll, mut x, stride) = (dice.row(y), left as u32, stride as u32);
                for (out, &biome) in out.iter_mut().zip(biomes) {
                    // A mask, as the compiler turns a choice into one between two addresses.
                    let mask = u16::from((biome == rule.biome) & rule.takes(roll(x))).wrapping_neg();
                    *out ^= (*out ^ rule.result) & mask;
                    x = x.wrapping_add(stride);
                }
            }
        });
    }
}
