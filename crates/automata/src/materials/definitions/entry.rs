//! Typed fields out of an untyped table. A field that is absent reads as `None`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::RangeInclusive;

use super::{DefinitionError, Fields, Table, Value};
use crate::{MaterialId, Materials, Palette, Temperature};

pub(super) type Field<T> = Result<Option<T>, DefinitionError>;

pub(super) struct Entry<'a> {
    label: String,
    table: &'a Table,
    /// That of its file.
    pub(super) version: u8,
}

impl<'a> Entry<'a> {
    pub(super) fn new(label: String, table: &'a Table, fields: Fields, version: u8) -> Result<Self, DefinitionError> {
        let entry = Self { label, table, version };
        let known = entry.known(fields);
        let Some(key) = table.keys().find(|key| !known.contains(&key.as_str())) else { return Ok(entry) };
        if fields[1].contains(&key.as_str()) {
            entry.require_version_2(key, "it")?;
        }
        let unknown = entry.error(key, format!("there is no such field; use {}", known.join(", ")));
        Err(unknown.suggesting(key, fields.concat().into_iter()))
    }

    /// Those of `fields` that the file's version has.
    fn known(&self, fields: Fields) -> Vec<&'static str> {
        fields[..self.version.into()].concat()
    }

    pub(super) fn require_version_2(&self, field: &str, what: &str) -> Result<(), DefinitionError> {
        match self.version {
            1 => {
                Err(self.error(field, format!("{what} is new in version 2; put `version = 2` at the top of the file")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn error(&self, field: &str, problem: impl Into<String>) -> DefinitionError {
        DefinitionError::new(&self.label, field, problem)
    }

    pub(super) fn missing(&self, field: &str) -> DefinitionError {
        self.error(field, "it is missing; add it")
    }

    pub(super) fn has(&self, field: &str) -> bool {
        self.value(field).is_some()
    }

    pub(super) fn value(&self, field: &str) -> Option<&'a Value> {
        self.table.get(field).filter(|value| **value != Value::Null)
    }

    pub(super) fn read<T>(&self, field: &str, wanted: &str, convert: impl FnOnce(&'a Value) -> Option<T>) -> Field<T> {
        let value = self.value(field);
        value.map(|value| convert(value).ok_or_else(|| self.error(field, format!("it must be {wanted}")))).transpose()
    }

    /// For a field that a material need not have: `false` takes it away.
    pub(super) fn unless_unset<T>(
        &self,
        field: &'static str,
        old: Option<T>,
        read: impl Fn(&'static str) -> Field<T>,
    ) -> Field<T> {
        if self.table.get(field) == Some(&Value::Switch(false)) { Ok(None) } else { Ok(read(field)?.or(old)) }
    }

    pub(super) fn switch(&self, field: &str) -> Field<bool> {
        self.read(field, "true or false", |value| if let Value::Switch(on) = value { Some(*on) } else { None })
    }

    pub(super) fn number(&self, field: &str) -> Field<f32> {
        self.read(field, "a number", |value| Some(value.number()? as f32))
    }

    pub(super) fn whole<T>(&self, field: &str, range: RangeInclusive<T>) -> Field<T>
    where
        T: Copy + Display + PartialOrd + TryFrom<i64>,
    {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.read(field, &wanted, |value| value.whole(&range))
    }

    pub(super) fn temperature(&self, field: &str) -> Field<Temperature> {
        self.read(field, "degrees Celsius from -273 to 3822", |value| {
            let eighths = libm::round((value.number()? + 273.0) * 8.0);
            (0.0..=Temperature::MAX.0.into()).contains(&eighths).then_some(Temperature(eighths as u16))
        })
    }

    pub(super) fn text(&self, field: &str) -> Field<&'a str> {
        self.read(field, "a text in quotes", Value::text)
    }

    /// The place of the field's word in `words`.
    pub(super) fn choice(&self, field: &str, words: &[&str]) -> Field<usize> {
        let Some(text) = self.text(field)? else { return Ok(None) };
        let unknown = || self.error(field, format!("{text:?} is not one of {}", words.join(", ")));
        let found = words.iter().position(|word| word.eq_ignore_ascii_case(text));
        found.map(Some).ok_or_else(|| unknown().suggesting(text, words.iter().copied()))
    }

    pub(super) fn color(&self, field: &str) -> Field<[u8; 4]> {
        self.read(field, "\"#RRGGBB\" or \"#RRGGBBAA\"", Value::color)
    }

    pub(super) fn palette(&self, field: &str) -> Field<Palette> {
        self.read(field, "a list of one to eight \"#RRGGBB\" or \"#RRGGBBAA\"", |value| {
            Palette::from_colors(&value.items().iter().map(Value::color).collect::<Option<Vec<_>>>()?)
        })
    }

    pub(super) fn material(&self, field: &str, materials: &Materials) -> Field<MaterialId> {
        self.text(field)?.map(|name| self.resolve(field, name, materials)).transpose()
    }

    pub(super) fn two_names(&self, field: &str) -> Result<[&'a str; 2], DefinitionError> {
        let names = self.read(field, "a list of two names", |value| match value.list()? {
            [first, second] => first.text().zip(second.text()),
            _ => None,
        })?;
        names.map(Into::into).ok_or_else(|| self.missing(field))
    }

    pub(super) fn resolve(
        &self,
        field: &str,
        name: &str,
        materials: &Materials,
    ) -> Result<MaterialId, DefinitionError> {
        materials.id_of(name).ok_or_else(|| {
            // A forgotten `base` is likelier than a misspelling of the nearest name that is left.
            if let Some(base) = base_with(name) {
                return self
                    .error(field, format!("there is no material {name:?}; define it, or use the base {base:?}"));
            }
            self.error(field, format!("there is no material {name:?}; define it or use another"))
                .suggesting(name, materials.iter().map(|(_, material)| &*material.name))
        })
    }

    pub(super) fn table<T>(
        &self,
        field: &str,
        fields: Fields,
        read: impl Fn(&Self) -> Result<T, DefinitionError>,
    ) -> Field<T> {
        let known = self.known(fields);
        let wanted = format!("a table of {}, or false", known.join(if known.len() == 2 { " and " } else { ", " }));
        let table = self.read(field, &wanted, Value::table)?;
        let nested = |error: DefinitionError| DefinitionError { field: format!("{field}.{}", error.field), ..error };
        table
            .map(|table| read(&Self::new(self.label.clone(), table, fields, self.version)?))
            .transpose()
            .map_err(nested)
    }

    pub(super) fn entries(&self, field: &str, fields: Fields) -> Result<Vec<Self>, DefinitionError> {
        let wanted = format!("a list of tables, each under [[{field}]] in TOML");
        let tables =
            self.read(field, &wanted, |value| value.list()?.iter().map(Value::table).collect::<Option<Vec<_>>>())?;
        let entry = |(number, table): (usize, &'a Table)| match table.get("name").and_then(Value::text) {
            Some(name) => Self::new(format!("{field} {name:?}"), table, fields, self.version),
            None => Self::new(format!("{field} {number}"), table, fields, self.version),
        };
        (1..).zip(tables.unwrap_or_default()).map(entry).collect()
    }
}

impl Value {
    pub(super) fn whole<T: Copy + PartialOrd + TryFrom<i64>>(&self, range: &RangeInclusive<T>) -> Option<T> {
        let number = self.number()?;
        let whole = Some(number as i64).filter(|&whole| whole as f64 == number)?;
        T::try_from(whole).ok().filter(|whole| range.contains(whole))
    }

    /// The items of a list, or else the value alone.
    pub(super) fn items(&self) -> &[Self] {
        self.list().unwrap_or(core::slice::from_ref(self))
    }

    pub(super) fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) => Some(whole as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text.trim()) } else { None }
    }

    pub(super) fn list(&self) -> Option<&[Self]> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    pub(super) fn table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    fn color(&self) -> Option<[u8; 4]> {
        let text = self.text()?;
        let digits = Some(text.strip_prefix('#').unwrap_or(text)).filter(|digits| !digits.starts_with('+'))?;
        match (digits.len(), u32::from_str_radix(digits, 16).ok()?) {
            (6, rgb) => Some((rgb << 8 | 0xFF).to_be_bytes()),
            (8, rgba) => Some(rgba.to_be_bytes()),
            _ => None,
        }
    }
}

/// The smallest base beyond the defaults that has a material of this name.
fn base_with(name: &str) -> Option<&'static str> {
    if Materials::standard().id_of(name).is_some() {
        return Some("standard");
    }
    #[cfg(feature = "behaviours")]
    if Materials::lifelike().id_of(name).is_some() {
        return Some("lifelike");
    }
    None
}
