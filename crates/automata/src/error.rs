use core::fmt;

use crate::{MaterialId, Rect, World};

/// Why a material or a reaction was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MaterialError {
    /// A field of a material is out of range.
    Field {
        /// The id that it was to have.
        material: MaterialId,
        /// The field's name.
        field: &'static str,
        /// What the field may be.
        allowed: &'static str,
    },
    /// Another material has the same name.
    NameTaken {
        /// The id that the new material was to have.
        material: MaterialId,
        /// The id that has the name.
        holder: MaterialId,
    },
    /// No material is registered under an id.
    Unregistered {
        /// That id.
        material: MaterialId,
    },
    /// All 256 ids are in use.
    Full,
    /// A reaction has air as its actor.
    AirActs,
    /// A reaction's chance is not in 0 to 1.
    Chance {
        /// Its actor and target.
        reactants: [MaterialId; 2],
    },
    /// A reaction keeps a reactant, but names another material as its product.
    #[cfg(feature = "behaviours")]
    Kept {
        /// Its actor and target.
        reactants: [MaterialId; 2],
    },
    /// A reaction's lowest temperature is above its highest.
    #[cfg(feature = "behaviours")]
    Temperatures {
        /// Its actor and target.
        reactants: [MaterialId; 2],
    },
    /// Another material has the same symbol.
    #[cfg(feature = "behaviours")]
    SymbolTaken {
        /// The id that the new material was to have.
        material: MaterialId,
        /// The id that has the symbol.
        holder: MaterialId,
    },
    /// A wildcard has a tag that no material can have.
    #[cfg(feature = "behaviours")]
    Tag,
    /// There would be more than 256 wildcards.
    #[cfg(feature = "behaviours")]
    TooManyWildcards,
}

impl fmt::Display for MaterialError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field { material, field, allowed } => {
                write!(f, "the {field} of material {} must be {allowed}", material.0)
            }
            Self::NameTaken { material, holder } => {
                write!(f, "material {} has the name of material {}; rename one of them", material.0, holder.0)
            }
            Self::Unregistered { material } => {
                write!(f, "there is no material {}; register it, or use a set that has it", material.0)
            }
            Self::Full => f.write_str("all 256 material ids are in use; replace a material instead"),
            Self::AirActs => f.write_str("air cannot be the actor of a reaction; make it the target"),
            Self::Chance { reactants: [actor, target] } => {
                write!(f, "the chance that material {} acts on material {} must be 0 to 1", actor.0, target.0)
            }
            #[cfg(feature = "behaviours")]
            Self::Kept { reactants: [actor, target] } => write!(
                f,
                "where material {} acts on material {}, one is both kept and changed; make it its own product",
                actor.0, target.0
            ),
            #[cfg(feature = "behaviours")]
            Self::Temperatures { reactants: [actor, target] } => write!(
                f,
                "where material {} acts on material {}, the lowest temperature is above the highest; swap them",
                actor.0, target.0
            ),
            #[cfg(feature = "behaviours")]
            Self::SymbolTaken { material, holder } => {
                write!(f, "material {} has the symbol of material {}; give one of them another", material.0, holder.0)
            }
            #[cfg(feature = "behaviours")]
            Self::Tag => f.write_str("a tag must be 1 to 64 bytes; for an archetype, give the `Archetype` itself"),
            #[cfg(feature = "behaviours")]
            Self::TooManyWildcards => f.write_str("there can be at most 256 wildcards; join some under one tag"),
        }
    }
}

impl core::error::Error for MaterialError {}

/// Why a world could not be built, edited or read. Nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WorldError {
    /// A side is 0 or above [`World::MAX_SIDE`], or there would be more than [`World::MAX_CELLS`] cells.
    Size {
        /// The size that was asked for.
        size: [u32; 2],
    },
    /// The system has too little memory for a world of this size.
    OutOfMemory,
    /// An option or an argument is out of range.
    #[non_exhaustive]
    OutOfRange {
        /// Its name.
        name: &'static str,
        /// What it may be.
        allowed: &'static str,
    },
    /// No material is registered under an id.
    Unregistered {
        /// That id.
        material: MaterialId,
    },
    /// A place is outside the world.
    Outside {
        /// That place.
        place: [i32; 2],
    },
    /// A buffer has the wrong length.
    Length {
        /// The length that it must have.
        needed: u64,
        /// The length that it has.
        got: usize,
    },
    /// The world has no temperatures.
    NoHeat,
    /// A snapshot was made for a world of another size, or with other options or materials.
    SnapshotMismatch,
    /// The world's liquids have no flow.
    NoWaves,
    /// The world has no wind.
    #[cfg(feature = "air")]
    NoAir,
}

impl WorldError {
    /// Fails unless a buffer of length `got` has one item for each cell of `rect`.
    pub(crate) fn check_length(rect: Rect, got: usize) -> Result<(), Self> {
        if got as u64 == rect.area() { Ok(()) } else { Err(Self::Length { needed: rect.area(), got }) }
    }
}

impl fmt::Display for WorldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Size { size: [width, height] } => write!(
                f,
                "a world cannot be {width} x {height}; use 1 to {} cells a side and at most {} in all",
                World::MAX_SIDE,
                World::MAX_CELLS
            ),
            Self::OutOfMemory => f.write_str("there is not enough memory for the world; make it smaller"),
            Self::OutOfRange { name, allowed } => write!(f, "{name} must be {allowed}"),
            Self::Unregistered { material } => MaterialError::Unregistered { material }.fmt(f),
            Self::Outside { place: [x, y] } => {
                write!(f, "cell ({x}, {y}) is outside the world; keep within its bounds")
            }
            Self::Length { needed, got } => write!(f, "the buffer's length is {got}; resize it to {needed}"),
            Self::NoHeat => f.write_str("the world has no temperatures; build it with the heat option"),
            Self::NoWaves => f.write_str("the world's liquids have no flow; build it with the waves option"),
            #[cfg(feature = "air")]
            Self::NoAir => f.write_str("the world has no wind; build it with the air option"),
            Self::SnapshotMismatch => {
                f.write_str("the snapshot is of another size, options or materials; make a new one from this world")
            }
        }
    }
}

impl core::error::Error for WorldError {}
