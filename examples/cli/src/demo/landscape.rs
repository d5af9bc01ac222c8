use std::path::Path;

use anyhow::{Context, Result};
use lite_automata::{Archetype, Material, MaterialId, Materials, Palette, World, WorldOptions};
use lite_terrain::{Config, Layer, Pocket, Region, SideOptions, SideView, Terrain};

use crate::output::Output;
use crate::terrain::map;
use crate::terrain::source::Source;

/// The map's size in pixels, and the tiles between two.
const MAP: ([u32; 2], u32) = ([960, 540], 4);

/// A world of hills with caves, and the height of its ground in each column.
pub(super) fn generate(size: [u32; 2], seed: u64) -> Result<(World, Vec<i32>)> {
    let mut materials = Materials::default();
    let mut solid =
        |name, colors| materials.add(Material::new(name, Archetype::Solid).with_palette(Palette::from_rgba(colors)));
    let turf = solid("turf", [0x6F_A8_4A_FF, 0x4C_86_3A_FF])?;
    let soil = solid("soil", [0x7A_56_3A_FF, 0x64_45_2F_FF])?;
    let slate = solid("slate", [0x56_5A_68_FF, 0x47_4A_57_FF])?;
    let sandstone = solid("sandstone", [0x8C_7C_68_FF, 0x7C_6C_5A_FF])?;
    let mut world = World::with_materials(size, WorldOptions::default().with_seed(seed), materials)?;

    let pockets = [Pocket::new(26.0).with_amount(0.25), Pocket::new(22.0).with_amount(0.25).with_min_depth(50.0)];
    let view =
        SideView::new(seed, &SideOptions::default().with_relief(58.0).with_wavelength(300.0).with_pockets(pockets))?;
    let bottom = -(size[1] as i32) * 4 / 7;
    let region = Region::new([0, bottom], size);
    let mut layers = vec![Layer::SKY; region.count() as usize];
    view.fill(region, &mut layers)?;
    let table = [
        (Layer::TURF, turf),
        (Layer::SOIL, soil),
        (Layer::stratum(0), MaterialId::STONE),
        (Layer::stratum(1), slate),
        (Layer::stratum(2), sandstone),
        (Layer::pocket(0), MaterialId::WATER),
        (Layer::pocket(1), MaterialId::OIL),
    ];
    for ([x, y], layer) in region.places().zip(layers) {
        let material = table.iter().find(|entry| entry.0 == layer).map_or(MaterialId::AIR, |entry| entry.1);
        world.set([x, y - bottom], if y - bottom < 4 { MaterialId::BEDROCK } else { material })?;
    }
    Ok((world, (0..size[0] as i32).map(|x| view.ground(x) - bottom).collect()))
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
