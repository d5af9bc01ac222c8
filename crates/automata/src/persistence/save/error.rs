use core::fmt;

#[cfg(feature = "save-v2")]
use super::StoredName;
use crate::WorldError;

/// Why a save or an exported chunk could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// The first bytes are not those of the format.
    NotASave,
    /// A later version of the format or of the rules wrote it.
    Newer {
        /// The version that it claims.
        version: u32,
    },
    /// It ends early.
    Cut,
    /// Its checksum or its contents are wrong.
    Corrupt,
    /// Its world has more cells than [`LoadOptions::max_cells`](crate::LoadOptions::max_cells).
    TooLarge {
        /// The width and the height that it claims.
        size: [u32; 2],
        /// The limit.
        max_cells: u64,
    },
    /// Its materials and the game's are more than 256 together.
    TooManyMaterials,
    /// Its world could not be built.
    World(WorldError),
    /// Its format is read only by a build with one more cargo feature.
    #[non_exhaustive]
    NeedsFeature {
        /// That feature of `lite-automata`.
        feature: &'static str,
    },
    /// It holds state that would be lost: something from a later version, or from a feature or an option that is off.
    #[cfg(feature = "save-v2")]
    #[non_exhaustive]
    Unsupported {
        /// The section that holds it, such as `planes.heat`.
        section: StoredName,
    },
    /// An exported chunk holds a material whose name the world does not have.
    #[cfg(feature = "save-v2")]
    #[non_exhaustive]
    UnknownMaterial {
        /// That name.
        name: StoredName,
    },
}

impl From<WorldError> for LoadError {
    fn from(error: WorldError) -> Self {
        Self::World(error)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASave => f.write_str("the data is not a save of this kind; check which file was given"),
            Self::Newer { version } => write!(f, "the save has the newer version {version}; update lite-automata"),
            Self::Cut => f.write_str("the save is cut short; copy it again or use a backup"),
            Self::Corrupt => f.write_str("the save is corrupt; copy it again or use a backup"),
            Self::TooLarge { size: [width, height], max_cells } => {
                write!(f, "the saved world of {width} x {height} has more than {max_cells} cells; raise max_cells")
            }
            Self::TooManyMaterials => {
                f.write_str("the save's materials and the game's are more than 256; load it with its own alone")
            }
            Self::World(error) => error.fmt(f),
            Self::NeedsFeature { feature } => {
                write!(f, "this build cannot read the save's format; turn on the feature `{feature}` of lite-automata")
            }
            #[cfg(feature = "save-v2")]
            Self::Unsupported { section } => write!(
                f,
                "the section `{section}` would be lost; turn on the option or feature for it, or update lite-automata"
            ),
            #[cfg(feature = "save-v2")]
            Self::UnknownMaterial { name } => {
                write!(f, "the chunk holds `{name}`; register a material of that name before importing it")
            }
        }
    }
}

impl core::error::Error for LoadError {}
