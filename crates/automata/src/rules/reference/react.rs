//! Reactions: every two touching cells get one look, both ways round, and no cell reacts twice in a step.
//!
//! The looks are taken in eight [turns](Turn). In a turn no cell is in two pairs, so the order of its pairs cannot
//! matter, except to the order of the events.

use alloc::vec;

use super::Reference;
use crate::planes::Plane;
use crate::rules::dice::Purpose;
use crate::rules::{FACINGS, Turn, beats, reaction_turns};
use crate::{Cell, Event};

impl Reference<'_> {
    pub(super) fn react(&mut self) {
        // Pairs are judged as they were before the phase, so that fire cannot cross several cells in one step.
        let before = self.sheet.clone();
        let dice = self.moment.reaction_dice();
        let mut has_reacted = vec![false; before.bounds.area() as usize];

        for Turn { facing, parity } in reaction_turns(self.moment.dice(Purpose::TurnOrder).world()) {
            let [dx, dy] = FACINGS[facing];
            let axis = if dx != 0 { 0 } else { 1 };
            for actor in before.bounds.places().filter(|place| place[axis] as usize % 2 == parity) {
                // 1. Can the two react at all? The walls round the world never do.
                let target = [actor[0] + dx, actor[1] + dy];
                let reactants = [before.cell(actor), before.cell(target)];
                let odds = self.materials.odds(reactants[0].material, reactants[1].material);
                if odds == 0 || !before.bounds.contains(target) {
                    continue;
                }
                let materials = reactants.map(|cell| cell.material);
                #[cfg(feature = "behaviours")]
                if !self.materials.conditions_hold(
                    materials,
                    facing,
                    || before.value(Plane::Heat, actor),
                    |side| {
                        let place = [actor[0] + FACINGS[side][0], actor[1] + FACINGS[side][1]];
                        before.bounds.contains(place).then(|| before.cell(place).material)
                    },
                ) {
                    continue;
                }
                self.sheet.wake(actor);

                // 2. Do they react now?
                let roll = dice[facing].word(actor);
                let is_spent = has_reacted[before.index(actor)] || has_reacted[before.index(target)];
                if is_spent || !beats(roll, odds) {
                    continue;
                }

                // 3. Both become their products.
                let products = self.materials.products(reactants, roll);
                if self.materials.reports_reaction(materials) {
                    self.events.push(Event::reaction([actor, target], reactants, products));
                }
                self.turn_into(actor, reactants[0], products[0]);
                self.turn_into(target, reactants[1], products[1]);
                has_reacted[before.index(actor)] = true;
                has_reacted[before.index(target)] = true;
            }
        }
    }

    fn turn_into(&mut self, place: [i32; 2], reactant: Cell, product: Cell) {
        self.sheet.set_cell(place, product);
        let heat = self.materials.product_heat(reactant, product, self.sheet.value(Plane::Heat, place));
        self.sheet.set_value(Plane::Heat, place, heat);
    }
}
