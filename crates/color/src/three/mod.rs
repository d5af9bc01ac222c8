//! The answers of three.js 0.180, for people who port a scene.
//!
//! Its quirks are kept: the [`Lut`] jumps at both ends, and the encoding exponent is 0.41666 instead of 1/2.4. New code
//! is better served by [`Gradient`](crate::Gradient) and [`convert`](crate::convert).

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
