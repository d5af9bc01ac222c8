//! A set of cells anywhere on the grid, as bits.

use alloc::vec;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::bits::{WORD, bit_of, join_words, overhang, word_of, words_for};
use crate::grid::Footprint;

/// The words in a chunk, one for each row.
pub(crate) const CHUNK_ROWS: usize = WORD as usize;

/// A bit for each cell of the grid. Reads outside it give 0, and writes there do nothing. Chunks that are empty take
/// next to no time.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct BitGrid {
    /// The strips and the bands.
    counts: [i32; 2],
    /// Strip by strip, each from the bottom.
    words: Vec<u64>,
    /// For each chunk, whether it may have a bit set.
    used: Vec<bool>,
}

impl BitGrid {
    pub(crate) fn new(size: [i32; 2]) -> Self {
        let counts = size.map(words_for);
        let chunks = (counts[0] * counts[1]) as usize;
        Self { counts, words: vec![0; chunks * CHUNK_ROWS], used: vec![false; chunks] }
    }

    /// Whether it is made for a world of `size`. Its lists are checked too, as they may come from a save.
    pub(crate) fn fits(&self, size: [i32; 2]) -> bool {
        self.counts == size.map(words_for)
            && self.used.len() as i64 == i64::from(self.counts[0]) * i64::from(self.counts[1])
            && self.words.len() == CHUNK_ROWS * self.used.len()
    }

    /// Becomes empty, for a world of `size`. It allocates only if that is a new size.
    pub(crate) fn reset(&mut self, size: [i32; 2]) {
        if self.fits(size) {
            (0..self.chunks()).for_each(|chunk| self.clear_chunk(chunk));
        } else {
            *self = Self::new(size);
        }
    }

    pub(crate) const fn chunks(&self) -> usize {
        self.used.len()
    }

    /// The strip and the band of a chunk.
    pub(crate) const fn chunk_place(&self, chunk: usize) -> [i32; 2] {
        [chunk as i32 / self.counts[1], chunk as i32 % self.counts[1]]
    }

    #[inline(always)]
    fn index(&self, strip: i32, y: i32) -> Option<usize> {
        let height = WORD * self.counts[1];
        // A negative number becomes a large one, so one comparison tests both ends.
        let is_inside = (strip as u32) < self.counts[0] as u32 && (y as u32) < height as u32;
        is_inside.then(|| (strip * height + y) as usize)
    }

    /// Whether a chunk may have a bit set.
    #[inline]
    pub(crate) fn is_used(&self, [strip, band]: [i32; 2]) -> bool {
        self.index(strip, WORD * band).is_some_and(|index| self.used[index / CHUNK_ROWS])
    }

    #[inline]
    pub(crate) fn clear_chunk(&mut self, chunk: usize) {
        if core::mem::take(&mut self.used[chunk]) {
            self.words[CHUNK_ROWS * chunk..][..CHUNK_ROWS].fill(0);
        }
    }

    /// The rows of a chunk, or none if it is outside.
    #[inline]
    pub(crate) fn chunk(&self, [strip, band]: [i32; 2]) -> &[u64] {
        self.index(strip, WORD * band).map_or(&[], |index| &self.words[index..][..CHUNK_ROWS])
    }

    #[inline]
    pub(crate) fn set_chunk(&mut self, [strip, band]: [i32; 2], words: &[u64; CHUNK_ROWS]) {
        if let Some(index) = self.index(strip, WORD * band) {
            self.words[index..][..CHUNK_ROWS].copy_from_slice(words);
            // A fold with no early exit is compiled to vector instructions.
            self.used[index / CHUNK_ROWS] = words.iter().fold(0, |any, word| any | word) != 0;
        }
    }

    /// One row of a strip.
    #[inline(always)]
    pub(crate) fn word(&self, strip: i32, y: i32) -> u64 {
        self.index(strip, y).map_or(0, |index| self.words[index])
    }

    /// The 64 cells from a place rightward.
    #[inline(always)]
    pub(crate) fn word_at(&self, [x, y]: [i32; 2]) -> u64 {
        join_words(self.word(word_of(x), y), self.word(word_of(x) + 1, y), bit_of(x))
    }

    #[inline(always)]
    pub(crate) fn contains(&self, place: [i32; 2]) -> bool {
        (self.word_at(place) & 1) != 0
    }

    /// Combines `bits`, which start at a place, with the one or two words that they fall into.
    #[inline(always)]
    fn edit(&mut self, [x, y]: [i32; 2], bits: u64, combine: impl Fn(u64, u64) -> u64) {
        for (strip, bits) in [(word_of(x), bits << bit_of(x)), (word_of(x) + 1, overhang(bits, bit_of(x)))] {
            if bits != 0
                && let Some(index) = self.index(strip, y)
            {
                self.words[index] = combine(self.words[index], bits);
                self.used[index / CHUNK_ROWS] = true;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, place: [i32; 2], bits: u64) {
        self.edit(place, bits, |word, bits| word | bits);
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, place: [i32; 2], bits: u64) {
        self.edit(place, bits, |word, bits| word & !bits);
    }

    pub(crate) fn add_all(&mut self, footprint: &Footprint) {
        if footprint.overlaps_world(self.counts.map(|count| WORD * count)) {
            footprint.for_each_word(|place, bits| self.add(place, bits));
        }
    }

    /// Follows a shift of the world. `by` is in cells, and is always whole chunks.
    pub(crate) fn shift(&mut self, by: [i32; 2]) {
        // A shift of the whole width empties it as well as a longer one does, and cannot overflow.
        let by = [0, 1].map(|axis| word_of(by[axis]).clamp(-self.counts[axis], self.counts[axis]));
        let old = self.clone();
        for chunk in 0..self.chunks() {
            let to = self.chunk_place(chunk);
            let words = old.chunk([to[0] + by[0], to[1] + by[1]]);
            self.set_chunk(to, words.try_into().unwrap_or(&[0; CHUNK_ROWS]));
        }
    }
}
