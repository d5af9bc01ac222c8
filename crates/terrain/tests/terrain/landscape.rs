//! The land is alike everywhere, and has the climate and the life that it should.

use std::collections::HashSet;

use lite_terrain::{Config, Landscape, Region, Terrain, Tile};

use crate::support::{build, correlation, heights, mean, original, random, square, tiles};

/// The mean height, and the mean size of first and second differences, of short lines all over a square.
fn character(terrain: &Terrain, corner: [i32; 2]) -> [f64; 3] {
    let mut reader = terrain.reader();
    let mut random = random(5);
    let lines: Vec<_> = (0..3000)
        .map(|n| {
            let origin = corner.map(|at| at + random.below(4_000_000) as i32);
            let mut line = [0.0_f32; 3];
            let region = Region::new(origin, if n % 2 == 0 { [3, 1] } else { [1, 3] });
            reader.fill(region, lite_terrain::Planes::default().with_height(&mut line)).unwrap();
            line
        })
        .collect();
    // Roots keep a few cliffs from deciding the result.
    let of = |measure: fn([f32; 3]) -> f32| mean(lines.iter().map(|&line| measure(line).abs().sqrt()));
    [of(|line| line[0] + 1.0), of(|[a, b, _]| a - b), of(|[a, b, c]| a - 2.0 * b + c)]
}

#[test]
fn the_quadrants_are_alike_and_detail_is_undiminished_far_out() {
    for terrain in [Config::default(), original()].each_ref().map(build) {
        let home = character(&terrain, [0, 0]);
        for corner in
            [[-4_000_000, 0], [0, -4_000_000], [-4_000_000; 2], [2_000_000_000; 2], [-2_004_000_000, 2_000_000_000]]
        {
            let there = character(&terrain, corner);
            assert!(
                (0..3).all(|n| (there[n] / home[n] - 1.0).abs() < 0.07),
                "{there:?} at {corner:?}, {home:?} at home"
            );
        }
    }
}

#[test]
fn the_quadrants_join_smoothly_and_do_not_mirror_each_other() {
    for terrain in [Config::default(), original()].each_ref().map(build) {
        for axis in 0..2 {
            let line = |at: i32| {
                let region = if axis == 0 {
                    Region::new([at, -10_000], [1, 20_000])
                } else {
                    Region::new([-10_000, at], [20_000, 1])
                };
                heights(&terrain, region)
            };
            let step = |at| mean(line(at).iter().zip(line(at + 1)).map(|(a, b)| (a - b).abs()));
            for at in [-1, 0] {
                let ratio = 2.0 * step(at) / (step(at - 1) + step(at + 1));
                // Any line differs from its neighbours by up to 13%, with its place on the noise's lattice.
                assert!((ratio - 1.0).abs() < 0.15, "{ratio} at {at} on axis {axis}");
            }
            let rises = |at: i32| Vec::from_iter(line(at).array_windows().map(|[a, b]| a - b));
            assert!(correlation(rises(3000).into_iter().zip(rises(-3000)).map(Into::into)).abs() < 0.15);
        }
    }
}

#[test]
fn the_world_has_every_biome_and_a_climate_that_follows_height() {
    let terrain = build(&Config::default());
    let all = tiles(&terrain, square([0, 0], 160).with_stride(1500));
    assert_eq!(HashSet::<_>::from_iter(all.iter().map(|tile| tile.biome.unwrap())), terrain.biomes().collect());
    assert!(terrain.biomes().count() == 18 && terrain.biomes().all(|biome| terrain.color(biome).is_some()));
    let land = all.iter().filter(|tile| tile.water_level == tile.height);
    assert!((0.4..0.7).contains(&(land.clone().count() as f64 / all.len() as f64)));
    assert!(correlation(land.clone().map(|tile| [tile.height, tile.temperature])) < -0.25);
    assert!(correlation(land.clone().map(|tile| [tile.height, tile.moisture])) < -0.05);
    assert!(all.iter().any(|tile| tile.height > 0.6) && all.iter().any(|tile| tile.height < -0.5));
    for tile in &all {
        let is_water = ["deep_ocean", "ocean", "sea_ice", "lake", "river"].contains(&terrain.name(tile.biome.unwrap()));
        assert_eq!(is_water, tile.water_level > tile.height, "{tile:?}");
        assert!(tile.water_level >= 0.0 && tile.height.abs() < 1.0);
    }
}

