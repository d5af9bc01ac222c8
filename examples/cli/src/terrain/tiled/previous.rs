//! Reads the tiles that an earlier export has named. Tiled may have saved the map since.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::MAX_TILES;
use super::tileset::{Class, Tile};

/// A map's tilesets come before its layers, and must end within this.
const MAX_BYTES: u64 = 256 << 20;

/// The biomes and items, by their numbers, of the tileset that shows `picture_name`.
pub(super) fn read_tiles(map: &Path, picture_name: &str) -> Result<BTreeMap<usize, Tile>> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(File::open(map)?.take(MAX_BYTES)));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    let mut tiles = BTreeMap::new();
    let mut is_ours = false;
    let mut tile = None;
    // How many elements are open inside the current tile. Its collision shapes have properties too.
    let mut depth = 0;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(element) => {
                depth += 1;
                match element.name().as_ref() {
                    b"image" => is_ours |= attribute(&element, "source")?.as_deref() == Some(picture_name),
                    b"tile" if is_ours => {
                        tile = start_tile(&element)?;
                        depth = 0;
                    }
                    b"property" if depth == 2 => {
                        if let Some((_, tile)) = &mut tile {
                            take_property(&element, tile)?;
                        }
                    }
                    b"layer" | b"group" => return Ok(BTreeMap::new()),
                    _ => {}
                }
            }
            Event::End(element) => {
                depth -= 1;
                match element.name().as_ref() {
                    b"tile" => tiles.extend(tile.take().filter(|(_, tile)| !tile.name.is_empty())),
                    b"tileset" if is_ours => return Ok(tiles),
                    _ => {}
                }
            }
            // A tileset that is cut short may have named more tiles, so none of it counts.
            Event::Eof => return Ok(BTreeMap::new()),
            _ => {}
        }
    }
}

/// None for a tile that an artist has added.
fn start_tile(element: &BytesStart<'_>) -> Result<Option<(usize, Tile)>> {
    // Tiled 1.9 saves `class` in place of `type`.
    let class = match attribute(element, "type")?.or(attribute(element, "class")?).as_deref() {
        Some("biome") => Class::Biome,
        Some("item") => Class::Item,
        _ => return Ok(None),
    };
    let number = attribute(element, "id")?.and_then(|id| id.parse().ok()).filter(|&number| number < MAX_TILES);
    let number = number.with_context(|| format!("a tile has a bad id; use a whole number below {MAX_TILES}"))?;
    Ok(Some((number, Tile { class, name: String::new(), placeholder: None })))
}

fn take_property(element: &BytesStart<'_>, tile: &mut Tile) -> Result<()> {
    let value = attribute(element, "value")?.unwrap_or_default();
    match attribute(element, "name")?.as_deref() {
        Some("name") => tile.name = value,
        Some("placeholder") => {
            let rgb = u32::from_str_radix(value.trim_start_matches('#'), 16).ok();
            tile.placeholder = rgb.map(u32::to_be_bytes).map(|[_, color @ ..]| color);
        }
        _ => {}
    }
    Ok(())
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Result<Option<String>> {
    let Some(attribute) = element.try_get_attribute(name)? else { return Ok(None) };
    Ok(Some(attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned()))
}
