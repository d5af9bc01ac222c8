//! The endless side view.

use alloc::vec;
use alloc::vec::Vec;

use lite_cpu::builders;
use lite_noise::{Fractal, Noise2};

use crate::chance::{Dice, scale};
use crate::error::{check_count, check_length, check_option};
use crate::math::{ease, fbm, noise};
use crate::window::Window;
use crate::{Region, TerrainError};

/// The cells that are made at once, on the stack.
const PIECE: [usize; 2] = [62, 46];
/// With a border of one cell.
const WIDTH: usize = PIECE[0] + 2;
const AREA: usize = WIDTH * (PIECE[1] + 2);

/// What a cell of a side view is made of. The number is an index for your own table of materials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Layer(pub u8);

impl Layer {
    /// The air above the ground.
    pub const SKY: Self = Self(0);
    /// The air below it.
    pub const CAVE: Self = Self(1);
    /// The top three cells of the ground.
    pub const TURF: Self = Self(2);
    /// What lies between turf and rock.
    pub const SOIL: Self = Self(3);

    /// A kind of rock, counted from 0 and taken modulo 64. These are the numbers from 64 on.
    #[must_use]
    pub const fn stratum(kind: u8) -> Self {
        Self(64 + kind % 64)
    }

    /// What fills the pockets of an entry of [`SideOptions::pockets`], taken modulo 64. These are the numbers from 128.
    #[must_use]
    pub const fn pocket(index: u8) -> Self {
        Self(128 + index % 64)
    }
}

/// Lenses of something in the rock, such as ore, sand or oil. Caves and soil never touch them, so liquids stay in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pocket {
    /// About how wide one is: 2 to 10,000 cells.
    pub size: f32,
    /// From 0, for none, to 1, for nearly half of the rock. 0.3 by default.
    pub amount: f32,
    /// How far below the ground they begin: 0, the default, to a billion cells.
    pub min_depth: f32,
}

impl Pocket {
    /// Pockets of about `size` cells across.
    #[must_use]
    pub const fn new(size: f32) -> Self {
        Self { size, amount: 0.3, min_depth: 0.0 }
    }

    builders! {
        into:
        with_amount => amount: f32,
        with_min_depth => min_depth: f32,
    }
}

/// Everything about a [`SideView`] but its seed. Lengths are in cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SideOptions {
    /// The most that the ground rises above y = 0 or sinks below it: 0 to 100,000, and 64 by default.
    pub relief: f32,
    /// About how far apart hills are: 4 to a million, and 400 by default.
    pub wavelength: f32,
    /// The mean depth of turf and soil: 0 to 10,000, and 14 by default.
    pub soil_depth: f32,
    /// The kinds of rock: 1 to 64, and 3 by default. They lie in folded bands, in random order, all the way down.
    pub strata: u8,
    /// The mean thickness of a band: 1 to 100,000, and 18 by default.
    pub stratum_thickness: f32,
    /// How wide tunnels and caverns are: 0, for none, to 2, and 1 by default.
    pub caves: f32,
    /// About how far apart tunnels are: 8 to 100,000, and 150 by default.
    pub cave_spacing: f32,
    /// At most 64 kinds of pocket; a later one is laid over an earlier. By default a large kind and a small one.
    pub pockets: Vec<Pocket>,
}

impl Default for SideOptions {
    fn default() -> Self {
        Self {
            relief: 64.0,
            wavelength: 400.0,
            soil_depth: 14.0,
            strata: 3,
            stratum_thickness: 18.0,
            caves: 1.0,
            cave_spacing: 150.0,
            pockets: vec![Pocket::new(30.0), Pocket::new(10.0).with_amount(0.2).with_min_depth(40.0)],
        }
    }
}

impl SideOptions {
    builders! {
        into:
        with_relief => relief: f32,
        with_wavelength => wavelength: f32,
        with_soil_depth => soil_depth: f32,
        with_strata => strata: u8,
        with_stratum_thickness => stratum_thickness: f32,
        with_caves => caves: f32,
        with_cave_spacing => cave_spacing: f32,
        with_pockets => pockets: impl Into<Vec<Pocket>>,
    }

