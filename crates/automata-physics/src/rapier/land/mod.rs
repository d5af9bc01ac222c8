//! The grid as rapier meets it: colliders for the land, and the search for rock that has been cut loose.
//!
//! *Rock* is solid that belongs to no body. *Land* is what bodies collide with: rock, the powder that stands on it, and
//! the walls of the world.

mod loose;
mod outline;
mod owners;
mod terrain;
mod tile;

pub(super) use self::loose::{LooseRock, Search};
pub(super) use self::owners::Owners;
pub(super) use self::terrain::{CellBounds, Terrain, TerrainScratch};
