//! A whole game as one value. It adds no rule: it calls each part in turn, so that a game cannot forget one.

// Start reading at `parts`.
mod error;
mod own_state;
mod parts;
mod save;
mod shots;
mod snapshot;
#[cfg(feature = "rapier")]
mod with_rapier;

pub use self::error::GameError;
pub use self::parts::Game;
#[cfg(feature = "rapier")]
pub use self::parts::Rapier;
pub use self::save::{GAME_MAGIC, MAX_GAME_BYTES};
pub use self::snapshot::GameSnapshot;
