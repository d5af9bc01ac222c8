//! The stored form of names, which JavaScript lets be numbers too.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, Deserializer, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Serialize};

/// A text, or a number that stands for its digits.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Name(pub(super) String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl Visitor<'_> for Name {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name or a number")
    }

    fn visit_str<E>(self, name: &str) -> Result<Self, E> {
        Ok(Self(name.into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self, E> {
        Ok(Self(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(number.to_string()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        if !number.is_finite() {
            return Err(E::invalid_value(Unexpected::Float(number), &self));
        }
        // Adding 0 turns -0 into 0. A whole number prints without its point.
        Ok(Self((number + 0.0).to_string()))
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
        f.write_str("an item's name or number, or 0, false, null or \"\" for an empty cell")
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

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self, E> {
        Name::default().visit_i64(number).map(Self::from_number)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self, E> {
        Name::default().visit_u64(number).map(Self::from_number)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        Name::default().visit_f64(number).map(Self::from_number)
    }
}

impl Cell {
    fn from_number(Name(digits): Name) -> Self {
        if digits == "0" { Self::default() } else { Self(digits) }
    }
}
