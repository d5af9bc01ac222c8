//! What bodies need to know of blasts and behaviours. Without the feature `behaviours` each answer is a constant, so
//! the physics crate needs no such feature of its own, and its code for them drops out.
#![cfg_attr(not(feature = "behaviours"), allow(unused_variables, reason = "the answers are constants"))]

use crate::{Blast, Explosion, Material, MaterialId, World};

/// Whether this build has the feature `behaviours`.
pub const HAS_BEHAVIOURS: bool = cfg!(feature = "behaviours");

/// The blasts of the explosives that went off in the last `update`, or in the last `step` if that came later. Unlike
/// events, none is ever left out. A world that was just restored or loaded has none.
pub fn latest_blasts(world: &World) -> &[Blast] {
    #[cfg(feature = "behaviours")]
    return &world.latest_blasts.items;
    #[cfg(not(feature = "behaviours"))]
    &[]
}

/// Whether an explosion would be shielded in this world.
pub fn would_be_shielded(world: &World, explosion: &Explosion) -> bool {
    #[cfg(feature = "behaviours")]
    return explosion.is_shielded || world.options.shielded_blasts;
    #[cfg(not(feature = "behaviours"))]
    false
}

/// `World::is_shielded`, where the cells for which `is_ignored` holds shield nothing.
pub fn is_shielded_except(
    world: &World,
    blast: &Blast,
    point: [f32; 2],
    is_ignored: impl Fn([i32; 2]) -> bool,
) -> bool {
    #[cfg(feature = "behaviours")]
    return world.is_shielded_except(blast, point, is_ignored);
    #[cfg(not(feature = "behaviours"))]
    false
}

/// The cells a step by which a material moves what is on it to the right.
#[inline]
pub fn conveyor(material: &Material) -> f32 {
    #[cfg(feature = "behaviours")]
    return material.behaviour.conveyor;
    #[cfg(not(feature = "behaviours"))]
    0.0
}

/// Whether any cell of the world may be a conveyor.
#[inline(always)]
pub fn has_conveyors(world: &World) -> bool {
    let is_conveyor = |id| world.storage.presence.contains(id) && conveyor(world.materials.of(id)) != 0.0;
    HAS_BEHAVIOURS && (0..=u8::MAX).map(MaterialId).any(is_conveyor)
}
