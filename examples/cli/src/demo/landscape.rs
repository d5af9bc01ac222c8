use std::path::Path;

use anyhow::{Context, Result};
use lite_automata::{MaterialId, Materials, World, WorldOptions};
use lite_kit::land::Land;
use lite_terrain::{Config, Pocket, Region, Terrain};

use crate::terrain::map;
use crate::terrain::source::Source;
use lite_kit::output::Output;

/// The map's size in pixels, and the tiles between two.
const MAP: ([u32; 2], u32) = ([960, 540], 4);

/// A world of hills with caves, and the height of its ground in each column.
pub(super) fn generate(size: [u32; 2], seed: u64) -> Result<(World, Vec<i32>)> {
    let pockets = [
        (Pocket::new(26.0).with_amount(0.25), MaterialId::WATER),
        (Pocket::new(22.0).with_amount(0.25).with_min_depth(50.0), MaterialId::OIL),
    ];
    let mut materials = Materials::default();
    let land = Land::new(seed, &pockets, &mut materials)?;
    let mut world = World::with_materials(size, WorldOptions::default().with_seed(seed), materials)?;
    let bottom = -(size[1] as i32) * 4 / 7;
    for (place, material) in world.bounds().places().zip(land.materials(Region::new([0, bottom], size))?) {
        world.set(place, if place[1] < 4 { MaterialId::BEDROCK } else { material })?;
    }
    Ok((world, (0..size[0] as i32).map(|x| land.ground(x) - bottom).collect()))
}

/// Writes a map of the seed's world, from its nearest mountain towards the sea.
pub(super) fn write_map(seed: u64, threads: usize, path: &Path) -> Result<Region> {
    let (terrain, mut out) = (Terrain::new(&Config::default().with_seed(seed))?, Output::create(path)?);
    let (mut reader, (size, stride)) = (terrain.reader(), MAP);
    let mut nearest = |biome, from| -> Result<[i32; 2]> {
        let biome = terrain.id(biome).context("the landscape lacks a biome")?;
        Ok(reader.nearest_biome(biome, from, 20_000, 256)?.unwrap_or(from))
    };
    let peak = nearest("rock", [0, 0])?;
    let sea = nearest("ocean", peak)?;
    let half = size.map(|side| (side * stride / 2) as i32);
    let origin = [0, 1].map(|n| peak[n] + ((sea[n] - peak[n]) / 2).clamp(-half[n] / 2, half[n] / 2) - half[n]);
    let region = Region::new(origin, size).with_stride(stride);
    map::write(&mut Source::new(&terrain, region, threads)?, &mut out)?;
    out.finish()?;
    Ok(region)
}
