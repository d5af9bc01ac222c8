//! Reading one colour.

use color::{ColorSpace as _, ColorSpaceTag, DynamicColor, Lab, XyzD50, XyzD65};

use super::{CssError, offset, trim};
use crate::gamut::Gamut;
use crate::hsl::{from_hsl, from_hue_and_range};
use crate::matrix::{narrow, widen};
use crate::oklab;
use crate::space::{P3, REC_709};
use crate::transfer::{decode, encode};

/// Beyond any colour, and small enough that no conversion overflows.
const LARGEST_COMPONENT: f32 = 1e9;
/// The parser's `f32` can fall this far short of half a byte, as 70% does, which CSS rounds up.
const HALF_BYTE_TOLERANCE: f64 = 5e-5;

/// Reads a colour of CSS Color 4 as sRGB bytes with straight alpha, without allocating.
///
/// It may be a name, `transparent`, `#` and hex digits, or `rgb()`, `hsl()`, `hwb()`, `lab()`, `lch()`, `oklab()`,
/// `oklch()` or `color()`, in either letter case. One that is outside sRGB is brought into it as by
/// [`map_to_gamut`](crate::map_to_gamut). `none` counts as 0. `color()` takes the spaces `srgb`, `srgb-linear`,
/// `display-p3`, `xyz`, `xyz-d50` and `xyz-d65`.
///
/// ```
/// use lite_color::css::parse_color;
///
/// assert_eq!(parse_color("rgba(255, 136, 0, 0.5)")?, [255, 136, 0, 128]);
/// assert_eq!(parse_color("oklch(62.8% 0.2577 29.23)")?, [255, 0, 0, 255]);
/// # Ok::<(), lite_color::css::CssError>(())
/// ```
///
/// # Errors
/// Fails on any other text, which includes `currentcolor`, `var()`, `calc()`, `color-mix()` and relative colours. It
/// also fails on the spaces `rec2020`, `a98-rgb` and `prophoto-rgb`, and on a percentage as the chroma of `lch()`.
pub fn parse_color(text: &str) -> Result<[u8; 4], CssError> {
    let trimmed = trim(text);
    let (color, rest) = read_color(text, trimmed)?;
    if rest.is_empty() { Ok(color.bytes) } else { Err(CssError::Color { at: offset(text, trimmed) }) }
}

pub(super) struct Color {
    pub(super) bytes: [u8; 4],
    /// Whether it is written in one of the older ways, between which CSS blends in sRGB.
    pub(super) is_legacy: bool,
}

/// The colour at the start of `part`, which is a slice of `text`, and what follows it.
pub(super) fn read_color<'a>(text: &str, part: &'a str) -> Result<(Color, &'a str), CssError> {
    let at = offset(text, part);
    let (length, parsed) = color::parse_color_prefix(part).map_err(|_| CssError::Color { at })?;
    let (written, rest) = part.split_at(length);
    if !parsed.components.iter().all(|component| component.abs() <= LARGEST_COMPONENT) {
        return Err(CssError::Color { at });
    }
    // The parser takes this chroma's 100% for 125, and CSS for 150.
    let chroma = written.split_once('(').and_then(|(_, inside)| inside.split_whitespace().nth(1));
    if parsed.cs == ColorSpaceTag::Lch && chroma.is_some_and(|chroma| chroma.ends_with('%')) {
        let remedy = "write the chroma as a number, 150 for 100%";
        return Err(CssError::Unsupported { at, what: "a percentage of chroma in lch()", remedy });
    }
    let remedy = "convert it to srgb, display-p3 or oklch()";
    let [red, green, blue] = to_srgb(&parsed).ok_or(CssError::Unsupported { at, what: "the colour space", remedy })?;
    let channels = [red, green, blue, f64::from(parsed.components[3])];
    let bytes = channels.map(|channel| (channel * 255.0 + 0.5 + HALF_BYTE_TOLERANCE) as u8);
    // `color(srgb ...)` is the one way to sRGB that is not older.
    let is_older_space = matches!(parsed.cs, ColorSpaceTag::Srgb | ColorSpaceTag::Hsl | ColorSpaceTag::Hwb);
    Ok((Color { bytes, is_legacy: is_older_space && parsed.flags.named() }, rest))
}

/// The encoded channels. Those of the older notations are left to be clipped, as CSS does.
fn to_srgb(parsed: &DynamicColor) -> Option<[f64; 3]> {
    let [first, second, third, _] = parsed.components;
    let given = [first, second, third];
    let [first, second, third] = widen(given);
    // CSS mirrors the curve below 0.
    let light = || widen(given).map(|channel| decode(channel.abs()).copysign(channel));
    // The parser's conversions that are used here only add and multiply.
    let linear = match parsed.cs {
        ColorSpaceTag::Srgb if given.iter().all(|channel| (0.0..=1.0).contains(channel)) => return Some(widen(given)),
        ColorSpaceTag::Hsl => {
            return Some(from_hsl([first, (second / 100.0).min(1.0), (third / 100.0).clamp(0.0, 1.0)]));
        }
        ColorSpaceTag::Hwb => {
            // Whiteness and blackness that come to more than the whole share it.
            let whole = (second + third).max(100.0);
            return Some(from_hue_and_range(first, second / whole, 1.0 - third / whole));
        }
        ColorSpaceTag::Srgb => light(),
        ColorSpaceTag::LinearSrgb => widen(given),
        ColorSpaceTag::DisplayP3 => P3.light_in(&REC_709, light()),
        ColorSpaceTag::Oklab => oklab::to_linear(widen(given)),
        ColorSpaceTag::Oklch => oklab::to_linear(oklab::from_polar(widen(given))),
        ColorSpaceTag::Lab => widen(Lab::to_linear_srgb(given)),
        ColorSpaceTag::Lch => widen(Lab::to_linear_srgb(narrow(oklab::from_polar(widen(given))))),
        ColorSpaceTag::XyzD50 => widen(XyzD50::to_linear_srgb(given)),
        ColorSpaceTag::XyzD65 => widen(XyzD65::to_linear_srgb(given)),
        _ => return None,
    };
    Some(Gamut::SRGB.fit(linear).map(encode))
}
