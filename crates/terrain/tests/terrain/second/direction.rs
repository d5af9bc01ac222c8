//! Guides, kinds of land, presets, and their configs.

use lite_noise::recipe::{Node, Recipe};
use lite_terrain::{Config, Guide, Landscape, Picture, Planes, Region, Terrain, Tile};

use super::relief::highest;
use super::{SCALE, SEEDS, bare, distance, reaches};
use crate::support::{build, correlation, heights, mean, square, tiles};

const FIXTURE: &str = include_str!("../../../../../goldens/terrain/fixtures/landscape-v1-edition-2.toml");

fn view(terrain: &Terrain, region: Region) -> Vec<Tile> {
    let mut all = vec![Tile::default(); region.count() as usize];
    terrain.reader().fill_approximate(region, Planes::default().with_tiles(&mut all)).unwrap();
    all
}

fn share(terrain: &Terrain, all: &[Tile], biomes: &[&str]) -> f64 {
    mean(all.iter().map(|tile| u8::from(biomes.contains(&terrain.name(tile.biome.unwrap())))))
}

#[test]
fn a_closure_a_recipe_and_a_picture_each_make_an_island_with_rivers() {
    // One cone, 3000 tiles in radius, said in three ways.
    let cone = |[x, y]: [f64; 2]| (0.1 - x.hypot(y) / 30_000.0).max(-0.1);
    let grey = |n: u32| (cone([n % 129, n / 129].map(|at| (f64::from(at) - 64.0) * 100.0)) + 0.1) * 5.0 * 65_535.0;
    let picture = Picture::new([129, 129], Vec::from_iter((0..129 * 129).map(|n| grey(n) as u16)));
    let guides: [Guide; 3] = [
        Guide::from_fn(move |place, _| cone(place) as f32),
        Recipe::new((Node::distance([0.0, 0.0]) * (-1.0 / 30_000.0) + 0.1).max(-0.1)).into(),
        picture.with_tiles_per_pixel(100.0).with_outside(-0.1_f32).into(),
    ];
    for (seed, guide) in SEEDS.into_iter().zip(guides) {
        let landscape = Landscape::second().with_volcanoes(0.0).with_fjords(0.0).with_moisture(0.6);
        let terrain = bare(seed, landscape.with_land_guide(guide));
        let region = square([-8000; 2], 80).with_stride(200);
        for (place, tile) in region.places().zip(view(&terrain, region)) {
            let out = distance(place.map(f64::from), [0.0; 2]);
            assert!((out > 2600.0 || tile.water_level > 0.0) && (out < 3200.0 || tile.height < 0.0), "{place:?}");
        }
        let mouths: Vec<_> = reaches(&terrain, region).into_iter().filter(|reach| reach.is_mouth).collect();
        assert!(mouths.len() > 5);
        assert!(mouths.iter().all(|mouth| (2700.0..3500.0).contains(&distance(terrain.course(mouth)[8], [0.0; 2]))));
    }
}

#[test]
fn a_height_map_keeps_its_shape_and_the_world_goes_on_around_it() {
    let hills = |x: f32, y: f32| 0.5 + 0.25 * (x / 9.0).sin() + 0.2 * (y / 7.0 + x / 23.0).cos();
    let pixels = Vec::from_iter((0..100 * 100).map(|n| (hills((n % 100) as f32, (n / 100) as f32) * 65_535.0) as u16));
    let picture = Picture::new([100, 100], pixels.clone()).with_range([0.0, 0.4]).with_center([1600, 1600]);
    let terrain = bare(1, Landscape::plain().with_land_guide(picture));
    let made = heights(&terrain, square([16, 16], 100).with_stride(32));
    let given = pixels.iter().map(|&pixel| f32::from(pixel) / 65_535.0 * 0.4);
    let likeness = correlation(made.iter().zip(given.clone()).map(|(&made, given)| [made, given]));
    let error = mean(made.iter().zip(given).map(|(made, given)| (made - given).abs() * SCALE));
    println!("a height map: correlation {likeness:.3}, off by {error:.1} tiles");
    assert!(likeness > 0.9 && (1.0..25.0).contains(&error), "{likeness}, {error}");

    let far = square([60_000, 0], 20).with_stride(50);
    assert_eq!(heights(&terrain, far), heights(&bare(1, Landscape::plain()), far));
}

