//! The shaded map, written band by band.

use std::io::Write;

use anyhow::Result;
use lite_kit::map::{paint, with_margin};
use lite_terrain::{Planes, Tile};

use super::source::Source;

pub(crate) fn write(source: &mut Source, out: &mut impl Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, source.region.size[0], source.region.size[1]);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    let mut tiles = Vec::new();
    for band in source.bands() {
        // Shading a pixel needs the heights around it.
        let wide = with_margin(band);
        tiles.resize(wide.count() as usize, Tile::default());
        source.fill(wide, Planes::default().with_tiles(&mut tiles))?;
        rows.write_all(paint(source.reader(), band, &tiles)?.as_flattened())?;
    }
    rows.finish()?;
    Ok(writer.finish()?)
}
