//! How each kernel's work is cut into workgroups.

use lite_automata::Chunk;

use super::Kernel;
use crate::sim::layout::lists::{List, launch};
use crate::sim::layout::waves::OFFER_GROUPS;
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
pub(crate) const FLOW_WINDOW: u32 = 2048;
/// The side of the square in which a workgroup lets cells react.
const REACT_TILE: u32 = SEGMENT;
/// The rows of a workgroup of the waves that has a thread for each place. It is one segment wide.
const TILE_ROWS: u32 = THREADS / SEGMENT;
/// The side of the square of a workgroup that works out each cell from its neighbours.
const GATHER_TILE: u32 = SEGMENT;
/// The same for electricity, which has a wide margin.
const CIRCUIT_TILE: u32 = 16;
/// The rows whose changes a workgroup lists.
const CHANGE_ROWS: u32 = 8;

pub(super) const NUMBERS: &[(&str, u32)] = &[
    ("THREADS", THREADS),
    ("FALL_COLUMNS", FALL_COLUMNS),
    ("SLIDE_ROWS", SLIDE_ROWS),
    ("FLOW_WINDOW", FLOW_WINDOW),
    ("REACT_TILE", REACT_TILE),
    ("TILE_ROWS", TILE_ROWS),
    ("GATHER_TILE", GATHER_TILE),
    ("CIRCUIT_TILE", CIRCUIT_TILE),
    ("CHANGE_ROWS", CHANGE_ROWS),
];

/// The workgroups of a kernel.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Workgroups {
    /// So many across and up, whatever is awake.
    Fixed([u32; 2]),
    /// So many for each entry of a list.
    Listed { list: List, each: u32 },
}

impl Workgroups {
    /// Along each axis. No list has more entries than there are chunks.
    pub(crate) fn at_most(self, layout: &Layout) -> [u32; 3] {
        match self {
            Self::Fixed([across, up]) => [across, up, 1],
            Self::Listed { each, .. } => launch(layout.chunk_count(), each),
        }
    }
}

impl Kernel {
    /// Only the kernels of edits look at `edit_rows`.
    pub(crate) fn workgroups(self, layout: &Layout, edit_rows: u32) -> Workgroups {
        use Kernel::*;
        use List::{Near, Running, Windows};
        use Workgroups::{Fixed, Listed};

        const WHOLE_CHUNK: [u32; 2] = [Chunk::SIDE; 2];
        const WAVE_TILE: [u32; 2] = [SEGMENT, TILE_ROWS];
        let [width, height] = layout.size;
        let a_thread_each = |items: u32| Fixed([items.div_ceil(THREADS), 1]);
        let in_tiles = |list, [wide, high]: [u32; 2]| {
            if layout.is_dispatched_directly() {
                return Fixed([width.div_ceil(wide), height.div_ceil(high)]);
            }
            // An entry's tiles are numbered from the bottom, so a world that is lower than a chunk needs only the first.
            let rows = height.min(Chunk::SIDE).next_power_of_two();
            Listed { list, each: Chunk::SIDE.div_ceil(wide) * rows.div_ceil(high) }
        };
        match self {
            // The clock, the lists and the hash.
            BeginStep => a_thread_each(layout.flag_count().max(layout.cleared_counts())),
            FinishStep => Fixed([1, 1]),
            Recheck => a_thread_each(layout.flag_count()),
            ListChunks => a_thread_each(layout.chunk_count()),
            ListWindows => Fixed(layout.window_counts()),
            HashChunks => Fixed(layout.chunk_counts()),

            // The classic rules.
            Fall => Fixed([width.div_ceil(FALL_COLUMNS), 1]),
            Slide => in_tiles(Near, [Chunk::SIDE, SLIDE_ROWS]),
            FlowFirst | FlowSecond => in_tiles(Windows, [FLOW_WINDOW, 1]),
            React => in_tiles(Near, [REACT_TILE; 2]),
            ListEvents if layout.options.event_capacity == 0 => Fixed([0, 0]),
            ListEvents => Fixed([layout.list_groups(), 1]),
            Fly | Land | CompactDebris => a_thread_each(layout.options.debris_capacity),

            // Edits.
            Paint | Stamp | StampPlane | FindReach | CountLoose | Blast => Fixed([edit_rows, 1]),
            // The row under the area has faces that are pushed too.
            PushLiquid | PushAir => Fixed([edit_rows + 1, 1]),
            ReportBlast | ArmExplosive | SetPrevailingWind | ShiftDebris => Fixed([1, 1]),
            FinishShift => Fixed(layout.chunk_counts()),

            // Waves.
            Watch | ChooseChunks => a_thread_each(layout.chunk_count()),
            AdmitColumns | Notice | FeelBorders | StartOrStill => in_tiles(Near, WAVE_TILE),
            FindSites | ReadField | WriteField | CarrySpeed | Drag | Sound => in_tiles(Running, WAVE_TILE),
            Extend | MoveFill | FindUrges | MakeWishes | LabelRuns | JoinRuns => in_tiles(Running, WAVE_TILE),
            FindCurrents | NudgeGrains | CarryHeat => in_tiles(Running, WAVE_TILE),
            HearWishes => in_tiles(Running, WHOLE_CHUNK),
            NameBodies | ChoosePairs | MergeOffers | Trade if layout.is_dispatched_directly() => {
                a_thread_each(layout.list_capacity())
            }
            // Only the chunks in which the field runs make offers, so that list bounds their number.
            NameBodies | ChoosePairs | MergeOffers | Trade => Listed { list: Running, each: OFFER_GROUPS },

            // Behaviours, electricity and air.
            Soak | Act | BlowUpright | BlowSideways | LiftGrains | SweepGrains => in_tiles(Near, [GATHER_TILE; 2]),
            ListIgnitions | ListHeatChanges => Fixed([height.div_ceil(CHANGE_ROWS), 1]),
            SpreadPower | KeepPower => in_tiles(Near, [CIRCUIT_TILE; 2]),
            FindExplosives => in_tiles(Near, WHOLE_CHUNK),
            FindRooms | CarryAir | SoundFromCopies | SoundIntoCopies | FadeAir => in_tiles(Near, WHOLE_CHUNK),
        }
    }
}
