//! The crate's error, and the check of lengths that gives it.

use core::fmt;

/// Why a request was refused. Nothing has been written or changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ColorError {
    /// The output is not as long as the input.
    Length {
        /// The length of the input.
        needed: usize,
        /// The length of the output.
        got: usize,
    },
    /// A field does not hold width times height values.
    FieldSize {
        /// The stated width and height.
        size: [u32; 2],
        /// The length of the field.
        got: usize,
    },
    /// There are too few stops.
    TooFewStops {
        /// The least that will do.
        needed: usize,
    },
    /// A stop's position is NaN or outside `0.0..=1.0`.
    StopPosition {
        /// Which stop.
        index: usize,
    },
    /// A stop lies before the one that precedes it, or at the same place in a [`Lut`](crate::three::Lut).
    StopOrder {
        /// Which stop.
        index: usize,
    },
    /// The stops of a [`Lut`](crate::three::Lut) do not start at 0 and end at 1.
    StopEnds,
    /// The colour of a [`Lut`](crate::three::Lut)'s stop is above `0xFFFFFF`.
    StopColor {
        /// Which stop.
        index: usize,
    },
    /// A [`Lut`](crate::three::Lut)'s count is 0 or above its limit.
    Count {
        /// The count that was asked for.
        got: u32,
    },
    /// A range is empty, reversed or not finite, or its width or the reciprocal of that overflows.
    Range {
        /// The lower end.
        min: f32,
        /// The upper end.
        max: f32,
    },
    /// The value to look up is NaN.
    NanValue,
    /// [`ColorSpace::None`](crate::ColorSpace::None) was given where primaries are needed.
    NoColorSpace,
    /// A name is not one of those listed.
    UnknownName {
        /// What the name was meant to be, such as "colour space".
        kind: &'static str,
        /// The names that are understood.
        known: &'static [&'static str],
    },
}

impl fmt::Display for ColorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length { needed, got } => write!(f, "the output's length is {got}; resize it to {needed}"),
            Self::FieldSize { size: [width, height], got } => {
                write!(f, "the field's length is {got}, not {width} x {height}; pass the size that it was made with")
            }
            Self::TooFewStops { needed } => write!(f, "too few stops; give at least {needed}"),
            Self::StopPosition { index } => write!(f, "stop {index} is not in 0..=1; rescale the positions"),
            Self::StopOrder { index } => write!(f, "stop {index} is out of order; give rising positions"),
            Self::StopEnds => f.write_str("the stops do not span the map; put the first at 0 and the last at 1"),
            Self::StopColor { index } => write!(f, "stop {index} has more than 24 bits; write it as 0xRRGGBB"),
            Self::Count { got } => write!(f, "the count is {got}; use 1 to {}", crate::three::Lut::MAX_COUNT),
            Self::Range { min, max } => {
                write!(f, "the range {min:?} to {max:?} has no usable width; give finite ends with min below max")
            }
            Self::NanValue => f.write_str("the value is NaN, which has no colour; replace it with a number"),
            Self::NoColorSpace => f.write_str("`ColorSpace::None` has no primaries; name a real colour space"),
            Self::UnknownName { kind, known } => {
                write!(f, "unknown {kind}; use one of")?;
                known.iter().enumerate().try_for_each(|(i, name)| write!(f, "{} {name}", if i == 0 { "" } else { "," }))
            }
        }
    }
}

impl core::error::Error for ColorError {}

pub(crate) fn check_lengths<A, B>(input: &[A], output: &[B]) -> Result<(), ColorError> {
    let needed = input.len();
    let got = output.len();
    if needed == got { Ok(()) } else { Err(ColorError::Length { needed, got }) }
}
