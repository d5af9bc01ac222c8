//! Letting liquid find its level around a floating body.

use super::outlets::SPREAD;
use super::{Footprint, Grid, pile, pool};
use crate::math::{low_bits, places};

/// The most cells that pass under a floating body in a step.
const LEVELLING_RATE: u32 = 6;

impl Grid<'_> {
    /// Levels the liquid on the two sides of a floating body. The simulation cannot, as its pressure acts along rows.
    pub(crate) fn level_around(&mut self, body: &Footprint) {
        let ([left, bottom], [right, _]) = (body.origin, body.end());
        let under = |x: i32| self.survey.among([x, bottom - 1], low_bits(right + 1 - x), |row| !row.liquid);
        if (left - 1..=right).step_by(64).any(|x| under(x) != 0) {
            return;
        }
        _ = (0..LEVELLING_RATE).all(|_| self.pass_under(body));
    }

    /// Moves a cell from the higher side to the lower, and returns whether there was one.
    fn pass_under(&mut self, body: &Footprint) -> bool {
        let ([left, bottom], [right, top]) = (body.origin, body.end());
        // On each side, as far as the first solid or pile: the lowest air and the highest liquid.
        let [a, b] = [[left - SPREAD, -1], [right, 1]].map(|[x, outward]| {
            let (mut air, mut drop) = (None, None);
            for y in bottom..top + SPREAD {
                let solid = self.survey.among([x, y], low_bits(SPREAD), |row| row.solid | pile(row));
                let open = match outward {
                    1 => low_bits(SPREAD.min(solid.trailing_zeros() as i32)),
                    _ => low_bits(SPREAD) & !low_bits(64 - solid.leading_zeros() as i32),
                };
                air = air.or_else(|| places([x, y], self.survey.among([x, y], open, |row| row.air)).next());
                let Some(place) = places([x, y], self.survey.among([x, y], open, pool)).next() else { break };
                drop = Some(place);
            }
            (air, drop.filter(|_| air.is_some()))
        });
        let ways = [a.1.zip(b.0), b.1.zip(a.0)];
        ways.into_iter()
            .flatten()
            .find(|(drop, air)| drop[1] > air[1])
            .map(|(drop, air)| self.swap(drop, air, 1))
            .is_some()
    }
}
