//! A world kept outside itself: in a save, a snapshot, a text or a picture.

mod picture;
mod save;
mod snapshot;
mod text;

#[cfg(feature = "save-v2")]
pub use self::save::StoredName;
#[cfg(feature = "save-v2")]
pub(crate) use self::save::envelope;
pub use self::save::{LJCA_MAGIC, LoadError, LoadOptions, SAVE_MAGIC, save_in_format_1};
pub(crate) use self::snapshot::Identity;
pub use self::snapshot::Snapshot;
pub use self::text::TextError;
#[cfg(feature = "behaviours")]
pub(crate) use self::text::is_free_symbol;
