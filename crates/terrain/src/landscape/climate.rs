//! Temperature, moisture and biomes.

use lite_noise::Noise2;

use super::continents::Continents;
use super::noise_channel;
use super::piece::{PADDED, Piece};
use super::valleys::NO_RIVER;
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

/// The wavelength of warm and cold zones, in continents, and that of patches, in tiles.
const WARMTH_WAVELENGTH: f64 = 1.6;
const PATCH_WAVELENGTH: f64 = 900.0;

/// The temperature at sea level, and what a unit of each input adds to it.
mod temperature {
    pub(super) const MEAN: f32 = 0.3;
    pub(super) const BY_WARMTH: f32 = 1.1;
    pub(super) const BY_PATCH: f32 = 0.06;
    pub(super) const BY_BUMP: f32 = 0.03;
    /// What it loses for each unit of height.
    pub(super) const LAPSE: f32 = 1.3;
}

/// The same for moisture.
mod moisture {
    pub(super) const MEAN: f32 = 0.12;
    pub(super) const BY_WETNESS: f32 = 1.25;
    pub(super) const BY_PATCH: f32 = 0.4;
    pub(super) const BY_RIVER: f32 = 0.25;
    pub(super) const LAPSE: f32 = 0.35;
    /// The distance from a bank, in tiles, at which a river counts in full. It is inside the water.
    pub(super) const WETTEST_BANK: f32 = -10.0;
}

/// Where the fixed biomes begin. Heights, temperatures and moistures run from -1 to 1.
mod limit {
    pub(super) const SWAMP_MOISTURE: f32 = 0.45;
    pub(super) const SWAMP_TEMPERATURE: f32 = -0.3;
    pub(super) const SWAMP_HEIGHT: f32 = 0.012;
    pub(super) const SWAMP_STEEPNESS: f32 = 0.09;
    pub(super) const BEACH_HEIGHT: f32 = 0.0012;
    pub(super) const BEACH_TEMPERATURE: f32 = -0.5;
    pub(super) const ROCK_HEIGHT: f32 = 0.6;
    pub(super) const SNOW_TEMPERATURE: f32 = -0.9;
    pub(super) const DEEP_OCEAN_HEIGHT: f32 = -0.2;
    pub(super) const ICE_TEMPERATURE: f32 = -0.62;
}

/// How far a unit of some other plane moves those limits, so that no border follows a contour line.
mod shift {
    pub(super) const SWAMP_BY_BUMP: f32 = 0.01;
    pub(super) const BEACH_BY_BUMP: f32 = 0.0008;
    pub(super) const ROCK_BY_STEEPNESS: f32 = 0.25;
    pub(super) const ROCK_BY_GULLY: f32 = 0.012;
    pub(super) const ROCK_BY_PATCH: f32 = 0.05;
    pub(super) const SNOW_BY_GULLY: f32 = 0.012;
    pub(super) const ICE_BY_PATCH: f32 = 0.08;
    pub(super) const ICE_BY_DEPTH: f32 = 0.4;
}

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
            warmth: noise(seed, noise_channel::WARMTH, fbm(WARMTH_WAVELENGTH * options.continent_size, 2)),
            patches: noise(seed, noise_channel::PATCHES, fbm(PATCH_WAVELENGTH, 5).with_lacunarity(2.6).with_gain(0.6)),
            temperature: options.temperature,
            map: BiomeMap::new("landscape.climate_map", &options.climate_map, names)?,
        })
    }

    /// Writes the piece's temperature, moisture and biome. It needs the piece's height and water.
    pub(super) fn fill(&self, continents: &Continents, window: Window, piece: &mut Piece) {
        // 1. Sample the noise into the planes that it will become.
        let len = window.len().min(PADDED);
        window.sample(&self.warmth, &mut piece.temperature);
        window.sample(&continents.wetness, &mut piece.moisture);
        window.sample(&self.patches, &mut piece.patches);

        // 2. Make high ground colder and drier, and river banks wetter.
        let warmer = self.temperature;
        let wetter = continents.moisture;
        vectorized!(for n in 0..len {
            write_weather(warmer, wetter, piece, n);
        });

        // 3. Take each biome from the climate map, unless the lie of the land decides it.
        self.map.look_up(&piece.moisture[..len], &piece.temperature, &mut piece.biome);
        vectorized!(for n in 0..len {
            piece.biome[n] = biome(piece, n);
        });
    }
}

