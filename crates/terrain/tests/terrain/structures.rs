//! Every structure is whole, keeps its distance and stands on ground that suits it.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use lite_terrain::{
    Biome, Building, Config, Formula, Landscape, Placement, Region, Rotation, Scatter, Shape, Structure, Terrain,
    Variant,
};

use crate::support::{assert_rate, build, buildings, original, plain, random, square, tiles};

fn footprint(building: &Building) -> Region {
    Region::new(building.origin, building.size)
}

/// The number of tiles between two rectangles; negative if they overlap.
fn gap(a: &Building, b: &Building) -> i32 {
    let along =
        |n: usize| (a.origin[n] - b.origin[n] - b.size[n] as i32).max(b.origin[n] - a.origin[n] - a.size[n] as i32);
    along(0).max(along(1))
}

fn turned(rows: &[String], rotation: Rotation) -> Vec<Vec<char>> {
    let grid: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    (0..rotation.degrees() / 90)
        .fold(grid, |grid, _| (0..grid[0].len()).map(|x| grid.iter().rev().map(|row| row[x]).collect()).collect())
}

fn speckled([width, height]: [u32; 2], salt: u64) -> Vec<String> {
    let mut random = random(salt);
    (0..height).map(|_| (0..width).map(|_| ['a', 'b', 'c', '.'][random.below(4) as usize]).collect()).collect()
}

#[test]
fn every_structure_is_whole_and_keeps_its_distance_across_chunks() {
    let kinds = [("castle", [90, 50], 9, 0.001), ("barn", [11, 6], 4, 0.1), ("hut", [3, 2], 1, 100.0)];
    let land = kinds.iter().fold(Biome::default(), |biome, kind| biome.with_structure(kind.0, kind.3));
    let mut config =
        plain(land.with_child_entity("dog", 50.0).with_scatter(Scatter::new("oak", 2))).with_chunk_size(16);
    for (name, size, distance, _) in kinds {
        let structure = Structure::new(Shape::from_text(speckled(size, 1), &[])).with_rotate(true);
        config = config.with_structure(name, structure.with_required_distance(distance));
    }
    let terrain = build(&config.with_placement(Placement::new("barn", [-5, -3]).with_rotation(Rotation::Quarter)));
    let region = square([-300, -300], 600);
    let mut reader = terrain.reader();
    let all = buildings(&terrain, region);
    let kind = |building: &Building| kinds.iter().find(|kind| kind.0 == terrain.name(building.structure)).unwrap();
    assert_eq!(HashSet::<_>::from_iter(all.iter().map(|it| it.structure)).len(), 3);
    assert!(all.iter().any(|it| (it.origin, it.size, it.rotation) == ([-5, -3], [6, 11], Rotation::Quarter)));

    let mut covered = HashSet::new();
    for (n, building) in all.iter().enumerate() {
        let expected = turned(&speckled(kind(building).1, 1), building.rotation).concat();
        assert_eq!(expected.len() as u64, footprint(building).count());
        for (place, letter) in footprint(building).places().zip(expected) {
            let tile = reader.tile(place);
            assert_eq!(
                (tile.structure, tile.item, tile.entity),
                (Some(building.structure), terrain.id(&letter.to_string()), None)
            );
            covered.insert(place);
        }
        let distance = kind(building).2 as i32;
        assert!(all.iter().enumerate().all(|(m, other)| m == n || gap(building, other) >= distance), "{building:?}");
    }
    for (place, tile) in region.places().zip(tiles(&terrain, region)) {
        assert!(covered.contains(&place) || (tile.structure, tile.item) == (None, None), "{place:?}");
    }
}

#[test]
fn structures_variants_and_turns_come_out_at_their_rates() {
    for (chance, allow_overlap) in [(0.02, false), (0.7, false), (3.0, true), (60.0, true)] {
        let variants = [("ab", 1.0), ("cd", 3.0), ("ef", 0.0)]
            .map(|(row, weight)| Variant::new(Shape::from_text([row], &[]), weight));
        let hut = Structure::from_variants(variants.into()).with_rotate(true).with_allow_overlap(allow_overlap);
        let terrain = build(&plain(Biome::default().with_structure("hut", chance)).with_structure("hut", hut));
        let side = (1000.0 / f64::sqrt(chance)) as u32;
        let mut all = buildings(&terrain, square([0, 0], side));
        all.retain(|building| building.origin.iter().all(|&at| at >= 0));
        assert_rate(all.len(), (side * side) as usize, chance / 100.0);
        for (variant, rate) in [0.25, 0.75, 0.0].into_iter().enumerate() {
            assert_rate(all.iter().filter(|building| building.variant == variant).count(), all.len(), rate);
        }
        assert_rate(all.iter().filter(|building| building.rotation == Rotation::Half).count(), all.len(), 0.25);
    }
}

