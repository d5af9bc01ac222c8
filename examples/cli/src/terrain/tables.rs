//! Height maps and CSV.

use std::io::Write;

use anyhow::Result;
use lite_terrain::{Id, Planes, Tile, quantize};

use super::source::Source;

pub(super) fn write_heights(source: &mut Source, to_bytes: fn(u16) -> [u8; 2], out: &mut dyn Write) -> Result<()> {
    source.stream(
        |heights| Planes::default().with_height(heights),
        |_, heights| {
            Ok(out.write_all(&heights.iter().flat_map(|&height| to_bytes(quantize(height))).collect::<Vec<_>>())?)
        },
    )
}

pub(super) fn write_png16(source: &mut Source, out: &mut impl Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, source.region.size[0], source.region.size[1]);
    encoder.set_depth(png::BitDepth::Sixteen);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    write_heights(source, u16::to_be_bytes, &mut rows)?;
    rows.finish()?;
    Ok(writer.finish()?)
}

/// A name as a field. One that a spreadsheet would run as a formula gets an apostrophe in front, as does one that
/// starts with an apostrophe, so that taking one off always restores the name.
fn field(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with('\'') { "'" } else { "" };
    // Spreadsheets in some countries split at semicolons.
    if name.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", name.replace('"', "\"\""))
    } else {
        format!("{guard}{name}")
    }
}

pub(super) fn write_csv(source: &mut Source, out: &mut impl Write) -> Result<()> {
    let fields: Vec<_> = source.terrain.names().map(field).collect();
    let has_moisture = !source.terrain.is_height_only();
    writeln!(out, "x,y,height,moisture,biome,item,structure,entity")?;
    source.stream(
        |tiles| Planes::default().with_tiles(tiles),
        |band, tiles: &[Tile]| {
            for ([x, y], tile) in band.places().zip(tiles) {
                write!(out, "{x},{y},{},", tile.height)?;
                if has_moisture {
                    write!(out, "{}", tile.moisture)?;
                }
                let name = |id: Option<Id>| id.map_or("", |id| &fields[id.index()]);
                writeln!(
                    out,
                    ",{},{},{},{}",
                    name(tile.biome),
                    name(tile.item),
                    name(tile.structure),
                    name(tile.entity)
                )?;
            }
            Ok(())
        },
    )
}
