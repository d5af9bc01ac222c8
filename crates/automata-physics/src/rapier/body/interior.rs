//! The inside of a vessel, such as a bucket or a boat.

use crate::bits::bit_range;
use crate::grid::Footprint;

/// Finds the cells that have some of a vessel to their left, to their right and below them.
pub(super) struct Interior<'a> {
    vessel: &'a Footprint,
    /// The place above the one that was last asked for.
    expected: [i32; 2],
    /// Which of the 64 columns from there have some of the vessel lower down.
    floor: u64,
}

impl<'a> Interior<'a> {
    pub(super) const fn of(vessel: &'a Footprint) -> Self {
        Self { vessel, expected: [i32::MIN; 2], floor: 0 }
    }

    /// The inside among the 64 cells from `place` rightward. It is quick for places that rise a row at a time.
    pub(super) fn word_at(&mut self, place @ [x, y]: [i32; 2]) -> u64 {
        // A new column of words starts, so the floor is gathered from the bottom.
        if place != self.expected {
            let rows_below = self.vessel.origin[1]..y.min(self.vessel.end()[1]);
            self.floor = rows_below.fold(0, |floor, y| floor | self.vessel.word_at([x, y]));
        }
        let own = self.vessel.word_at(place);
        self.expected = [x, y + 1];
        self.floor |= own;
        let between_sides = self.vessel.span(y).map_or(0, |[start, end]| bit_range(start - x, end - x));
        between_sides & self.floor & !own
    }
}
