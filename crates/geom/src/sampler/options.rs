//! The sampler's options, and why they may be refused.

use core::fmt;

/// What weighs each vertex. Of an attribute with several numbers, the first is used.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum WeightAttribute<'a> {
    /// One weight for each vertex.
    Values(&'a [f32]),
    /// The x of the position.
    Position,
    /// The x of the normal.
    Normal,
    /// The red of the colour.
    Color,
    /// The first texture coordinate.
    Uv,
}

/// The vertex attributes that a [`SurfaceSampler`](crate::SurfaceSampler) blends, and what weighs the vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SamplerOptions<'a> {
    /// Without these, a sample has its triangle's normal.
    pub normals: Option<&'a [[f32; 3]]>,
    /// Red, green and blue.
    pub colors: Option<&'a [[f32; 3]]>,
    /// Texture coordinates.
    pub uvs: Option<&'a [[f32; 2]]>,
    /// A triangle's chance is its area, times the sum of its corners' weights if there are any.
    pub weight_attribute: Option<WeightAttribute<'a>>,
}

impl<'a> SamplerOptions<'a> {
    /// Sets [`normals`](Self::normals).
    #[must_use]
    pub const fn with_normals(self, normals: &'a [[f32; 3]]) -> Self {
        Self { normals: Some(normals), ..self }
    }

    /// Sets [`colors`](Self::colors).
    #[must_use]
    pub const fn with_colors(self, colors: &'a [[f32; 3]]) -> Self {
        Self { colors: Some(colors), ..self }
    }

    /// Sets [`uvs`](Self::uvs).
    #[must_use]
    pub const fn with_uvs(self, uvs: &'a [[f32; 2]]) -> Self {
        Self { uvs: Some(uvs), ..self }
    }

    /// Sets [`weight_attribute`](Self::weight_attribute).
    #[must_use]
    pub const fn with_weight_attribute(self, attribute: WeightAttribute<'a>) -> Self {
        Self { weight_attribute: Some(attribute), ..self }
    }

    /// Checks the attributes against the positions, and returns the weights if there are any.
    pub(super) fn check(&self, positions: &'a [[f32; 3]]) -> Result<Option<Attribute<'a>>, SamplerError> {
        // An attribute that is absent holds an error, which is raised only if the weights are to come from it.
        let normals = Attribute::new("normals", self.normals);
        let colors = Attribute::new("colors", self.colors);
        let uvs = Attribute::new("uvs", self.uvs);
        for attribute in [normals, colors, uvs].into_iter().flatten() {
            attribute.check_length(positions.len())?;
            if let Some(place) = attribute.numbers.iter().position(|number| !number.is_finite()) {
                return Err(SamplerError::NotFinite { attribute: attribute.name, vertex: place / attribute.width });
            }
        }
        let weights = match self.weight_attribute {
            None => return Ok(None),
            Some(WeightAttribute::Values(numbers)) => Attribute { name: "weights", numbers, width: 1 },
            Some(WeightAttribute::Position) => Attribute::new("positions", Some(positions))?,
            Some(WeightAttribute::Normal) => normals?,
            Some(WeightAttribute::Color) => colors?,
            Some(WeightAttribute::Uv) => uvs?,
        };
        weights.check_length(positions.len())?;
        match (0..positions.len()).find(|&vertex| !(0.0..=f32::MAX).contains(&weights.first(vertex))) {
            Some(vertex) => Err(SamplerError::Weight { vertex, weight: weights.first(vertex) }),
            None => Ok(Some(weights)),
        }
    }
}

/// A vertex attribute of any width, with its name for errors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attribute<'a> {
    name: &'static str,
    numbers: &'a [f32],
    width: usize,
}

impl<'a> Attribute<'a> {
    fn new<const WIDTH: usize>(name: &'static str, values: Option<&'a [[f32; WIDTH]]>) -> Result<Self, SamplerError> {
        let values = values.ok_or(SamplerError::MissingWeightAttribute { attribute: name })?;
        Ok(Self { name, numbers: values.as_flattened(), width: WIDTH })
    }

    fn check_length(&self, needed: usize) -> Result<(), SamplerError> {
        let got = self.numbers.len() / self.width;
        if got == needed { Ok(()) } else { Err(SamplerError::Length { attribute: self.name, needed, got }) }
    }

    pub(super) fn first(&self, vertex: usize) -> f32 {
        self.numbers[vertex * self.width]
    }
}

/// Why a surface cannot be sampled.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SamplerError {
    /// The attribute that should weigh the vertices was not given.
    MissingWeightAttribute {
        /// Its name.
        attribute: &'static str,
    },
    /// An attribute does not have one value for each vertex.
    Length {
        /// Its name.
        attribute: &'static str,
        /// How many vertices there are.
        needed: usize,
        /// How many values there are.
        got: usize,
    },
    /// An attribute holds a number that is not finite.
    NotFinite {
        /// Its name.
        attribute: &'static str,
        /// The vertex that has it.
        vertex: usize,
    },
    /// A weight is negative or not finite.
    Weight {
        /// The vertex that has it.
        vertex: usize,
        /// The weight.
        weight: f32,
    },
    /// No triangle has both area and weight.
    NoWeight,
    /// The areas times the weights add up to more than an `f32` holds.
    WeightOverflow,
    /// More than 4,194,304 evenly spaced samples were asked for.
    TooManySamples {
        /// How many.
        count: usize,
    },
}

impl fmt::Display for SamplerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingWeightAttribute { attribute } => {
                write!(f, "the weights are to come from the {attribute}, which are missing; add them to the options")
            }
            Self::Length { attribute, needed, got } => {
                write!(f, "there are {got} {attribute} for {needed} vertices; give one for each")
            }
            Self::NotFinite { attribute, vertex } => {
                write!(f, "the {attribute} are not finite at vertex {vertex}; repair that value")
            }
            Self::Weight { vertex, weight } => {
                write!(f, "vertex {vertex} weighs {weight:?}; give a finite weight of zero or more")
            }
            Self::NoWeight => f.write_str("the surface weighs nothing; give a triangle both area and weight"),
            Self::WeightOverflow => f.write_str("the total weight overflows an f32; scale the weights down"),
            Self::TooManySamples { count } => {
                write!(f, "{count} even samples are too many; ask for at most {}", super::even::MAX_SAMPLES)
            }
        }
    }
}

impl core::error::Error for SamplerError {}
