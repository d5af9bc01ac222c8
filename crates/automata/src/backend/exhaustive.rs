//! Twins of the public enums that are not `#[non_exhaustive]`.
//!
//! Another crate's match on [`crate::Archetype`] needs a `_` arm, which would swallow a new variant in silence. A
//! match on its twin needs none, so it stops compiling until it handles the new variant.

use crate::{Blast, MaterialId};

/// The twin of [`crate::Archetype`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Archetype {
    Empty,
    Solid,
    Powder,
    Liquid,
    Gas,
    Energy,
}

/// Every public archetype, for tests that try each.
pub const ARCHETYPES: &[crate::Archetype] = &crate::Archetype::ALL;

impl Archetype {
    #[inline]
    pub const fn of(archetype: crate::Archetype) -> Self {
        match archetype {
            crate::Archetype::Empty => Self::Empty,
            crate::Archetype::Solid => Self::Solid,
            crate::Archetype::Powder => Self::Powder,
            crate::Archetype::Liquid => Self::Liquid,
            crate::Archetype::Gas => Self::Gas,
            crate::Archetype::Energy => Self::Energy,
        }
    }
}

/// The twin of [`crate::Event`]. Other crates can also build one, which they cannot do with the public type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Reaction {
        places: [[i32; 2]; 2],
        reactants: [MaterialId; 2],
        products: [MaterialId; 2],
    },
    Explosion {
        center: [f32; 2],
        radius: f32,
        power: f32,
        carved: u32,
        thrown: u32,
        ignited: u32,
        is_shielded: bool,
        cause: Option<MaterialId>,
    },
    Ignition {
        place: [i32; 2],
        material: MaterialId,
    },
    PhaseChange {
        place: [i32; 2],
        from: MaterialId,
        into: MaterialId,
    },
}

impl Event {
    #[inline]
    pub const fn of(event: crate::Event) -> Self {
        match event {
            crate::Event::Reaction { places, reactants, products } => Self::Reaction { places, reactants, products },
            crate::Event::Ignition { place, material } => Self::Ignition { place, material },
            crate::Event::PhaseChange { place, from, into } => Self::PhaseChange { place, from, into },
            crate::Event::Explosion(Blast { center, radius, power, carved, thrown, ignited, is_shielded, cause }) => {
                Self::Explosion { center, radius, power, carved, thrown, ignited, is_shielded, cause }
            }
        }
    }

    #[inline]
    pub const fn to_public(self) -> crate::Event {
        match self {
            Self::Reaction { places, reactants, products } => crate::Event::Reaction { places, reactants, products },
            Self::Ignition { place, material } => crate::Event::Ignition { place, material },
            Self::PhaseChange { place, from, into } => crate::Event::PhaseChange { place, from, into },
            Self::Explosion { center, radius, power, carved, thrown, ignited, is_shielded, cause } => {
                crate::Event::Explosion(Blast { center, radius, power, carved, thrown, ignited, is_shielded, cause })
            }
        }
    }
}
