//! Reactions, in two passes.
//!
//! Pairs are judged as they were before the phase, so threads can [`search`] for the *hits*: the pairs that beat their
//! odds. Hits are few, and their order decides which of them happen, so one thread then takes the [`turns`].

mod filter;
mod search;
mod turns;

use alloc::boxed::Box;

use fearless_simd::dispatch;

use self::filter::PairFilter;
use self::search::Search;
use self::turns::Turns;
use super::schedule::mark_due;
use super::{Context, SIDE};
use crate::WorldError;
use crate::events::Events;
use crate::rules::{FACINGS, Phase};
use crate::storage::across::cut;
use crate::storage::bounded::zeroed;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::ones;
use crate::storage::{Grid, Presence};

/// For each of [`FACINGS`], a set of the cells of one line.
type ByFacing = [u64; FACINGS.len()];

#[derive(Clone)]
pub(super) struct Reactor {
    /// One for each line of the grid. All zeros between steps.
    hits: Box<[Hits]>,
    /// Room to list every line.
    queue: Box<[QueuedLine]>,
    filter: PairFilter,
}

#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct Hits {
    /// The actors that have beaten their odds against the neighbour that they face.
    actors: ByFacing,
    /// The cells that have reacted in this step, as actor or as target.
    has_reacted: u64,
}

/// A line with a hit.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct QueuedLine {
    strip: u16,
    y: u16,
}

impl QueuedLine {
    /// The place of its first cell.
    fn start(self) -> [i32; 2] {
        [i32::from(self.strip) * SIDE as i32, i32::from(self.y)]
    }
}

impl Reactor {
    pub(super) fn new(grid: &Grid) -> Result<Self, WorldError> {
        Ok(Self { hits: zeroed(grid.lines.len())?, queue: zeroed(grid.lines.len())?, filter: PairFilter::INERT })
    }

    pub(super) fn run(&mut self, grid: &mut Grid, presence: &mut Presence, context: Context<'_>, events: &mut Events) {
        let can_react = self.filter.update(presence, context.materials, context.ranking, context.options.has_heat());
        if !can_react {
            return;
        }

        // 1. Search the lines near a change. Only those with a hit are still due afterwards.
        mark_due(grid, Phase::React.wakes());
        let dice = context.moment.reaction_dice();
        let Grid { size, pitch, bands, strips, .. } = *grid;
        let search = Search {
            lines: &grid.lines,
            #[cfg(feature = "behaviours")]
            heat: grid.planes.get(crate::planes::Plane::Heat).map_or(&[], |lines| lines),
            pitch,
            size,
            filter: &self.filter,
            dice,
            context,
        };
        let mut hits = &mut *self.hits;
        let mut chunks = &mut *grid.chunks;
        let next_strip = |strip: usize| (strip, cut(&mut hits, pitch), cut(&mut chunks, bands));
        context.workers.share(strips, next_strip, |(strip, hits, chunks)| {
            dispatch!(lite_cpu::level(), simd => search.strip(simd, strip, hits, chunks));
        });

        // 2. Let the hits react.
        let queued = self.queue_due_lines(grid);
        let queue = self.queue.span(0, queued);
        Turns { grid, hits: &mut self.hits, presence, events, dice, context }.take_all(queue);

        // 3. Clear up. A target may be in a line next to its actor's.
        for line in queue {
            grid.chunk_at(line.start()).due = 0;
            let index = grid.line_index(line.start());
            for &near in &[index, index + 1, index.wrapping_sub(1), index + pitch, index.wrapping_sub(pitch)] {
                if let Some(hits) = self.hits.get_mut(near) {
                    *hits = Hits::default();
                }
            }
        }
    }

    /// Lists the due lines in the reference's order, row by row from the bottom. Returns how many there are.
    fn queue_due_lines(&mut self, grid: &Grid) -> usize {
        let mut queued = 0;
        for band in 0..grid.bands {
            let due_in = |strip: usize| grid.chunks.at(grid.chunk_index([strip, band])).due;
            let due_rows = (0..grid.strips).fold(0, |rows, strip| rows | due_in(strip));
            for row in ones(due_rows) {
                for strip in 0..grid.strips {
                    if ((due_in(strip) >> row) & 1) != 0 {
                        *self.queue.at_mut(queued) = QueuedLine { strip: strip as u16, y: (band * SIDE + row) as u16 };
                        queued += 1;
                    }
                }
            }
        }
        queued
    }
}
