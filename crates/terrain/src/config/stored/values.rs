//! Values of the stored form that serde cannot derive.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::Rotation;
use crate::chance::Dice;

/// `#rrggbb` or `#rgb`, with or without alpha at the end.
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
        let text = String::deserialize(deserializer)?;
        let digits = text.strip_prefix('#').unwrap_or(&text);
        // `from_str_radix` would take a plus sign.
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
        // Each digit of the short form stands for itself twice.
        let short = |rgba: u32| [12, 8, 4, 0].map(|shift| ((rgba >> shift) & 0xF) as u8 * 0x11);
        Ok(Self(match (digits.len(), number) {
            (8, Some(rgba)) => rgba.to_be_bytes(),
            (6, Some(rgb)) => ((rgb << 8) | 0xFF).to_be_bytes(),
            (4, Some(rgba)) => short(rgba),
            (3, Some(rgb)) => short((rgb << 4) | 0xF),
            _ => return Err(de::Error::invalid_value(Unexpected::Str(&text), &"a colour such as \"#4286f4\"")),
        }))
    }
}

/// A rotation, as 0, 90, 180 or 270.
pub(super) struct Degrees(pub(super) Rotation);

impl Serialize for Degrees {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0.degrees())
    }
}

impl<'de> Deserialize<'de> for Degrees {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let degrees = i64::deserialize(deserializer)?;
        let rotation = Rotation::ALL.into_iter().find(|rotation| i64::from(rotation.degrees()) == degrees).map(Self);
        rotation.ok_or_else(|| de::Error::invalid_value(Unexpected::Signed(degrees), &"0, 90, 180 or 270 degrees"))
    }
}

/// Refuses a later format at once, before the fields that it may have added are blamed.
#[derive(Clone, Copy)]
pub(super) struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(1)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            1 => Ok(Self),
            other => Err(de::Error::custom(format_args!(
                "the config has version {other}, and this lite-terrain reads version 1; correct it or upgrade"
            ))),
        }
    }
}

/// The biomes and structures that a file adds to or changes.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Base {
    Default,
    Bare,
}

impl<'de> Deserialize<'de> for Base {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer)?.to_ascii_lowercase().as_str() {
            "default" => Ok(Self::Default),
            "bare" => Ok(Self::Bare),
            other => Err(de::Error::unknown_variant(other, &["default", "bare"])),
        }
    }
}

/// A whole number, or a fraction or a text that stands for one. A number in quotes is that number.
pub(super) struct Seed(pub(super) u64);

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // JavaScript would round a larger number, and TOML ends at 2^63.
        if self.0 < 1 << 53 { serializer.serialize_u64(self.0) } else { serializer.collect_str(&self.0) }
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(0))
    }
}

impl Visitor<'_> for Seed {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number or a text")
    }

    fn visit_u64<E>(self, seed: u64) -> Result<Self, E> {
        Ok(Self(seed))
    }

    fn visit_i64<E>(self, seed: i64) -> Result<Self, E> {
        Ok(Self(seed as u64))
    }

    fn visit_f64<E: de::Error>(self, seed: f64) -> Result<Self, E> {
        // The ends are left out, as a whole number just beyond one is rounded to it.
        if !(seed > i64::MIN as f64 && seed < u64::MAX as f64) {
            return Err(E::custom(format_args!("seed is {seed}; use a number that fits 64 bits, or a text")));
        }
        // A negative whole number wraps as in `visit_i64`, so that `-1.0` and `-1` are one seed.
        Ok(Self(if libm::floor(seed) == seed { seed as i128 as u64 } else { seed.to_bits() }))
    }

    fn visit_str<E: de::Error>(self, seed: &str) -> Result<Self, E> {
        let text = seed.trim();
        if text.is_empty() {
            return Err(E::custom("seed is empty; give a number or a text, or leave it out"));
        }
        if let Ok(whole) = text.parse().or_else(|_| text.parse().map(i64::cast_unsigned)) {
            return Ok(Self(whole));
        }
        // "NaN" and "Infinity" parse as numbers, but are meant as words.
        if let Ok(number) = text.parse()
            && text.bytes().any(|byte| byte.is_ascii_digit())
        {
            return self.visit_f64(number);
        }
        Ok(Self(Dice(0).named(seed).0))
    }
}

/// A map that refuses a key given twice, which JSON's reader would let the second win.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Table<K, T>(pub(super) BTreeMap<K, T>);

impl<'de, K: Deserialize<'de> + Ord + fmt::Debug, T: Deserialize<'de>> Deserialize<'de> for Table<K, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

struct Entries<K, T>(PhantomData<(K, T)>);

impl<'de, K: Deserialize<'de> + Ord + fmt::Debug, T: Deserialize<'de>> Visitor<'de> for Entries<K, T> {
    type Value = Table<K, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of names")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut table = BTreeMap::new();
        while let Some(key) = entries.next_key()? {
            if table.contains_key(&key) {
                return Err(de::Error::custom(format_args!("{key:?} is declared twice; remove or rename one")));
            }
            table.insert(key, entries.next_value()?);
        }
        Ok(Table(table))
    }
}

/// A row of a structure.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Row {
    Text(String),
    Names(Vec<String>),
}

impl<'de> Deserialize<'de> for Row {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::Names(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Row {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row: a list of item names, or a text of one character a cell")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<Self, A::Error> {
        let mut names = Vec::new();
        while let Some(Cell(name)) = cells.next_element()? {
            names.push(name);
        }
        Ok(Self::Names(names))
    }
}

/// An item's name, or an empty one for what JavaScript takes as false.
#[derive(Default)]
struct Cell(String);

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl Visitor<'_> for Cell {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an item's name in quotes, or 0, false, null or \"\" for an empty cell")
    }

    fn visit_str<E>(self, name: &str) -> Result<Self, E> {
        Ok(Self(name.into()))
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self, E> {
        if value { Err(E::invalid_value(Unexpected::Bool(value), &self)) } else { Ok(self) }
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self, E> {
        if value == 0 { Ok(self) } else { Err(E::invalid_value(Unexpected::Signed(value), &self)) }
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self, E> {
        if value == 0 { Ok(self) } else { Err(E::invalid_value(Unexpected::Unsigned(value), &self)) }
    }
}
