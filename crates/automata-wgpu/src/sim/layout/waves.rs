//! The sizes of what only a world with lifelike liquids has.

use lite_automata::backend::WAVE_NUMBERS;

use super::{Layout, WORD};
use crate::sim::kernels::THREADS;

pub(crate) const ROUNDS: u32 = number("ROUNDS");
pub(crate) const SOUND_PASSES: u32 = number("SOUND_PASSES");
/// The most that one chunk adds to a list. An offer that finds no pair is listed twice for the chains.
const LISTED_PER_CHUNK: u32 = 2 * number("MOST_OFFERS");
/// The workgroups that give each of those a thread.
pub(crate) const OFFER_GROUPS: u32 = LISTED_PER_CHUNK.div_ceil(THREADS).next_power_of_two();

/// The layers of the field's texture. `field.wgsl` says what they hold.
pub(crate) const FIELD_LAYERS: u32 = 6;
/// The lists of offers that a round sorts.
pub(crate) const LISTS_PER_ROUND: u32 = 2;
/// A pass of the sort merges two to the power of this many runs. More would search longer, and fewer take more passes.
const MERGE_BITS: u32 = 3;
/// The size of a struct that only WGSL reads and writes.
pub(crate) const OFFER_BYTES: u64 = 4 * WORD;
/// From one beat to the next in their buffer: the coarsest alignment that a device may ask of a uniform.
pub(crate) const BEAT_PITCH: u32 = wgpu::Limits::defaults().min_uniform_buffer_offset_alignment;

pub(crate) const NUMBERS: &[(&str, u32)] =
    &[("FIELD_LAYERS", FIELD_LAYERS), ("MERGE_BITS", MERGE_BITS), ("OFFER_GROUPS", OFFER_GROUPS)];

/// One of the rules' numbers. An unknown name does not compile.
const fn number(name: &str) -> u32 {
    let mut at = 0;
    while !WAVE_NUMBERS[at].0.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
        at += 1;
    }
    WAVE_NUMBERS[at].1 as u32
}

impl Layout {
    /// The longest list of offers.
    pub(crate) fn list_capacity(&self) -> u32 {
        self.chunk_count() * LISTED_PER_CHUNK
    }

    /// Enough for the longest list, and odd, so that the sort ends in the second half of its buffer.
    pub(crate) fn merge_passes(&self) -> u32 {
        self.list_capacity().next_power_of_two().ilog2().div_ceil(MERGE_BITS) | 1
    }

    /// Two halves, which the passes of the sort write by turns.
    pub(crate) fn offer_bytes(&self) -> u64 {
        2 * u64::from(self.list_capacity()) * OFFER_BYTES
    }

    /// Atomics need a buffer, not a texture. So within WebGPU's default limits, waves halve the largest world.
    pub(crate) fn label_bytes(&self) -> u64 {
        WORD * u64::from(self.size[0]) * u64::from(self.size[1])
    }
}
