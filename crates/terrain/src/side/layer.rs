//! What the cells of a side view are made of.

/// What a cell of a side view is made of. The number is an index for your own table of materials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Layer(pub u8);

impl Layer {
    /// The air above the ground.
    pub const SKY: Self = Self(0);
    /// The air below it.
    pub const CAVE: Self = Self(1);
    /// The top three cells of the ground.
    pub const TURF: Self = Self(2);
    /// What lies between turf and rock.
    pub const SOIL: Self = Self(3);

    /// A kind of rock, counted from 0 and taken modulo 64. These are the numbers from 64 on.
    #[must_use]
    pub const fn stratum(kind: u8) -> Self {
        Self(64 + kind % 64)
    }

    /// What fills the pockets of an entry of [`SideOptions::pockets`](crate::SideOptions::pockets), taken modulo 64.
    /// These are the numbers from 128.
    #[must_use]
    pub const fn pocket(index: u8) -> Self {
        Self(128 + index % 64)
    }
}