#[test]
fn nothing_is_built_or_grows_in_a_river() {
    let terrain = build(&Config::default().with_model(Landscape::default().with_land(0.8).with_mountains(0.2)));
    let all = tiles(&terrain, square([0, 0], 1500));
    let rivers = all.iter().filter(|tile| tile.biome == terrain.id("river"));
    assert!(rivers.clone().count() > 5000 && rivers.clone().all(|tile| (tile.entity, tile.structure) == (None, None)));
    assert!(all.iter().filter(|tile| tile.entity.is_some()).count() > 1000);
    assert!(all.iter().any(|tile| tile.structure == terrain.id("village")));
}

#[test]
fn each_option_moves_the_land_its_own_way() {
    let base = Landscape::default;
    let wide = square([0, 0], 60).with_stride(2500);
    let measure = |landscape: Landscape, region, of: fn(&Tile) -> f32| {
        mean(tiles(&build(&Config::new(landscape)), region).iter().map(of))
    };
    let is_raised = |landscape, of| measure(landscape, wide, of) > measure(base(), wide, of);
    assert!(is_raised(base().with_land(0.2), |tile| tile.height.signum()));
    assert!(is_raised(base().with_mountains(1.5), |tile| tile.height));
    assert!(is_raised(base().with_temperature(0.2), |tile| tile.temperature));
    assert!(is_raised(base().with_moisture(0.2), |tile| tile.moisture));

    let inland = || base().with_land(1.0);
    let near = square([0, 0], 300).with_stride(7);
    let wet = [0.0, 1.0, 2.0]
        .map(|rivers| measure(inland().with_rivers(rivers), near, |tile| f32::from(tile.water_level > tile.height)));
    assert!(wet[0] < wet[1] && wet[1] < wet[2], "{wet:?}");
    let roughness = |landscape, region| {
        mean(heights(&build(&Config::new(landscape)), region).array_windows().map(|[a, b, c]| (a - 2.0 * b + c).abs()))
    };
    let line = |stride| Region::new([0, 0], [5000, 1]).with_stride(stride);
    assert!(roughness(inland().with_erosion(2.0), line(2)) > 1.5 * roughness(inland().with_erosion(0.0), line(2)));
    assert!(roughness(base().with_continent_size(4000.0), line(1000)) > roughness(base(), line(1000)));
}

#[test]
fn gullies_run_down_the_slopes() {
    let [smooth, eroded] = [0.0, 1.0].map(|erosion| build(&Config::new(Landscape::default().with_erosion(erosion))));
    let peak = smooth.reader().nearest_biome(smooth.id("rock").unwrap(), [0, 0], 40_000, 256).unwrap().unwrap();
    let [smooth, eroded] = [smooth, eroded].map(|terrain| heights(&terrain, square(peak, 400)));
    let cuts: Vec<_> = eroded.iter().zip(&smooth).map(|(eroded, smooth)| eroded - smooth).collect();
    let mut along = 0.0;
    let mut across = 0.0;
    for n in (400..399 * 400).filter(|n| (1..399).contains(&(n % 400))) {
        let [[x, y], [cut_x, cut_y]] =
            [&smooth, &cuts].map(|field| [1, 400].map(|step| field[n + step] - field[n - step]));
        along += (x * cut_x + y * cut_y).abs();
        across += (x * cut_y - y * cut_x).abs();
    }
    assert!(across > 1.3 * along, "{across} across and {along} along");
}

#[test]
fn no_hole_opens_where_the_channels_lie_far_apart() {
    // The triangles of the network are at their most stretched here.
    let plain = heights(&build(&Config::default().with_seed(1)), square([-3300, -520], 250));
    let steps = plain.chunks(250).flat_map(|row| row.array_windows().map(|[a, b]| (a - b).abs() * 320.0));
    assert!(steps.fold(0.0, f32::max) < 1.0 && plain.iter().all(|&height| height > 0.01));
}

#[test]
fn no_cliff_stands_where_the_grid_of_the_gullies_wraps() {
    let terrain = build(&Config::new(Landscape::default().with_land(1.0)).with_seed(1));
    let all = heights(&terrain, square([137_493_007, 26_133], 200));
    // A step shows as a third difference that no smooth slope has.
    let steps = all.chunks(200).flat_map(|row| row.array_windows().map(|[a, b, c, d]| (a - d + 3.0 * (c - b)).abs()));
    let worst = steps.fold(0.0, f32::max) * 320.0;
    assert!(worst < 3.0, "{worst}");
}