#[test]
fn each_biome_has_its_own_chance() {
    let config = Config::new(Formula::default().with_biome_map([["dry", "wet"]]))
        .with_biome("dry", Biome::default().with_structure("post", 0.2))
        .with_biome("wet", Biome::default().with_structure("post", 2.0))
        .with_structure("post", Structure::new(Shape::from_text(["p"], &[])));
    let terrain = build(&config);
    let all = tiles(&terrain, square([0, 0], 1000));
    for (name, rate) in [("dry", 0.002), ("wet", 0.02)] {
        let biome = all.iter().filter(|tile| tile.biome == terrain.id(name));
        assert_rate(biome.clone().filter(|tile| tile.item.is_some()).count(), biome.count(), rate);
    }
}

#[test]
fn biome_and_slope_hold_over_the_whole_footprint() {
    let hall = Structure::new(Shape::from_text(speckled([60, 9], 2), &[])).with_rotate(true).with_biomes(["low"]);
    let config = Config::new(Formula::default().with_wavelength(300.0).with_biome_map([["high"], ["low"]]))
        .with_biome("low", Biome::default().with_structure("hall", 1.0));
    let mut steepest = Vec::new();
    for hall in [hall.clone(), hall.with_max_slope(0.1)] {
        let terrain = build(&config.clone().with_structure("hall", hall));
        let all = buildings(&terrain, square([0, 0], 3000));
        let mut reader = terrain.reader();
        let mut most = 0.0_f32;
        assert!(all.len() > 20);
        for building in &all {
            let ground: HashMap<_, _> = footprint(building).places().map(|place| (place, reader.tile(place))).collect();
            for (&[x, y], tile) in &ground {
                assert_eq!(tile.biome, terrain.id("low"));
                for next in [[x + 1, y], [x, y + 1]].iter().filter_map(|place| ground.get(place)) {
                    most = most.max((next.height - tile.height).abs() * terrain.height_scale());
                }
            }
        }
        steepest.push(most);
    }
    assert!(steepest[0] > 0.13 && (0.09..=0.1).contains(&steepest[1]), "{steepest:?}");
}

#[test]
fn the_originals_houses_stand_on_land_and_hold_no_dog() {
    let terrain = build(&original());
    let mut houses = tiles(&terrain, square([0, 0], 1500));
    houses.retain(|tile| tile.structure.is_some());
    assert!(houses.len() > 1000);
    assert!(houses.iter().all(|tile| tile.entity.is_none() && ["P", "J"].contains(&terrain.name(tile.biome.unwrap()))));
}

#[test]
fn a_function_draws_each_site_from_its_corner() {
    let wall = Shape::from_fn([40, 2], ["even", "odd"], |canvas| {
        let length = 1 + canvas.chance().below(40);
        canvas.crop([length, 9]);
        (0..50).for_each(|x| canvas.set([x, 1], (canvas.place()[1] & 1) as usize));
    });
    let terrain =
        build(&plain(Biome::default().with_structure("wall", 1.0)).with_structure("wall", Structure::new(wall)));
    let all = buildings(&terrain, square([-500, -500], 1000));
    assert!(HashSet::<_>::from_iter(all.iter().map(|building| building.size)).len() > 30);
    for building in all {
        let name = ["even", "odd"][(building.origin[1] & 1) as usize];
        let expected = [None, terrain.id(name)].map(|item| vec![item; building.size[0] as usize]).concat();
        assert!(tiles(&terrain, footprint(&building)).iter().map(|tile| tile.item).eq(expected));
    }
}

#[test]
fn what_may_overlap_lies_on_top_and_its_empty_cells_erase_nothing() {
    let config = plain(Biome::default())
        .with_structure("floor", Structure::new(Shape::from_text(["fff"], &[])))
        .with_structure("carpet", Structure::new(Shape::from_text(["c.cc"], &[])).with_allow_overlap(true))
        .with_placement(Placement::new("carpet", [1, 0]))
        .with_placement(Placement::new("floor", [0, 0]));
    let terrain = build(&config);
    let row = tiles(&terrain, Region::new([0, 0], [6, 1]));
    assert_eq!(String::from_iter(row.iter().map(|tile| tile.item.map_or(".", |id| terrain.name(id)))), "fcfcc.");
}

