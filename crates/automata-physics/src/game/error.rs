use core::fmt;

use lite_automata::{LoadError, StreamError, WorldError};

use crate::error::PhysicsError;

/// Why a [`Game`](crate::Game) refused. Where one part refused, this holds that part's error.
#[derive(Debug)]
#[non_exhaustive]
pub enum GameError {
    /// The world refused.
    World(WorldError),
    /// The streamer refused.
    Stream(StreamError),
    /// A layer of bodies refused.
    Physics(PhysicsError),
    /// A save is of another kind, newer, cut or corrupt, or its world cannot be built.
    Load(LoadError),
    /// A save is longer than [`MAX_GAME_BYTES`](crate::MAX_GAME_BYTES), or would be.
    TooLong,
    /// A save holds rapier's bodies, and this build lacks the feature `rapier`.
    NeedsRapier,
    /// A save holds another version of the game's own state than was asked for.
    #[non_exhaustive]
    StateVersion {
        /// The version that it was saved with.
        version: u32,
    },
    /// The game's own state in a save is not of the type that was asked for.
    StateMismatch,
    /// The game's own state cannot be written, or could not be read again.
    StateUnsupported,
}

impl From<WorldError> for GameError {
    fn from(error: WorldError) -> Self {
        Self::World(error)
    }
}

impl From<StreamError> for GameError {
    fn from(error: StreamError) -> Self {
        Self::Stream(error)
    }
}

impl From<PhysicsError> for GameError {
    fn from(error: PhysicsError) -> Self {
        Self::Physics(error)
    }
}

impl From<LoadError> for GameError {
    fn from(error: LoadError) -> Self {
        Self::Load(error)
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::World(error) => error.fmt(f),
            Self::Stream(error) => error.fmt(f),
            Self::Physics(error) => error.fmt(f),
            Self::Load(error) => error.fmt(f),
            Self::TooLong => f.write_str("a game's save has at most 1 GiB; save its parts one by one"),
            Self::NeedsRapier => {
                f.write_str("the save holds rapier's bodies; turn on the feature `rapier` of lite-automata-physics")
            }
            Self::StateVersion { version } => {
                write!(f, "the save holds version {version} of the game's state; load it with that version's type")
            }
            Self::StateMismatch => f.write_str(
                "the saved state is of another type; give the state a new version whenever its type changes",
            ),
            Self::StateUnsupported => f.write_str(
                "the game's state does not fit postcard's format; avoid serde's `flatten`, `tag`, `untagged` and \
                 `skip_serializing_if`",
            ),
        }
    }
}

impl core::error::Error for GameError {}
