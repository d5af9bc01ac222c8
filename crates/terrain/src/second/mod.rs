//! The second landscape. Lengths and elevations in here are in tiles; only a *height* runs from -1 to 1.
//!
//! Each step reads the ones before it. [`SecondModel::fill`] runs them on one [`Piece`] of samples at a time.
//!
//! | step | makes |
//! |---|---|
//! | [`land`] | coasts, uplift, weather and the kinds of land, from noise or from a [`guide`] |
//! | [`network`] | channels that drain that land to the sea |
//! | [`valleys`] | ridges between the main channels, with the valleys of the smaller ones cut in |
//! | [`slopes`] | which way those hillsides fall |
//! | [`detail`] | gullies, ledges and dunes |
//! | [`water`] | rivers, lakes and their banks |
//! | [`climate`] | temperature, moisture and biomes |
//!
//! Each size of valley and gully only changes what the larger ones left. So a distant view can leave out those that
//! are too small for its samples, and takes about the same time at any stride.
//!
//! `cargo test -p lite-terrain second:: -- --nocapture` prints the figures that the tests hold: how many streams reach
//! the sea, how many confluences have more than two inflows, and how much lowland rivers wind.

pub(crate) mod climate;
mod detail;
mod guide;
mod land;
mod network;
mod places;
mod rivers;
mod slopes;
mod stroke;
mod valleys;
mod volcanoes;
mod water;

use alloc::boxed::Box;
use alloc::vec;

use lite_noise::Noise2;

use self::climate::Climate;
use self::land::{Continents, Land};
pub(crate) use self::network::Link;
use self::network::{Drainage, Network, NetworkCache, TIERS};
use self::places::{Grid, LANES, Places};
use self::slopes::Lattice;
use self::water::Water;
use crate::chance::Dice;
use crate::error::check_option;
use crate::math::{fbm, max, min, noise};
use crate::names::Names;
use crate::sheet::{Detail, Sheet, Stage};
use crate::window::Window;
use crate::{Landscape, TerrainError};

/// The elevation that is a height of 1.
pub(crate) const HEIGHT_SCALE: f32 = 800.0;
/// Heights up to this are in proportion to elevations. All that is higher is pressed into the headroom above it.
const LINEAR_HEIGHT: f32 = 0.85;
/// The length of a plane. It holds a grid or a square of nodes, and no two share the same sets of the processor's cache.
const PLANE: usize = 76 * 76 + 48;
/// The distance between the points from which slopes are taken, in tiles.
const SLOPE_STEP: i64 = 12;
/// An approximate view has the valleys whose cells are at least this many samples wide.
const SAMPLES_PER_CELL: i64 = 6;
/// Up to this stride it has every stream, and beyond only the water that is half as wide as the stride.
const STREAM_STRIDE: i64 = 32;

/// Which of the seed's unrelated noises each field takes. A new field needs a number of its own.
mod noise_channel {
    pub(super) const INLAND: u32 = 40;
    pub(super) const RANGES: u32 = 41;
    pub(super) const UPLANDS: u32 = 42;
    pub(super) const RAIN: u32 = 43;
    pub(super) const WARMTH: u32 = 44;
    pub(super) const KINDS: u32 = 45;
    pub(super) const SWELL: u32 = 46;
    pub(super) const SUMMITS: u32 = 47;
    pub(super) const WANDER: u32 = 48;
    pub(super) const BUMPS: u32 = 49;
    pub(super) const PATCHES: u32 = 50;
}

/// An elevation as a height. The end of the range is approached and never reached, so no peak is cut flat.
#[inline(always)]
fn to_height(elevation: f32) -> f32 {
    const HEADROOM: f32 = 1.0 - LINEAR_HEIGHT;
    let size = elevation.abs() * (1.0 / HEIGHT_SCALE);
    let excess = max(size - LINEAR_HEIGHT, 0.0);
    let pressed = min(size, LINEAR_HEIGHT) + HEADROOM * excess / (HEADROOM + excess);
    // Adding 0 turns -0 into 0.
    pressed.copysign(elevation) + 0.0
}

