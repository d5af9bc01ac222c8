use crate::rules::debris::FRACTION_BITS;
use crate::storage::SIDE;
use crate::{Chunk, Rect, World, WorldError};

/// Where an endless world keeps the chunks that are off the grid, and gets the ones that it has never seen.
///
/// A chunk is named by its place in the endless world, counted in chunks. `bounds` is where it lies on the grid.
/// A new world is air, so start with [`World::fill_from`]. Most games need no store of their own: `Streamer` does all
/// of this.
///
/// Without the feature `save-v2`, copy by hand: [`World::copy_cells`] and [`World::copy_temperatures`] in `leave`, and
/// [`World::stamp`] and then [`World::stamp_temperatures`] in `enter`. [`World::load_with`] may change the ids of
/// materials, so store their names too.
pub trait ChunkStore {
    /// A chunk is about to leave. Keep all of it with `World::export_chunk`, which needs the default feature
    /// `save-v2`, or its cells and temperatures with [`World::copy_cells`] and [`World::copy_temperatures`].
    fn leave(&mut self, world: &World, chunk: [i32; 2], bounds: Rect);

    /// A chunk has entered, as air at rest. Fill it with `World::import_chunk`, [`World::stamp`],
    /// [`World::set`] or any other edit.
    fn enter(&mut self, world: &mut World, chunk: [i32; 2], bounds: Rect);
}

fn bounds(chunk_of_grid: [i32; 2]) -> Rect {
    Rect::new(chunk_of_grid.map(|at| at * SIDE as i32), [Chunk::SIDE; 2])
}

/// `from + by`, if a world of this size can shift and every chunk there has a name.
///
/// # Errors
/// As [`World::shift`].
pub fn checked_offset(size: [u32; 2], from: [i32; 2], by: [i32; 2]) -> Result<[i32; 2], WorldError> {
    if size.iter().any(|side| !side.is_multiple_of(Chunk::SIDE)) {
        return Err(WorldError::OutOfRange { name: "the sides of a world that shifts", allowed: "multiples of 64" });
    }
    let counts = size.map(|side| (side / Chunk::SIDE) as i32);
    let moved = |axis: usize| from[axis].checked_add(by[axis]).filter(|at| at.checked_add(counts[axis]).is_some());
    let overflow = WorldError::OutOfRange { name: "the offset of a world", allowed: "within the range of i32" };
    moved(0).zip(moved(1)).map(Into::into).ok_or(overflow)
}

impl World {
    /// The chunk of the endless world that is at the bottom left of the grid. It starts at `[0, 0]`.
    #[must_use]
    pub const fn offset(&self) -> [i32; 2] {
        self.moment.offset
    }

    /// Starts an endless world: puts the grid at `offset`, and has `store` fill each of its chunks, row by row from the
    /// bottom. Whatever was on the grid is dropped, and `store` does not hear of it.
    ///
    /// # Errors
    /// As for [`shift`](Self::shift).
    pub fn fill_from(&mut self, offset: [i32; 2], store: &mut impl ChunkStore) -> Result<(), WorldError> {
        let [x, y] = checked_offset(self.size, offset, [0; 2])?;
        let counts = self.chunk_counts().map(|count| count as i32);
        self.debris.items.clear();
        // A shift by the whole grid leaves only air.
        self.storage.shift(counts, &self.options);
        self.moment.offset = offset;
        for at in Rect::new([0, 0], counts.map(i32::cast_unsigned)).places() {
            store.enter(self, [x + at[0], y + at[1]], bounds(at));
        }
        Ok(())
    }

    /// Moves the grid over the endless world by whole chunks, without allocating. Cells keep their points in world
    /// units, so their places change the other way. `store` hears of each chunk that leaves and then of each that
    /// enters, row by row from the bottom. Debris over a leaving chunk lands first if there is air within 256 cells
    /// above it, and is otherwise dropped. Events keep the places that they had, so read them first.
    ///
    /// # Errors
    /// Fails if the world's sides are not multiples of 64, or a chunk's name would overflow.
    pub fn shift(&mut self, by: [i32; 2], store: &mut impl ChunkStore) -> Result<(), WorldError> {
        let counts = self.chunk_counts().map(|count| count as i32);
        let old = self.moment.offset;
        let [x, y] = checked_offset(self.size, old, by)?;
        if by == [0; 2] {
            return Ok(());
        }
        // Any further is the same: every chunk leaves.
        let by = [0, 1].map(|axis| by[axis].clamp(-counts[axis], counts[axis]));
        let chunks = Rect::new([0, 0], counts.map(i32::cast_unsigned));
        // The chunks that a move by `by` would take off the grid.
        let outside =
            move |by: [i32; 2]| chunks.places().filter(move |at| !chunks.contains([at[0] + by[0], at[1] + by[1]]));

        self.shift_debris(by.map(|chunks| chunks * SIDE as i32));
        for at in outside(by.map(|chunks| -chunks)) {
            store.leave(self, [old[0] + at[0], old[1] + at[1]], bounds(at));
        }
        self.storage.shift(by, &self.options);
        self.moment.offset = [x, y];
        for at in outside(by) {
            store.enter(self, [x + at[0], y + at[1]], bounds(at));
        }
        Ok(())
    }

    /// Moves the debris that stays back by `cells`, and lands the rest while its chunks are still there.
    fn shift_debris(&mut self, cells: [i32; 2]) {
        let mut pieces = core::mem::take(&mut self.debris.items);
        pieces.retain_mut(|piece| {
            let [x, y] = piece.place();
            // A piece in the sky goes with the top row.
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
