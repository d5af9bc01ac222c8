//! What describes a noise.

use lite_cpu::builders;

use crate::{CellValue, Fractal, Kind, Metric};

/// Everything about a [`Noise`](crate::Noise) but its seed and its number of dimensions.
///
/// Start from [`new`](Self::new) or `default()`, which is simplex noise, and set each field by its `with_` method.
///
/// ```
/// use lite_noise::{CellValue, Fractal, Kind, Noise2, NoiseOptions};
///
/// let mountains = NoiseOptions::default().with_frequency(0.005).with_octaves(6).with_fractal(Fractal::Ridged);
/// let cracks = NoiseOptions::new(Kind::Cellular).with_cell_value(CellValue::Difference);
/// assert!(Noise2::new(1, mountains).is_ok() && Noise2::new(1, cracks).is_ok());
/// assert!(Noise2::new(1, mountains.with_octaves(40)).is_err());
/// ```
///
/// In a recipe file the fields have these names. Choices such as `"perlin"` and `"slope_damped"` are read in any letter
/// case, and a whole number may be written as `3.0`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct NoiseOptions {
    /// The noise of one octave.
    pub kind: Kind,
    /// Features per unit of distance in the first octave, so hills are about `1 / frequency` wide. 0.01 by default.
    /// Every octave's frequency must be from 1e-18 to 1e18.
    pub frequency: f64,
    /// How many layers of ever finer noise are summed: from 1, the default, to [`MAX_OCTAVES`](Self::MAX_OCTAVES). Each
    /// has a seed and an offset of its own.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::whole"))]
    pub octaves: u32,
    /// Each octave's frequency divided by the previous one's: 0.001 to 1000, and 2 by default.
    pub lacunarity: f64,
    /// Each octave's weight divided by the previous one's: 0 to 4, and 0.5 by default. More is rougher. The weights are
    /// scaled to add up to 1.
    pub gain: f32,
    /// How the octaves are summed.
    pub fractal: Fractal,
    /// How much slopes smooth a [`Fractal::SlopeDamped`]: 0 to 1000, and 0.25 by default.
    pub damping: f32,
    /// What cellular noise reports.
    pub cell_value: CellValue,
    /// How cellular noise measures distance.
    pub metric: Metric,
    /// How far the points of cellular noise stray: from 0, a regular grid, to 1, the default, anywhere in their cells.
    pub jitter: f32,
    /// The distance after which the noise repeats along each axis; 0, the default, for never.
    ///
    /// Each octave's frequency is rounded, on that axis, so that its lattice fits a whole number of times.
    ///
    /// A period of only one or two features therefore stretches them visibly. It may span at most 1e7 of the finest
    /// features. The lattice itself wraps, so contrast is full everywhere and slopes match at the seam.
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::period"))]
    pub period: [f64; 4],
    /// Pushes each point aside before it is sampled.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::optional_table"))]
    pub warp: Option<Warp>,
    /// Noises that share a seed are unrelated if their channels differ.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::whole"))]
    pub channel: u32,
}

impl Default for NoiseOptions {
    fn default() -> Self {
        Self::new(Kind::Simplex)
    }
}

impl NoiseOptions {
    /// The most octaves. With the default gain, the last is already below the precision of an `f32`.
    pub const MAX_OCTAVES: u32 = 32;

    /// The defaults, with another kind.
    #[must_use]
    pub const fn new(kind: Kind) -> Self {
        Self {
            kind,
            frequency: 0.01,
            octaves: 1,
            lacunarity: 2.0,
            gain: 0.5,
            fractal: Fractal::Fbm,
            damping: 0.25,
            cell_value: CellValue::Nearest,
            metric: Metric::Euclidean,
            jitter: 1.0,
            period: [0.0; 4],
            warp: None,
            channel: 0,
        }
    }

    builders! {
        with_kind => kind: Kind,
        with_frequency => frequency: f64,
        with_octaves => octaves: u32,
        with_lacunarity => lacunarity: f64,
        with_gain => gain: f32,
        with_fractal => fractal: Fractal,
        with_damping => damping: f32,
        with_cell_value => cell_value: CellValue,
        with_metric => metric: Metric,
        with_jitter => jitter: f32,
        with_channel => channel: u32,
    }

    /// Sets the [`period`](Self::period) of the first `D` axes. The others never repeat.
    #[must_use]
    pub fn with_period<const D: usize>(self, period: [f64; D]) -> Self {
        const { assert!(D <= 4, "noise has at most four axes") };
        Self { period: core::array::from_fn(|axis| period.get(axis).copied().unwrap_or(0.0)), ..self }
    }

    /// Sets [`warp`](Self::warp).
    #[must_use]
    pub const fn with_warp(self, warp: Warp) -> Self {
        Self { warp: Some(warp), ..self }
    }
}

/// A domain warp: each axis of a point is shifted by simplex fbm of its own, which has the period of the noise.
///
/// ```
/// use lite_noise::{Noise2, NoiseOptions, Warp};
///
/// let marble = Noise2::new(1, NoiseOptions::default().with_warp(Warp::default().with_strength(60.0)))?;
/// assert_ne!(marble.sample([5.0, 9.0]), Noise2::new(1, NoiseOptions::default())?.sample([5.0, 9.0]));
/// # Ok::<(), lite_noise::NoiseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Warp {
    /// The longest shift along an axis, in units of distance. 30 by default.
    pub strength: f64,
    /// The frequency of the shifts, 0.01 by default.
    pub frequency: f64,
    /// The octaves of the shifts, 1 by default.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::whole"))]
    pub octaves: u32,
}

impl Default for Warp {
    fn default() -> Self {
        Self { strength: 30.0, frequency: 0.01, octaves: 1 }
    }
}

impl Warp {
    builders! {
        with_strength => strength: f64,
        with_frequency => frequency: f64,
        with_octaves => octaves: u32,
    }
}
