//! The built-in gradients.

use core::fmt;
use core::str::FromStr;

use super::{Blend, Gradient, spread, viridis_family};
use crate::names::{find_name, names};
use crate::three::LutPreset;
use crate::{ColorError, rgb};

/// A built-in [`Gradient`].
///
/// ```
/// use lite_color::{Gradient, Preset, rgb};
///
/// let depth = Gradient::preset("magma".parse::<Preset>()?).reversed();
/// assert_eq!(depth.bytes_at(1.0), rgb(0x000004));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The first five are Matplotlib's tables of 256 colours, rounded to bytes. Four are in the public domain (CC0), but
/// Cividis has BSD-style terms. Calling [`Gradient::preset`] with any preset may link its table, so ship the whole of
/// the crate's `LICENSE-CIVIDIS` with such a program, and do not otherwise use Battelle's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// Purple through green to yellow, rising evenly in lightness. By Nathaniel Smith, Stéfan van der Walt and Eric
    /// Firing.
    #[default]
    Viridis,
    /// Black through purple and salmon to cream. By Nathaniel Smith and Stéfan van der Walt, as are the next two.
    Magma,
    /// Black through purple and orange to pale yellow.
    Inferno,
    /// Blue through magenta to yellow.
    Plasma,
    /// Blue to yellow, much the same to colour-blind eyes. By Jamie Nuñez, Christopher Anderton and Ryan Renslow.
    /// A program that ships its table must reproduce the notice in the crate's `LICENSE-CIVIDIS`.
    Cividis,
    /// Matplotlib's `terrain`: blue, green, sand, brown and white, with the coast near 0.2.
    Terrain,
    /// An atlas's tints, with a sharp coast at 0.5: made for heights from -1 to 1 with the sea at 0.
    Relief,
    /// Black to white, even in sRGB bytes.
    Grayscale,
    /// The stops of three.js's `rainbow`, without the jumps at the ends of its [`Lut`](crate::three::Lut).
    Rainbow,
    /// The stops of three.js's `cooltowarm`: blue through grey to red, for values either side of a middle.
    CoolToWarm,
    /// The stops of three.js's `blackbody`.
    Blackbody,
}

const TERRAIN: [(f32, u32); 6] =
    [(0.0, 0x333399), (0.15, 0x0099ff), (0.25, 0x00cc66), (0.5, 0xffff99), (0.75, 0x805c54), (1.0, 0xffffff)];

const RELIEF: [(f32, u32); 11] = [
    (0.0, 0x0a1f44),
    (0.3, 0x17497f),
    (0.45, 0x2f7fb5),
    (0.5, 0x74bfd6),
    (0.5, 0xe0d5a4),
    (0.525, 0x8fb562),
    (0.62, 0x4a8545),
    (0.73, 0x9c9a5c),
    (0.82, 0x86684c),
    (0.91, 0xaaa39e),
    (1.0, 0xffffff),
];

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[
        Self::Viridis,
        Self::Magma,
        Self::Inferno,
        Self::Plasma,
        Self::Cividis,
        Self::Terrain,
        Self::Relief,
        Self::Grayscale,
        Self::Rainbow,
        Self::CoolToWarm,
        Self::Blackbody,
    ];
    const NAMES: &[&str] = &names!(Preset::ALL, name);

    /// The lower-case name, which [`str::parse`] reads back.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Viridis => "viridis",
            Self::Magma => "magma",
            Self::Inferno => "inferno",
            Self::Plasma => "plasma",
            Self::Cividis => "cividis",
            Self::Terrain => "terrain",
            Self::Relief => "relief",
            Self::Grayscale => "grayscale",
            Self::Rainbow => "rainbow",
            Self::CoolToWarm => "cooltowarm",
            Self::Blackbody => "blackbody",
        }
    }

    pub(super) fn gradient(self) -> Gradient {
        let even = |colors: &[u32]| Gradient::from_checked(spread(colors.iter().copied().map(rgb)), Blend::Srgb);
        let placed = |stops: &[(f32, u32)], blend| {
            Gradient::from_checked(stops.iter().map(|&(position, color)| (position, rgb(color))), blend)
        };
        let from_lut =
            |lut: LutPreset| placed(&lut.stops().map(|stop| (stop.position as f32, stop.color)), Blend::Srgb);
        match self {
            Self::Viridis => even(&viridis_family::VIRIDIS),
            Self::Magma => even(&viridis_family::MAGMA),
            Self::Inferno => even(&viridis_family::INFERNO),
            Self::Plasma => even(&viridis_family::PLASMA),
            Self::Cividis => even(&viridis_family::CIVIDIS),
            Self::Terrain => placed(&TERRAIN, Blend::Srgb),
            Self::Relief => placed(&RELIEF, Blend::Oklab),
            Self::Grayscale => even(&[0x000000, 0xffffff]),
            Self::Rainbow => from_lut(LutPreset::Rainbow),
            Self::CoolToWarm => from_lut(LutPreset::CoolToWarm),
            Self::Blackbody => from_lut(LutPreset::Blackbody),
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Preset {
    type Err = ColorError;

    fn from_str(name: &str) -> Result<Self, ColorError> {
        find_name("gradient", Self::NAMES, name).map(|index| Self::ALL[index])
    }
}
