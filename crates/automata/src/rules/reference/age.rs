//! Ageing: a cell with a life counts it down, and then decays.

use super::Reference;
use crate::Cell;

impl Reference<'_> {
    pub(super) fn age(&mut self) {
        for place in self.sheet.bounds.places() {
            let cell = self.sheet.cell(place);
            match cell.life {
                // A life of 0 lasts for ever.
                0 => {}
                // A long life drops only every so many steps.
                #[cfg(feature = "behaviours")]
                _ if self.materials.of(cell.material).pauses_at(self.moment.tick) => self.sheet.wake(place),
                1 => self.sheet.set_cell(place, self.materials.decayed(cell)),
                life => self.sheet.set_cell(place, Cell { life: life - 1, ..cell }),
            }
        }
    }
}
