use lite_color::{Blend, ColorMap, Gradient, InstructionSet, Preset, rgb};

use crate::{AWKWARD, unit_floats};

#[test]
fn every_set_paints_the_gradient_at_a_position_within_the_bound() {
    let gradient = Gradient::preset(Preset::Rainbow).with_blend(Blend::Oklch);
    let map = ColorMap::new(&gradient).with_range([-3.0, 4.0]).unwrap();
    let mut next = unit_floats(4);
    let field: Vec<f32> = (0..3001).map(|_| next() * 8.0 - 3.5).collect();
    for &value in &field {
        let exact = ((f64::from(value) + 3.0) / 7.0).clamp(0.0, 1.0) * 4080.0;
        let mut near =
            [exact.floor(), exact.ceil()].into_iter().filter(|level| (level - exact).abs() <= 4080.0 / 8150.0);
        assert!(near.any(|level| gradient.bytes_at(level as f32 / 4080.0) == map.color(value)), "{value}");
    }
    InstructionSet::with_each(|set| {
        for len in (0..40).chain([field.len()]) {
            let mut pixels = vec![[0; 4]; len];
            map.paint(&field[..len], &mut pixels).unwrap();
            assert!(field.iter().zip(pixels).all(|(&value, pixel)| map.color(value) == pixel), "{set}, {len}");
        }
    });
}

#[test]
fn nan_has_its_colour_and_the_rest_is_clamped() {
    let nan = [255, 0, 255, 9];
    let map = ColorMap::new(&Gradient::preset(Preset::Grayscale)).with_nan_color(nan);
    let want = AWKWARD.map(|value| if value.is_nan() { nan } else { rgb(if value >= 1.0 { 0xffffff } else { 0 }) });
    assert_eq!(AWKWARD.map(|value| map.color(value)), want);
    InstructionSet::with_each(|set| {
        let mut plain = [[1; 4]; AWKWARD.len()];
        let mut dithered = [[1; 4]; AWKWARD.len()];
        map.paint(&AWKWARD, &mut plain).unwrap();
        map.paint_dithered([i32::MAX, i32::MIN], [1, 13], &AWKWARD, &mut dithered).unwrap();
        assert_eq!([plain, dithered], [want; 2], "{set}");
    });
    assert_eq!(map.paint_dithered([0; 2], [0, 9], &[], &mut []), Ok(()));
}

#[test]
fn all_256_bytes_come_back_through_the_grey_map() {
    let map = ColorMap::new(&Gradient::preset(Preset::Grayscale)).with_range([0.0, 255.0]).unwrap();
    let field: [f32; 256] = std::array::from_fn(|byte| byte as f32);
    let mut plain = [[0; 4]; 256];
    let mut dithered = [[0; 4]; 256];
    map.paint(&field, &mut plain).unwrap();
    map.paint_dithered([0; 2], [16, 16], &field, &mut dithered).unwrap();
    assert_eq!([plain, dithered], [std::array::from_fn(|byte| rgb(byte as u32 * 0x010101)); 2]);
}

#[test]
fn a_dithered_area_averages_to_the_unrounded_colour() {
    let gradient = Gradient::even(&[[10, 200, 0, 0], [14, 190, 255, 255]], Blend::Oklab).unwrap();
    let map = ColorMap::new(&gradient);
    for level in (0..=4080).step_by(7) {
        let value = level as f32 / 4080.0;
        let mut pixels = [[0; 4]; 256];
        map.paint_dithered([-5, 3], [16, 16], &[value; 256], &mut pixels).unwrap();
        for (channel, want) in gradient.at(value).map(|unit| unit * 255.0).into_iter().enumerate() {
            let bytes = pixels.map(|pixel| f32::from(pixel[channel]));
            assert!(bytes.iter().all(|byte| (byte - want).abs() < 1.0));
            assert!((bytes.iter().sum::<f32>() / 256.0 - want).abs() < 1.0 / 500.0);
        }
    }
}

#[test]
fn dithered_chunks_match_one_picture_on_every_set() {
    let map = ColorMap::new(&Gradient::preset(Preset::Terrain));
    let paint = |[left, top]: [i32; 2], [width, height]: [i32; 2]| {
        let places = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
        let field: Vec<f32> = places.map(|(x, y)| 0.4 + x as f32 * 0.001 + y as f32 * 0.0007).collect();
        let mut pixels = vec![[0; 4]; field.len()];
        map.paint_dithered([left, top], [width as u32, height as u32], &field, &mut pixels).unwrap();
        pixels
    };
    let whole = paint([-20, -20], [70, 40]);
    let want: Vec<_> = whole.chunks(70).skip(11).take(21).flat_map(|row| &row[13..50]).copied().collect();
    InstructionSet::with_each(|set| assert_eq!(paint([-7, -9], [37, 21]), want, "{set}"));
}
