use core::fmt;

use crate::WorldError;

/// Why a save could not be read.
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
        }
    }
}

impl core::error::Error for LoadError {}
