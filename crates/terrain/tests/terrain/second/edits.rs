//! What players change.

use lite_terrain::{Config, Edits, Formula, Mesh, Patch, Planes, Region, ThreadPool, Tile, fill_parallel};

use super::{SCALE, around, pairs, reaches, world};
use crate::support::{build, square, tiles};

const FIXTURE: &[u8] = include_bytes!("../../../../../goldens/terrain/fixtures/edits-v1.bin");

fn read(reader: &mut lite_terrain::Reader, region: Region) -> Vec<Tile> {
    let mut all = vec![Tile::default(); region.count() as usize];
    reader.fill(region, Planes::default().with_tiles(&mut all)).unwrap();
    all
}

#[test]
fn tiles_surfaces_and_meshes_of_every_level_see_a_hill() {
    for terrain in [world(1), build(&Config::default()), build(&Config::new(Formula::default()))] {
        let mut reader = terrain.reader();
        let center = [-1024, -1024];
        let see = |reader: &mut lite_terrain::Reader| {
            let scale = terrain.height_scale();
            let mut seen =
                vec![reader.tile(center).height * scale, reader.surface([-1024.0; 2]).unwrap().height * scale];
            let mut mesh = Mesh::default();
            for patch in (0..9).map(|lod| Patch::new(center, [2 << lod; 2]).with_lod(lod)) {
                reader.mesh(patch, &mut mesh).unwrap();
                seen.push(mesh.positions[0][1]);
                reader.mesh_approximate(patch, &mut mesh).unwrap();
                seen.push(mesh.positions[0][1]);
            }
            seen
        };
        let before = see(&mut reader);
        let mut edits = Edits::default();
        let changed = edits.raise(center, 20, 7.0).unwrap();
        reader.set_edits(&edits).unwrap();
        assert!(see(&mut reader).iter().zip(&before).all(|(after, before)| (after - before - 7.0).abs() < 1e-3));

        // Nothing else has moved, and taking the edits off brings the old ground back.
        let wide = square([-1064; 2], 80);
        let inside: Vec<_> = changed.places().collect();
        for ((place, old), new) in wide.places().zip(tiles(&terrain, wide)).zip(read(&mut reader, wide)) {
            assert!(old == new || inside.contains(&place));
        }
        reader.set_edits(&Edits::default()).unwrap();
        assert_eq!(see(&mut reader), before);
    }
}

#[test]
fn paint_brings_its_plants_and_a_removed_one_is_gone() {
    let terrain = world(1);
    let mut reader = terrain.reader();
    let center = reader.spawn([-1000, -1000], 9000).unwrap().unwrap();
    let mut edits = Edits::default();
    let region = edits.paint(center, 30, "rainforest").unwrap();
    reader.set_edits(&edits).unwrap();
    let kapoks = |reader: &mut lite_terrain::Reader| {
        let mut all = [Vec::new(), Vec::new()];
        reader.entities(region, |entity| all[0].push(entity)).unwrap();
        reader.entities_approximate(region, |entity| all[1].push(entity)).unwrap();
        all.map(|list| Vec::from_iter(list.into_iter().filter(|entity| terrain.name(entity.id) == "kapok")))
    };
    let before = kapoks(&mut reader);
    assert!(before[0].len() > 20);
    assert_eq!(reader.nearest_biome(terrain.id("rainforest").unwrap(), center, 50, 1), Ok(Some(center)));
    let felled = before[0][5];
    edits.remove_entity(felled.place).unwrap();
    reader.set_edits(&edits).unwrap();
    assert_eq!(reader.tile(felled.place).entity, None);
    assert!(kapoks(&mut reader).iter().zip(before).all(|(after, before)| after.len() == before.len() - 1));

    // Readers that disagree cannot share a fill, and an unknown biome changes nothing.
    let mut readers = [reader, terrain.reader()];
    assert!(fill_parallel(&ThreadPool::new(1).unwrap(), &mut readers, region, Planes::default()).is_err());
    let mut wrong = edits.clone();
    wrong.paint(center, 1, "oak").unwrap();
    assert_eq!(
        readers[0].set_edits(&wrong).unwrap_err().to_string(),
        "the edits paint \"oak\"; add that biome to the config"
    );
    assert_eq!(readers[0].edits(), &edits);
}

