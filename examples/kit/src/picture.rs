//! Still pictures.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use crate::output::Output;

/// Writes sRGB pixels with straight alpha, top row first, as a PNG.
///
/// # Errors
/// Fails if `rgba` does not match `size`, or `out` fails.
pub fn write_png(out: impl Write, [width, height]: [u32; 2], rgba: &[u8]) -> Result<()> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}

/// Writes such pixels to a file, whole or not at all.
///
/// # Errors
/// As [`write_png`] and [`Output::create`].
pub fn save_png(path: &Path, size: [u32; 2], pixels: &[[u8; 4]]) -> Result<()> {
    let mut out = Output::create(path)?;
    write_png(&mut out, size, pixels.as_flattened())?;
    out.finish()
}

/// A pixel with straight alpha laid over an opaque one.
#[must_use]
pub fn over(front: [u8; 4], [red, green, blue]: [u8; 3]) -> [u8; 3] {
    let [mixed @ .., _] = lite_color::over(front, [red, green, blue, u8::MAX]);
    mixed
}
