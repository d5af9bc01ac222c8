use lite_color::{Hsl, Hsv, Oklab, rgb};

use crate::{assert_near, unit_floats};

#[test]
fn hues_match_pythons_colorsys() {
    // Each row is red, green and blue; then hue; saturation and lightness; saturation and value.
    let rows = [
        [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        [1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0, 1.0],
        [0.5, 0.5, 0.5, 0.0, 0.0, 0.5, 0.0, 0.5],
        [0.9, 0.3, 0.1, 15.0, 0.8, 0.5, 0.8889, 0.9],
        [0.6, 0.8, 0.2, 80.0, 0.6, 0.5, 0.75, 0.8],
        [0.1, 0.7, 0.4, 150.0, 0.75, 0.4, 0.8571, 0.7],
        [0.2, 0.5, 0.9, 214.2857, 0.7778, 0.55, 0.7778, 0.9],
        [0.4, 0.2, 0.6, 270.0, 0.5, 0.4, 0.6667, 0.6],
        [0.8, 0.6, 0.7, 330.0, 0.3333, 0.7, 0.25, 0.8],
        [0.0, 1.0, 1.0, 180.0, 1.0, 0.5, 1.0, 1.0],
    ];
    for [red, green, blue, hue, hsl_saturation, lightness, hsv_saturation, value] in rows {
        let hsl = Hsl::from_srgb([red, green, blue]);
        let hsv = Hsv::from_srgb([red, green, blue]);
        assert_near([hsl.hue, hsl.saturation, hsl.lightness], [hue, hsl_saturation, lightness], 1e-3);
        assert_near([hsv.hue, hsv.saturation, hsv.value], [hue, hsv_saturation, value], 1e-3);
    }
}

#[test]
fn colours_come_back_and_hues_wrap_round() {
    let mut random = unit_floats(3);
    for _ in 0..5000 {
        let color = [random(), random(), random()];
        let hsl = Hsl::from_srgb(color);
        let hsv = Hsv::from_srgb(color);
        assert!((0.0..360.0).contains(&hsl.hue) && hsl.hue == hsv.hue);
        assert_near(hsl.to_srgb(), color, 1e-6);
        assert_near(hsv.to_srgb(), color, 1e-6);
        assert_near(Hsl { hue: hsl.hue - 720.0, ..hsl }.to_srgb(), color, 1e-5);
    }
    assert_eq!(Hsl::from_srgb([1.0, 0.0, 1e-9]).hue, 0.0);
}

#[test]
fn the_difference_is_the_distance_in_oklab() {
    let [black, white, red, blue] = [0x000000, 0xffffff, 0xff0000, 0x0000ff].map(|hex| Oklab::from_srgba8(rgb(hex)));
    // Red is (0.62796, 0.22486, 0.12585) and blue (0.45201, -0.03246, -0.31153).
    assert_near([black.difference(white), red.difference(blue), red.difference(red)], [1.0, 0.5371, 0.0], 1e-4);
}
