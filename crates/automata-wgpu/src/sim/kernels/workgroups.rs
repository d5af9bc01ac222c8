//! How each kernel's work is cut into workgroups.

use lite_automata::Chunk;

use super::Kernel;
use crate::sim::layout::{Layout, SEGMENT};

/// The threads of a workgroup: the most that WebGPU promises.
pub(crate) const THREADS: u32 = 256;
/// The most workgroup memory that a kernel uses.
pub(crate) const WORKGROUP_BYTES: u32 = 13 * 1024;

/// The columns that a workgroup lets fall. Fewer would waste memory reads, and more would leave a large GPU idle.
const FALL_COLUMNS: u32 = 16;
/// The rows of a workgroup that slides. It is one chunk wide.
const SLIDE_ROWS: u32 = 16;
/// The cells of a row that a workgroup lets flow.
const FLOW_WINDOW: u32 = 2048;
/// The side of the square in which a workgroup lets cells react.
const REACT_TILE: u32 = SEGMENT;
/// The rows of a workgroup of the waves that has a thread for each place. It is one segment wide.
const TILE_ROWS: u32 = THREADS / SEGMENT;
/// The side of the square of a workgroup that works out each cell from its neighbours.
const GATHER_TILE: u32 = SEGMENT;
/// The same for electricity, which has a wide margin.
const CIRCUIT_TILE: u32 = 16;

pub(super) const NUMBERS: &[(&str, u32)] = &[
    ("THREADS", THREADS),
    ("FALL_COLUMNS", FALL_COLUMNS),
    ("SLIDE_ROWS", SLIDE_ROWS),
    ("FLOW_WINDOW", FLOW_WINDOW),
    ("REACT_TILE", REACT_TILE),
    ("TILE_ROWS", TILE_ROWS),
    ("GATHER_TILE", GATHER_TILE),
    ("CIRCUIT_TILE", CIRCUIT_TILE),
];

impl Kernel {
    /// How many workgroups it takes, across and up. Only the kernels of edits look at `edit_rows`.
    pub(crate) fn workgroups(self, layout: &Layout, edit_rows: u32) -> [u32; 2] {
        let [width, height] = layout.size;
        let a_thread_each = |items: u32| [items.div_ceil(THREADS), 1];
        let in_tiles = |[across, up]: [u32; 2]| [across.div_ceil(SEGMENT), up.div_ceil(TILE_ROWS)];
        match self {
            Self::BeginStep => a_thread_each(layout.flag_count().max(layout.cleared_counts())),
            Self::Recheck => a_thread_each(layout.flag_count()),
            Self::FinishStep | Self::ReportBlast => [1, 1],
            Self::Fall => [width.div_ceil(FALL_COLUMNS), 1],
            Self::Slide => [width.div_ceil(Chunk::SIDE), height.div_ceil(SLIDE_ROWS)],
            Self::FlowFirst | Self::FlowSecond => [width.div_ceil(FLOW_WINDOW), height],
            Self::React => [width.div_ceil(REACT_TILE), height.div_ceil(REACT_TILE)],
            Self::ListEvents if layout.options.event_capacity == 0 => [0, 0],
            Self::ListEvents => [layout.list_groups(), 1],
            Self::Fly | Self::Land | Self::CompactDebris => a_thread_each(layout.options.debris_capacity),
            Self::Paint | Self::Stamp | Self::StampPlane | Self::CountLoose | Self::Blast => [edit_rows, 1],
            Self::HashChunks | Self::HearWishes => layout.chunk_counts(),
            Self::Watch | Self::ChooseChunks => in_tiles(layout.chunk_counts()),
            Self::AdmitColumns | Self::Notice | Self::FeelBorders | Self::StartOrStill => in_tiles(layout.size),
            Self::FindSites | Self::ReadField | Self::WriteField => in_tiles(layout.size),
            Self::CarrySpeed | Self::Drag | Self::Sound | Self::Extend | Self::MoveFill => in_tiles(layout.size),
            Self::FindUrges | Self::MakeWishes | Self::LabelRuns | Self::JoinRuns => in_tiles(layout.size),
            Self::FindCurrents | Self::NudgeGrains | Self::CarryHeat => in_tiles(layout.size),
            Self::NameBodies | Self::ChoosePairs => a_thread_each(layout.offer_capacity()),
            Self::MergeOffers | Self::Trade => a_thread_each(layout.list_capacity()),
            // The row under the area has faces that are pushed too.
            Self::PushLiquid | Self::PushAir => [edit_rows + 1, 1],
            Self::FindReach => [edit_rows, 1],
            Self::ArmExplosive | Self::SetPrevailingWind => [1, 1],
            Self::ListIgnitions | Self::ListHeatChanges => a_thread_each(height),
            Self::SpreadPower | Self::KeepPower => layout.size.map(|side| side.div_ceil(CIRCUIT_TILE)),
            Self::Soak | Self::Act | Self::BlowUpright | Self::BlowSideways | Self::LiftGrains | Self::SweepGrains => {
                layout.size.map(|side| side.div_ceil(GATHER_TILE))
            }
            Self::FindExplosives | Self::FindRooms | Self::CarryAir | Self::FadeAir => layout.chunk_counts(),
            Self::SoundFromCopies | Self::SoundIntoCopies => layout.chunk_counts(),
        }
    }
}