    fn check(&self) -> Result<(), TerrainError> {
        check_option("relief", self.relief, [0.0, 1e5])?;
        check_option("wavelength", self.wavelength, [4.0, 1e6])?;
        check_option("soil_depth", self.soil_depth, [0.0, 1e4])?;
        check_option("strata", self.strata, [1, 64])?;
        check_option("stratum_thickness", self.stratum_thickness, [1.0, 1e5])?;
        check_option("caves", self.caves, [0.0, 2.0])?;
        check_option("cave_spacing", self.cave_spacing, [8.0, 1e5])?;
        check_count("pockets", self.pockets.len(), 64)?;
        for (n, pocket) in self.pockets.iter().enumerate() {
            check_option(format_args!("pockets[{n}].size"), pocket.size, [2.0, 1e4])?;
            check_option(format_args!("pockets[{n}].amount"), pocket.amount, [0.0, 1.0])?;
            check_option(format_args!("pockets[{n}].min_depth"), pocket.min_depth, [0.0, 1e9])?;
        }
        Ok(())
    }
}

/// An endless slice through hills, strata, caves and pockets, for games that are seen from the side. Its y runs up.
///
/// A cell is a pure function of options, seed and place. It needs no reader, and threads can share it.
#[derive(Clone, Debug)]
pub struct SideView {
    options: SideOptions,
    hills: Noise2,
    crags: Noise2,
    folds: Noise2,
    grain: Noise2,
    tunnels: Noise2,
    caverns: Noise2,
    pockets: Vec<Noise2>,
    dice: Dice,
}

impl SideView {
    /// Checks the options once.
    ///
    /// # Errors
    /// Fails if an option is NaN or out of range.
    pub fn new(seed: u64, options: &SideOptions) -> Result<Self, TerrainError> {
        options.check()?;
        let dice = Dice(seed).named("side view");
        let field = |channel, wavelength: f32, octaves| noise(dice.0, channel, fbm(wavelength.into(), octaves));
        Ok(Self {
            options: options.clone(),
            hills: field(0, options.wavelength, 3),
            crags: noise(dice.0, 1, fbm(f64::from(options.wavelength) / 3.0, 4).with_fractal(Fractal::Ridged)),
            folds: field(2, options.stratum_thickness * 22.0, 3),
            grain: field(3, 24.0, 3),
            tunnels: field(4, options.cave_spacing * 2.0, 3),
            caverns: field(5, options.cave_spacing, 4),
            pockets: options
                .pockets
                .iter()
                .zip(6..)
                .map(|(pocket, channel)| field(channel, pocket.size * 3.0, 2))
                .collect(),
            dice,
        })
    }

    /// The y of the topmost cell of a column that is not sky. It is a cave where one breaks the surface.
    #[must_use]
    pub fn ground(&self, x: i32) -> i32 {
        self.top(x.into())
    }

    fn top(&self, x: i64) -> i32 {
        let (hill, crag) = (self.hills.sample([x as f64, 0.0]), self.crags.sample([x as f64, 0.0]));
        libm::floorf(self.options.relief * (0.85 * hill + 0.15 * crag * ease(hill, -0.3, 0.4))) as i32
    }

    /// One cell. [`fill`](Self::fill) is far quicker for many.
    #[must_use]
    pub fn layer(&self, place: [i32; 2]) -> Layer {
        let mut layer = [Layer::SKY];
        self.fill_piece(Window::new(place.map(i64::from), [1, 1]), 1, &mut layer);
        layer[0]
    }

    /// Writes a region, lowest row first, without allocating.
    ///
    /// # Errors
    /// Fails if the stride is 0, the region reaches past the limits of an `i32`, or `layers` does not hold exactly one
    /// value for each sample. It is then untouched.
    pub fn fill(&self, region: Region, layers: &mut [Layer]) -> Result<(), TerrainError> {
        let window = region.window()?;
        check_length("layers", region.count(), layers.len())?;
        for ([x, y], piece) in window.parts(PIECE).take(layers.len()) {
            self.fill_piece(piece, window.size[0], &mut layers[y * window.size[0] + x..]);
        }
        Ok(())
    }

