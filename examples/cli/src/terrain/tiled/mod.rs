//! A map for the Tiled editor: tile layers of biomes and items, and object layers of structures and entities.

mod picture;
mod previous;
mod tileset;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lite_terrain::{Id, Planes, Region};

use self::tileset::{Class, Tileset};
use super::source::Source;
use crate::files::Files;
use lite_kit::output::Output;

/// The side of a tile in pixels, and the tiles in a row of the tileset.
const TILE: usize = 16;
const COLUMNS: usize = 16;
/// Enough for every name of a config, as a biome and as an item.
const MAX_TILES: usize = 1 << 17;
/// The release of Tiled whose format this is. Some readers refuse a map that names none.
const TILED_VERSION: &str = "1.10.0";

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Returns the tileset's picture if it has changed, for the caller to put in place.
pub(super) fn write(source: &mut Source, path: &Path, out: &mut Output, files: &mut Files) -> Result<Option<Output>> {
    let terrain = source.terrain.clone();
    let Region { origin: [x, y], size: [width, height], stride, .. } = source.region;
    ensure!(!terrain.is_height_only(), "a Tiled map shows biomes, and the config has height only; give it a biome map");
    let names: Vec<_> = terrain.names().map(escape).collect();

    // 1. The tileset goes on from that of an earlier export.
    let (tileset, picture) = Tileset::prepare(&terrain, path, |picture| files.create_beside(out, picture))?;

    // 2. The header. The region is read four times: to count the objects, for two layers, and to list the objects.
    source.expect_passes(4);
    let next_object = count_objects(source)? + 1;
    let tile_size = format!(r#"tilewidth="{TILE}" tileheight="{TILE}""#);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(out, r#"<map version="1.10" tiledversion="{TILED_VERSION}" "#)?;
    write!(out, r#"orientation="orthogonal" renderorder="right-down" infinite="0" "#)?;
    writeln!(out, r#"width="{width}" height="{height}" {tile_size} nextlayerid="5" nextobjectid="{next_object}">"#)?;
    writeln!(out, " <properties>")?;
    for (name, value) in
        [("x", x), ("y", y), ("stride", stride.try_into().context("Tiled's numbers end at 2^31; lower --stride")?)]
    {
        writeln!(out, r#"  <property name="{name}" type="int" value="{value}"/>"#)?;
    }
    writeln!(out, " </properties>")?;

    // 3. The tileset and the layers.
    tileset.write(out)?;
    write_layer(source, (1, "biomes"), |ids| Planes::default().with_biome(ids), tileset.global_ids(Class::Biome), out)?;
    write_layer(source, (2, "items"), |ids| Planes::default().with_item(ids), tileset.global_ids(Class::Item), out)?;
    write_objects(source, &names, out)?;
    writeln!(out, "</map>")?;
    Ok(picture)
}

fn write_layer(
    source: &mut Source,
    (number, name): (u32, &str),
    plane: impl for<'a> Fn(&'a mut [Option<Id>]) -> Planes<'a>,
    global_ids: &[usize],
    out: &mut impl Write,
) -> Result<()> {
    let [width, height] = source.region.size;
    let mut separator = "";
    write!(out, r#" <layer id="{number}" name="{name}" width="{width}" height="{height}"><data encoding="csv">"#)?;
    source.stream(plane, |_, ids| {
        for (n, id) in ids.iter().enumerate() {
            let line_break = if n.is_multiple_of(width as usize) { "\n" } else { "" };
            write!(out, "{separator}{line_break}{}", id.map_or(0, |id| global_ids[id.index()]))?;
            separator = ",";
        }
        Ok(())
    })?;
    Ok(writeln!(out, "\n </data></layer>")?)
}

/// In a distant view most would be smaller than a tile, and there could be billions.
fn shows_structures(region: Region) -> bool {
    region.stride == 1
}

/// The header needs their number, and memory must not grow with it, so they are read twice.
fn count_objects(source: &mut Source) -> Result<u64> {
    let region = source.region;
    let mut count = 0;
    if shows_structures(region) {
        source.reader().buildings(region, |_| count += 1)?;
    }
    source.stream(
        |ids| Planes::default().with_entity(ids),
        |_, ids| {
            count += ids.iter().flatten().count() as u64;
            Ok(())
        },
    )?;
    Ok(count)
}

fn write_objects(source: &mut Source, names: &[String], out: &mut impl Write) -> Result<()> {
    let region = source.region;
    let mut count = 0_u64;
    let to_pixels = |tiles: f64| tiles * TILE as f64 / f64::from(region.stride);
    let mut open = |out: &mut dyn Write, id: Id, class: &str, place: [i32; 2], inset: f64| {
        let [x, y] = [0, 1].map(|axis| to_pixels(f64::from(place[axis]) - f64::from(region.origin[axis])) + inset);
        count += 1;
        write!(out, r#"  <object id="{count}" name="{}" type="{class}" x="{x}" y="{y}""#, names[id.index()])
    };

    writeln!(out, r#" <objectgroup id="3" name="structures">"#)?;
    // The callback cannot fail, so it keeps the first error for afterwards.
    let mut written = Ok(());
    if shows_structures(region) {
        source.reader().buildings(region, |building| {
            let [width, height] = building.size.map(|side| to_pixels(side.into()));
            let turn = building.rotation.degrees();
            // An object has a `rotation` of its own, so pytmx refuses a property of that name.
            let property = format!(r#"<property name="turn" type="int" value="{turn}"/>"#);
            if written.is_ok() {
                written = open(out, building.structure, "structure", building.origin, 0.0).and_then(|()| {
                    writeln!(out, r#" width="{width}" height="{height}"><properties>{property}</properties></object>"#)
                });
            }
        })?;
    }
    written?;
    writeln!(out, " </objectgroup>\n <objectgroup id=\"4\" name=\"entities\">")?;
    source.stream(
        |ids| Planes::default().with_entity(ids),
        |band, ids| {
            for (place, id) in band.places().zip(ids).filter_map(|(place, &id)| Some((place, id?))) {
                open(out, id, "entity", place, TILE as f64 / 2.0)?;
                writeln!(out, "><point/></object>")?;
            }
            Ok(())
        },
    )?;
    Ok(writeln!(out, " </objectgroup>")?)
}