#[test]
fn uplift_rain_and_temperature_follow_their_guides() {
    let split = |west: f32, east: f32| Guide::from_fn(move |[x, _], _| if x < 0.0 { west } else { east });
    let flat = Landscape::plain().with_land_guide(Guide::from_fn(|[_, y], _| (0.06 - y / 4e5) as f32));
    let [west, east] = [-12_000, 4000].map(|x| square([x, 0], 40).with_stride(200));
    let means = |terrain: &Terrain, field: fn(&Tile) -> f32| {
        [west, east].map(|side| mean(view(terrain, side).iter().map(field)))
    };

    let [low, high] = means(&bare(1, flat.clone().with_uplift_guide(split(0.0, 1.0))), |tile| tile.height * SCALE);
    assert!(low < 50.0 && high > 150.0, "{low}, {high}");
    let [cold, hot] = means(&bare(1, flat.clone().with_temperature_guide(split(-0.5, 0.8))), |tile| tile.temperature);
    assert!(cold < -0.5 && hot > 0.5, "{cold}, {hot}");
    // NaN counts as the least.
    let terrain = bare(1, flat.with_rain_guide(split(f32::NAN, 0.8)));
    let [dry, wet] = means(&terrain, |tile| tile.moisture);
    let [few, many] = [west, east].map(|side| reaches(&terrain, side).len());
    assert!(dry < -0.8 && wet > 0.6 && many > 3 * few, "{dry}, {wet}, {few}, {many}");
}

#[test]
fn the_kinds_of_land_differ_in_shape() {
    for seed in [1, 2] {
        // The rise from each sample to the next, along some lines.
        let rises = |landscape: Landscape| {
            let terrain = bare(seed, landscape.with_land(1.0));
            let lines = (0..12).map(|n| heights(&terrain, Region::new([0, 700 * n], [1500, 1]).with_stride(3)));
            Vec::from_iter(
                lines.flat_map(|line| Vec::from_iter(line.array_windows().map(|[a, b]| (b - a) * SCALE / 3.0))),
            )
        };
        let part = |rises: &[f32], test: fn(f32) -> bool| mean(rises.iter().map(|&rise| u8::from(test(rise))));
        let dry = Landscape::plain().with_moisture(-2.0).with_temperature(2.0);

        // Dunes climb gently for longer than they drop.
        let dunes = rises(dry.clone().with_dunes(2.0));
        assert!(part(&dunes, |rise| rise > 0.0) > 0.58 && part(&dunes, |rise| rise < -0.3) > 0.05);
        // Mesas are level, but for their cliffs.
        let mesas = rises(dry.clone().with_mesas(2.0));
        assert!(part(&mesas, |rise| rise.abs() < 0.1) > 0.45 && part(&mesas, |rise| rise.abs() > 1.0) > 0.015);
        let plains = rises(dry.clone().with_mountains(1.0).with_plains(2.0));
        let hills = rises(dry.with_mountains(1.0).with_plains(0.0));
        assert!(part(&plains, |rise| rise.abs() > 0.15) < 0.4 * part(&hills, |rise| rise.abs() > 0.15));

        // A volcano's top is a ring around a crater.
        let terrain = bare(seed, Landscape::plain().with_land(1.0).with_volcanoes(2.0));
        let rim = highest(&terrain, square([0, 0], 128).with_stride(64));
        let near = square(rim.map(|at| at - 300), 60).with_stride(10);
        let all: Vec<_> = near.places().zip(heights(&terrain, near)).collect();
        let top = all.iter().map(|sample| sample.1).fold(0.0, f32::max);
        let ring = || all.iter().filter(|sample| sample.1 > top - 35.0 / SCALE);
        let middle = [0, 1].map(|axis| mean(ring().map(|sample| sample.0[axis])) as i32);
        assert!(top * SCALE > 250.0 && (top - terrain.reader().tile(middle).height) * SCALE > 35.0);

        // Fjords bring the sea between mountains.
        let walled = |fjords: f32| {
            let terrain = bare(seed, Landscape::plain().with_fjords(fjords));
            let all = view(&terrain, square([-12_800; 2], 200).with_stride(128));
            let is_walled = |row: &&[Tile; 9]| {
                row[4].height < 0.0 && [row[0], row[8]].iter().all(|side| side.height * SCALE > 80.0)
            };
            all.array_windows().filter(is_walled).count()
        };
        assert!(walled(2.0) > 30 && walled(0.0) == 0);
    }
}

