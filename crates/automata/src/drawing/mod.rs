//! Turning cells into pixels.

mod paint;
mod render;
mod shades;
mod swatches;
mod watcher;

pub(crate) use self::paint::Colors;
pub(crate) use self::shades::{FADE_STEPS, SHADES};
pub use self::watcher::Watcher;
