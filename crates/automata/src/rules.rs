//! The numbers in the rules of motion, which every stepper shares. `docs/automata-rules.md` explains them.

use crate::{Archetype, Material};

/// Names the rules of the simulation. A world gives the same cells on every build with the same version.
pub const RULES_VERSION: u32 = 1;

/// The least speed of a liquid that has room to fall, so that it closes the holes that flowing leaves.
pub(crate) const LIQUID_START_SPEED: u8 = 5;
/// The speed of a cell that touches gas below it: slow, but not at rest.
pub(crate) const SPEED_IN_GAS: u8 = 1;
/// A cell that stops from this speed or more gains sideways momentum.
pub(crate) const SPLASH_SPEED: u8 = 8;
/// Extra momentum for the top grain of a cliff, which carries a pour clear of its own pile.
pub(crate) const CLIFF_TOP_KICK: u8 = 64;
/// How far along its row a liquid feels pressure or sees a drop.
pub(crate) const REACH: usize = 256;

/// The shortest life of a cell that catches fire by its flammability.
pub(crate) const IGNITED_LIFE: u8 = 20;
/// How many different lives such a cell can get.
pub(crate) const IGNITED_LIFE_SPREAD: u32 = 20;

/// The odds of a reaction with chance 1.
pub(crate) const CERTAIN: u32 = 1 << 24;

/// A chance as odds out of [`CERTAIN`]. No chance above 0 rounds to never.
pub(crate) fn odds(chance: f32) -> u32 {
    ((chance * CERTAIN as f32) as u32).max(u32::from(chance > 0.0))
}

pub(crate) const fn beats(roll: u32, odds: u32) -> bool {
    roll >> 8 < odds
}

/// The highest speed that falls `max_fall` cells a step.
pub(crate) const fn top_speed(max_fall: u8) -> u8 {
    4 * max_fall - 3
}

/// The order of the eight turns of the react phase, as each turn's `(facing, parity)`.
///
/// An actor faces right, left, up or down (0 to 3). It takes the turn if its coordinate along that axis has the
/// parity, so no cell is in two pairs at once. Neighbouring turns are the same pairs the other way round.
pub(crate) fn reaction_turns(roll: u32) -> impl Iterator<Item = (usize, usize)> {
    (0..8).map(move |turn| {
        let turn = turn ^ (roll as usize & 7);
        let (backward, pairing, axis) = (turn & 1, turn >> 1 & 1, turn >> 2);
        (axis * 2 + backward, pairing ^ backward)
    })
}

/// The step to the neighbour that an actor faces.
pub(crate) const FACINGS: [[i32; 2]; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];

/// A material's friction and dispersion as the integers that motion uses.
impl Material {
    fn friction_byte(&self) -> u8 {
        (self.friction * 255.0) as u8
    }

    /// The momentum that one sideways move uses up.
    pub(crate) fn drag(&self) -> u8 {
        if self.archetype == Archetype::Gas { 1 } else { 2 + self.friction_byte() / 8 }
    }

    /// In how many of 256 places a grain needs a drop of two cells to slide.
    pub(crate) fn grip(&self) -> u8 {
        self.friction_byte().saturating_sub(128) * 2
    }

    /// In how many of 256 steps a liquid that could flow does not.
    pub(crate) fn viscosity(&self) -> u8 {
        self.friction_byte().min(248)
    }
}
