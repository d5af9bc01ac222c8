//! Turning cells into pixels.

mod paint;
mod render;
mod shades;
mod swatches;

pub(crate) use self::paint::Colors;
pub(crate) use self::shades::{FADE_STEPS, SHADES};
