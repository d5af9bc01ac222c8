//! Letting liquid find its level around a floating body. The classic rules cannot, as their pressure acts along rows.

use super::editor::Grid;
use super::footprint::Footprint;
use super::mask;
use super::outlets::SPREAD;
use crate::bits::{WORD, bit_range, first_bit, last_bit, low_bits, places};

/// The most cells that pass under a floating body in a step.
const LEVELLING_RATE: u32 = 6;

/// The surface on one side of a body.
#[derive(Clone, Copy)]
struct Surface {
    lowest_air: [i32; 2],
    highest_liquid: Option<[i32; 2]>,
}

impl Grid<'_> {
    /// Moves a few cells of liquid from the higher side of a floating body to the lower.
    pub(crate) fn level_around(&mut self, body: &Footprint) {
        // With waves, pressure passes under the body by itself.
        if self.has_waves() {
            return;
        }
        let [left, bottom] = body.origin;
        let right = body.end()[0];
        // The two sides are joined only if the whole row under the body is liquid.
        let gaps = |x: i32| self.occupancy.select([x, bottom - 1], low_bits(right + 1 - x), |row| !row.liquid);
        if (left - 1..=right).step_by(WORD as usize).any(|x| gaps(x) != 0) {
            return;
        }
        for _ in 0..LEVELLING_RATE {
            let Some([liquid, air]) = self.next_transfer(body) else { break };
            self.swap(liquid, air, 1);
        }
    }

    /// A cell of liquid on one side, and lower air on the other.
    fn next_transfer(&self, body: &Footprint) -> Option<[[i32; 2]; 2]> {
        let left = self.surface_beside(body, -1)?;
        let right = self.surface_beside(body, 1)?;
        let transfer = |from: Surface, to: Surface| {
            let liquid = from.highest_liquid?;
            (liquid[1] > to.lowest_air[1]).then_some([liquid, to.lowest_air])
        };
        transfer(left, right).or(transfer(right, left))
    }

    /// Searches upward beside the body, to the left for an `outward` of -1 and to the right for 1.
    fn surface_beside(&self, body: &Footprint, outward: i32) -> Option<Surface> {
        let [right, top] = body.end();
        let x = if outward > 0 { right } else { body.origin[0] - SPREAD };
        let mut lowest_air = None;
        let mut highest_liquid = None;
        for y in body.origin[1]..top + SPREAD {
            // What lies behind a bank is another pool.
            let banks = self.occupancy.select([x, y], low_bits(SPREAD), mask::barrier);
            let open = match outward {
                1 => low_bits(SPREAD.min(first_bit(banks))),
                _ => bit_range(last_bit(banks) + 1, SPREAD),
            };
            lowest_air = lowest_air.or_else(|| places([x, y], self.occupancy.select([x, y], open, mask::air)).next());
            let liquid = self.occupancy.select([x, y], open, mask::resting_liquid);
            // The first row without liquid is above the surface.
            let Some(place) = places([x, y], liquid).next() else { break };
            highest_liquid = Some(place);
        }
        Some(Surface { lowest_air: lowest_air?, highest_liquid })
    }
}
