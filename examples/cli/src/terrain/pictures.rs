//! The pictures that a config's guides name.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lite_terrain::{Config, Model};

use crate::files::Files;
use crate::input::{read_bytes, zeroed};

const MAX_BYTES: u64 = 1 << 30;
const MAX_SIDE: u32 = 16_384;
const MAX_PIXELS: u64 = 1 << 26;

/// Reads each of them. Their names count from the config's `folder`.
pub(super) fn read_all(config: &mut Config, folder: &Path, files: &mut Files) -> Result<()> {
    let Model::Landscape(landscape) = &mut config.model else { return Ok(()) };
    for picture in landscape.guides.pictures_mut() {
        let Some(file) = &picture.file else { continue };
        let path = folder.join(file);
        let (size, pixels) = read_grey(&path).with_context(|| format!("cannot read the picture {}", path.display()))?;
        files.protect(&path, "guide picture");
        picture.size = size;
        picture.pixels = pixels.into();
    }
    Ok(())
}

/// Any kind of PNG as 16-bit grey. A colour counts as the mean of its three parts, and what is clear as black.
fn read_grey(path: &Path) -> Result<([u32; 2], Vec<u16>)> {
    let mut decoder = png::Decoder::new(Cursor::new(read_bytes(path, MAX_BYTES)?));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().context("save it as a PNG")?;
    let size @ [width, height] = [reader.info().width, reader.info().height];
    ensure!(
        width.max(height) <= MAX_SIDE && u64::from(width) * u64::from(height) <= MAX_PIXELS,
        "it is {width} by {height} pixels; use at most {MAX_SIDE} each way and {MAX_PIXELS} in all"
    );
    let mut bytes = zeroed(reader.output_buffer_size().context("it is too large for this machine; shrink it")?)?;
    let frame = reader.next_frame(&mut bytes).context("it is damaged; save it again")?;
    ensure!([frame.width, frame.height] == size, "it is an animation; save one frame of it");

    let channels = frame.color_type.samples();
    let colors = if channels < 3 { 1 } else { 3 };
    let depth = if frame.bit_depth == png::BitDepth::Sixteen { 2 } else { 1 };
    let grey = |pixel: &[u8]| {
        // A sample of one byte is both bytes of its 16 bits.
        let sample = |n: usize| u64::from(u16::from_be_bytes([pixel[n * depth], pixel[(n + 1) * depth - 1]]));
        let alpha = if channels > colors { sample(colors) } else { u16::MAX.into() };
        ((0..colors).map(sample).sum::<u64>() * alpha / (colors as u64 * u64::from(u16::MAX))) as u16
    };
    Ok((size, bytes[..frame.buffer_size()].chunks(channels * depth).map(grey).collect()))
}
