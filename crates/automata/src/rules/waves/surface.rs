//! The three small numbers that share the plane [`Surface`](crate::planes::Plane::Surface).

use super::numbers::{FULL_TIMER, LEAST_FILL, MOST_FILL};
use crate::MaterialId;

/// What a site remembers besides its speeds and its pressure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Surface {
    /// The low nine bits: how much of the site has been taken over, in 256ths.
    pub(crate) fill: i16,
    /// The next four: the [`signature`](Self::signature) that its liquid had when last noticed, or 0 for no liquid.
    pub(crate) seen: u8,
    /// The high three: it counts down while the liquid is still. The field runs near any timer above 0.
    pub(crate) timer: u8,
}

impl Surface {
    pub(crate) const AT_REST: Self = Self { fill: 0, seen: 0, timer: 0 };
    pub(crate) const SEEN_SHIFT: u32 = 9;
    pub(crate) const TIMER_SHIFT: u32 = 13;

    /// Liquid that the field has just moved here. It is not new, and has yet to get its signature.
    pub(crate) const fn arrived(fill: i16) -> Self {
        Self { fill, seen: 1, timer: FULL_TIMER as u8 }
    }

    /// Four bits that change when a cell of liquid is replaced, or when air comes or goes to its left, to its right or
    /// above it. They let the field notice edits and the other phases, none of which know about it.
    #[inline(always)]
    pub(crate) const fn signature(liquid: MaterialId, [left, right, above]: [bool; 3]) -> u8 {
        let air = left as u8 | ((right as u8) << 1) | ((above as u8) << 2);
        0b1000 | ((liquid.0 ^ air) & 0b111)
    }

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u16) -> Self {
        Self {
            fill: (bits & 0x1FF) as i16 + LEAST_FILL,
            seen: ((bits >> Self::SEEN_SHIFT) & 0xF) as u8,
            timer: (bits >> Self::TIMER_SHIFT) as u8,
        }
    }

    #[inline(always)]
    pub(crate) const fn to_bits(self) -> u16 {
        const { assert!(MOST_FILL - LEAST_FILL == 0x1FF) };
        (self.fill - LEAST_FILL) as u16
            | ((self.seen as u16) << Self::SEEN_SHIFT)
            | ((self.timer as u16) << Self::TIMER_SHIFT)
    }
}
