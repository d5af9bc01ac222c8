//! The hash of a world's state. Each chunk is hashed by itself, and only again once it has changed.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::rules::debris::Particle;
use crate::rules::dice::mix;
use crate::storage::lanes::{load, starts, store};
use crate::storage::line::{FLAGS, LIFE, RANK, VX};
use crate::storage::{SIDE, Storage};
use crate::{World, WorldOptions};

impl World {
    /// A hash of the cells, their temperatures, the wind, the debris, the size, the seed, the tick and the offset. Peers compare
    /// it to detect a desync. Only chunks that have changed since the last call are hashed again.
    ///
    /// It is the same on every machine. It guards against faults, not against cheats.
    pub fn state_hash(&mut self) -> u64 {
        let mut hasher = StateHasher::new(self.size, self.moment.seed, self.moment.tick, self.moment.offset);
        for chunk in self.chunk_places() {
            hasher.add_chunk(self.hash_of(chunk));
        }
        for piece in &self.debris.items {
            hasher.add_debris(&piece.0, &self.options);
        }
        hasher.finish()
    }

    /// The hash of the cells and temperatures in the chunk that holds `place`, to find where two worlds differ.
    /// `None` outside the world.
    pub fn chunk_hash(&mut self, place: [i32; 2]) -> Option<u64> {
        self.contains(place).then(|| self.hash_of(place.map(|at| at as usize / SIDE)))
    }

    fn hash_of(&mut self, chunk: [usize; 2]) -> u64 {
        let revision = self.storage.chunk(chunk).revision();
        let index = chunk[1] * self.chunk_counts()[0] + chunk[0];
        let notes = &mut self.notes[index];
        if notes.hash_revision != revision {
            notes.hash = dispatch!(lite_cpu::level(), simd => hash_chunk(simd, &self.storage, chunk));
            notes.hash_revision = revision;
        }
        // Revisions do not count the air, so it is hashed each time. It is still in a chunk that sleeps.
        #[cfg(feature = "air")]
        if self.options.air && self.storage.chunk(chunk).is_awake() {
            return notes.hash.wrapping_add(join([0, hash_air(&self.storage, chunk)]));
        }
        notes.hash
    }
}

/// Builds [`World::state_hash`] from its parts: first every chunk, row by row from the bottom, then the debris.
#[derive(Clone, Copy, Debug)]
pub struct StateHasher(u64);

impl StateHasher {
    /// Starts with the facts about the whole world.
    pub fn new(size: [u32; 2], seed: u64, tick: u64, offset: [i32; 2]) -> Self {
        let facts = [join(size), seed, tick, join(offset.map(i32::cast_unsigned))];
        Self(facts.into_iter().fold(0, absorb))
    }

    /// Adds the next [`World::chunk_hash`].
    pub fn add_chunk(&mut self, hash: u64) {
        self.0 = absorb(self.0, hash);
    }

    /// Adds the next piece of debris of a world with these options.
    pub fn add_debris(&mut self, piece: &Particle, options: &WorldOptions) {
        let [x, y] = piece.position.map(i32::cast_unsigned);
        let words =
            [x, y, bytemuck::cast(piece.velocity), bytemuck::cast(piece.cell), piece.carried.hash_word(options)];
        self.0 = words.into_iter().map(u64::from).fold(self.0, absorb);
    }

    /// The hash of all that was added.
    pub fn finish(self) -> u64 {
        self.0
    }
}

/// 2^64 over the golden ratio, which spreads neighbouring numbers far apart.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// Folds a word into a hash with the finaliser of `SplitMix64` (Steele, Lea and Flood).
pub(crate) const fn absorb(hash: u64, word: u64) -> u64 {
    let z = (hash ^ word).wrapping_add(GOLDEN);
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

pub(crate) fn join([low, high]: [u32; 2]) -> u64 {
    (u64::from(high) << 32) | u64::from(low)
}

/// What the air of a chunk adds to the high half of its hash: a term for each node that is not still.
#[cfg(feature = "air")]
fn hash_air(storage: &Storage, chunk: [usize; 2]) -> u32 {
    use crate::storage::air::{FIELDS, NODES};
    let air = &storage.grid.air;
    air.nodes_of(chunk).fold(0, |sum: u32, node @ [x, y]| {
        let numbers: [i16; FIELDS] = bytemuck::cast(air.get(node));
        let node_number = (y as usize % NODES * NODES + x as usize % NODES) as u32 + 1;
        let term = numbers.iter().fold(mix(node_number), |term, &number| mix(term ^ i32::from(number) as u32));
        sum.wrapping_add(if numbers == [0; FIELDS] { 0 } else { term })
    })
}

/// Each half of a chunk's hash is a sum with a term for each cell. A sum can be taken in any order, so vector lanes
/// and a GPU can share the work. The low half covers the cells, and the high half their planes too.
#[inline(always)]
fn hash_chunk<S: Simd>(simd: S, storage: &Storage, chunk: [usize; 2]) -> u64 {
    let Storage { grid, ranking, .. } = storage;
    let [columns, rows] = grid.size_of(chunk);
    let mut low_sum = 0_u32;
    let mut high_sum = 0_u32;
    for (row, index) in grid.lines_of(chunk).take(rows).enumerate() {
        let line = &grid.lines[index].0;

        // Ranks depend on which other materials are registered, so the hash takes ids.
        let mut ids = [0; SIDE];
        for at in starts::<S>() {
            store::<S>(ranking.ids.look_up(simd, load(simd, &line[RANK], at)), &mut ids, at);
        }

        // A plane that is off has no lines, and adds nothing.
        let mut plane_words = [0; SIDE];
        for (plane, lines) in grid.planes.iter() {
            let Some(values) = lines.get(index) else { continue };
            for (column, word) in plane_words.iter_mut().enumerate() {
                *word ^= u32::from(values.value(plane, column)).wrapping_mul(plane.hash_factor());
            }
        }

        for (column, &id) in ids.iter().enumerate().take(columns) {
            let byte = |field: usize| u32::from(line[field][column]);
            let cell = u32::from(id) | (byte(LIFE) << 8) | (byte(VX) << 16) | (byte(FLAGS) << 24);
            // Without its place in the term, two cells could trade places unnoticed.
            let place_number = (row * SIDE + column) as u32 + 1;
            let term = mix(cell.wrapping_add(place_number.wrapping_mul((GOLDEN >> 32) as u32)));
            low_sum = low_sum.wrapping_add(term);
            high_sum = high_sum.wrapping_add(mix(term ^ plane_words[column]));
        }
    }
    join([low_sum, high_sum])
}
