use core::fmt;

use super::pager::PagerError;
use crate::{LoadError, WorldError};

/// Why a [`Streamer`](crate::Streamer) refused. Neither it nor the world has changed.
#[derive(Debug)]
#[non_exhaustive]
pub enum StreamError {
    /// The world cannot shift, the point is out of range, or the generator gave a material that is not registered.
    World(WorldError),
    /// A save or a kept chunk could not be read into this world.
    Load(LoadError),
    /// There is no generator: the streamer was loaded, or is the default one.
    NoGenerator,
    /// The [`Pager`](crate::Pager) failed.
    #[non_exhaustive]
    Pager {
        /// The page that it was asked to write or read.
        page: u64,
        /// What it answered.
        cause: PagerError,
    },
    /// The pager read other bytes than it was given.
    #[non_exhaustive]
    PageChanged {
        /// The page that holds them.
        page: u64,
    },
    /// The system would not start a thread.
    NoThread,
}

impl From<WorldError> for StreamError {
    fn from(error: WorldError) -> Self {
        Self::World(error)
    }
}

impl From<LoadError> for StreamError {
    fn from(error: LoadError) -> Self {
        Self::Load(error)
    }
}

impl fmt::Display for StreamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::World(error) => error.fmt(f),
            Self::Load(error) => error.fmt(f),
            Self::NoGenerator => {
                f.write_str("there is no generator; start with `Streamer::new`, and call `set_generator` after loading")
            }
            Self::Pager { page, cause } => write!(f, "the pager failed on page {page}: {cause}; mend that and retry"),
            Self::PageChanged { page } => {
                write!(f, "page {page} is not as it was written; give each running game a place of its own for pages")
            }
            Self::NoThread => f.write_str("no thread could be started; go on without `run_ahead`"),
        }
    }
}

impl core::error::Error for StreamError {}
