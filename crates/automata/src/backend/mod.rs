//! What `lite-automata-wgpu` and `lite-automata-physics` need of this crate's insides. Like the hidden methods of
//! `World`, it is no part of the public interface, so those two depend on exactly their own version of this crate.

mod bodies;
mod edits;
pub mod exhaustive;
#[cfg(feature = "save-v2")]
mod files;
#[cfg(feature = "lifelike")]
mod lifelike;
mod scanner;
mod tables;
mod transfer;

pub use self::bodies::*;
#[cfg(feature = "save-v2")]
pub use self::files::{open_file, seal_file};
#[cfg(feature = "lifelike")]
pub use self::lifelike::*;
pub use self::scanner::{ChunkVersion, RowMasks, Scanner};
pub use self::tables::*;
pub use self::transfer::*;
pub use crate::board::Board;
pub use crate::edits::currents::field_speed;
pub use crate::edits::shift::checked_offset;
pub use crate::persistence::save_in_format_1;
pub use crate::planes::{Carried, Plane};
pub use crate::queries::hash::StateHasher;
pub use crate::rules::debris::Particle;
pub use crate::rules::{Phase, Wakes};
