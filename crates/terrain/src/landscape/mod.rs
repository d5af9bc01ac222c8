//! The landscape model. Lengths and elevations in here are in tiles; only a *height* runs from -1 to 1.
//!
//! Each step reads the ones before it. [`LandscapeModel::fill`] runs them on one [`Piece`] of samples at a time.
//!
//! | step | makes |
//! |---|---|
//! | [`continents`] | land, sea, ranges and rain, from broad noise |
//! | [`network`] | channels that drain that land, from main rivers down to small tributaries |
//! | [`valleys`] | each sample's distance from the channels, and their elevation and water |
//! | [`gullies`] | erosion that runs down the slopes |
//! | [`relief`] | the height of the ground and of the water |
//! | [`climate`] | temperature, moisture and biomes |
//!
//! [`rivers`] shows the network to users, as lines.

mod climate;
mod continents;
mod network;
mod piece;
mod relief;
mod rivers;
mod valleys;

use alloc::boxed::Box;

use lite_noise::Noise2;

use self::climate::Climate;
use self::continents::Continents;
use self::network::{Network, NodeCache, UNIT};
use self::piece::{PADDED, PIECE, Piece};
pub(crate) use self::relief::HEIGHT_SCALE;
pub use self::rivers::Reach;
#[cfg(feature = "edition-2")]
pub(crate) use self::rivers::Way;
use self::valleys::{Blender, MAX_WARP};
use crate::chance::Dice;
use crate::gullies::{self, Octave};
use crate::math::{fbm, noise, round, vectorized};
use crate::names::Names;
use crate::sheet::{Sheet, Stage, paste};
use crate::window::Window;
use crate::{Landscape, TerrainError};

/// The wavelengths, in tiles, of the noise that bends the channels and of that which roughens the ground.
const WARP_WAVELENGTH: f64 = 190.0;
const BUMP_WAVELENGTH: f64 = 70.0;

/// Cells of 39, 18, 9 and 4.5 tiles.
const GULLIES: [Octave; 4] = [
    Octave { axis: [12, 5], power: 9, depth: 3.0 },
    Octave { axis: [7, 12], power: 8, depth: 1.4 },
    Octave { axis: [11, 9], power: 7, depth: 0.5 },
    Octave { axis: [14, 3], power: 6, depth: 0.18 },
];

/// Which of the seed's unrelated noises each field takes. A new field needs a number of its own.
mod noise_channel {
    pub(super) const LAND: u32 = 0;
    pub(super) const RANGES: u32 = 1;
    pub(super) const UPLANDS: u32 = 2;
    pub(super) const WETNESS: u32 = 3;
    pub(super) const WARMTH: u32 = 10;
    pub(super) const PATCHES: u32 = 11;
    pub(super) const WARP: [u32; 2] = [20, 21];
    pub(super) const BUMPS: u32 = 22;
}

#[derive(Debug)]
pub(crate) struct LandscapeModel {
    continents: Continents,
    climate: Climate,
    /// Bends the channels, which are straight in the network.
    warp: [Noise2; 2],
    bumps: Noise2,
    erosion: f32,
    dice: Dice,
}

/// The memory in which a reader makes a landscape.
pub(crate) struct LandscapeScratch {
    nodes: NodeCache,
    blender: Blender,
    piece: Box<Piece>,
}

impl LandscapeScratch {
    pub(crate) fn new() -> Self {
        let piece = Piece::new();
        Self { nodes: NodeCache::new(), blender: Blender::new(), piece }
    }
}

impl LandscapeModel {
    pub(crate) fn new(seed: u64, options: &Landscape, names: &mut Names) -> Result<Self, TerrainError> {
        let warp = fbm(WARP_WAVELENGTH, 3).with_lacunarity(2.2).with_gain(0.42);
        Ok(Self {
            continents: Continents::new(seed, options),
            climate: Climate::new(seed, options, names)?,
            warp: noise_channel::WARP.map(|channel| noise(seed, channel, warp)),
            bumps: noise(seed, noise_channel::BUMPS, fbm(BUMP_WAVELENGTH, 4).with_lacunarity(2.3)),
            erosion: options.erosion,
            dice: Dice(seed).named("landscape"),
        })
    }

    fn network<'a>(&'a self, cache: &'a mut NodeCache) -> Network<'a> {
        Network { continents: &self.continents, dice: self.dice, cache }
    }

    /// Fills the sheet's heights, and from [`Stage::Biome`] on also its water, climate and biomes.
    pub(crate) fn fill(&self, scratch: &mut LandscapeScratch, stage: Stage, sheet: &mut Sheet) {
        let LandscapeScratch { nodes, blender, piece } = scratch;
        for (start, window) in sheet.window.parts(PIECE) {
            // A part is never longer. Saying so saves the checks of bounds.
            let len = window.len().min(PADDED);
            let size = window.size;
            let at = (start, sheet.window.size[0]);

            // 1. Find the channels around each sample.
            self.write_warp(window, piece);
            window.write_low_bits(&mut piece.tiles);
            blender.fill(&mut self.network(nodes), window, piece);

            // 2. Raise and erode the land between them.
            piece.gullies[..len].fill(0.0);
            for octave in GULLIES {
                let [up_x, up_y] = &mut piece.valleys.uphill;
                let tiles = [&piece.tiles[0][..len], &piece.tiles[1][..len]];
                gullies::add(octave, self.dice.0 as u32, tiles, up_x, up_y, &mut piece.gullies);
            }
            window.sample(&self.bumps, &mut piece.bumps);
            relief::shape(self.erosion, len, piece);
            paste((&piece.height, size), at, |height| height, &mut sheet.height);

            // 3. The climate follows from the height.
            if stage > Stage::Height {
                self.climate.fill(&self.continents, window, piece);
                paste((&piece.water_level, size), at, |level| level, &mut sheet.water_level);
                paste((&piece.temperature, size), at, |temperature| temperature, &mut sheet.temperature);
                paste((&piece.moisture, size), at, |moisture| moisture, &mut sheet.moisture);
                paste((&piece.biome, size), at, |biome| biome, &mut sheet.biome);
            }
        }
    }

    /// The warp is rounded to whole [`UNIT`]s, so that adding it to a coordinate is exact. A sample then has the same
    /// bits whichever origin it is measured from.
    fn write_warp(&self, window: Window, piece: &mut Piece) {
        for (noise, warp) in self.warp.iter().zip(&mut piece.warp) {
            window.sample(noise, warp);
            vectorized!(for by in &mut warp[..window.len()] {
                *by = round(*by * (MAX_WARP * UNIT as f32)) * (1.0 / UNIT as f32);
            });
        }
    }
}
