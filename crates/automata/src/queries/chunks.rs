use crate::storage::{Activity, SIDE};
use crate::{Rect, World};

/// The state of 64 x 64 cells, or fewer at the top and right edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chunk {
    /// Its cells.
    pub bounds: Rect,
    /// Whether the next step will work on this chunk. It is awake if one of its cells changed or could have changed in
    /// the last step, if it has been edited since, or if debris is over it. Once no chunk is awake, nothing changes
    /// until the next edit.
    pub is_awake: bool,
    /// Covers the cells that have changed since [`World::clear_dirty`].
    pub dirty: Option<Rect>,
    /// Rises whenever a cell or a temperature in it changes. Keep a copy to follow changes without clearing anyone's
    /// dirty rectangles.
    pub revision: u64,
}

impl Chunk {
    /// The width and the height of a whole chunk.
    pub const SIDE: u32 = SIDE as u32;
}

impl World {
    /// Every chunk, row by row from the bottom.
    pub fn chunks(&self) -> impl Iterator<Item = Chunk> {
        self.chunk_places().map(|at| self.describe(at))
    }

    /// The chunk that holds the cell at `place`, or `None` outside the world.
    #[must_use]
    pub fn chunk_at(&self, place: [i32; 2]) -> Option<Chunk> {
        self.contains(place).then(|| self.describe(place.map(|at| at as usize / SIDE)))
    }

    /// How many chunks are [awake](Chunk::is_awake).
    #[must_use]
    pub fn awake_chunks(&self) -> usize {
        self.chunks().filter(|chunk| chunk.is_awake).count()
    }

    /// Forgets every chunk's [dirty rectangle](Chunk::dirty).
    pub fn clear_dirty(&mut self) {
        self.clearings = self.clearings.wrapping_add(1);
        self.storage.grid.chunks.iter_mut().for_each(Activity::clear_dirty);
    }

    /// The strip and the band of each chunk, row by row from the bottom.
    pub(crate) fn chunk_places(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let [strips, bands] = self.chunk_counts();
        (0..strips * bands).map(move |at| [at % strips.max(1), at / strips.max(1)])
    }

    pub(crate) fn chunk_counts(&self) -> [usize; 2] {
        [self.storage.grid.strips, self.storage.grid.bands]
    }

    #[inline]
    fn describe(&self, at: [usize; 2]) -> Chunk {
        let chunk = self.storage.chunk(at);
        // The rectangle from the lowest to the highest bit of a mask of columns and one of rows.
        let covering = |masks: [u64; 2]| {
            let low = [0, 1].map(|axis| (at[axis] * SIDE) as i64 + i64::from(masks[axis].trailing_zeros()));
            let high = [0, 1].map(|axis| (at[axis] * SIDE + SIDE) as i64 - i64::from(masks[axis].leading_zeros()));
            Rect::clipped(low, high, self.size)
        };
        Chunk {
            bounds: covering([u64::MAX; 2]),
            is_awake: chunk.is_awake(),
            dirty: Some(covering(chunk.dirty())).filter(|dirty| dirty.area() > 0),
            revision: chunk.revision(),
        }
    }
}
