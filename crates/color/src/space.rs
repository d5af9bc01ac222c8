//! The colour spaces, and converting one colour between them.

use core::fmt;
use core::str::FromStr;

use crate::matrix::{self, Matrix, from_rows};
use crate::names::{find_name, names};
use crate::transfer::Curve;
use crate::{ColorError, Transfer};

/// An RGB colour space. All have the white point D65.
///
/// Floats are never clamped unless you ask. Below 0 the sRGB curve goes on straight, as in three.js; CSS mirrors it
/// instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColorSpace {
    /// `srgb`.
    Srgb,
    /// `srgb-linear`: the primaries of sRGB, in linear light.
    LinearSrgb,
    /// `display-p3`: wider primaries, with the sRGB curve.
    DisplayP3,
    /// `display-p3-linear`.
    LinearDisplayP3,
    /// `rec2020-linear`: the primaries of ITU-R BT.2020, in linear light.
    LinearRec2020,
    /// `extended-srgb`: the numbers of sRGB, for an output that shows values above 1.
    ExtendedSrgb,
    /// Numbers that are not colour, such as normals. Conversions to or from it change nothing. Its name is empty.
    None,
}

/// What defines a [`ColorSpace`]. The figures are those of three.js, whose matrices have seven places.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpaceDefinition {
    /// The CIE xy chromaticities of red, green and blue.
    pub primaries: [[f64; 2]; 3],
    /// The CIE xy chromaticity of white.
    pub white_point: [f64; 2],
    /// How the numbers relate to light.
    pub transfer: Transfer,
    /// From linear RGB to CIE XYZ, by columns.
    pub to_xyz: [[f64; 3]; 3],
    /// From CIE XYZ to linear RGB, by columns.
    pub from_xyz: [[f64; 3]; 3],
    /// The share of linear red, green and blue in luminance.
    pub luminance: [f64; 3],
}

const D65: [f64; 2] = [0.3127, 0.3290];

pub(crate) const REC_709: SpaceDefinition = SpaceDefinition {
    primaries: [[0.64, 0.33], [0.30, 0.60], [0.15, 0.06]],
    white_point: D65,
    transfer: Transfer::Linear,
    to_xyz: from_rows([
        [0.4123908, 0.3575843, 0.1804808],
        [0.2126390, 0.7151687, 0.0721923],
        [0.0193308, 0.1191948, 0.9505322],
    ]),
    from_xyz: from_rows([
        [3.2409699, -1.5373832, -0.4986108],
        [-0.9692436, 1.8759675, 0.0415551],
        [0.0556301, -0.2039770, 1.0569715],
    ]),
    luminance: [0.2126, 0.7152, 0.0722],
};

pub(crate) const P3: SpaceDefinition = SpaceDefinition {
    primaries: [[0.68, 0.32], [0.265, 0.69], [0.15, 0.06]],
    white_point: D65,
    transfer: Transfer::Linear,
    to_xyz: from_rows([
        [0.4865709, 0.2656677, 0.1982173],
        [0.2289746, 0.6917385, 0.0792869],
        [0.0, 0.0451134, 1.0439444],
    ]),
    from_xyz: from_rows([
        [2.4934969, -0.9313836, -0.4027108],
        [-0.8294890, 1.7626641, 0.0236247],
        [0.0358458, -0.0761724, 0.9568845],
    ]),
    luminance: [0.2289, 0.6917, 0.0793],
};

const REC_2020: SpaceDefinition = SpaceDefinition {
    primaries: [[0.708, 0.292], [0.170, 0.797], [0.131, 0.046]],
    white_point: D65,
    transfer: Transfer::Linear,
    to_xyz: from_rows([
        [0.6369580, 0.1446169, 0.1688810],
        [0.2627002, 0.6779981, 0.0593017],
        [0.0, 0.0280727, 1.0609851],
    ]),
    from_xyz: from_rows([
        [1.7166512, -0.3556708, -0.2533663],
        [-0.6666844, 1.6164812, 0.0157685],
        [0.0176399, -0.0427706, 0.9421031],
    ]),
    luminance: [0.2627, 0.6780, 0.0593],
};

