//! How a game changes a world between steps.

mod behaviour;
mod brush;
mod cells;
pub(crate) mod currents;
#[cfg_attr(not(feature = "debris"), allow(dead_code, unused_imports, reason = "`Blast` is part of `Event`"))]
mod explosion;
mod regions;
mod shift;
mod temperatures;
mod throw;

pub use self::brush::Brush;
pub use self::explosion::{Blast, Explosion};
pub use self::shift::ChunkStore;
