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
}

impl Conductor {
    pub(super) fn new(grid: &Grid) -> Result<Self, WorldError> {
        Ok(Self { ends: zeroed(grid.lines.len())? })
    }

    pub(super) fn run(&mut self, grid: &mut Grid, context: Context<'_>) {
        self.copy_ends(grid, context);
        mark_due(grid, Phase::Conduct.wakes());

        let Grid { size: [width, height], pitch, bands, strips, .. } = *grid;
        let Some(mut heat) = grid.planes.get_mut(Plane::Heat).map(|lines| &mut **lines) else { return };
        let mut lines = &mut *grid.lines;
        let mut chunks = &mut *grid.chunks;
        let ends_of = |strip: usize| if strip < strips { self.ends.span(strip * pitch, pitch) } else { &[] };
        let next_strip = |number: usize| {
            let strip = Strip {
                lines: cut(&mut lines, pitch),
                heat: cut(&mut heat, pitch),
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
