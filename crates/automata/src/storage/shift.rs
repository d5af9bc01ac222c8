//! Moving whole chunks, for an endless world.

use super::line::{CellLine, PlaneLine};
use super::{Grid, Storage};
use crate::WorldOptions;

impl Storage {
    /// Gives each chunk the contents of the one `by` chunks further on, or air with every plane at rest if there is
    /// none. The world's sides must be multiples of 64.
    pub(crate) fn shift(&mut self, by: [i32; 2], options: &WorldOptions) {
        let grid = &mut self.grid;
        let count = grid.chunks.len();
        // As in `memmove`, the direction makes sure that each chunk is read before it is overwritten.
        let sources_lie_ahead = by[0] * grid.bands as i32 + by[1] > 0;
        for turn in 0..count {
            let index = if sources_lie_ahead { turn } else { count - 1 - turn };
            let target = grid.chunk_of(index);
            // A source before the first strip or band wraps round to a huge number.
            let source = [0, 1].map(|axis| target[axis].wrapping_add_signed(by[axis] as isize));
            let has_source = source[0] < grid.strips && source[1] < grid.bands;
            #[cfg(feature = "air")]
            if grid.air.is_on() {
                grid.air.replace_chunk(target, has_source.then_some(source));
            }
            if has_source {
                grid.copy_chunk(source, target);
            } else {
                grid.clear_chunk(target, self.ranking.air, options);
            }
            grid.chunks[index].mark_all_changed();
        }
    }
}

impl Grid {
    fn copy_chunk(&mut self, source: [usize; 2], target: [usize; 2]) {
        let source = self.lines_of(source);
        let target = self.lines_of(target).start;
        self.lines.copy_within(source.clone(), target);
        for (_, values) in self.planes.iter_mut().filter(|(_, values)| !values.is_empty()) {
            values.copy_within(source.clone(), target);
        }
    }

    fn clear_chunk(&mut self, chunk: [usize; 2], air: u8, options: &WorldOptions) {
        let lines = self.lines_of(chunk);
        self.lines[lines.clone()].fill(CellLine::filled(air));
        for (plane, values) in self.planes.iter_mut().filter(|(_, values)| !values.is_empty()) {
            values[lines.clone()].fill(PlaneLine::filled(plane, plane.at_rest(options)));
        }
    }
}
