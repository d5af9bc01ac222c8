//! Values of the stored form that serde cannot derive.

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, Deserializer, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::Rotation;
use crate::chance::Dice;

/// A whole number, which other programs may have written as `3.0`.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(transparent)]
pub(super) struct Whole<T>(pub(super) T);

impl<'de, T: TryFrom<i128> + Default> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<T: TryFrom<i128>> Whole<T> {
    fn fit<E: de::Error>(&self, number: i128, written: Unexpected<'_>) -> Result<Self, E> {
        T::try_from(number).map(Self).map_err(|_| E::invalid_value(written, self))
    }
}

impl<T: TryFrom<i128>> Visitor<'_> for Whole<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if T::try_from(-1).is_ok() { "" } else { ", not negative" };
        write!(f, "a whole number of {} bits{sign}", 8 * size_of::<T>())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self, E> {
        self.fit(number.into(), Unexpected::Unsigned(number))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self, E> {
        self.fit(number.into(), Unexpected::Signed(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        let written = Unexpected::Float(number);
        if libm::floor(number) == number {
            self.fit(number as i128, written)
        } else {
            Err(E::invalid_value(written, &self))
        }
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
        let degrees = Whole::<i64>::deserialize(deserializer)?.0;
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
        match Whole::<u32>::deserialize(deserializer)?.0 {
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
