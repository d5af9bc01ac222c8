use lite_cpu::builders;

use crate::MaterialId;

/// What two touching cells can turn into. There is one reaction for each ordered pair of materials.
///
/// ```
/// use lite_automata::{MaterialId as M, Reaction};
///
/// // One step in ten, water that touches acid boils away and leaves the acid.
/// let fizz = Reaction::new([M::WATER, M::ACID], [M::SMOKE, M::ACID]).with_chance(0.1);
/// # assert_eq!(fizz.life, 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reaction {
    /// The actor, which cannot be air, and the target.
    pub reactants: [MaterialId; 2],
    /// What the actor and the target become. Both start at rest.
    pub products: [MaterialId; 2],
    /// 0 to 1: the chance a step for each touching pair. 1 is certain, and anything above 0 can happen.
    pub chance: f32,
    /// The life that the products start with, if they have a lifetime. With 0, each gets its material's full lifetime.
    pub life: u8,
    /// For the actor and the target: whether the cell is left untouched, with its life and motion. If so, its entry in
    /// `products` must be its own material.
    #[cfg(feature = "behaviours")]
    pub keeps: [bool; 2],
    /// What else it needs.
    #[cfg(feature = "behaviours")]
    pub conditions: crate::Conditions,
}

impl Reaction {
    /// A reaction with a chance of 1. `reactants[0]` becomes `products[0]`, and `reactants[1]` becomes `products[1]`.
    #[must_use]
    pub const fn new(reactants: [MaterialId; 2], products: [MaterialId; 2]) -> Self {
        Self {
            reactants,
            products,
            chance: 1.0,
            life: 0,
            #[cfg(feature = "behaviours")]
            keeps: [false; 2],
            #[cfg(feature = "behaviours")]
            conditions: crate::Conditions::NONE,
        }
    }

    builders! {
        with_chance => chance: f32,
        with_life => life: u8,
    }

    #[cfg(feature = "behaviours")]
    builders! {
        with_keeps => keeps: [bool; 2],
        with_conditions => conditions: crate::Conditions,
    }
}
