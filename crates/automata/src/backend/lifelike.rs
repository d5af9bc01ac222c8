//! What a stepper of its own needs of behaviours, air and electricity.

pub use crate::edits::explosives::BLASTS_PER_STEP;
pub use crate::edits::wind::{air_speed, nodes_in, wind_at};
pub use crate::rules::air::Node;
use crate::rules::behaviour::{CIRCUIT_PASSES, FLARING_LIFE, IGNITION_MARGIN, TONGUE_BITS};
pub use crate::rules::behaviour::{Habits, kind};
use crate::rules::dice::Purpose;
use crate::{Direction, Explosion, Material, MaterialId, Materials, World, rules};

/// The numbers in their rules, by the names that shaders know them by.
pub const LIFELIKE_NUMBERS: &[(&str, u32)] = &[
    ("RESTING_CHARGE", rules::RESTING_CHARGE as u32),
    ("FULL_CHARGE", rules::FULL_CHARGE as u32),
    ("CIRCUIT_PASSES", CIRCUIT_PASSES),
    ("IGNITION_MARGIN", IGNITION_MARGIN as u32),
    ("FLARING_LIFE", FLARING_LIFE as u32),
    ("TONGUE_BITS", TONGUE_BITS),
    ("BLASTS_PER_STEP", BLASTS_PER_STEP as u32),
    ("MAX_SHIELDED_RADIUS", Explosion::MAX_SHIELDED_RADIUS),
    ("FOR_BLOW", Purpose::Blow as u32),
    ("FOR_FLARE", Purpose::Flare as u32),
    ("FOR_ACT", Purpose::Act as u32),
];

/// Likewise those of the air.
pub const AIR_NUMBERS: &[(&str, i32)] = rules::air::NUMBERS;

pub fn has_behaviours(materials: &Materials) -> bool {
    materials.has_behaviours()
}

pub fn passes_air(material: &Material) -> bool {
    material.passes_air()
}

pub fn reports_reaction(materials: &Materials, reactants: [MaterialId; 2]) -> bool {
    materials.reports_reaction(reactants)
}

/// The values of the heat plane at which a material ignites, changes by `when_hotter` and changes by `when_colder`.
pub fn thresholds(material: &Material) -> [Option<u16>; 3] {
    material.thresholds()
}

/// A bit for each facing that it allows: right, left, up and down.
pub fn facings(direction: Direction) -> u8 {
    direction.facings()
}

/// The world must have air.
pub fn air(world: &World, node: [i32; 2]) -> Node {
    world.storage.grid.air.get(node)
}

pub fn set_air(world: &mut World, node: [i32; 2], numbers: Node) {
    world.storage.set_air(node, numbers);
}

/// Sets the prevailing wind as the field counts it, and wakes nothing.
pub fn set_prevailing(world: &mut World, speed: i16) {
    world.storage.grid.air.prevailing = speed;
}

/// [`World::units`] for a world of these options at this offset.
pub fn units(options: &crate::WorldOptions, offset: [i32; 2]) -> crate::Units {
    crate::Units::new(options, offset)
}
