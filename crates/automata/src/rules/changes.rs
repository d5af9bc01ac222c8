//! What one cell, or one pair of cells, turns into: by age, by reaction and by heat. The steppers decide which cells
//! to ask about, and share these answers.

use super::dice::mix;
use super::{ignited_life, odds};
use crate::{Cell, MaterialId, Materials};
#[cfg(feature = "behaviours")]
use crate::{Conditions, Event, Reports};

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
            // Without a reaction, energy ignites its neighbours. Fuel catches by rules of its own.
            None if actor != target && self.of(actor).ignites_others() && !self.of(target).is_fuel() => {
                self.of(target).flammability
            }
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
            #[cfg(feature = "behaviours")]
            if reaction.keeps[side] {
                return [actor, target][side];
            }
            let lifetime = self.of(reaction.products[side]).lifetime;
            // The reaction's life applies only to products that have a lifetime at all.
            let life = if lifetime == 0 || reaction.life == 0 { lifetime } else { reaction.life };
            Cell::still(reaction.products[side], life, variants[side])
        };
        [product(0), product(1)]
    }

    /// What a reaction leaves in the heat plane, where there was `heat`.
    pub(crate) fn product_heat(&self, reactant: Cell, product: Cell, heat: u16) -> u16 {
        if product.material == reactant.material {
            return heat;
        }
        self.of(product.material).temperature.unwrap_or(self.of(reactant.material).temperature_of(heat)).0
    }

    /// What a cell and its value in the heat plane become once it has traded heat with its neighbours.
    pub(crate) fn heated(&self, cell: Cell, heat: u16) -> (Cell, u16) {
        let material = self.of(cell.material);
        let [ignites_at, hotter_at, colder_at] = material.thresholds();
        let [when_hotter, when_colder, fire] = material.heat_products();
        let [taken_in, given_off] = material.latent_heats();
        // The latent heat goes into the change, so the product starts where the change began.
        let (product, heat) = if ignites_at.is_some_and(|at| heat >= at) {
            (fire, heat)
        } else if hotter_at.is_some_and(|at| heat >= at) {
            (when_hotter, heat - taken_in)
        } else if colder_at.is_some_and(|at| heat <= at) {
            (when_colder, heat + given_off)
        } else {
            let held = material.temperature.filter(|_| material.holds_temperature);
            return (cell, held.map_or(heat, |held| held.0));
        };
        (self.turned_into(cell, product), heat)
    }
}

#[cfg(feature = "behaviours")]
impl Materials {
    /// Whether the conditions of the reaction between two cells hold. `facing` is the actor's, and `material_at` gives
    /// its neighbour on each side, or `None` beyond the world.
    pub(crate) fn conditions_hold(
        &self,
        [actor, target]: [MaterialId; 2],
        facing: usize,
        heat: impl FnOnce() -> u16,
        material_at: impl Fn(usize) -> Option<MaterialId>,
    ) -> bool {
        let conditions = self.reaction(actor, target).map_or(Conditions::NONE, |reaction| reaction.conditions);
        if conditions == Conditions::NONE {
            return true;
        }
        let Conditions { min_temperature, max_temperature, touching, direction } = conditions;
        let temperature = self.of(actor).temperature_of(heat());
        let mut other_sides = (0..super::FACINGS.len()).filter(|&side| side != facing);
        (direction.facings() >> facing) & 1 == 1
            && min_temperature.is_none_or(|min| temperature >= min)
            && max_temperature.is_none_or(|max| temperature <= max)
            && touching.is_none_or(|third| other_sides.any(|side| material_at(side) == Some(third)))
    }

    /// The event of a cell that [`heated`](Self::heated) has turned `into` another, if its material reports that.
    pub(crate) fn heat_event(&self, place: [i32; 2], from: MaterialId, into: MaterialId, heat: u16) -> Option<Event> {
        let material = self.of(from);
        let [ignites_at, ..] = material.thresholds();
        let event = match ignites_at.is_some_and(|at| heat >= at) {
            true => Event::Ignition { place, material: from },
            false => Event::PhaseChange { place, from, into },
        };
        (material.behaviour.reports == Reports::Everything && from != into).then_some(event)
    }
}

impl Materials {
    /// Whether a reaction between two materials gives an event.
    #[inline(always)]
    pub(crate) fn reports_reaction(&self, reactants: [MaterialId; 2]) -> bool {
        #[cfg(feature = "behaviours")]
        {
            let reports = reactants.map(|id| self.of(id).behaviour.reports);
            reports.contains(&Reports::Everything) || !reports.contains(&Reports::Nothing)
        }
        #[cfg(not(feature = "behaviours"))]
        {
            _ = reactants;
            true
        }
    }
}
