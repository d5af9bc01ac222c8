//! Writing colours and gradients, with enough digits that they read back the same.

use core::fmt;

use super::gradient::{blend_name, position_of};
use crate::hsl::to_hsl;
use crate::transfer::decode;
use crate::{Gradient, oklab};

/// Past this many decimals, a percentage is written in full.
const MAX_DECIMALS: u32 = 12;

/// A way to write a colour. Alpha is left out if the colour is opaque.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `#66339980`.
    #[default]
    Hex,
    /// `rgb(102 51 153 / 0.502)`.
    Rgb,
    /// `hsl(270 50% 40% / 0.502)`.
    Hsl,
    /// `oklch(0.44027 0.1603 303.373 / 0.502)`.
    Oklch,
}

/// A colour as CSS, which [`parse_color`](super::parse_color) reads back to the same bytes. It does not allocate.
///
/// ```
/// use lite_color::css::{Notation, format_color};
///
/// assert_eq!(format_color([102, 51, 153, 128], Notation::Hsl).to_string(), "hsl(270 50% 40% / 0.502)");
/// ```
pub fn format_color(color: [u8; 4], notation: Notation) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let [red, green, blue, alpha] = color;
        let encoded = [red, green, blue].map(|byte| f64::from(byte) / 255.0);
        match notation {
            Notation::Hex if alpha == u8::MAX => return write!(f, "#{red:02x}{green:02x}{blue:02x}"),
            Notation::Hex => return write!(f, "#{red:02x}{green:02x}{blue:02x}{alpha:02x}"),
            Notation::Rgb => write!(f, "rgb({red} {green} {blue}")?,
            Notation::Hsl => {
                let [hue, saturation, lightness] = to_hsl(encoded);
                let [hue, saturation, lightness] = [hue, 100.0 * saturation, 100.0 * lightness].map(|x| rounded(x, 2));
                write!(f, "hsl({hue} {saturation}% {lightness}%")?;
            }
            Notation::Oklch => {
                let [lightness, chroma, hue] = oklab::to_polar(oklab::from_linear(encoded.map(decode)));
                let chroma = rounded(chroma, 5);
                // A grey's hue is rounding noise.
                let hue = if chroma == 0.0 { 0.0 } else { rounded(hue, 3) };
                write!(f, "oklch({} {chroma} {hue}", rounded(lightness, 5))?;
            }
        }
        if alpha == u8::MAX { f.write_str(")") } else { write!(f, " / {})", rounded(f64::from(alpha) / 255.0, 3)) }
    })
}

/// A gradient as a `linear-gradient()` from left to right, which [`parse_gradient`](super::parse_gradient) reads back
/// to the same stops and blend. It does not allocate.
///
/// ```
/// use lite_color::{Gradient, Preset, css};
///
/// let legend = css::format_gradient(&Gradient::preset(Preset::Grayscale)).to_string();
/// assert_eq!(legend, "linear-gradient(to right in srgb, #000000 0%, #ffffff 100%)");
/// ```
pub fn format_gradient(gradient: &Gradient) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        write!(f, "linear-gradient(to right in {}", blend_name(gradient.blend()))?;
        for (position, color) in gradient.stops() {
            let exact = 100.0 * f64::from(position);
            let mut shorter = (0..=MAX_DECIMALS).map(|decimals| rounded(exact, decimals));
            let percent = shorter.find(|&percent| position_of(percent) == position).unwrap_or(exact);
            write!(f, ", {} {percent}%", format_color(color, Notation::Hex))?;
        }
        f.write_str(")")
    })
}

fn rounded(value: f64, decimals: u32) -> f64 {
    let unit = 10_u64.pow(decimals) as f64;
    // Adding 0 turns -0 into 0.
    libm::round(value * unit) / unit + 0.0
}
