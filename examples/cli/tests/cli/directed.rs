//! `lite terrain` with the second landscape.

use lite_terrain::{Config, Edits, Landscape, Picture, Planes, Region, Terrain, Weights, quantize};

use crate::support::Folder;

const PAINTED: &str =
    "version = 1\n[landscape]\nedition = 2\nguides.land = { picture = 'land.png', tiles_per_pixel = 500 }";

fn png(color: png::ColorType, depth: png::BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

fn raw_heights(reader: &mut lite_terrain::Reader, region: Region) -> Vec<u8> {
    let mut heights = vec![0.0; region.count() as usize];
    reader.fill(region, Planes::default().with_height(&mut heights)).unwrap();
    heights.into_iter().flat_map(|height| quantize(height).to_le_bytes()).collect()
}

#[test]
fn a_picture_of_any_kind_directs_the_land() {
    use png::{BitDepth, ColorType};
    let picture = Picture::new([2, 2], [0, 0xFFFF, 0x5555, 0xAAAA]).with_tiles_per_pixel(500.0);
    let terrain = Terrain::new(&Config::default().with_model(Landscape::second().with_land_guide(picture))).unwrap();
    let wanted = raw_heights(&mut terrain.reader(), Region::new([-400, -400], [20, 20]).with_stride(40));
    let folder = Folder::with("world.toml", PAINTED);
    let export = "terrain --config world.toml --region -400,-400,800,800 --stride 40 --out a.r16";
    assert!(folder.error(export).contains("cannot read the picture land.png"));
    for bytes in [
        png(ColorType::Grayscale, BitDepth::Sixteen, &[0, 0, 255, 255, 85, 85, 170, 170]),
        png(ColorType::Grayscale, BitDepth::Two, &[0b0011_0000, 0b0110_0000]),
        png(ColorType::Rgba, BitDepth::Eight, &[9, 9, 9, 0, 255, 255, 255, 255, 255, 0, 0, 255, 170, 170, 170, 255]),
    ] {
        folder.write("land.png", bytes);
        folder.ok(export);
        assert!(folder.read("a.r16") == wanted);
    }
    folder.write("land.png", "not a picture");
    assert!(folder.error(export).contains("save it as a PNG"));
}

#[test]
fn exports_see_a_preset_and_a_file_of_edits() {
    let mut edits = Edits::default();
    edits.raise([10, 10], 8, 30.0).unwrap();
    let mut reader = Terrain::new(&Config::default().with_model(Landscape::island())).unwrap().reader();
    reader.set_edits(&edits).unwrap();
    let folder = Folder::new();
    folder.write("dug.edits", edits.to_bytes());
    folder.ok("terrain --preset island --edits dug.edits --threads 2 --region 0,0,20,20 --out a.r16");
    assert!(folder.read("a.r16") == raw_heights(&mut reader, Region::new([0, 0], [20, 20])));
    assert!(folder.error("terrain --edits a.r16 --region 0,0,20,20 --out b.r16").contains("do not start with LTED"));
    folder.ok("terrain --preset plain --region 0,0,20,20 --out a.r16");
    let mut plain = Terrain::new(&Config::default().with_model(Landscape::plain())).unwrap().reader();
    assert!(folder.read("a.r16") == raw_heights(&mut plain, Region::new([0, 0], [20, 20])));
    assert!(folder.ok("terrain --edition 2 --print-config").contains("edition = 2"));
    assert!(folder.error("terrain --approximate --region 0,0,9,9 --out a.glb").contains("--approximate"));
}

#[test]
fn splat_maps_hold_each_weight_and_add_up_to_one() {
    let folder = Folder::new();
    let legend =
        folder.ok("terrain --edition 2 --seed 1 --region -1500,-1200,600,400 --stride 4 --format splat --out s.png");
    let terrain = Terrain::new(&Config::default().with_seed(1).with_model(Landscape::second())).unwrap();
    let mut weights = vec![Weights::default(); 150 * 100];
    let region = Region::new([-1500, -1200], [150, 100]).with_stride(4);
    terrain.reader().fill(region, Planes::default().with_weights(&mut weights)).unwrap();
    let mut sums = vec![0; weights.len()];
    for (file, names) in legend.lines().skip(1).filter_map(|line| line.split_once(": ")) {
        let (_, bytes) = folder.png(file);
        for (channel, name) in names.split(", ").enumerate() {
            for ((pixel, weights), sum) in bytes.chunks(4).zip(&weights).zip(&mut sums) {
                assert!((f32::from(pixel[channel]) - 255.0 * weights.of(terrain.id(name).unwrap())).abs() < 2.0);
                *sum += u32::from(pixel[channel]);
            }
        }
    }
    assert!(legend.contains("road") && sums.iter().all(|&sum| sum == 255));
    assert!(weights.iter().any(|weights| weights.ids[1].is_some()));
}
