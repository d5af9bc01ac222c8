use std::collections::HashSet;

use lite_terrain::{Config, Id, Planes, Region, Terrain, Tile};

use crate::support::Folder;

/// Names that are markup, formulas and separators.
const HOSTILE: &str = r#"{
    "seed": 3, "freq": 9,
    "biomemap": [["<b>&\"é'</b>"], ["=1+1"]],
    "biomes": {"=1+1": {
        "color": "123456",
        "childentities": [{"name": "a,\"b\";]]>", "chance": 5}],
        "structures": [{"name": "'@hut", "chance": 1}]
    }},
    "structures": {"'@hut": {"data": [["-x", 0], [" y", "-x"]]}}
}"#;

fn hostile() -> (Folder, Terrain) {
    (Folder::with("world.json", HOSTILE), Terrain::new(&serde_json::from_str(HOSTILE).unwrap()).unwrap())
}

fn landscape(seed: u64) -> Terrain {
    Terrain::new(&Config::default().with_seed(seed)).unwrap()
}

fn tiles(terrain: &Terrain, region: Region) -> Vec<Tile> {
    let mut tiles = vec![Tile::default(); region.count() as usize];
    terrain.reader().fill(region, Planes::default().with_tiles(&mut tiles)).unwrap();
    tiles
}

#[test]
fn height_maps_have_one_fixed_range_and_round_trip_within_half_a_step() {
    let folder = Folder::new();
    // More than one band of rows.
    assert!(folder.ok("terrain --seed 4 --region -700,-9,1500,400 --out a.R16").contains("-320 to 320 tiles"));
    folder.ok("terrain --seed 4 --region -700,-9,1500,400 --out a.png --format png16 --threads 3");
    let raw: Vec<_> = folder.read("a.R16").as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
    let (size, bytes) = folder.png("a.png");
    assert!(size == [1500, 400] && bytes.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair)).eq(raw.clone()));
    for (sample, tile) in raw.into_iter().zip(tiles(&landscape(4), Region::new([-700, -9], size))) {
        assert!((f64::from(sample) - (f64::from(tile.height) + 1.0) / 2.0 * 65_535.0).abs() <= 0.5 + 1e-9);
    }
}

#[test]
fn csv_holds_every_tile_exactly_and_names_stay_text() {
    let (folder, terrain) = hostile();
    folder.ok("terrain --config world.json --region -30,2147483548,120,100 --stride 2 --out a.csv");
    let mut table = csv::Reader::from_path(folder.path("a.csv")).unwrap();
    assert_eq!(table.headers().unwrap(), vec!["x", "y", "height", "moisture", "biome", "item", "structure", "entity"]);
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    let mut seen = HashSet::new();
    let region = Region::new([-30, 2_147_483_548], [60, 50]).with_stride(2);
    assert_eq!(rows.len(), 3000);
    for ((row, place), tile) in rows.iter().zip(region.places()).zip(tiles(&terrain, region)) {
        assert_eq!([0, 1].map(|n| row[n].parse::<i32>().unwrap()), place);
        assert_eq!([2, 3].map(|n| row[n].parse::<f32>().unwrap()), [tile.height, tile.moisture]);
        for (field, id) in row.iter().skip(4).zip([tile.biome, tile.item, tile.structure, tile.entity]) {
            assert!(!field.starts_with(['=', '+', '-', '@']));
            assert_eq!(field.strip_prefix('\'').unwrap_or(field), id.map_or("", |id| terrain.name(id)));
            seen.extend(id);
        }
    }
    assert_eq!(seen.len(), terrain.names().len());
}

