use alloc::vec;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::grid::Footprint;

/// A bit for each cell of the grid, with none set outside it. Chunks that are empty cost next to nothing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Plane {
    /// The strips and the bands.
    counts: [i32; 2],
    /// Strip by strip, each from the bottom.
    words: Vec<u64>,
    /// For each chunk, whether it may have a bit set.
    used: Vec<bool>,
}

impl Plane {
    pub(super) fn new(size: [i32; 2]) -> Self {
        let counts = size.map(|side| (side + 63) >> 6);
        let chunks = (counts[0] * counts[1]) as usize;
        Self { counts, words: vec![0; chunks * 64], used: vec![false; chunks] }
    }

    pub(super) fn fits(&self, size: [i32; 2]) -> bool {
        self.counts == size.map(|side| (side + 63) >> 6)
            && self.used.len() as i64 == i64::from(self.counts[0]) * i64::from(self.counts[1])
            && self.words.len() == 64 * self.used.len()
    }

    pub(super) const fn chunks(&self) -> usize {
        self.used.len()
    }

    /// The strip and the band of a chunk.
    pub(super) const fn chunk_place(&self, chunk: usize) -> [i32; 2] {
        [chunk as i32 / self.counts[1], chunk as i32 % self.counts[1]]
    }

    #[inline(always)]
    fn index(&self, strip: i32, y: i32) -> Option<usize> {
        let is_inside = (strip as u32) < self.counts[0] as u32 && (y as u32) < 64 * self.counts[1] as u32;
        is_inside.then(|| (strip * 64 * self.counts[1] + y) as usize)
    }

    #[inline]
    pub(super) fn is_used(&self, [strip, band]: [i32; 2]) -> bool {
        self.index(strip, 64 * band).is_some_and(|index| self.used[index / 64])
    }

    pub(super) fn clear(&mut self) {
        (0..self.chunks()).for_each(|chunk| self.clear_chunk(chunk));
    }

    #[inline]
    pub(super) fn clear_chunk(&mut self, chunk: usize) {
        if core::mem::take(&mut self.used[chunk]) {
            self.words[64 * chunk..][..64].fill(0);
        }
    }

    #[inline(always)]
    pub(super) fn word(&self, strip: i32, y: i32) -> u64 {
        self.index(strip, y).map_or(0, |index| self.words[index])
    }

    #[inline]
    pub(super) fn chunk(&self, [strip, band]: [i32; 2]) -> &[u64] {
        self.index(strip, 64 * band).map_or(&[], |index| &self.words[index..][..64])
    }

    #[inline]
    pub(super) fn set_chunk(&mut self, [strip, band]: [i32; 2], words: &[u64; 64]) {
        if let Some(index) = self.index(strip, 64 * band) {
            self.words[index..][..64].copy_from_slice(words);
            self.used[index / 64] = words.iter().fold(0, |any, word| any | word) != 0;
        }
    }

    /// The 64 cells from `place` rightward.
    #[inline(always)]
    pub(super) fn at(&self, [x, y]: [i32; 2]) -> u64 {
        self.word(x >> 6, y) >> (x & 63) | self.word((x >> 6) + 1, y) << 1 << (63 - (x & 63))
    }

    #[inline(always)]
    fn edit(&mut self, [x, y]: [i32; 2], bits: u64, edit: impl Fn(u64, u64) -> u64) {
        for (strip, bits) in [(x >> 6, bits << (x & 63)), ((x >> 6) + 1, bits >> 1 >> (63 - (x & 63)))] {
            if bits != 0
                && let Some(index) = self.index(strip, y)
            {
                (self.words[index], self.used[index / 64]) = (edit(self.words[index], bits), true);
            }
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, place: [i32; 2], bits: u64) {
        self.edit(place, bits, |word, bits| word | bits);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, place: [i32; 2], bits: u64) {
        self.edit(place, bits, |word, bits| word & !bits);
    }

    pub(super) fn add_all(&mut self, footprint: &Footprint) {
        if footprint.meets(self.counts.map(|count| 64 * count)) {
            footprint.each(|place, bits| self.add(place, bits));
        }
    }

    /// Follows a shift of the world by whole chunks.
    pub(super) fn shift(&mut self, by: [i32; 2]) {
        let old = self.clone();
        for chunk in 0..self.chunks() {
            let to = self.chunk_place(chunk);
            let from = [0, 1].map(|axis| to[axis] + (by[axis] >> 6).clamp(-self.counts[axis], self.counts[axis]));
            self.set_chunk(to, old.chunk(from).try_into().unwrap_or(&[0; 64]));
        }
    }
}

/// Which cells are whose, worked out anew in each step.
#[derive(Default)]
pub(super) struct Planes {
    /// Held by a body that can move.
    pub(super) moving: Plane,
    /// Held by a fixed body, which bears powder but has its own collider.
    pub(super) fixed: Plane,
    /// Part of a piece.
    pub(super) pieces: Plane,
    /// What bodies collide with, where any are near.
    pub(super) land: Plane,
}

impl Planes {
    pub(super) fn reset(&mut self, size: [i32; 2]) {
        for plane in [&mut self.moving, &mut self.fixed, &mut self.pieces, &mut self.land] {
            if plane.fits(size) { plane.clear() } else { *plane = Plane::new(size) }
        }
    }
}
