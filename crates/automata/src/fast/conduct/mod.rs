//! Conduction and the changes that heat brings, in one sweep up each strip.
//!
//! The reference works from a copy of the whole grid. Here temperatures are rewritten in place, so only what a cell
//! needs of a neighbour that may be rewritten first is kept: the ends of each line, for the strips beside it, and the
//! heat that rises from each row into the next.

mod strip;
mod trade;

use alloc::boxed::Box;

use fearless_simd::dispatch;

use self::strip::Strip;
#[cfg(feature = "behaviours")]
pub(super) use self::strip::differences;
use super::schedule::mark_due;
use super::{Context, SIDE};
use crate::WorldError;
use crate::planes::Plane;
use crate::rules::Phase;
use crate::storage::across::cut;
use crate::storage::bounded::zeroed;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::ones;
use crate::storage::line::{CellLine, PlaneLine, RANK};
use crate::storage::{Grid, Ranking};

/// What a cell shows to a neighbour.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Contact {
    temperature: u16,
    conductance: u16,
}

impl Contact {
    #[inline(always)]
    fn of(line: &CellLine, heat: &PlaneLine, column: usize, ranking: &Ranking) -> Self {
        let rank = line.0[RANK][column % SIDE];
        Self { temperature: heat.get(column), conductance: ranking.conductance.get(rank).into() }
    }
}

/// The first and the last cell of a line.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Ends {
    first: Contact,
    last: Contact,
}

#[derive(Clone, Default)]
pub(super) struct Conductor {
    /// For each line of the grid, as they were before the sweep.
    ends: Box<[Ends]>,
    /// For each line, the cells whose change gives an event. Threads leave those to one, which keeps the events in order.
    /// All zeros between steps.
    #[cfg(feature = "behaviours")]
    reported: Box<[u64]>,
}

impl Conductor {
    pub(super) fn new(grid: &Grid) -> Result<Self, WorldError> {
        Ok(Self {
            ends: zeroed(grid.lines.len())?,
            #[cfg(feature = "behaviours")]
            reported: zeroed(grid.lines.len())?,
        })
    }

    pub(super) fn run(&mut self, grid: &mut Grid, context: Context<'_>) {
        self.copy_ends(grid, context);
        mark_due(grid, Phase::Conduct.wakes());

        let Grid { size: [width, height], pitch, bands, strips, .. } = *grid;
        let Some(mut heat) = grid.planes.get_mut(Plane::Heat).map(|lines| &mut **lines) else { return };
        let mut lines = &mut *grid.lines;
        let mut chunks = &mut *grid.chunks;
        #[cfg(feature = "behaviours")]
        let mut reported = &mut *self.reported;
        let ends_of = |strip: usize| if strip < strips { self.ends.span(strip * pitch, pitch) } else { &[] };
        let next_strip = |number: usize| {
            let strip = Strip {
                lines: cut(&mut lines, pitch),
                heat: cut(&mut heat, pitch),
                #[cfg(feature = "behaviours")]
                reported: cut(&mut reported, pitch),
                ends_to_left: ends_of(number.wrapping_sub(1)),
                ends_to_right: ends_of(number + 1),
                width: SIDE.min(width - number * SIDE),
                height,
                materials: context.materials,
                ranking: context.ranking,
            };
            (strip, cut(&mut chunks, bands))
        };
        context.workers.share(strips, next_strip, |(strip, chunks)| {
            dispatch!(lite_cpu::level(), simd => strip.sweep(simd, chunks));
        });
    }

    /// Makes the changes that give events, whose lines the sweep has left due.
    #[cfg(feature = "behaviours")]
    pub(super) fn change_and_report(
        &mut self,
        grid: &mut Grid,
        context: Context<'_>,
        events: &mut crate::events::Events,
    ) {
        let Context { materials, ranking, .. } = context;
        super::schedule::for_each_due_line(grid, |grid, [x, y]| {
            let columns = core::mem::take(&mut self.reported[grid.line_index([x, y])]);
            for place in ones(columns).map(|column| [x + column as i32, y]) {
                let before = grid.get(place, ranking);
                let heat = grid.value(Plane::Heat, place).unwrap_or_default();
                let (cell, new_heat) = materials.heated(before, heat);
                grid.set(place, cell, ranking);
                grid.set_value(Plane::Heat, place, new_heat);
                materials
                    .heat_event(place, before.material, cell.material, heat)
                    .into_iter()
                    .for_each(|it| events.push(it));
            }
        });
    }

    /// Brings `ends` up to date.
    fn copy_ends(&mut self, grid: &mut Grid, context: Context<'_>) {
        let Grid { pitch, bands, strips, .. } = *grid;
        let Some(heat) = grid.planes.get(Plane::Heat) else { return };
        let lines = &*grid.lines;
        let mut ends = &mut *self.ends;
        let mut chunks = &mut *grid.chunks;
        let next_strip = |strip: usize| (strip, cut(&mut ends, pitch), cut(&mut chunks, bands));
        context.workers.share(strips, next_strip, |(strip, ends, chunks)| {
            for (band, chunk) in chunks.iter_mut().enumerate() {
                for row in ones(core::mem::take(&mut chunk.stale_for_conduct)) {
                    let y = band * SIDE + row;
                    let index = strip * pitch + y;
                    let contact = |column| Contact::of(lines.at(index), heat.at(index), column, context.ranking);
                    *ends.at_mut(y) = Ends { first: contact(0), last: contact(SIDE - 1) };
                }
            }
        });
    }
}
