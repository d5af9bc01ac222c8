//! The conveyors that a body stands on.

use lite_automata::backend;

use super::editor::Grid;
use super::footprint::Footprint;
use super::mask;
use crate::bits::places;

impl Grid<'_> {
    /// The mean speed of the solids that are `depth` rows under a body's outline, in cells an update to the right. It is
    /// `None` if there are none, and only conveyors add to it.
    pub(crate) fn conveyor_under(&self, outline: &Footprint, depth: i32) -> Option<f32> {
        let mut sum = 0.0;
        let mut cells = 0.0;
        outline.for_each_word(|[x, y], bits| {
            let below = [x, y - depth];
            for place in places(below, self.occupancy.select(below, bits & !outline.word_at(below), mask::solid)) {
                sum += self.world.materials().get(self.material(place)).map_or(0.0, backend::conveyor);
                cells += 1.0;
            }
        });
        (cells > 0.0).then(|| sum / cells * f32::from(self.world.options().sub_steps))
    }
}
