use anyhow::{Context, Result};
use lite_automata::{MaterialId, Materials, World, WorldOptions};
use lite_kit::land::Land;
use lite_terrain::{Config, Landscape, Pocket, Region, Terrain};

use crate::terrain::map;
use crate::terrain::source::Source;
use lite_kit::output::Output;

/// The map's size in pixels.
const MAP_SIZE: [u32; 2] = [960, 540];
/// The tiles from one of its pixels to the next.
const MAP_STRIDE: u32 = 4;
/// How far to look for a biome, and how far apart, in tiles.
const SEARCH_RADIUS: u32 = 20_000;
const SEARCH_STRIDE: u32 = 256;
/// The rows of bedrock that the world stands on.
const FLOOR_ROWS: i32 = 4;

/// A world of hills with caves, and the height of its ground in each column.
pub(super) fn generate(size: [u32; 2], seed: u64) -> Result<(World, Vec<i32>)> {
    let pockets = [
        (Pocket::new(26.0).with_amount(0.25), MaterialId::WATER),
        (Pocket::new(22.0).with_amount(0.25).with_min_depth(50.0), MaterialId::OIL),
    ];
    let mut materials = Materials::lifelike();
    let land = Land::new(seed, 2, &pockets, &mut materials)?;
    let mut world = World::with_materials(size, WorldOptions::lifelike().with_seed(seed), materials)?;
    // The hills lie around a height of zero. This puts that in the middle of the picture.
    let bottom = -(size[1] as i32) / 2;
    for (place, material) in world.bounds().places().zip(land.materials(Region::new([0, bottom], size))?) {
        world.set(place, if place[1] < FLOOR_ROWS { MaterialId::BEDROCK } else { material })?;
    }
    Ok((world, (0..size[0] as i32).map(|x| land.ground(x) - bottom).collect()))
}

/// Writes a map of the seed's world, from its nearest mountain towards the sea.
pub(super) fn write_map(seed: u64, threads: usize, out: &mut Output) -> Result<Region> {
    let terrain = Terrain::new(&Config::default().with_seed(seed).with_model(Landscape::second()))?;
    let mut reader = terrain.reader();
    let mut nearest = |biome, from| -> Result<[i32; 2]> {
        let biome = terrain.id(biome).context("the landscape lacks a biome")?;
        Ok(reader.nearest_biome(biome, from, SEARCH_RADIUS, SEARCH_STRIDE)?.unwrap_or(from))
    };
    let peak = nearest("rock", [0, 0])?;
    let sea = nearest("ocean", peak)?;
    let origin = [0, 1].map(|axis| {
        let half = (MAP_SIZE[axis] * MAP_STRIDE / 2) as i32;
        // The middle is halfway to the sea, unless that would put the peak near the edge of the map.
        let middle = peak[axis] + ((sea[axis] - peak[axis]) / 2).clamp(-half / 2, half / 2);
        middle - half
    });
    let region = Region::new(origin, MAP_SIZE).with_stride(MAP_STRIDE);
    map::write(&mut Source::new(&terrain, region, threads)?, out)?;
    Ok(region)
}
