//! The stored form of a biome.

use alloc::string::String;
use alloc::vec::Vec;

use super::colors::Color;
use super::names::Name;
use super::table::table;
use super::values::Whole;
use super::{Dialect, unless_empty};
use crate::{Biome, Scatter, Share};

table!(open StoredBiome, "a biome" has {
    label: String,
    color: Color,
    child_tiles: Vec<StoredShare>,
    child_entities: Vec<StoredShare>,
    scatter: Vec<StoredScatter>,
    structures: Vec<StoredShare>,
    // The rest are the original's.
    name: Name,
    childtiles: Vec<StoredShare>,
    childentities: Vec<StoredShare>,
});

table!(open StoredShare, "a name and a chance" needs { name: Name, chance: f64 } has {});
table!(StoredScatter, "a name and a spacing" needs { name: String, spacing: Whole<u32> } has {
    chance: f64,
    min_height: f32,
    max_height: f32,
    max_slope: f32,
});

impl StoredBiome {
    /// Changes the fields that the file gives.
    pub(super) fn apply(self, biome: &mut Biome, path: &str, dialect: Dialect) -> Result<(), String> {
        self.check_fields(path, dialect)?;
        let label = dialect.either(path, ("label", self.label), ("name", self.name.map(|name| name.0)))?;
        let tiles = dialect.either(path, ("child_tiles", self.child_tiles), ("childtiles", self.childtiles))?;
        let entities =
            dialect.either(path, ("child_entities", self.child_entities), ("childentities", self.childentities))?;
        // What the file leaves out stays as the base has it. A list that it gives replaces the base's whole.
        biome.label = label.or(biome.label.take());
        biome.color = self.color.map(|color| color.0).or(biome.color);
        for (field, shares, given) in [
            ("child_tiles", &mut biome.child_tiles, tiles),
            ("child_entities", &mut biome.child_entities, entities),
            ("structures", &mut biome.structures, self.structures),
        ] {
            if let Some(given) = given {
                for (n, share) in given.iter().enumerate() {
                    share.check_fields(format_args!("{path}.{field}[{n}]"), dialect)?;
                }
                *shares = given.into_iter().map(|share| Share::new(share.name.0, share.chance)).collect();
            }
        }
        if let Some(given) = self.scatter {
            let scatter =
                |StoredScatter { name, spacing: Whole(spacing), chance, min_height, max_height, max_slope }| Scatter {
                    name,
                    spacing,
                    chance: chance.unwrap_or(100.0),
                    min_height,
                    max_height,
                    max_slope,
                };
            biome.scatter = given.into_iter().map(scatter).collect();
        }
        Ok(())
    }

    pub(super) fn new(biome: Biome) -> Self {
        let share = |Share { name, chance }| StoredShare { name: Name(name), chance, ..StoredShare::default() };
        let shares = |list: Vec<Share>| unless_empty(list.into_iter().map(share));
        let scatter = |Scatter { name, spacing, chance, min_height, max_height, max_slope }| StoredScatter {
            name,
            spacing: Whole(spacing),
            chance: Some(chance),
            min_height,
            max_height,
            max_slope,
        };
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
