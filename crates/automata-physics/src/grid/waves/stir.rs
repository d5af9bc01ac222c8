//! A body that moves pushes the liquid before it, and pulls that behind it.

use lite_automata::Rect;

use super::field::along;
use crate::bits::places;
use crate::grid::editor::Grid;
use crate::grid::footprint::Footprint;
use crate::grid::mask;
use crate::math::{add, subtract};

/// How many cells out from a body the liquid is pushed. Pressure takes it from there.
const DEPTH: i32 = 6;
/// The share of the difference between their speeds that it is given in a step.
const GRIP: f32 = 0.3;
/// In cells a step. A slower body pushes nothing, so that a lake can fall asleep while its boat settles.
const LEAST_SPEED: f32 = 0.05;

impl Grid<'_> {
    /// `velocity` gives that of the body at one of its cells, in cells a step.
    ///
    /// What a body that `is_vessel` carries is left alone. It is moved along as it is, and a push would only heap it up.
    pub(crate) fn stir(&mut self, body: &Footprint, is_vessel: bool, velocity: impl Fn([i32; 2]) -> [f32; 2]) {
        for (axis, outward) in [(0, [-1, 0]), (0, [1, 0]), (1, [0, -1]), (1, [0, 1])] {
            body.for_each_word(|place, bits| {
                let beside = add(place, outward);
                for start in places(beside, self.occupancy.select(beside, bits, mask::liquid)) {
                    // Liquid slips along a face, so only the speed across it counts.
                    let speed = velocity(subtract(start, outward))[axis];
                    if speed.abs() > LEAST_SPEED && !(is_vessel && is_carried(body, start)) {
                        self.push_line(start, outward, axis, speed);
                    }
                }
            });
        }
    }

    /// Brings the flow along a line of liquid nearer to `speed`. It never passes it, so no motion can feed itself.
    fn push_line(&mut self, start: [i32; 2], outward: [i32; 2], axis: usize, speed: f32) {
        let length = self.liquid_along(start, outward, DEPTH);
        let end = along(start, outward, length - 1);
        let middle = along(start, outward, length / 2);

        let mut size = [1; 2];
        size[axis] = length as u32;
        let mut push = [0.0; 2];
        push[axis] = GRIP * (speed - self.flow(middle)[axis]);
        self.push(Rect::new([start[0].min(end[0]), start[1].min(end[1])], size), push);
    }
}

/// Whether a cell has some of a body to its left, to its right and below it.
fn is_carried(body: &Footprint, [x, y]: [i32; 2]) -> bool {
    body.span(y).is_some_and(|[start, end]| (start..end).contains(&x))
        && (body.origin[1]..y).rev().any(|y| body.contains([x, y]))
}
