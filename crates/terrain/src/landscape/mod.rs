//! The landscape model. Continents steer a network of channels, the land rises between the channels, gullies cut its
//! slopes, and climate follows from the result. Lengths and elevations in here are in tiles.

mod climate;
mod continents;
mod gullies;
mod network;
mod rivers;
mod valleys;

use alloc::boxed::Box;

use lite_noise::Noise2;

use self::climate::Climate;
use self::continents::Continents;
use self::network::{Memory, Network, UNIT};
pub use self::rivers::Reach;
use self::valleys::{Gathered, MAX_WARP, NO_RIVER, Valleys};
use crate::chance::Dice;
use crate::error::check_option;
use crate::math::{clamp, ease, fbm, lerp, max, min, noise, round, vectorized};
use crate::names::Names;
use crate::sheet::{Sheet, Stage, paste};
use crate::window::Window;
use crate::{Landscape, TerrainError};

/// The elevation that is a height of 1, were peaks and deeps not pressed into the range.
pub(crate) const HEIGHT_SCALE: f32 = 320.0;
/// The samples that are made at once.
const PIECE: [usize; 2] = [64, 64];
/// The length of a piece's planes. The excess keeps them from sharing the same sets of the processor's cache.
const PADDED: usize = PIECE[0] * PIECE[1] + 80;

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

/// The planes of the samples that are being made.
#[repr(align(64))]
struct Piece {
    /// The low bits of each sample's coordinates.
    tiles: [[u32; PADDED]; 2],
    warp: [[f32; PADDED]; 2],
    valleys: Valleys<PADDED>,
    gullies: [f32; PADDED],
    bumps: [f32; PADDED],
    patches: [f32; PADDED],
    height: [f32; PADDED],
    water_level: [f32; PADDED],
    temperature: [f32; PADDED],
    moisture: [f32; PADDED],
    biome: [u16; PADDED],
}

/// What a reader needs to make a landscape.
pub(crate) struct Workshop {
    memory: Memory,
    gathered: Gathered,
    piece: Box<Piece>,
}

impl Workshop {
    pub(crate) fn new() -> Self {
        let piece = Box::new(Piece {
            tiles: [[0; PADDED]; 2],
            warp: [[0.0; PADDED]; 2],
            valleys: Valleys::ZERO,
            gullies: [0.0; PADDED],
            bumps: [0.0; PADDED],
            patches: [0.0; PADDED],
            height: [0.0; PADDED],
            water_level: [0.0; PADDED],
            temperature: [0.0; PADDED],
            moisture: [0.0; PADDED],
            biome: [0; PADDED],
        });
        Self { memory: Memory::new(), gathered: Gathered::new(), piece }
    }
}

/// An elevation as a height. The last part of the range is approached and never reached, so no peak is cut flat.
#[inline(always)]
fn to_height(elevation: f32) -> f32 {
    let size = elevation.abs() * (1.0 / HEIGHT_SCALE);
    let excess = max(size - 0.7, 0.0);
    (min(size, 0.7) + 0.3 * excess / (0.3 + excess)).copysign(elevation) + 0.0
}

impl LandscapeModel {
    pub(crate) fn new(seed: u64, options: &Landscape, names: &mut Names) -> Result<Self, TerrainError> {
        check_option("landscape.continent_size", options.continent_size, [2e3, 1e5])?;
        check_option("landscape.land", options.land, [-1.0, 1.0])?;
        check_option("landscape.mountains", options.mountains, [0.0, 2.0])?;
        check_option("landscape.erosion", options.erosion, [0.0, 2.0])?;
        check_option("landscape.rivers", options.rivers, [0.0, 2.0])?;
        check_option("landscape.temperature", options.temperature, [-2.0, 2.0])?;
        check_option("landscape.moisture", options.moisture, [-2.0, 2.0])?;
        Ok(Self {
            continents: Continents::new(seed, options),
            climate: Climate::new(seed, options, names)?,
            warp: [20, 21].map(|channel| noise(seed, channel, fbm(190.0, 3).with_lacunarity(2.2).with_gain(0.42))),
            bumps: noise(seed, 22, fbm(70.0, 4).with_lacunarity(2.3)),
            erosion: options.erosion,
            dice: Dice(seed).named("landscape"),
        })
    }

