//! The layer for any engine: boxes, circles and characters that do not turn. Start reading at `step.rs`.

mod blast;
mod body;
mod character;
mod codec;
mod contact;
mod id;
mod letter;
mod motion;
mod neighbours;
mod normals;
mod options;
mod probe;
mod save;
mod set;
mod slot;
mod step;

pub use self::body::Body;
pub use self::character::{CharacterOptions, Controls};
pub use self::contact::{Contact, Contacts};
pub use self::id::BodyId;
pub use self::options::{BodiesOptions, BodyOptions, BodyShape};
pub use self::set::Bodies;
