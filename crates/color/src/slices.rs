//! The sRGB curve and Oklab on whole slices. Nothing here allocates, and a value's result depends on that value alone.
//!
//! ```
//! use lite_color::slices::{decode_srgba8, encode_srgba8};
//!
//! let mut light = [[0.0; 4]];
//! decode_srgba8(&[[255, 128, 0, 51]], &mut light)?;
//! assert_eq!(light, [[1.0, 0.2158605, 0.0, 0.2]]);
//! let mut back = [[0; 4]];
//! encode_srgba8(&light, &mut back)?;
//! assert_eq!(back, [[255, 128, 0, 51]]);
//! # Ok::<(), lite_color::ColorError>(())
//! ```
//!
//! The tests hold each bound below on samples. `cargo test -p lite-color -- --ignored` tries the curves on every
//! positive float, and the byte conversions on every colour.

use crate::error::check_lengths;
use crate::lanes::planes::{self, Step, with_planes};
use crate::lanes::{self, bytes, curve};
use crate::matrix::{Matrix, narrow};
use crate::transfer::{BYTE_TO_LINEAR, BYTE_TO_UNIT};
use crate::{ColorError, Transfer, oklab};

/// [`srgb_to_linear`](crate::srgb_to_linear) on every channel, in place.
///
/// # Precision
/// The relative error is under 1e-6 for every result that is a normal float. 0 and 1 are exact, `0.0..=1.0` stays
/// within itself, and NaN stays NaN.
pub fn decode_srgb(channels: &mut [f32]) {
    lanes::in_place_aligned(channels, curve::decode);
}

/// [`linear_to_srgb`](crate::linear_to_srgb) on every channel, in place, with the precision of [`decode_srgb`].
pub fn encode_srgb(channels: &mut [f32]) {
    lanes::in_place_aligned(channels, curve::encode);
}

/// Decodes sRGB bytes to linear light, correctly rounded.
///
/// # Errors
/// Fails if the lengths differ.
pub fn decode_srgb8(channels: &[u8], linear: &mut [f32]) -> Result<(), ColorError> {
    check_lengths(channels, linear)?;
    lanes::across(channels, linear, bytes::decode);
    Ok(())
}

/// Encodes linear light as sRGB bytes. It is first limited to `0.0..=1.0`, and NaN becomes 0.
///
/// # Precision
/// Within 0.7 of a byte, where rounding alone makes 0.5. All 256 bytes come back from [`decode_srgb8`] unchanged.
///
/// # Errors
/// Fails if the lengths differ.
pub fn encode_srgb8(linear: &[f32], channels: &mut [u8]) -> Result<(), ColorError> {
    check_lengths(linear, channels)?;
    encode_bytes([Transfer::Srgb; 4], linear, channels);
    Ok(())
}

/// [`decode_srgb8`] for RGBA pixels: alpha is only divided by 255.
///
/// # Errors
/// Fails if the lengths differ.
pub fn decode_srgba8(pixels: &[[u8; 4]], linear: &mut [[f32; 4]]) -> Result<(), ColorError> {
    check_lengths(pixels, linear)?;
    for (&[red, green, blue, alpha], linear) in pixels.iter().zip(linear) {
        let light = |byte| BYTE_TO_LINEAR[usize::from(byte)];
        *linear = [light(red), light(green), light(blue), BYTE_TO_UNIT[usize::from(alpha)]];
    }
    Ok(())
}

/// [`encode_srgb8`] for RGBA pixels: alpha is only multiplied by 255.
///
/// # Errors
/// Fails if the lengths differ.
pub fn encode_srgba8(linear: &[[f32; 4]], pixels: &mut [[u8; 4]]) -> Result<(), ColorError> {
    check_lengths(linear, pixels)?;
    let transfers = [Transfer::Srgb, Transfer::Srgb, Transfer::Srgb, Transfer::Linear];
    encode_bytes(transfers, linear.as_flattened(), pixels.as_flattened_mut());
    Ok(())
}

pub(crate) fn encode_bytes(transfers: [Transfer; 4], linear: &[f32], channels: &mut [u8]) {
    lanes::across(linear, channels, |linear, channels| bytes::encode(transfers, linear, channels));
}

/// Turns linear sRGB (`N` = 3) or RGBA (`N` = 4) into Oklab's lightness, a and b, in place. Alpha is left as it is.
///
/// # Precision
/// Within 1e-6 of [`Oklab::from_linear_srgb`](crate::Oklab::from_linear_srgb) for channels in `0.0..=1.0`.
pub fn linear_srgb_to_oklab<const N: usize>(pixels: &mut [[f32; N]]) {
    between_matrices(pixels, [oklab::RGB_TO_CONES, oklab::ROOTS_TO_LAB], Step::CubeRoot);
}

/// The inverse of [`linear_srgb_to_oklab`].
///
/// # Precision
/// Within 3e-6 of [`Oklab::to_linear_srgb`](crate::Oklab::to_linear_srgb) for colours in the sRGB gamut.
pub fn oklab_to_linear_srgb<const N: usize>(pixels: &mut [[f32; N]]) {
    between_matrices(pixels, [oklab::LAB_TO_ROOTS, oklab::CONES_TO_RGB], Step::Cube);
}

/// Both ways between Oklab and RGB are a matrix, a power of each channel, and another matrix.
fn between_matrices<const N: usize>(pixels: &mut [[f32; N]], matrices: [Matrix; 2], step: Step) {
    let [first, second] = matrices.map(|matrix| matrix.map(narrow));
    with_planes(pixels, |batch| {
        planes::multiply(&first, batch);
        planes::each(step, batch);
        planes::multiply(&second, batch);
    });
}
