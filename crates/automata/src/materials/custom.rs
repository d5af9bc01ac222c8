//! A game's own fields of a material.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

/// A value in [`Material::custom`](crate::Material::custom). The simulation keeps it and never reads it.
///
/// With the feature `serde` it serialises as the plain value, so a game can turn a table into a type of its own.
///
/// ```
/// use lite_automata::{Archetype, Material};
///
/// let gold = Material::new("gold", Archetype::Solid).with_custom("price", 120).with_custom("sound", "clink");
/// assert_eq!(gold.custom["price"].as_f64(), Some(120.0));
/// assert_eq!(gold.custom["sound"].as_str(), Some("clink"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum CustomValue {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// Any other finite number.
    Float(f64),
    /// A text.
    Text(String),
    /// A list.
    List(Vec<Self>),
    /// Values by name.
    Table(BTreeMap<String, Self>),
}

impl CustomValue {
    /// The limits of one material's table: how many lists and tables may lie within each other, counting the table
    /// itself; the values in all of them; and the bytes of all names and texts.
    pub(crate) const MAX_DEPTH: usize = 8;
    pub(crate) const MAX_VALUES: usize = 4096;
    const MAX_BYTES: usize = 65_536;
    pub(crate) const LIMITS: &str = "at most 8 levels deep, with 4096 values, 65536 bytes of text, and finite numbers";

    /// The value of a [`Bool`](Self::Bool).
    #[must_use]
    pub const fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The value of an [`Integer`](Self::Integer).
    #[must_use]
    pub const fn as_i64(&self) -> Option<i64> {
        if let Self::Integer(value) = self { Some(*value) } else { None }
    }

    /// Either kind of number, since a designer may write `2` as well as `2.0`.
    #[must_use]
    pub const fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Integer(value) => Some(value as f64),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }

    /// The value of a [`Text`](Self::Text).
    #[must_use]
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(super) fn is_within_limits(table: &BTreeMap<String, Self>) -> bool {
        let mut room = Room { values: Self::MAX_VALUES, bytes: Self::MAX_BYTES };
        table.iter().all(|(name, value)| room.take(name, value, 1).is_some())
    }
}

/// What is left of the limits.
struct Room {
    values: usize,
    bytes: usize,
}

impl Room {
    /// `depth` counts the lists and tables round `value`.
    fn take(&mut self, name: &str, value: &CustomValue, depth: usize) -> Option<()> {
        self.values = self.values.checked_sub(1)?;
        self.bytes = self.bytes.checked_sub(name.len() + value.as_str().map_or(0, str::len))?;
        match value {
            CustomValue::Float(number) if !number.is_finite() => None,
            CustomValue::List(_) | CustomValue::Table(_) if depth == CustomValue::MAX_DEPTH => None,
            CustomValue::List(list) => list.iter().try_for_each(|item| self.take("", item, depth + 1)),
            CustomValue::Table(table) => table.iter().try_for_each(|(name, item)| self.take(name, item, depth + 1)),
            _ => Some(()),
        }
    }
}

macro_rules! converts {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for CustomValue {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

converts!(bool => Bool, i32 => Integer, i64 => Integer, f64 => Float, &str => Text, String => Text);
