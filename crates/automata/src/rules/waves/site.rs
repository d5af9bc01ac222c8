//! What the field makes of a cell.

use super::numbers::{IMPACT, MOST_BURDEN, TALLEST_RAFT, weight_in_row};
use crate::{Archetype, Material};

/// What is at a site, as far as surfaces go. A liquid is a number above 1 that no other liquid has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind(pub(crate) i16);

impl Kind {
    /// Air or gas.
    pub(crate) const AIR: Self = Self(0);
    /// Whatever a liquid cannot take the place of.
    pub(crate) const WALL: Self = Self(-1);
    /// The lowest grain of a stack that lies on liquid and has air on top. To the liquid under it, it is air. To all else it is a wall.
    pub(crate) const RAFT: Self = Self(1);

    #[inline(always)]
    pub(crate) const fn is_liquid(self) -> bool {
        self.0 > Self::RAFT.0
    }
}

/// A place, as the field sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub(crate) kind: Kind,
    /// What gravity adds to its speed in a pass of sound. Above 0, the site is wet.
    pub(crate) weight: i16,
    /// See [`Material::thickness`]. It is 0 for all but cells of liquid.
    pub(crate) thickness: i16,
    /// The pressure of a raft on the liquid under it.
    pub(crate) burden: i16,
}

impl Site {
    pub(crate) const WALL: Self = Self::dry(Kind::WALL);

    pub(crate) const fn dry(kind: Kind) -> Self {
        Self { kind, weight: 0, thickness: 0, burden: 0 }
    }

    /// The site of a grain in row `y` that lies on a `liquid` of this `kind`. `near` gives the material so many cells
    /// to the right of the grain and over it.
    pub(crate) fn of_grain<'a>(
        grain: &Material,
        (liquid, kind): (&Material, Kind),
        y: i32,
        near: impl Fn([i32; 2]) -> &'a Material,
    ) -> Self {
        let weight = weight_in_row(grain.weight().into(), y);
        let sinks = grain.sinks_through(liquid);
        let mut stack = (1..=TALLEST_RAFT).map(|height| (height, near([0, height.into()]).archetype));
        let is_awash =
            |top: i32| [[-1, top], [1, top], [0, top + 1]].iter().any(|&at| near(at).archetype == Archetype::Liquid);
        match stack.find(|&(_, archetype)| archetype != Archetype::Powder) {
            // Liquid is about to flow over it, so it cannot be lifted. Left open, it would be a drain.
            Some((height, Archetype::Empty | Archetype::Gas)) if !sinks && is_awash(height.into()) => Self::WALL,
            // A heap that has just landed presses the surface down, which is how it makes a crater. It weighs more
            // than it would at rest, for its speed.
            Some((height, Archetype::Empty | Archetype::Gas)) => Self {
                burden: if sinks { (IMPACT * height * weight).min(MOST_BURDEN) } else { 0 },
                ..Self::dry(Kind::RAFT)
            },
            // A grain that is on its way down counts as part of the liquid, which bears its weight.
            _ if sinks => Self { weight, ..Self::dry(kind) },
            _ => Self::WALL,
        }
    }

    pub(crate) const fn is_wet(self) -> bool {
        self.weight > 0
    }

    /// Whether its side faces and its top face let liquid through.
    pub(crate) fn is_open(self) -> bool {
        self.is_wet() || self.kind == Kind::AIR
    }

    /// Whether its pressure is that of the air, which is 0.
    pub(crate) fn is_airy(self) -> bool {
        self.kind == Kind::AIR || self.kind == Kind::RAFT
    }
}
