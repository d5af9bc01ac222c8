//! Where things are: rectangles and shapes of cells, and the conversion from a game's own units.

mod rect;
pub(crate) mod shape;
mod units;

pub use self::rect::Rect;
pub use self::shape::Shape;
pub use self::units::{Sample, Units};
