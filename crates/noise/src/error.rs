use core::fmt;

use crate::Kind;

/// Why a noise could not be built or sampled. Nothing has been written.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum NoiseError {
    /// A number is NaN or outside its limits.
    #[non_exhaustive]
    OutOfRange {
        /// What the number is.
        name: &'static str,
        /// The number.
        value: f64,
        /// The least that is allowed.
        min: f64,
        /// The most that is allowed.
        max: f64,
    },
    /// Only simplex noise has four dimensions.
    #[non_exhaustive]
    NoFourthDimension {
        /// The kind that was asked for.
        kind: Kind,
    },
    /// The buffer does not hold exactly one value for each point.
    Length {
        /// The number of points, or `u64::MAX` if there are more.
        needed: u64,
        /// The length of the buffer.
        got: usize,
    },
    /// A name is not that of any variant.
    #[non_exhaustive]
    UnknownName {
        /// What was being named.
        of: &'static str,
        /// The names that exist.
        choices: &'static str,
    },
}

impl fmt::Display for NoiseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfRange { name, value, min, max } => {
                write!(f, "{name} is {}; use {} to {}", Short(value), Short(min), Short(max))
            }
            Self::NoFourthDimension { kind } => write!(f, "{kind} noise has no 4D; use simplex, or 2D or 3D"),
            Self::Length { needed, got } => write!(f, "the buffer holds {got} values; resize it to {needed}"),
            Self::UnknownName { of, choices } => write!(f, "unknown {of}; use {choices}"),
        }
    }
}

impl core::error::Error for NoiseError {}

/// A number without long runs of zeros, or the digits that widening an `f32` adds.
struct Short(f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            // Very small and very large numbers get an exponent.
            value if value != 0.0 && !(1e-4..1e9).contains(&value.abs()) => write!(f, "{value:e}"),
            // An option that is an `f32` prints as the user wrote it: 0.1, not 0.10000000149011612.
            value if value.abs() < 1e6 && f64::from(value as f32) == value => write!(f, "{}", value as f32),
            value => write!(f, "{value}"),
        }
    }
}

/// NaN fails too.
pub(crate) fn check_range(name: &'static str, value: impl Into<f64>, [min, max]: [f64; 2]) -> Result<(), NoiseError> {
    let value = value.into();
    if (min..=max).contains(&value) { Ok(()) } else { Err(NoiseError::OutOfRange { name, value, min, max }) }
}

pub(crate) fn check_length(needed: u64, got: usize) -> Result<(), NoiseError> {
    if needed == got as u64 { Ok(()) } else { Err(NoiseError::Length { needed, got }) }
}
