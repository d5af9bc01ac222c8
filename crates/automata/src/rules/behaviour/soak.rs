//! The trade of heat where a cell has a heat capacity above 1, or latent heat. It costs more than plain conduction, so
//! it is a phase of its own, which other pairs take no part in.
//!
//! Capacities are powers of two. The cell with the larger one changes by a whole number of units, and the other by that
//! many times the ratio, so energy is kept exactly.

use super::Habits;
use super::kind::SOAKS;
use crate::Temperature;

/// What a cell shows to a neighbour. All are 16 bits wide, so that a row of them is worked out in vectors.
#[derive(Clone, Copy)]
pub(crate) struct Soaker {
    pub(crate) temperature: u16,
    /// Its conductance in the high byte, then 4 if it soaks, and the power of two of its capacity in the low two bits.
    pub(crate) nature: u16,
}

impl Soaker {
    /// The walls round the world do not conduct.
    pub(crate) const WALL: Self = Self { temperature: 0, nature: 0 };

    #[inline(always)]
    pub(crate) fn new(habits: &Habits, heat: u16) -> Self {
        Self { temperature: habits.temperature(heat), nature: Self::nature_of(habits) }
    }

    #[inline(always)]
    pub(crate) fn nature_of(habits: &Habits) -> u16 {
        u16::from_le_bytes([habits.capacity_power | (u8::from(habits.is(SOAKS)) << 2), habits.conductance])
    }

    /// What it gains from a neighbour in a step. Nothing here overflows; the wrapping forms only keep checks out of
    /// the loop.
    #[inline(always)]
    fn gain_from(self, other: Self) -> i16 {
        let either_soaks = (self.nature | other.nature) & 4 != 0;
        let conductance = if either_soaks { self.nature.min(other.nature) >> 8 } else { 0 };
        let own_power = self.nature & 3;
        let other_power = other.nature & 3;
        let gap = own_power.abs_diff(other_power);
        let difference = self.temperature.abs_diff(other.temperature);

        // 1. The change to the cell of the larger capacity. Vectors cannot shift each lane by its own count, so each
        // bit of the count picks a shift.
        let halved = if gap & 1 != 0 { difference >> 1 } else { difference };
        let scaled = if gap & 2 != 0 { halved >> 2 } else { halved };
        let share = (u32::from(scaled).wrapping_mul(u32::from(conductance << 6)) >> 16) as u16;
        // As in plain conduction one unit always passes, but only while four of them cannot overshoot.
        let least = (difference >> 3).min(scaled >> 2).min(conductance).min(1);
        let change = share.max(least);

        // 2. The other cell changes by more.
        let excess = other_power.saturating_sub(own_power);
        let doubled = if excess & 1 != 0 { change << 1 } else { change };
        let gain = (if excess & 2 != 0 { doubled << 2 } else { doubled }).cast_signed();
        if other.temperature < self.temperature { gain.wrapping_neg() } else { gain }
    }
}

/// A cell's value in the heat plane, once it has traded with its four neighbours.
#[inline(always)]
pub(crate) fn soaked(heat: u16, own: Soaker, [right, left, above, below]: [Soaker; 4]) -> u16 {
    let sideways = own.gain_from(right).wrapping_add(own.gain_from(left));
    let upright = own.gain_from(above).wrapping_add(own.gain_from(below));
    // Only latent heat that reaches the very end of the range can meet these limits.
    const { assert!(Temperature::MAX.0 == i16::MAX as u16) };
    heat.cast_signed().saturating_add(sideways.wrapping_add(upright)).max(0).cast_unsigned()
}
