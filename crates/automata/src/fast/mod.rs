//! The stepper that games use. It equals [`reference`](crate::reference) cell for cell.
//!
//! The grid is cut into *strips* 64 cells wide and *bands* 64 cells high; where they cross is a chunk. One row of a
//! strip is a *line*. Each phase hands whole strips or whole bands to threads, and visits only the lines near a change.

mod across;
mod bulk;
mod chemistry;
mod chunk;
mod chunkwise;
mod fall;
mod flow;
mod grid;
mod heat;
mod lanes;
mod order;
mod paint;
mod react;
mod slide;
mod spread;
mod view;
mod workers;

pub use self::bulk::{ChunkVersion, RowMasks, Scanner};
use self::chemistry::Chemistry;
pub(crate) use self::chunk::Chunk;
pub(crate) use self::chunkwise::Backup;
use self::grid::Grid;
pub(crate) use self::grid::SIDE;
use self::heat::Conductor;
pub(crate) use self::lanes::ones;
use self::order::Order;
use self::react::Reactor;
use self::spread::Spreader;
pub(crate) use self::workers::Workers;
use crate::dice::Fate;
use crate::events::Events;
use crate::indexing::Indexing;
use crate::{Cell, Materials, Temperature, WorldError, WorldOptions};

#[derive(Clone)]
pub(crate) struct Engine {
    grid: Grid,
    order: Order,
    chemistry: Chemistry,
    spreader: Spreader,
    reactor: Reactor,
    conductor: Conductor,
    colors: paint::Colors,
}

/// What a phase reads besides the grid.
#[derive(Clone, Copy)]
struct Context<'a> {
    materials: &'a Materials,
    options: &'a WorldOptions,
    order: &'a Order,
    fate: Fate,
    workers: &'a Workers,
}

/// Lines that a step must have to do before threads repay their waking.
const LINES_WORTH_THREADS: u32 = 256;

impl Engine {
    /// A world of air.
    pub(crate) fn new(size: [u32; 2], options: &WorldOptions, materials: &Materials) -> Result<Self, WorldError> {
        let order = Order::new(materials);
        let grid = Grid::new(size, options, &order)?;
        Ok(Self {
            spreader: Spreader::new(&grid, &order)?,
            reactor: Reactor::new(&grid)?,
            conductor: if options.has_heat() { Conductor::new(&grid)? } else { Conductor::default() },
            chemistry: Chemistry::new(),
            colors: paint::Colors::new(materials, &order),
            grid,
            order,
        })
    }

    /// Returns whether anything was awake.
    pub(crate) fn step(
        &mut self,
        materials: &Materials,
        options: &WorldOptions,
        fate: Fate,
        workers: &Workers,
        events: &mut Events,
    ) -> bool {
        let awake_lines = self.grid.chunks.iter_mut().map(Chunk::begin_step).sum::<u32>();
        if awake_lines == 0 {
            return false;
        }
        let workers = if awake_lines < LINES_WORTH_THREADS { &Workers::NONE } else { workers };
        let context = Context { materials, options, order: &self.order, fate, workers };
        fall::run(&mut self.grid, context);
        self.spreader.run(&mut self.grid, context);
        self.reactor.run(&mut self.grid, &mut self.chemistry, context, events);
        if options.has_heat() {
            self.conductor.run(&mut self.grid, context);
        }
        true
    }

    /// Follows a change to the registered materials or reactions.
    pub(crate) fn adopt(&mut self, materials: &Materials) {
        let order = Order::new(materials);
        self.grid.reindex(&self.order, &order);
        self.spreader.reset(&order);
        self.chemistry.reconsider();
        self.colors = paint::Colors::new(materials, &order);
        self.order = order;
    }

    /// The cell at a place inside the world.
    #[inline]
    pub(crate) fn get(&self, place: [i32; 2]) -> Cell {
        self.grid.get(place, &self.order)
    }

    /// Writes a valid cell at a place inside the world.
    pub(crate) fn set(&mut self, place: [i32; 2], cell: Cell) {
        self.chemistry.admit(cell.material);
        self.grid.set(place, cell, &self.order);
    }

    /// The temperature at a place inside the world, if heat is on.
    #[inline]
    pub(crate) fn temperature(&self, place: [i32; 2]) -> Option<Temperature> {
        Some(self.grid.heat.get(self.grid.line_index(place)).filter(|_| cfg!(feature = "heat"))?.get(place[0] as usize))
    }

    /// Does nothing where heat is off.
    pub(crate) fn set_temperature(&mut self, place: [i32; 2], temperature: Temperature) {
        if cfg!(feature = "heat") {
            self.grid.set_temperature(place, temperature);
        }
    }

    /// Has a place redrawn and keeps it awake, though its cell is the same.
    pub(crate) fn overfly(&mut self, place: [i32; 2]) {
        self.grid.chunk_at(place).mark_dirty(1 << (place[1] as usize % SIDE), 1 << (place[0] as usize % SIDE));
    }

    /// Keeps a place awake for the next step.
    pub(crate) fn stir(&mut self, place: [i32; 2]) {
        self.grid.chunk_at(place).touched |= 1 << (place[1] as usize % SIDE);
    }

    /// Puts every chunk to sleep, for a step taken by other means that then stirs what is awake.
    pub(crate) fn forget_activity(&mut self) {
        self.grid.chunks.iter_mut().for_each(Chunk::forget_activity);
    }

    pub(crate) fn chunk(&self, [strip, band]: [usize; 2]) -> &Chunk {
        self.grid.chunks.at(strip * self.grid.bands + band)
    }

    /// For a chunk of which nothing is known but its cells and whether it was awake.
    pub(crate) fn resume(&mut self, [strip, band]: [usize; 2], is_awake: bool) {
        self.grid.chunks.at_mut(strip * self.grid.bands + band).resume(is_awake);
    }

    pub(crate) const fn chunk_counts(&self) -> [usize; 2] {
        [self.grid.strips, self.grid.bands]
    }

    pub(crate) fn chunks_mut(&mut self) -> &mut [Chunk] {
        &mut self.grid.chunks
    }
}
