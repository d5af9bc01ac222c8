//! The stored form of a biome.

use alloc::string::String;
use alloc::vec::Vec;

use super::table::table;
use super::values::Color;
use super::{Dialect, unless_empty};
use crate::{Biome, Scatter, Share};

table!(StoredBiome, "a biome" has {
    label: String,
    color: Color,
    child_tiles: Vec<StoredShare>,
    child_entities: Vec<StoredShare>,
    scatter: Vec<StoredScatter>,
    structures: Vec<StoredShare>,
    // The rest are the original's.
    name: String,
    childtiles: Vec<StoredShare>,
    childentities: Vec<StoredShare>,
});

table!(StoredShare, "a name and a chance" needs { name: String, chance: f64 } has {});
table!(StoredScatter, "a name and a spacing" needs { name: String, spacing: u32 } has { chance: f64 });

impl StoredBiome {
    pub(super) fn into_biome(self, path: &str, dialect: Dialect) -> Result<Biome, String> {
        let shares = |list: Option<Vec<StoredShare>>| {
            list.into_iter().flatten().map(|share| Share::new(share.name, share.chance)).collect()
        };
        let scatter =
            |StoredScatter { name, spacing, chance }| Scatter { name, spacing, chance: chance.unwrap_or(100.0) };
        Ok(Biome {
            label: dialect.either(path, ("label", self.label), ("name", self.name))?,
            color: self.color.map(|color| color.0),
            child_tiles: shares(dialect.either(
                path,
                ("child_tiles", self.child_tiles),
                ("childtiles", self.childtiles),
            )?),
            child_entities: shares(dialect.either(
                path,
                ("child_entities", self.child_entities),
                ("childentities", self.childentities),
            )?),
            scatter: self.scatter.into_iter().flatten().map(scatter).collect(),
            structures: shares(self.structures),
        })
    }

    pub(super) fn new(biome: Biome) -> Self {
        let shares = |list: Vec<Share>| {
            unless_empty(list.into_iter().map(|Share { name, chance }| StoredShare { name, chance }))
        };
        let scatter = |Scatter { name, spacing, chance }| StoredScatter { name, spacing, chance: Some(chance) };
        Self {
            label: biome.label,
            color: biome.color.map(Color),
            child_tiles: shares(biome.child_tiles),
            child_entities: shares(biome.child_entities),
            scatter: unless_empty(biome.scatter.into_iter().map(scatter)),
            structures: shares(biome.structures),
            ..Self::default()
        }
    }
}