/// Turns a sample's two noises into its temperature and moisture. `warmer` and `wetter` are the config's options.
#[inline(always)]
fn write_weather(warmer: f32, wetter: f32, piece: &mut Piece, n: usize) {
    // Over water, it is the height of the surface that counts.
    let altitude = max(piece.water_level[n], 0.0);
    let patch = piece.patches[n];

    let at_sea_level = temperature::MEAN + temperature::BY_WARMTH * piece.temperature[n] + warmer;
    let at_altitude = at_sea_level - temperature::LAPSE * altitude;
    let temperature = at_altitude + temperature::BY_PATCH * patch + temperature::BY_BUMP * piece.bumps[n];

    let riverside = ease(piece.valleys.bank[n], NO_RIVER, moisture::WETTEST_BANK);
    let regional = moisture::BY_WETNESS * piece.moisture[n] + wetter;
    let lowland = moisture::MEAN - moisture::LAPSE * altitude;
    let moisture = regional + lowland + moisture::BY_PATCH * patch + moisture::BY_RIVER * riverside;

    piece.temperature[n] = clamp(temperature, -1.0, 1.0);
    piece.moisture[n] = clamp(moisture, -1.0, 1.0);
}

/// The biome of the climate map, unless the place is special.
#[inline(always)]
fn biome(piece: &Piece, n: usize) -> u16 {
    let height = piece.height[n];
    let water = piece.water_level[n];
    let temperature = piece.temperature[n];
    let steepness = piece.valleys.steepness[n];
    let bump = piece.bumps[n];
    let gully = piece.gullies[n];
    let patch = piece.patches[n];

    // `&` in place of `&&` leaves no branch, so that the loop is vectorised.
    let is_swamp = (piece.moisture[n] > limit::SWAMP_MOISTURE)
        & (temperature > limit::SWAMP_TEMPERATURE)
        & (height + shift::SWAMP_BY_BUMP * bump < limit::SWAMP_HEIGHT)
        & (steepness < limit::SWAMP_STEEPNESS);
    let is_beach =
        (height < limit::BEACH_HEIGHT + shift::BEACH_BY_BUMP * bump) & (temperature > limit::BEACH_TEMPERATURE);
    // Rock shows first on spurs, and snow lies longest in gullies.
    let exposure =
        height + shift::ROCK_BY_STEEPNESS * steepness + shift::ROCK_BY_GULLY * gully + shift::ROCK_BY_PATCH * patch;
    let is_snow = temperature + shift::SNOW_BY_GULLY * gully < limit::SNOW_TEMPERATURE;
    // Shallow water freezes first.
    let is_frozen = temperature + shift::ICE_BY_PATCH * patch - shift::ICE_BY_DEPTH * height < limit::ICE_TEMPERATURE;
    let is_wet = water > height;
    let is_sea = is_wet & (water == 0.0);

    // Later rules win.
    let mut biome = piece.biome[n];
    for (applies, special) in [
        (is_swamp, SWAMP),
        (is_beach, BEACH),
        (exposure > limit::ROCK_HEIGHT, ROCK),
        (is_snow, SNOW),
        (is_wet, RIVER),
        (is_wet & (water == piece.valleys.lake_level[n]), LAKE),
        (is_sea, OCEAN),
        (is_sea & (height < limit::DEEP_OCEAN_HEIGHT), DEEP_OCEAN),
        (is_sea & is_frozen, SEA_ICE),
    ] {
        biome = if applies { special } else { biome };
    }
    biome
}
