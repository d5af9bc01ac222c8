//! The stored form of a whole recipe.

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Node, Recipe};
use crate::stored::Version;

#[derive(Serialize)]
#[serde(rename = "Recipe")]
struct Written<'a> {
    version: Version,
    root: &'a Node,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    named: &'a BTreeMap<String, Node>,
}

impl Serialize for Recipe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Written { version: Version, root: &self.root, named: &self.named }.serialize(serializer)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Version,
    root: Node,
    #[serde(default)]
    named: Names,
}

impl<'de> Deserialize<'de> for Recipe {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A format that does not describe itself reads as many fields as are listed here, and `named` is left out of
        // a recipe that has none.
        let File { root, named, .. } = deserializer.deserialize_struct("Recipe", &["version", "root"], Fields)?;
        Ok(Self { root, named: named.0 })
    }
}

struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = File;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a recipe, as a table with `version` and `root`")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<File, A::Error> {
        File::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<File, A::Error> {
        File::deserialize(SeqAccessDeserializer::new(fields))
    }
}

/// Refuses a name that is given twice, where JSON's reader would let the second win.
#[derive(Default)]
struct Names(BTreeMap<String, Node>);

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Names {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of named nodes")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(name) = entries.next_key::<String>()? {
            if self.0.contains_key(&name) {
                return Err(de::Error::custom(format_args!("two nodes are named {name:?}; remove or rename one")));
            }
            self.0.insert(name, entries.next_value()?);
        }
        Ok(self)
    }
}
