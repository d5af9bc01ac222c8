//! The grid as rapier meets it: colliders for the land, and the search for rock that has been cut loose.
//!
//! *Rock* is solid that belongs to no body. *Land* is what bodies collide with: rock, the powder that stands on it, and
//! the walls of the world.
//!
//! Powder that falls, sinks or lies on a moving body is not land. Nor are grains that have slid against a body, until
//! it moves away, or they would wedge it upward.

mod loose;
mod outline;
mod owners;
mod terrain;
mod tile;

pub(super) use self::loose::{LooseRock, Search};
pub(super) use self::owners::Owners;
pub(super) use self::terrain::{CellBounds, Terrain, TerrainScratch};
