use bytemuck::{NoUninit, Zeroable};

use crate::MaterialId;

/// A temperature, in whole eighths of a degree from -273 °C to 3,822 °C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, NoUninit, Zeroable)]
#[repr(transparent)]
pub struct Temperature(pub(crate) u16);

impl Temperature {
    /// -273 °C.
    pub const MIN: Self = Self(0);
    /// 3,822.875 °C.
    pub const MAX: Self = Self(i16::MAX as u16);

    const FREEZING: i32 = 273 * 8;

    /// Whole degrees Celsius, clamped to the range.
    #[must_use]
    pub const fn from_celsius(degrees: i16) -> Self {
        let eighths = degrees as i32 * 8 + Self::FREEZING;
        Self::from_raw(if eighths < 0 {
            0
        } else if eighths > Self::MAX.0 as i32 {
            Self::MAX.0
        } else {
            eighths as u16
        })
    }

    /// In degrees Celsius, exactly.
    #[must_use]
    pub const fn to_celsius(self) -> f32 {
        (self.0 as i32 - Self::FREEZING) as f32 / 8.0
    }

    /// Eighths of a degree above [`MIN`](Self::MIN), clamped to the range.
    #[must_use]
    pub const fn from_raw(eighths: u16) -> Self {
        if eighths > Self::MAX.0 { Self::MAX } else { Self(eighths) }
    }

    /// In eighths of a degree above [`MIN`](Self::MIN).
    #[must_use]
    pub const fn to_raw(self) -> u16 {
        self.0
    }
}

/// A change of phase: melting, boiling, freezing or condensing. The cell keeps its temperature. For latent heat,
/// see `Behaviour`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transition {
    /// The temperature at which it happens.
    pub at: Temperature,
    /// What the cell becomes.
    pub into: MaterialId,
}

impl Transition {
    /// A change into a material at a temperature.
    #[must_use]
    pub const fn new(at: Temperature, into: MaterialId) -> Self {
        Self { at, into }
    }
}
