use crate::debris::FRACTION_BITS;
use crate::fast::SIDE;
use crate::{Chunk, Rect, World, WorldError};

/// Where an endless world keeps the chunks that are off the grid, and gets the ones that it has never seen.
///
/// A chunk is named by its place in the endless world, counted in chunks. `bounds` is where it lies on the grid.
pub trait ChunkStore {
    /// A chunk is about to leave. Keep it with [`World::copy_cells`] and [`World::copy_temperatures`].
    fn leave(&mut self, world: &World, chunk: [i32; 2], bounds: Rect);

    /// A chunk has entered, as air. Fill it with [`World::stamp`], [`World::set`] or any other edit.
    fn enter(&mut self, world: &mut World, chunk: [i32; 2], bounds: Rect);
}

impl World {
    /// The chunk of the endless world that is at the bottom left of the grid. It starts at `[0, 0]`.
    #[must_use]
    pub const fn offset(&self) -> [i32; 2] {
        self.fate.offset
    }

    /// Moves the grid over the endless world by whole chunks, without allocating. Cells keep their points in world
    /// units, so their places change the other way. `store` hears of each chunk that leaves and then of each that
    /// enters, row by row from the bottom. Debris over a leaving chunk lands first if there is air within 256 cells
    /// above it, and is otherwise dropped. Events keep the places that they had, so read them first.
    ///
    /// # Errors
    /// Fails if the world's sides are not multiples of 64, or a chunk's name would overflow.
    pub fn shift(&mut self, by: [i32; 2], store: &mut impl ChunkStore) -> Result<(), WorldError> {
        if self.size.iter().any(|side| !side.is_multiple_of(Chunk::SIDE)) {
            return Err(WorldError::OutOfRange {
                name: "the sides of a world that shifts",
                allowed: "multiples of 64",
            });
        }
        let (counts, old) = (self.chunk_counts().map(|count| count as i32), self.fate.offset);
        let moved = |axis: usize| old[axis].checked_add(by[axis]).filter(|at| at.checked_add(counts[axis]).is_some());
        let (Some(x), Some(y)) = (moved(0), moved(1)) else {
            return Err(WorldError::OutOfRange { name: "the offset of a world", allowed: "within the range of i32" });
        };
        if by == [0; 2] {
            return Ok(());
        }
        // Any further is the same: every chunk leaves.
        let by = [0, 1].map(|axis| by[axis].clamp(-counts[axis], counts[axis]));
        let chunks = Rect::new([0, 0], counts.map(i32::cast_unsigned));
        let outside =
            move |by: [i32; 2]| chunks.places().filter(move |at| !chunks.contains([at[0] + by[0], at[1] + by[1]]));
        let bounds = |at: [i32; 2]| Rect::new(at.map(|at| at * SIDE as i32), [Chunk::SIDE; 2]);

        self.shift_debris(by.map(|chunks| chunks * SIDE as i32));
        for at in outside(by.map(|chunks| -chunks)) {
            store.leave(self, [old[0] + at[0], old[1] + at[1]], bounds(at));
        }
        self.engine.shift(by, self.options.ambient);
        self.fate.offset = [x, y];
        for at in outside(by) {
            store.enter(self, [x + at[0], y + at[1]], bounds(at));
        }
        Ok(())
    }

    fn shift_debris(&mut self, cells: [i32; 2]) {
        let mut pieces = core::mem::take(&mut self.debris.items);
        pieces.retain_mut(|piece| {
            let [x, y] = piece.place();
            let stays = self.contains([x - cells[0], y.min(self.size[1] as i32 - 1) - cells[1]]);
            if stays {
                (0..2).for_each(|axis| piece.0.position[axis] -= cells[axis] << FRACTION_BITS);
            } else {
                self.seek_room(&mut piece.0);
                self.land(&piece.0);
            }
            stays
        });
        self.debris.items = pieces;
    }
}
