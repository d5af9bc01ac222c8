//! The config format: version 1, and the options of betterterrain.js, which have no version.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::values::{Row, Seed, Table, Version};
use super::{Biome, Config, Form, Formula, Landscape, Model, Placement, Shape, Structure, Variant};
use crate::cache::ChunkCache;

/// Declares a stored table, whose fields may all be left out.
macro_rules! table {
    ($name:ident, $what:literal { $($(#[$note:meta])* $field:ident: $type:ty),* $(,)? }) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields, expecting = $what)]
        struct $name {
            $($(#[$note])* #[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>),*
        }
    };
}

/// The name of the first of some fields that a file gives.
macro_rules! first_given {
    ($file:ident: $($field:ident)*) => {
        [$($file.$field.is_some().then_some(stringify!($field))),*].into_iter().flatten().next()
    };
}

table!(File, "a terrain config" {
    version: Version,
    seed: Seed,
    height_only: bool,
    height_scale: f32,
    chunk_size: u32,
    cache_bytes: u64,
    landscape: Landscape,
    formula: Formula,
    biomes: Table<String, Biome>,
    structures: Table<String, StoredStructure>,
    placements: Vec<Placement>,
    // The rest are the original's.
    freq: f64,
    continentfreq: f64,
    moisturefreq: f64,
    initialripple: f32,
    continentmult: f32,
    moistureweight: f32,
    exponent: f32,
    invert: bool,
    biomemap: Vec<Vec<String>>,
    onlyheight: bool,
    chunksize: u32,
    clearmemoryamount: u64,
    specialstructs: Vec<Placement>,
    defaultstucturesoverlap: bool,
    defaultrequireddistanceseparated: u32,
});

table!(StoredStructure, "a structure" {
    #[serde(alias = "requireddistance")]
    required_distance: u32,
    #[serde(alias = "allowedoverlap")]
    allow_overlap: bool,
    rotate: bool,
    biomes: Vec<String>,
    max_slope: f32,
    legend: Table<char, String>,
    data: Vec<Row>,
    variants: Vec<StoredVariant>,
});

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a variant")]
struct StoredVariant {
    weight: Option<f64>,
    data: Vec<Row>,
}

impl<'de> Deserialize<'de> for Config {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        File::deserialize(deserializer)?.into_config().map_err(de::Error::custom)
    }
}

impl File {
    fn into_config(mut self) -> Result<Config, String> {
        let mut config = if self.version.is_some() { self.take_version_1() } else { self.take_original() }?;
        config.seed = self.seed.map_or(0, |seed| seed.0);
        config.biomes.extend(self.biomes.into_iter().flat_map(|table| table.0));
        for (name, mut stored) in self.structures.into_iter().flat_map(|table| table.0) {
            stored.allow_overlap = stored.allow_overlap.or(self.defaultstucturesoverlap);
            stored.required_distance = stored.required_distance.or(self.defaultrequireddistanceseparated);
            let structure = stored
                .into_structure()
                .ok_or_else(|| format!("structures.{name} needs either `data` or `variants`; give one"))?;
            config.structures.insert(name, structure);
        }
        Ok(config)
    }

    fn take_version_1(&mut self) -> Result<Config, String> {
        if let Some(field) = first_given!(self: freq continentfreq moisturefreq initialripple continentmult
            moistureweight exponent invert biomemap onlyheight chunksize clearmemoryamount specialstructs
            defaultstucturesoverlap defaultrequireddistanceseparated)
        {
            return Err(format!(
                "`{field}` is an option of betterterrain.js; use version 1's name, or remove `version`"
            ));
        }
        let mut config = match (self.landscape.take(), self.formula.take()) {
            (Some(_), Some(_)) => return Err("there is both a `landscape` and a `formula`; remove one".into()),
            (None, Some(formula)) => Config::new(formula),
            (landscape, None) => Config::default().with_model(landscape.unwrap_or_default()),
        };
        // A file that declares biomes says all that is found in them.
        if self.biomes.is_some() {
            config.biomes.clear();
            config.structures.clear();
        }
        config.height_only = self.height_only.unwrap_or(false);
        config.height_scale = self.height_scale.unwrap_or(config.height_scale);
        config.chunk_size = self.chunk_size.unwrap_or(config.chunk_size);
        config.cache_bytes =
            self.cache_bytes.unwrap_or(config.cache_bytes.max(ChunkCache::slot_bytes(config.chunk_size)));
        config.placements = self.placements.take().unwrap_or_default();
        Ok(config)
    }

    fn take_original(&mut self) -> Result<Config, String> {
        if let Some(field) =
            first_given!(self: height_only height_scale chunk_size cache_bytes landscape formula placements)
        {
            return Err(format!("`{field}` belongs to version 1 of the format; add `version` with the value 1"));
        }
        let default = Formula::default();
        let mut config = Config::new(Formula {
            wavelength: self.freq.unwrap_or(default.wavelength),
            continent_scale: self.continentfreq.unwrap_or(default.continent_scale),
            moisture_scale: self.moisturefreq.unwrap_or(default.moisture_scale),
            ripple_weight: self.initialripple.unwrap_or(default.ripple_weight),
            continent_weight: self.continentmult.unwrap_or(default.continent_weight),
            moisture_weight: self.moistureweight.unwrap_or(default.moisture_weight),
            exponent: self.exponent.unwrap_or(default.exponent),
            invert: self.invert.unwrap_or(default.invert),
            biome_map: self.biomemap.take().unwrap_or_default(),
        });
        config.height_only = self.onlyheight.unwrap_or(false);
        config.chunk_size = self.chunksize.unwrap_or(config.chunk_size);
        let chunks = self.clearmemoryamount.unwrap_or(50_000) / u64::from(config.chunk_size.max(1)).pow(2);
        config.cache_bytes =
            chunks.max(1).saturating_mul(ChunkCache::slot_bytes(config.chunk_size)).min(ChunkCache::MAX_BYTES);
        config.placements = self.specialstructs.take().unwrap_or_default();
        Ok(config)
    }
}

impl StoredStructure {
    fn into_structure(self) -> Option<Structure> {
        let variants = match (self.data, self.variants) {
            (Some(data), None) => vec![StoredVariant { weight: None, data }],
            (None, Some(variants)) => variants,
            _ => return None,
        };
        let legend: Vec<_> =
            self.legend.iter().flat_map(|table| &table.0).map(|(&letter, name)| (letter, &**name)).collect();
        let names = |row| match row {
            Row::Text(text) => Shape::spell_out(&text, &legend),
            Row::Names(names) => names,
        };
        let variant = |stored: StoredVariant| {
            Variant::new(Shape::from_rows(stored.data.into_iter().map(names)), stored.weight.unwrap_or(1.0))
        };
        Some(Structure {
            variants: variants.into_iter().map(variant).collect(),
            required_distance: self.required_distance.unwrap_or(0),
            allow_overlap: self.allow_overlap.unwrap_or(false),
            rotate: self.rotate.unwrap_or(false),
            biomes: self.biomes,
            max_slope: self.max_slope,
        })
    }

    /// Fails if a variant is drawn by a function.
    fn new(structure: &Structure) -> Option<Self> {
        let mut legend = BTreeMap::new();
        let mut variants = Vec::new();
        for Variant { shape, weight } in &structure.variants {
            let Form::Grid(rows) = &shape.0 else { return None };
            let data =
                rows.iter().map(|row| abbreviate(row, &mut legend).map_or_else(|| Row::Names(row.clone()), Row::Text));
            variants.push(StoredVariant { weight: Some(*weight), data: data.collect() });
        }
        Some(Self {
            required_distance: Some(structure.required_distance),
            allow_overlap: Some(structure.allow_overlap),
            rotate: Some(structure.rotate),
            biomes: structure.biomes.clone(),
            max_slope: structure.max_slope,
            legend: Some(Table(legend)),
            data: None,
            variants: Some(variants),
        })
    }
}

/// A row as one character a cell, if there are enough characters. An item gets a letter of its name if one is free.
fn abbreviate(row: &[String], legend: &mut BTreeMap<char, String>) -> Option<String> {
    let letter = |name: &String| {
        if name.is_empty() {
            return Some('.');
        }
        let mut letters = name.chars().chain('0'..='z').filter(char::is_ascii_alphanumeric);
        letters.find(|&letter| legend.entry(letter).or_insert_with(|| name.clone()) == name)
    };
    row.iter().map(letter).collect()
}

impl Serialize for Config {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut structures = BTreeMap::new();
        for (name, structure) in &self.structures {
            let stored = StoredStructure::new(structure).ok_or_else(|| {
                ser::Error::custom(format_args!(
                    "structures.{name} is drawn by a function; add it after loading instead"
                ))
            })?;
            structures.insert(name.clone(), stored);
        }
        let mut file = File {
            version: Some(Version),
            seed: Some(Seed(self.seed)),
            height_only: Some(self.height_only),
            height_scale: Some(self.height_scale),
            chunk_size: Some(self.chunk_size),
            cache_bytes: Some(self.cache_bytes),
            biomes: Some(Table(self.biomes.clone())),
            structures: Some(Table(structures)),
            placements: Some(self.placements.clone()).filter(|placements| !placements.is_empty()),
            ..File::default()
        };
        match &self.model {
            Model::Landscape(landscape) => file.landscape = Some(landscape.clone()),
            Model::Formula(formula) => file.formula = Some(formula.clone()),
        }
        file.serialize(serializer)
    }
}