impl ColorSpace {
    /// Every space that has a definition: all but [`None`](Self::None).
    pub const DEFINED: &[Self] = &[
        Self::Srgb,
        Self::LinearSrgb,
        Self::DisplayP3,
        Self::LinearDisplayP3,
        Self::LinearRec2020,
        Self::ExtendedSrgb,
    ];
    const NAMES: &[&str] = &names!(ColorSpace::DEFINED, three_name);

    /// The primaries, curve and matrices, which every space but [`None`](Self::None) has.
    #[must_use]
    pub const fn definition(self) -> Option<&'static SpaceDefinition> {
        match self {
            Self::Srgb | Self::ExtendedSrgb => Some(&SpaceDefinition { transfer: Transfer::Srgb, ..REC_709 }),
            Self::LinearSrgb => Some(&REC_709),
            Self::DisplayP3 => Some(&SpaceDefinition { transfer: Transfer::Srgb, ..P3 }),
            Self::LinearDisplayP3 => Some(&P3),
            Self::LinearRec2020 => Some(&REC_2020),
            Self::None => None,
        }
    }

    /// The name that three.js uses, which [`str::parse`] reads back.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.three_name()
    }

    const fn three_name(self) -> &'static str {
        match self {
            Self::Srgb => "srgb",
            Self::LinearSrgb => "srgb-linear",
            Self::DisplayP3 => "display-p3",
            Self::LinearDisplayP3 => "display-p3-linear",
            Self::LinearRec2020 => "rec2020-linear",
            Self::ExtendedSrgb => "extended-srgb",
            Self::None => "",
        }
    }
}

impl fmt::Display for ColorSpace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for ColorSpace {
    type Err = ColorError;

    fn from_str(name: &str) -> Result<Self, ColorError> {
        if name.is_empty() {
            // `NAMES` lists only the spaces that have a definition.
            return Ok(Self::None);
        }
        find_name("colour space", Self::NAMES, name).map(|index| Self::DEFINED[index])
    }
}

impl SpaceDefinition {
    /// The matrix to `target`'s primaries, unless they are the same.
    pub(crate) fn matrix_to(&self, target: &Self) -> Option<Matrix> {
        (self.primaries != target.primaries).then(|| matrix::product(&target.from_xyz, &self.to_xyz))
    }

    /// The same linear light, in `target`'s primaries.
    pub(crate) fn light_in(&self, target: &Self, linear: [f64; 3]) -> [f64; 3] {
        self.matrix_to(target).map_or(linear, |matrix| matrix::apply(&matrix, linear))
    }
}

/// The matrix, by columns, from linear light in `source`'s primaries to linear light in `target`'s.
///
/// # Errors
/// Fails if either is [`ColorSpace::None`].
pub fn conversion_matrix(source: ColorSpace, target: ColorSpace) -> Result<[[f32; 3]; 3], ColorError> {
    let (source, target) = source.definition().zip(target.definition()).ok_or(ColorError::NoColorSpace)?;
    Ok(matrix::product(&target.from_xyz, &source.to_xyz).map(matrix::narrow))
}

/// Converts one colour, computing in `f64`. A colour outside the target's gamut gets channels outside `0.0..=1.0`.
///
/// ```
/// use lite_color::{ColorSpace, convert};
///
/// let [red, ..] = convert([1.0, 0.0, 0.0], ColorSpace::Srgb, ColorSpace::DisplayP3);
/// assert!((red - 0.9175).abs() < 1e-4);
/// ```
#[must_use]
pub fn convert(color: [f32; 3], source: ColorSpace, target: ColorSpace) -> [f32; 3] {
    convert_with(Curve::STANDARD, color, source, target)
}

pub(crate) fn convert_with(curve: Curve, color: [f32; 3], source: ColorSpace, target: ColorSpace) -> [f32; 3] {
    let Some((from, to)) = source.definition().zip(target.definition()).filter(|_| source != target) else {
        return color;
    };
    let linear = from.light_in(to, curve.decode(from.transfer, matrix::widen(color)));
    matrix::narrow(curve.encode(to.transfer, linear))
}
