//! One of rapier's bodies in the grid: the cells that it holds, and the forces that the grid puts on it.

mod blast;
mod drag;
mod follow;
mod forces;
mod interior;
mod raster;
mod tracked;

pub(super) use self::follow::{Follower, Movement};
pub(super) use self::forces::GameForces;
pub(super) use self::tracked::{Tracked, TrackedBodies};
