//! The fluid to the left and right of one row of a body.

use lite_automata::backend::RowMasks;

use super::editor::Grid;
use super::mask;
use crate::bits::{WORD, first_bit, last_bit, low_bits};

/// How many cells on each side are counted, where there are fluids that near. Otherwise a whole word is.
const NEAR: i32 = 32;
/// With waves it is fewer, or a crest and a trough would cancel out and a boat would not bob.
const NEAR_WITH_WAVES: i32 = 16;

pub(super) struct Surroundings {
    /// The share of resting liquid among the fluids.
    pub(super) wetness: f32,
    /// The nearest cell of that liquid.
    pub(super) liquid: Option<[i32; 2]>,
}

/// Looks outward from both ends of a row, past other bodies, as far as the land allows. `None` if both are shut in.
#[inline]
pub(super) fn look_aside(grid: &Grid<'_>, [start, end]: [i32; 2], y: i32) -> Option<Surroundings> {
    let occupancy = &*grid.occupancy;
    // Each pair below is the word that ends at the body's left, and the one that starts at its right.
    let left = [start - WORD, y];
    let right = [end, y];

    // 1. Find the fluid between the body and the first land on each side.
    let land = |row: &RowMasks| mask::real_solid(row) | mask::resting_powder(row);
    let fluid = [
        !low_bits(last_bit(occupancy.word_at(left, land)) + 1) & !occupancy.word_at(left, mask::filler),
        low_bits(first_bit(occupancy.word_at(right, land))) & !occupancy.word_at(right, mask::filler),
    ];

    // 2. Look further than is near only from the middle of a raft of bodies.
    let reach = if grid.has_waves() { NEAR_WITH_WAVES } else { NEAR };
    let near = [fluid[0] & !low_bits(WORD - reach), fluid[1] & low_bits(reach)];
    let seen = [near, fluid].into_iter().find(|sides| (sides[0] | sides[1]) != 0)?;

    // 3. Count the liquid in it.
    let mut wet = [
        seen[0] & occupancy.word_at(left, mask::resting_liquid),
        seen[1] & occupancy.word_at(right, mask::resting_liquid),
    ];
    let nearest = |wet: [u64; 2]| [start - 1 - wet[0].leading_zeros() as i32, end + wet[1].trailing_zeros() as i32];
    if grid.has_waves() {
        // A stream that falls past the body, with air beside it, does not lift it.
        for (side, x) in nearest(wet).into_iter().enumerate() {
            if wet[side] != 0 && wet[side] != seen[side] && grid.is_pouring([x, y]) {
                wet[side] = 0;
            }
        }
    }
    if wet == [0, 0] {
        return Some(Surroundings { wetness: 0.0, liquid: None });
    }
    let count = |sides: [u64; 2]| (sides[0].count_ones() + sides[1].count_ones()) as f32;
    let wetness = if wet == seen { 1.0 } else { count(wet) / count(seen) };
    let [on_left, on_right] = nearest(wet);
    let x = if start - 1 - on_left < on_right - end { on_left } else { on_right };
    Some(Surroundings { wetness, liquid: Some([x, y]) })
}
