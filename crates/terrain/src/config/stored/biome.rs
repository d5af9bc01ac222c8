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
    /// Changes the fields that the file gives.
    pub(super) fn apply(self, biome: &mut Biome, path: &str, dialect: Dialect) -> Result<(), String> {
        let label = dialect.either(path, ("label", self.label), ("name", self.name))?;
        let tiles = dialect.either(path, ("child_tiles", self.child_tiles), ("childtiles", self.childtiles))?;
        let entities =
            dialect.either(path, ("child_entities", self.child_entities), ("childentities", self.childentities))?;
        // What the file leaves out stays as the base has it. A list that it gives replaces the base's whole.
        biome.label = label.or(biome.label.take());
        biome.color = self.color.map(|color| color.0).or(biome.color);
        for (shares, given) in [
            (&mut biome.child_tiles, tiles),
            (&mut biome.child_entities, entities),
            (&mut biome.structures, self.structures),
        ] {
            if let Some(given) = given {
                *shares = given.into_iter().map(|share| Share::new(share.name, share.chance)).collect();
            }
        }
        if let Some(given) = self.scatter {
            let scatter =
                |StoredScatter { name, spacing, chance }| Scatter { name, spacing, chance: chance.unwrap_or(100.0) };
            biome.scatter = given.into_iter().map(scatter).collect();
        }
        Ok(())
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
