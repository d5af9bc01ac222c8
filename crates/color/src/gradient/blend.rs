//! The spaces that a gradient blends in.

use core::fmt;
use core::str::FromStr;

use crate::gamut::Gamut;
use crate::names::{find_name, names};
use crate::transfer::{decode, encode};
use crate::{ColorError, oklab};

/// Below this Oklch chroma a colour is grey, and its hue is rounding noise.
const GREY_CHROMA: f64 = 1e-5;

/// The space in which a [`Gradient`](crate::Gradient) blends its stops.
///
/// A blend that leaves the sRGB gamut is brought back as by [`map_to_gamut`](crate::map_to_gamut).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// The encoded numbers, as most paint programs do. Unlike colours meet in a dark middle.
    Srgb,
    /// Linear light, as lamps mix.
    Linear,
    /// A straight line in Oklab: the steps look even.
    #[default]
    Oklab,
    /// Round the shorter arc of Oklch hue, so the middle stays colourful. A grey takes its neighbour's hue.
    Oklch,
}

impl Blend {
    /// Every blend.
    pub const ALL: &[Self] = &[Self::Srgb, Self::Linear, Self::Oklab, Self::Oklch];
    const NAMES: &[&str] = &names!(Blend::ALL, name);

    /// The lower-case name, which [`str::parse`] reads back.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Srgb => "srgb",
            Self::Linear => "linear",
            Self::Oklab => "oklab",
            Self::Oklch => "oklch",
        }
    }

    pub(super) fn coordinates(self, [red, green, blue, _]: [u8; 4]) -> [f64; 3] {
        let encoded = [red, green, blue].map(|byte| f64::from(byte) / 255.0);
        match self {
            Self::Srgb => encoded,
            Self::Linear => encoded.map(decode),
            Self::Oklab => oklab::from_linear(encoded.map(decode)),
            Self::Oklch => oklab::to_polar(oklab::from_linear(encoded.map(decode))),
        }
    }

    /// The sRGB colour that has `weight` of `to`. Hue cannot be premultiplied, so it moves by `along` instead.
    pub(super) fn mix(self, from: [f64; 3], to: [f64; 3], weight: f64, along: f64) -> [f64; 3] {
        let mixed = [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * weight);
        let lab = match self {
            Self::Srgb => return mixed,
            Self::Linear => return mixed.map(encode),
            Self::Oklab => mixed,
            Self::Oklch => oklab::from_polar([mixed[0], mixed[1], hue_between(from, to, along)]),
        };
        // Only a blend in Oklab or Oklch can leave the gamut.
        Gamut::SRGB.fit(oklab::to_linear(lab)).map(encode)
    }
}

fn hue_between([_, from_chroma, from]: [f64; 3], [_, to_chroma, to]: [f64; 3], along: f64) -> f64 {
    if from_chroma < GREY_CHROMA {
        return to;
    }
    if to_chroma < GREY_CHROMA {
        return from;
    }
    let turn = to - from;
    // Taking off the nearest whole turn leaves the shorter arc.
    from + (turn - 360.0 * libm::round(turn / 360.0)) * along
}

impl fmt::Display for Blend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Blend {
    type Err = ColorError;

    fn from_str(name: &str) -> Result<Self, ColorError> {
        find_name("blend", Self::NAMES, name).map(|index| Self::ALL[index])
    }
}
