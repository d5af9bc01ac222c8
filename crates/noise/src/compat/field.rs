//! The options of the two bakes, and what they can write.

use lite_cpu::builders;

#[cfg(doc)]
use super::Noise;
use super::Octaves;

/// The options of [`Noise::fill_field2`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// The distance between cells, 0.01 by default.
    pub scale: f64,
    /// Where the first cell lies.
    pub origin: [f64; 2],
    /// The layers.
    pub octaves: Octaves,
    /// Whether to stretch the values over `0.0..=1.0`. A flat field becomes all 0.
    pub normalize: bool,
}

/// The options of [`Noise::tileable_field2`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileableField {
    /// The extent of the tile in noise units.
    pub period: [f64; 2],
    /// The shape of each layer.
    pub model: Model,
    /// The frequency of the first layer, 1 by default.
    pub scale: f64,
    /// Where the first cell lies. As in the original, any but the default of zero opens the seam.
    pub origin: [f64; 2],
    /// The layers.
    pub octaves: Octaves,
    /// Whether to stretch the values over `0.0..=1.0`. A flat field becomes all 0.
    pub normalize: bool,
}

/// The shape of each layer of a [`TileableField`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Model {
    /// The noise itself.
    #[default]
    Fbm,
    /// `(1 - |noise|)²`.
    Ridged,
    /// `2 |noise| - 1`, where [`Noise::billow2`] has `|noise|`.
    Billow,
}

/// What a field can be stored as: `f32` or `f64`.
pub trait Sample: Copy + Into<f64> + sealed::Narrow {}
impl Sample for f32 {}
impl Sample for f64 {}

mod sealed {
    pub trait Narrow {
        fn narrow(value: f64) -> Self;
    }

    impl Narrow for f32 {
        #[inline]
        fn narrow(value: f64) -> Self {
            value as Self
        }
    }

    impl Narrow for f64 {
        #[inline]
        fn narrow(value: f64) -> Self {
            value
        }
    }
}

impl Default for Field {
    fn default() -> Self {
        Self { scale: 0.01, origin: [0.0; 2], octaves: Octaves::default(), normalize: false }
    }
}

impl Field {
    builders! {
        with_scale => scale: f64,
        with_origin => origin: [f64; 2],
        with_octaves => octaves: Octaves,
        with_normalize => normalize: bool,
    }
}

impl TileableField {
    /// A tile of `period`, which has no default.
    #[must_use]
    pub fn new(period: [f64; 2]) -> Self {
        Self { period, model: Model::Fbm, scale: 1.0, origin: [0.0; 2], octaves: Octaves::default(), normalize: false }
    }

    builders! {
        with_scale => scale: f64,
        with_origin => origin: [f64; 2],
        with_octaves => octaves: Octaves,
        with_model => model: Model,
        with_normalize => normalize: bool,
    }
}
