use lite_color::three::{Lut, LutPreset, LutStop};
use lite_color::{Blend, ColorMap, ColorSpace, Converter, Gradient, Preset, conversion_matrix, parse_hex, rgb, slices};

#[test]
fn hex_is_read_in_every_form() {
    for text in ["#ff8800", "FF8800", "#F80", "f80f", " #ff8800ff\r\n", "0xff8800", "0XFF8800FF"] {
        assert_eq!(parse_hex(text), Ok([255, 136, 0, 255]), "{text}");
    }
    assert_eq!(parse_hex("#1234"), Ok([0x11, 0x22, 0x33, 0x44]));
    assert_eq!(parse_hex("#12345678"), Ok([0x12, 0x34, 0x56, 0x78]));
    for text in ["", " ", "#", "#12", "#12345", "#123456789", "##123", "+12345", "#ff 800", "0xfff", "#０００", "red"]
    {
        assert!(parse_hex(text).is_err(), "{text}");
    }
}

#[test]
fn names_read_back_in_any_case() {
    fn check<T: Copy + PartialEq + std::fmt::Display + std::str::FromStr>(all: &[T]) {
        assert!(all.iter().all(|&each| each.to_string().to_uppercase().parse().ok() == Some(each)));
    }
    check(Preset::ALL);
    check(Blend::ALL);
    check(LutPreset::ALL);
    check(ColorSpace::DEFINED);
    check(&[ColorSpace::None]);
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut map = ColorMap::new(&Gradient::preset(Preset::Magma));
    for (min, max) in
        [(1.0, 1.0), (2.0, 1.0), (f32::NAN, 1.0), (0.0, f32::INFINITY), (f32::MIN, f32::MAX), (0.0, 1e-40)]
    {
        assert!(map.set_range([min, max]).is_err(), "{min} to {max}");
        assert_eq!(map.range(), [0.0, 1.0]);
    }
    let mut pixels = [[7; 4]; 3];
    let mut floats = [[7.0; 4]; 3];
    assert!(map.paint(&[0.0; 2], &mut pixels).is_err());
    assert!(map.paint_dithered([0; 2], [2, 1], &[0.0; 2], &mut pixels).is_err());
    assert!(map.paint_dithered([0; 2], [u32::MAX; 2], &[0.0; 3], &mut pixels).is_err());
    assert!(Converter::new(ColorSpace::Srgb, ColorSpace::DisplayP3).convert_rgba8(&[], &mut pixels).is_err());
    assert!(slices::encode_srgb8(&[0.0], pixels.as_flattened_mut()).is_err());
    assert!(slices::encode_srgba8(&[[0.0; 4]], &mut pixels).is_err());
    assert!(slices::decode_srgb8(&[0], floats.as_flattened_mut()).is_err());
    assert!(slices::decode_srgba8(&[[0; 4]], &mut floats).is_err());
    assert_eq!((pixels, floats), ([[7; 4]; 3], [[7.0; 4]; 3]));
}

#[test]
fn errors_name_the_cause_and_the_remedy() {
    let gradient =
        |positions: &[f32]| Gradient::new(&positions.iter().map(|&at| (at, rgb(0))).collect::<Vec<_>>(), Blend::Srgb);
    let lut = |stops: &[(f64, u32)]| {
        Lut::from_stops(&stops.iter().map(|&(at, color)| LutStop::new(at, color)).collect::<Vec<_>>(), 4)
    };
    let map = ColorMap::new(&Gradient::preset(Preset::Grayscale));
    let errors = [
        gradient(&[]).unwrap_err(),
        Gradient::even(&[], Blend::Srgb).unwrap_err(),
        gradient(&[0.0, f32::NAN]).unwrap_err(),
        gradient(&[0.0, 0.6, 0.5]).unwrap_err(),
        map.paint(&[0.0; 3], &mut []).unwrap_err(),
        map.paint_dithered([0; 2], [2, 2], &[0.0; 3], &mut [[0; 4]; 3]).unwrap_err(),
        lut(&[(0.0, 0)]).unwrap_err(),
        lut(&[(0.1, 0), (1.0, 0)]).unwrap_err(),
        lut(&[(0.0, 0), (0.9, 0)]).unwrap_err(),
        lut(&[(0.0, 0), (0.0, 0), (1.0, 0)]).unwrap_err(),
        lut(&[(0.0, 0), (f64::NAN, 0), (1.0, 0)]).unwrap_err(),
        lut(&[(0.0, 0xff00_00ff), (1.0, 0)]).unwrap_err(),
        Lut::new(LutPreset::Rainbow, 0).unwrap_err(),
        Lut::new(LutPreset::Rainbow, u32::MAX).unwrap_err(),
        Lut::default().set_min(1.0).color(0.5).unwrap_err(),
        Lut::default().set_max(f32::NAN).color(0.5).unwrap_err(),
        Lut::default().color(f32::NAN).unwrap_err(),
        conversion_matrix(ColorSpace::None, ColorSpace::Srgb).unwrap_err(),
        "hsl".parse::<Blend>().unwrap_err(),
    ];
    let hex = [" #12g", "#12345"].map(|text| parse_hex(text).unwrap_err().to_string());
    insta::assert_snapshot!([errors.map(|error| error.to_string()).join("\n"), hex.join("\n")].join("\n"));
}
