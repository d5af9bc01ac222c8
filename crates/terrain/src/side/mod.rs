//! The endless side view.

mod layer;
mod options;

use alloc::vec::Vec;

use lite_noise::{Fractal, Noise2};

pub use self::layer::Layer;
pub use self::options::{Pocket, SideOptions};
use crate::chance::{Dice, scale};
use crate::error::check_length;
use crate::math::{ease, fbm, noise, per_axis};
use crate::window::Window;
use crate::{Region, TerrainError};

/// The cells that are made at once, on the stack.
const PIECE: [usize; 2] = [62, 46];
/// With a border of one cell.
const WIDTH: usize = PIECE[0] + 2;
const AREA: usize = WIDTH * (PIECE[1] + 2);
const NEIGHBORS: [[i64; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

/// The shares of the relief that hills and crags make, and the values of a hill over which crags appear on it.
const HILL_SHARE: f32 = 0.85;
const CRAG_SHARE: f32 = 0.15;
const CRAGS_FADE_IN: [f32; 2] = [-0.3, 0.4];
/// In cells: the wavelength of the noise that roughens every border, and the depth of turf.
const GRAIN_WAVELENGTH: f32 = 24.0;
const TURF_DEPTH: f32 = 3.0;
/// How much the soil's depth varies, as a share.
const SOIL_SPREAD: f32 = 0.5;

/// In bands of rock: the wavelength of folds, their height, and that of the grain.
const FOLD_WAVELENGTH: f32 = 22.0;
const FOLD_HEIGHT: f32 = 3.0;
const FOLD_GRAIN: f32 = 0.12;
/// Turns 16 random bits into the share of a band that goes to the one below: at most 0.82.
const BAND_SHARE_DIVISOR: f64 = 80_000.0;

/// A tunnel is where its noise is this near to 0, give or take the grain.
const TUNNEL_WIDTH: f32 = 0.06;
const TUNNEL_GRAIN: f32 = 0.03;
/// The depth from which tunnels have their full width. At the surface they have half.
const TUNNEL_FULL_DEPTH: f32 = 40.0;
/// A cavern is where its noise is above this, less so much for each unit of the option `caves`.
const CAVERN_THRESHOLD: f32 = 0.62;
const CAVERN_BY_CAVES: f32 = 0.24;
/// How much higher that threshold is at the surface, and the depth from which it is not.
const CAVERN_SURFACE_PENALTY: f32 = 0.6;
const CAVERN_FULL_DEPTH: f32 = 50.0;

/// A pocket is where its noise is above this, less the share of it that is the pocket's `amount`.
const POCKET_THRESHOLD: f32 = 0.8;
/// The rock left between pockets and tunnels or caverns, in their noise: a fixed part, and one over the caves' spacing.
const TUNNEL_WALL: [f32; 2] = [0.02, 12.0];
const CAVERN_WALL: [f32; 2] = [0.03, 30.0];
/// The rock left between pockets and the deepest soil, in cells, and what a slope of 1 in the hills adds.
const ROOF: f32 = 2.0;
const ROOF_BY_SLOPE: f32 = 30.0;
/// Stands for the depth of a cell that no pocket may fill. It is below every `min_depth`.
const EXPOSED: f32 = -1.0;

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
        // Each noise has a channel of its own. The pockets take those from 6 on.
        let field = |channel, wavelength: f32, octaves| noise(dice.0, channel, fbm(wavelength.into(), octaves));
        Ok(Self {
            options: options.clone(),
            hills: field(0, options.wavelength, 3),
            crags: noise(dice.0, 1, fbm(f64::from(options.wavelength) / 3.0, 4).with_fractal(Fractal::Ridged)),
            folds: field(2, options.stratum_thickness * FOLD_WAVELENGTH, 3),
            grain: field(3, GRAIN_WAVELENGTH, 3),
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
        let hill = self.hills.sample([x as f64, 0.0]);
        let crag = self.crags.sample([x as f64, 0.0]);
        let crags_shown = ease(hill, CRAGS_FADE_IN[0], CRAGS_FADE_IN[1]);
        libm::floorf(self.options.relief * (HILL_SHARE * hill + CRAG_SHARE * crag * crags_shown)) as i32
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

    /// Writes at most a [`PIECE`] to the start of `layers`, whose rows are `pitch` apart.
    fn fill_piece(&self, piece: Window, pitch: usize, layers: &mut [Layer]) {
        // 1. Make everything but the pockets, with a border if the samples are neighbours.
        let [width, height] = piece.size;
        let border = usize::from(piece.stride == 1);
        let moved = |by: [i64; 2]| Window { origin: per_axis(|axis| piece.origin[axis] + by[axis]), ..piece };
        let padded = Window { size: piece.size.map(|side| side + 2 * border), ..moved([-(border as i64); 2]) };
        let mut bare = [Layer::SKY; AREA];
        let mut sealed = [EXPOSED; AREA];
        self.fill_bare(padded, &mut bare, &mut sealed);
        let cells = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let at = |x: usize, y: usize| (y + border) * padded.size[0] + x + border;
        cells().for_each(|(x, y)| layers[y * pitch + x] = bare[at(x, y)]);
        if self.pockets.is_empty() || cells().all(|(x, y)| sealed[at(x, y)] < 0.0) {
            return;
        }

        // 2. A pocket needs rock on all eight sides, or a liquid would leak. The border shows them. Where the samples
        //    lie apart, each side takes a fill of its own.
        for by in NEIGHBORS {
            if border == 0 {
                self.fill_bare(moved(by), &mut bare, &mut [0.0; AREA]);
            }
            // From a sample to this neighbour in `bare`. Without a border `bare` has been moved instead, and this is 0.
            let step = (by[1] as isize * padded.size[0] as isize + by[0] as isize) * border as isize;
            for row in (0..height).map(|y| at(0, y)) {
                for (depth, &beside) in sealed[row..][..width].iter_mut().zip(&bare[row.wrapping_add_signed(step)..]) {
                    *depth = if beside < Layer::stratum(0) { EXPOSED } else { *depth };
                }
            }
        }

        // 3. Lay each kind of pocket over the rock that is left.
        let mut lenses = [0.0; AREA];
        for (index, (pocket, noise)) in self.options.pockets.iter().zip(&self.pockets).enumerate() {
            sample_flattened(piece, noise, &mut lenses);
            for (x, y) in cells().filter(|&(x, y)| sealed[at(x, y)] >= pocket.min_depth && pocket.amount > 0.0) {
                if lenses[y * width + x] > POCKET_THRESHOLD * (1.0 - pocket.amount) {
                    layers[y * pitch + x] = Layer::pocket(index as u8);
                }
            }
        }
    }

    /// Writes all but the pockets, and into `sealed` the depth of each cell that lies well inside the rock.
    fn fill_bare(&self, piece: Window, layers: &mut [Layer; AREA], sealed: &mut [f32; AREA]) {
        // 1. Find the ground. A piece that is all sky needs no more noise.
        let [width, height] = piece.size;
        let options = &self.options;
        let mut tops = [i64::MIN; WIDTH];
        (0..width).for_each(|x| tops[x] = self.top(piece.place([x, 0])[0]).into());
        if tops.iter().all(|&top| top < piece.origin[1]) {
            return layers.fill(Layer::SKY);
        }

        // 2. Sample the noises.
        let [mut folds, mut grain, mut tunnels, mut caverns] = [[0.0; AREA]; 4];
        piece.sample(&self.folds, &mut folds);
        piece.sample(&self.grain, &mut grain);
        sample_flattened(piece, &self.tunnels, &mut tunnels);
        sample_flattened(piece, &self.caverns, &mut caverns);

        // 3. Work out how far pockets keep from caves and soil. This leaves most of their walls several cells thick.
        let margins = [TUNNEL_WALL, CAVERN_WALL].map(|[fixed, by_spacing]| fixed + by_spacing / options.cave_spacing);
        let deepest_soil = (1.0 + SOIL_SPREAD) * options.soil_depth;
        let shallowest = deepest_soil + ROOF + ROOF_BY_SLOPE * options.relief / options.wavelength;

        // 4. Choose each cell's layer.
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let n = y * width + x;
            let level = piece.place([x, y])[1];
            let depth = (tops[x] - level) as f32;
            let soil = options.soil_depth * (1.0 + SOIL_SPREAD * grain[n]);
            // Both are positive in a cave. Tunnels narrow towards the surface, and caverns keep away from it.
            let narrowing = 0.5 + 0.5 * ease(depth, 0.0, TUNNEL_FULL_DEPTH);
            let tunnel = options.caves * (TUNNEL_WIDTH + TUNNEL_GRAIN * grain[n]) * narrowing - tunnels[n].abs();
            let threshold = CAVERN_THRESHOLD - CAVERN_BY_CAVES * options.caves;
            let cavern = caverns[n] - threshold - CAVERN_SURFACE_PENALTY * ease(depth, CAVERN_FULL_DEPTH, 0.0);
            let is_hollow = |margins: [f32; 2]| options.caves > 0.0 && (tunnel > -margins[0] || cavern > -margins[1]);
            layers[n] = if depth < 0.0 {
                Layer::SKY
            } else if is_hollow([0.0; 2]) {
                Layer::CAVE
            } else if depth < soil {
                if depth < TURF_DEPTH { Layer::TURF } else { Layer::SOIL }
            } else {
                self.stratum(level, FOLD_HEIGHT * folds[n] + FOLD_GRAIN * grain[n])
            };
            if depth > shallowest && !is_hollow(margins) {
                sealed[n] = depth;
            }
        }
    }

    /// The rock at a level, where the bands are lifted by `fold` of their thickness.
    fn stratum(&self, level: i64, fold: f32) -> Layer {
        // In `f64`, since a level may be billions of cells down.
        let bands = level as f64 / f64::from(self.options.stratum_thickness) + f64::from(fold);
        let band = libm::floor(bands);
        // Each band gives a random share of itself to the one below, so that they differ in thickness.
        let share = f64::from(self.dice.roll([0, band as i64]) as u16) / BAND_SHARE_DIVISOR;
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
