//! The stated bounds, against the definitions in `f64` with the standard library's power.

use lite_color::slices::{
    decode_srgb, decode_srgb8, decode_srgba8, encode_srgb, encode_srgb8, encode_srgba8, linear_srgb_to_oklab,
    oklab_to_linear_srgb,
};
use lite_color::{ColorSpace, Converter, InstructionSet, Oklab, OutOfGamut, Transfer, convert, map_to_gamut};

use crate::{AWKWARD, assert_near, unit_floats};

fn decoded(x: f64) -> f64 {
    if x <= 0.04045 { x / 12.92 } else { ((x + 0.055) / 1.055).powf(2.4) }
}

fn encoded(x: f64) -> f64 {
    if x <= 0.0031308 { x * 12.92 } else { 1.055 * x.powf(1.0 / 2.4) - 0.055 }
}

fn pairs() -> impl Iterator<Item = (ColorSpace, ColorSpace)> {
    ColorSpace::DEFINED.iter().flat_map(|&source| ColorSpace::DEFINED.iter().map(move |&target| (source, target)))
}

/// Checks every `stride`-th positive float, and every float near a knee or 1.
fn check_curves(stride: usize) {
    let joins = [0.0031308_f32, 0.04045, 1.0].into_iter().flat_map(|at| at.to_bits() - 5000..at.to_bits() + 5000);
    let mut all = (0..f32::INFINITY.to_bits()).step_by(stride).chain(joins).map(f32::from_bits).peekable();
    while all.peek().is_some() {
        let inputs: Vec<f32> = all.by_ref().take(4096).collect();
        for (kernel, exact) in [(decode_srgb as fn(&mut [f32]), decoded as fn(f64) -> f64), (encode_srgb, encoded)] {
            let mut outputs = inputs.clone();
            kernel(&mut outputs);
            for (&x, y) in inputs.iter().zip(outputs) {
                let want = exact(x.into());
                let within = (f64::from(y) / want - 1.0).abs() < 1e-6 || !(want as f32 * 1.000_001).is_normal();
                assert!(within && (x > 1.0 || y <= 1.0), "{x:e} gave {y:e}, not {want:e}");
            }
        }
        let mut bytes = vec![0; inputs.len()];
        encode_srgb8(&inputs, &mut bytes).unwrap();
        for (&x, byte) in inputs.iter().zip(bytes) {
            assert!((f64::from(byte) - 255.0 * encoded(x.min(1.0).into())).abs() < 0.7, "{x:e} gave {byte}");
        }
    }
}

#[test]
fn the_curves_keep_their_bounds() {
    check_curves(1009);
}

#[test]
#[ignore = "takes minutes; run it after changing a coefficient"]
fn the_curves_keep_their_bounds_on_every_float() {
    check_curves(1);
}

