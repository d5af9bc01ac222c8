//! What can be read back from a world.

use lite_automata::{Cell, Event, Rect, Temperature};

/// A few numbers about a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The tick at which they were taken.
    pub tick: u64,
    /// What [`World::state_hash`](lite_automata::World::state_hash) gives for the same world.
    pub state_hash: u64,
    /// How many chunks were awake.
    pub awake_chunks: usize,
    /// How many pieces of debris were in flight.
    pub debris: usize,
}

/// The events since [`GpuWorld::clear_events`](crate::GpuWorld::clear_events).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Events {
    /// The tick at which they were read.
    pub tick: u64,
    /// As [`World::events`](lite_automata::World::events), in the same order.
    pub events: Vec<Event>,
    /// As [`World::missed_events`](lite_automata::World::missed_events).
    pub missed: u64,
}

/// A rectangle of a world, row by row from the bottom.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cells {
    /// The tick at which it was read.
    pub tick: u64,
    /// Where it is.
    pub rect: Rect,
    /// As [`World::copy_cells`](lite_automata::World::copy_cells) gives them, with air outside the world.
    pub cells: Vec<Cell>,
    /// As [`World::copy_temperatures`](lite_automata::World::copy_temperatures) gives them, or empty where heat is off.
    pub temperatures: Vec<Temperature>,
    /// The width of the part that is in the world.
    pub(super) width_inside: usize,
    /// The index in `cells` of that part's first cell.
    pub(super) first_inside: usize,
    /// By id, the lowest and the highest temperature of a material. What the heat plane holds beyond them is latent heat.
    pub(super) ranges: Vec<[u16; 2]>,
}

impl Cells {
    /// The cell at a place in the world, or `None` outside the rectangle.
    #[must_use]
    pub fn cell(&self, place: [i32; 2]) -> Option<Cell> {
        self.cells.get(index_in(self.rect, place)?).copied()
    }
}

/// Numbers the places of a rectangle row by row from the bottom.
pub(super) fn index_in(rect: Rect, place: [i32; 2]) -> Option<usize> {
    let column = place[0].abs_diff(rect.origin[0]) as usize;
    let row = place[1].abs_diff(rect.origin[1]) as usize;
    rect.contains(place).then(|| row * rect.size[0] as usize + column)
}
