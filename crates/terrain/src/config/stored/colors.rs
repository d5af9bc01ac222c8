//! The stored form of a colour.

use core::fmt;

use serde::de::{self, Deserializer, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

/// Any colour of CSS, or the number `0xRRGGBB`. It is written as `#rrggbb`, with alpha at the end if it has any.
#[derive(Default)]
pub(super) struct Color(pub(super) [u8; 4]);

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match u32::from_be_bytes(self.0) {
            rgba if self.0[3] == 255 => serializer.collect_str(&format_args!("#{:06x}", rgba >> 8)),
            rgba => serializer.collect_str(&format_args!("#{rgba:08x}")),
        }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl Visitor<'_> for Color {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a colour such as \"#4286f4\" or \"royalblue\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        // Hexadecimal digits need no `#`.
        let parsed = color::parse_color(text).or_else(|_| color::parse_color(&["#", text].concat()));
        let parsed = parsed.map_err(|_| E::invalid_value(Unexpected::Str(text), &self))?;
        Ok(Self(parsed.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array()))
    }

    fn visit_u64<E: de::Error>(self, rgb: u64) -> Result<Self, E> {
        match rgb.to_be_bytes() {
            [0, 0, 0, 0, 0, red, green, blue] => Ok(Self([red, green, blue, u8::MAX])),
            _ => Err(E::invalid_value(Unexpected::Unsigned(rgb), &self)),
        }
    }

    fn visit_i64<E: de::Error>(self, rgb: i64) -> Result<Self, E> {
        let unsigned = rgb.try_into().map_err(|_| E::invalid_value(Unexpected::Signed(rgb), &self))?;
        self.visit_u64(unsigned)
    }
}
