use bytemuck::{Pod, Zeroable};

use crate::MaterialId;

/// One place in the grid: four bytes, in the order of the fields. All zeros is air.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Cell {
    /// What is here.
    pub material: MaterialId,
    /// Steps left until the cell decays; 0 is for ever. A material with `steps_per_life` counts in units of that many.
    pub life: u8,
    /// Sideways momentum, positive to the right. Friction uses it up.
    pub vx: i8,
    /// The [`fall_speed`](Self::fall_speed) in the low five bits and the [`variant`](Self::variant) in the high three.
    pub flags: u8,
}

impl Cell {
    /// Empty space.
    pub const AIR: Self = Self { material: MaterialId::AIR, life: 0, vx: 0, flags: 0 };

    pub(crate) const SPEED_MASK: u8 = 0b1_1111;
    pub(crate) const VARIANT_SHIFT: u32 = 5;

    /// How fast the cell falls, in quarters of a cell a step. 0 is at rest.
    #[must_use]
    pub const fn fall_speed(self) -> u8 {
        self.flags & Self::SPEED_MASK
    }

    /// Which of its material's eight shades the cell has. It travels with the cell.
    #[must_use]
    pub const fn variant(self) -> u8 {
        self.flags >> Self::VARIANT_SHIFT
    }

    /// The cell with another fall speed, capped at 31.
    #[must_use]
    pub const fn with_fall_speed(self, speed: u8) -> Self {
        let speed = if speed > Self::SPEED_MASK { Self::SPEED_MASK } else { speed };
        Self { flags: (self.flags & !Self::SPEED_MASK) | speed, ..self }
    }

    /// The cell with another shade, taken modulo 8.
    #[must_use]
    pub const fn with_variant(self, variant: u8) -> Self {
        Self { flags: self.fall_speed() | (variant << Self::VARIANT_SHIFT), ..self }
    }

    /// A cell at rest. Air has no life or shade, so that all air is equal.
    pub(crate) const fn still(material: MaterialId, life: u8, variant: u8) -> Self {
        if material.0 == MaterialId::AIR.0 {
            return Self::AIR;
        }
        Self { material, life, vx: 0, flags: variant << Self::VARIANT_SHIFT }
    }
}
