//! The base of materials for a lifelike world: the [standard pack](crate::standard) under the same ids, and the
//! materials that are named here.
//!
//! Fire is a flame that rises, and wood, oil and the like are [fuels](crate::Fuel). Water has latent heat, and metal
//! carries electricity. It all needs the [lifelike options](crate::WorldOptions::lifelike).
//!
//! [`Materials::lifelike`] lists every material and reaction.
//!
//! # Circuits
//!
//! Power reaches 4,096 cells through wire or metal, 256 through brine and 32 through water. A steady circuit sleeps.
//!
//! | to build | join |
//! |---|---|
//! | a light, a stove, an igniter | a wire to a lamp, a heater or a spark plug |
//! | a NOT gate | the input to a coil, and the output to an inverter that touches the coil |
//! | an AND gate | one input to a coil, and the other through a relay that touches the coil |
//! | a clock | an inverter's output to its own coil. Each 4 cells of the loop add a step to the period |
//!
//! Each cell of an inverter or a relay must touch the coil. The input wire must touch only the coil.
//!
//! # Heat
//!
//! Water takes four times as much heat as air or stone for a degree, and metal twice as much. At 100 °C water takes in
//! a further 300 degrees' worth before it boils, and at 0 °C it gives off 80 before it freezes. So a kettle stays at
//! 100 °C until it is dry. A change of phase keeps the energy exactly if both phases have the same capacity.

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
    ///
    #[doc = include_str!("../catalogue/lifelike.md")]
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
