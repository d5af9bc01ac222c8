//! Exporting a Tiled map again, over a tileset that an artist has painted.

use std::collections::BTreeMap;

use crate::support::Folder;

const EXPORT: &str = "terrain --config world.toml --region 0,0,40,40 --out a.tmx";
const PICTURE: &str = "a.tiles.png";
const WIDTH: usize = 256;

/// Writes a config with these biomes, from the highest to the lowest.
fn set_biomes(folder: &Folder, biomes: &[(&str, &str)]) {
    let map: Vec<_> = biomes.iter().map(|(name, _)| [name]).collect();
    let colors: String = biomes.iter().map(|(name, color)| format!("biomes.{name:?}.color = '{color}'\n")).collect();
    folder.write("world.toml", format!("version = 1\nformula = {{ wavelength = 2, biome_map = {map:?} }}\n{colors}"));
}

fn exported(biomes: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    set_biomes(&folder, biomes);
    folder.ok(EXPORT);
    folder
}

fn load(folder: &Folder) -> tiled::Map {
    tiled::Loader::new().load_tmx_map(folder.path("a.tmx")).unwrap()
}

fn name(tile: &tiled::Tile) -> String {
    let tiled::PropertyValue::StringValue(name) = &tile.properties["name"] else { panic!("a name is text") };
    name.clone()
}

/// The names of the tiles as `NUMBER NAME`, in the order of their numbers.
fn numbering(folder: &Folder) -> String {
    let map = load(folder);
    let named = map.tilesets()[0].tiles().filter(|(_, tile)| !tile.properties.is_empty());
    let tiles: BTreeMap<_, _> = named.map(|(id, tile)| (id, name(&tile))).collect();
    tiles.iter().map(|(id, name)| format!("{id} {name}")).collect::<Vec<_>>().join(", ")
}

fn save(folder: &Folder, color: png::ColorType, depth: png::BitDepth, size: [u32; 2], bytes: &[u8]) {
    let mut encoder = png::Encoder::new(std::fs::File::create(folder.path(PICTURE)).unwrap(), size[0], size[1]);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == png::ColorType::Indexed {
        encoder.set_palette([9, 8, 7, 6, 5, 4].as_slice());
    }
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
}

/// Changes the last pixel of some squares in the first row.
fn paint(folder: &Folder, squares: &[usize]) -> Vec<u8> {
    let (size, mut pixels) = folder.png(PICTURE);
    for square in squares {
        pixels[(15 * WIDTH + square * 16 + 15) * 4..][..4].copy_from_slice(&[1, 2, 3, 200]);
    }
    save(folder, png::ColorType::Rgba, png::BitDepth::Eight, size, &pixels);
    pixels
}

fn square(pixels: &[u8], number: usize) -> Vec<u8> {
    pixels.chunks(WIDTH * 4).take(16).flat_map(|row| &row[number * 64..][..64]).copied().collect()
}

#[test]
fn painted_tiles_stay_and_every_tile_keeps_its_number() {
    let folder = exported(&[("hill", "#111111"), ("<&> ", "#222222"), ("sea", "#333333")]);
    let painted = paint(&folder, &[0, 1, 3]);
    let saved = folder.read(PICTURE);
    folder.ok(EXPORT);
    assert!(folder.read(PICTURE) == saved, "a picture that needs no change is left alone");

    // One biome comes, one goes, and two change colour, of which only one is painted.
    set_biomes(&folder, &[("snow", "#ffffff"), ("hill", "#444444"), ("sea", "#555555")]);
    folder.ok(EXPORT);
    assert_eq!(numbering(&folder), "0 hill, 1 <&> , 2 sea, 4 snow");
    let (_, pixels) = folder.png(PICTURE);
    assert!([0, 1, 3].iter().all(|&number| square(&pixels, number) == square(&painted, number)));
    assert_eq!([2, 4].map(|n| square(&pixels, n)), [[0x55, 0x55, 0x55, 255].repeat(256), [255; 4].repeat(256)]);

    // The layers use those numbers.
    let fresh = exported(&[("snow", "#ffffff"), ("hill", "#444444"), ("sea", "#555555")]);
    let [ours, expected] = [&folder, &fresh].map(|folder| {
        let map = load(folder);
        let layer = map.get_layer(0).unwrap().as_tile_layer().unwrap();
        (0..1600).map(|n| name(&layer.get_tile(n % 40, n / 40).unwrap().get_tile().unwrap())).collect::<Vec<_>>()
    });
    assert!(ours == expected && ours.contains(&"snow".into()) && ours.contains(&"sea".into()));

    // The biome that went finds its tile again, and a lost picture is drawn anew with the same numbers.
    set_biomes(&folder, &[("<&> ", "#222222")]);
    folder.ok(EXPORT);
    assert!(folder.png(PICTURE).1 == pixels);
    std::fs::remove_file(folder.path(PICTURE)).unwrap();
    folder.ok(EXPORT);
    assert_eq!(numbering(&folder), "0 hill, 1 <&> , 2 sea, 4 snow");
    assert_eq!(square(&folder.png(PICTURE).1, 1), [0x22, 0x22, 0x22, 255].repeat(256));
}

