//! The second landscape.

use std::hint::black_box;

use lite_terrain::{Config, Edits, Guide, Id, Landscape, Mesh, Patch, Picture, Planes, Reader, Region, Terrain, Tile};

use super::terrain::{fill, record};
use crate::{Goldens, Torture};

fn reader(landscape: Landscape) -> Reader {
    Terrain::new(&Config::default().with_seed(1).with_model(landscape).with_cache_bytes(100_000)).unwrap().reader()
}

fn directed() -> Landscape {
    let picture = Picture::new([3, 2], [9000, 65_535, 40_000, 50_000, 60_000, 0]).with_tiles_per_pixel(700.0);
    let rain = Guide::from_fn(|[x, _], rain| rain + (x / 4000.0) as f32);
    Landscape::second().with_land_guide(picture).with_rain_guide(rain)
}

fn edits([x, y]: [i32; 2]) -> Edits {
    let mut edits = Edits::default();
    edits.raise([x, y], 30, -40.0).unwrap();
    edits.flatten([x + 20, y], 15, 0.05).unwrap();
    edits.paint([x, y + 20], 12, "forest").unwrap();
    edits.remove_entity([x + 1, y + 21]).unwrap();
    edits
}

fn approximate(reader: &mut Reader, region: Region) -> Vec<Tile> {
    let mut tiles = vec![Tile::default(); region.count() as usize];
    reader.fill_approximate(region, Planes::default().with_tiles(&mut tiles)).unwrap();
    tiles
}

pub(super) fn goldens(goldens: &mut Goldens) {
    for (name, landscape) in
        [("island", Landscape::island()), ("desert", Landscape::desert()), ("directed", directed())]
    {
        let region = Region::new([-1200; 2], [32, 32]).with_stride(40);
        record(goldens, &format!("second_{name}"), &approximate(&mut reader(landscape), region));
    }
    let mut reader = reader(Landscape::second());
    let terrain = reader.terrain().clone();
    let continent = Region::new([-12_000; 2], [64, 64]).with_stride(256);
    record(goldens, "second_continent", &approximate(&mut reader, continent));
    record(goldens, "second_mountains", &fill(&mut reader, Region::new([10_800, 4300], [40, 40]).with_stride(23)));
    record(goldens, "second_far", &fill(&mut reader, Region::new([i32::MAX - 49, i32::MIN], [50, 40])));

    // A village with its roads, read in two ways.
    let village = reader.nearest_structure(terrain.id("village").unwrap(), [-1500, -900], 5000).unwrap().unwrap();
    let near = Region::new(village.origin.map(|at| at - 30), [100, 90]);
    record(goldens, "second_village", &fill(&mut reader, near));
    record(goldens, "second_village", &near.places().map(|place| reader.tile(place)).collect::<Vec<_>>());
    let mut lines = Vec::new();
    let valley = Region::new([-1800, -1400], [900, 900]);
    reader.rivers(valley, |reach| lines.extend(terrain.course(&reach))).unwrap();
    reader.roads(valley, |road| lines.extend(road.points)).unwrap();
    goldens.hash("second_rivers_and_roads", lines.as_flattened());
    goldens.hash("second_spawn", &reader.spawn([0, 3000], 20_000).unwrap().unwrap());

    reader.set_edits(&edits(near.origin)).unwrap();
    let patch = Patch::new(near.origin.map(|at| at - 64), [128, 128]).with_lod(2).with_water(true).with_weights(true);
    let mut mesh = Mesh::default();
    reader.mesh_approximate(patch, &mut mesh).unwrap();
    let mut numbers = [mesh.positions, mesh.normals, mesh.water.positions].concat().concat();
    numbers.extend(mesh.weights.iter().flat_map(|weights| weights.shares));
    reader.entities_approximate(patch.vertices().unwrap(), |entity| numbers.push(entity.height)).unwrap();
    goldens.hash("second_mesh_vertices", &numbers);
    goldens.hash("second_mesh_indices", &[mesh.indices, mesh.water.indices].concat());
}

pub(super) fn hot_paths(torture: &mut Torture) {
    let mut reader = reader(directed());
    let terrain = reader.terrain().clone();
    let edits = [edits([0, 0]), edits([200, -200])];
    let house: Id = terrain.id("house").unwrap();
    let mut mesh = Mesh::with_capacity([8, 8]);
    let mut calls = 0;
    // Every call reads new ground, so that caches miss and evict.
    torture.run("second landscape", || {
        let at = Region::new([calls * 100, -calls * 100], [16, 16]);
        calls += 1;
        reader.set_edits(&edits[calls as usize % 2]).unwrap();
        black_box(reader.tile(at.origin));
        let lod = calls as u32 % 8;
        let patch = Patch::new(at.origin, [8 << lod; 2]).with_lod(lod).with_water(true).with_weights(true);
        reader.mesh_approximate(patch, &mut mesh).unwrap();
        reader.mesh(Patch::new(at.origin, [8, 8]).with_water(true).with_weights(true), &mut mesh).unwrap();
        reader.entities(at, |entity| _ = black_box(entity)).unwrap();
        reader.entities_approximate(at.with_stride(4), |entity| _ = black_box(entity)).unwrap();
        reader.roads(at, |road| _ = black_box(road)).unwrap();
        let mut last = None;
        reader.rivers(at.with_stride(20), |reach| last = Some(reach)).unwrap();
        black_box(last.and_then(|reach| reader.downstream(&reach)));
        black_box((reader.spawn(at.origin, 100).unwrap(), reader.nearest_structure(house, at.origin, 100).unwrap()));
    });
}
