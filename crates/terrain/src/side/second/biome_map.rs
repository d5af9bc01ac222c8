//! Where each biome lies: in patches that are laid in rows, like bricks of uneven width.

use alloc::vec::Vec;

use super::SideBiome;
use crate::chance::{Dice, ROLLS, scale};
use crate::error::{check_count, mistake};
use crate::math::{ease, lerp, smoothstep};
use crate::rect::Rect;
use crate::{SideOptions, TerrainError};

const MAX_BIOMES: usize = 256;
/// In widths of a patch: how high one is, and over what distance the hills of two fade into each other.
const HEIGHT: f32 = 0.45;
const FADE: f32 = 0.2;
/// The share of a terrace that is level.
const TERRACE_FLAT: f32 = 0.6;

#[derive(Clone, Debug)]
pub(super) struct BiomeMap {
    pub(super) biomes: Vec<SideBiome>,
    /// The mean width and the height of a patch.
    width: i64,
    height: i64,
    /// The lowest y of row 0, which holds the surface and the sky.
    floor: i64,
    dice: Dice,
}

impl BiomeMap {
    pub(super) fn new(dice: Dice, options: &SideOptions) -> Result<Self, TerrainError> {
        let biomes = options.biomes.clone().unwrap_or_else(SideBiome::defaults);
        check_count("biomes", biomes.len(), MAX_BIOMES)?;
        for (index, biome) in biomes.iter().enumerate() {
            biome.check(index)?;
            if biomes[..index].iter().any(|earlier| earlier.name == biome.name) {
                return Err(mistake(format_args!("biomes[{index}].name"), "is that of an earlier biome; rename one"));
            }
        }
        if !biomes.iter().any(|biome| weight_at(biome, 0.0) > 0.0) {
            return Err(mistake("biomes", "has none for the surface; add one with a weight and `depths` from 0"));
        }
        let height = (options.biome_width * HEIGHT) as i64;
        let floor = -(options.relief as i64) - height * 3 / 4;
        Ok(Self { biomes, width: options.biome_width as i64, height, floor, dice })
    }

    /// The first x of a patch. It lies in the first half of its slot, so a patch is at least half the mean wide.
    fn left_edge(&self, column: i64, row: i64) -> i64 {
        column * self.width + i64::from(scale(self.dice.roll([column, row]) as u32, (self.width / 2) as u32))
    }

    fn column_at(&self, x: i64, row: i64) -> i64 {
        let slot = x.div_euclid(self.width);
        slot - i64::from(x < self.left_edge(slot, row))
    }

    /// The patch that holds a place, and the index of its biome.
    pub(super) fn patch_at(&self, [x, y]: [i64; 2]) -> (Rect, usize) {
        let row = (self.floor - y + self.height - 1).div_euclid(self.height).max(0);
        let column = self.column_at(x, row);
        let bottom = self.floor - row * self.height;
        let top = if row == 0 { i64::MAX } else { bottom + self.height - 1 };
        let rect = Rect { min: [self.left_edge(column, row), bottom], max: [self.left_edge(column + 1, row) - 1, top] };
        (rect, self.biome_of(column, row))
    }

    fn biome_of(&self, column: i64, row: i64) -> usize {
        let depth = if row == 0 { 0.0 } else { (row * self.height - self.floor - self.height / 2) as f32 };
        let weights = || self.biomes.iter().map(|biome| f64::from(weight_at(biome, depth)));
        let roll = (self.dice.roll([column, row]) >> 32) as f64 / ROLLS * weights().sum::<f64>();
        let mut sum = 0.0;
        let chosen = weights().position(|weight| {
            sum += weight;
            roll < sum
        });
        // Where no biome asks for a depth, those of the surface go on down. Row 0 always has one.
        chosen.unwrap_or_else(|| self.biome_of(column, 0))
    }

    /// The height of the ground at `x`, given that of the plain hills and of the crags there.
    pub(super) fn ground(&self, x: i64, hill: f32, crag: f32) -> f32 {
        let height_of = |column| shape_hills(&self.biomes[self.biome_of(column, 0)], hill, crag);
        // Find the nearest border, and fade between the patches on its two sides.
        let column = self.column_at(x, 0);
        let is_right_nearer = self.left_edge(column + 1, 0) - x < x - self.left_edge(column, 0);
        let right = column + i64::from(is_right_nearer);
        let past_border = (x - self.left_edge(right, 0)) as f32 / self.width as f32;
        lerp(height_of(right - 1), height_of(right), ease(past_border, -0.5 * FADE, 0.5 * FADE))
    }
}

fn weight_at(biome: &SideBiome, depth: f32) -> f32 {
    if biome.depths[0] <= depth && depth <= biome.depths[1] { biome.weight } else { 0.0 }
}

fn shape_hills(biome: &SideBiome, hill: f32, crag: f32) -> f32 {
    let height = biome.relief * lerp(hill, crag, biome.crags);
    // Terraces of less than a cell would not show.
    if biome.terraces < 1.0 {
        return height;
    }
    // Each is cut towards y = 0, so that the ground stays within the relief.
    let steps = height.abs() / biome.terraces;
    let level = libm::floorf(steps);
    let rise = smoothstep(ease(steps - level, TERRACE_FLAT, 1.0));
    (crate::math::min(level + rise, steps) * biome.terraces).copysign(height)
}