#[test]
fn a_picture_of_any_kind_keeps_its_pixels_as_it_grows() {
    use png::{BitDepth, ColorType};
    for (color, depth, saved, kept) in [
        (ColorType::Rgb, BitDepth::Eight, &[1, 2, 3][..], &[1, 2, 3, 255][..]),
        (ColorType::Indexed, BitDepth::Eight, &[1], &[6, 5, 4, 255]),
        (ColorType::Grayscale, BitDepth::Eight, &[7], &[7, 7, 7, 255]),
        (ColorType::GrayscaleAlpha, BitDepth::Sixteen, &[1, 2, 3, 4], &[1, 2, 1, 2, 1, 2, 3, 4]),
    ] {
        let folder = exported(&[("sea", "#333333")]);
        save(&folder, color, depth, [256, 16], &saved.repeat(WIDTH * 16));
        set_biomes(&folder, &[("hill", "#ffffff"), ("sea", "#333333")]);
        folder.ok(EXPORT);
        let (size, pixels) = folder.png(PICTURE);
        let (old, new) = pixels.split_at(pixels.len() / 2);
        assert!(size == [256, 32] && old == kept.repeat(WIDTH * 16), "{color:?}");
        assert!(new[..16 * kept.len()].iter().all(|&byte| byte == 255));
        assert_eq!(numbering(&folder), "0 sea, 16 hill");
    }
}

#[test]
fn a_map_without_placeholders_or_saved_by_tiled_still_names_its_tiles() {
    let folder = exported(&[("hill", "#111111"), ("sea", "#333333")]);
    let before = folder.png(PICTURE).1;
    let map = r#"<?xml version="1.0" encoding="UTF-8"?>
        <map><tileset firstgid="1" source="props.tsx"/><tileset firstgid="9"><image source='a.tiles.png'/>
         <tile id="0" type="biome"><properties><property name="name" value="hill"/></properties></tile>
         <tile id="1" class="biome">
          <properties> <property name="name" value="s&#101;a"></property> </properties>
          <objectgroup><object><properties><property name="name" value="hitbox"/></properties></object></objectgroup>
         </tile>
        </tileset><layer/></map>"#;
    folder.write("a.tmx", format!("\u{feff}{}", map.replace('\n', "\r\n")));
    set_biomes(&folder, &[("sea", "#000000"), ("hill", "#000000")]);
    folder.ok(EXPORT);
    assert!(numbering(&folder) == "0 hill, 1 sea" && folder.png(PICTURE).1 == before);
}

#[test]
fn what_would_lose_paint_is_refused() {
    let folder = exported(&[("hill", "#111111"), ("sea", "#333333")]);
    let map = folder.text("a.tmx");
    std::fs::remove_file(folder.path("a.tmx")).unwrap();
    folder.ok(EXPORT);
    assert_eq!(folder.text("a.tmx"), map, "a picture that nobody has painted needs no map");

    paint(&folder, &[1]);
    let painted = folder.read(PICTURE);
    for (text, message) in [
        ("", "put the map back"),
        (&map[..map.find("</tileset>").unwrap()], "put the map back"),
        ("<map></tile>", "must name the tiles of a.tiles.png"),
        (&map.replace(r#"tile id="1""#, r#"tile id="99999999999""#), "a tile has a bad id"),
    ] {
        folder.write("a.tmx", text);
        let error = folder.error(EXPORT);
        assert!(error.contains(message) && folder.read(PICTURE) == painted && folder.text("a.tmx") == text, "{error}");
    }
    folder.write("a.tmx", &map);
    save(&folder, png::ColorType::Grayscale, png::BitDepth::Eight, [512, 32], &[0; 512 * 32]);
    assert!(folder.error(EXPORT).contains("it is 512 by 32 pixels; make it 256 wide"));
    folder.write(PICTURE, "not a picture");
    assert!(folder.error(EXPORT).contains("cannot add to a.tiles.png"));
}
