use std::fmt::Write;

use lite_color::css::{self, Notation};
use lite_color::three::{self, Lut, LutPreset};
use lite_color::{
    Blend, ColorMap, ColorSpace, Converter, Gradient, Hsl, Hsv, Oklab, Oklch, OutOfGamut, Preset, map_to_gamut,
    parse_hex, rgb, slices,
};

use crate::{Goldens, Torture};

/// Leaves a part of a block over.
const SIZE: [u32; 2] = [37, 27];
const PIXELS: usize = (SIZE[0] * SIZE[1]) as usize;
const OUT_OF_GAMUT: [OutOfGamut; 3] = [OutOfGamut::Keep, OutOfGamut::Clip, OutOfGamut::Map];

fn bytes() -> Vec<[u8; 4]> {
    (0..PIXELS as u32).map(|index| index.wrapping_mul(0x9e37_79b9).to_le_bytes()).collect()
}

/// From a little under 0 to a little over 1.
fn floats() -> Vec<[f32; 4]> {
    (0_u16..)
        .zip(bytes())
        .map(|(index, pixel)| pixel.map(|byte| f32::from(byte) / 230.0 - f32::from(index) * 5e-5))
        .collect()
}

fn field() -> Vec<f32> {
    let mut field: Vec<f32> = floats().iter().map(|pixel| pixel[0]).collect();
    field[..4].copy_from_slice(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -0.0]);
    field
}

fn custom(blend: Blend) -> Gradient {
    Gradient::even(&[rgb(0x0000ff), [255, 255, 0, 128], rgb(0xffffff), rgb(0xff0040)], blend).unwrap()
}

