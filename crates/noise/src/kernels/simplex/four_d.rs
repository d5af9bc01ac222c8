//! The five corners of the simplex around a point in four dimensions.

use core::f32::consts::FRAC_1_SQRT_2;

use super::{add, corner, split_nearest};
use crate::kernels::{Sample, join_keys};
use crate::lanes::Lanes;
use crate::lattice::{Octave, Position};

/// The length of one lattice coordinate along each axis. The last is `1/√10`.
const SPACING: [f32; 4] = [FRAC_1_SQRT_2, FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.316_227_76];
pub(super) const CELL_SIZE: [f32; 4] = [4.0 * SPACING[0], 4.0 * SPACING[1], 4.0 * SPACING[2], 4.0 * SPACING[3]];

/// Multiplies by a Hadamard matrix, which is its own transpose. It links Perlin's skewed coordinates with the
/// lattice's, and puts the short diagonal of the skewed cube along w.
macro_rules! hadamard {
    ($values:expr) => {{
        let [a, b, c, d] = $values;
        [(a + d) - (b + c), (b + d) - (a + c), (c + d) - (a + b), (a + d) + (b + c)]
    }};
}

#[inline(always)]
pub(super) fn sum_corners<L: Lanes>(lanes: L, octave: &Octave, positions: [Position<L>; 4]) -> Sample<L> {
    // 1. Find the skewed cube. Less a half, the nearest whole numbers are its first corner, and the remainders are
    // measured from its middle.
    let [x, y, z, w] = positions;
    let skewed = hadamard!([x.fraction, y.fraction, z.fraction, w.fraction - 0.5]);
    let mut first_corner = [lanes.uint(0); 4];
    let mut remainders = skewed;
    // An axis's rank is the number of axes that come before it, by falling remainder.
    let mut ranks = [lanes.float(0.0); 4];
    for axis in 0..4 {
        (first_corner[axis], remainders[axis]) = split_nearest(lanes, skewed[axis]);
        for earlier in 0..axis {
            // Each pair is compared once, and its loser moves back by one. The earlier axis wins a tie.
            let is_larger = lanes.less(remainders[earlier], remainders[axis]);
            let overtakes = lanes.select(is_larger, lanes.float(1.0), lanes.float(0.0));
            ranks[earlier] = ranks[earlier] + overtakes;
            ranks[axis] = ranks[axis] - overtakes + 1.0;
        }
    }

    // 2. Walk from the cube's first corner to its last, one step along each skewed axis in the order of their ranks.
    let mut sum = Sample::flat(lanes, lanes.float(0.0));
    for steps in 0..5_u8 {
        let mut skewed_corner = first_corner;
        let mut skewed_offset = remainders;
        for axis in 0..4 {
            let has_stepped = lanes.less(ranks[axis], lanes.float(steps.into()));
            skewed_corner[axis] = first_corner[axis] + lanes.select_uint(has_stepped, lanes.uint(1), lanes.uint(0));
            // The remainders are from the middle of the cube, so a corner is a half to either side.
            skewed_offset[axis] = remainders[axis] + lanes.select(has_stepped, lanes.float(-0.5), lanes.float(0.5));
        }

        // 3. Change back to the lattice's coordinates, of which a cell has four along each axis.
        let in_cell = hadamard!(skewed_corner);
        let mut offset = hadamard!(skewed_offset);
        let mut keys = in_cell;
        for axis in 0..4 {
            offset[axis] = offset[axis] * SPACING[axis];
            let coordinate = (positions[axis].cell << 2) + in_cell[axis];
            keys[axis] = octave.finish_key(lanes, axis, octave.raw_key::<L>(axis, coordinate));
        }
        let key = join_keys::<L, 4>(keys[0] ^ keys[1], keys[2] ^ keys[3]);
        sum = add(lanes, sum, corner::<L, 4>(lanes, key, offset));
    }
    sum
}
