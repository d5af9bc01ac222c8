//! The finished program of `docs/tutorials/your-own-world.md`. It writes its files into the working folder.

use lite_terrain::{Config, Landscape, Planes, Region, Terrain, Tile};
use std::{error::Error, fs::File};

/// Saves a shaded map with `stride` tiles to a pixel.
fn draw(config: &Config, [x, y]: [i32; 2], stride: i32, path: &str) -> Result<(), Box<dyn Error>> {
    let terrain = Terrain::new(config)?;
    let region = Region::new([x - 320 * stride, y - 200 * stride], [640, 400]).with_stride(stride as u32);
    let mut tiles = vec![Tile::default(); 640 * 400];
    let mut normals = vec![[0.0; 3]; 640 * 400];
    terrain.reader().fill_approximate(region, Planes::default().with_tiles(&mut tiles).with_normal(&mut normals))?;

    let mut pixels = Vec::new();
    for (tile, [east, up, south]) in tiles.iter().zip(normals) {
        let color = match (tile.item, tile.entity) {
            (Some(item), _) if terrain.name(item) == "wall" => [70, 40, 30, 255],
            (Some(_), _) => [215, 180, 130, 255], // floors, fields and roads
            (_, Some(_)) if stride == 1 => [40, 80, 45, 255], // trees and animals
            _ => tile.biome.and_then(|biome| terrain.color(biome)).unwrap_or_default(),
        };
        let is_dry = tile.water_level == tile.height;
        let light = if is_dry { 0.5 + 0.5 * up - 0.3 * (east + south) } else { 1.0 };
        pixels.extend(color[..3].iter().map(|&part| (f32::from(part) * light) as u8));
    }
    let mut encoder = png::Encoder::new(File::create(path)?, 640, 400);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(&pixels)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let config = Config::default().with_seed(1).with_model(Landscape::second());
    draw(&config, [0, 0], 40, "world.png")?;

    use lite_terrain::Picture;
    let sketch = [
        "................",
        "...####.........",
        "..#^^^######....",
        ".##^^#####^^##..",
        ".##^##...##^##..",
        "..####....###...",
        "..#####......#..",
        "...#####....#^#.",
        ".....##......#..",
        "................",
    ];
    let mask = |white: &str| {
        let pixels: Vec<u16> = sketch.concat().chars().map(|c| if white.contains(c) { 65535 } else { 0 }).collect();
        Picture::new([16, 10], pixels).with_tiles_per_pixel(480.0)
    };
    // A range gives the values of black and white. The sea is at 0.
    let landscape = Landscape::second()
        .with_land_guide(mask("#^").with_range([-0.03, 0.06]).with_outside(-0.03))
        .with_uplift_guide(mask("^").with_range([0.15, 1.2]))
        .with_valley_spacing(640)
        .with_mesas(0.0);
    let config = config.with_model(landscape.clone());
    draw(&config, [0, 0], 12, "island.png")?;

    use lite_terrain::{Biome, Scatter};
    let climates = [["tundra", "taiga"], ["grassland", "blossom"], ["savanna", "rainforest"]];
    let blossom = Biome::default()
        .with_color([225, 165, 190, 255])
        .with_scatter(Scatter::new("cherry", 4).with_chance(50.0)) // at least 4 tiles apart
        .with_structure("village", 0.002);
    let config = config.with_model(landscape.with_climate_map(climates)).with_biome("blossom", blossom);
    draw(&config, [0, 0], 12, "biomes.png")?;

    use lite_terrain::{Placement, Shape, Structure};
    let terrain = Terrain::new(&config)?;
    let village = terrain.id("village").ok_or("unknown name")?;
    let [x, y] = terrain.reader().nearest_structure(village, [0, 0], 5000)?.ok_or("no village")?.origin;

    let rows = ["###.......###", "#############", ".#_________#.", ".#_________#.", "######_######", "###.......###"];
    let fort = Structure::new(Shape::from_text(rows, &[('#', "wall"), ('_', "floor")]));
    let config = config.with_structure("fort", fort).with_placement(Placement::new("fort", [x, y + 50]));
    draw(&config, [x, y], 1, "village.png")?;

    use lite_terrain::{Mesh, Patch};
    let mut mesh = Mesh::default();
    Terrain::new(&config)?.reader().mesh(Patch::new([x, y], [64, 64]), &mut mesh)?;
    assert_eq!(mesh.indices.len() / 3, 8192); // triangles
    std::fs::write("world.toml", toml::to_string(&config)?)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The page's first block is a whole program, and each later one goes above its `Ok(())`.
    #[test]
    fn the_tutorial_builds_this_program() {
        let page = include_str!("../../../docs/tutorials/your-own-world.md");
        let blocks: Vec<_> = page.split("```rust").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        let (start, end) = blocks[0].split_at(blocks[0].rfind("Ok(())").unwrap());
        let typed = [start, &blocks[1..].concat(), end].concat();

        let (_, program) = include_str!("your_own_world.rs").split_once('\n').unwrap();
        let (program, _) = program.split_once("#[cfg(test)]").unwrap();
        assert_eq!(typed.split_whitespace().collect::<Vec<_>>(), program.split_whitespace().collect::<Vec<_>>());
    }

    #[test]
    fn the_saved_world_is_the_one_that_the_tutorial_describes() {
        let folder = tempfile::tempdir().unwrap();
        std::env::set_current_dir(&folder).unwrap();
        main().unwrap();

        let config: Config = toml::from_str(&std::fs::read_to_string("world.toml").unwrap()).unwrap();
        let terrain = Terrain::new(&config).unwrap();
        let mut reader = terrain.reader();
        assert!(reader.tile([-720, 240]).height < 0.0, "the sketch has a bay");
        assert!(reader.tile([-2160, -960]).height > 0.1, "the sketch has a range");
        assert!(reader.nearest_biome(terrain.id("blossom").unwrap(), [0, 0], 2000, 64).unwrap().is_some());
        assert_eq!(reader.tile(config.placements[0].origin).item, terrain.id("wall"));
    }
}
