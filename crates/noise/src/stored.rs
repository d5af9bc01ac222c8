//! The parts of the stored form that serde cannot derive.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::recipe::Axis;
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
        match whole(deserializer)? {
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
by_name!(Kind, Fractal, CellValue, Metric, Axis);

/// Reads a whole number, which other programs may have written as `3.0`.
pub(crate) fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    deserializer.deserialize_u32(Whole)
}

struct Whole;

impl Visitor<'_> for Whole {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from 0 to {}", u32::MAX)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<u32, E> {
        number.try_into().map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<u32, E> {
        number.try_into().map_err(|_| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<u32, E> {
        let whole = number as u32;
        if f64::from(whole) == number { Ok(whole) } else { Err(E::invalid_value(Unexpected::Float(number), &self)) }
    }
}

/// Exactly two values. Read as an array, a longer list would lose its tail unnoticed in TOML.
struct Pair<T>([T; 2]);

impl<'de> Deserialize<'de> for Pair<f32> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(2, Two("numbers", PhantomData))
    }
}

/// With what the values are called.
struct Two<T>(&'static str, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Two<T> {
    type Value = Pair<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of two {}", self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<Pair<T>, A::Error> {
        let mut next = |found| values.next_element()?.ok_or_else(|| de::Error::invalid_length(found, &self));
        let pair = Pair([next(0)?, next(1)?]);
        // Count the rest, so that the error can say how long the list is.
        let mut len = 2;
        while values.next_element::<IgnoredAny>()?.is_some() {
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

pub(crate) fn axes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Axis; 2], D::Error> {
    Ok(deserializer.deserialize_tuple(2, Two("axes", PhantomData))?.0)
}

pub(crate) fn x_and_y() -> [Axis; 2] {
    [Axis::X, Axis::Y]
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
