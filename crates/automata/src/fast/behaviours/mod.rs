//! The phases of [behaviours](crate::Behaviour), and the place of the wind among them.
//!
//! The rules are those of `rules/behaviour`, one cell at a time. What makes them fast is asking about few cells: each
//! line has [`marks`] of what it holds, from which a few operations on bits give the cells that may have work.

mod act;
#[cfg(feature = "electricity")]
mod circuit;
mod delay;
mod flare;
mod marks;
mod soak;
mod tables;
mod window;

use alloc::boxed::Box;

use self::delay::Delay;
use self::marks::Marks;
pub(super) use self::tables::Tables;
#[cfg(feature = "air")]
pub(super) use self::tables::stirs;
use super::Context;
use crate::events::Events;
use crate::storage::bounded::zeroed;
use crate::storage::line::PlaneLine;
use crate::storage::{ByteTable, Grid, Presence, Ranking, Storage};
use crate::{Materials, WorldError, WorldOptions};

/// The working memory, which is about a byte a cell, and as much again for air.
#[derive(Clone)]
pub(super) struct Behaviours {
    tables: Box<Tables>,
    /// For each line of the grid.
    marks: Box<[Marks]>,
    acted: Delay<act::Outcome>,
    /// Room for those of two rows.
    flared: Box<[flare::Flared]>,
    soaked: Delay<PlaneLine>,
    #[cfg(feature = "air")]
    wind: Option<super::air::Wind>,
    #[cfg(feature = "electricity")]
    circuits: Option<circuit::Circuits>,
}

impl Behaviours {
    pub(super) fn if_needed(
        storage: &Storage,
        materials: &Materials,
        options: &WorldOptions,
    ) -> Result<Option<Self>, WorldError> {
        if !(materials.has_behaviours() || options.air || options.electricity) {
            return Ok(None);
        }
        let grid = &storage.grid;
        Ok(Some(Self {
            tables: Box::new(Tables::new(materials, &storage.ranking, options)),
            marks: zeroed(grid.lines.len())?,
            acted: Delay::new(grid.size[0] + grid.strips)?,
            flared: zeroed(2 * grid.strips)?,
            soaked: Delay::new(grid.strips)?,
            #[cfg(feature = "air")]
            wind: options.air.then(|| super::air::Wind::new(grid)).transpose()?,
            #[cfg(feature = "electricity")]
            circuits: options.electricity.then(|| circuit::Circuits::new(grid)).transpose()?,
        }))
    }

    /// Tells the fall which lives do not drop in this step.
    pub(super) fn pause_lives(&self, ranking: &mut Ranking, materials: &Materials, tick: u64) {
        ranking.pauses = ByteTable::ZEROS;
        for &id in self.tables.long_lived.iter().filter(|&&id| materials.of(id).pauses_at(tick)) {
            ranking.pauses.add(ranking.rank(id), 1);
        }
    }

    #[cfg(feature = "electricity")]
    pub(super) fn run_circuits(&mut self, grid: &mut Grid, context: Context<'_>) {
        if let Some(circuits) = &mut self.circuits {
            marks::refresh(&mut self.marks, grid, &self.tables, context);
            circuits.run(grid, &self.marks, &self.tables, context);
        }
    }

    /// The phases from soaking to blowing.
    pub(super) fn run(&mut self, grid: &mut Grid, presence: &mut Presence, context: Context<'_>, events: &mut Events) {
        marks::refresh(&mut self.marks, grid, &self.tables, context);
        if context.options.heat {
            self.soak(grid, context);
            marks::refresh(&mut self.marks, grid, &self.tables, context);
        }
        self.act(grid, presence, context, events);
        #[cfg(feature = "air")]
        if let Some(wind) = &mut self.wind {
            wind.run(grid, &self.tables, context);
        }

        // The fall looks only at what changed before this step, so make these phases count as that.
        for chunk in &mut grid.chunks {
            chunk.touched_before |= chunk.touched;
        }
    }
}
