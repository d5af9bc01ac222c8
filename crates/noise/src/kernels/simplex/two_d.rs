//! The triangle around a point of the plane.
//!
//! Corners are where the lattice coordinates x + y are even. So a cell has one corner on its left side and one on its
//! right, diagonally opposite. The diagonal is a side of two triangles, whose third corners are `A` and `B`:
//!
//! ```text
//!      left ------- A      The cell is the box that has `left` and `right` as opposite corners.
//!      /   \       /       In every second cell, the picture is upside down.
//!     /     \     /
//!    /       \   /
//!   B ------- right
//! ```

use super::{add, corner};
use crate::kernels::Sample;
use crate::lanes::Lanes;
use crate::lattice::{Octave, Position};

/// The length of one lattice coordinate along x and y: `1/√3` and 1.
pub(crate) const SPACING_2D: [f32; 2] = [0.577_350_26, 1.0];
pub(super) const CELL_SIZE: [f32; 4] = [SPACING_2D[0], SPACING_2D[1], 0.0, 0.0];

#[inline(always)]
pub(super) fn sum_corners<L: Lanes>(lanes: L, octave: &Octave, [x, y, ..]: [Position<L>; 4]) -> Sample<L> {
    let [width, _] = SPACING_2D;

    // 1. The offsets from the two corners of the cell. A corner that is "up" is on the cell's far side along y.
    let left_is_up = lanes.is_odd(x.cell ^ y.cell);
    let dy_left = lanes.decrement_if(left_is_up, y.fraction);
    let dy_right = lanes.decrement_if(!left_is_up, y.fraction);
    let dx_left = x.fraction * width;

    // 2. The point's side of the diagonal. The third corner is two cells to the right of the left corner, in its row,
    // or two cells to the left of the right corner, in that one's row.
    let third_is_right = lanes.less(lanes.abs(dy_left), x.fraction);
    let dx_third = dx_left + lanes.select(third_is_right, lanes.float(-2.0 * width), lanes.float(width));

    // 3. The keys of the three columns and of the two rows.
    let left = octave.raw_key::<L>(0, x.cell);
    let to_third =
        lanes.select_uint(third_is_right, lanes.uint(octave.key_step(0, 2)), lanes.uint(octave.key_step(0, -1)));
    let [left, right, third] = octave.finish_keys(lanes, 0, [left, left + octave.key_step(0, 1), left + to_third]);
    let [down, up] = octave.cell_keys(lanes, 1, y.cell);
    let left_row = lanes.select_uint(left_is_up, up, down);
    // This gives the other row's key, and is cheaper than a second selection.
    let right_row = left_row ^ (up ^ down);
    let third_row = lanes.select_uint(third_is_right, left_row, right_row);

    // 4. The sum.
    let zero = lanes.float(0.0);
    let from_left = corner::<L, 2>(lanes, left ^ left_row, [dx_left, dy_left, zero, zero]);
    let from_right = corner::<L, 2>(lanes, right ^ right_row, [dx_left - width, dy_right, zero, zero]);
    let from_sides = add(lanes, from_left, from_right);
    // The third corner is in the left one's row if it lies to the right, and else in the other row.
    let third_is_up = !(left_is_up ^ third_is_right);
    let dy_third = lanes.decrement_if(third_is_up, y.fraction);
    add(lanes, from_sides, corner::<L, 2>(lanes, third ^ third_row, [dx_third, dy_third, zero, zero]))
}
