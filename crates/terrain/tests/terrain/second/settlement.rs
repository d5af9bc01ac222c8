//! Structures, roads, scatter and the place to start.

use lite_terrain::{Biome, Config, Formula, Landscape, Placement, Region, Road, Scatter, Terrain};

use super::{SCALE, SEEDS, around, distance, world};
use crate::support::{build, buildings, heights, mean, square, tiles};

/// Some miles of mild, hilly land.
fn countryside(seed: u64) -> Config {
    let mild = |value| lite_terrain::Guide::from_fn(move |_, _| value);
    let landscape = Landscape::second().with_land(0.7).with_rain_guide(mild(0.1)).with_temperature_guide(mild(0.3));
    Config::default().with_seed(seed).with_model(landscape.with_plains(0.0))
}

fn roads(terrain: &Terrain, region: Region) -> Vec<Road> {
    let mut all = Vec::new();
    terrain.reader().roads(region, |road| all.push(*road)).unwrap();
    all
}

#[test]
fn structures_stand_on_dry_level_ground() {
    for seed in SEEDS {
        let terrain = build(&countryside(seed));
        let all = buildings(&terrain, square([0, 0], 2000));
        assert!(all.len() > 20);
        let mut reader = terrain.reader();
        for building in all {
            let level = reader.tile(building.origin).height;
            for place in Region::new(building.origin, building.size).places() {
                let tile = reader.tile(place);
                assert_eq!((tile.height, tile.water_level, tile.structure), (level, level, Some(building.structure)));
            }
        }
    }
}

#[test]
fn a_placement_levels_a_mountainside_unless_it_is_told_not_to() {
    let peak = super::relief::highest(&world(1), square([-16_000; 2], 125).with_stride(256));
    let mut config = Config::default().with_seed(1).with_model(Landscape::second());
    config.placements.push(Placement::new("village", peak));
    let span = |config: &Config| {
        let all = heights(&build(config), square(peak, 20));
        (all.iter().copied().fold(-1.0, f32::max) - all.iter().copied().fold(1.0, f32::min)) * SCALE
    };
    assert_eq!(span(&config), 0.0);
    config.structures.get_mut("village").unwrap().level_ground = false;
    assert!(span(&config) > 3.0);
}

#[test]
fn roads_join_villages_avoid_slopes_and_bridge_rivers() {
    let mut bridges = 0;
    for seed in SEEDS {
        let terrain = build(&countryside(seed));
        let natural = build(&Config::new(countryside(seed).model).with_seed(seed));
        let [village, road_item, bridge] = ["village", "road", "bridge"].map(|name| terrain.id(name));
        let all = roads(&terrain, square([0, 0], 2500));
        assert!(all.len() > 10, "seed {seed}: {}", all.len());
        let mut reader = terrain.reader();
        let mut ground = natural.reader();
        // The squared slopes of the ground along the roads, and along straight lines between their ends.
        let mut effort = [0.0; 2];
        for road in all.iter().step_by(all.len() / 10) {
            let [first, .., last] = road.points;
            let tile_of = |point: [f64; 2]| point.map(|at| at.round() as i32);
            assert!([first, last].iter().all(|&end| reader.tile(tile_of(end)).structure == village));
            for (&[from, to], n) in road.points.array_windows().zip(0..) {
                for share in [0.0, 0.3, 0.6] {
                    let tile = reader.tile(tile_of([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)));
                    let wanted = if tile.water_level > tile.height { bridge } else { road_item };
                    assert!(tile.entity.is_none() && (tile.item == wanted || tile.structure == village), "{tile:?}");
                    bridges += usize::from(tile.item == bridge);
                }
                let straight = [n, n + 1]
                    .map(|n| [0, 1].map(|axis| first[axis] + (last[axis] - first[axis]) * f64::from(n) / 32.0));
                for (effort, [from, to]) in effort.iter_mut().zip([[from, to], straight]) {
                    let rise =
                        f64::from((ground.surface(to).unwrap().height - ground.surface(from).unwrap().height) * SCALE);
                    *effort += rise * rise / distance(from, to);
                }
            }
        }
        assert!(effort[0] < 0.9 * effort[1], "seed {seed}: {effort:?}");
    }
    assert!(bridges > 0);
    let without = Config::default().with_seed(1).with_model(Landscape::second().with_land(0.7).with_roads(""));
    assert!(roads(&build(&without), square([0, 0], 2500)).is_empty());
}

