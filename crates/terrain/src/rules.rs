//! Lists of chances, checked and turned into numbers.

use alloc::vec::Vec;
use core::fmt::Display;

use crate::TerrainError;
use crate::chance::{Dice, ROLLS};
use crate::error::{check_option, mistake};
use crate::math::vectorized;
use crate::window::Window;

/// How far a list's sum may pass 100 by rounding alone.
pub(crate) const SUM_TOLERANCE: f64 = 1e-9;

/// In one biome, the rolls from `first` to `first + span` give a result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub(crate) biome: u16,
    pub(crate) result: u16,
    first: u32,
    span: u32,
    /// Only scatter has any.
    pub(crate) limits: Option<Limits>,
}

/// The ground that a rule applies on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) heights: [f32; 2],
    pub(crate) slope: f32,
}

impl Rule {
    #[inline(always)]
    pub(crate) fn takes(&self, roll: u32) -> bool {
        // A roll below `first` wraps round to a large number, so one comparison tests both ends.
        roll.wrapping_sub(self.first) <= self.span
    }
}

/// Lists of chances, one a biome. The entries of a list share one roll, so each comes out at its own rate.
#[derive(Debug, Default)]
pub(crate) struct Rules {
    /// In the order of their biomes' declarations.
    pub(crate) all: Vec<Rule>,
    /// The biome that was last added to, and its sum of chances.
    last_biome: u16,
    last_sum: f64,
}

impl Rules {
    /// Adds an entry to a biome's list. A list's entries must be added one after another.
    pub(crate) fn add(&mut self, path: impl Display, biome: u16, result: u16, chance: f64) -> Result<(), TerrainError> {
        check_option(format_args!("{path}.chance"), chance, [0.0, 100.0])?;
        let before = if self.last_biome == biome { self.last_sum } else { 0.0 };
        self.last_biome = biome;
        self.last_sum = before + chance;
        if before + chance > 100.0 + SUM_TOLERANCE {
            let problem = format_args!("brings the list's sum to {}; lower the chances to 100 in all", before + chance);
            return Err(mistake(format_args!("{path}.chance"), problem));
        }
        let [first, end] = [before, before + chance].map(|sum| (sum.min(100.0) / 100.0 * ROLLS) as u64);
        // A span is its number of rolls less one, so that a chance of 100 fits a `u32`. A chance of 0 has no rule.
        if end > first {
            self.all.push(Rule { biome, result, first: first as u32, span: (end - first - 1) as u32, limits: None });
        }
        Ok(())
    }

    /// Rolls for each tile of a window, and writes the results over `out`.
    pub(crate) fn apply(&self, dice: Dice, window: &Window, biomes: &[u16], out: &mut [u16]) {
        let width = window.size[0];
        vectorized!(for (y, (biomes, out)) in biomes.chunks(width).zip(out.chunks_mut(width)).enumerate() {
            let [left, y] = window.place([0, y]);
            for &rule in &self.all {
                // Most rows lack most biomes. Unlike `any`, a fold has no early exit, so it is vectorised.
                if !biomes.iter().fold(false, |found, &biome| found | (biome == rule.biome)) {
                    continue;
                }
                let roll = dice.row(y);
                let mut x = left as u32;
                // A local copy: read through the window, it would be loaded anew after each write.
                let stride = window.stride as u32;
                for (out, &biome) in out.iter_mut().zip(biomes) {
                    // A mask in place of an `if`, which the compiler would turn into a choice of two addresses and not
                    // vectorise.
                    let mask = u16::from((biome == rule.biome) & rule.takes(roll(x))).wrapping_neg();
                    *out ^= (*out ^ rule.result) & mask;
                    x = x.wrapping_add(stride);
                }
            }
        });
    }
}