#[test]
fn the_nearest_structure_is_the_one_that_a_full_search_finds() {
    let landscape = Config::default().with_model(Landscape::default().with_land(0.8));
    for (config, name) in [(original(), "house"), (landscape, "village")] {
        let terrain = build(&config.with_placement(Placement::new(name, [100, -200])));
        let id = terrain.id(name).unwrap();
        let mut reader = terrain.reader();
        let mut random = random(4);
        let mut all = buildings(&terrain, square([-2500, -2500], 5000));
        all.retain(|building| building.structure == id);
        assert!(all.len() > 10);
        for _ in 0..60 {
            let from = [0; 2].map(|_| random.below(2000) as i32 - 1000);
            let radius = random.below(1500);
            let rank =
                |&Building { origin: [x, y], .. }: &Building| ((x - from[0]).pow(2) + (y - from[1]).pow(2), y, x);
            let expected = all.iter().copied().min_by_key(rank).filter(|best| rank(best).0 <= radius.pow(2) as i32);
            assert_eq!(reader.nearest_structure(id, from, radius), Ok(expected));
        }
        assert!(reader.nearest_structure(id, [0, 0], u32::MAX).is_err());
        assert!(reader.nearest_structure(terrain.biomes().next().unwrap(), [0, 0], 9).is_err());
    }
}

#[test]
fn the_nearest_biome_is_exact_at_a_step_of_one_and_close_at_more() {
    let terrain = build(&original());
    let region = square([-600, -600], 1201);
    let all = tiles(&terrain, region);
    let mut reader = terrain.reader();
    for biome in terrain.biomes() {
        let rank = |&[x, y]: &[i32; 2]| (x * x + y * y, y, x);
        let places = region.places().zip(&all).filter(|(_, tile)| tile.biome == Some(biome)).map(|(place, _)| place);
        let expected = places.min_by_key(rank).filter(|best| rank(best).0 <= 600 * 600);
        assert_eq!(reader.nearest_biome(biome, [0, 0], 600, 1), Ok(expected));
        let rough = reader.nearest_biome(biome, [0, 0], 600, 8).unwrap();
        assert!(rough.is_none_or(|place| reader.tile(place).biome == Some(biome)));
        if ["W", "X"].contains(&terrain.name(biome)) {
            let [rough, exact] = [rough, expected].map(|place| f64::from(rank(&place.unwrap()).0).sqrt());
            assert!(rough < exact + 8.0, "{rough} and {exact}");
        }
    }
    assert!(reader.nearest_biome(terrain.id("dog").unwrap(), [0, 0], 9, 1).is_err());
}

#[test]
fn placements_are_valid_for_every_seed_or_for_none() {
    for seed in 0..12 {
        let is_valid = |village, house| {
            let config = Config::default().with_seed(seed).with_placement(Placement::new("village", [village, 0]));
            Terrain::new(&config.with_placement(Placement::new("house", [house, 0]))).is_ok()
        };
        // The largest village is 40 wide, and wants 24 more.
        assert!(!is_valid(0, 56) && !is_valid(0, 63) && is_valid(0, 64));
        assert!(!is_valid(i32::MAX - 38, 0) && is_valid(i32::MAX - 39, 0));
        let sometimes = Shape::from_fn([1, 1], ["a"], |canvas| {
            let side = canvas.chance().below(2);
            canvas.crop([side; 2]);
        });
        let config = plain(Biome::default()).with_seed(seed).with_structure("a", Structure::new(sometimes));
        build(&config.with_placement(Placement::new("a", [0, 0])));
    }
}

#[test]
fn what_may_overlap_cannot_pile_up_without_end() {
    let heap = |side, chance| {
        let rug = Structure::new(Shape::from_fn([side; 2], ["a"], |_| {})).with_allow_overlap(true);
        Terrain::new(&plain(Biome::default().with_structure("rug", chance)).with_structure("rug", rug))
    };
    assert!(heap(256, 100.0).unwrap_err().to_string().starts_with("structures.rug would lie more than 64 deep"));
    assert!(heap(8, 100.0).is_ok() && heap(9, 100.0).is_err() && heap(256, 0.09).is_ok());
}

#[test]
fn a_panic_while_drawing_leaves_the_cache_sound() {
    static IS_BROKEN: AtomicBool = AtomicBool::new(false);
    let post = Shape::from_fn([2, 2], ["a"], |canvas| canvas.set([0, 0], usize::from(IS_BROKEN.load(Relaxed))));
    let config = plain(Biome::default().with_structure("post", 5.0)).with_structure("post", Structure::new(post));
    let terrain = build(&config.with_cache_bytes(50_000));
    let mut reader = terrain.reader();
    for place in square([3, 3], 3).with_stride(32).places() {
        IS_BROKEN.store(true, Relaxed);
        assert!(catch_unwind(AssertUnwindSafe(|| reader.tile(place))).is_err());
        IS_BROKEN.store(false, Relaxed);
        assert!(!reader.is_loaded(place));
        assert_eq!(reader.tile(place), terrain.reader().tile(place));
    }
}
