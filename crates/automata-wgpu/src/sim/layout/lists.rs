//! The lists of where a step has work, and the arguments of the indirect dispatches over them.
//! `wgsl/shared/lists.wgsl` says how they are filled and read.

use bytemuck::Contiguous;

use super::Layout;
use crate::sim::kernels::FLOW_WINDOW;
use crate::variants;

/// WGSL knows each as a constant, such as `LIST_NEAR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub(crate) enum List {
    /// The chunks that are active, or touch one that is.
    Near,
    /// The chunks in which the field of lifelike liquid runs.
    Running,
    /// The parts of the rows of chunks in which classic liquid may flow.
    Windows,
}

const LISTS: u32 = List::MAX_VALUE as u32 + 1;
/// A list has a launch for 1, 2, 4 and so on up to 64 workgroups an entry.
const LAUNCHES_PER_LIST: u32 = 7;
/// A launch has the workgroups of an entry along x, and its entries along y and z. One axis would not do, as WebGPU
/// allows 65,535 along each and a world can have more chunks.
const ENTRIES_ALONG_Y: u32 = 64;

/// A world of at most so many chunks is dispatched directly, and a workgroup whose chunk is not listed returns at once.
/// wgpu and browsers check each indirect dispatch with a dispatch of their own, which would cost such a world more than
/// it saves. The number is an estimate that no card has confirmed.
const MOST_DIRECT_CHUNKS: u32 = 32;

pub(crate) const NUMBERS: &[(&str, u32)] =
    &[("LISTS", LISTS), ("LAUNCHES_PER_LIST", LAUNCHES_PER_LIST), ("ENTRIES_ALONG_Y", ENTRIES_ALONG_Y)];

/// The workgroups along each axis.
type Launch = [u32; 3];

/// For a list of so many entries, with `each` workgroups for each.
pub(crate) fn launch(entries: u32, each: u32) -> Launch {
    [each, entries.min(ENTRIES_ALONG_Y), entries.div_ceil(ENTRIES_ALONG_Y)]
}

/// The contents of the buffer of launches while all lists are empty.
pub(crate) fn empty_launches() -> Vec<Launch> {
    variants::<List>().flat_map(|_| (0..LAUNCHES_PER_LIST).map(|power| launch(0, 1 << power))).collect()
}

/// Where a launch is in that buffer.
pub(crate) fn launch_offset(list: List, each: u32) -> u64 {
    debug_assert!(each.is_power_of_two() && each.ilog2() < LAUNCHES_PER_LIST);
    u64::from(list as u32 * LAUNCHES_PER_LIST + each.ilog2()) * size_of::<Launch>() as u64
}

impl Layout {
    /// The windows of the flows, across and up.
    pub(crate) fn window_counts(&self) -> [u32; 2] {
        [self.size[0].div_ceil(FLOW_WINDOW), self.chunk_counts()[1]]
    }

    pub(crate) fn is_dispatched_directly(&self) -> bool {
        self.chunk_count() <= MOST_DIRECT_CHUNKS
    }

    /// The contents of the buffer of lists while all are empty. After their lengths and one flag, each has for every
    /// chunk a word that says whether it is listed, and room for an entry.
    pub(crate) fn empty_lists(&self) -> Vec<u32> {
        let mut words = vec![0; (LISTS + 1 + LISTS * 2 * self.chunk_count()) as usize];
        words[LISTS as usize] = self.is_dispatched_directly().into();
        words
    }
}
