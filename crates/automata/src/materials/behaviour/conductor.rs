use lite_cpu::builders;

use crate::MaterialId;

/// How a material carries electricity.
///
/// Power spreads from a source through touching conductors, eight cells a step, and drains as fast once it is cut off.
/// A device is two materials that turn into each other, such as a lamp and a lit lamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conductor {
    /// 1 to 255. Power reaches `4096 / resistance` cells from its source through this material.
    pub resistance: u8,
    /// It always has power, as a battery does.
    pub is_source: bool,
    /// A bit for each of eight circuits. Two touching conductors connect only if they share one. Default: all.
    pub circuits: u8,
    /// What a cell becomes when it has power.
    pub when_live: Option<MaterialId>,
    /// What a cell becomes when it has none.
    pub when_dead: Option<MaterialId>,
}

impl Conductor {
    /// A plain conductor that connects with all others.
    #[must_use]
    pub const fn new(resistance: u8) -> Self {
        Self { resistance, is_source: false, circuits: u8::MAX, when_live: None, when_dead: None }
    }

    builders! {
        with_resistance => resistance: u8,
        with_is_source => is_source: bool,
        with_circuits => circuits: u8,
        with_when_live => when_live: Option<MaterialId>,
        with_when_dead => when_dead: Option<MaterialId>,
    }
}