#[test]
fn the_curves_settle_awkward_values() {
    for (kernel, slope) in [(decode_srgb as fn(&mut [f32]), 1.0 / 12.92), (encode_srgb, 12.92)] {
        let fixed = [0.0, -0.0, 1.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
        let mut outputs = fixed;
        let mut negative = [-2.0];
        kernel(&mut outputs);
        kernel(&mut negative);
        assert_eq!(outputs.map(f32::to_bits), fixed.map(f32::to_bits));
        assert_near(negative, [-2.0 * slope], 1e-7);
    }
    let mut bytes = [7; AWKWARD.len()];
    encode_srgb8(&AWKWARD, &mut bytes).unwrap();
    assert_eq!(bytes, AWKWARD.map(|value| if value >= 1.0 { 255 } else { 0 }));
}

#[test]
fn all_256_bytes_come_back() {
    let bytes: [u8; 256] = std::array::from_fn(|byte| byte as u8);
    let pixels = bytes.map(|byte| [byte, !byte, byte ^ 0x55, byte]);
    InstructionSet::with_each(|set| {
        let mut linear = [0.0; 256];
        let mut back = [0; 256];
        decode_srgb8(&bytes, &mut linear).unwrap();
        assert_eq!(linear, bytes.map(|byte| decoded(f64::from(byte) / 255.0) as f32));
        encode_srgb8(&linear, &mut back).unwrap();
        assert_eq!(back, bytes, "{set}");

        let mut floats = bytes.map(|byte| f32::from(byte) / 255.0);
        decode_srgb(&mut floats);
        encode_srgb(&mut floats);
        assert_eq!(floats.map(|unit| (unit * 255.0).round() as u8), bytes, "{set}");

        let mut light = [[0.0; 4]; 256];
        let mut back = [[0; 4]; 256];
        decode_srgba8(&pixels, &mut light).unwrap();
        assert_eq!(
            light.map(|pixel| (pixel[0], pixel[3])),
            bytes.map(|byte| (linear[byte as usize], f32::from(byte) / 255.0))
        );
        encode_srgba8(&light, &mut back).unwrap();
        assert_eq!(back, pixels, "{set}");

        let greys = bytes.map(|byte| [byte; 4]);
        for (source, target) in
            pairs().filter(|(a, b)| a.definition().unwrap().transfer == b.definition().unwrap().transfer)
        {
            Converter::new(source, target).convert_rgba8(&greys, &mut back).unwrap();
            assert_eq!(back, greys, "{set}, {source} to {target}");
        }
    });
}

/// Checks every `stride`-th 24-bit colour.
fn check_byte_conversions(stride: usize) {
    let pixels: Vec<[u8; 4]> = (0..1_u32 << 24).step_by(stride).map(|rgb| (rgb | rgb << 24).to_le_bytes()).collect();
    let mut output = pixels.clone();
    for (source, target) in pairs().filter(|&(a, b)| a != ColorSpace::ExtendedSrgb && b != ColorSpace::ExtendedSrgb) {
        Converter::new(source, target).convert_rgba8(&pixels, &mut output).unwrap();
        for (&[red, green, blue, alpha], got) in pixels.iter().zip(&output) {
            let exact = convert([red, green, blue].map(|byte| f32::from(byte) / 255.0), source, target);
            assert_near([got[0], got[1], got[2]].map(f32::from), exact.map(|unit| unit.clamp(0.0, 1.0) * 255.0), 1.0);
            assert_eq!(got[3], alpha);
        }
    }
}

#[test]
fn byte_conversions_keep_their_bound() {
    check_byte_conversions(397);
}

#[test]
#[ignore = "takes minutes; run it after changing a coefficient"]
fn byte_conversions_keep_their_bound_on_every_colour() {
    check_byte_conversions(1);
}

fn random_pixels(count: usize) -> Vec<[f32; 4]> {
    let mut next = unit_floats(5);
    let corners = (0..8).map(|corner| [corner & 1, corner >> 1 & 1, corner >> 2, 1].map(|bit| bit as f32));
    corners.chain(std::iter::repeat_with(|| [next(), next(), next(), next()])).take(count).collect()
}

fn color([red, green, blue, _]: [f32; 4]) -> [f32; 3] {
    [red, green, blue]
}

#[test]
fn float_conversions_keep_their_bounds_with_and_without_alpha() {
    let pixels = random_pixels(20_003);
    for (source, target) in pairs().chain([(ColorSpace::None, ColorSpace::Srgb)]) {
        let mut rgba = pixels.clone();
        let mut rgb = pixels.iter().copied().map(color).collect::<Vec<_>>();
        Converter::new(source, target).convert(&mut rgba);
        Converter::new(source, target).convert(&mut rgb);
        let bound = if target.definition().unwrap().transfer == Transfer::Linear { 1.5e-6 } else { 1e-5 };
        for ((&before, rgba), rgb) in pixels.iter().zip(rgba).zip(rgb) {
            assert_near(rgb, convert(color(before), source, target), bound);
            assert_eq!((color(rgba), rgba[3]), (rgb, before[3]));
        }
    }
}

#[test]
fn a_converter_clips_or_maps_as_the_single_calls_do() {
    let pixels = random_pixels(1003);
    for source in [ColorSpace::DisplayP3, ColorSpace::LinearRec2020] {
        let converter = Converter::new(source, ColorSpace::Srgb);
        let bytes: Vec<_> = pixels.iter().map(|pixel| pixel.map(|unit| (unit * 255.0) as u8)).collect();
        let floats: Vec<_> = bytes.iter().map(|pixel| pixel.map(|byte| f32::from(byte) / 255.0)).collect();
        let mut clipped = floats.clone();
        let mut mapped = floats.clone();
        let mut mapped_bytes = bytes.clone();
        converter.with_out_of_gamut(OutOfGamut::Clip).convert(&mut clipped);
        converter.with_out_of_gamut(OutOfGamut::Map).convert(&mut mapped);
        converter.with_out_of_gamut(OutOfGamut::Map).convert_rgba8(&bytes, &mut mapped_bytes).unwrap();
        for (index, before) in floats.into_iter().map(color).enumerate() {
            assert_near(
                color(clipped[index]),
                convert(before, source, ColorSpace::Srgb).map(|x| x.clamp(0.0, 1.0)),
                1e-5,
            );
            assert_near(color(mapped[index]), map_to_gamut(before, source, ColorSpace::Srgb), 2e-3);
            assert_near(mapped_bytes[index].map(f32::from), mapped[index].map(|unit| unit * 255.0), 0.5001);
        }
    }
}

#[test]
fn oklab_keeps_its_bounds() {
    let mut pixels = random_pixels(50_003);
    pixels.iter_mut().for_each(|pixel| decode_srgb(pixel));
    pixels.push([-0.2, 0.01, 0.0, 1.0]);
    let mut labs = pixels.clone();
    linear_srgb_to_oklab(&mut labs);
    let mut back = labs.clone();
    oklab_to_linear_srgb(&mut back);
    for ((before, [lightness, a, b, _]), back) in pixels.into_iter().zip(labs).zip(back) {
        let exact = Oklab::from_linear_srgb(color(before));
        assert_near([lightness, a, b], [exact.lightness, exact.a, exact.b], 1e-6);
        assert_near(color(back), Oklab { lightness, a, b }.to_linear_srgb(), 3e-6);
        assert_eq!(back[3], before[3]);
    }
}

#[test]
fn bits_depend_on_neither_the_set_nor_the_neighbours() {
    let mut pixels = random_pixels(301);
    pixels.extend(AWKWARD.iter().flat_map(|&a| AWKWARD.map(|b| [a, 0.5, b, a])));
    let wide = Converter::new(ColorSpace::DisplayP3, ColorSpace::Srgb);
    let through_bytes = |pixels: &mut [[f32; 4]]| {
        let mut bytes = vec![[0; 4]; pixels.len()];
        let mut converted = vec![[0; 4]; pixels.len()];
        encode_srgba8(pixels, &mut bytes).unwrap();
        wide.convert_rgba8(&bytes, &mut converted).unwrap();
        decode_srgba8(&converted, pixels).unwrap();
    };
    let without_alpha = |pixels: &mut [[f32; 4]]| {
        let mut colors: Vec<_> = pixels.iter().copied().map(color).collect();
        wide.convert(&mut colors);
        pixels.iter_mut().zip(colors).for_each(|(pixel, color)| pixel[..3].copy_from_slice(&color));
    };
    type Kernel<'a> = &'a dyn Fn(&mut [[f32; 4]]);
    let kernels: [Kernel; 9] = [
        &|pixels| decode_srgb(pixels.as_flattened_mut()),
        &|pixels| encode_srgb(pixels.as_flattened_mut()),
        &linear_srgb_to_oklab,
        &oklab_to_linear_srgb,
        &|pixels| wide.convert(pixels),
        &|pixels| wide.with_out_of_gamut(OutOfGamut::Clip).convert(pixels),
        &|pixels| wide.with_out_of_gamut(OutOfGamut::Map).convert(pixels),
        &through_bytes,
        &without_alpha,
    ];
    for (index, kernel) in kernels.into_iter().enumerate() {
        let bits = |chunk: usize| {
            let mut output = pixels.clone();
            output.chunks_mut(chunk).for_each(kernel);
            output.as_flattened().iter().map(|value| value.to_bits()).collect::<Vec<_>>()
        };
        let want = bits(1);
        InstructionSet::with_each(|set| assert!(bits(19) == want && bits(1000) == want, "kernel {index} on {set}"));
    }
}
