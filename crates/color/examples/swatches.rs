//! Draws the picture of the manual: `cargo run -p lite-color --example swatches docs/images/color.png`.

use std::error::Error;
use std::fs::File;

use lite_color::three::{Lut, LutPreset};
use lite_color::{Blend, ColorMap, ColorSpace, Converter, Gradient, Oklab, Oklch, OutOfGamut, Preset, rgb, slices};

const WIDTH: usize = 400;
const HEIGHT: usize = 24;
const GAP: usize = 4;

type Strip = Vec<[u8; 4]>;

/// A strip's values, from 0 on the left to 1 on the right.
fn ramp() -> Vec<f32> {
    (0..WIDTH * HEIGHT).map(|index| (index % WIDTH) as f32 / (WIDTH - 1) as f32).collect()
}

fn painted(gradient: &Gradient) -> Strip {
    let map = ColorMap::new(gradient);
    ramp().into_iter().map(|value| map.color(value)).collect()
}

/// A ramp over six bytes, magnified so that its bands show.
fn slow_ramp(dither: bool) -> Result<Strip, Box<dyn Error>> {
    let map = ColorMap::new(&Gradient::even(&[rgb(0x000000), rgb(0x050505)], Blend::Srgb)?);
    let mut strip = vec![[0; 4]; WIDTH * HEIGHT];
    if dither {
        map.paint_dithered([0, 0], [WIDTH as u32, HEIGHT as u32], &ramp(), &mut strip)?;
    } else {
        map.paint(&ramp(), &mut strip)?;
    }
    Ok(strip.into_iter().map(|[grey, ..]| rgb(u32::from(grey) * 0x333333)).collect())
}

/// Every hue at one lightness, more vivid than sRGB can show.
fn vivid_hues(out_of_gamut: OutOfGamut) -> Result<Strip, Box<dyn Error>> {
    let vivid = |turn: f32| Oklab::from(Oklch { lightness: 0.85, chroma: 0.3, hue: turn * 360.0 }).to_linear_srgb();
    let mut colors: Vec<_> = ramp().into_iter().map(vivid).collect();
    Converter::new(ColorSpace::LinearSrgb, ColorSpace::LinearSrgb).with_out_of_gamut(out_of_gamut).convert(&mut colors);
    let mut bytes = vec![[0; 3]; colors.len()];
    slices::encode_srgb8(colors.as_flattened(), bytes.as_flattened_mut())?;
    Ok(bytes.into_iter().map(|[red, green, blue]| [red, green, blue, 255]).collect())
}

fn lut() -> Result<Strip, Box<dyn Error>> {
    let lut = Lut::new(LutPreset::CoolToWarm, 32)?;
    let pixel = |[red, green, blue]: [f32; 3]| [red, green, blue, 1.0].map(|unit| (unit * 255.0).round() as u8);
    ramp().into_iter().map(|value| Ok(pixel(lut.color(value)?))).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;
    let left: Vec<_> = Preset::ALL.iter().map(|&preset| painted(&Gradient::preset(preset))).collect();
    let mut right = Vec::new();
    for &blend in Blend::ALL {
        right.push(painted(&Gradient::even(&[rgb(0x1030e0), rgb(0xffd020)], blend)?));
    }
    right.extend([vivid_hues(OutOfGamut::Clip)?, vivid_hues(OutOfGamut::Map)?, slow_ramp(false)?, slow_ramp(true)?]);
    right.extend([lut()?, painted(&Gradient::preset(Preset::CoolToWarm))]);

    let width = 2 * (WIDTH + GAP) + GAP;
    let height = left.len().max(right.len()) * (HEIGHT + GAP) + GAP;
    let mut picture = vec![rgb(0x808080); width * height];
    for (column, strips) in [left, right].iter().enumerate() {
        for (row, strip) in strips.iter().enumerate() {
            for (y, line) in (GAP + row * (HEIGHT + GAP)..).zip(strip.chunks(WIDTH)) {
                picture[y * width + GAP + column * (WIDTH + GAP)..][..WIDTH].copy_from_slice(line);
            }
        }
    }
    let mut encoder = png::Encoder::new(File::create(path)?, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(picture.as_flattened())?)
}
