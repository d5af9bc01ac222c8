//! Lists of chances, checked and turned into numbers.

use alloc::vec::Vec;
use core::fmt::Display;

use crate::TerrainError;
use crate::chance::Dice;
use crate::error::{check_option, mistake};
use crate::math::vectorized;
use crate::window::Window;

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
