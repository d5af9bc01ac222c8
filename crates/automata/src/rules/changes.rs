//! What one cell, or one pair of cells, turns into: by age, by reaction and by heat. The steppers decide which cells
//! to ask about, and share these answers.

use super::dice::mix;
use super::{ignited_life, odds};
use crate::{Archetype, Cell, MaterialId, Materials, Temperature, Transition};

impl Materials {
    /// A cell of `product` in the place of `old`: at rest, with its full life, and of the same shade.
    pub(crate) fn turned_into(&self, old: Cell, product: MaterialId) -> Cell {
        Cell::still(product, self.of(product).lifetime, old.variant())
    }

    /// What a cell becomes when its life ends.
    pub(crate) fn decayed(&self, cell: Cell) -> Cell {
        self.turned_into(cell, self.of(cell.material).decays_into)
    }

    /// The odds, out of [`CERTAIN`](super::CERTAIN), that `actor` acts on a `target` that it touches.
    pub(crate) fn odds(&self, actor: MaterialId, target: MaterialId) -> u32 {
        odds(match self.reaction(actor, target) {
            Some(reaction) => reaction.chance,
            // Without a reaction, energy ignites its neighbours.
            None if actor != target && self.of(actor).archetype == Archetype::Energy => self.of(target).flammability,
            None => 0.0,
        })
    }

    /// What an actor and its target become. `roll` is the one that beat the odds.
    pub(crate) fn products(&self, [actor, target]: [Cell; 2], roll: u32) -> [Cell; 2] {
        // A roll that beat low odds is small, so it is mixed again before its bits are used.
        let luck = mix(roll);
        let variants = [luck as u8, (luck >> 3) as u8];
        let Some(reaction) = self.reaction(actor.material, target.material) else {
            // Ignition: the energy stays, and the target becomes more of it.
            return [actor, Cell::still(actor.material, ignited_life(luck), variants[1])];
        };
        let product = |side: usize| {
            let lifetime = self.of(reaction.products[side]).lifetime;
            // The reaction's life applies only to products that have a lifetime at all.
            let life = if lifetime == 0 || reaction.life == 0 { lifetime } else { reaction.life };
            Cell::still(reaction.products[side], life, variants[side])
        };
        [product(0), product(1)]
    }

    /// The temperature that a reaction gives a cell, or `None` if the cell keeps the one that it had.
    pub(crate) fn product_temperature(&self, reactant: Cell, product: Cell) -> Option<Temperature> {
        if product.material == reactant.material { None } else { self.of(product.material).temperature }
    }

    /// What a cell and its temperature become once it has traded heat with its neighbours.
    pub(crate) fn heated(&self, cell: Cell, temperature: Temperature) -> (Cell, Temperature) {
        let material = self.of(cell.material);
        let ignites = material.ignites_at.filter(|&at| temperature >= at).map(|_| MaterialId::FIRE);
        let when_hotter = material.when_hotter.filter(|change| temperature >= change.at);
        let when_colder = material.when_colder.filter(|change| temperature <= change.at);
        let changes_into = when_hotter.or(when_colder).map(|Transition { into, .. }| into);
        if let Some(product) = ignites.or(changes_into) {
            return (self.turned_into(cell, product), temperature);
        }
        let held = material.temperature.filter(|_| material.holds_temperature);
        (cell, held.unwrap_or(temperature))
    }
}
