//! Chunks: the squares of tiles that a reader caches.

use crate::error::check_range;
use crate::math::per_axis;
use crate::region::WORLD;
use crate::{Region, Terrain, TerrainError, Tile};

/// The number of a chunk, as in betterterrain.js: Szudzik's pairing of its column and row, each folded to be positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkId(pub u64);

impl ChunkId {
    /// The chunk in a column and a row of chunks.
    #[must_use]
    pub fn from_coordinates(coordinates: [i32; 2]) -> Self {
        // Zigzag folding: 0, -1, 1, -2 and so on become 0, 1, 2, 3.
        let [a, b] = coordinates.map(|at| u64::from(((at << 1) ^ (at >> 31)) as u32));
        Self(if a >= b { a * a + a + b } else { b * b + a })
    }

    /// Its column and row.
    #[must_use]
    pub fn coordinates(self) -> [i32; 2] {
        // The pairing numbers square shells in turn, so the root is the larger of the two.
        let root = self.0.isqrt();
        let rest = self.0 - root * root;
        let folded = if rest < root { [rest, root] } else { [root, rest - root] };
        folded.map(|at| (at >> 1) as i32 ^ -(at as i32 & 1))
    }
}

/// A chunk in a reader's cache.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chunk<'a> {
    /// Where it lies.
    pub region: Region,
    /// Its tiles, row by row.
    pub tiles: &'a [Tile],
}

impl Terrain {
    /// The side of a chunk, in tiles.
    #[must_use]
    pub fn chunk_size(&self) -> u32 {
        self.0.chunk_size
    }

    /// The chunk that holds a tile.
    #[must_use]
    pub fn chunk_id(&self, place: [i32; 2]) -> ChunkId {
        ChunkId::from_coordinates(place.map(|at| at.div_euclid(self.0.chunk_size as i32)))
    }

    /// The tiles of a chunk. At the edge of the world, it is cut to those that exist.
    ///
    /// # Errors
    /// Fails if the chunk lies wholly beyond that edge.
    pub fn chunk_region(&self, id: ChunkId) -> Result<Region, TerrainError> {
        // In `f64`, where a chunk far beyond the edge cannot overflow.
        let side = f64::from(self.0.chunk_size);
        let first = id.coordinates().map(|at| f64::from(at) * side);
        check_range("the chunk's first x", first[0], [WORLD[0] - side + 1.0, WORLD[1]])?;
        check_range("the chunk's first y", first[1], [WORLD[0] - side + 1.0, WORLD[1]])?;
        // These casts saturate, which cuts the chunk at the edge.
        let origin = first.map(|at| at as i32);
        let last = first.map(|at| (at + side - 1.0) as i32);
        Ok(Region::new(origin, per_axis(|axis| last[axis].abs_diff(origin[axis]) + 1)))
    }
}
