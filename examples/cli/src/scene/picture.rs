//! A PNG as a scene.

use std::collections::BTreeMap;
use std::io::Cursor;

use anyhow::{Context, Result, bail};
use lite_automata::{MaterialId, Materials, World, WorldOptions};
use lite_color::css::parse_color;

use crate::files::tell;
use crate::input::zeroed;

pub(super) const MAGIC: &[u8] = b"\x89PNG";
const DAMAGED: &str = "the PNG is cut or corrupt";
/// About this many pixels are counted to find the background.
const SAMPLES: usize = 1 << 16;

type Rgb = [u8; 3];

/// A colour of `--air`. The `#` may be left out, as it starts a comment in a shell.
pub(super) fn color(text: &str) -> Result<Rgb> {
    let [rgb @ .., _] = lite_color::parse_hex(text)
        .or_else(|_| parse_color(text))
        .ok()
        .context("write a colour such as white or 87ceeb")?;
    Ok(rgb)
}

/// The size in the header, so that it can be checked before any memory is taken for the pixels.
pub(super) fn size(bytes: &[u8]) -> Result<[u32; 2]> {
    Ok(png::Decoder::new(Cursor::new(bytes)).read_header_info().context(DAMAGED)?.size().into())
}

/// The world that a PNG shows, with air for what is clear and for the colours of `air`.
pub(super) fn read(bytes: &[u8], air: &[Rgb], options: WorldOptions, materials: Materials) -> Result<World> {
    let size = size(bytes)?;
    let mut pixels = decode(bytes, size)?;
    if let Some(&absent) = air.iter().find(|&color| !pixels.iter().any(|pixel| pixel.starts_with(color))) {
        bail!("no pixel has the colour {} of --air; the commonest is {}", hex(absent), hex(commonest(&pixels)));
    }
    for [rgb @ .., alpha] in &mut pixels {
        if air.contains(rgb) {
            *alpha = 0;
        }
    }

    let world = World::from_rgba(size, options, materials, &pixels)?;
    if world.cells().all(|cell| cell.material != MaterialId::AIR) {
        let color = hex(commonest(&pixels));
        tell(format_args!(
            "note: the picture has no clear pixel, so the world has no air; if {color} is its background, add --air {color}"
        ));
    }
    Ok(world)
}

fn decode(bytes: &[u8], [width, height]: [u32; 2]) -> Result<Vec<[u8; 4]>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().context(DAMAGED)?;
    let mut pixels: Vec<[u8; 4]> = zeroed(width as usize * height as usize)?;
    let frame = reader.next_frame(pixels.as_flattened_mut()).context(DAMAGED)?;
    // The decoder has added alpha and made every channel a byte, but it leaves grey as one channel. Such pixels fill
    // the first half of the buffer, so they are widened from the last to the first.
    if frame.color_type == png::ColorType::GrayscaleAlpha {
        for index in (0..pixels.len()).rev() {
            let [grey, alpha] = pixels.as_flattened().as_chunks().0[index];
            pixels[index] = [grey, grey, grey, alpha];
        }
    }
    Ok(pixels)
}

fn commonest(pixels: &[[u8; 4]]) -> Rgb {
    let mut counts = BTreeMap::<Rgb, usize>::new();
    // An odd step does not keep to the same columns of a picture whose width is even.
    for &[rgb @ .., _] in pixels.iter().step_by((pixels.len() / SAMPLES) | 1) {
        *counts.entry(rgb).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or([0; 3], |(rgb, _)| rgb)
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}
