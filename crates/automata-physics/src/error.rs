//! The error type, and the checks of arguments that give one.

use core::fmt;

use lite_automata::MaterialError;

/// The most that an option may be. It is far beyond any use, and products of a few such numbers are still finite.
pub(crate) const MAX_AMOUNT: f32 = 1e6;

/// Why a call was refused. Nothing has been changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PhysicsError {
    /// A number is out of range, or not a number.
    #[non_exhaustive]
    OutOfRange {
        /// Which one.
        name: &'static str,
        /// What it may be.
        allowed: &'static str,
    },
    /// The material that stands in for bodies could not be registered.
    Material(MaterialError),
    /// The world has other units than the one that the bodies were made for, or lacks their material. Or they
    /// have been loaded, and it is not the world that they were saved with.
    WrongWorld,
    /// The save is cut short or damaged.
    Corrupt,
    /// The save is from a later release.
    #[non_exhaustive]
    Newer {
        /// Its format version.
        version: u32,
    },
    /// The save holds the state of a version of rapier that this release does not read.
    OtherRapier,
    /// The bytes do not start as a save of this kind does.
    NotASave,
}

impl fmt::Display for PhysicsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { name, allowed } => write!(f, "{name} must be {allowed}"),
            Self::Material(error) => write!(f, "bodies need a material of their own: {error}"),
            Self::WrongWorld => f.write_str(
                "the bodies were made for another world; pass that one, a copy, or its save of the same moment",
            ),
            Self::Corrupt => f.write_str("the save is cut short or damaged; pass all of what `save` returned"),
            Self::NotASave => f.write_str(
                "this is not a save of this kind; open a world, bodies and a bridge each with its own `load`",
            ),
            Self::Newer { version } => write!(f, "the save has format {version}; open it with a later release"),
            Self::OtherRapier => {
                f.write_str("the save is from another version of rapier; open it with a release that has that one")
            }
        }
    }
}

impl core::error::Error for PhysicsError {}

pub(crate) fn require(holds: bool, name: &'static str, allowed: &'static str) -> Result<(), PhysicsError> {
    if holds { Ok(()) } else { Err(PhysicsError::OutOfRange { name, allowed }) }
}

pub(crate) fn require_finite(vector: [f32; 2], name: &'static str) -> Result<(), PhysicsError> {
    require(vector.iter().all(|along| along.is_finite()), name, "finite")
}

pub(crate) fn require_amount(amount: f32, name: &'static str) -> Result<(), PhysicsError> {
    require((0.0..=MAX_AMOUNT).contains(&amount), name, "0 to 1000000")
}
