//! The expected values come from three.js 0.180 in node.

use lite_color::ColorSpace;
use lite_color::three::{self, Lut, LutPreset, LutStop};

use crate::assert_near;

#[test]
fn only_the_end_samples_are_decoded() {
    let lut = Lut::new(LutPreset::CoolToWarm, 9).unwrap();
    assert_eq!((lut.count(), lut.samples().len()), (9, 10));
    assert_near(lut.samples()[0], [0.045186, 0.076185, 0.539479], 1e-6);
    assert_near(lut.samples()[1], [0.442266, 0.545534, 0.893682], 1e-6);
    assert_near(lut.samples()[8], [0.849673, 0.362092, 0.355991], 1e-6);
    assert_near(lut.samples()[9], [0.456411, 0.001214, 0.019382], 1e-6);
}

#[test]
fn the_canvas_keeps_its_black_last_rows() {
    let canvas = |count| Lut::new(LutPreset::CoolToWarm, count).unwrap().canvas_pixels().collect::<Vec<_>>();
    assert_eq!(canvas(9)[..2], [[217, 92, 91, 255], [244, 167, 139, 255]]);
    assert_eq!(canvas(9)[7..], [[113, 139, 228, 255], [0, 0, 0, 255]]);
    assert_eq!((1..=256).filter(|&count| canvas(count).last() == Some(&[0, 0, 0, 255])).count(), 108);
}

#[test]
fn a_lookup_clamps_and_rounds_halves_up() {
    let mut lut = Lut::from_stops(&[LutStop::new(0.0, 0x000000), LutStop::new(1.0, 0xff0000)], 4).unwrap();
    lut.set_min(10.0).set_max(18.0);
    let reds = [f32::NEG_INFINITY, 10.9, 11.0, 14.0, 17.0, 99.0].map(|value| lut.color(value).unwrap()[0]);
    assert_eq!(reds, [0.0, 0.0, 0.25, 0.5, 1.0, 1.0]);
    assert_eq!(Lut::default(), Lut::new(LutPreset::Rainbow, 32).unwrap());
}

#[test]
fn the_curve_has_the_short_exponent() {
    let encoded = three::convert([0.5, 0.002, 2.0], ColorSpace::LinearSrgb, ColorSpace::Srgb);
    assert_near(encoded, [0.735_360_6, 0.02584, 1.353_249_5], 2e-7);
    assert_eq!([0.5, 0.002, 2.0].map(three::linear_to_srgb), encoded);
    assert_near([0.5, -1.0, 2.0].map(three::srgb_to_linear), [0.214_041_14, -0.077_399_38, 4.953_846], 2e-7);
}