    fn network<'a>(&'a self, memory: &'a mut Memory) -> Network<'a> {
        Network { continents: &self.continents, dice: self.dice, memory }
    }

    pub(crate) fn fill(&self, workshop: &mut Workshop, stage: Stage, sheet: &mut Sheet) {
        let Workshop { memory, gathered, piece } = workshop;
        for (start, window) in sheet.window.parts(PIECE) {
            let len = window.len().min(PADDED);
            self.locate(window, piece);
            gathered.fill(&mut self.network(memory), window, piece);
            gullies::carve(self.dice.0 as u32, len, piece);
            window.sample(&self.bumps, &mut piece.bumps);
            let erosion = self.erosion;
            vectorized!(for n in 0..len {
                shape(erosion, piece, n);
            });
            let (size, at) = (window.size, (start, sheet.window.size[0]));
            paste((&piece.height, size), at, |height| height, &mut sheet.height);
            if stage > Stage::Height {
                self.climate.fill(&self.continents, window, piece);
                paste((&piece.water_level, size), at, |level| level, &mut sheet.water_level);
                paste((&piece.temperature, size), at, |temperature| temperature, &mut sheet.temperature);
                paste((&piece.moisture, size), at, |moisture| moisture, &mut sheet.moisture);
                paste((&piece.biome, size), at, |biome| biome, &mut sheet.biome);
            }
        }
    }

    /// Writes the coordinates and the warp, which is rounded so that adding it to a coordinate is exact.
    fn locate(&self, window: Window, piece: &mut Piece) {
        for (noise, warp) in self.warp.iter().zip(&mut piece.warp) {
            window.sample(noise, warp);
            vectorized!(for by in &mut warp[..window.len()] {
                *by = round(*by * (MAX_WARP * UNIT as f32)) * (1.0 / UNIT as f32);
            });
        }
        let [xs, ys] = piece.tiles.each_mut().map(|plane| plane[..window.len()].chunks_mut(window.size[0]));
        for (row, (xs, ys)) in xs.zip(ys).enumerate() {
            let [mut x, y] = window.place([0, row]).map(|at| at as u32);
            ys.fill(y);
            for out in xs {
                *out = x;
                x = x.wrapping_add(window.stride as u32);
            }
        }
    }
}

/// Writes the height and the water level of a sample.
#[inline(always)]
fn shape(erosion: f32, piece: &mut Piece, n: usize) {
    let valleys = &piece.valleys;
    let (steepness, bank, half_width) = (valleys.steepness[n], valleys.bank[n], valleys.half_width[n]);
    // A river lies in a flood plain, which is wider the wider it is.
    let plain = ease(bank, 0.0, min(8.0 + 3.5 * half_width, NO_RIVER));
    let hillside = valleys.distance[n] - 8.0 + erosion * piece.gullies[n];
    let relief = steepness * (hillside * (0.25 + 0.75 * ease(valleys.floor[n], -12.0, 4.0)) + 0.6 * piece.bumps[n])
        + 0.9 * piece.bumps[n];
    let land = valleys.floor[n] + relief;

    let (lake, share) = (valleys.lake[n], valleys.lake_share[n]);
    let level = valleys.river_level[n];
    let inside = clamp(-bank / (half_width + 0.01), 0.0, 1.0);
    let bed = level + 0.15 - (0.5 + 0.2 * half_width) * inside * (2.0 - inside);
    let bed = if bank < 0.0 { min(bed, level - 0.05) } else { bed + 0.03 * bank };
    // Under still water a river only cuts. Above it, it also builds its banks.
    let bed = lerp(min(bed, land), bed, ease(level - lake, -0.5, 0.0));
    let ground = lerp(bed, land, plain);

    // A rim holds a lake wherever the land would not.
    let rim = if bank < 0.0 { 0.0 } else { ease(share, 0.0, 0.08) * ease(share, 0.5, 0.25) };
    let ground = ground + rim * max(lake + 0.1 - ground, 0.0);
    let still = if share > 0.15 { lake } else { 0.0 };
    let water = max(if bank < 0.0 { level } else { 0.0 }, still);
    piece.height[n] = to_height(ground);
    piece.water_level[n] = max(to_height(water), piece.height[n]);
    piece.valleys.lake[n] = to_height(still);
}
