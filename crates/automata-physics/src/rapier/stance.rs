use rapier2d::prelude::Pose;
use serde::{Deserialize, Serialize};

use crate::grid::Frame;
use crate::math::floor;

const ONE: f32 = 4096.0;

/// A pose as a one-to-one map of cells: quarter turns, then three shears (Paeth). Rounding a true rotation would send
/// two cells to one place and leave holes; a shear only slides whole rows or columns.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stance {
    /// Where the cell `[0, 0]` goes.
    pub(super) pivot: [i32; 2],
    quarters: u8,
    /// The tangent of half the remaining angle, and its sine, in 4096ths.
    shears: [i32; 2],
}

impl Stance {
    pub(super) const fn upright(pivot: [i32; 2]) -> Self {
        Self { pivot, quarters: 0, shears: [0; 2] }
    }

    pub(super) fn new(pose: &Pose, frame: &Frame) -> Self {
        let (mut cos, mut sin, mut quarters) = (pose.rotation.re, pose.rotation.im, 0);
        while cos < sin.abs() && quarters < 3 {
            (cos, sin, quarters) = (sin, -cos, quarters + 1);
        }
        let shears = [sin / (1.0 + cos), sin].map(|shear| (shear.clamp(-1.0, 1.0) * ONE) as i32);
        Self { pivot: frame.in_cells(pose.translation.to_array()).map(floor), quarters, shears }
    }

    /// From the pivot.
    #[inline]
    pub(super) fn turn(&self, local: [i16; 2]) -> [i32; 2] {
        let [x, y] = local.map(i32::from);
        let [x, y] = [[x, y], [-y, x], [-x, -y], [y, -x]][usize::from(self.quarters % 4)];
        let slide = |along: i32, shear: i32| (along * shear + ONE as i32 / 2) >> 12;
        let x = x - slide(y, self.shears[0]);
        let y = y + slide(x, self.shears[1]);
        [x - slide(y, self.shears[0]), y]
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;

    use rapier2d::prelude::Vector;

    use super::*;

    #[test]
    fn every_angle_is_one_to_one_and_near_the_true_rotation() {
        for turn in 0..720 {
            let (pose, mut seen) = (Pose::new(Vector::ZERO, turn as f32 * 0.008_726_646), BTreeSet::new());
            let stance = Stance::new(&pose, &Frame::default());
            for local in (-20..20).flat_map(|y| (-20..20).map(move |x| [x, y])) {
                let [x, y] = stance.turn(local);
                assert!(seen.insert([x, y]));
                assert!((pose * Vector::from(local.map(f32::from))).distance(Vector::new(x as f32, y as f32)) < 1.3);
            }
        }
    }
}
