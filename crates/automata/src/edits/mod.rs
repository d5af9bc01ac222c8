//! How a game changes a world between steps.

mod behaviour;
mod brush;
mod cells;
pub(crate) mod currents;
#[cfg_attr(not(feature = "debris"), allow(dead_code, unused_imports, reason = "`Blast` is part of `Event`"))]
mod explosion;
#[cfg(feature = "behaviours")]
#[cfg_attr(not(feature = "lifelike"), allow(unreachable_pub, reason = "some of it serves only the GPU"))]
pub(crate) mod explosives;
mod regions;
#[cfg(feature = "behaviours")]
mod shielding;
pub(crate) mod shift;
mod temperatures;
mod throw;
#[cfg(feature = "air")]
#[cfg_attr(not(feature = "lifelike"), allow(unreachable_pub, reason = "some of it serves only the GPU"))]
pub(crate) mod wind;

pub use self::brush::Brush;
pub use self::explosion::{Blast, Explosion};
pub use self::shift::ChunkStore;
