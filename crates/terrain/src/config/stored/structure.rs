//! The stored form of structures and placements.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::Dialect;
use super::names::Row;
use super::table::table;
use super::values::{Degrees, Table, Whole};
use crate::config::Form;
use crate::{Placement, Rotation, Shape, Structure, Variant};

table!(open StoredStructure, "a structure" has {
    required_distance: Whole<u32>,
    allow_overlap: bool,
    rotate: bool,
    biomes: Vec<String>,
    max_slope: f32,
    level_ground: bool,
    legend: Table<char, String>,
    data: Vec<Row>,
    variants: Vec<StoredVariant>,
    // The rest are the original's.
    requireddistance: Whole<u32>,
    allowedoverlap: bool,
});

table!(StoredVariant, "a variant" needs { data: Vec<Row> } has { weight: f64 });
table!(open StoredPlacement, "a placement" needs { name: String, x: Whole<i32>, y: Whole<i32> } has { rotation: Degrees });

impl StoredPlacement {
    /// For the placement at `index` in the list.
    pub(super) fn into_placement(self, index: usize, dialect: Dialect) -> Result<Placement, String> {
        self.check_fields(format_args!("placements[{index}]"), dialect)?;
        let rotation = self.rotation.map_or(Rotation::None, |degrees| degrees.0);
        Ok(Placement { name: self.name, origin: [self.x.0, self.y.0], rotation })
    }
}

impl From<Placement> for StoredPlacement {
    fn from(Placement { name, origin: [x, y], rotation }: Placement) -> Self {
        Self { name, x: Whole(x), y: Whole(y), rotation: Some(Degrees(rotation)), ..Self::default() }
    }
}

/// What a structure gets if it does not say.
#[derive(Clone, Copy)]
pub(super) struct Fallbacks {
    pub(super) required_distance: u32,
    pub(super) allow_overlap: bool,
}

impl StoredStructure {
    pub(super) fn into_structure(
        self,
        path: &str,
        dialect: Dialect,
        fallbacks: Fallbacks,
    ) -> Result<Structure, String> {
        // 1. Take each field under either of its names.
        self.check_fields(path, dialect)?;
        let distance = dialect.either(
            path,
            ("required_distance", self.required_distance),
            ("requireddistance", self.requireddistance),
        )?;
        let overlap =
            dialect.either(path, ("allow_overlap", self.allow_overlap), ("allowedoverlap", self.allowedoverlap))?;

        // 2. `data` is short for a single variant.
        let variants = match (self.data, self.variants) {
            (Some(data), None) => vec![StoredVariant { weight: None, data }],
            (None, Some(variants)) => variants,
            (None, None) if matches!(dialect, Dialect::Original) => {
                return Err(format!(
                    "{path} has no `data`; if that was a function, JSON has dropped it: write the rows that it \
                     returns, or add the structure in Rust with `Shape::from_fn`"
                ));
            }
            (Some(_), Some(_)) | (None, None) => {
                return Err(format!("{path} needs either `data` or `variants`; give one"));
            }
        };

        // 3. Spell out the rows that are written as text.
        let legend: Vec<_> =
            self.legend.iter().flat_map(|table| &table.0).map(|(&letter, name)| (letter, &**name)).collect();
        let names = |row| match row {
            Row::Text(text) => Shape::spell_out(&text, &legend),
            Row::Names(names) => names,
        };
        let variant = |stored: StoredVariant| {
            Variant::new(Shape::from_rows(stored.data.into_iter().map(names)), stored.weight.unwrap_or(1.0))
        };
        Ok(Structure {
            variants: variants.into_iter().map(variant).collect(),
            required_distance: distance.map_or(fallbacks.required_distance, |distance| distance.0),
            allow_overlap: overlap.unwrap_or(fallbacks.allow_overlap),
            rotate: self.rotate.unwrap_or(false),
            biomes: self.biomes,
            max_slope: self.max_slope,
            level_ground: self.level_ground.unwrap_or(true),
        })
    }

    /// Fails if a variant is drawn by a function.
    pub(super) fn new(structure: &Structure) -> Option<Self> {
        // One legend serves all the variants. A row for which the characters run out is written as names.
        let mut legend = BTreeMap::new();
        let mut variants = Vec::new();
        for Variant { shape, weight } in &structure.variants {
            let rows = match &shape.0 {
                Form::Grid(rows) => rows,
                Form::Function { .. } => return None,
            };
            let data =
                rows.iter().map(|row| abbreviate(row, &mut legend).map_or_else(|| Row::Names(row.clone()), Row::Text));
            variants.push(StoredVariant { weight: Some(*weight), data: data.collect() });
        }
        Some(Self {
            required_distance: Some(Whole(structure.required_distance)),
            allow_overlap: Some(structure.allow_overlap),
            rotate: Some(structure.rotate),
            biomes: structure.biomes.clone(),
            max_slope: structure.max_slope,
            level_ground: (!structure.level_ground).then_some(false),
            legend: Some(Table(legend)),
            variants: Some(variants),
            ..Self::default()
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
        // The first letter that is this item's already, or that is free and so becomes its own.
        letters.find(|&letter| legend.entry(letter).or_insert_with(|| name.clone()) == name)
    };
    row.iter().map(letter).collect()
}
