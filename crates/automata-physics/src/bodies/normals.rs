//! The normal of a contact. Cells have only level and upright faces, so a slope is estimated from the cells around.

use super::body::Body;
use super::probe::{Hit, face_axis};
use crate::grid::Grid;
use crate::math::{DOWN, normalized};

/// How many columns to each side give the slope of the ground.
const SLOPE_RUN: i32 = 6;
/// How far up and down the ground is looked for in those columns.
const MAX_RISE: i32 = 4 * SLOPE_RUN;

impl Body {
    /// From the obstacle toward the centre for a circle, and against the motion for a box.
    pub(super) fn face_normal(&self, corner: [i32; 2], direction: [i32; 2], hit: &Hit) -> [f32; 2] {
        // From a cell to the body's centre. It is in half cells, which makes it a whole number.
        let to_centre = |cell: [i32; 2], axis: usize| 2 * (corner[axis] - cell[axis]) + self.outline.size[axis] - 1;
        let [first, last] = hit.ends.map(|end| to_centre(end, face_axis(direction)));
        // An obstacle on both sides of a circle's centre meets it head on.
        let is_off_centre = first * last > 0;
        if self.is_round() && is_off_centre {
            let nearest = hit.ends[usize::from(last.abs() < first.abs())];
            normalized([0, 1].map(|axis| to_centre(nearest, axis) as f32))
        } else {
            direction.map(|along| -along as f32)
        }
    }

    /// The normal of the slope that the body stands on.
    pub(super) fn ground_normal(&self, grid: &Grid<'_>, corner: [i32; 2], hit: &Hit) -> [f32; 2] {
        let [left, right] = hit.ends;
        // A body that is borne at both ends stands level, whatever the ground does beyond them.
        if left[0] <= corner[0] && right[0] >= corner[0] + self.outline.size[0] - 1 {
            return [0.0, 1.0];
        }

        // Both are positive on ground that rises to the right.
        let rise_before = -self.ground_height(grid, left, -1);
        let rise_after = self.ground_height(grid, right, 1);
        // A crest, a dip and a wide shelf are not slopes.
        if rise_before * rise_after <= 0 || right[0] - left[0] > SLOPE_RUN {
            return self.face_normal(corner, DOWN, hit);
        }

        // Where the two agree, their mean is good to half a cell. At the brink of a ledge or the foot of a wall only
        // one side is steep, and the gentler one counts.
        let rise = if rise_before.abs_diff(rise_after) <= 1 {
            0.5 * (rise_before + rise_after) as f32
        } else if rise_before.abs() < rise_after.abs() {
            rise_before as f32
        } else {
            rise_after as f32
        };
        normalized([-rise, SLOPE_RUN as f32])
    }

    /// How much higher than a cell of the ground its surface is [`SLOPE_RUN`] columns toward `side`.
    fn ground_height(&self, grid: &Grid<'_>, [x, y]: [i32; 2], side: i32) -> i32 {
        let column = x + side * SLOPE_RUN;
        // From inside the ground the surface is upward, and from the open it is downward.
        let mut height = 0;
        if self.obstacles(grid, [column, y], 1) != 0 {
            while height < MAX_RISE && self.obstacles(grid, [column, y + height + 1], 1) != 0 {
                height += 1;
            }
        } else {
            height = -1;
            while height > -MAX_RISE && self.obstacles(grid, [column, y + height], 1) == 0 {
                height -= 1;
            }
        }
        height
    }
}
