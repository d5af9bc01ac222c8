//! The list of passes. A *pass* is a WGSL file with a bind group of its own, which has only what the
//! file's kernels use. That keeps each far enough below WebGPU's limits for a shader stage to leave room for more.

mod bindings;
mod kernel;
mod part;
mod source;
mod workgroups;

use bytemuck::Contiguous;

pub(crate) use self::bindings::{Access, Binding};
pub(crate) use self::kernel::Kernel;
pub(crate) use self::part::Part;
pub(crate) use self::source::{PlaneCounts, source};
pub(crate) use self::workgroups::{FLOW_WINDOW, THREADS, WORKGROUP_BYTES, Workgroups};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub(crate) enum Pass {
    Clock,
    Listing,
    Fall,
    Slide,
    Flow,
    React,
    Events,
    Debris,
    Edit,
    Explosion,
    Hash,
    ShiftDebris,
    ShiftChunks,
    Choose,
    Notice,
    Sites,
    Speed,
    Fill,
    Wish,
    Hear,
    Bodies,
    Sort,
    Trade,
    Drift,
    Push,
    Shielding,
    Soak,
    Act,
    Changes,
    Explosives,
    Circuit,
    Air,
    Blow,
    PushAir,
}

impl Pass {
    const fn wgsl(self) -> &'static str {
        match self {
            Self::Clock => include_str!("../wgsl/clock.wgsl"),
            Self::Listing => include_str!("../wgsl/listing.wgsl"),
            Self::Fall => include_str!("../wgsl/fall.wgsl"),
            Self::Slide => include_str!("../wgsl/slide.wgsl"),
            Self::Flow => include_str!("../wgsl/flow.wgsl"),
            Self::React => include_str!("../wgsl/react.wgsl"),
            Self::Events => include_str!("../wgsl/events.wgsl"),
            Self::Debris => include_str!("../wgsl/debris.wgsl"),
            Self::Edit => include_str!("../wgsl/edit.wgsl"),
            Self::Explosion => include_str!("../wgsl/explosion.wgsl"),
            Self::Hash => include_str!("../wgsl/hash.wgsl"),
            Self::ShiftDebris => include_str!("../wgsl/shift/debris.wgsl"),
            Self::ShiftChunks => include_str!("../wgsl/shift/chunks.wgsl"),
            Self::Choose => include_str!("../wgsl/waves/choose.wgsl"),
            Self::Notice => include_str!("../wgsl/waves/notice.wgsl"),
            Self::Sites => include_str!("../wgsl/waves/sites.wgsl"),
            Self::Speed => include_str!("../wgsl/waves/speed.wgsl"),
            Self::Fill => include_str!("../wgsl/waves/fill.wgsl"),
            Self::Wish => include_str!("../wgsl/waves/wish.wgsl"),
            Self::Hear => include_str!("../wgsl/waves/hear.wgsl"),
            Self::Bodies => include_str!("../wgsl/waves/bodies.wgsl"),
            Self::Sort => include_str!("../wgsl/waves/sort.wgsl"),
            Self::Trade => include_str!("../wgsl/waves/trade.wgsl"),
            Self::Drift => include_str!("../wgsl/waves/drift.wgsl"),
            Self::Push => include_str!("../wgsl/waves/push.wgsl"),
            Self::Shielding => include_str!("../wgsl/shielding.wgsl"),
            Self::Soak => include_str!("../wgsl/behaviours/soak.wgsl"),
            Self::Act => include_str!("../wgsl/behaviours/act.wgsl"),
            Self::Changes => include_str!("../wgsl/behaviours/changes.wgsl"),
            Self::Explosives => include_str!("../wgsl/behaviours/explosives.wgsl"),
            Self::Circuit => include_str!("../wgsl/behaviours/circuit.wgsl"),
            Self::Air => include_str!("../wgsl/air/field.wgsl"),
            Self::Blow => include_str!("../wgsl/air/blow.wgsl"),
            Self::PushAir => include_str!("../wgsl/air/push.wgsl"),
        }
    }

    /// What its kernels use. A test holds each list to the WGSL, and says what is missing or too much.
    pub(crate) const fn bindings(self) -> &'static [Binding] {
        use Binding::*;
        match self {
            Self::Clock => &[Setup, State, Counts, NewLists, Launches],
            Self::Listing => &[Setup, State, NewLists, Launches],
            Self::Fall => &[Setup, State, Rules, Cells, Planes],
            Self::Slide => &[Setup, State, Rules, Cells, Planes, SpreadCells, SpreadPlanes, Segments, Lists],
            Self::Flow => &[Setup, State, Rules, Cells, SpreadCells, SpreadPlanes, Segments, Lists],
            Self::React => &[Setup, State, Rules, Cells, Planes, SpreadCells, SpreadPlanes, Segments, Counts, Lists],
            Self::Events => &[Setup, State, Rules, SpreadCells, Segments, Counts, Events],
            Self::Debris => &[Setup, State, Rules, Cells, Planes, Counts, Debris, Flights],
            Self::Edit => &[Setup, State, Rules, Cells, Planes, Edit],
            Self::Explosion => &[Setup, State, Rules, Cells, Planes, Counts, Events, Debris, Edit, Air],
            Self::Hash => &[Setup, State, Cells, Planes, Air],
            Self::ShiftDebris => &[Setup, State, Rules, Cells, Counts, Debris, Flights, Edit, Landed],
            Self::ShiftChunks => &[Setup, State, Cells, Planes, Edit, Air],
            Self::Choose => &[Setup, State, NewLists, Launches, Marks, Lengths],
            Self::Notice => &[Setup, State, Rules, Cells, Planes, Lists, Field, Marks],
            Self::Sites => &[Setup, State, Rules, Cells, Planes, Lists, Beat, Field, Marks],
            Self::Speed => &[Setup, State, Lists, Beat, Field],
            Self::Fill => &[Setup, State, Lists, Beat, Field],
            Self::Wish => &[Setup, State, Rules, Lists, Beat, Field],
            Self::Hear => &[Setup, State, Rules, Cells, Planes, Lists, Beat, Field, Offers, Lengths],
            Self::Bodies => &[Setup, Lists, Beat, Field, Labels, Offers, Lengths],
            Self::Sort => &[Beat, Offers, Lengths],
            Self::Trade => &[Setup, State, Rules, Cells, Planes, Beat, Field, Labels, Offers, Lengths],
            Self::Drift => &[Setup, State, Rules, Cells, Planes, Lists, Beat, Field, Marks],
            Self::Push => &[Setup, State, Rules, Cells, Planes, Edit],
            Self::Shielding => &[Setup, Rules, Cells, Counts, Edit],
            Self::Soak => &[Setup, State, Rules, Cells, Planes, SpreadCells, SpreadPlanes, Lists],
            Self::Act => &[Setup, State, Rules, Cells, Planes, SpreadCells, SpreadPlanes, Counts, Lists],
            Self::Changes => &[Setup, State, Planes, Counts, Events],
            Self::Explosives => &[Setup, State, Rules, Cells, Planes, Counts, Armed, Lists],
            Self::Circuit => &[Setup, State, Rules, Cells, Planes, SpreadCells, Lists],
            Self::Air => &[Setup, State, Rules, Cells, Planes, Air, AirSites, Lists],
            Self::Blow => &[Setup, State, Rules, Cells, Planes, SpreadCells, SpreadPlanes, Air, AirSites, Lists],
            Self::PushAir => &[Setup, State, Edit, Air],
        }
    }

    /// How many of its bindings are of a kind.
    pub(crate) fn count(self, is_counted: impl Fn(Access) -> bool) -> u32 {
        self.bindings().iter().filter(|binding| is_counted(binding.access())).count() as u32
    }
}
