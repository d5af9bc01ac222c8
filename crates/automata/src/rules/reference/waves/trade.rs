//! Gathers the wishes of a round, and finds which body each offer belongs to.

use alloc::vec;
use alloc::vec::Vec;

use super::field::{Field, Layer};
use crate::rules::reference::sheet::Sheet;
use crate::rules::waves::numbers::{MOST_HOPS, MOST_OFFERS};
use crate::rules::waves::{Offer, Side, Surroundings, Wish, hop, settle};

impl Field<'_> {
    pub(super) fn trade(&self, sheet: &mut Sheet<'_>) {
        let bodies = self.bodies();
        let mut offers = Vec::new();
        for [left, bottom] in self.active.corners() {
            let mut hops_left = MOST_HOPS;
            let mut offers_left = MOST_OFFERS;
            // Foam has more wishes than there is room for. A new first row each round gives all of them a turn.
            let rows = (0..64).map(|turn| bottom + ((self.round.first_row + turn) % 64) as i32);
            for place in rows.flat_map(|y| (left..left + 64).map(move |x| [x, y])) {
                match self.wish(place) {
                    Some(Wish::Hop(side)) if hops_left > 0 => {
                        hops_left -= 1;
                        hop(sheet, place, side.of(place));
                    }
                    Some(Wish::Offer { invader, eagerness }) if offers_left > 0 => {
                        offers_left -= 1;
                        let between = [bodies[place], bodies[invader.of(place)]];
                        offers.push(Offer::new(place, between, eagerness, self.round.luck(place)));
                    }
                    _ => {}
                }
            }
        }
        settle(sheet, &mut offers);
    }

    /// Gives each body a number, by flooding it from its first cell.
    fn bodies(&self) -> Layer<u32> {
        let mut bodies = Layer::from_fn(self.bounds, Offer::AIR, |_| Offer::AIR);
        for (number, first) in self.bounds.places().enumerate().filter(|&(_, place)| self.kind(place).is_liquid()) {
            let mut to_visit = vec![first];
            while let Some(place) = to_visit.pop() {
                if self.kind(place) == self.kind(first) && bodies[place] == Offer::AIR {
                    bodies[place] = number as u32;
                    to_visit.extend(Side::ALL.map(|side| side.of(place)));
                }
            }
        }
        bodies
    }
}
