//! Colour. A pixel is four bytes, red first, in sRGB with straight alpha.

use lite_color::{ColorMap, Converter, Gradient, OutOfGamut, Preset, css};

use crate::pointers::{given, grouped_mut, hand_over, slice, slice_mut};
use crate::status::{Failure, LiteStatus, Outcome, guard};
use crate::text::Text;

/// A gradient that is baked for painting. Threads may share one.
struct LiteColorMap(ColorMap);

/// A conversion between two colour spaces. Threads may share one.
struct LiteColorConverter(Converter);

/// Reads a colour of CSS, such as "teal" or "oklch(0.7 0.1 200)", as 0xRRGGBBAA.
#[unsafe(no_mangle)]
extern "C" fn lite_color_parse(color: Text, out: Option<&mut u32>) -> LiteStatus {
    guard(|| {
        *given(out, "out")? = u32::from_be_bytes(css::parse_color(color.get("color")?)?);
        Ok(())
    })
}

fn read_gradient(text: &str) -> Outcome<Gradient> {
    // A gradient of CSS has several stops, so a single word is meant as a preset.
    if text.contains(',') { Ok(css::parse_gradient(text)?) } else { Ok(Gradient::preset(text.parse::<Preset>()?)) }
}

/// Spreads a gradient from `min` to `max`. It is a preset such as "viridis", or CSS such as "navy, tan 40%, white".
/// NaN is painted in `nan_color`, which is 0xRRGGBBAA.
#[unsafe(no_mangle)]
extern "C" fn lite_color_map_new(
    gradient: Text,
    min: f32,
    max: f32,
    nan_color: u32,
    out: Option<&mut *mut LiteColorMap>,
) -> LiteStatus {
    guard(|| {
        hand_over(out, || {
            let map = ColorMap::new(&read_gradient(gradient.get("gradient")?)?).with_range([min, max])?;
            Ok(LiteColorMap(map.with_nan_color(nan_color.to_be_bytes())))
        })
    })
}

/// Frees a colour map.
#[unsafe(no_mangle)]
extern "C" fn lite_color_map_free(map: Option<Box<LiteColorMap>>) {
    drop(map);
}

/// Colours each value. `pixels` has exactly four bytes for each.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_color_map_paint(
    map: Option<&LiteColorMap>,
    values: *const f32,
    values_length: usize,
    pixels: *mut u8,
    pixels_length: usize,
) -> LiteStatus {
    guard(|| {
        // SAFETY: the caller promises these lengths.
        let values = unsafe { slice(values, values_length, "values") }?;
        // SAFETY: as above.
        let pixels = unsafe { slice_mut(pixels, pixels_length, "pixels") }?;
        Ok(given(map, "map")?.0.paint(values, grouped_mut(pixels, "pixels")?)?)
    })
}

/// Makes a conversion between "srgb", "srgb-linear", "display-p3", "display-p3-linear", "rec2020-linear" or
/// "extended-srgb". `out_of_gamut` is "keep", "clip" or "map".
#[unsafe(no_mangle)]
extern "C" fn lite_color_converter_new(
    source: Text,
    target: Text,
    out_of_gamut: Text,
    out: Option<&mut *mut LiteColorConverter>,
) -> LiteStatus {
    guard(|| {
        hand_over(out, || {
            let treatment = match out_of_gamut.get("out_of_gamut")? {
                "keep" => OutOfGamut::Keep,
                "clip" => OutOfGamut::Clip,
                "map" => OutOfGamut::Map,
                other => return Err(Failure::value(format_args!("`{other}` is unknown; use keep, clip or map"))),
            };
            let converter = Converter::new(source.get("source")?.parse()?, target.get("target")?.parse()?);
            Ok(LiteColorConverter(converter.with_out_of_gamut(treatment)))
        })
    })
}

/// Frees a converter.
#[unsafe(no_mangle)]
extern "C" fn lite_color_converter_free(converter: Option<Box<LiteColorConverter>>) {
    drop(converter);
}

/// Converts colours of four floats each, in place. Alpha stays.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_color_converter_floats(
    converter: Option<&LiteColorConverter>,
    colors: *mut f32,
    length: usize,
) -> LiteStatus {
    guard(|| {
        // SAFETY: the caller promises this length.
        let colors = unsafe { slice_mut(colors, length, "colors") }?;
        given(converter, "converter")?.0.convert::<4>(grouped_mut(colors, "colors")?);
        Ok(())
    })
}

/// Converts pixels of four bytes each, in place. Alpha stays.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_color_converter_pixels(
    converter: Option<&LiteColorConverter>,
    pixels: *mut u8,
    length: usize,
) -> LiteStatus {
    const RUN: usize = 1024;
    guard(|| {
        let converter = given(converter, "converter")?;
        // SAFETY: the caller promises this length.
        let pixels = unsafe { slice_mut(pixels, length, "pixels") }?;
        // The crate converts from one slice into another.
        let mut copy = [[0; 4]; RUN];
        for run in grouped_mut(pixels, "pixels")?.chunks_mut(RUN) {
            let copy = &mut copy[..run.len()];
            copy.copy_from_slice(run);
            converter.0.convert_rgba8(copy, run)?;
        }
        Ok(())
    })
}
