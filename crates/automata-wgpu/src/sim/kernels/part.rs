//! The groups of passes that are compiled together, for the first world that needs them.

use bytemuck::Contiguous;
use lite_automata::{Materials, Reports, WorldOptions, backend};

use super::Pass;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub(crate) enum Part {
    Core,
    Waves,
    Behaviours,
    /// The events of ignitions and changes of phase.
    Changes,
    Explosives,
    Electricity,
    Air,
}

impl Part {
    pub(crate) const COUNT: usize = Self::MAX_VALUE as usize + 1;

    pub(crate) fn is_needed(self, options: &WorldOptions, materials: &Materials) -> bool {
        let mut behaviours = materials.iter().map(|(_, material)| material.behaviour);
        match self {
            Self::Core => true,
            Self::Waves => options.waves,
            Self::Behaviours => backend::has_behaviours(materials),
            Self::Changes => options.heat && behaviours.any(|it| it.reports == Reports::Everything),
            Self::Explosives => behaviours.any(|it| it.explosive.is_some()),
            Self::Electricity => options.electricity,
            Self::Air => options.air,
        }
    }
}

impl Pass {
    pub(crate) const fn part(self) -> Part {
        use Pass::*;
        match self {
            Clock | Listing | Fall | Slide | Flow | React | Events | Debris => Part::Core,
            Edit | Explosion | Shielding | Hash | ShiftDebris | ShiftChunks => Part::Core,
            Choose | Notice | Sites | Speed | Fill | Wish | Hear | Bodies | Sort | Trade | Drift | Push => Part::Waves,
            Soak | Act => Part::Behaviours,
            Changes => Part::Changes,
            Explosives => Part::Explosives,
            Circuit => Part::Electricity,
            Air | Blow | PushAir => Part::Air,
        }
    }
}
