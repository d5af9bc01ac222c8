//! Reading a material's tags, symbol and custom fields.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::super::entry::{Entry, Field};
use super::super::{DefinitionError, Table, Value};
use super::{ANYTHING, SAME, kind_in};
use crate::{CustomValue, Material, MaterialId, Materials};

/// The `toml` crate hands a date over as a table with a name that starts like this.
const TOML_DATE: &str = "$__toml_private";

pub(super) fn read(entry: &Entry<'_>, material: &mut Material) -> Result<(), DefinitionError> {
    let name = &*material.name;
    let is_reserved = kind_in(name).is_some() || [SAME, ANYTHING].iter().any(|word| word.eq_ignore_ascii_case(name));
    if is_reserved && entry.version > 1 {
        return Err(entry.error("name", "reactions use `same`, `anything` and `any ...` for other things; rename it"));
    }
    if let Some(tags) = entry.words("tags")? {
        material.tags = tags.into_iter().map(String::from).collect();
    }
    material.symbol = entry.unless_unset("symbol", material.symbol, |field| entry.symbol(field))?;
    let wanted =
        "a table of numbers, texts, true or false, lists and tables; write a date as a text, and leave out null";
    let custom = entry.read("custom", wanted, |value| custom_table(value.table()?, 1))?;
    material.custom.extend(custom.unwrap_or_default());
    Ok(())
}

/// What lies too deep is cut short here, one level below where the material's own check refuses it.
fn custom_table(table: &Table, depth: usize) -> Option<BTreeMap<String, CustomValue>> {
    let field = |(name, value): (&String, _)| {
        Some((name.clone(), custom_value(value, depth)?)).filter(|_| !name.starts_with(TOML_DATE))
    };
    table.iter().map(field).collect()
}

fn custom_value(value: &Value, depth: usize) -> Option<CustomValue> {
    Some(match value {
        _ if depth > CustomValue::MAX_DEPTH => CustomValue::Bool(false),
        Value::Switch(is_true) => CustomValue::Bool(*is_true),
        Value::Whole(integer) => CustomValue::Integer(*integer),
        Value::Number(float) => CustomValue::Float(*float),
        Value::Text(text) => CustomValue::Text(text.clone()),
        Value::List(list) => {
            CustomValue::List(list.iter().map(|item| custom_value(item, depth + 1)).collect::<Option<_>>()?)
        }
        Value::Table(table) => CustomValue::Table(custom_table(table, depth + 1)?),
        Value::Null => return None,
    })
}

impl Materials {
    /// Takes from the base's materials the symbols that entries ask for, so that a base can gain one and break no file.
    pub(super) fn free_symbols(&mut self, named: &[(MaterialId, &Entry<'_>)]) -> Result<(), DefinitionError> {
        let mut wanted = BTreeMap::new();
        for &(id, entry) in named {
            let Some(symbol) = entry.unless_unset("symbol", None, |field| entry.symbol(field))? else { continue };
            if let Some(other) = wanted.insert(symbol, id) {
                return Err(entry.error("symbol", format!("{:?} has it too; choose another", self.of(other).name)));
            }
            if let Some(holder) = self.holder_of(symbol) {
                self.put(holder, self.of(holder).clone().with_symbol(None));
            }
        }
        Ok(())
    }
}

impl<'a> Entry<'a> {
    fn symbol(&self, field: &str) -> Field<char> {
        self.read(field, "one character in quotes, or false", |value| value.text()?.parse().ok())
    }

    /// One text or a list of them.
    pub(super) fn words(&self, field: &str) -> Field<Vec<&'a str>> {
        self.read(field, "a text in quotes, or a list of them", |value| value.items().iter().map(Value::text).collect())
    }
}
