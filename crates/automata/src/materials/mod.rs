//! What cells are made of: a material's properties, the reactions between materials, and the registry of both.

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
