//! Colours written in hexadecimal.

use core::fmt;

/// The opaque colour that is written `0xRRGGBB`. Higher bits are ignored.
#[must_use]
pub const fn rgb(hex: u32) -> [u8; 4] {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue, u8::MAX]
}

/// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa` as RGBA bytes.
///
/// Letter case and surrounding space do not matter, and `#` may be left out or written `0x`.
///
/// ```
/// assert_eq!(lite_color::parse_hex("#F80")?, [255, 136, 0, 255]);
/// assert_eq!(lite_color::parse_hex("1e90ff80")?, [30, 144, 255, 128]);
/// # Ok::<(), lite_color::HexError>(())
/// ```
///
/// # Errors
/// Fails on any other character or number of digits. After `0x` there must be 6 or 8, since `0xfff` could as well be
/// the number `0x000fff`.
pub fn parse_hex(text: &str) -> Result<[u8; 4], HexError> {
    let trimmed = text.trim();
    let number = trimmed.strip_prefix("0x").or(trimmed.strip_prefix("0X"));
    let digits = number.or(trimmed.strip_prefix('#')).unwrap_or(trimmed);
    // An error counts its place from the start of the text as it was given.
    let start = text.trim_end().len() - digits.len();

    let mut value = 0_u32;
    for (offset, found) in digits.char_indices() {
        value = (value << 4) | found.to_digit(16).ok_or(HexError::Digit { at: start + offset, found })?;
    }
    // Each digit of a short form stands for itself twice.
    let doubled = |short: u32| [12, 8, 4, 0].map(|shift| ((short >> shift) & 0xf) as u8 * 0x11);
    match digits.len() {
        3 if number.is_none() => Ok(doubled((value << 4) | 0xf)),
        4 if number.is_none() => Ok(doubled(value)),
        6 => Ok(rgb(value)),
        8 => Ok(value.to_be_bytes()),
        digits => Err(HexError::Length { digits }),
    }
}

/// Why text is not a hex colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HexError {
    /// A character is not a hex digit.
    Digit {
        /// Its offset in the text, in bytes.
        at: usize,
        /// The character.
        found: char,
    },
    /// No form has this many digits.
    Length {
        /// How many there are.
        digits: usize,
    },
}

impl fmt::Display for HexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Digit { at, found } => write!(f, "{found:?} at byte {at} is not a hex digit; use 0-9 and a-f"),
            Self::Length { digits } => {
                write!(f, "the colour has {digits} digits; write #rgb, #rgba, #rrggbb or #rrggbbaa")
            }
        }
    }
}

impl core::error::Error for HexError {}
