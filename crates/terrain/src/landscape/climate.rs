//! Temperature, moisture and biomes.

use lite_noise::Noise2;

use super::continents::Continents;
use super::valleys::NO_RIVER;
use super::{PADDED, Piece};
use crate::biome_map::BiomeMap;
use crate::math::{clamp, ease, fbm, max, noise, vectorized};
use crate::names::Names;
use crate::window::Window;
use crate::{Landscape, TerrainError};

/// The biomes that the lie of the land decides. They are named first, so these are their raw ids.
const FIXED: [&str; 9] = ["deep_ocean", "ocean", "sea_ice", "lake", "river", "beach", "swamp", "rock", "snow"];
const DEEP_OCEAN: u16 = 1;
const OCEAN: u16 = 2;
const SEA_ICE: u16 = 3;
const LAKE: u16 = 4;
const RIVER: u16 = 5;
const BEACH: u16 = 6;
const SWAMP: u16 = 7;
const ROCK: u16 = 8;
const SNOW: u16 = 9;

#[derive(Debug)]
pub(super) struct Climate {
    warmth: Noise2,
    patches: Noise2,
    temperature: f32,
    map: BiomeMap,
}

impl Climate {
    pub(super) fn new(seed: u64, options: &Landscape, names: &mut Names) -> Result<Self, TerrainError> {
        for name in FIXED {
            names.add(name, name)?;
        }
        Ok(Self {
            warmth: noise(seed, 10, fbm(1.6 * options.continent_size, 2)),
            patches: noise(seed, 11, fbm(900.0, 5).with_lacunarity(2.6).with_gain(0.6)),
            temperature: options.temperature,
            map: BiomeMap::new("landscape.climate_map", &options.climate_map, names)?,
        })
    }

    /// Needs the piece's height and water.
    pub(super) fn fill(&self, continents: &Continents, window: Window, piece: &mut Piece) {
        let len = window.len().min(PADDED);
        window.sample(&self.warmth, &mut piece.temperature);
        window.sample(&continents.wetness, &mut piece.moisture);
        window.sample(&self.patches, &mut piece.patches);
        let (warmer, wetter) = (self.temperature, continents.moisture);
        vectorized!(for n in 0..len {
            let (above, patch) = (max(piece.water_level[n], 0.0), piece.patches[n]);
            let temperature =
                0.3 + 1.1 * piece.temperature[n] + warmer - 1.3 * above + 0.06 * patch + 0.03 * piece.bumps[n];
            let riverside = ease(piece.valleys.bank[n], NO_RIVER, -10.0);
            let lowland = 0.12 - 0.35 * above;
            let moisture = 1.25 * piece.moisture[n] + wetter + lowland + 0.4 * patch + 0.25 * riverside;
            piece.temperature[n] = clamp(temperature, -1.0, 1.0);
            piece.moisture[n] = clamp(moisture, -1.0, 1.0);
        });
        self.map.look_up(&piece.moisture[..len], &piece.temperature, &mut piece.biome);
        vectorized!(for n in 0..len {
            piece.biome[n] = biome(piece, n);
        });
    }
}

/// The biome of the climate map, unless the place is special. Later rules win.
#[inline(always)]
fn biome(piece: &Piece, n: usize) -> u16 {
    let (height, water, temperature) = (piece.height[n], piece.water_level[n], piece.temperature[n]);
    let (steepness, bump) = (piece.valleys.steepness[n], piece.bumps[n]);
    let is_wet = water > height;
    let is_sea = is_wet & (water == 0.0);
    let mut biome = piece.biome[n];
    for (applies, special) in [
        (
            (piece.moisture[n] > 0.45) & (temperature > -0.3) & (height + 0.01 * bump < 0.012) & (steepness < 0.09),
            SWAMP,
        ),
        ((height < 0.0012 + 0.0008 * bump) & (temperature > -0.5), BEACH),
        (height + 0.25 * steepness + 0.012 * piece.gullies[n] + 0.05 * piece.patches[n] > 0.6, ROCK),
        (temperature + 0.012 * piece.gullies[n] < -0.9, SNOW),
        (is_wet, RIVER),
        (is_wet & (water == piece.valleys.lake[n]), LAKE),
        (is_sea, OCEAN),
        (is_sea & (height < -0.2), DEEP_OCEAN),
        (is_sea & (temperature + 0.08 * piece.patches[n] - 0.4 * height < -0.62), SEA_ICE),
    ] {
        biome = if applies { special } else { biome };
    }
    biome
}
