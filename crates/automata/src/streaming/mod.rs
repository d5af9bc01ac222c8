//! An endless world, ready-made: the grid follows a point, new land is generated, and changed land is kept.
//!
//! Only [`kept`] is state. The land that has been [generated](generator) is a cache, and a [page](pager) holds the same
//! bytes as memory would, so neither threads nor disks can change a bit.

#[cfg(feature = "threads")]
mod ahead;
mod error;
mod generator;
mod kept;
mod new_land;
mod pager;
mod save;
mod streamer;
mod transit;
mod window;

pub use self::error::StreamError;
pub use self::generator::Generator;
pub use self::pager::{Pager, PagerError};
pub use self::streamer::{Streamer, StreamerSnapshot};
