use alloc::vec;

use super::Reference;
use crate::Event;
use crate::dice::Purpose;
use crate::rules::{FACINGS, beats, reaction_turns};

impl Reference<'_> {
    /// Every two touching cells get one look, both ways round. A cell reacts once.
    pub(super) fn react(&mut self) {
        let (before, dice) = (self.clone(), self.fate.reaction_dice());
        let mut reacted = vec![false; self.cells.len()];
        for (facing, parity) in reaction_turns(self.fate.dice(Purpose::TurnOrder).world()) {
            for actor in self.bounds.places().filter(|place| place[facing / 2] as usize % 2 == parity) {
                let target = [actor[0] + FACINGS[facing][0], actor[1] + FACINGS[facing][1]];
                let (places, pair) = ([actor, target], [before.at(actor), before.at(target)]);
                let odds = self.materials.odds(pair[0].material, pair[1].material);
                if odds == 0 || !self.bounds.contains(target) {
                    continue;
                }
                self.stir(actor);
                let roll = dice[facing].word(actor);
                if !beats(roll, odds) || places.iter().any(|&place| reacted[self.index(place)]) {
                    continue;
                }
                let products = self.materials.products(pair, roll);
                self.events.push(Event::reaction(places, pair, products));
                for (side, place) in places.into_iter().enumerate() {
                    self.put(place, products[side]);
                    if let Some(temperature) = self.materials.product_temperature(pair[side], products[side]) {
                        self.put_temperature(place, temperature);
                    }
                    reacted[self.index(place)] = true;
                }
            }
        }
    }
}
