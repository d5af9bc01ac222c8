use crate::World;
use crate::backend::{Piece, piece};
use crate::dice::mix;
use crate::fast::SIDE;

/// Folds a word into a hash with the finaliser of `SplitMix64` (Steele, Lea and Flood).
pub(crate) const fn absorb(hash: u64, word: u64) -> u64 {
    let z = (hash ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}

/// What a cell adds to the two halves of its chunk's hash. Sums can be taken in any order, by lanes or by a GPU.
#[inline(always)]
pub(crate) const fn cell_terms(cell: u32, temperature: u16, index_in_chunk: u32) -> [u32; 2] {
    let low = mix(cell.wrapping_add((index_in_chunk + 1).wrapping_mul(0x9E37_79B9)));
    [low, mix(low ^ temperature as u32)]
}

/// [`World::state_hash`] from its parts. `chunks` has each chunk's hash, row by row.
pub fn state_hash(
    size: [u32; 2],
    seed: u64,
    tick: u64,
    offset: [i32; 2],
    chunks: impl Iterator<Item = u64>,
    debris: impl Iterator<Item = Piece>,
) -> u64 {
    let pair = |[low, high]: [u32; 2]| u64::from(high) << 32 | u64::from(low);
    let facts = [pair(size), seed, tick, pair(offset.map(i32::cast_unsigned))];
    facts.into_iter().chain(chunks).chain(debris.flatten().map(u64::from)).fold(0, absorb)
}

impl World {
    /// A hash of the cells, their temperatures, the debris, the size, the seed, the tick and the offset. Peers compare
    /// it to detect a desync. Only chunks that have changed since the last call are hashed again.
    ///
    /// It is the same on every machine. It guards against faults, not against cheats.
    pub fn state_hash(&mut self) -> u64 {
        self.chunk_places().for_each(|chunk| _ = self.hash_of(chunk));
        let (chunks, debris) = (self.notes.iter().map(|note| note.hash.1), self.debris.items.iter().map(piece));
        state_hash(self.size, self.fate.seed, self.fate.tick, self.fate.offset, chunks, debris)
    }

    /// The hash of the cells and temperatures in the chunk that holds `place`, to find where two worlds differ.
    /// `None` outside the world.
    pub fn chunk_hash(&mut self, place: [i32; 2]) -> Option<u64> {
        self.contains(place).then(|| self.hash_of(place.map(|at| at as usize / SIDE)))
    }

    fn hash_of(&mut self, chunk: [usize; 2]) -> u64 {
        let (revision, index) = (self.engine.chunk(chunk).revision(), chunk[1] * self.chunk_counts()[0] + chunk[0]);
        if self.notes[index].hash.0 != revision {
            self.notes[index].hash = (revision, self.engine.hash(chunk));
        }
        self.notes[index].hash.1
    }
}
