//! The reactions of the lifelike base.

use super::{
    CHARCOAL, CLEAN_FLAME, CLOSED_RELAY, COIL, DRAIN, IDLE_INVERTER, INVERTER, LEAVES, LIVE_COIL, LIVE_SPARK_PLUG,
    MOLTEN_WAX, RELAY, SPARK, SPRING,
};
use crate::standard::{BRINE, EMBER, STEAM, TORCH};
use crate::{Archetype, MaterialId as M, Materials, Reaction};

/// The actor stays exactly as it is, and turns the target into something.
const fn turns(actor: M, target: M, into: M, chance: f32) -> Reaction {
    Reaction::new([actor, target], [actor, into]).with_keeps([true, false]).with_chance(chance)
}

const OWN: &[Reaction] = &[
    Reaction::new([M::FIRE, M::WATER], [M::AIR, STEAM]).with_chance(0.1),
    Reaction::new([M::FIRE, BRINE], [M::AIR, STEAM]).with_chance(0.1),
    Reaction::new([EMBER, M::WATER], [CHARCOAL, STEAM]),
    Reaction::new([EMBER, BRINE], [CHARCOAL, STEAM]),
    Reaction::new([M::ACID, LEAVES], [M::SMOKE, M::AIR]).with_chance(0.3),
    turns(TORCH, M::AIR, CLEAN_FLAME, 0.3),
    turns(SPRING, M::AIR, M::WATER, 0.25),
    turns(LIVE_SPARK_PLUG, M::AIR, SPARK, 0.5),
    turns(LIVE_COIL, RELAY, CLOSED_RELAY, 1.0),
    turns(COIL, CLOSED_RELAY, RELAY, 1.0),
    turns(LIVE_COIL, INVERTER, IDLE_INVERTER, 1.0),
    turns(COIL, IDLE_INVERTER, INVERTER, 1.0),
];

pub(super) fn all(standard: &Materials) -> impl Iterator<Item = Reaction> {
    // Fuel now burns by rules of its own, so the standard pack's ways of lighting it go. So do those of fire and embers,
    // which no longer stay in place.
    let is_outdated = |reaction: &Reaction| {
        let actor = reaction.reactants[0];
        let lights_fuel = reaction.products[1] == M::FIRE || reaction.products[1] == EMBER;
        lights_fuel || actor == M::FIRE || actor == EMBER
    };
    let kept = standard.reactions().iter().copied().filter(move |reaction| !is_outdated(reaction));
    let liquids = standard.iter().filter(|(_, it)| it.archetype == Archetype::Liquid).map(|(id, _)| id);
    let draining = liquids.chain([MOLTEN_WAX]).map(|liquid| turns(DRAIN, liquid, M::AIR, 1.0));
    kept.chain(OWN.iter().copied()).chain(draining)
}
