//! How a game changes a world between steps.

mod behaviour;
mod brush;
mod cells;
pub(crate) mod currents;
#[cfg_attr(not(feature = "debris"), allow(dead_code, unused_imports, reason = "`Blast` is part of `Event`"))]
mod explosion;
#[cfg(feature = "behaviours")]
pub(crate) mod explosives;
mod regions;
#[cfg(feature = "behaviours")]
mod shielding;
mod shift;
mod temperatures;
mod throw;
#[cfg(feature = "air")]
pub(crate) mod wind;

pub use self::brush::Brush;
pub use self::explosion::{Blast, Explosion};
pub use self::shift::ChunkStore;
