//! The answers of three.js 0.180, for people who port a scene.
//!
//! Its quirks are kept: the [`Lut`] jumps at both ends, and the encoding exponent is 0.41666 instead of 1/2.4. New code
//! is better served by [`Gradient`](crate::Gradient) and [`convert`](crate::convert).
//!
//! # Names
//!
//! | three.js | here |
//! |---|---|
//! | `new Lut(name, count)`, `new Lut()` | `three::Lut::new(LutPreset, count)`, `Lut::default()` |
//! | `addColorMap` | `Lut::from_stops(&[LutStop], count)` |
//! | `setMin`, `setMax`, `minV`, `maxV` | `set_min`, `set_max`, `min`, `max` |
//! | `getColor` | `color` |
//! | `lut`, `map`, `n` | `samples`, `stops`, `count` |
//! | `createCanvas`, `updateCanvas` | `canvas_pixels` |
//! | `SRGBColorSpace` and the other ids, `NoColorSpace` | `ColorSpace` |
//! | `ColorManagement.spaces[id]` | `ColorSpace::definition` |
//! | `SRGBTransfer`, `LinearTransfer` | `Transfer` |
//! | `ColorManagement.convert` | `three::convert` |
//! | `SRGBToLinear`, `LinearToSRGB` | `three::srgb_to_linear`, `three::linear_to_srgb` |
//! | `ColorManagement._getMatrix` | `conversion_matrix` |
//!
//! # Differences
//!
//! - [`conversion_matrix`](crate::conversion_matrix) is the target's matrix from XYZ times the source's matrix to XYZ.
//!   `_getMatrix` multiplies in the other order.
//! - These are errors: a NaN value, an empty or reversed range, a count of 0 or above 2^20, and stops that do not rise
//!   from 0 to 1.
//! - An unknown map name is an error. `name.parse().unwrap_or_default()` gives three.js's fallback, the rainbow.

mod lut;

pub use lut::{Lut, LutPreset, LutStop};

use crate::ColorSpace;
use crate::space::convert_with;
use crate::transfer::{Curve, ENCODED_KNEE, LINEAR_KNEE, TOE_SLOPE};

/// three.js's `SRGBToLinear`. Nothing is clamped, and negatives stay on the straight part.
#[must_use]
pub fn srgb_to_linear(encoded: f32) -> f32 {
    decode(encoded.into()) as f32
}

/// three.js's `LinearToSRGB`, which is up to 6.2e-6 off the standard in `0.0..=1.0`.
#[must_use]
pub fn linear_to_srgb(linear: f32) -> f32 {
    encode(linear.into()) as f32
}

/// three.js's `ColorManagement.convert`: [`convert`](crate::convert) with this module's transfer functions.
#[must_use]
pub fn convert(color: [f32; 3], source: ColorSpace, target: ColorSpace) -> [f32; 3] {
    convert_with(Curve { decode, encode }, color, source, target)
}

fn decode(encoded: f64) -> f64 {
    // 1 / 1.055, 0.055 / 1.055 and 1 / 12.92, as three.js rounds them.
    if encoded >= ENCODED_KNEE { libm::pow(encoded * 0.9478672986 + 0.0521327014, 2.4) } else { encoded * 0.0773993808 }
}

fn encode(linear: f64) -> f64 {
    if linear >= LINEAR_KNEE { 1.055 * libm::pow(linear, 0.41666) - 0.055 } else { linear * TOE_SLOPE }
}
