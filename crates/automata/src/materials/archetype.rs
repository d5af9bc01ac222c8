/// Declares the enum together with the list of its variants, so that the list cannot miss one.
macro_rules! archetypes {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// How a material moves.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Archetype {
            $($(#[$doc])* $name,)*
        }

        impl Archetype {
            pub(crate) const COUNT: usize = [$(Self::$name),*].len();
            /// In the order of their numbers in a save, so add new ones at the end.
            pub(crate) const ALL: [Self; Self::COUNT] = [$(Self::$name),*];
        }
    };
}

archetypes! {
    /// Air, and only air.
    Empty,
    /// Stays where it is.
    Solid,
    /// Falls, sinks through lighter fluids and piles up.
    Powder,
    /// Falls, sinks through lighter fluids and powders, and finds its level.
    Liquid,
    /// Rises and wanders.
    Gas,
    /// Stays where it is and ignites flammable neighbours.
    Energy,
}

// These matches have no `_` arm, so that a new archetype does not compile until each has an answer for it.
impl Archetype {
    /// As files say them, in the order of [`ALL`](Self::ALL).
    #[cfg(any(feature = "behaviours", feature = "serde"))]
    pub(crate) const NAMES: [&str; Self::COUNT] = ["empty", "solid", "powder", "liquid", "gas", "energy"];

    /// Whether gravity pulls it down.
    pub(crate) const fn falls(self) -> bool {
        match self {
            Self::Powder | Self::Liquid => true,
            Self::Empty | Self::Solid | Self::Gas | Self::Energy => false,
        }
    }

    /// Whether no rule of motion ever moves it.
    pub(crate) const fn is_fixed(self) -> bool {
        match self {
            Self::Solid | Self::Energy => true,
            Self::Empty | Self::Powder | Self::Liquid | Self::Gas => false,
        }
    }
}
