//! The model and the options of betterterrain.js.

use lite_noise::{Noise2, NoiseOptions};
use lite_terrain::{Config, Formula, Tile, dequantize, quantize};
use serde_json::{Value, json};

use crate::support::{ORIGINAL, build, correlation, heights, original, square, tiles};

fn original_with(option: &str, value: Value) -> Config {
    let mut options: Value = serde_json::from_str(ORIGINAL).unwrap();
    options[option] = value;
    serde_json::from_value(options).unwrap()
}

#[test]
fn heights_follow_the_originals_formula() {
    for (ripple, continent, exponent) in [(1.0, 2.0, 2.0), (3.0, 0.5, 1.0), (1.0, 1.0, 0.7), (0.0, 2.0, 3.0)] {
        let formula =
            Formula::default().with_ripple_weight(ripple).with_continent_weight(continent).with_exponent(exponent);
        let region = square([-900, 40], 60).with_stride(31);
        let octaves = |channel, wavelength: f64, place: [i32; 2]| {
            let options =
                NoiseOptions::default().with_frequency(1.0 / wavelength).with_octaves(3).with_channel(channel);
            1.75 * Noise2::new(9, options).unwrap().sample(place.map(f64::from))
        };
        for (place, height) in region.places().zip(heights(&build(&Config::new(formula).with_seed(9)), region)) {
            let sum = octaves(0, 50.0, place) * ripple + octaves(1, 500.0, place) * continent;
            let divisor = (1.75 * ripple + 1.75 * continent).powf(exponent) * ((exponent + 1.0) / (exponent + 2.0));
            let expected = (sum.signum() * sum.abs().powf(exponent) / divisor).clamp(-1.0, 1.0);
            assert!((height - expected).abs() < 3e-4, "{height} and {expected} at {place:?}");
        }
    }
}

#[test]
fn every_height_finds_its_place_in_the_biome_map() {
    let map: Vec<Vec<_>> = (0..7).map(|row| (0..5).map(|column| format!("{row} {column}")).collect()).collect();
    let formula = Formula::default().with_biome_map(map).with_exponent(0.3).with_moisture_weight(4.0);
    let terrain = build(&Config::new(formula));
    let all = tiles(&terrain, square([0, 0], 300).with_stride(13));
    for end in [-1.0, 1.0] {
        assert!(all.iter().any(|tile| tile.height == end) && all.iter().any(|tile| tile.moisture == end));
    }
    for tile in all {
        let part = |value: f32, count: f32| ((value + 1.0) * (count / 2.0)).floor().min(count - 1.0);
        assert_eq!(
            terrain.name(tile.biome.unwrap()),
            format!("{} {}", 6.0 - part(tile.height, 7.0), part(tile.moisture, 5.0))
        );
    }
}

#[test]
fn each_option_has_an_effect() {
    let region = square([0, 0], 100).with_stride(9);
    let before = tiles(&build(&original()), region);
    // Whether it changes height and moisture. Each changes biomes.
    for (option, value, changes) in [
        ("seed", json!(0.25), [true, true]),
        ("seed", json!("a text"), [true, true]),
        ("freq", json!(51), [true, true]),
        ("initialripple", json!(2), [true, false]),
        ("continentmult", json!(3), [true, false]),
        ("continentfreq", json!(5), [true, false]),
        ("exponent", json!(1.5), [true, false]),
        ("moisturefreq", json!(3), [false, true]),
        ("moistureweight", json!(2), [false, true]),
        ("invert", json!(false), [false, false]),
        ("onlyheight", json!(true), [false, true]),
    ] {
        let after = tiles(&build(&original_with(option, value)), region);
        let differs = |of: fn(&Tile) -> f32| before.iter().map(of).ne(after.iter().map(of));
        assert_eq!([differs(|tile| tile.height), differs(|tile| tile.moisture)], changes, "{option}");
        assert!(differs(|tile| tile.biome.map_or(-1.0, |id| id.index() as f32)), "{option}");
    }
    assert_eq!(build(&original_with("chunksize", json!(10))).chunk_size(), 10);
    for (amount, is_kept) in [(1, false), (2 * 64 * 64, true)] {
        let mut reader = build(&original_with("clearmemoryamount", json!(amount))).reader();
        _ = (reader.tile([0, 0]), reader.tile([64, 0]));
        assert_eq!(reader.is_loaded([0, 0]), is_kept);
    }
}

#[test]
fn height_only_leaves_out_everything_else() {
    for config in [original(), Config::default()] {
        let region = square([-50, -50], 100).with_stride(40);
        let bare = tiles(&build(&config.clone().with_height_only(true)), region);
        for (tile, height) in bare.into_iter().zip(heights(&build(&config), region)) {
            let mut expected = Tile::default();
            expected.height = height;
            expected.water_level = height;
            assert_eq!(tile, expected);
        }
    }
    assert!(build(&serde_json::from_str("{}").unwrap()).is_height_only());
}

#[test]
fn moisture_has_a_noise_of_its_own() {
    let all = tiles(&build(&original_with("moisturefreq", json!(1))), square([0, 0], 300).with_stride(37));
    assert!(correlation(all.iter().map(|tile| [tile.height, tile.moisture])).abs() < 0.03);
}

#[test]
fn heights_round_trip_within_half_a_step() {
    for height in (-100_000..=100_000).map(|n| n as f32 / 100_000.0) {
        assert!((dequantize(quantize(height)) - f64::from(height)).abs() <= 1.0 / 65_535.0 + 1e-15, "{height}");
    }
    assert!((0..=u16::MAX).all(|sample| quantize(dequantize(sample) as f32) == sample));
}
