//! The [fields](super::fields) and [values](super::values) of tags, symbols, custom fields and wildcards.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::table::Fields;
use super::values::Value;
use crate::{Archetype, CustomValue, MaterialId, Reactant, Wildcard};

type Custom = BTreeMap<String, CustomValue>;

pub(super) fn of_material(
    tags: &mut Vec<String>,
    symbol: &mut Option<char>,
    custom: &mut Custom,
    fields: &mut impl Fields,
) {
    fields.unless("tags", tags, Vec::new());
    fields.unless("symbol", symbol, None);
    fields.unless("custom", custom, Custom::new());
}

pub(super) fn wildcard(wildcard: &mut Wildcard, fields: &mut impl Fields) {
    let Wildcard { reactants, products, chance, life, conditions } = wildcard;
    fields.always("reactants", reactants);
    fields.always("products", products);
    fields.always("chance", chance);
    fields.unless("life", life, 0);
    super::behaviours::conditions(conditions, fields);
}

impl Value for Vec<String> {
    type Stored = Self;

    fn to_stored(&self) -> Self {
        self.clone()
    }

    fn from_stored(stored: Self) -> Option<Self> {
        Some(stored)
    }
}

impl Value for char {
    type Stored = u32;

    fn to_stored(&self) -> u32 {
        (*self).into()
    }

    fn from_stored(number: u32) -> Option<Self> {
        Self::from_u32(number)
    }
}

impl Value for Reactant {
    /// Its kind, its id or archetype, and its tag.
    type Stored = (u8, u8, String);

    fn to_stored(&self) -> Self::Stored {
        match self {
            Self::Material(id) => (0, id.0, String::new()),
            Self::Tag(tag) => (1, 0, tag.clone()),
            Self::Archetype(archetype) => (2, archetype.to_stored(), String::new()),
            Self::Anything => (3, 0, String::new()),
        }
    }

    fn from_stored((kind, number, tag): Self::Stored) -> Option<Self> {
        match kind {
            0 => Some(Self::Material(MaterialId(number))),
            1 => Some(Self::Tag(tag)),
            2 => Archetype::from_stored(number).map(Self::Archetype),
            3 => Some(Self::Anything),
            _ => None,
        }
    }
}

/// One custom value: its name, its kind, a number and a text. A list or a table has its length as the number, and its
/// items follow it. A flat list keeps `borsh` from going as deep as a file tells it to.
type Item = (String, u8, u64, String);

impl Value for Custom {
    type Stored = Vec<Item>;

    fn to_stored(&self) -> Vec<Item> {
        let mut items = Vec::new();
        self.iter().for_each(|(name, value)| flatten(name, value, &mut items));
        items
    }

    fn from_stored(items: Vec<Item>) -> Option<Self> {
        let mut items = items.into_iter();
        let mut table = Self::new();
        while items.len() > 0 {
            let (name, value) = unflatten(&mut items, 1)?;
            table.insert(name, value);
        }
        Some(table)
    }
}

fn flatten(name: &str, value: &CustomValue, items: &mut Vec<Item>) {
    let (kind, number) = match value {
        CustomValue::Bool(is_true) => (0, u64::from(*is_true)),
        CustomValue::Integer(integer) => (1, integer.cast_unsigned()),
        CustomValue::Float(float) => (2, float.to_bits()),
        CustomValue::Text(_) => (3, 0),
        CustomValue::List(list) => (4, list.len() as u64),
        CustomValue::Table(table) => (5, table.len() as u64),
    };
    items.push((name.into(), kind, number, value.as_str().unwrap_or_default().into()));
    match value {
        CustomValue::List(list) => list.iter().for_each(|item| flatten("", item, items)),
        CustomValue::Table(table) => table.iter().for_each(|(name, item)| flatten(name, item, items)),
        _ => {}
    }
}

/// `depth` counts the lists and tables round the next item.
fn unflatten(items: &mut alloc::vec::IntoIter<Item>, depth: usize) -> Option<(String, CustomValue)> {
    let (name, kind, number, text) = items.next().filter(|_| depth <= CustomValue::MAX_DEPTH)?;
    let value = match kind {
        0 => CustomValue::Bool(number != 0),
        1 => CustomValue::Integer(number.cast_signed()),
        2 => CustomValue::Float(f64::from_bits(number)),
        3 => CustomValue::Text(text),
        4 => {
            let mut list = Vec::new();
            for _ in 0..number {
                list.push(unflatten(items, depth + 1)?.1);
            }
            CustomValue::List(list)
        }
        5 => {
            let mut table = Custom::new();
            for _ in 0..number {
                let (name, item) = unflatten(items, depth + 1)?;
                table.insert(name, item);
            }
            CustomValue::Table(table)
        }
        _ => return None,
    };
    Some((name, value))
}