#[test]
fn scatter_keeps_to_its_limits() {
    let peak = super::relief::highest(&world(1), square([-16_000; 2], 125).with_stride(256));
    let mut config = Config::new(Landscape::second().with_erosion(0.0)).with_seed(1);
    let band = Scatter::new("band", 5).with_min_height(0.3_f32).with_max_height(0.4_f32);
    let life = Biome::default().with_scatter(band).with_scatter(Scatter::new("gentle", 6).with_max_slope(0.4_f32));
    for biome in ["rock", "snow", "tundra", "taiga"] {
        config = config.with_biome(biome, life.clone());
    }
    let terrain = build(&config);
    let mut reader = terrain.reader();
    let mut all = Vec::new();
    reader.entities(around(peak.map(f64::from), 900), |entity| all.push(entity)).unwrap();
    let (band, gentle): (Vec<lite_terrain::Entity>, _) =
        all.iter().partition(|entity| terrain.name(entity.id) == "band");
    assert!(band.len() > 100 && band.iter().all(|entity| (0.3..=0.4).contains(&entity.height)));
    let mut is_steep = |[x, y]: [i32; 2]| {
        let mut rise = |[i, j]: [i32; 2]| reader.tile([x + i, y + j]).height - reader.tile([x - i, y - j]).height;
        u8::from(rise([12, 0]).hypot(rise([0, 12])) * SCALE / 24.0 > 0.55)
    };
    assert!(gentle.len() > 100 && mean(gentle.iter().map(|entity| is_steep(entity.place))) < 0.02);
    assert!(mean(band.iter().map(|entity| is_steep(entity.place))) > 0.5);
}

#[test]
fn a_limit_of_slope_is_in_tiles_at_any_height_scale() {
    let peak = super::relief::highest(&world(1), square([-16_000; 2], 125).with_stride(256));
    let places = |height_scale: f32, max_slope: f32| {
        let life = Biome::default().with_scatter(Scatter::new("gentle", 6).with_max_slope(max_slope));
        let config = Config::new(Landscape::second()).with_seed(1).with_height_scale(height_scale);
        let mut all = Vec::new();
        let mut reader = build(&config.with_biome("rock", life.clone()).with_biome("snow", life)).reader();
        reader.entities(around(peak.map(f64::from), 400), |entity| all.push(entity.place)).unwrap();
        all
    };
    let usual = places(SCALE, 0.8);
    assert!(!usual.is_empty() && places(4.0 * SCALE, 3.2) == usual && places(4.0 * SCALE, 0.8).len() < usual.len());
}

#[test]
fn roads_keep_to_gentle_grades_at_any_height_scale() {
    // The steepest grade from one end of a road to the other, in tiles of height for each tile of its length.
    let steepest = |height_scale: f32| {
        // Without limits of their own, the villages stand in the same places at every scale.
        let mut config = countryside(1).with_height_scale(height_scale);
        config.structures.values_mut().for_each(|structure| structure.max_slope = None);
        let terrain = build(&config);
        let mut reader = terrain.reader();
        let mut height = |[x, y]: [f64; 2]| f64::from(reader.tile([x as i32, y as i32]).height);
        let all = roads(&terrain, square([0, 0], 2500));
        let grades = all.iter().map(|road| {
            let [first, .., last] = road.points;
            let length: f64 = road.points.array_windows().map(|&[from, to]| distance(from, to)).sum();
            (height(first) - height(last)).abs() * f64::from(height_scale) / length
        });
        grades.reduce(f64::max).unwrap()
    };
    let usual = steepest(SCALE);
    let tall = steepest(4.0 * SCALE);
    // The usual roads would be too steep in the tall world.
    assert!(usual < 0.33 && 4.0 * usual > 0.33 && tall < 0.33, "{usual} and {tall}");
}

#[test]
fn a_player_spawns_on_open_dry_land_in_every_model() {
    let second = (0..24).map(world);
    let others = [Config::default(), Config::new(Formula::default())].map(|config| build(&config.with_seed(2)));
    let mut from_the_sea = 0;
    for terrain in second.chain(others) {
        let mut reader = terrain.reader();
        from_the_sea += usize::from(reader.tile([0, 0]).height < 0.0);
        let start = reader.spawn([0, 0], 50_000).unwrap().unwrap();
        let all = tiles(&terrain, square(start.map(|at| at - 1), 3));
        for tile in &all {
            assert!(tile.height > 0.0 && tile.water_level == tile.height && tile.entity.or(tile.structure).is_none());
            assert!((tile.height - all[4].height).abs() * terrain.height_scale() < 0.5);
        }
    }
    assert!(from_the_sea > 5);
    let mut island = build(&Config::new(Landscape::island())).reader();
    assert_eq!(island.spawn([50_000, 0], 5000), Ok(None));
    assert!(island.spawn([0, 0], u32::MAX).is_err());
}
