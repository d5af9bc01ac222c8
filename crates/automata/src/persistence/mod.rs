//! A world kept outside itself: in a save, a snapshot, a text or a picture.

mod picture;
mod save;
mod snapshot;
mod text;

pub use self::save::{LJCA_MAGIC, LoadError, LoadOptions, SAVE_MAGIC};
pub(crate) use self::snapshot::Identity;
pub use self::snapshot::Snapshot;
pub use self::text::TextError;