/// The working planes that the steps hand to each other, with one value for each sample of a [`Grid`].
#[derive(bytemuck::Zeroable)]
#[repr(align(64))]
struct Piece {
    /// The low bits of each sample's x and y.
    tiles: [[u32; PLANE]; 2],
    /// Noises: one that moves banks and ridges, and a finer one that roughens the ground and the borders of biomes.
    wander: [f32; PLANE],
    bumps: [f32; PLANE],
    /// The elevation of the ground, and in the end its height.
    ground: [f32; PLANE],
    /// The gradient of the hillside, and its length.
    uphill: [[f32; PLANE]; 2],
    slope: [f32; PLANE],
    /// What erosion adds to a steep slope: negative in a gully, positive on a spur.
    gullies: [f32; PLANE],
    /// Whatever a step needs for itself.
    work: [f32; PLANE],
    water: Water,
    /// Raw ids.
    biome: [u16; PLANE],
    land: Land,
}

/// The memory in which a reader makes the landscape.
pub(crate) struct SecondScratch {
    network: NetworkCache,
    piece: Box<Piece>,
    points: Box<[[f64; 2]]>,
}

impl SecondScratch {
    pub(crate) fn new() -> Self {
        Self { network: NetworkCache::new(), piece: bytemuck::zeroed_box(), points: vec![[0.0; 2]; PLANE].into() }
    }
}

#[derive(Debug)]
pub(crate) struct SecondModel {
    drainage: Drainage,
    climate: Climate,
    wander: Noise2,
    bumps: Noise2,
    patches: Noise2,
    erosion: f32,
    /// How many times steeper the land is at the config's `height_scale` than at [`HEIGHT_SCALE`].
    steepening: f32,
}

/// How much of the landscape is made.
#[derive(Clone, Copy)]
struct Scale {
    tiers: usize,
    slope_step: i64,
    /// The narrowest gullies and the narrowest water, in tiles.
    finest_gully: i64,
    thinnest_water: f32,
    /// The most samples along each side of a piece.
    side: usize,
}

impl SecondModel {
    pub(crate) fn new(
        seed: u64,
        options: &Landscape,
        height_scale: f32,
        names: &mut Names,
    ) -> Result<Self, TerrainError> {
        check_option("landscape.valley_spacing", options.valley_spacing, [256, 2048])?;
        check_option("landscape.island_radius", options.island_radius.unwrap_or(1e3), [500.0, 1e6])?;
        check_option("landscape.dunes", options.dunes, [0.0, 2.0])?;
        check_option("landscape.mesas", options.mesas, [0.0, 2.0])?;
        check_option("landscape.fjords", options.fjords, [0.0, 2.0])?;
        check_option("landscape.volcanoes", options.volcanoes, [0.0, 2.0])?;
        check_option("landscape.plains", options.plains, [0.0, 2.0])?;
        let drainage = Drainage {
            continents: Continents::new(seed, options)?,
            dice: Dice(seed).named("second landscape"),
            spacing: options.valley_spacing.into(),
            rivers: options.rivers,
        };
        Ok(Self {
            drainage,
            climate: Climate::new(options, names)?,
            wander: noise(seed, noise_channel::WANDER, fbm(230.0, 2).with_lacunarity(2.6).with_gain(0.4)),
            bumps: noise(seed, noise_channel::BUMPS, fbm(60.0, 3).with_lacunarity(2.7).with_gain(0.42)),
            patches: noise(seed, noise_channel::PATCHES, fbm(900.0, 5).with_lacunarity(2.6).with_gain(0.6)),
            erosion: options.erosion,
            steepening: height_scale / HEIGHT_SCALE,
        })
    }

    fn network<'a>(&'a self, cache: &'a mut NetworkCache) -> Network<'a> {
        Network { drainage: &self.drainage, cache }
    }

