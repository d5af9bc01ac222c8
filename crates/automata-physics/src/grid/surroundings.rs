//! The fluid to the left and right of one row of a body.

use lite_automata::backend::RowMasks;

use super::mask;
use super::occupancy::Occupancy;
use crate::bits::{WORD, first_bit, last_bit, low_bits};

/// How many cells on each side are counted, where there are fluids that near. Otherwise a whole word is.
const NEAR: i32 = 32;

pub(super) struct Surroundings {
    /// The share of resting liquid among the fluids.
    pub(super) wetness: f32,
    /// The nearest cell of that liquid.
    pub(super) liquid: Option<[i32; 2]>,
}

/// Looks outward from both ends of a row, past other bodies, as far as the land allows. `None` if both are shut in.
#[inline]
pub(super) fn look_aside(occupancy: &Occupancy, [start, end]: [i32; 2], y: i32) -> Option<Surroundings> {
    // Each pair below is the word that ends at the body's left, and the one that starts at its right.
    let left = [start - WORD, y];
    let right = [end, y];

    // 1. Find the fluid between the body and the first land on each side.
    let land = |row: &RowMasks| mask::real_solid(row) | mask::resting_powder(row);
    let fluid = [
        !low_bits(last_bit(occupancy.word_at(left, land)) + 1) & !occupancy.word_at(left, mask::filler),
        low_bits(first_bit(occupancy.word_at(right, land))) & !occupancy.word_at(right, mask::filler),
    ];

    // 2. Look further than `NEAR` only from the middle of a raft of bodies.
    let near = [fluid[0] & !low_bits(WORD - NEAR), fluid[1] & low_bits(NEAR)];
    let seen = [near, fluid].into_iter().find(|sides| (sides[0] | sides[1]) != 0)?;

    // 3. Count the liquid in it.
    let wet = [
        seen[0] & occupancy.word_at(left, mask::resting_liquid),
        seen[1] & occupancy.word_at(right, mask::resting_liquid),
    ];
    if wet == [0, 0] {
        return Some(Surroundings { wetness: 0.0, liquid: None });
    }
    let count = |sides: [u64; 2]| (sides[0].count_ones() + sides[1].count_ones()) as f32;
    let wetness = if wet == seen { 1.0 } else { count(wet) / count(seen) };
    let gap_left = wet[0].leading_zeros() as i32;
    let gap_right = wet[1].trailing_zeros() as i32;
    let x = if gap_left < gap_right { start - 1 - gap_left } else { end + gap_right };
    Some(Surroundings { wetness, liquid: Some([x, y]) })
}
