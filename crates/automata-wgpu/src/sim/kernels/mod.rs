//! The list of passes and kernels. A *pass* is a WGSL file with a bind group of its own, which has only what the
//! file's kernels use. That keeps each far enough below WebGPU's limits for a shader stage to leave room for more.

mod bindings;
mod source;
mod workgroups;

use bytemuck::Contiguous;

pub(crate) use self::bindings::{Access, Binding};
pub(crate) use self::source::{PlaneCounts, source};
pub(crate) use self::workgroups::{THREADS, WORKGROUP_BYTES};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub(crate) enum Pass {
    Clock,
    Fall,
    Slide,
    Flow,
    React,
    Events,
    Debris,
    Edit,
    Explosion,
    Hash,
    /// This and all after it are compiled only for a world with waves.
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
}

impl Pass {
    const fn wgsl(self) -> &'static str {
        match self {
            Self::Clock => include_str!("../wgsl/clock.wgsl"),
            Self::Fall => include_str!("../wgsl/fall.wgsl"),
            Self::Slide => include_str!("../wgsl/slide.wgsl"),
            Self::Flow => include_str!("../wgsl/flow.wgsl"),
            Self::React => include_str!("../wgsl/react.wgsl"),
            Self::Events => include_str!("../wgsl/events.wgsl"),
            Self::Debris => include_str!("../wgsl/debris.wgsl"),
            Self::Edit => include_str!("../wgsl/edit.wgsl"),
            Self::Explosion => include_str!("../wgsl/explosion.wgsl"),
            Self::Hash => include_str!("../wgsl/hash.wgsl"),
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
        }
    }

    /// What its kernels use. A test holds each list to the WGSL, and says what is missing or too much.
    pub(crate) const fn bindings(self) -> &'static [Binding] {
        use Binding::*;
        match self {
            Self::Clock => &[Setup, State, Counts],
            Self::Fall => &[Setup, State, Rules, Cells, Planes],
            Self::Slide => &[Setup, State, Rules, Cells, Planes, SpreadCells, SpreadPlanes, Segments],
            Self::Flow => &[Setup, State, Rules, Cells, SpreadCells, SpreadPlanes, Segments],
            Self::React => &[Setup, State, Rules, Cells, Planes, SpreadCells, SpreadPlanes, Segments, Counts],
            Self::Events => &[Setup, State, Rules, SpreadCells, Segments, Counts, Events],
            Self::Debris => &[Setup, State, Rules, Cells, Planes, Counts, Debris, Flights],
            Self::Edit => &[Setup, State, Rules, Cells, Planes, Edit],
            Self::Explosion => &[Setup, State, Rules, Cells, Planes, Counts, Events, Debris, Edit],
            Self::Hash => &[Setup, State, Cells, Planes],
            Self::Notice => &[Setup, State, Rules, Cells, Planes, Field, Marks, Lengths],
            Self::Sites => &[Setup, State, Rules, Cells, Planes, Beat, Field, Marks],
            Self::Speed => &[Setup, State, Beat, Field, Marks],
            Self::Fill => &[Setup, State, Beat, Field, Marks],
            Self::Wish => &[Setup, State, Rules, Beat, Field, Marks],
            Self::Hear => &[Setup, State, Rules, Cells, Planes, Beat, Field, Marks, Offers, Lengths],
            Self::Bodies => &[Setup, Beat, Field, Marks, Labels, Offers, Lengths],
            Self::Sort => &[Beat, Offers, Lengths],
            Self::Trade => &[Setup, State, Rules, Cells, Planes, Beat, Field, Labels, Offers, Lengths],
            Self::Drift => &[Setup, State, Rules, Cells, Planes, Beat, Field, Marks],
            Self::Push => &[Setup, State, Rules, Cells, Planes, Edit],
        }
    }

    pub(crate) const fn is_of_waves(self) -> bool {
        self as u8 >= Self::Notice as u8
    }

    /// How many of its bindings are of a kind.
    pub(crate) fn count(self, is_counted: impl Fn(Access) -> bool) -> u32 {
        self.bindings().iter().filter(|binding| is_counted(binding.access())).count() as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub(crate) enum Kernel {
    BeginStep,
    FinishStep,
    Recheck,
    Fall,
    Slide,
    FlowFirst,
    FlowSecond,
    React,
    ListEvents,
    Fly,
    Land,
    CompactDebris,
    Paint,
    Stamp,
    StampPlane,
    CountLoose,
    Blast,
    ReportBlast,
    HashChunks,
    /// Those of the waves come last, like their passes.
    Watch,
    AdmitColumns,
    Notice,
    FeelBorders,
    ChooseChunks,
    StartOrStill,
    FindSites,
    ReadField,
    WriteField,
    CarrySpeed,
    Drag,
    Sound,
    Extend,
    MoveFill,
    FindUrges,
    MakeWishes,
    HearWishes,
    LabelRuns,
    JoinRuns,
    NameBodies,
    MergeOffers,
    ChoosePairs,
    Trade,
    FindCurrents,
    NudgeGrains,
    CarryHeat,
    PushLiquid,
}

impl Kernel {
    /// Its pass, and its name in that pass's WGSL.
    pub(crate) const fn entry_point(self) -> (Pass, &'static str) {
        match self {
            Self::BeginStep => (Pass::Clock, "begin_step"),
            Self::FinishStep => (Pass::Clock, "finish_step"),
            Self::Recheck => (Pass::Clock, "recheck"),
            Self::Fall => (Pass::Fall, "fall"),
            Self::Slide => (Pass::Slide, "slide"),
            Self::FlowFirst => (Pass::Flow, "flow_first"),
            Self::FlowSecond => (Pass::Flow, "flow_second"),
            Self::React => (Pass::React, "react"),
            Self::ListEvents => (Pass::Events, "list_events"),
            Self::Fly => (Pass::Debris, "fly"),
            Self::Land => (Pass::Debris, "land"),
            Self::CompactDebris => (Pass::Debris, "compact_debris"),
            Self::Paint => (Pass::Edit, "paint"),
            Self::Stamp => (Pass::Edit, "stamp"),
            Self::StampPlane => (Pass::Edit, "stamp_plane"),
            Self::CountLoose => (Pass::Explosion, "count_loose"),
            Self::Blast => (Pass::Explosion, "blast"),
            Self::ReportBlast => (Pass::Explosion, "report_blast"),
            Self::HashChunks => (Pass::Hash, "hash_chunks"),
            Self::Watch => (Pass::Notice, "watch"),
            Self::AdmitColumns => (Pass::Notice, "admit_columns"),
            Self::Notice => (Pass::Notice, "notice"),
            Self::FeelBorders => (Pass::Notice, "feel_borders"),
            Self::ChooseChunks => (Pass::Notice, "choose_chunks"),
            Self::StartOrStill => (Pass::Notice, "start_or_still"),
            Self::FindSites => (Pass::Sites, "find_sites"),
            Self::ReadField => (Pass::Sites, "read_field"),
            Self::WriteField => (Pass::Sites, "write_field"),
            Self::CarrySpeed => (Pass::Speed, "carry_speed"),
            Self::Drag => (Pass::Speed, "drag"),
            Self::Sound => (Pass::Speed, "sound"),
            Self::Extend => (Pass::Fill, "extend"),
            Self::MoveFill => (Pass::Fill, "move_fill"),
            Self::FindUrges => (Pass::Wish, "find_urges"),
            Self::MakeWishes => (Pass::Wish, "make_wishes"),
            Self::HearWishes => (Pass::Hear, "hear_wishes"),
            Self::LabelRuns => (Pass::Bodies, "label_runs"),
            Self::JoinRuns => (Pass::Bodies, "join_runs"),
            Self::NameBodies => (Pass::Bodies, "name_bodies"),
            Self::MergeOffers => (Pass::Sort, "merge_offers"),
            Self::ChoosePairs => (Pass::Trade, "choose_pairs"),
            Self::Trade => (Pass::Trade, "trade"),
            Self::FindCurrents => (Pass::Drift, "find_currents"),
            Self::NudgeGrains => (Pass::Drift, "nudge_grains"),
            Self::CarryHeat => (Pass::Drift, "carry_heat"),
            Self::PushLiquid => (Pass::Push, "push_liquid"),
        }
    }

    pub(crate) const fn pass(self) -> Pass {
        self.entry_point().0
    }
}
