//! The phases of a step, and how far each one wakes.
//!
//! The reference stepper looks at every cell. The others look only near a recent change, and learn here how near. A
//! rule that reads further than its phase declares will miss cells that sleep, which the equality tests show.

use super::REACH;

/// A pass over the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Power spreads through conductors.
    Circuit,
    /// Lifelike liquid moves.
    Waves,
    /// Heat passes to and from the cells that have a capacity or latent heat.
    Soak,
    /// Fuel burns, devices switch and conveyors push.
    Act,
    /// The field of air moves.
    Air,
    /// The wind carries gas and light powder.
    Blow,
    /// Cells age, and then fall or sink.
    Fall,
    /// Cells slide and flow sideways.
    Spread,
    /// Touching cells react.
    React,
    /// Touching cells trade heat.
    Conduct,
}

/// How far from a changed cell a phase may find new work, in cells. It mirrors what the rule reads: a rule that looks
/// two cells down wakes two cells up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wakes {
    /// Rows under the change; less than 64.
    pub below: u32,
    /// Rows over the change; less than 64.
    pub above: u32,
    /// Columns to either side.
    pub sideways: u32,
    /// Whether it wakes the whole rectangle, or only the change's own row and column.
    pub diagonally: bool,
}

impl Phase {
    /// Every phase, in the order of a step.
    pub const ALL: [Self; 10] = [
        Self::Circuit,
        Self::Waves,
        Self::Soak,
        Self::Act,
        Self::Air,
        Self::Blow,
        Self::Fall,
        Self::Spread,
        Self::React,
        Self::Conduct,
    ];

    /// How far it wakes.
    pub const fn wakes(self) -> Wakes {
        match self {
            // A change frees the cell that rests on it. If that one moves, the sweep goes on upward by itself.
            Self::Fall => Wakes { below: 0, above: 1, sideways: 0, diagonally: false },
            // A grain looks two rows down for a cliff, and a liquid one row up for pressure and far along its row.
            Self::Spread => Wakes { below: 1, above: 2, sideways: REACH as u32, diagonally: true },
            // For waves this is how far a change is noticed. The field then keeps its own chunks awake.
            Self::Waves | Self::Blow | Self::Soak | Self::React | Self::Conduct => {
                Wakes { below: 1, above: 1, sideways: 1, diagonally: false }
            }
            // Fuel looks for air on both sides of a flame.
            Self::Act => Wakes { below: 1, above: 1, sideways: 1, diagonally: true },
            // Power moves by one cell in each of eight passes.
            Self::Circuit => Wakes { below: 8, above: 8, sideways: 8, diagonally: true },
            // Sound crosses less than a chunk in a step.
            Self::Air => Wakes { below: 32, above: 32, sideways: 32, diagonally: true },
        }
    }
}