    fn fill_piece(&self, piece: Window, pitch: usize, layers: &mut [Layer]) {
        let ([width, height], border) = (piece.size, usize::from(piece.stride == 1));
        let moved = |by: [i64; 2]| Window { origin: [0, 1].map(|axis| piece.origin[axis] + by[axis]), ..piece };
        let padded = Window { size: piece.size.map(|side| side + 2 * border), ..moved([-(border as i64); 2]) };
        let (mut bare, mut sealed) = ([Layer::SKY; AREA], [-1.0; AREA]);
        self.fill_bare(padded, &mut bare, &mut sealed);
        let cells = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let at = |x: usize, y: usize| (y + border) * padded.size[0] + x + border;
        cells().for_each(|(x, y)| layers[y * pitch + x] = bare[at(x, y)]);
        if self.pockets.is_empty() || cells().all(|(x, y)| sealed[at(x, y)] < 0.0) {
            return;
        }
        // A pocket needs rock on all eight sides. The border shows them, unless the samples lie apart.
        for by in [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]] {
            if border == 0 {
                self.fill_bare(moved(by), &mut bare, &mut [0.0; AREA]);
            }
            let step = (by[1] as isize * padded.size[0] as isize + by[0] as isize) * border as isize;
            for row in (0..height).map(|y| at(0, y)) {
                for (depth, &beside) in sealed[row..][..width].iter_mut().zip(&bare[row.wrapping_add_signed(step)..]) {
                    *depth = if beside < Layer::stratum(0) { -1.0 } else { *depth };
                }
            }
        }
        let mut lenses = [0.0; AREA];
        for (index, (pocket, noise)) in self.options.pockets.iter().zip(&self.pockets).enumerate() {
            sample_flattened(piece, noise, &mut lenses);
            for (x, y) in cells().filter(|&(x, y)| sealed[at(x, y)] >= pocket.min_depth && pocket.amount > 0.0) {
                if lenses[y * width + x] > 0.8 * (1.0 - pocket.amount) {
                    layers[y * pitch + x] = Layer::pocket(index as u8);
                }
            }
        }
    }

    /// Writes all but the pockets, and the depth of each cell that lies well inside the rock.
    fn fill_bare(&self, piece: Window, layers: &mut [Layer; AREA], sealed: &mut [f32; AREA]) {
        let ([width, height], options) = (piece.size, &self.options);
        let mut tops = [i64::MIN; WIDTH];
        (0..width).for_each(|x| tops[x] = self.top(piece.place([x, 0])[0]).into());
        if tops.iter().all(|&top| top < piece.origin[1]) {
            return layers.fill(Layer::SKY);
        }
        let [mut folds, mut grain, mut tunnels, mut caverns] = [[0.0; AREA]; 4];
        piece.sample(&self.folds, &mut folds);
        piece.sample(&self.grain, &mut grain);
        sample_flattened(piece, &self.tunnels, &mut tunnels);
        sample_flattened(piece, &self.caverns, &mut caverns);
        // These keep the walls of most pockets several cells thick.
        let margins = [0.02 + 12.0 / options.cave_spacing, 0.03 + 30.0 / options.cave_spacing];
        let shallowest = 1.5 * options.soil_depth + 2.0 + 30.0 * options.relief / options.wavelength;
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let (n, level) = (y * width + x, piece.place([x, y])[1]);
            let depth = (tops[x] - level) as f32;
            let soil = options.soil_depth * (1.0 + 0.5 * grain[n]);
            // Both are positive in a cave. Tunnels narrow towards the surface, and caverns keep away from it.
            let tunnel =
                options.caves * (0.06 + 0.03 * grain[n]) * (0.5 + 0.5 * ease(depth, 0.0, 40.0)) - tunnels[n].abs();
            let cavern = caverns[n] - (0.62 - 0.24 * options.caves) - 0.6 * ease(depth, 50.0, 0.0);
            let is_hollow = |margins: [f32; 2]| options.caves > 0.0 && (tunnel > -margins[0] || cavern > -margins[1]);
            layers[n] = match depth {
                _ if depth < 0.0 => Layer::SKY,
                _ if is_hollow([0.0; 2]) => Layer::CAVE,
                _ if depth < soil && depth < 3.0 => Layer::TURF,
                _ if depth < soil => Layer::SOIL,
                _ => self.stratum(level, 3.0 * folds[n] + 0.12 * grain[n]),
            };
            if depth > shallowest && !is_hollow(margins) {
                sealed[n] = depth;
            }
        }
    }

    /// The rock at a level, where the bands are lifted by `fold` of their thickness.
    fn stratum(&self, level: i64, fold: f32) -> Layer {
        let bands = level as f64 / f64::from(self.options.stratum_thickness) + f64::from(fold);
        let band = libm::floor(bands);
        // Each band gives a random share of itself to the one below, so that they differ in thickness.
        let share = f64::from(self.dice.roll([0, band as i64]) as u16) / 80_000.0;
        let band = band as i64 - i64::from(bands - band < share);
        Layer::stratum(scale(self.dice.roll([1, band]) as u32, self.options.strata.into()) as u8)
    }
}

/// Caves and pockets are twice as wide as high: their rows lie twice as far apart in the noise.
fn sample_flattened(piece: Window, noise: &Noise2, out: &mut [f32; AREA]) {
    for (y, row) in out.chunks_mut(piece.size[0]).take(piece.size[1]).enumerate() {
        let [left, y] = piece.place([0, y]);
        Window { origin: [left, 2 * y], size: [piece.size[0], 1], ..piece }.sample(noise, row);
    }
}
