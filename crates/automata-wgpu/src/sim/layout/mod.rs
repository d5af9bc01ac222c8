//! How a world lies in GPU memory. This file has the sizes, and the others what the buffers hold.

pub(crate) mod air;
pub(crate) mod events;
mod limits;
pub(crate) mod lists;
pub(crate) mod records;
pub(crate) mod tables;
pub(crate) mod waves;

use lite_automata::backend::Particle;
use lite_automata::{Chunk, Explosion, World, WorldOptions};

use self::events::EventRecord;
use self::records::State;
use super::kernels::THREADS;
use crate::device::padded_row;

/// The bytes of a word, which is the unit of every buffer and texture here.
pub(crate) const WORD: u64 = size_of::<u32>() as u64;
/// The cells of a row that a `Segment` in WGSL is about: a bit of a word for each.
pub(crate) const SEGMENT: u32 = u32::BITS;
/// The turns in which cells react. Each has a list of events for each row.
const TURNS: u32 = 8;
/// The lists whose events are also counted together.
const LISTS_PER_GROUP: u32 = 64;

/// The bits from one row to the next, of those that say what a shielded blast reaches.
const REACH_PITCH: u32 = (2 * Explosion::MAX_SHIELDED_RADIUS + 1).next_multiple_of(u32::BITS);

/// The sizes of the two structs that only WGSL reads and writes.
pub(crate) const SEGMENT_BYTES: u64 = 8 * WORD;
pub(crate) const FLIGHT_BYTES: u64 = size_of::<Particle>() as u64 + 4 * WORD;

pub(crate) const NUMBERS: &[(&str, u32)] = &[
    ("CHUNK", Chunk::SIDE),
    ("MAX_SIDE", World::MAX_SIDE),
    ("SEGMENT", SEGMENT),
    ("TURNS", TURNS),
    ("LISTS_PER_GROUP", LISTS_PER_GROUP),
    ("REACH_PITCH", REACH_PITCH),
];

/// All that the sizes of a world's buffers and textures follow from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    pub(crate) size: [u32; 2],
    pub(crate) options: WorldOptions,
}

impl Layout {
    pub(crate) fn chunk_counts(&self) -> [u32; 2] {
        self.size.map(|side| side.div_ceil(Chunk::SIDE))
    }

    pub(crate) fn chunk_count(&self) -> u32 {
        self.chunk_counts().iter().product()
    }

    /// The words from one row of chunk flags to the next, such that they can be copied to a texture.
    pub(crate) fn chunk_pitch(&self) -> u32 {
        padded_row(self.chunk_counts()[0]) / WORD as u32
    }

    pub(crate) fn flag_count(&self) -> u32 {
        self.chunk_pitch() * self.chunk_counts()[1]
    }

    /// Each chunk, row by row, and the index of its flags.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = ([usize; 2], usize)> + use<> {
        let [across, up] = self.chunk_counts().map(|count| count as usize);
        let pitch = self.chunk_pitch() as usize;
        (0..up).flat_map(move |y| (0..across).map(move |x| ([x, y], y * pitch + x)))
    }

    fn event_lists(&self) -> u32 {
        TURNS * self.size[1]
    }

    pub(crate) fn list_groups(&self) -> u32 {
        self.event_lists().div_ceil(LISTS_PER_GROUP)
    }

    /// The buffer of counts has one for each group of event lists, for each list, and for each workgroup of debris. An
    /// explosion borrows the first of those, one for each row. Then come two lists of changes, each with a total and a
    /// count for each row. All of these start a step at 0.
    pub(crate) fn cleared_counts(&self) -> u32 {
        self.first_change_count() + 2 * (1 + self.size[1])
    }

    /// After those come the bits of what a shielded blast reaches.
    pub(crate) fn counts_length(&self) -> u32 {
        self.cleared_counts() + REACH_PITCH * REACH_PITCH / u32::BITS
    }

    fn first_change_count(&self) -> u32 {
        self.first_debris_count() + self.options.debris_capacity.div_ceil(THREADS)
    }

    fn first_debris_count(&self) -> u32 {
        self.list_groups() + self.event_lists()
    }

    /// The [`State`], the flags of the chunks, and two words of hash for each chunk.
    pub(crate) fn state_bytes(&self) -> u64 {
        size_of::<State>() as u64 + WORD * u64::from(self.flag_count() + 2 * self.chunk_count())
    }

    pub(crate) fn segment_bytes(&self) -> u64 {
        let in_row = self.chunk_counts()[0] * Chunk::SIDE / SEGMENT;
        u64::from(in_row) * u64::from(self.size[1]) * SEGMENT_BYTES
    }

    pub(crate) fn debris_bytes(&self) -> u64 {
        list_bytes(self.options.debris_capacity, size_of::<Particle>() as u64)
    }

    pub(crate) fn flight_bytes(&self) -> u64 {
        list_bytes(self.options.debris_capacity, FLIGHT_BYTES)
    }

    pub(crate) fn event_bytes(&self) -> u64 {
        list_bytes(self.options.event_capacity, size_of::<EventRecord>() as u64)
    }
}

/// A binding cannot be empty, so a list always has room for one item.
fn list_bytes(capacity: u32, item_bytes: u64) -> u64 {
    u64::from(capacity.max(1)) * item_bytes
}
