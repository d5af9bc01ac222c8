//! Getting debris out of the bodies that have moved over it. The simulation drops debris that is shut in by solid.

use super::editor::Grid;
use super::mask;

/// How many cells away a way out is looked for.
const MAX_DISTANCE: i32 = 512;

impl Grid<'_> {
    /// Moves each piece of debris that is in a solid out by the shortest straight way. It crosses land only where
    /// every way does.
    pub(crate) fn free_debris(&mut self, is_land: impl Fn(&Self, [i32; 2]) -> bool) {
        for index in 0..self.world.debris().len() {
            let place = self.world.debris()[index].place();
            if !self.occupancy.is(place, mask::solid) {
                continue;
            }
            // Through a wall is the last resort, as that lets liquid out of a tank.
            let through_bodies = self.way_out(place, &|place| is_land(self, place));
            if let Some(free) = through_bodies.or_else(|| self.way_out(place, &|_| false)) {
                // Only the place changes, so the debris keeps all that it carries. Both arguments are in range.
                _ = self.world.relocate_debris(index, free);
            }
        }
    }

    /// The nearest cell above, beside or below a place that is not solid, and has nothing that `blocks` before it.
    fn way_out(&self, [x, y]: [i32; 2], blocks: &dyn Fn([i32; 2]) -> bool) -> Option<[i32; 2]> {
        let mut is_open = [true; 4];
        for distance in 1..MAX_DISTANCE {
            // Up comes first, and so wins a tie.
            let candidates = [[x, y + distance], [x - distance, y], [x + distance, y], [x, y - distance]];
            for (place, is_open) in candidates.into_iter().zip(&mut is_open) {
                *is_open = *is_open && (self.occupancy.inside(place) & 1) != 0 && !blocks(place);
                if *is_open && !self.occupancy.is(place, mask::solid) {
                    return Some(place);
                }
            }
        }
        None
    }
}