    fn scale(&self, detail: Detail, stride: i64) -> Scale {
        if detail == Detail::Exact {
            // A piece spans few enough channels for the cache to hold them all.
            let side = Lattice::most_samples(stride, SLOPE_STEP).min((2 * self.drainage.spacing / stride) as usize + 1);
            return Scale { tiers: TIERS.len(), slope_step: SLOPE_STEP, finest_gully: 0, thinnest_water: 0.0, side };
        }
        let slope_step = SLOPE_STEP.max(3 * stride / 2);
        Scale {
            tiers: (0..TIERS.len()).filter(|&tier| self.drainage.cell(tier) >= SAMPLES_PER_CELL * stride).count(),
            slope_step,
            finest_gully: 2 * stride,
            thinnest_water: if stride > STREAM_STRIDE { 0.5 * stride as f32 } else { 0.0 },
            side: Lattice::most_samples(stride, slope_step),
        }
    }

    /// Fills the sheet's heights and water, and from [`Stage::Biome`] on also its climate and biomes.
    pub(crate) fn fill(&self, scratch: &mut SecondScratch, stage: Stage, detail: Detail, sheet: &mut Sheet) {
        let SecondScratch { network, piece, points } = scratch;
        let network = &mut self.network(network);
        let scale = self.scale(detail, sheet.window.stride);
        // Pieces of equal size, so that no sliver is left over. Their rows are whole lanes if they can be.
        let [columns, rows] = sheet.window.size.map(|side| side.div_ceil(side.div_ceil(scale.side)));
        for (start, window) in sheet.window.parts([columns.next_multiple_of(LANES).min(scale.side), rows]) {
            // 1. Make the hillsides on a coarse lattice, for their slopes.
            let grid = Grid::of(window);
            let lattice = Lattice::new(window, scale.slope_step);
            let places = Places { points: lattice.grid.points(points), window: None };
            self.hillsides(network, &lattice.grid, &places, scale, piece);
            lattice.write_slopes(&grid, piece);

            // 2. Make them at the samples, and add what is smaller.
            let padded = Window { size: [grid.pitch(), window.size[1]], ..window };
            let places = Places { points: grid.points(points), window: Some(padded) };
            self.hillsides(network, &grid, &places, scale, piece);
            padded.write_low_bits(&mut piece.tiles);
            places.sample([(&self.bumps, &mut piece.bumps)]);
            detail::add(self.drainage.dice.0 as u32, self.erosion, scale.finest_gully, grid.len(), piece);
            water::pour(network, &grid, scale.tiers, scale.thinnest_water, piece);

            // 3. The climate follows from the height.
            let at = (start, sheet.window.size[0]);
            if stage > Stage::Height {
                places.sample([(&self.patches, &mut piece.work)]);
                self.climate.fill(grid.len(), piece);
                paste(&grid, &piece.land.warmth, at, &mut sheet.temperature);
                paste(&grid, &piece.land.rain, at, &mut sheet.moisture);
                paste(&grid, &piece.biome, at, &mut sheet.biome);
            }
            piece.water.dyke[..grid.len()].iter_mut().for_each(|dyke| *dyke = to_height(*dyke));
            // Biomes have followed the landscape's own slopes. Plants, buildings and roads meet those that players see.
            piece.slope[..grid.len()].iter_mut().for_each(|slope| *slope *= self.steepening);
            paste(&grid, &piece.ground, at, &mut sheet.height);
            paste(&grid, &piece.water.level, at, &mut sheet.water_level);
            paste(&grid, &piece.slope, at, &mut sheet.slope);
            paste(&grid, &piece.water.bank, at, &mut sheet.bank);
            paste(&grid, &piece.water.dyke, at, &mut sheet.dyke);
        }
    }

    fn hillsides(&self, network: &mut Network<'_>, grid: &Grid, places: &Places<'_>, scale: Scale, piece: &mut Piece) {
        self.drainage.continents.fill(places, &mut piece.land);
        places.sample([(&self.wander, &mut piece.wander)]);
        valleys::carve(network, grid, scale.tiers, piece);
    }
}

/// Copies a plane of a grid to where it starts in a plane with rows of `pitch`.
fn paste<T: Copy>(grid: &Grid, from: &[T], ([x, y], pitch): ([usize; 2], usize), to: &mut [T]) {
    let [width, height] = grid.size;
    for row in 0..height {
        to[(y + row) * pitch + x..][..width].copy_from_slice(&from[row * grid.pitch()..][..width]);
    }
}
