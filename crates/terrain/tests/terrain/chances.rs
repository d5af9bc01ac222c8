//! Chances come out at their stated rates, and scatter is even.

use std::collections::{HashMap, HashSet};

use lite_terrain::{Biome, Config, Scatter};

use crate::support::{assert_rate, build, correlation, mean, plain, square, tiles};

#[test]
fn child_tiles_and_entities_come_out_at_their_rates_everywhere() {
    let biome = Biome::default().with_child_tile("a", 20.0).with_child_tile("never", 0.0).with_child_tile("b", 0.5);
    let config = plain(biome.with_child_entity("dog", 30.0).with_child_entity("cat", 70.0))
        .with_biome("a", Biome::default().with_child_entity("ant", 10.0));
    let terrain = build(&config);
    for origin in [[0, 0], [-500, -500], [2_000_000_000, -2_000_000_000]] {
        let all = tiles(&terrain, square(origin, 500));
        let count = |name| all.iter().filter(|tile| [tile.biome, tile.entity].contains(&terrain.id(name))).count();
        for (name, rate) in [("a", 0.2), ("b", 0.005), ("never", 0.0), ("dog", 0.795 * 0.3), ("ant", 0.02)] {
            assert_rate(count(name), all.len(), rate);
        }
        assert_eq!(count("dog") + count("cat"), count("plain"));
        for step in [1, 2, 499, 500, 501] {
            let is_child = |n: usize| f32::from(all[n].biome == terrain.id("a"));
            assert!(
                correlation((0..all.len() - step).map(|n| [is_child(n), is_child(n + step)])).abs() < 0.01,
                "{step}"
            );
        }
    }
}

#[test]
fn a_stream_belongs_to_its_seed_place_and_salt() {
    let terrains = [0, 1].map(|seed| build(&Config::default().with_seed(seed)));
    let mut firsts = HashSet::new();
    for (terrain, place) in
        terrains.iter().flat_map(|terrain| square([-20, -20], 40).places().map(move |place| (terrain, place)))
    {
        for salt in 0..8 {
            assert_eq!(terrain.chance(place, salt), terrain.clone().chance(place, salt));
            assert!(firsts.insert(terrain.chance(place, salt).next_f64().to_bits()), "{place:?}, {salt}");
        }
    }
    assert!((mean(firsts.iter().map(|&bits| f64::from_bits(bits))) - 0.5).abs() < 0.01);
    let mut chance = terrains[0].chance([300, 663], 0);
    assert_rate((0..60_000).filter(|_| chance.below(6) == 5).count(), 60_000, 1.0 / 6.0);
}

#[test]
fn scatter_keeps_its_distance_and_leaves_no_holes() {
    for spacing in [1, 2, 5, 12] {
        let [oak, elm] =
            [("oak", 75.0), ("elm", 25.0)].map(|(name, chance)| Scatter::new(name, spacing).with_chance(chance));
        let terrain = build(&plain(Biome::default().with_scatter(oak).with_scatter(elm)));
        let side = spacing + spacing.div_ceil(2);
        let reach = spacing as i32 - 1;
        let region = square([-30 * side as i32; 2], 60 * side);
        let trees: HashMap<_, _> =
            region.places().zip(tiles(&terrain, region)).filter_map(|(at, tile)| Some((at, tile.entity?))).collect();
        assert!(trees.len().abs_diff(3600) < 40, "{}", trees.len());
        assert_rate(trees.values().filter(|&&id| terrain.name(id) == "elm").count(), trees.len(), 0.25);
        let count_in = |origin, side| square(origin, side).places().filter(|place| trees.contains_key(place)).count();
        assert!(trees.keys().all(|&[x, y]| count_in([x - reach, y - reach], 2 * spacing - 1) == 1));
        assert!(
            square(region.origin, 50)
                .with_stride(side + 1)
                .places()
                .take(1500)
                .all(|at| at[0] > 28 * side as i32 || at[1] > 28 * side as i32 || count_in(at, 2 * side) > 0)
        );
    }
}

#[test]
fn the_child_tiles_of_a_child_tile_do_not_apply() {
    let bare = lite_terrain::Config::new(lite_terrain::Formula::default().with_biome_map([["dry", "wet"]]));
    let child = |name| Biome::default().with_child_tile(name, 100.0);
    let swapped = bare.clone().with_biome("dry", child("wet")).with_biome("wet", child("dry"));
    let [before, after] = [bare, swapped].map(|config| tiles(&build(&config), square([0, 0], 50).with_stride(9)));
    assert!(before.iter().zip(after).all(|(before, after)| before.biome != after.biome));
}
