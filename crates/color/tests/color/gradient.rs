use lite_color::{Blend, Gradient, Oklab, Preset, parse_hex, rgb, srgb_to_linear};

use crate::{assert_near, unit_floats};

fn lab([red, green, blue, _]: [f32; 4]) -> [f32; 3] {
    let Oklab { lightness, a, b } = Oklab::from_linear_srgb([red, green, blue].map(srgb_to_linear));
    [lightness, a, b]
}

/// The expected colours come from the Python package `coloraide` 8.17.
#[test]
fn blends_match_an_independent_library() {
    for (blend, from, to, want) in [
        (Blend::Srgb, "c04030", "3070c0", [0.61176, 0.29804, 0.32941, 1.0]),
        (Blend::Srgb, "c0403040", "40a060", [0.46659, 0.46575, 0.29562, 0.43824]),
        (Blend::Linear, "c04030", "3070c0", [0.66723, 0.3113, 0.42879, 1.0]),
        (Blend::Linear, "c0403040", "40a060", [0.54265, 0.5091, 0.3122, 0.43824]),
        (Blend::Oklab, "c04030", "3070c0", [0.64727, 0.33896, 0.36254, 1.0]),
        (Blend::Oklab, "c0403040", "40a060", [0.55636, 0.4974, 0.29795, 0.43824]),
        (Blend::Oklch, "c04030", "3070c0", [0.71298, 0.2496, 0.45286, 1.0]),
        (Blend::Oklch, "ffffff", "3070c0", [0.79454, 0.85931, 0.94572, 1.0]),
    ] {
        let gradient = Gradient::even(&[parse_hex(from).unwrap(), parse_hex(to).unwrap()], blend).unwrap();
        assert_near(gradient.at(0.25), want, 2e-5);
        assert_near(gradient.reversed().at(0.75), want, 2e-5);
    }
}

#[test]
fn random_gradients_meet_their_stops_without_a_jump() {
    let mut next = unit_floats(3);
    for _ in 0..200 {
        let mut color = || [next(), next(), next(), next() * 0.9 + 0.1].map(|unit| (unit * 256.0) as u8);
        let colors = [color(), color(), color()];
        for &blend in Blend::ALL {
            let gradient = Gradient::even(&colors, blend).unwrap();
            for (position, color) in gradient.stops() {
                assert_eq!([-1e-6, 0.0, 1e-6].map(|nudge| gradient.bytes_at(position + nudge)), [color; 3]);
            }
            assert!(gradient.at(next()).iter().all(|channel| (0.0..=1.0).contains(channel)));
        }
    }
}

#[test]
fn ends_edges_and_nan_are_settled() {
    let red = rgb(0xff0000);
    let blue = rgb(0x0000ff);
    let flag = Gradient::new(&[(0.25, red), (0.5, red), (0.5, blue)], Blend::Oklch).unwrap();
    let colors = [f32::NEG_INFINITY, 0.0, 0.499_999, 0.5, 7.0, f32::NAN].map(|at| flag.bytes_at(at));
    assert_eq!(colors, [red, red, red, blue, blue, [0; 4]]);
    assert_eq!(Gradient::even(&[red], Blend::Oklab).unwrap().bytes_at(0.7), red);
    for &blend in Blend::ALL {
        assert_eq!(Gradient::even(&[red, [0; 4]], blend).unwrap().bytes_at(0.5), [255, 0, 0, 128]);
        assert_eq!(Gradient::even(&[[0; 4]; 2], blend).unwrap().at(0.5), [0.0; 4]);
    }
}

#[test]
fn the_viridis_family_rises_in_lightness_between_its_published_ends() {
    for (preset, first, last) in [
        (Preset::Viridis, 0x440154, 0xfde725),
        (Preset::Magma, 0x000004, 0xfcfdbf),
        (Preset::Inferno, 0x000004, 0xfcffa4),
        (Preset::Plasma, 0x0d0887, 0xf0f921),
        (Preset::Cividis, 0x00224e, 0xfee838),
    ] {
        let gradient = Gradient::preset(preset);
        assert_eq!([0.0, 1.0].map(|end| gradient.bytes_at(end)), [rgb(first), rgb(last)]);
        assert!((0..=64).map(|step| lab(gradient.at(step as f32 / 64.0))[0]).is_sorted(), "{preset}");
    }
}

#[test]
fn no_preset_jumps_except_at_the_coast() {
    for &preset in Preset::ALL {
        let gradient = Gradient::preset(preset);
        for step in (1..=2000).filter(|&step| (preset, step) != (Preset::Relief, 1000)) {
            assert_near(gradient.at(step as f32 / 2000.0), gradient.at((step - 1) as f32 / 2000.0), 0.01);
        }
    }
}
