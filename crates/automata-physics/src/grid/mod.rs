//! What both layers do to the grid.
//!
//! A body *holds* the cells under it. They are solid, so the simulation piles sand on them and leads water around them
//! without knowing of bodies. These words are used throughout the crate:
//!
//! | word | means |
//! |---|---|
//! | filler | the clear solid, `physics body`, that is written into held cells |
//! | outline | the cells that a body's shape covers. It holds all of them unless it overlaps something |
//! | abandoned | filler whose body has left it. Off the grid it cannot be erased, so it waits for its chunk to return |
//! | firm | what stops a body: a solid, or a grain that lies on something |
//! | cargo | the powder on a body, and the liquid in its hollows |
//! | hollow | a cell with some of a body to its left and its right, or below and above it |
//! | strip, band | a column of chunks, and a row of chunks |

mod conveyor;
mod dead_band;
mod debris;
mod detour;
mod displace;
mod editor;
mod flood;
mod footprint;
mod frame;
mod immersion;
mod level;
pub(crate) mod mask;
mod occupancy;
mod outlets;
mod surroundings;
#[cfg(feature = "rapier")]
mod walls;
mod waves;

pub(crate) use self::dead_band::DeadBand;
pub(crate) use self::displace::{Displacer, Motion};
pub(crate) use self::editor::Grid;
#[cfg(feature = "rapier")]
pub(crate) use self::flood::Flood;
pub(crate) use self::footprint::Footprint;
pub(crate) use self::frame::Frame;
#[cfg(feature = "rapier")]
pub(crate) use self::immersion::MassSum;
pub(crate) use self::immersion::{ADDED_MASS, Immersion, ImmersionMeter, MAX_DRAG_SPEED};
pub(crate) use self::occupancy::{Occupancy, PREFETCH_BATCH};
pub(crate) use self::waves::Swell;