#[test]
fn the_presets_are_what_they_say() {
    const SEA: [&str; 3] = ["ocean", "deep_ocean", "sea_ice"];
    for seed in SEEDS {
        let wide = square([-12_800; 2], 100).with_stride(256);
        let island = bare(seed, Landscape::island());
        let all = view(&island, wide);
        assert!(
            wide.places()
                .zip(&all)
                .all(|(place, tile)| tile.height < 0.0 || distance(place.map(f64::from), [0.0; 2]) < 6000.0)
        );
        assert!(share(&island, &view(&island, square([-1280; 2], 20).with_stride(128)), &SEA) < 0.1);

        let archipelago = bare(seed, Landscape::archipelago());
        let all = view(&archipelago, wide);
        let coasts = all.array_windows().filter(|[a, b]| (a.height < 0.0) != (b.height < 0.0)).count();
        assert!((0.55..0.85).contains(&share(&archipelago, &all, &SEA)) && coasts > 800);

        let desert = bare(seed, Landscape::desert());
        let all = view(&desert, wide);
        assert!(share(&desert, &all, &["desert", "dunes", "badlands"]) > 0.7 * (1.0 - share(&desert, &all, &SEA)));
    }
}

#[test]
fn the_fixture_opens_and_a_config_is_written_whole() {
    let config: Config = toml::from_str(FIXTURE).unwrap();
    let picture =
        Picture::new([3, 2], [0, 30_000, 65_535, 0, 65_535, 0]).with_tiles_per_pixel(900.0).with_center([100, -50]);
    let landscape =
        Landscape::island().with_dunes(0.5).with_roads("house").with_uplift_guide(picture.with_outside(0.0));
    let landscape = landscape.with_rain_guide(Recipe::new(Node::from(0.5)));
    assert_eq!((config.seed, &config.model), (7, &landscape.into()));
    assert_eq!(config.biomes["forest"].scatter[0].max_slope, Some(0.5));
    assert!(!config.structures["wall"].level_ground);
    assert_eq!(toml::from_str::<Config>(&toml::to_string(&config).unwrap()).unwrap(), config);
    assert_eq!(serde_json::from_str::<Config>(&serde_json::to_string(&config).unwrap()).unwrap(), config);
    assert!(tiles(&build(&config), square([0, 0], 1))[0].height > 0.0);
    // An older release can still read what is written of the first edition.
    assert!(!toml::to_string(&Config::default()).unwrap().contains("edition"));
}

#[test]
fn mistakes_of_the_second_edition_are_named() {
    let error = |text: &str| match toml::from_str::<Config>(&format!("version = 1\n[landscape]\n{text}")) {
        Ok(config) => Terrain::new(&config).unwrap_err().to_string(),
        Err(error) => error.message().into(),
    };
    let mut errors = ["edition = 3", "dunes = 1", "preset = 'island'"].map(error).to_vec();
    let second = [
        "preset = 'atoll'",
        "valley_spacing = 100",
        "mesas = nan",
        "roads = 'town'",
        "guides.land = {}",
        "guides.land.picture = 'land.png'",
        "guides.land.pixels = [[0, 1], [2]]",
        "guides.land = { pixels = [[0]], range = [0, 300] }",
        "guides.land = { pixels = [[0]], center = [1, 2, 3] }",
        "guides.rain = { recipe = { version = 1, root = { constant = 1 } }, fade = 3 }",
        "[biomes.forest]\nscatter = [{ name = 'oak', spacing = 3, min_height = 0.5, max_height = 0.1 }]",
    ];
    errors.extend(second.map(|text| error(&format!("edition = 2\n{text}"))));
    errors.push(error("[biomes.forest]\nscatter = [{ name = 'oak', spacing = 3, max_slope = 1 }]"));
    errors.push(Terrain::new(&Config::new(Landscape::default().with_fjords(2.0))).unwrap_err().to_string());
    let closure = Landscape::second().with_land_guide(Guide::from_fn(|_, land| land));
    errors.push(toml::to_string(&Config::new(closure)).unwrap_err().to_string());
    insta::assert_snapshot!(errors.join("\n"));
}
