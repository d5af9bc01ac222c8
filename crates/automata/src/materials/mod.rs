//! What cells are made of: a material's properties, the reactions between materials, and the registry of both.
//!
//! # Adding a property, such as a rate of drying
//!
//! 1. In `material.rs`, add the field, its builder, its default in `named` and its range in `check`. The default must
//!    leave old materials as they were. Without the feature `save-v2`, `check` must refuse any other value.
//! 2. In `definitions`, add its name to the latest version in `MATERIAL_FIELDS`, and a line each to read and export it.
//! 3. Add `fields.unless("drying", drying, 0)` to `persistence/save/format2/fields.rs`, and `drying: 0` to
//!    `format1/records.rs`.
//! 4. Give it random values in `random_materials` of `tests/automata/scenes.rs`.
//! 5. Describe it in `materials-file.md` and `sand-formats.md` of `docs/reference`.
//!
//! Rules use only integers, so convert a fraction in one function of `rules/numbers.rs`. If the property names another
//! material, add it to `check_links` in `registry` and to `persistence/save/merge.rs`. If cells turn into that material
//! during a step, also add it to `admit_products` in `fast/react/filter.rs`.
//!
//! A property that only lifelike worlds use belongs in `Behaviour`, which the smallest build leaves out. Add it in
//! `behaviour`, `definitions/version2`, `persistence/save/format2/behaviours.rs` and `rules/behaviour/habits.rs`. If
//! its rule reads only a cell and its neighbours, put that into `rules/behaviour/act.rs`, and list the cells that it
//! applies to in `candidates` of `fast/behaviours/act.rs`.

mod archetype;
#[cfg(feature = "behaviours")]
mod behaviour;
#[cfg(feature = "behaviours")]
mod conditions;
#[cfg(feature = "behaviours")]
mod custom;
mod defaults;
#[cfg(feature = "serde")]
mod definitions;
mod filter;
#[cfg(feature = "behaviours")]
mod labels;
mod light;
mod material;
mod palette;
mod reaction;
mod registry;
mod temperature;
#[cfg(feature = "behaviours")]
mod wildcard;

pub use self::archetype::Archetype;
#[cfg(feature = "behaviours")]
pub use self::behaviour::{Behaviour, Conductor, Explosive, Fuel, Reports};
#[cfg(feature = "behaviours")]
pub use self::conditions::{Conditions, Direction};
#[cfg(feature = "behaviours")]
pub use self::custom::CustomValue;
#[cfg(feature = "serde")]
pub use self::definitions::{DefinitionError, Definitions};
pub use self::filter::Filter;
pub use self::light::Light;
pub use self::material::{Material, MaterialId};
pub use self::palette::Palette;
pub use self::reaction::Reaction;
pub use self::registry::Materials;
pub use self::temperature::{Temperature, Transition};
#[cfg(feature = "behaviours")]
pub use self::wildcard::{Reactant, Wildcard};
