//! The base of materials for a lifelike world: the [standard pack](crate::standard) under the same ids, and the
//! materials that are named here.
//!
//! Fire is a flame that rises, and wood, oil and the like are [fuels](crate::Fuel). Water has latent heat, and metal
//! carries electricity. It all needs the [lifelike options](crate::WorldOptions::lifelike).

mod added;
mod changed;
mod labels;
mod reactions;

pub use self::added::*;
use crate::standard::{at, celsius, light, pack};
use crate::{Behaviour, Materials};

/// What a behaviour is built on.
const PLAIN: Behaviour = Behaviour::NONE;

/// Water in any of its phases. They share one capacity, so that a change between them keeps the energy exactly.
const WATERY: Behaviour = PLAIN.with_heat_capacity(4);
/// Latent heats, in degrees. That of melting is water's own. That of boiling is 540 in nature, but steam gives it off by
/// counting down from 100 °C, and has room for only 373.
const MELTING: u16 = 80;
const BOILING: u16 = 300;

/// From the tip of a flame to its root.
const FLAME_COLORS: [u32; 5] = [0x7A1E10FF, 0xD8380FFF, 0xFF7A14FF, 0xFFBE3AFF, 0xFFF0A0FF];

impl Materials {
    /// The [lifelike base](crate::lifelike).
    #[must_use]
    pub fn lifelike() -> Self {
        let standard = Self::standard();
        let mut materials = Self::NONE;
        for (id, material) in standard.iter() {
            materials.put(id, labels::labelled(id, changed::lifelike_form(id, material.clone())));
        }
        added::MATERIALS.iter().cloned().for_each(|(id, material)| materials.put(id, labels::labelled(id, material)));
        reactions::all(&standard).for_each(|reaction| materials.insert_reaction(reaction));
        materials.edit_in_bulk(|_, wildcards| wildcards.extend(labels::wildcards()));
        materials
    }
}
