//! The reactions of the lifelike base.

use super::{
    BURNING_FUSE, CHARCOAL, CLEAN_FLAME, CLOSED_RELAY, COIL, IDLE_INVERTER, INVERTER, LIVE_COIL, LIVE_SPARK_PLUG,
    RELAY, SPARK, SPRING,
};
use crate::standard::{BRINE, EMBER, STEAM, TORCH};
use crate::{MaterialId as M, Materials, Reaction};

/// The actor stays exactly as it is, and turns the target into something.
const fn turns(actor: M, target: M, into: M, chance: f32) -> Reaction {
    Reaction::new([actor, target], [actor, into]).with_keeps([true, false]).with_chance(chance)
}

const OWN: &[Reaction] = &[
    Reaction::new([M::FIRE, M::WATER], [M::AIR, STEAM]).with_chance(0.1),
    Reaction::new([M::FIRE, BRINE], [M::AIR, STEAM]).with_chance(0.1),
    Reaction::new([EMBER, M::WATER], [CHARCOAL, STEAM]),
    Reaction::new([EMBER, BRINE], [CHARCOAL, STEAM]),
    turns(TORCH, M::AIR, CLEAN_FLAME, 0.3),
    turns(SPRING, M::AIR, M::WATER, 0.25),
    turns(LIVE_SPARK_PLUG, M::AIR, SPARK, 0.5),
    turns(BURNING_FUSE, M::AIR, SPARK, 0.15),
    turns(LIVE_COIL, RELAY, CLOSED_RELAY, 1.0),
    turns(COIL, CLOSED_RELAY, RELAY, 1.0),
    turns(LIVE_COIL, INVERTER, IDLE_INVERTER, 1.0),
    turns(COIL, IDLE_INVERTER, INVERTER, 1.0),
];

pub(super) fn all(standard: &Materials) -> impl Iterator<Item = Reaction> {
    // Fuel now burns by rules of its own, so the standard pack's ways of lighting it go. So do those of fire and embers,
    // which no longer stay in place. Those of acid are now wildcards.
    let is_outdated = |reaction: &Reaction| {
        let actor = reaction.reactants[0];
        let lights_fuel = reaction.products[1] == M::FIRE || reaction.products[1] == EMBER;
        lights_fuel || actor == M::FIRE || actor == EMBER || actor == M::ACID
    };
    let kept = standard.reactions().iter().copied().filter(move |reaction| !is_outdated(reaction));
    kept.chain(OWN.iter().copied())
}
