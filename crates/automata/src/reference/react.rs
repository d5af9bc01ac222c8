use alloc::vec;

use super::Reference;
use crate::dice::Purpose;
use crate::rules::{FACINGS, beats, reaction_turns};

impl Reference<'_> {
    /// Every two touching cells get one look, both ways round. A cell reacts once.
    pub(super) fn react(&mut self) {
        let dice = self.fate.reaction_dice();
        let mut reacted = vec![false; self.cells.len()];
        for (facing, parity) in reaction_turns(self.fate.dice(Purpose::TurnOrder).world()) {
            for actor in self.bounds.places().filter(|place| place[facing / 2] as usize % 2 == parity) {
                let target = [actor[0] + FACINGS[facing][0], actor[1] + FACINGS[facing][1]];
                if !self.bounds.contains(target) || reacted[self.index(actor)] || reacted[self.index(target)] {
                    continue;
                }
                let pair = [self.at(actor), self.at(target)];
                let odds = self.materials.odds(pair[0].material, pair[1].material);
                if odds == 0 {
                    continue;
                }
                self.stir(actor);
                let roll = dice[facing].word(actor);
                if beats(roll, odds) {
                    for (place, product) in [actor, target].into_iter().zip(self.materials.products(pair, roll)) {
                        self.put(place, product);
                        reacted[self.index(place)] = true;
                    }
                }
            }
        }
    }
}
