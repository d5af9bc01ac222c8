//! Electricity. A conductor's charge is that of its best neighbour less its own resistance, so it falls with the
//! distance from a source.
//!
//! Left at that, two cells that were cut off would feed each other for thousands of passes. So a cell whose supply has
//! weakened drops out at once, and rests while its neighbours do the same. Power then drains as fast as it came.

use super::Habits;
use super::kind::IS_SOURCE;
use crate::rules::{FACINGS, FULL_CHARGE, RESTING_CHARGE};

/// The passes in a step. Power moves by one cell in each.
pub(crate) const CIRCUIT_PASSES: u32 = 8;

/// A cell's charge after a pass. `look` gives the circuits and the charge of its neighbour at an offset.
#[inline(always)]
pub(crate) fn next_charge(habits: &Habits, charge: u16, look: impl Fn([i32; 2]) -> (u8, u16)) -> u16 {
    if habits.resistance == 0 {
        return 0;
    }
    if habits.is(IS_SOURCE) {
        return FULL_CHARGE;
    }
    if (1..=RESTING_CHARGE).contains(&charge) {
        return charge - 1;
    }
    let mut best = 0;
    for (circuits, other_charge) in FACINGS.into_iter().map(look) {
        if circuits & habits.circuits != 0 {
            best = best.max(other_charge);
        }
    }
    let supply = best.saturating_sub(habits.resistance.into());
    match () {
        () if supply < charge => RESTING_CHARGE,
        () if supply > RESTING_CHARGE => supply,
        () => 0,
    }
}
