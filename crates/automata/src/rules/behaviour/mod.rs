//! What all steppers share of the rules for [behaviours](crate::Behaviour).
//!
//! Each rule here *gathers*: it works out one cell from that cell and its neighbours as they were before the phase. So
//! a stepper may take the cells in any order, as long as it holds back what it writes.

mod act;
#[cfg(feature = "electricity")]
mod circuit;
mod habits;
mod soak;

#[cfg(feature = "lifelike")]
pub(crate) use self::act::TONGUE_BITS;
pub(crate) use self::act::{ActDice, Acted, FLARES, FLARING_LIFE, IGNITION_MARGIN, Neighbour, act};
#[cfg(feature = "electricity")]
pub(crate) use self::circuit::{CIRCUIT_PASSES, next_charge};
pub(crate) use self::habits::HabitTable;
pub use self::habits::{Habits, kind};
pub(crate) use self::soak::{Soaker, soaked};
