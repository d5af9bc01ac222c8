//! The config format: version 1, and the options of betterterrain.js, which have no version.

mod biome;
mod colors;
#[cfg(feature = "edition-2")]
mod guide;
mod landscape;
mod model;
mod names;
mod original;
mod structure;
mod table;
mod values;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use self::biome::StoredBiome;
use self::landscape::StoredLandscape;
use self::model::StoredFormula;
use self::names::Name;
use self::original::{drop_unused_biomes, share_out_chances};
use self::structure::{Fallbacks, StoredPlacement, StoredStructure};
use self::table::{first_given, table};
use self::values::{Base, Seed, Table, Version, Whole};
use super::{Config, Formula, Model};
use crate::error::Key;

/// Whose names a file uses.
#[derive(Clone, Copy)]
enum Dialect {
    Version1,
    Original,
}

impl Dialect {
    /// A field that has one name in version 1 and another in betterterrain.js.
    fn either<T>(
        self,
        path: &str,
        (name, value): (&str, Option<T>),
        (old_name, old_value): (&str, Option<T>),
    ) -> Result<Option<T>, String> {
        match (self, value, old_value) {
            (_, value, None) => Ok(value),
            (Self::Version1, _, Some(_)) => {
                Err(format!("{path}.{old_name} is an option of betterterrain.js; version 1 calls it `{name}`"))
            }
            (Self::Original, None, old_value) => Ok(old_value),
            (Self::Original, Some(_), Some(_)) => Err(format!("{path} has both `{name}` and `{old_name}`; remove one")),
        }
    }

    /// betterterrain.js passes over a field that it does not know. In version 1 it is most likely misspelt.
    fn check_other_field(self, path: impl Display, other: Option<&String>, known: &[&str]) -> Result<(), String> {
        match (self, other) {
            (Self::Version1, Some(other)) => {
                Err(format!("{path} has the unknown field `{other}`; use one of `{}`", known.join("`, `")))
            }
            _ => Ok(()),
        }
    }
}

fn unless_empty<T>(list: impl ExactSizeIterator<Item = T>) -> Option<Vec<T>> {
    (list.len() > 0).then(|| list.collect())
}

table!(File, "a terrain config" has {
    version: Version,
    seed: Seed,
    height_only: bool,
    height_scale: f32,
    chunk_size: Whole<u32>,
    cache_bytes: Whole<u64>,
    base: Base,
    landscape: StoredLandscape,
    formula: StoredFormula,
    biomes: Table<String, StoredBiome>,
    structures: Table<String, StoredStructure>,
    placements: Vec<StoredPlacement>,
    // The rest are the original's.
    freq: f64,
    continentfreq: f64,
    moisturefreq: f64,
    initialripple: f32,
    continentmult: f32,
    moistureweight: f32,
    exponent: f32,
    invert: bool,
    biomemap: Vec<Vec<Name>>,
    onlyheight: bool,
    chunksize: Whole<u32>,
    clearmemoryamount: Whole<u64>,
    specialstructs: Vec<StoredPlacement>,
    defaultstucturesoverlap: bool,
    defaultrequireddistanceseparated: Whole<u32>,
    // Its constructor sets these two, whatever they were, so they say nothing.
    structuresgen: bool,
    createspecialstructs: bool,
});

impl<'de> Deserialize<'de> for Config {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <File as Deserialize>::deserialize(deserializer)?.into_config().map_err(de::Error::custom)
    }
}

