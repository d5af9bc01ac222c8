//! What both editions make alike: hills, soil and bands of rock.

use lite_noise::{Fractal, Noise2};

use super::{AREA, Layer, SideOptions};
use crate::chance::{Dice, scale};
use crate::math::{fbm, noise};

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

/// The rock left between pockets and the deepest soil, in cells, and what a slope of 1 in the hills adds.
const ROOF: f32 = 2.0;
const ROOF_BY_SLOPE: f32 = 30.0;
/// Stands for the depth of a cell that no pocket may fill. It is below every `min_depth`.
pub(super) const EXPOSED: f32 = -1.0;

/// A piece without its pockets.
pub(super) struct Bare {
    pub(super) layers: [Layer; AREA],
    /// Whether each cell may be the wall of a pocket.
    pub(super) is_rock: [bool; AREA],
    /// The depth of each cell that lies well inside the rock, and [`EXPOSED`] for the rest.
    pub(super) sealed: [f32; AREA],
}

impl Bare {
    pub(super) fn sky() -> Self {
        Self { layers: [Layer::SKY; AREA], is_rock: [false; AREA], sealed: [EXPOSED; AREA] }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Land {
    pub(super) options: SideOptions,
    hills: Noise2,
    crags: Noise2,
    pub(super) folds: Noise2,
    pub(super) grain: Noise2,
    dice: Dice,
}

impl Land {
    /// Its noises take the channels 0 to 3.
    pub(super) fn new(dice: Dice, options: &SideOptions) -> Self {
        let field = |channel, wavelength: f32| noise(dice.0, channel, fbm(wavelength.into(), 3));
        Self {
            options: options.clone(),
            hills: field(0, options.wavelength),
            crags: noise(dice.0, 1, fbm(f64::from(options.wavelength) / 3.0, 4).with_fractal(Fractal::Ridged)),
            folds: field(2, options.stratum_thickness * FOLD_WAVELENGTH),
            grain: field(3, GRAIN_WAVELENGTH),
            dice,
        }
    }

    /// Each from -1 to 1.
    pub(super) fn hill_and_crag(&self, x: i64) -> [f32; 2] {
        [self.hills.sample([x as f64, 0.0]), self.crags.sample([x as f64, 0.0])]
    }

    /// Pockets lie below this depth, which keeps them from the soil.
    pub(super) fn shallowest_pocket(&self) -> f32 {
        let deepest_soil = (1.0 + SOIL_SPREAD) * self.options.soil_depth;
        deepest_soil + ROOF + ROOF_BY_SLOPE * self.options.relief / self.options.wavelength
    }

    /// The turf or the soil, if the rock starts below this depth.
    #[inline]
    pub(super) fn cover(&self, depth: f32, grain: f32, [turf, soil]: [Layer; 2]) -> Option<Layer> {
        let soil_depth = self.options.soil_depth * (1.0 + SOIL_SPREAD * grain);
        (depth < soil_depth).then_some(if depth < TURF_DEPTH { turf } else { soil })
    }

    /// The rock at a level, where the noises have these values: one of `rocks`, or a stratum if there are none.
    #[inline]
    pub(super) fn rock(&self, level: i64, fold: f32, grain: f32, rocks: &[Layer]) -> Layer {
        let lift = FOLD_HEIGHT * fold + FOLD_GRAIN * grain;
        // In `f64`, since a level may be billions of cells down.
        let bands = level as f64 / f64::from(self.options.stratum_thickness) + f64::from(lift);
        let band = libm::floor(bands);
        // Each band gives a random share of itself to the one below, so that they differ in thickness.
        let share = f64::from(self.dice.roll([0, band as i64]) as u16) / BAND_SHARE_DIVISOR;
        let band = band as i64 - i64::from(bands - band < share);
        let roll = self.dice.roll([1, band]) as u32;
        let listed = rocks.get(scale(roll, rocks.len() as u32) as usize).copied();
        listed.unwrap_or_else(|| Layer::stratum(scale(roll, self.options.strata.into()) as u8))
    }
}
