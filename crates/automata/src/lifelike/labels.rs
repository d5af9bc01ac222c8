//! The tags and symbols of the lifelike base, and the wildcards that go by them.

use super::*;
use crate::standard::*;
use crate::{Archetype, Material, MaterialId as M, Wildcard};

const TAGS: &[(&str, &[M])] = &[
    ("acid", &[M::ACID]),
    ("metal", &[METAL]),
    ("plant", &[PLANT, LEAVES]),
    ("rock", &[M::STONE]),
    ("sand", &[M::SAND]),
    ("soil", &[GRAVEL, DIRT]),
    ("wood", &[WOOD]),
];

/// Scenes are stored with these, so none can ever change. The digits are left for a game's own materials. Flames have
/// none, and are written as `f`.
#[rustfmt::skip]
const SYMBOLS: &[(M, char)] = &[
    // The ground.
    (GRAVEL, 'g'), (DIRT, 'd'), (MUD, 'D'), (OBSIDIAN, 'B'), (LAVA, 'l'), (DUST, '`'), (SALT, 'y'),
    (GLASS, 'G'), (MOLTEN_GLASS, 'j'), (METAL, 'm'), (MOLTEN_METAL, 'M'), (RUST, 'u'),
    // Water and gas.
    (STEAM, 'v'), (ICE, 'i'), (SNOW, 'n'), (BRINE, 'b'), (SALT_ICE, 'I'), (METHANE, 'h'), (CARBON_DIOXIDE, 'z'),
    // What grows and burns.
    (WOOD, 't'), (LEAVES, '%'), (PLANT, 'P'), (SEED, ';'), (SAWDUST, ':'), (COAL, 'c'), (CHARCOAL, 'C'), (EMBER, 'e'),
    (ASH, ','), (TORCH, 'T'), (WICK, '!'), (WAX, 'x'), (MOLTEN_WAX, 'X'),
    (GUNPOWDER, 'p'), (FUSE, '~'), (BURNING_FUSE, '{'), (KEG, 'Q'), (BLAST, '*'), (BIG_BLAST, '@'),
    // Machines.
    (SPRING, '$'), (DRAIN, '_'), (FAN_RIGHT, '>'), (FAN_LEFT, '<'), (FAN_UP, '^'),
    (CONVEYOR_RIGHT, ')'), (CONVEYOR_LEFT, '('),
    // Circuits.
    (BATTERY, '+'), (WIRE, '-'), (LIVE_WIRE, '='), (OPEN_SWITCH, '/'), (CLOSED_SWITCH, '|'),
    (LAMP, 'L'), (LIT_LAMP, 'J'), (HEATER, 'H'), (HOT_HEATER, 'E'), (SPARK_PLUG, 'Y'), (LIVE_SPARK_PLUG, 'Z'),
    (COIL, '&'), (LIVE_COIL, 'q'), (RELAY, '['), (CLOSED_RELAY, ']'), (INVERTER, 'N'), (IDLE_INVERTER, 'V'),
];

pub(super) fn labelled(id: M, material: Material) -> Material {
    let symbol = SYMBOLS.iter().find(|(holder, _)| *holder == id).map(|&(_, symbol)| symbol);
    let tags = TAGS.iter().filter(|(_, holders)| holders.contains(&id));
    tags.fold(material.with_symbol(symbol), |material, &(tag, _)| material.with_tag(tag))
}

/// Acid does what it does in the standard pack.
pub(super) fn wildcards() -> [Wildcard; 8] {
    let dissolves = |tag, chance| Wildcard::new("acid", tag, [Some(M::SMOKE), Some(M::AIR)]).with_chance(chance);
    [
        Wildcard::new(DRAIN, Archetype::Liquid, [None, Some(M::AIR)]),
        Wildcard::new("acid", M::WATER, [Some(M::WATER); 2]).with_chance(0.05),
        Wildcard::new("acid", "metal", [Some(METHANE), Some(RUST)]).with_chance(0.05),
        dissolves("rock", 0.2).with_life(60),
        dissolves("sand", 0.25).with_life(60),
        dissolves("soil", 0.25),
        dissolves("wood", 0.1),
        dissolves("plant", 0.3),
    ]
}