impl File {
    fn into_config(mut self) -> Result<Config, String> {
        // 1. The model and the settings differ between the dialects.
        let (mut config, dialect) = match self.version {
            Some(Version) => (self.take_version_1()?, Dialect::Version1),
            None => (self.take_original()?, Dialect::Original),
        };

        // 2. The rest is shared. A biome changes the base's of its name field by field, but a structure replaces it.
        config.seed = self.seed.map_or(0, |seed| seed.0);
        for (n, stored) in self.placements.or(self.specialstructs).into_iter().flatten().enumerate() {
            config.placements.push(stored.into_placement(n, dialect)?);
        }
        for (name, stored) in self.biomes.into_iter().flat_map(|table| table.0) {
            let path = format!("biomes.{}", Key(&name));
            stored.apply(config.biomes.entry(name).or_default(), &path, dialect)?;
        }
        let fallbacks = Fallbacks {
            required_distance: self.defaultrequireddistanceseparated.unwrap_or_default().0,
            allow_overlap: self.defaultstucturesoverlap.unwrap_or(false),
        };
        for (name, stored) in self.structures.into_iter().flat_map(|table| table.0) {
            let structure = stored.into_structure(&format!("structures.{}", Key(&name)), dialect, fallbacks)?;
            config.structures.insert(name, structure);
        }
        match dialect {
            Dialect::Original => {
                drop_unused_biomes(&mut config);
                share_out_chances(&mut config);
            }
            Dialect::Version1 => {}
        }
        Ok(config)
    }

    /// The model, the base and the settings of a file of version 1.
    fn take_version_1(&mut self) -> Result<Config, String> {
        if let Some(field) = first_given!(self: freq continentfreq moisturefreq initialripple continentmult
            moistureweight exponent invert biomemap onlyheight chunksize clearmemoryamount specialstructs
            defaultstucturesoverlap defaultrequireddistanceseparated structuresgen createspecialstructs)
        {
            return Err(format!(
                "`{field}` is an option of betterterrain.js; use version 1's name, or remove `version`"
            ));
        }
        // The default biomes and villages suit only a landscape, so a formula starts bare.
        let (model, base): (Model, _) = match (self.landscape.take(), self.formula.take()) {
            (Some(_), Some(_)) => return Err("there is both a `landscape` and a `formula`; remove one".into()),
            (None, Some(formula)) => (Formula::from(formula).into(), Base::Bare),
            (landscape, None) => (landscape.unwrap_or_default().into_landscape()?.into(), Base::Default),
        };
        let mut config = match self.base.unwrap_or(base) {
            Base::Default => Config::default().with_model(model),
            Base::Bare => Config::new(model),
        };
        config.height_only = self.height_only.unwrap_or(false);
        config.height_scale = self.height_scale;
        config.chunk_size = self.chunk_size.map_or(config.chunk_size, |size| size.0);
        config.cache_bytes = self.cache_bytes.map(|bytes| bytes.0);
        Ok(config)
    }
}

impl Serialize for Config {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut structures = BTreeMap::new();
        for (name, structure) in &self.structures {
            let stored = StoredStructure::new(structure).ok_or_else(|| {
                ser::Error::custom(format_args!(
                    "structures.{} is drawn by a function; add it after loading instead",
                    Key(name)
                ))
            })?;
            structures.insert(name.clone(), stored);
        }
        let mut file = File {
            version: Some(Version),
            seed: Some(Seed(self.seed)),
            height_only: Some(self.height_only),
            height_scale: self.height_scale,
            chunk_size: Some(Whole(self.chunk_size)),
            cache_bytes: self.cache_bytes.map(Whole),
            // Everything is written out, so the file does not depend on what the defaults are when it is read.
            base: Some(Base::Bare),
            biomes: Some(Table(
                self.biomes.iter().map(|(name, biome)| (name.clone(), StoredBiome::new(biome.clone()))).collect(),
            )),
            structures: Some(Table(structures)),
            placements: unless_empty(self.placements.iter().cloned().map(Into::into)),
            ..File::default()
        };
        match &self.model {
            Model::Landscape(landscape) => {
                file.landscape = Some(StoredLandscape::new(landscape.clone()).map_err(ser::Error::custom)?);
            }
            Model::Formula(formula) => file.formula = Some(formula.clone().into()),
        }
        file.serialize(serializer)
    }
}
