use std::hint::black_box;

use colorgrad::{Gradient as _, GradientBuilder, LinearGradient};
use linear_srgb::default as linear_srgb;
use lite_bench::{Case, Peer, Rounds, Unit};
use lite_color::{ColorMap, ColorSpace, Converter, Gradient, Preset, slices};
use moxcms::{ColorProfile, Layout, TransformOptions};

const SIDE: u32 = 512;
const PIXELS: usize = (SIDE * SIDE) as usize;

/// Evenly scattered numbers in `0.0..1.0`.
fn floats(count: usize) -> Vec<f32> {
    let scatter = |index: u32| (index.wrapping_mul(0x9e37_79b9).rotate_left(15).wrapping_mul(0x85eb_ca6b) >> 8) as f32;
    (0..count as u32).map(|index| scatter(index) / (1 << 24) as f32).collect()
}

fn bytes(count: usize) -> Vec<u8> {
    floats(count).into_iter().map(|unit| (unit * 256.0) as u8).collect()
}

fn case(name: &str, ours: impl FnOnce(Rounds) + 'static) -> Case {
    Case::new(name, Unit::millions_per_second("pixels", PIXELS), ours)
}

fn in_place(work: impl Fn(&mut [f32])) -> impl FnOnce(Rounds) {
    move |rounds| rounds.fresh(|| floats(3 * PIXELS), |channels| work(black_box(channels)))
}

fn across<A, B: Clone + Default>(rounds: Rounds, input: Vec<A>, mut work: impl FnMut(&[A], &mut [B])) {
    let mut output = vec![B::default(); input.len()];
    rounds.repeat(|| work(black_box(&input), black_box(&mut output)));
}

fn curves() -> Vec<Case> {
    let level = |side: Peer| side.target(1.0);
    vec![
        case("sRGB decode, floats", in_place(slices::decode_srgb))
            .beside(level(Peer::native("linear-srgb", in_place(linear_srgb::srgb_to_linear_slice)))),
        case("sRGB encode, floats", in_place(slices::encode_srgb))
            .beside(level(Peer::native("linear-srgb", in_place(linear_srgb::linear_to_srgb_slice)))),
        case("sRGB decode, bytes", |rounds| {
            across(rounds, bytes(3 * PIXELS), |from, to| slices::decode_srgb8(from, to).unwrap())
        })
        .beside(level(Peer::native("linear-srgb", |rounds| {
            across(rounds, bytes(3 * PIXELS), linear_srgb::srgb_u8_to_linear_slice)
        }))),
        case("sRGB encode, bytes", |rounds| {
            across(rounds, floats(3 * PIXELS), |from, to| slices::encode_srgb8(from, to).unwrap())
        })
        .beside(level(Peer::native("linear-srgb", |rounds| {
            across(rounds, floats(3 * PIXELS), linear_srgb::linear_to_srgb_u8_slice)
        }))),
    ]
}

fn to_display_p3() -> Vec<Case> {
    let converter = Converter::new(ColorSpace::Srgb, ColorSpace::DisplayP3);
    let profiles = || (ColorProfile::new_srgb(), ColorProfile::new_display_p3(), TransformOptions::default());
    let our_bytes = move |rounds| {
        across(rounds, bytes(4 * PIXELS), |from, to| {
            converter.convert_rgba8(from.as_chunks().0, to.as_chunks_mut().0).unwrap()
        });
    };
    let peer_bytes = move |rounds| {
        let (srgb, p3, options) = profiles();
        let transform = srgb.create_transform_8bit(Layout::Rgba, &p3, Layout::Rgba, options).unwrap();
        across(rounds, bytes(4 * PIXELS), |from, to| transform.transform(from, to).unwrap());
    };
    let our_floats = in_place(move |channels| converter.convert::<3>(channels.as_chunks_mut().0));
    let peer_in_place = move |rounds| {
        let (srgb, p3, options) = profiles();
        let transform = srgb.create_in_place_transform_f32(Layout::Rgb, &p3, options).unwrap();
        in_place(|channels| transform.transform(channels).unwrap())(rounds);
    };
    let peer_floats = move |rounds| {
        let (srgb, p3, options) = profiles();
        let transform = srgb.create_transform_f32(Layout::Rgb, &p3, Layout::Rgb, options).unwrap();
        across(rounds, floats(3 * PIXELS), |from, to| transform.transform(from, to).unwrap());
    };
    vec![
        case("sRGB to P3, bytes", our_bytes).beside(Peer::native("moxcms", peer_bytes).target(2.0)),
        case("sRGB to P3, floats", our_floats)
            .beside(Peer::native("moxcms", peer_floats).target(2.0))
            .beside(Peer::native("moxcms, in place", peer_in_place).target(2.0)),
    ]
}

/// The same six stops, blended in sRGB, which is the peer's quickest kind of gradient.
fn colorgrad(rounds: Rounds) {
    let (positions, colors): (Vec<_>, Vec<_>) = Gradient::preset(Preset::Terrain)
        .stops()
        .map(|(position, [red, green, blue, alpha])| (position, colorgrad::Color::from_rgba8(red, green, blue, alpha)))
        .unzip();
    let gradient: LinearGradient = GradientBuilder::new().colors(&colors).domain(&positions).build().unwrap();
    across(rounds, field(), |field, pixels| {
        field.iter().zip(pixels).for_each(|(&value, pixel)| *pixel = gradient.at(value).to_rgba8());
    });
}

/// Smooth, as real fields are, so that the peer's branches are predicted.
fn field() -> Vec<f32> {
    (0..SIDE * SIDE)
        .map(|index| 0.5 + 0.5 * ((index % SIDE) as f32 * 0.03).sin() * ((index / SIDE) as f32 * 0.02).cos())
        .collect()
}

fn gradients() -> Vec<Case> {
    let map = || ColorMap::new(&Gradient::preset(Preset::Terrain));
    let plain = move |rounds| {
        let map = map();
        across(rounds, field(), |field, pixels| map.paint(field, pixels).unwrap());
    };
    let dithered = move |rounds| {
        let map = map();
        across(rounds, field(), |field, pixels| map.paint_dithered([0; 2], [SIDE; 2], field, pixels).unwrap());
    };
    vec![
        case("field through a gradient", plain).beside(Peer::native("colorgrad", colorgrad).target(10.0)),
        case("field, dithered", dithered).beside(Peer::native("colorgrad, no dither", colorgrad)),
    ]
}

pub(crate) fn cases() -> Vec<Case> {
    [curves(), to_display_p3(), gradients()].into_iter().flatten().collect()
}
