//! Turning a piece on the grid without making or losing a cell.

use rapier2d::prelude::Pose;
use serde::{Deserialize, Serialize};

use crate::grid::Frame;
use crate::math::{add, floor};

/// Shears are fixed-point numbers with this many bits after the point.
const FRACTION_BITS: u32 = 12;
const ONE: i32 = 1 << FRACTION_BITS;

/// A pose as a one-to-one map of cells: quarter turns, then three shears (Paeth). Rounding a true rotation would send
/// two cells to one place and leave holes; a shear only slides whole rows or columns.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CellPose {
    /// Where the cell `[0, 0]` goes.
    pub(crate) pivot: [i32; 2],
    quarter_turns: u8,
    /// The tangent of half the remaining angle, and its sine.
    shears: [i32; 2],
}

impl CellPose {
    pub(crate) const fn upright(pivot: [i32; 2]) -> Self {
        Self { pivot, quarter_turns: 0, shears: [0; 2] }
    }

    pub(crate) fn new(pose: &Pose, frame: &Frame) -> Self {
        // Shears stray further the larger the angle is, so quarter turns take it to within 45°.
        let mut cos = pose.rotation.re;
        let mut sin = pose.rotation.im;
        let mut quarter_turns = 0;
        while cos < sin.abs() && quarter_turns < 3 {
            (cos, sin) = (sin, -cos);
            quarter_turns += 1;
        }
        let shears = [sin / (1.0 + cos), sin].map(|shear| (shear.clamp(-1.0, 1.0) * ONE as f32) as i32);
        Self { pivot: frame.in_cells(pose.translation.to_array()).map(floor), quarter_turns, shears }
    }

    /// Where a cell of the piece lies on the grid.
    #[inline]
    pub(super) fn place(&self, local: [i16; 2]) -> [i32; 2] {
        let [x, y] = local.map(i32::from);
        let [x, y] = [[x, y], [-y, x], [-x, -y], [y, -x]][usize::from(self.quarter_turns % 4)];
        // Rows slide, then columns, then rows again, each by a whole number of cells.
        let slide = |distance: i32, shear: i32| (distance * shear + ONE / 2) >> FRACTION_BITS;
        let x = x - slide(y, self.shears[0]);
        let y = y + slide(x, self.shears[1]);
        let x = x - slide(y, self.shears[0]);
        add(self.pivot, [x, y])
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;

    use rapier2d::prelude::Vector;

    use super::*;

    #[test]
    fn every_angle_is_one_to_one_and_near_the_true_rotation() {
        for half_degrees in 0..720 {
            let pose = Pose::new(Vector::ZERO, half_degrees as f32 * 0.008_726_646);
            let cell_pose = CellPose::new(&pose, &Frame::default());
            let mut seen = BTreeSet::new();
            for local in (-20..20).flat_map(|y| (-20..20).map(move |x| [x, y])) {
                let [x, y] = cell_pose.place(local);
                assert!(seen.insert([x, y]));
                assert!((pose * Vector::from(local.map(f32::from))).distance(Vector::new(x as f32, y as f32)) < 1.3);
            }
        }
    }
}