type InPlace = (&'static str, fn(&mut [[f32; 4]]));

const IN_PLACE: [InPlace; 4] = [
    ("decode_srgb", |pixels| slices::decode_srgb(pixels.as_flattened_mut())),
    ("encode_srgb", |pixels| slices::encode_srgb(pixels.as_flattened_mut())),
    ("linear_srgb_to_oklab", slices::linear_srgb_to_oklab),
    ("oklab_to_linear_srgb", slices::oklab_to_linear_srgb),
];

/// What each call on one colour makes of `color`.
fn single_calls([red, green, blue, _]: [f32; 4]) -> [[f32; 3]; 5] {
    let color = [red, green, blue];
    let polar = Oklch::from(Oklab::from_linear_srgb(color));
    [
        lite_color::convert(color, ColorSpace::Srgb, ColorSpace::DisplayP3),
        three::convert(color, ColorSpace::Srgb, ColorSpace::DisplayP3),
        map_to_gamut(color, ColorSpace::LinearRec2020, ColorSpace::DisplayP3),
        [polar.lightness, polar.chroma, polar.hue],
        Oklab::from(polar).to_linear_srgb(),
    ]
}

fn hues_and_difference(pixel: [u8; 4]) -> [f32; 13] {
    let color = [0, 1, 2].map(|channel| f32::from(pixel[channel]) / 255.0);
    let hsl = Hsl::from_srgb(color);
    let hsv = Hsv::from_srgb(color);
    let [a, b, c] = Hsl { hue: hsl.hue - 500.0, ..hsl }.to_srgb();
    let [d, e, f] = Hsv { hue: hsv.hue + 77.0, ..hsv }.to_srgb();
    let difference = Oklab::from_srgba8(pixel).difference(Oklab::from_srgba8(rgb(0x4a8545)));
    [hsl.hue, hsl.saturation, hsl.lightness, hsv.hue, hsv.saturation, hsv.value, a, b, c, d, e, f, difference]
}

fn css_goldens(goldens: &mut Goldens) {
    let read = |[a, b, c, _]: [u8; 4]| {
        let texts = [
            format!("hsl({a}grad {b}% {c}e-1%)"),
            format!("hwb({a}rad {b}e-1% {c}e-1%)"),
            format!("lab(0.{a}e2 -{b} {c})"),
            format!("lch(0.{a}e2 {b} {c}turn)"),
            format!("oklch(0.{a} 0.{b} {c})"),
            format!("color(display-p3 0.{a} 0.{b} 0.{c})"),
            format!("color(xyz-d50 0.{a} 0.{b} 0.{c})"),
        ];
        texts.map(|text| css::parse_color(&text).unwrap())
    };
    goldens.hash("css colours", &bytes()[..100].iter().copied().flat_map(read).collect::<Vec<_>>());
    let mut text =
        css::format_gradient(&css::parse_gradient("red, tan, oklch(0.7 0.3 99) 70%, navy").unwrap()).to_string();
    for notation in [Notation::Hex, Notation::Rgb, Notation::Hsl, Notation::Oklch] {
        text.extend(bytes()[..100].iter().map(|&color| css::format_color(color, notation).to_string()));
    }
    goldens.hash("css text", text.as_bytes());
}

pub(super) fn goldens(goldens: &mut Goldens) {
    let (field, bytes, mut pixels) = (field(), bytes(), bytes());
    let presets = Preset::ALL.iter().map(|&preset| (preset.name(), Gradient::preset(preset)));
    for (name, gradient) in presets.chain(Blend::ALL.iter().map(|&blend| (blend.name(), custom(blend)))) {
        goldens.hash(&format!("gradient {name}"), &field.iter().map(|&at| gradient.at(at)).collect::<Vec<_>>());
    }
    let map = ColorMap::new(&custom(Blend::Oklch)).with_range([0.1, 0.95]).unwrap().with_nan_color(rgb(0xff00ff));
    map.paint(&field, &mut pixels).unwrap();
    goldens.hash("paint", &pixels);
    map.paint_dithered([-5, 9], SIZE, &field, &mut pixels).unwrap();
    goldens.hash("paint_dithered", &pixels);

    for (name, kernel) in IN_PLACE {
        let mut floats = floats();
        kernel(&mut floats);
        goldens.hash(name, &floats);
    }
    slices::encode_srgba8(&floats(), &mut pixels).unwrap();
    goldens.hash("encode_srgba8", &pixels);
    let mut light = floats();
    slices::decode_srgba8(&bytes, &mut light).unwrap();
    goldens.hash("decode_srgba8", &light);

    for [source, target] in [[ColorSpace::Srgb, ColorSpace::DisplayP3], [ColorSpace::LinearRec2020, ColorSpace::Srgb]] {
        for treatment in OUT_OF_GAMUT {
            let (converter, mut floats) = (Converter::new(source, target).with_out_of_gamut(treatment), floats());
            converter.convert(&mut floats);
            goldens.hash(&format!("{source} to {target}, {treatment:?}, floats"), &floats);
            converter.convert_rgba8(&bytes, &mut pixels).unwrap();
            goldens.hash(&format!("{source} to {target}, {treatment:?}, bytes"), &pixels);
        }
    }
    goldens.hash("single colours", &floats().into_iter().flat_map(single_calls).collect::<Vec<_>>());
    goldens.hash("hues and differences", &bytes.iter().copied().flat_map(hues_and_difference).collect::<Vec<_>>());
    css_goldens(goldens);

    let lut = Lut::new(LutPreset::CoolToWarm, 99).unwrap();
    goldens.hash("lut samples", lut.samples());
    goldens.hash("lut canvas", &lut.canvas_pixels().collect::<Vec<_>>());
}

pub(super) fn hot_paths(torture: &mut Torture) {
    let (field, bytes, colors, mut pixels, mut floats) = (field(), bytes(), floats(), bytes(), floats());
    let (gradient, lut) = (custom(Blend::Oklch), Lut::default());
    let mut map = ColorMap::new(&gradient);
    torture.run("paint", || map.set_range([-1.0, 1.0]).and_then(|()| map.paint(&field, &mut pixels)).unwrap());
    torture.run("paint_dithered", || map.paint_dithered([3, 4], SIZE, &field, &mut pixels).unwrap());
    torture.run("single colours", || (single_calls(colors[5]), gradient.at(0.2), map.color(0.2), parse_hex("#fa0")));
    torture.run("hues and difference", || hues_and_difference(bytes[5]));
    let mut text = String::with_capacity(1000);
    torture.run("css", || {
        text.clear();
        write!(text, "{}", css::format_color(bytes[5], Notation::Oklch)).unwrap();
        (css::parse_color(&text).unwrap(), write!(text, "{}", css::format_gradient(&gradient)))
    });
    torture.run("lut", || (lut.color(0.3), lut.canvas_pixels().last()));
    for (name, kernel) in IN_PLACE {
        torture.run(name, || {
            floats.copy_from_slice(&colors);
            kernel(&mut floats);
        });
    }
    torture.run("bytes to light and back", || {
        slices::decode_srgb8(bytes.as_flattened(), floats.as_flattened_mut()).unwrap();
        slices::encode_srgb8(floats.as_flattened(), pixels.as_flattened_mut()).unwrap();
        slices::decode_srgba8(&bytes, &mut floats).unwrap();
        slices::encode_srgba8(&floats, &mut pixels).unwrap();
    });
    for treatment in OUT_OF_GAMUT {
        torture.run(&format!("converter, {treatment:?}"), || {
            let converter = Converter::new(ColorSpace::DisplayP3, ColorSpace::Srgb).with_out_of_gamut(treatment);
            floats.copy_from_slice(&colors);
            converter.convert(&mut floats[..99]);
            converter.convert_rgba8(&bytes[..99], &mut pixels[..99]).unwrap();
        });
    }
}