#[test]
fn digging_beside_a_river_leaves_it_in_its_banks_and_a_deep_pit_floods() {
    let terrain = world(1);
    let mut reader = terrain.reader();
    let river =
        reaches(&terrain, square([0, -2000], 4000)).into_iter().find(|reach| reach.levels[1] * SCALE > 20.0).unwrap();
    let middle = terrain.course(&river)[4];
    let mut edits = Edits::default();
    edits.raise(middle.map(|at| at as i32), 40, -8.0).unwrap();
    let pit = reader.spawn([-3000, -1000], 9000).unwrap().unwrap();
    edits.flatten(pit, 4, -0.01).unwrap();
    reader.set_edits(&edits).unwrap();
    let all = read(&mut reader, around(middle, 100));
    assert!(all != tiles(&terrain, around(middle, 100)));
    for [wet, dry] in pairs(100).flat_map(|[a, b]| [[all[a], all[b]], [all[b], all[a]]]) {
        assert!(wet.water_level == wet.height || dry.water_level > dry.height || dry.height >= wet.water_level);
    }
    let tile = reader.tile(pit);
    assert_eq!((tile.height, tile.water_level, tile.biome), (-0.01, 0.0, terrain.id("ocean")));
}

#[test]
fn ground_that_is_raised_out_of_a_steep_stream_holds_the_water_above_it() {
    let terrain = world(1);
    let mut reader = terrain.reader();
    let fall = |reach: &lite_terrain::Reach| reach.levels[0] - reach.levels[1];
    let all = reaches(&terrain, square([-9000, -7500], 6000));
    let steepest = all.iter().max_by(|a, b| fall(a).total_cmp(&fall(b))).unwrap();
    for middle in terrain.course(steepest) {
        let center = middle.map(|at| at.round() as i32);
        let mut edits = Edits::default();
        edits.flatten(center, 2, terrain.reader().tile(center).water_level + 0.01 / SCALE).unwrap();
        reader.set_edits(&edits).unwrap();
        let all = read(&mut reader, around(middle, 12));
        for [wet, dry] in pairs(12).flat_map(|[a, b]| [[all[a], all[b]], [all[b], all[a]]]) {
            let is_held = dry.water_level > dry.height || (wet.water_level - dry.height) * SCALE <= 1.0;
            assert!(wet.water_level == wet.height || is_held, "near {center:?}");
        }
    }
}

#[test]
fn the_fixture_opens_and_damage_is_refused() {
    let mut edits = Edits::default();
    edits.raise([-5, 7], 12, -2.5).unwrap();
    edits.paint([i32::MAX, 0], 3, "rock").unwrap();
    edits.flatten([100, -200], 4096, 0.125).unwrap();
    edits.remove_entity([3, -4]).unwrap();
    assert_eq!(Edits::from_bytes(FIXTURE).as_ref(), Ok(&edits));
    assert_eq!(edits.to_bytes(), FIXTURE);
    for n in 0..FIXTURE.len() {
        let mut flipped = FIXTURE.to_vec();
        flipped[n] ^= 0x10;
        assert!(Edits::from_bytes(&FIXTURE[..n]).is_err() && Edits::from_bytes(&flipped).is_err());
    }
    let unchanged = edits.clone();
    let refused = [edits.raise([0, 0], 0, 1.0), edits.raise([0, 0], 1, f32::NAN), edits.flatten([0, 0], 1, 30.0)];
    assert!(refused.iter().all(Result::is_err) && edits.paint([0, 0], 5000, "ash").is_err() && edits == unchanged);
}
