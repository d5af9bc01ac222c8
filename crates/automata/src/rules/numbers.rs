//! The numbers in the rules of motion, which every stepper shares. `docs/reference/sand-rules.md` explains them.

use crate::{Archetype, Material, Temperature};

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

/// The momentum of a loose cell in a blast, when there is no room to throw it.
pub(crate) const BLAST_MOMENTUM: i8 = 100;
/// What debris gains downward each step, in 256ths of a cell a step.
pub(crate) const DEBRIS_GRAVITY: i16 = 64;
/// The highest speed of debris along an axis, in the same unit.
pub(crate) const DEBRIS_TOP_SPEED: i16 = 2048;
/// How far up debris looks for air to land in.
pub(crate) const DEBRIS_CLIMB: u32 = 256;

/// A conductor that has lost its power gets this charge, and counts down from it before it can take power again.
pub(crate) const RESTING_CHARGE: u16 = 2;
/// The charge of a source of power.
pub(crate) const FULL_CHARGE: u16 = 4096 + RESTING_CHARGE + 1;

/// The life of a cell that catches fire by its flammability: 20 to 39, from the high half of `luck`.
pub(crate) const fn ignited_life(luck: u32) -> u8 {
    20 + (((luck >> 16) * 20) >> 16) as u8
}

/// The heat that passes in one step from a cell to one that it touches. Trading the two gives exactly the negative, so
/// what one gains the other loses.
#[inline(always)]
pub(crate) fn heat_flow(from: u16, to: u16, conductance: u16) -> i16 {
    let difference = from.wrapping_sub(to).cast_signed();
    let size = difference.unsigned_abs();
    let share = ((u32::from(size) * u32::from(conductance)) / 1024) as u16;
    // Rounding down alone would leave poor conductors far apart for ever. So one unit passes between any two
    // conductors that differ by a degree, which is eight units.
    let least = (size / 8).min(conductance).min(1);
    let flow = share.max(least).cast_signed();
    if difference < 0 { -flow } else { flow }
}

/// The odds of a reaction with chance 1.
pub(crate) const CERTAIN: u32 = 1 << 24;

/// A chance as odds out of [`CERTAIN`]. No chance above 0 rounds to never.
pub(crate) fn odds(chance: f32) -> u32 {
    ((chance * CERTAIN as f32) as u32).max(u32::from(chance > 0.0))
}

/// Whether a roll of 32 bits wins against odds out of [`CERTAIN`].
pub(crate) const fn beats(roll: u32, odds: u32) -> bool {
    (roll >> 8) < odds
}

/// The lowest speed that falls `max_fall` cells a step, as a cell falls a quarter of its speed, rounded up.
pub(crate) const fn top_speed(max_fall: u8) -> u8 {
    4 * max_fall - 3
}

/// One of the eight turns of the react phase. All of its actors face the same way.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    /// Right, left, up or down: an index into [`FACINGS`].
    pub(crate) facing: usize,
    /// A cell acts if its coordinate along that axis is even (0) or odd (1), so no cell is in two pairs at once.
    pub(crate) parity: usize,
}

/// The eight turns, in an order that follows from `roll`, so that no direction is always first.
pub(crate) fn reaction_turns(roll: u32) -> impl Iterator<Item = Turn> {
    (0..8).map(move |number| {
        // The XOR shuffles the turns, but keeps together the two that look at the same pairs both ways round.
        let turn = number ^ (roll as usize & 7);
        let is_backward = turn & 1;
        let pairing = (turn >> 1) & 1;
        let axis = turn >> 2;
        Turn { facing: axis * 2 + is_backward, parity: pairing ^ is_backward }
    })
}

/// The step to the neighbour that an actor faces.
pub(crate) const FACINGS: [[i32; 2]; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];

/// A material's properties as the numbers that the rules use.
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
        // Up to a friction of a half, heaps stand at 45 degrees.
        self.friction_byte().saturating_sub(128) * 2
    }

    /// In how many of 256 steps a liquid that could flow does not.
    pub(crate) fn viscosity(&self) -> u8 {
        // Even the thickest flows now and then.
        self.friction_byte().min(248)
    }

    /// The 1024ths of a difference in temperature that pass in a step. Four neighbours together take less than all.
    pub(crate) fn conductance(&self) -> u8 {
        // No conductivity above 0 rounds to an insulator.
        ((self.conductivity * 204.0) as u8).max(u8::from(self.conductivity > 0.0))
    }

    /// Its conductance in the conduct phase, which passes over the materials that soak.
    #[inline(always)]
    pub(crate) fn plain_conductance(&self) -> u8 {
        #[cfg(feature = "behaviours")]
        if self.soaks() {
            return 0;
        }
        self.conductance()
    }

    /// The latent heat of `when_hotter` and of `when_colder`, in the units of the heat plane.
    #[inline(always)]
    pub(crate) const fn latent_heats(&self) -> [u16; 2] {
        #[cfg(feature = "behaviours")]
        return [8 * self.behaviour.latent_when_hotter, 8 * self.behaviour.latent_when_colder];
        #[cfg(not(feature = "behaviours"))]
        return [0; 2];
    }

    /// The values of the heat plane at which it ignites, changes by `when_hotter` and changes by `when_colder`.
    #[inline(always)]
    pub(crate) fn thresholds(&self) -> [Option<u16>; 3] {
        let [taken_in, given_off] = self.latent_heats();
        [
            self.ignites_at.filter(|_| !self.is_fuel()).map(|at| at.0),
            self.when_hotter.map(|change| change.at.0 + taken_in),
            self.when_colder.map(|change| change.at.0 - given_off),
        ]
    }

    /// The lowest and the highest temperature that it can have. What the heat plane holds beyond them is latent heat.
    #[inline(always)]
    pub(crate) fn temperature_range(&self) -> [u16; 2] {
        let [taken_in, given_off] = self.latent_heats();
        [
            self.when_colder.filter(|_| given_off != 0).map_or(Temperature::MIN.0, |change| change.at.0),
            self.when_hotter.filter(|_| taken_in != 0).map_or(Temperature::MAX.0, |change| change.at.0),
        ]
    }

    /// The temperature of a cell that has this value in the heat plane.
    #[inline(always)]
    pub(crate) fn temperature_of(&self, heat: u16) -> Temperature {
        let [coldest, hottest] = self.temperature_range();
        Temperature(if cfg!(feature = "behaviours") { heat.max(coldest).min(hottest) } else { heat })
    }

    /// Whether the lives of its cells stay as they are in a step.
    #[cfg(feature = "behaviours")]
    pub(crate) fn pauses_at(&self, tick: u64) -> bool {
        !(tick as u32).is_multiple_of(self.behaviour.steps_per_life.into())
    }

    /// The least power of an explosion that breaks it.
    pub(crate) fn blast_strength(&self) -> f32 {
        self.strength.unwrap_or(self.density / 2000.0)
    }
}
