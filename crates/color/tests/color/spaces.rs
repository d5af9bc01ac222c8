//! Figures that are not laws come from the Python package `coloraide` 8.17.

use lite_color::ColorSpace::{self, DisplayP3, LinearRec2020, LinearSrgb, Srgb};
use lite_color::{Oklab, Oklch, conversion_matrix, convert, map_to_gamut, srgb_to_linear};

use crate::{AWKWARD, assert_near, unit_floats};

#[test]
fn the_matrices_follow_from_the_chromaticities() {
    for space in ColorSpace::DEFINED {
        let definition = space.definition().unwrap();
        let white = [0, 1, 2].map(|row| definition.to_xyz.iter().map(|column| column[row]).sum::<f64>());
        let stated = definition.primaries.into_iter().chain([definition.white_point]);
        for ([x, y, z], want) in definition.to_xyz.into_iter().chain([white]).zip(stated) {
            assert_near([x, y].map(|part| (part / (x + y + z)) as f32), want.map(|part| part as f32), 3e-7);
        }
        assert_near(definition.luminance.map(|y| y as f32), definition.to_xyz.map(|column| column[1] as f32), 1e-4);
        let there_and_back = conversion_matrix(*space, *space).unwrap();
        assert_near(there_and_back.as_flattened().try_into().unwrap(), [1., 0., 0., 0., 1., 0., 0., 0., 1.], 3e-7);
    }
}

#[test]
fn conversions_come_back_and_agree_with_their_matrix() {
    let mut next = unit_floats(1);
    for &source in ColorSpace::DEFINED {
        for &target in ColorSpace::DEFINED {
            let color = [next(), next(), next()];
            assert_near(convert(convert(color, source, target), target, source), color, 5e-6);
            assert_eq!(convert(color, source, ColorSpace::None), color);
            assert_eq!(convert(color, ColorSpace::None, target), color);
        }
    }
    let red = conversion_matrix(LinearSrgb, LinearRec2020).unwrap()[0];
    assert_eq!(red, convert([1.0, 0.0, 0.0], LinearSrgb, LinearRec2020));
    assert_near(red, [0.6274, 0.0691, 0.0164], 5e-5); // ITU-R BT.2087
}

#[test]
fn oklab_and_oklch_match_an_independent_library() {
    for (color, lab, polar) in [
        ([1.0, 0.0, 0.0], [0.627955, 0.224863, 0.125846], [0.257683, 29.23388]),
        ([0.0, 1.0, 0.0], [0.866440, -0.233888, 0.179498], [0.294827, 142.49535]),
        ([0.0, 0.0, 1.0], [0.452014, -0.032457, -0.311528], [0.313214, 264.052]),
    ] {
        let got = Oklab::from_linear_srgb(color);
        assert_near([got.lightness, got.a, got.b], lab, 2e-6);
        let lch = Oklch::from(got);
        assert_near([lch.chroma, lch.hue], polar, 1e-4);
        assert_near(Oklab::from(lch).to_linear_srgb(), color, 1e-6);
    }
}

#[test]
fn gamut_mapping_matches_an_independent_library() {
    for (space, color, want) in [
        (DisplayP3, [1.0, 0.0, 0.0], [1.0, 0.04457, 0.04593]),
        (DisplayP3, [0.0, 1.0, 0.0], [0.0, 0.98576, 0.15974]),
        (DisplayP3, [1.0, 1.0, 0.0], [0.99623, 0.99901, 0.0]),
        (DisplayP3, [0.0, 0.8, 0.9], [0.0, 0.80178, 0.88539]),
        (LinearRec2020, [1.0, 0.0, 0.0], [1.0, 0.28802, 0.30886]),
        (LinearRec2020, [0.0, 1.0, 0.0], [0.0, 0.94734, 0.44628]),
        (LinearRec2020, [0.0, 0.0, 1.0], [0.0, 0.31797, 0.57625]),
        (LinearRec2020, [0.6, 0.02, 0.7], [0.93625, 0.0, 0.85988]),
    ] {
        assert_near(map_to_gamut(color, space, Srgb), want, 1e-4);
    }
}

#[test]
fn gamut_mapping_keeps_what_fits_and_the_lightness_of_the_rest() {
    let mut next = unit_floats(2);
    let lightness = |color, space| Oklab::from_linear_srgb(convert(color, space, LinearSrgb)).lightness;
    for target in [Srgb, DisplayP3] {
        for _ in 0..2000 {
            let color = [next(), next(), next()];
            let plain = convert(color, LinearRec2020, target);
            let mapped = map_to_gamut(color, LinearRec2020, target);
            assert!(mapped.iter().all(|channel| (0.0..=1.0).contains(channel)));
            assert!((lightness(mapped, target) - lightness(color, LinearRec2020)).abs() < 0.0201);
            assert!(mapped == plain || plain.iter().any(|channel| !(0.0..=1.0).contains(channel)));
        }
    }
    for color in AWKWARD.iter().flat_map(|&a| AWKWARD.map(|b| [a, b, 0.5])) {
        assert!(map_to_gamut(color, DisplayP3, Srgb).iter().all(|channel| (0.0..=1.0).contains(channel)), "{color:?}");
    }
    assert_eq!(map_to_gamut([9.0, 3.0, 2.0], LinearRec2020, Srgb).map(srgb_to_linear), [1.0; 3]);
}
