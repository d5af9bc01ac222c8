//! The grid on which structures and scattered entities are placed.

use crate::chance::{Dice, scale};
use crate::rect::Rect;

/// Squares in rows, each row shifted by chance so that no columns show. One thing is placed in each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cells {
    pub(crate) side: i64,
    pub(crate) dice: Dice,
}

impl Cells {
    /// How far a row's cells are moved along x.
    #[inline]
    pub(crate) fn shift(&self, row: i64) -> i64 {
        // No cell has this column, so the roll is unrelated to theirs.
        scale((self.dice.roll([i64::MIN, row]) >> 32) as u32, self.side as u32).into()
    }

    /// The index and the first tile of each cell that meets `rect`, row by row.
    #[inline]
    pub(crate) fn meeting(self, rect: Rect) -> impl Iterator<Item = ([i64; 2], [i64; 2])> {
        let span = move |min: i64, max: i64| min.div_euclid(self.side)..max.div_euclid(self.side) + 1;
        span(rect.min[1], rect.max[1]).flat_map(move |row| {
            let shift = self.shift(row);
            let columns = span(rect.min[0] - shift, rect.max[0] - shift);
            columns.map(move |column| ([column, row], [column * self.side + shift, row * self.side]))
        })
    }
}
