//! Letting a floating body come to rest.

/// How fast the band widens while the body has not settled, and narrows once it has, in rows a second.
const WIDENING: f32 = 0.15;
const NARROWING: f32 = 0.05;
/// It stays this many rows wider than the imbalance needs.
const MARGIN: f32 = 0.05;
/// An imbalance of this many rows is no rounding error, and closes the band.
const MAX_WIDTH: f32 = 3.0;

/// A range of imbalance between weight and buoyancy that counts as none.
///
/// The level around a body changes a row at a time, so there may be no depth at which it balances exactly, and it would
/// bob for ever. The band widens until the body is within it.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "rapier", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct DeadBand {
    /// In rows of displaced liquid.
    pub(crate) width: f32,
}

impl DeadBand {
    /// Whether an imbalance of this many rows counts as none. One of `least` always does.
    pub(crate) fn accepts(&mut self, rows: f32, least: f32, seconds: f32) -> bool {
        let needed = rows.abs() - least;
        let is_within = needed <= self.width;
        self.width = if is_within {
            // Width that is not needed is taken back, so that the body follows a slow change of level or load.
            (self.width - NARROWING * seconds).max(needed + MARGIN).max(0.0).min(self.width)
        } else if needed < MAX_WIDTH {
            self.width + WIDENING * seconds
        } else {
            0.0
        };
        is_within
    }
}