#[test]
fn tiled_reads_the_map_its_tileset_and_its_objects() {
    let (folder, terrain) = hostile();
    folder.ok("terrain --config world.json --region -40,-30,90,70 --out a&b.tmx");
    let map = tiled::Loader::new().load_tmx_map(folder.path("a&b.tmx")).unwrap();
    let region = Region::new([-40, -30], [map.width, map.height]);
    let layers = Vec::from_iter(map.layers());
    assert_eq!(region.size, [90, 70]);
    let all = tiles(&terrain, region);
    let (size, pixels) = folder.png("a&b.tiles.png");
    let image = map.tilesets()[0].image.as_ref().unwrap();
    assert!(image.source == folder.path("a&b.tiles.png") && [image.width as u32, image.height as u32] == size);
    let name = |id: Id| terrain.name(id).to_owned();
    for ([x, y], tile) in region.places().zip(&all) {
        for (layer, id) in layers.iter().zip([tile.biome, tile.item]) {
            let found = layer.as_tile_layer().unwrap().get_tile(x + 40, y + 30);
            let found_name = found.map(|tile| tile.get_tile().unwrap().properties["name"].clone());
            assert_eq!(found_name, id.map(name).map(tiled::PropertyValue::StringValue));
            if id == terrain.id("=1+1") {
                assert_eq!(pixels[found.unwrap().id() as usize * 64..][..4], [0x12, 0x34, 0x56, 255]);
            }
        }
    }
    let objects = |n: usize| -> Vec<_> {
        let place = |x: f32, y: f32| [(x / 16.0).floor() as i32 - 40, (y / 16.0).floor() as i32 - 30];
        layers[n].as_object_layer().unwrap().objects().map(|it| (place(it.x, it.y), it.name.clone())).collect()
    };
    let mut huts = Vec::new();
    terrain.reader().buildings(region, |hut| huts.push((hut.origin, name(hut.structure)))).unwrap();
    let entities: Vec<_> =
        region.places().zip(all).filter_map(|(place, tile)| Some((place, name(tile.entity?)))).collect();
    assert!(!huts.is_empty() && !entities.is_empty() && objects(2) == huts && objects(3) == entities);
    let header = format!(r#"nextobjectid="{}""#, huts.len() + entities.len() + 1);
    assert!(std::fs::read_to_string(folder.path("a&b.tmx")).unwrap().contains(&header));
}

#[test]
fn gltf_reads_meshes_that_cover_the_region() {
    let folder = Folder::new();
    let terrain = landscape(2);
    folder.ok("terrain --seed 2 --region 2000000000,-20,600,40 --stride 2 --out a.glb");
    folder.ok("terrain --seed 2 --region 2000000000,-20,600,40 --stride 2 --out 100%.gltf");
    let [binary, text] = ["a.glb", "100%.gltf"].map(|name| gltf::Gltf::from_slice(&folder.read(name)).unwrap());
    assert!(matches!(text.buffers().next().unwrap().source(), gltf::buffer::Source::Uri("100%25.gltf.bin")));
    assert!(binary.blob == Some(folder.read("100%.gltf.bin")) && binary.nodes().len() == 2);
    let mut reader = terrain.reader();
    let mut triangles = 0;
    for node in binary.default_scene().unwrap().nodes() {
        let ([left, _, top], ..) = node.transform().decomposed();
        let primitive = node.mesh().unwrap().primitives().next().unwrap();
        let data = primitive.reader(|_| binary.blob.as_deref());
        let positions: Vec<_> = data.read_positions().unwrap().collect();
        for (&[x, height, y], normal) in positions.iter().zip(data.read_normals().unwrap()) {
            let surface = reader.surface([2e9 + f64::from(left + x), f64::from(top + y) - 20.0]).unwrap();
            assert_eq!((height, normal), (surface.height * 320.0, surface.normal));
        }
        let bound =
            |pick: fn(f32, f32) -> f32| [0, 1, 2].map(|n| positions.iter().map(|at| at[n]).reduce(pick).unwrap());
        assert_eq!((primitive.bounding_box().min, primitive.bounding_box().max), (bound(f32::min), bound(f32::max)));
        assert_eq!(data.read_colors(0).unwrap().into_rgb_u8().count(), positions.len());
        let indices: Vec<_> = data.read_indices().unwrap().into_u32().collect();
        assert_eq!(indices.iter().max(), Some(&(positions.len() as u32 - 1)));
        triangles += indices.len() / 3;
    }
    assert_eq!(triangles, 2 * 299 * 19);
}

#[test]
fn maps_made_apart_join_exactly_and_water_is_blue() {
    let folder = Folder::new();
    folder.ok("terrain --seed 1 --region -4000,-3000,4000,4000 --stride 20 --out whole.png");
    folder.ok("terrain --seed 1 --region -4000,-1000,4000,2000 --stride 20 --out lower.png");
    let (size, whole) = folder.png("whole.png");
    assert!(size == [200, 200] && whole[200 * 100 * 3..] == folder.png("lower.png").1);
    let terrain = landscape(1);
    let pixels =
        whole.as_chunks::<3>().0.iter().zip(tiles(&terrain, Region::new([-4000, -3000], size).with_stride(20)));
    let sea: Vec<_> = pixels.filter(|(_, tile)| tile.biome == terrain.id("ocean")).collect();
    assert!(sea.len() > 100 && sea.iter().all(|([red, _, blue], _)| *blue > red + 40));
    folder.ok("terrain --region 2147483638,-2147483648,10,10 --stride 3 --out corner.png");
}

#[test]
fn a_printed_config_makes_the_same_world_however_it_is_saved() {
    let folder = Folder::new();
    let printed = folder.ok("terrain --seed 9 --print-config");
    folder.write("windows.TOML", format!("\u{feff}{}", printed.replace('\n', "\r\n")));
    folder.ok("terrain --region 0,0,40,40 --seed 9 --out a.csv");
    folder.ok("terrain --region 0,0,40,40 --config windows.TOML --out b.csv");
    folder.ok("terrain --region 0,0,40,40 --config windows.TOML --seed 8 --out c.csv");
    assert!(folder.read("a.csv") == folder.read("b.csv") && folder.read("a.csv") != folder.read("c.csv"));
}

#[test]
fn mistakes_are_named_and_overwrite_nothing() {
    let folder = Folder::with("a.csv", "precious");
    folder.write("ragged.json", r#"{"biomemap": [["a"], ["a", "b"]]}"#);
    folder.write("typo.toml", "version = 1\n[landscape]\nmountain = 1");
    folder.write("bare.json", "{}");
    folder.write("empty.toml", "");
    for (line, message) in [
        ("--region 0,0,0,5 --out a.csv", "four whole numbers"),
        ("--region 0,0,5 --out a.csv", "four whole numbers"),
        ("--region 2147483647,0,2,2 --out a.csv", "last x is 2147483648"),
        ("--region 0,0,70000,1 --out a.csv", "larger --stride"),
        ("--region 0,0,5,5 --out a.jpg", ".r16"),
        ("--region 0,0,5,5 --out a.csv --threads 0", "thread"),
        ("--region 0,0,5,5 --out a.csv --config ragged.json", "biome_map[1] has 2 cells"),
        ("--region 0,0,5,5 --out a.csv --config typo.toml", "line 3"),
        ("--region 0,0,5,5 --out a.csv --config empty.toml", "it is empty"),
        ("--region 0,0,5,5 --out a.csv --config absent.toml", "cannot load absent.toml"),
        ("--region 0,0,5,5 --out a.tmx --config bare.json", "height only"),
        ("--region 0,0,9,9 --out a.gltf --stride 3", "--stride of 1, 2, 4"),
        ("--region 0,0,60000,60000 --out a.glb", "4 GB"),
    ] {
        let error = folder.error(&format!("terrain {line}"));
        assert!(error.contains(message), "{line}: {error}");
    }
    assert_eq!(folder.text("a.csv"), "precious");
}
