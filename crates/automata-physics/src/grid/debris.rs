//! Getting debris out of the bodies that have moved over it. Shut in, it would be lost.

use super::Grid;

/// How far a way out is looked for.
const REACH: i32 = 512;

impl Grid<'_> {
    /// Moves each piece of debris that is in a solid out by the shortest straight way. It crosses land only where
    /// every way does.
    pub(crate) fn free_debris(&mut self, is_land: impl Fn(&Self, [i32; 2]) -> bool) {
        for index in 0..self.world.debris().len() {
            let place = self.world.debris()[index].place();
            if self.survey.is(place, |row| row.solid) {
                let free = self.way_out(place, &|it| is_land(self, it)).or_else(|| self.way_out(place, &|_| false));
                _ = free.map(|free| self.world.relocate_debris(index, free));
            }
        }
    }

    fn way_out(&self, [x, y]: [i32; 2], blocks: &dyn Fn([i32; 2]) -> bool) -> Option<[i32; 2]> {
        let mut is_open = [true; 4];
        for far in 1..REACH {
            for (place, is_open) in
                [[x, y + far], [x - far, y], [x + far, y], [x, y - far]].into_iter().zip(&mut is_open)
            {
                *is_open = *is_open && self.survey.inside(place) & 1 != 0 && !blocks(place);
                if *is_open && !self.survey.is(place, |row| row.solid) {
                    return Some(place);
                }
            }
        }
        None
    }
}
