//! The parts of the stored form that serde cannot derive.

use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::{CellValue, Error, Fractal, Kind, Metric};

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

struct Name<T>(PhantomData<T>);

impl<T: FromStr<Err = Error>> Visitor<'_> for Name<T> {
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

/// A period is a list that may stop after the last axis that repeats.
pub(crate) mod period {
    use super::{Deserializer, SeqAccess, Serializer, Visitor, de, fmt};

    pub(crate) fn serialize<S: Serializer>(period: &[f64; 4], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&period[..period.iter().rposition(|&length| length != 0.0).map_or(0, |last| last + 1)])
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
            let (mut period, mut axis) = ([0.0; 4], 0);
            while let Some(length) = lengths.next_element()? {
                *period.get_mut(axis).ok_or_else(|| de::Error::invalid_length(axis + 1, &self))? = length;
                axis += 1;
            }
            Ok(period)
        }
    }
}
