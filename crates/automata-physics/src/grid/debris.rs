//! Getting debris out of the bodies that have moved over it. The simulation drops debris that is shut in by solid.

use super::editor::Grid;
use super::footprint::Footprint;
use super::mask;

/// How many cells away a way out is looked for.
const MAX_DISTANCE: i32 = 512;

impl Grid<'_> {
    /// Moves each piece of debris that is in a solid out by the shortest straight way. It crosses another body than
    /// the `holder` of its place only where every way does, and land likewise.
    pub(crate) fn free_debris<'a>(
        &mut self,
        holder: impl Fn([i32; 2]) -> Option<&'a Footprint>,
        is_land: impl Fn(&Self, [i32; 2]) -> bool,
    ) {
        for index in 0..self.world.debris().len() {
            let place = self.world.debris()[index].place();
            if !self.occupancy.is(place, mask::solid) {
                continue;
            }
            let held = holder(place);
            let is_foreign =
                |place| self.occupancy.is(place, mask::solid) && !held.is_some_and(|it| it.contains(place));
            // Through a wall is the last resort, as that lets liquid out of a tank.
            let obstacles: [&dyn Fn([i32; 2]) -> bool; 3] = [&is_foreign, &|place| is_land(self, place), &|_| false];
            let way_out = obstacles.iter().find_map(|&blocks| self.way_out(place, blocks));
            if let Some(free) = way_out {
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
