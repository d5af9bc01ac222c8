//! What a body feels of moving liquid.

use super::field::along;
use crate::bits::{bit_range, first_bit, last_bit, low_bits};
use crate::grid::editor::Grid;
use crate::grid::footprint::Footprint;
use crate::grid::mask;
use crate::math::approach;

/// The current is read along this many lines out from each side of a body.
const LINES: i32 = 4;
/// They are as long as the body, within these limits. Any nearer, the body's own lee would be all that it felt.
const SHORTEST_LINE: i32 = 8;
const LONGEST_LINE: i32 = 32;
/// In cells for each step of the world. A slower current is ignored: the small eddies of a lake that is coming to rest
/// add up to nearly this, and a body that followed them would keep it awake.
const STILL_SPEED: f32 = 0.06;
/// Likewise. Liquid that drops faster than this with air beside it is falling freely.
const FALLING_SPEED: f32 = 0.5;
/// What gravity adds to the speed of water in such a step. The field has its own, whatever that of the bodies is.
const FIELD_GRAVITY: f32 = 0.04;
/// The columns on each side of a body in which the level is measured, and the rows above and below it.
const GAUGE: i32 = 12;
/// So many cells of a difference in level are ignored, since a lake at rest is no flatter.
const FLAT_RISE: f32 = 2.0;
/// A slope of one in one is a wall of liquid against one side. It pushes this many times harder again than its slope
/// says, since the whole rise is at the body, which counts as only half wet.
const WALL_PUSH: f32 = 2.5;

/// The motion of the liquid around a body.
#[derive(Clone, Copy)]
pub(crate) struct Swell {
    /// The mean flow, in cells a step.
    pub(crate) current: [f32; 2],
    /// How steeply the surface rises to the right across the body, as a rise over a run.
    #[cfg_attr(not(feature = "rapier"), expect(dead_code, reason = "only bodies that turn lie along it"))]
    pub(crate) slope: f32,
    /// The speed to the right, in cells a step, that this slope gives liquid in a step. A body is pushed as hard as
    /// the liquid that it displaces would be.
    pub(crate) surge: f32,
}

impl Grid<'_> {
    /// `None` if the liquid is still and level, and in any world without waves.
    #[inline]
    pub(crate) fn swell(&self, body: &Footprint) -> Option<Swell> {
        if !self.has_waves() {
            return None;
        }
        let current = self.current(body);
        let slope = self.slope_across(body);
        let steepness = 1.0 + WALL_PUSH * slope.abs().min(1.0);
        let surge = -slope * steepness * FIELD_GRAVITY * self.sub_steps() * self.sub_steps();
        (current != [0.0; 2] || slope != 0.0).then_some(Swell { current, slope, surge })
    }

    /// Whether the liquid at a place drops as a pour does. With waves, the cell itself does not say so.
    pub(in crate::grid) fn is_pouring(&self, place: [i32; 2]) -> bool {
        self.world.flow(place).is_some_and(|[_, upward]| upward < -FALLING_SPEED)
    }

    fn current(&self, body: &Footprint) -> [f32; 2] {
        let [left, bottom] = body.origin;
        let [right, top] = body.end();
        let [width, height] = body.size;
        let longest = width.max(height).clamp(SHORTEST_LINE, LONGEST_LINE);

        let mut sum = [0.0; 2];
        let mut cells = 0.0;
        for line in 0..LINES {
            // Half of the lines count from each end, so that a mirrored body reads the mirrored places.
            let offset = |length: i32| {
                let inset = length * (line | 1) / (2 * LINES);
                if line % 2 == 0 { inset } else { length - 1 - inset }
            };
            let x = left + offset(width);
            let y = bottom + offset(height);
            let lines =
                [([left - 1, y], [-1, 0]), ([right, y], [1, 0]), ([x, bottom - 1], [0, -1]), ([x, top], [0, 1])];
            for (start, outward) in lines {
                // The far end of a line speaks for all of its cells, so a film of liquid counts for little.
                let length = self.liquid_along(start, outward, longest);
                if length > 0 {
                    let flow = self.flow(along(start, outward, length - 1));
                    sum = [0, 1].map(|axis| sum[axis] + flow[axis] * length as f32);
                    cells += length as f32;
                }
            }
        }
        let still = STILL_SPEED * self.sub_steps();
        sum.map(|sum| if sum.abs() > still * cells { sum / cells } else { 0.0 })
    }

    fn slope_across(&self, body: &Footprint) -> f32 {
        let mut rise = 0.0;
        for y in body.origin[1] - GAUGE..body.end()[1] + GAUGE {
            let left = [body.origin[0] - GAUGE, y];
            let right = [body.end()[0], y];
            // Each side counts as far as the first bank or other body. A row that is shut says nothing about the level.
            let banks = |side| self.occupancy.select(side, low_bits(GAUGE), mask::barrier);
            let on_left = self.wetness(left, bit_range(last_bit(banks(left)) + 1, GAUGE));
            let on_right = self.wetness(right, low_bits(first_bit(banks(right)).min(GAUGE)));
            if let (Some(on_left), Some(on_right)) = (on_left, on_right) {
                rise += on_right - on_left;
            }
        }
        approach(rise, 0.0, FLAT_RISE) / (body.size[0] + GAUGE) as f32
    }

    /// The share of liquid among some `cells` from a place rightward. `None` if none of them is in the world.
    fn wetness(&self, place: [i32; 2], cells: u64) -> Option<f32> {
        let cells = cells & self.occupancy.inside(place);
        let liquid = self.occupancy.select(place, cells, mask::liquid);
        (cells != 0).then(|| liquid.count_ones() as f32 / cells.count_ones() as f32)
    }
}
