//! `lite-color`.

use lite_color::three::{Lut, LutPreset};
use lite_color::{ColorMap, ColorSpace, Converter, Gradient, Preset};

/// Colours a field with any of the presets.
#[cfg_attr(probe = "paint", unsafe(no_mangle))]
pub extern "C" fn paint(preset: usize, field: &[f32; 4096], pixels: &mut [[u8; 4]; 4096]) -> bool {
    Preset::ALL.get(preset).is_some_and(|&preset| ColorMap::new(&Gradient::preset(preset)).paint(field, pixels).is_ok())
}

/// Takes a picture from sRGB to Display P3.
#[cfg_attr(probe = "convert", unsafe(no_mangle))]
pub extern "C" fn to_display_p3(pixels: &[[u8; 4]; 4096], output: &mut [[u8; 4]; 4096]) -> bool {
    Converter::new(ColorSpace::Srgb, ColorSpace::DisplayP3).convert_rgba8(pixels, output).is_ok()
}

/// Looks a value up in three.js's rainbow.
#[cfg_attr(probe = "lut", unsafe(no_mangle))]
pub extern "C" fn look_up(count: u32, value: f32, color: &mut [f32; 3]) -> bool {
    Lut::new(LutPreset::Rainbow, count).and_then(|lut| lut.color(value)).map(|found| *color = found).is_ok()
}

/// Reads a CSS gradient and takes a colour from it.
#[cfg(feature = "color-css")]
#[cfg_attr(probe = "css", unsafe(no_mangle))]
pub extern "C" fn css(text: &[u8; 200], position: f32, color: &mut [u8; 4]) -> bool {
    let gradient = str::from_utf8(text).ok().and_then(|text| lite_color::css::parse_gradient(text).ok());
    gradient.map(|gradient| *color = gradient.bytes_at(position)).is_some()
}
