//! How the cells lie in memory, and what is known about their activity.
//!
//! The grid is cut into *strips* 64 cells wide and *bands* 64 cells high; where they cross is a *chunk*. One row of a
//! strip is a *line*. A set of lines in a chunk, or of cells in a line, is a `u64` with a bit for each.
//!
//! ```text
//!            strip 0   strip 1
//!          +---------+---------+
//!  band 1  |  chunk  |  chunk  |
//!          +---------+---------+
//!  band 0  |==line===|  chunk  |
//!          +---------+---------+
//! ```

pub(crate) mod across;
mod activity;
#[cfg(feature = "air")]
pub(crate) mod air;
mod backup;
pub(crate) mod bounded;
mod byte_table;
mod grid;
pub(crate) mod indexing;
pub(crate) mod lanes;
#[cfg(feature = "save-v2")]
mod layers;
pub(crate) mod line;
mod presence;
mod ranking;
pub(crate) mod search;
mod shift;
#[cfg(feature = "air")]
mod swaps;

pub(crate) use self::activity::Activity;
pub(crate) use self::backup::Backup;
pub(crate) use self::byte_table::ByteTable;
pub(crate) use self::grid::Grid;
use self::indexing::Indexing;
pub(crate) use self::lanes::ones;
#[cfg(feature = "save-v2")]
pub(crate) use self::layers::{CellLayers, Layer, PlaneLayers, fill_outside};
pub(crate) use self::presence::Presence;
pub(crate) use self::ranking::Ranking;
use crate::planes::{Carried, Plane};
use crate::{Cell, Materials, WorldError, WorldOptions};

/// The width and the height of a chunk.
pub(crate) const SIDE: usize = 64;

/// The cells of a world and their planes. Every place that its methods take must be inside the world.
#[derive(Clone)]
pub(crate) struct Storage {
    pub(crate) grid: Grid,
    pub(crate) ranking: Ranking,
    pub(crate) presence: Presence,
}

impl Storage {
    /// A world of air, with every plane at rest.
    pub(crate) fn new(size: [u32; 2], options: &WorldOptions, materials: &Materials) -> Result<Self, WorldError> {
        let ranking = Ranking::new(materials, options);
        Ok(Self { grid: Grid::new(size, options, &ranking)?, ranking, presence: Presence::new() })
    }

    /// Follows a change to the registered materials or reactions, and wakes everything.
    pub(crate) fn adopt(&mut self, materials: &Materials, options: &WorldOptions) {
        let ranking = Ranking::new(materials, options);
        self.grid.rerank(&self.ranking, &ranking);
        self.ranking = ranking;
        self.presence.mark_outdated();
    }

    #[inline]
    pub(crate) fn get(&self, place: [i32; 2]) -> Cell {
        self.grid.get(place, &self.ranking)
    }

    /// Writes a valid cell, and leaves its planes as they are.
    pub(crate) fn set(&mut self, place: [i32; 2], cell: Cell) {
        self.presence.admit(cell.material);
        self.grid.set(place, cell, &self.ranking);
    }

    /// The value of a plane at a place, or `None` if the plane is off.
    #[inline(always)]
    pub(crate) fn value(&self, plane: Plane, place: [i32; 2]) -> Option<u16> {
        self.grid.value(plane, place)
    }

    /// Writes a value of at most [`Plane::max`]. It does nothing if the plane is off.
    #[inline(always)]
    pub(crate) fn set_value(&mut self, plane: Plane, place: [i32; 2], value: u16) {
        self.grid.set_value(plane, place, value);
    }

    /// What the cell at a place takes along when it moves.
    #[inline]
    pub(crate) fn carried(&self, place: [i32; 2], options: &WorldOptions) -> Carried {
        Carried::from_fn(|plane| self.value(plane, place).unwrap_or(plane.at_rest(options)))
    }

    /// Writes what a cell has brought along.
    #[inline]
    pub(crate) fn set_carried(&mut self, place: [i32; 2], carried: Carried) {
        for plane in Plane::carried() {
            self.set_value(plane, place, carried.get(plane));
        }
    }

    /// Has a place redrawn and keeps it awake, though its cell is the same.
    pub(crate) fn redraw(&mut self, place: [i32; 2]) {
        self.grid.chunk_at(place).mark_dirty(bit_of(place[1]), bit_of(place[0]));
    }

    /// Keeps a place awake for the next step.
    pub(crate) fn wake(&mut self, place: [i32; 2]) {
        self.grid.chunk_at(place).touched |= bit_of(place[1]);
    }

    /// Puts every chunk to sleep, for a stepper that then [wakes](Self::wake) the places that are active.
    pub(crate) fn forget_activity(&mut self) {
        self.grid.chunks.iter_mut().for_each(Activity::forget);
    }

    pub(crate) fn chunk(&self, chunk: [usize; 2]) -> &Activity {
        self.grid.chunks.at(self.grid.chunk_index(chunk))
    }

    /// For a chunk of which nothing is known but its cells and whether it was awake, as after loading.
    pub(crate) fn resume(&mut self, chunk: [usize; 2], is_awake: bool) {
        let index = self.grid.chunk_index(chunk);
        self.grid.chunks.at_mut(index).resume(is_awake);
    }
}

/// The bit of a column in its line, or of a row in its chunk.
#[inline(always)]
pub(crate) const fn bit_of(coordinate: i32) -> u64 {
    1 << (coordinate as usize % SIDE)
}
