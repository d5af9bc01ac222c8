//! The sizes of what only a world with lifelike liquids has.

use lite_automata::backend::WAVE_NUMBERS;

use super::{Layout, WORD};

pub(crate) const ROUNDS: u32 = number("ROUNDS");
pub(crate) const SOUND_PASSES: u32 = number("SOUND_PASSES");
const MOST_OFFERS: u32 = number("MOST_OFFERS");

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

pub(crate) const NUMBERS: &[(&str, u32)] = &[("FIELD_LAYERS", FIELD_LAYERS), ("MERGE_BITS", MERGE_BITS)];

/// One of the rules' numbers. An unknown name does not compile.
const fn number(name: &str) -> u32 {
    let mut at = 0;
    while !WAVE_NUMBERS[at].0.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
        at += 1;
    }
    WAVE_NUMBERS[at].1 as u32
}

impl Layout {
    /// The most offers in a round.
    pub(crate) fn offer_capacity(&self) -> u32 {
        let [across, up] = self.chunk_counts();
        across * up * MOST_OFFERS
    }

    /// The longest list. An offer that finds no pair is listed twice for the chains.
    pub(crate) fn list_capacity(&self) -> u32 {
        2 * self.offer_capacity()
    }

    /// Enough for the longest list, and odd, so that the sort ends in the second half of its buffer.
    pub(crate) fn merge_passes(&self) -> u32 {
        self.list_capacity().next_power_of_two().ilog2().div_ceil(MERGE_BITS) | 1
    }

    /// Two halves, which the passes of the sort write by turns.
    pub(crate) fn offer_bytes(&self) -> u64 {
        2 * u64::from(self.list_capacity()) * OFFER_BYTES
    }

    pub(crate) fn label_bytes(&self) -> u64 {
        WORD * u64::from(self.size[0]) * u64::from(self.size[1])
    }
}
