//! The crate's error, and the checks that give it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

/// Why a terrain could not be built or read. Nothing has been written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TerrainError {
    /// Something in a config or in the options of a side view is wrong.
    #[non_exhaustive]
    Config {
        /// Where, in the names of version 1 of the format, such as `biomes.plains.structures[0].chance`. A name that
        /// is not all letters, digits, `_` and `-` stands in double quotes.
        path: String,
        /// What, and how to mend it.
        problem: String,
    },
    /// An argument is NaN or outside its limits.
    #[non_exhaustive]
    OutOfRange {
        /// What the number is.
        name: &'static str,
        /// The number.
        value: f64,
        /// The least that is allowed.
        min: f64,
        /// The most that is allowed.
        max: f64,
    },
    /// A buffer does not hold exactly one value for each sample.
    #[non_exhaustive]
    Length {
        /// Which buffer.
        name: &'static str,
        /// The number of samples.
        needed: u64,
        /// The length of the buffer.
        got: usize,
    },
    /// A patch cannot be cut into whole cells at its own level of detail, or at a neighbour's.
    #[non_exhaustive]
    Indivisible {
        /// The side of the patch, in tiles.
        side: u32,
        /// The side of a cell, in tiles.
        cell: u32,
    },
    /// A search was given an id of another kind.
    #[non_exhaustive]
    WrongId {
        /// What the id should stand for.
        expected: &'static str,
    },
    /// The readers of a parallel fill are none, or belong to different terrains.
    Readers,
    /// Edits cannot be read from some bytes, or differ between the readers of a parallel fill.
    #[non_exhaustive]
    Edits {
        /// What is wrong with them, and how to mend it.
        problem: &'static str,
    },
    /// Edits paint a biome that the terrain lacks.
    #[non_exhaustive]
    UnknownBiome {
        /// Its name.
        name: String,
    },
    /// There is no memory for a reader's cache.
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the cache.
        cache_bytes: u64,
    },
}

impl Display for TerrainError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Config { path, problem } => write!(f, "{path} {problem}"),
            Self::OutOfRange { name, value, min, max } => write!(f, "{name} is {value}; use {min} to {max}"),
            Self::Length { name, needed, got } => write!(f, "`{name}` holds {got} values; resize it to {needed}"),
            Self::Indivisible { side, cell } => {
                write!(f, "a side of {side} tiles cannot be cut into cells of {cell}; use a multiple, or more detail")
            }
            Self::WrongId { expected } => write!(f, "the id is not that of a {expected}; pass one of this terrain's"),
            Self::Edits { problem } => write!(f, "the edits {problem}"),
            Self::UnknownBiome { name } => write!(f, "the edits paint {name:?}; add that biome to the config"),
            Self::OutOfMemory { cache_bytes } => {
                write!(f, "there is no memory for a cache of {cache_bytes} bytes; lower cache_bytes")
            }
            Self::Readers => f.write_str("the readers are none, or of different terrains; pass one for each thread"),
        }
    }
}

impl core::error::Error for TerrainError {}

/// The error for something wrong at `path` in a config.
pub(crate) fn mistake(path: impl Display, problem: impl Display) -> TerrainError {
    TerrainError::Config { path: path.to_string(), problem: problem.to_string() }
}

/// A name as a part of a path.
pub(crate) struct Key<'a>(pub(crate) &'a str);

impl Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = self.0.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'));
        if is_bare && !self.0.is_empty() { f.write_str(self.0) } else { write!(f, "{:?}", self.0) }
    }
}

pub(crate) fn check_count(path: &str, count: usize, most: usize) -> Result<(), TerrainError> {
    if count <= most { Ok(()) } else { Err(mistake(path, format_args!("has {count} entries; use at most {most}"))) }
}

/// Checks a number of a config. NaN fails.
pub(crate) fn check_option<T: PartialOrd + Display>(
    path: impl Display,
    value: T,
    [min, max]: [T; 2],
) -> Result<T, TerrainError> {
    if min <= value && value <= max {
        Ok(value)
    } else {
        Err(mistake(path, format_args!("is {value}; use {min} to {max}")))
    }
}

/// Checks an argument, without allocating. NaN fails.
pub(crate) fn check_range(name: &'static str, value: impl Into<f64>, [min, max]: [f64; 2]) -> Result<(), TerrainError> {
    let value = value.into();
    if (min..=max).contains(&value) { Ok(()) } else { Err(TerrainError::OutOfRange { name, value, min, max }) }
}

pub(crate) fn check_length(name: &'static str, needed: u64, got: usize) -> Result<(), TerrainError> {
    if needed == got as u64 { Ok(()) } else { Err(TerrainError::Length { name, needed, got }) }
}

/// The width and height of a grid of names, which must be a rectangle.
pub(crate) fn check_grid(path: impl Display, rows: &[Vec<String>], most: usize) -> Result<[usize; 2], TerrainError> {
    let size = [rows.first().map_or(0, Vec::len), rows.len()];
    if let Some((y, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != size[0]) {
        let problem =
            format_args!("has {} cells, and the first row has {}; make all rows equally long", row.len(), size[0]);
        return Err(mistake(format_args!("{path}[{y}]"), problem));
    }
    check_size(path, size, most)
}

pub(crate) fn check_size(path: impl Display, size: [usize; 2], most: usize) -> Result<[usize; 2], TerrainError> {
    if size.iter().any(|side| !(1..=most).contains(side)) {
        return Err(mistake(path, format_args!("is {} by {} cells; use 1 to {most} each way", size[0], size[1])));
    }
    Ok(size)
}
