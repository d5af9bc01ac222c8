//! The eight turns of `rules/reference/react.rs`, taken over the hits alone.

use super::{Hits, QueuedLine};
use crate::events::Events;
use crate::fast::Context;
use crate::planes::Plane;
use crate::rules::dice::{Dice, Purpose};
use crate::rules::{FACINGS, Turn, reaction_turns};
use crate::storage::indexing::Indexing;
use crate::storage::lanes::ones;
use crate::storage::{Grid, Presence, bit_of};
use crate::{Cell, Event};

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

pub(super) struct Turns<'a> {
    pub(super) grid: &'a mut Grid,
    /// One for each line of the grid.
    pub(super) hits: &'a mut [Hits],
    pub(super) presence: &'a mut Presence,
    pub(super) events: &'a mut Events,
    /// By facing.
    pub(super) dice: [Dice; FACINGS.len()],
    pub(super) context: Context<'a>,
}

impl Turns<'_> {
    pub(super) fn take_all(&mut self, queue: &[QueuedLine]) {
        for Turn { facing, parity } in reaction_turns(self.context.moment.dice(Purpose::TurnOrder).world()) {
            let [dx, dy] = FACINGS[facing];
            for line in queue {
                // Every other column acts in a sideways turn, and every other row in the rest.
                let [x, y] = line.start();
                if dx == 0 && y as usize % 2 != parity {
                    continue;
                }
                let columns = if dx == 0 { u64::MAX } else { EVEN_COLUMNS << parity };

                // No cell is in two pairs of a turn, so no actor can be used up during this loop.
                let hits = self.hits_at([x, y]);
                for column in ones(hits.actors[facing] & columns & !hits.has_reacted) {
                    let actor = [x + column as i32, y];
                    let target = [actor[0] + dx, y + dy];
                    if (self.hits_at(target).has_reacted & bit_of(target[0])) == 0 {
                        self.react([actor, target], self.dice[facing].word(actor));
                    }
                }
            }
        }
    }

    /// An actor and its target become their products. Neither has reacted yet, so both are as the search saw them.
    fn react(&mut self, places @ [actor, target]: [[i32; 2]; 2], roll: u32) {
        let Context { materials, ranking, .. } = self.context;
        let reactants = [self.grid.get(actor, ranking), self.grid.get(target, ranking)];
        let products = materials.products(reactants, roll);
        if materials.reports_reaction([reactants[0].material, reactants[1].material]) {
            self.events.push(Event::reaction(places, reactants, products));
        }
        for (side, &place) in places.iter().enumerate() {
            self.turn_into(place, reactants[side], products[side]);
        }
    }

    fn turn_into(&mut self, place: [i32; 2], reactant: Cell, product: Cell) {
        let Context { materials, options, ranking, .. } = self.context;
        self.presence.admit(product.material);
        self.grid.set(place, product, ranking);
        if options.has_heat()
            && let Some(heat) = self.grid.value(Plane::Heat, place)
        {
            self.grid.set_value(Plane::Heat, place, materials.product_heat(reactant, product, heat));
        }
        self.hits_at(place).has_reacted |= bit_of(place[0]);
    }

    /// The hits of the line that holds a place.
    fn hits_at(&mut self, place: [i32; 2]) -> &mut Hits {
        self.hits.at_mut(self.grid.line_index(place))
    }
}
