//! Björn Ottosson's Oklab, with his matrices.

use crate::gamut;
use crate::matrix::{Matrix, apply, from_rows, narrow, widen};
use crate::transfer::BYTE_TO_LINEAR;

pub(crate) const RGB_TO_CONES: Matrix = from_rows([
    [0.4122214708, 0.5363325363, 0.0514459929],
    [0.2119034982, 0.6806995451, 0.1073969566],
    [0.0883024619, 0.2817188376, 0.6299787005],
]);
pub(crate) const ROOTS_TO_LAB: Matrix = from_rows([
    [0.2104542553, 0.7936177850, -0.0040720468],
    [1.9779984951, -2.4285922050, 0.4505937099],
    [0.0259040371, 0.7827717662, -0.8086757660],
]);
pub(crate) const LAB_TO_ROOTS: Matrix = from_rows([
    [1.0, 0.3963377774, 0.2158037573],
    [1.0, -0.1055613458, -0.0638541728],
    [1.0, -0.0894841775, -1.2914855480],
]);
pub(crate) const CONES_TO_RGB: Matrix = from_rows([
    [4.0767416621, -3.3077115913, 0.2309699292],
    [-1.2684380046, 2.6097574011, -0.3413193965],
    [-0.0041960863, -0.7034186147, 1.7076147010],
]);

/// A colour in Björn Ottosson's Oklab, where equal distances look about equally different.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Oklab {
    /// 0 is black and 1 is white.
    pub lightness: f32,
    /// From green (negative) to red.
    pub a: f32,
    /// From blue (negative) to yellow.
    pub b: f32,
}

/// [`Oklab`] in polar form. Convert between the two with `into`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Oklch {
    /// 0 is black and 1 is white.
    pub lightness: f32,
    /// 0 is grey; sRGB reaches about 0.32.
    pub chroma: f32,
    /// In degrees, as in CSS: red is near 29, green 142 and blue 264.
    pub hue: f32,
}

impl Oklab {
    /// The colour that has these linear sRGB channels, which may lie outside `0.0..=1.0`.
    #[must_use]
    pub fn from_linear_srgb(color: [f32; 3]) -> Self {
        let [lightness, a, b] = narrow(from_linear(widen(color)));
        Self { lightness, a, b }
    }

    /// The colour of a pixel. Alpha is ignored.
    #[must_use]
    pub fn from_srgba8([red, green, blue, _]: [u8; 4]) -> Self {
        Self::from_linear_srgb([red, green, blue].map(|byte| BYTE_TO_LINEAR[usize::from(byte)]))
    }

    /// How different two colours look: the ΔEOK of CSS Color 4. About 0.02 is just noticeable, and black to white is 1.
    ///
    /// ```
    /// use lite_color::{Oklab, rgb};
    ///
    /// let palette = [rgb(0x1d2b53), rgb(0x008751), rgb(0xffa300)];
    /// let from_moss = |color: &[u8; 4]| Oklab::from_srgba8(*color).difference(Oklab::from_srgba8(rgb(0x4a8545)));
    /// assert_eq!(palette.into_iter().min_by(|a, b| from_moss(a).total_cmp(&from_moss(b))), Some(rgb(0x008751)));
    /// ```
    #[must_use]
    pub fn difference(self, other: Self) -> f32 {
        gamut::distance(widen([self.lightness, self.a, self.b]), widen([other.lightness, other.a, other.b])) as f32
    }

    /// The linear sRGB channels, unclamped: see [`map_to_gamut`](crate::map_to_gamut).
    #[must_use]
    pub fn to_linear_srgb(self) -> [f32; 3] {
        narrow(to_linear(widen([self.lightness, self.a, self.b])))
    }
}

impl From<Oklab> for Oklch {
    fn from(Oklab { lightness, a, b }: Oklab) -> Self {
        let [lightness, chroma, hue] = narrow(to_polar(widen([lightness, a, b])));
        Self { lightness, chroma, hue }
    }
}

impl From<Oklch> for Oklab {
    fn from(Oklch { lightness, chroma, hue }: Oklch) -> Self {
        let [lightness, a, b] = narrow(from_polar(widen([lightness, chroma, hue])));
        Self { lightness, a, b }
    }
}

pub(crate) fn from_linear(color: [f64; 3]) -> [f64; 3] {
    from_cones(apply(&RGB_TO_CONES, color))
}

pub(crate) fn from_cones(cones: [f64; 3]) -> [f64; 3] {
    apply(&ROOTS_TO_LAB, cones.map(libm::cbrt))
}

pub(crate) fn to_linear(lab: [f64; 3]) -> [f64; 3] {
    apply(&CONES_TO_RGB, to_cones(lab))
}

pub(crate) fn to_cones(lab: [f64; 3]) -> [f64; 3] {
    apply(&LAB_TO_ROOTS, lab).map(|root| root * root * root)
}

pub(crate) fn to_polar([lightness, a, b]: [f64; 3]) -> [f64; 3] {
    // `atan2` gives -180 to 180 degrees, and CSS counts from 0 to 360.
    let hue = libm::atan2(b, a).to_degrees();
    [lightness, libm::sqrt(a * a + b * b), if hue < 0.0 { hue + 360.0 } else { hue }]
}

pub(crate) fn from_polar([lightness, chroma, hue]: [f64; 3]) -> [f64; 3] {
    let (sin, cos) = libm::sincos(hue.to_radians());
    [lightness, chroma * cos, chroma * sin]
}
