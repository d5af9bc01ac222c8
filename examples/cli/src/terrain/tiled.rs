//! A map for the Tiled editor: tile layers of biomes and items, and object layers of structures and entities.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lite_terrain::{Id, Planes, Region};

use super::source::Source;
use lite_kit::map::Palette;
use lite_kit::output::Output;
use lite_kit::picture::write_png;

/// The side of a tile in pixels, and the tiles in a row of the tileset.
const TILE: usize = 16;
const COLUMNS: usize = 16;

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub(super) fn write(source: &mut Source, path: &Path, out: &mut impl Write) -> Result<()> {
    let terrain = source.terrain.clone();
    let Region { origin: [x, y], size: [width, height], stride, .. } = source.region;
    ensure!(!terrain.is_height_only(), "a Tiled map shows biomes, and the config has height only; give it a biome map");
    let picture_path = path.with_extension("tiles.png");
    let picture_name =
        picture_path.file_name().and_then(|name| name.to_str()).filter(|name| !name.contains(char::is_control));
    let picture_name = escape(picture_name.context("the name cannot be written in XML; use plain text")?);
    let mut picture = Output::create(&picture_path)?;
    let names: Vec<_> = terrain.names().map(escape).collect();

    // 1. The tileset's picture: a square of one colour for each biome and item.
    let palette = Palette::new(&terrain);
    let biomes = terrain.biomes().map(|id| (id, "biome", palette.biome(Some(id))));
    let tiles: Vec<_> = biomes.chain(terrain.items().map(|id| (id, "item", palette.thing(id)))).collect();
    let size = [COLUMNS * TILE, tiles.len().div_ceil(COLUMNS) * TILE];
    let pixel = |index: usize| {
        let column = index % size[0] / TILE;
        let row = index / size[0] / TILE;
        let tile = tiles.get(row * COLUMNS + column);
        tile.map_or([0; 4], |&(_, _, [red, green, blue])| [red, green, blue, 255])
    };
    write_png(&mut picture, size.map(|side| side as u32), &(0..size[0] * size[1]).flat_map(pixel).collect::<Vec<_>>())?;

    // 2. The header. The region is read four times: to count the objects, for two layers, and to list the objects.
    source.expect_passes(4);
    let next_object = count_objects(source)? + 1;
    let tile_size = format!(r#"tilewidth="{TILE}" tileheight="{TILE}""#);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(out, r#"<map version="1.10" orientation="orthogonal" renderorder="right-down" infinite="0" "#)?;
    writeln!(out, r#"width="{width}" height="{height}" {tile_size} nextlayerid="5" nextobjectid="{next_object}">"#)?;
    writeln!(out, " <properties>")?;
    for (name, value) in
        [("x", x), ("y", y), ("stride", stride.try_into().context("Tiled's numbers end at 2^31; lower --stride")?)]
    {
        writeln!(out, r#"  <property name="{name}" type="int" value="{value}"/>"#)?;
    }
    writeln!(out, " </properties>")?;

    // 3. The tileset. Layers refer to a tile by its place there plus one, since 0 is no tile.
    let count = size[1] / TILE * COLUMNS;
    writeln!(out, r#" <tileset firstgid="1" name="terrain" {tile_size} tilecount="{count}" columns="{COLUMNS}">"#)?;
    writeln!(out, r#"  <image source="{picture_name}" width="{}" height="{}"/>"#, size[0], size[1])?;
    let mut global_ids = [vec![0; names.len()], vec![0; names.len()]];
    for (local, &(id, class, _)) in tiles.iter().enumerate() {
        global_ids[usize::from(class == "item")][id.index()] = local + 1;
        let property = format_args!(r#"<property name="name" value="{}"/>"#, names[id.index()]);
        writeln!(out, r#"  <tile id="{local}" type="{class}"><properties>{property}</properties></tile>"#)?;
    }
    writeln!(out, " </tileset>")?;

    // 4. The layers.
    write_layer(source, (1, "biomes"), |ids| Planes::default().with_biome(ids), &global_ids[0], out)?;
    write_layer(source, (2, "items"), |ids| Planes::default().with_item(ids), &global_ids[1], out)?;
    write_objects(source, &names, out)?;
    writeln!(out, "</map>")?;
    out.flush()?;
    picture.finish()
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
            let property = format!(r#"<property name="rotation" type="int" value="{turn}"/>"#);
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
