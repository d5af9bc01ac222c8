//! Colours and gradients as CSS writes them. It needs the feature `css`.
//!
//! ```
//! use lite_color::css::{self, Notation};
//!
//! let purple = css::parse_color("RebeccaPurple")?;
//! assert_eq!(purple, css::parse_color("hsl(270 50% 40%)")?);
//! assert_eq!(css::format_color(purple, Notation::Rgb).to_string(), "rgb(102 51 153)");
//!
//! let dusk = css::parse_gradient("linear-gradient(90deg in oklch, navy, orange 80%)")?;
//! assert_eq!(
//!     css::format_gradient(&dusk).to_string(),
//!     "linear-gradient(to right in oklch, #000080 0%, #ffa500 80%)"
//! );
//! # Ok::<(), css::CssError>(())
//! ```
//!
//! Whatever is written reads back to the same bytes and positions.
//!
//! Linebender's `color` reads the syntax of a colour. Its powers and sines differ between machines, so the colour is
//! converted here.

mod color;
mod gradient;
mod write;

use core::fmt;

pub use self::color::parse_color;
pub use gradient::{MAX_STOPS, parse_gradient};
pub use write::{Notation, format_color, format_gradient};

/// The text without the space, byte order mark and closing semicolon that come with a copy.
fn trim(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim().trim_end_matches(';').trim_end()
}

/// Where `part`, which is a slice of `text`, begins in it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Why text was refused as a colour or a gradient. Each `at` is an offset in the text, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CssError {
    /// A colour was expected, but this text is not one.
    Color {
        /// Where it begins.
        at: usize,
    },
    /// The position of a stop is not a percentage from 0 to 100, or is a stop's third.
    Position {
        /// Where it begins.
        at: usize,
    },
    /// A gradient's bracket is not closed, or text follows it.
    Bracket {
        /// Where the gradient should end.
        at: usize,
    },
    /// The text is valid CSS, but uses something that this crate does not support.
    Unsupported {
        /// Where it begins.
        at: usize,
        /// What it is.
        what: &'static str,
        /// What to do instead.
        remedy: &'static str,
    },
    /// A gradient has more than [`MAX_STOPS`].
    TooManyStops,
}

impl fmt::Display for CssError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Color { at } => {
                write!(f, "no colour at byte {at}; write one like teal, #008080, rgb(0 128 128) or hsl(180 100% 25%)")
            }
            Self::Position { at } => {
                write!(f, "no position at byte {at}; follow a colour with at most two percentages from 0 to 100")
            }
            Self::Bracket { at } => write!(f, "the gradient should end at byte {at}; give one, closed by a bracket"),
            Self::Unsupported { at, what, remedy } => write!(f, "{what} at byte {at} is not supported; {remedy}"),
            Self::TooManyStops => write!(f, "the gradient has over {MAX_STOPS} stops; remove some"),
        }
    }
}

impl core::error::Error for CssError {}
