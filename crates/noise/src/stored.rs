//! The parts of the stored form that serde cannot derive.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::{CellValue, Fractal, Kind, Metric, NoiseError};

/// The version of the recipe format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Version;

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
                "the recipe has version {other}, and this lite-noise reads version 1; correct it or upgrade"
            ))),
        }
    }
}

/// Reads a [`Kind`] or the like from its name.
struct Name<T>(PhantomData<T>);

impl<T: FromStr<Err = NoiseError>> Visitor<'_> for Name<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<T, E> {
        name.parse().map_err(|error| E::custom(format_args!("{name:?}: {error}")))
    }
}

macro_rules! by_name {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Name(PhantomData))
            }
        }
    )*};
}
by_name!(Kind, Fractal, CellValue, Metric);

/// Exactly two numbers. Read as an array, a longer list would lose its tail unnoticed in TOML.
struct Pair([f32; 2]);

impl<'de> Deserialize<'de> for Pair {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(2, TwoNumbers)
    }
}

struct TwoNumbers;

impl<'de> Visitor<'de> for TwoNumbers {
    type Value = Pair;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of two numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<Pair, A::Error> {
        let mut next = |found| numbers.next_element()?.ok_or_else(|| de::Error::invalid_length(found, &self));
        let pair = Pair([next(0)?, next(1)?]);
        // Count the rest, so that the error can say how long the list is.
        let mut len = 2;
        while numbers.next_element::<IgnoredAny>()?.is_some() {
            len += 1;
        }
        if len == 2 { Ok(pair) } else { Err(de::Error::invalid_length(len, &self)) }
    }
}

pub(crate) fn pair<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[f32; 2], D::Error> {
    Ok(Pair::deserialize(deserializer)?.0)
}

pub(crate) fn pairs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<[f32; 2]>, D::Error> {
    Ok(Vec::deserialize(deserializer)?.into_iter().map(|Pair(pair)| pair).collect())
}

/// Options by name. A derived reader also takes a list, so `warp = [10, 20]` would set a frequency of 20.
struct Table<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        table(deserializer).map(Self)
    }
}

/// Reads a `T` from a map, and from nothing else.
struct Keys<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Keys<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of named options")
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(entries))
    }
}

pub(crate) fn table<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    // Binary formats may store every struct as a list.
    if deserializer.is_human_readable() {
        deserializer.deserialize_any(Keys(PhantomData))
    } else {
        T::deserialize(deserializer)
    }
}

pub(crate) fn optional_table<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|Table(options)| options))
}

/// A period is a list that may stop after the last axis that repeats.
pub(crate) mod period {
    use super::{Deserializer, SeqAccess, Serializer, Visitor, de, fmt};

    pub(crate) fn serialize<S: Serializer>(period: &[f64; 4], serializer: S) -> Result<S::Ok, S::Error> {
        let len = period.iter().rposition(|&length| length != 0.0).map_or(0, |last| last + 1);
        serializer.collect_seq(&period[..len])
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[f64; 4], D::Error> {
        deserializer.deserialize_seq(Lengths)
    }

    struct Lengths;

    impl<'de> Visitor<'de> for Lengths {
        type Value = [f64; 4];

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of at most four lengths, one an axis")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut lengths: A) -> Result<[f64; 4], A::Error> {
            let mut period = [0.0; 4];
            let mut axis = 0;
            while let Some(length) = lengths.next_element()? {
                *period.get_mut(axis).ok_or_else(|| de::Error::invalid_length(axis + 1, &self))? = length;
                axis += 1;
            }
            Ok(period)
        }
    }
}
