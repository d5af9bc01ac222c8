//! What the cells of a side view are made of.

/// What a cell of a side view is made of. The number is an index for your own table of materials.
///
/// The numbers from 192 on are left to your own biomes and rooms.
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
    /// The ground of the second edition's desert.
    pub const SAND: Self = Self(4);
    /// The rock under that.
    pub const SANDSTONE: Self = Self(5);
    /// The top of its tundra.
    pub const SNOW: Self = Self(6);
    /// What lines the caves there.
    pub const ICE: Self = Self(7);
    /// The soil of its jungle, and some bands of its grotto.
    pub const MUD: Self = Self(8);
    /// What lines the caves of those two.
    pub const MOSS: Self = Self(9);
    /// The rock of its abyss.
    pub const BASALT: Self = Self(10);
    /// What its shrine is built of.
    pub const BRICK: Self = Self(11);
    /// What its store is built of.
    pub const TIMBER: Self = Self(12);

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
