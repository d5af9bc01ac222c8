use core::fmt;
use core::str::FromStr;

use lite_cpu::builders;

use crate::NoiseError;

/// Declares an enum whose variants have lower-case names, which are read in either letter case.
macro_rules! named {
    ($(#[$doc:meta])* $type:ident, $what:literal, $choices:literal: $($(#[$note:meta])* $variant:ident $name:literal),*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$note])* $variant),*
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $name),*
                })
            }
        }

        impl FromStr for $type {
            type Err = NoiseError;

            fn from_str(text: &str) -> Result<Self, NoiseError> {
                let named = [$(($name, Self::$variant)),*].into_iter().find(|(name, _)| is_spelling_of(text, name));
                named.map(|(_, variant)| variant).ok_or(NoiseError::UnknownName { of: $what, choices: $choices })
            }
        }
    };
}

fn is_spelling_of(text: &str, name: &str) -> bool {
    let letters = |byte: u8| (!matches!(byte, b'-' | b'_' | b' ')).then_some(byte.to_ascii_lowercase());
    text.bytes().filter_map(letters).eq(name.bytes().filter_map(letters))
}

named! {
    /// The noise of one octave.
    Kind, "kind", "simplex, perlin, value or cellular":
    /// Gradient noise on triangles or tetrahedra, which favours no direction. The only kind that has 4D.
    #[default]
    Simplex "simplex",
    /// Gradient noise on squares or cubes: the quickest grids, with a slight grain along the axes.
    Perlin "perlin",
    /// Blended random values: soft and blocky.
    Value "value",
    /// Distances to scattered points (Worley noise). See [`CellValue`].
    Cellular "cellular"
}

named! {
    /// How octaves are summed.
    Fractal, "fractal", "fbm, ridged, billow or slope_damped":
    /// As they are: fractal Brownian motion.
    #[default]
    Fbm "fbm",
    /// Each as `2 (1 - |v|)² - 1`: sharp crests.
    Ridged "ridged",
    /// Each as `2 |v| - 1`: round lumps.
    Billow "billow",
    /// Each divided by `1 + damping * slope²`, of the octaves before it: smooth slopes between rough tops and floors.
    /// Cellular noise has no continuous slope, so there the sum of the values stands in for it.
    SlopeDamped "slope_damped"
}

named! {
    /// What cellular noise reports. Distances are in cells, so they start at 0 and seldom pass 1.5.
    CellValue, "cell value", "nearest, second, difference or id":
    /// The distance to the nearest point.
    #[default]
    Nearest "nearest",
    /// The distance to the second nearest point.
    Second "second",
    /// The second distance less the first, which is 0 on the borders.
    Difference "difference",
    /// A random value in `-1.0..=1.0` that belongs to the nearest point.
    Id "id"
}

named! {
    /// How cellular noise measures distance.
    Metric, "metric", "euclidean or manhattan":
    /// In a straight line.
    #[default]
    Euclidean "euclidean",
    /// As the sum over the axes.
    Manhattan "manhattan"
}

/// Everything about a [`Noise`](crate::Noise) but its seed and its number of dimensions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct NoiseOptions {
    /// The noise of one octave.
    pub kind: Kind,
    /// Features for each unit of distance, in the first octave. 0.01 by default.
    pub frequency: f64,
    /// From 1, the default, to [`MAX_OCTAVES`](Self::MAX_OCTAVES). Each has a seed and an offset of its own.
    pub octaves: u32,
    /// Each octave's frequency over that of the one before, 2 by default.
    pub lacunarity: f64,
    /// Each octave's weight over that of the one before: 0 to 4, and 0.5 by default. The weights add up to 1.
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
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::period"))]
    pub period: [f64; 4],
    /// Pushes each point aside before it is sampled.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::optional_table"))]
    pub warp: Option<Warp>,
    /// Noises that share a seed are unrelated if their channels differ.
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
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Warp {
    /// The longest shift along an axis, in units of distance. 30 by default.
    pub strength: f64,
    /// The frequency of the shifts, 0.01 by default.
    pub frequency: f64,
    /// The octaves of the shifts, 1 by default.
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
