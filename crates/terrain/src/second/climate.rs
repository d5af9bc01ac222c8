//! Temperature, moisture and biomes.

use super::water::{BANK_REACH, WIDEST_RIVER};
use super::{HEIGHT_SCALE, PLANE, Piece};
use crate::biome_map::BiomeMap;
use crate::math::{clamp, ease, max, min, vectorized};
use crate::names::Names;
use crate::{Landscape, TerrainError};

/// The biomes that the lie of the land decides. They are named first, so these are their raw ids.
const FIXED: [&str; 13] = [
    "deep_ocean",
    "ocean",
    "sea_ice",
    "lake",
    "river",
    "beach",
    "swamp",
    "rock",
    "snow",
    "waterfall",
    "dunes",
    "badlands",
    "ash",
];
const DEEP_OCEAN: u16 = 1;
pub(crate) const OCEAN: u16 = 2;
const SEA_ICE: u16 = 3;
const LAKE: u16 = 4;
pub(crate) const RIVER: u16 = 5;
pub(crate) const BEACH: u16 = 6;
const SWAMP: u16 = 7;
const ROCK: u16 = 8;
const SNOW: u16 = 9;
pub(crate) const WATERFALL: u16 = 10;
const DUNES: u16 = 11;
const BADLANDS: u16 = 12;
const ASH: u16 = 13;

/// The colour of a biome that the first edition lacks, unless the config gives it one.
pub(crate) fn default_color(name: &str) -> Option<[u8; 4]> {
    let colors = [("waterfall", 0xCF_E6_F2), ("dunes", 0xEA_CF_8E), ("badlands", 0xC4_80_56), ("ash", 0x5E_56_54_u32)];
    colors.iter().find(|entry| entry.0 == name).map(|&(_, color)| ((color << 8) | 0xFF).to_be_bytes())
}

/// What the temperature and the moisture lose for each tile of elevation.
const COOLING: f32 = 0.0031;
const DRYING: f32 = 0.0005;
/// The moisture that a river's bank gains.
const RIVERSIDE: f32 = 0.3;
/// Water whose dyke is more than this above it, in tiles, is falling.
const WATERFALL_STEP: f32 = 0.95;

#[derive(Debug)]
pub(super) struct Climate(BiomeMap);

impl Climate {
    pub(super) fn new(options: &Landscape, names: &mut Names) -> Result<Self, TerrainError> {
        for name in FIXED {
            names.add(name, name)?;
        }
        Ok(Self(BiomeMap::new("landscape.climate_map", &options.climate_map, names)?))
    }

    /// Turns the piece's warmth and rain into temperature and moisture, and writes its biomes. It needs the noise of
    /// patches in `piece.work`.
    pub(super) fn fill(&self, len: usize, piece: &mut Piece) {
        let len = len.min(PLANE);
        vectorized!(for n in 0..len {
            // Over water, it is the height of the surface that counts.
            let altitude = piece.water.level[n] * HEIGHT_SCALE;
            let patch = piece.work[n];
            let temperature = piece.land.warmth[n] - COOLING * altitude + 0.07 * patch + 0.03 * piece.bumps[n];
            let riverside = RIVERSIDE * ease(piece.water.bank[n] + 14.0 * piece.bumps[n], BANK_REACH - 14.0, -10.0);
            let moisture = piece.land.rain[n] - DRYING * altitude + 0.42 * patch + riverside;
            piece.land.warmth[n] = clamp(temperature, -1.0, 1.0);
            piece.land.rain[n] = clamp(moisture, -1.0, 1.0);
        });
        self.0.look_up(&piece.land.rain[..len], &piece.land.warmth, &mut piece.biome);
        vectorized!(for n in 0..len {
            piece.biome[n] = biome(piece, n);
        });
    }
}

/// The biome of the climate map, unless the place is special. Noise moves each limit, so that none is a contour line.
#[inline(always)]
fn biome(piece: &Piece, n: usize) -> u16 {
    let elevation = piece.ground[n] * HEIGHT_SCALE;
    let temperature = piece.land.warmth[n];
    let moisture = piece.land.rain[n];
    let slope = piece.slope[n];
    let bump = piece.bumps[n];
    let gully = piece.gullies[n];
    let patch = piece.work[n];
    let water = &piece.water;

    // `&` in place of `&&` leaves no branch, so that the loop is vectorised.
    let is_swamp = (moisture > 0.5) & (temperature > -0.3) & (elevation + 5.0 * bump < 5.0) & (slope < 0.05);
    let is_beach = (elevation < 1.1 + 0.7 * bump) & (temperature > -0.5) & (water.bank[n] > 12.0);
    let is_arid = moisture < 0.0;
    // Rock shows first on spurs and high up, and snow lies longest in gullies and not on cliffs.
    let is_rock = slope + 0.022 * gully + 0.1 * bump + 0.0011 * elevation > 1.12;
    let is_snow = temperature + 0.008 * gully + 0.35 * max(slope - 0.75, 0.0) < -0.82;
    let is_wet = water.level[n] > piece.ground[n];
    let is_wide = water.half_width[n] > WIDEST_RIVER;
    let is_sea = is_wet & (water.level[n] == 0.0) & (is_wide | (water.bank[n] >= 0.0) | (piece.land.base[n] < 0.0));
    let highest_beside = super::to_height(min(water.dyke[n], water.ceiling[n]));
    let is_falling = is_wet & (highest_beside - water.level[n] > WATERFALL_STEP / HEIGHT_SCALE);
    // Shallow water freezes first.
    let is_frozen = temperature + 0.08 * patch - 0.8 * piece.ground[n] < -0.62;

    // Later rules win.
    let mut biome = piece.biome[n];
    for (applies, special) in [
        (is_swamp, SWAMP),
        (is_beach, BEACH),
        (is_rock, ROCK),
        (is_arid & (piece.land.dunes[n] + 0.3 * patch > 0.4), DUNES),
        (piece.land.mesa[n] * (0.45 + 3.0 * slope) + 0.25 * patch > 0.62, BADLANDS),
        (piece.land.volcano[n] - 0.012 * gully + 0.15 * patch > 0.56, ASH),
        (is_snow, SNOW),
        (is_wet, RIVER),
        (is_wet & is_wide, LAKE),
        (is_sea, OCEAN),
        (is_sea & (elevation < -64.0), DEEP_OCEAN),
        (is_sea & is_frozen, SEA_ICE),
        (is_falling, WATERFALL),
    ] {
        biome = if applies { special } else { biome };
    }
    biome
}
