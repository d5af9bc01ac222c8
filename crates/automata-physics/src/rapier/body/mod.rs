//! One of rapier's bodies in the grid: the cells that it holds, and the forces that the grid puts on it.

mod blast;
mod conveyor;
mod drag;
mod follow;
mod forces;
mod raster;
mod tracked;

pub(super) use self::follow::{Follower, Movement};
pub(super) use self::forces::{GameForces, Rider};
pub(super) use self::tracked::{Tracked, TrackedBodies};
