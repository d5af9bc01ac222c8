//! Reactions. Threads find the pairs that beat their odds; one thread then takes those in the order of the rules.

use alloc::boxed::Box;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::chemistry::Chemistry;
use super::schedule::mark_due;
use super::{Activity, Context, SIDE};
use crate::events::Events;
use crate::planes::Plane;
use crate::rules::Phase;
use crate::rules::dice::{Dice, Purpose};
use crate::rules::{FACINGS, Turn, beats, reaction_turns};
use crate::storage::Grid;
use crate::storage::Presence;
use crate::storage::across::cut;
use crate::storage::bounded::zeroed;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{load, ones, starts};
use crate::storage::line::{CellLine, RANK};
use crate::{Event, WorldError};

#[derive(Clone)]
pub(super) struct Reactor {
    /// One for each line of the grid. All zeros between steps.
    hits: Box<[Hits]>,
    /// Room for the strip and the row of every line with a hit.
    queue: Box<[[u16; 2]]>,
    chemistry: Chemistry,
}

#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct Hits {
    /// By facing: the actors that beat their odds against that neighbour.
    actors: [u64; 4],
    reacted: u64,
}

impl Reactor {
    pub(super) fn new(grid: &Grid) -> Result<Self, WorldError> {
        Ok(Self { hits: zeroed(grid.lines.len())?, queue: zeroed(grid.lines.len())?, chemistry: Chemistry::INERT })
    }

    pub(super) fn run(&mut self, grid: &mut Grid, presence: &mut Presence, context: Context<'_>, events: &mut Events) {
        if !self.chemistry.update(presence, context.materials, context.ranking, context.options.has_heat()) {
            return;
        }
        mark_due(grid, Phase::React.wakes());
        let dice = context.moment.reaction_dice();
        let search = Search {
            lines: &grid.lines,
            pitch: grid.pitch,
            size: grid.size,
            chemistry: &self.chemistry,
            dice,
            context,
        };
        let (mut hits, mut chunks) = (&mut *self.hits, &mut *grid.chunks);
        let next = || (cut(&mut hits, grid.pitch), cut(&mut chunks, grid.bands));
        context.workers.share(grid.strips, next, |strip, (hits, chunks)| {
            dispatch!(lite_cpu::level(), simd => search.strip(simd, strip, hits, chunks));
        });
        let queued = self.enqueue(grid);
        self.apply(grid, presence, context, dice, queued, events);
    }

    /// Lists the lines that the search left due, row by row from the bottom. Returns how many there are.
    fn enqueue(&mut self, grid: &mut Grid) -> usize {
        let mut queued = 0;
        for band in 0..grid.bands {
            let due = |strip: usize| grid.chunks.at(strip * grid.bands + band).due;
            for row in ones((0..grid.strips).fold(0, |rows, strip| rows | due(strip))) {
                for strip in (0..grid.strips).filter(|&strip| due(strip) >> row & 1 != 0) {
                    *self.queue.at_mut(queued) = [strip as u16, (band * SIDE + row) as u16];
                    queued += 1;
                }
            }
        }
        queued
    }

    fn apply(
        &mut self,
        grid: &mut Grid,
        presence: &mut Presence,
        context: Context<'_>,
        dice: [Dice; 4],
        queued: usize,
        events: &mut Events,
    ) {
        const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;
        let Context { materials, options, ranking, .. } = context;
        let line_starts =
            self.queue.span(0, queued).iter().map(|&[strip, y]| [i32::from(strip) * SIDE as i32, i32::from(y)]);
        for Turn { facing, parity } in reaction_turns(context.moment.dice(Purpose::TurnOrder).world()) {
            for [x, y] in line_starts.clone().filter(|&[_, y]| facing < 2 || y as usize % 2 == parity) {
                let columns = if facing < 2 { EVEN_COLUMNS << parity } else { u64::MAX };
                let hits = *self.hits.at(grid.line_index([x, y]));
                for column in ones(hits.actors[facing] & columns & !hits.reacted) {
                    let actor = [x + column as i32, y];
                    let target = [actor[0] + FACINGS[facing][0], y + FACINGS[facing][1]];
                    if self.hits.at(grid.line_index(target)).reacted >> (target[0] as usize % SIDE) & 1 != 0 {
                        continue;
                    }
                    let pair = [grid.get(actor, ranking), grid.get(target, ranking)];
                    let (places, products) = ([actor, target], materials.products(pair, dice[facing].word(actor)));
                    events.push(Event::reaction(places, pair, products));
                    for (side, &place) in places.iter().enumerate() {
                        presence.admit(products[side].material);
                        grid.set(place, products[side], ranking);
                        if options.has_heat()
                            && let Some(heat) = materials.product_temperature(pair[side], products[side])
                        {
                            grid.set_value(Plane::Heat, place, heat.0);
                        }
                        self.hits.at_mut(grid.line_index(place)).reacted |= 1 << (place[0] as usize % SIDE);
                    }
                }
            }
        }
        for start in line_starts {
            let line = grid.line_index(start);
            grid.chunk_at(start).due = 0;
            for &neighbour in &[line, line + 1, line.wrapping_sub(1), line + grid.pitch, line.wrapping_sub(grid.pitch)]
            {
                if let Some(hits) = self.hits.get_mut(neighbour) {
                    *hits = Hits::default();
                }
            }
        }
    }
}

struct Search<'a> {
    lines: &'a [CellLine],
    pitch: usize,
    size: [usize; 2],
    chemistry: &'a Chemistry,
    dice: [Dice; 4],
    context: Context<'a>,
}

impl Search<'_> {
    /// Rolls for every pair whose actor is in a due line, and leaves due only the lines with a hit.
    #[inline(always)]
    fn strip<S: Simd>(&self, simd: S, strip: usize, hits: &mut [Hits], chunks: &mut [Activity]) {
        for (band, chunk) in chunks.iter_mut().enumerate() {
            for row in ones(core::mem::take(&mut chunk.due)) {
                let y = band * SIDE + row;
                let line = strip * self.pitch + y;
                let mut has_actor = false;
                for at in starts::<S>() {
                    let indices = load(simd, &self.lines.at(line).0[RANK], at);
                    has_actor |= self.chemistry.actors.look_up(simd, indices).simd_ne(0).any_true();
                }
                if has_actor && y < self.size[1] {
                    let suspects = self.suspects(simd, line, [strip * SIDE, y]);
                    if suspects[0] | suspects[1] | suspects[2] | suspects[3] != 0 {
                        let can_react = self.roll(suspects, [strip * SIDE, y], &mut hits.at_mut(y).actors);
                        chunk.touched |= u64::from(can_react) << row;
                        chunk.due |= u64::from(hits.at(y).actors != [0; 4]) << row;
                    }
                }
            }
        }
    }

    /// By facing, the cells of a line that pass the filter against that neighbour.
    #[inline(always)]
    fn suspects<S: Simd>(&self, simd: S, line: usize, [x, y]: [usize; 2]) -> [u64; 4] {
        // A neighbour outside the world reads as any line, and is masked below.
        let indices = |other: usize| &self.lines.get(other).unwrap_or(self.lines.at(line)).0[RANK];
        let (here, above, below) = (indices(line), indices(line + 1), indices(line.wrapping_sub(1)));
        let first = |columns: usize| !u64::MAX.unbounded_shl(columns as u32);
        let inside = first(self.size[0] - x);
        let all_if = |holds: bool| if holds { inside } else { 0 };
        let mut suspects =
            [first(self.size[0] - x - 1), inside & !u64::from(x == 0), all_if(y + 1 < self.size[1]), all_if(y > 0)];
        for at in starts::<S>() {
            let (actors, end) = (load(simd, here, at), at + S::u8s::LEN);
            let acts = self.chemistry.actors.look_up(simd, actors);
            let next = if end < SIDE { here[end % SIDE] } else { indices(line + self.pitch)[0] };
            let previous = if at > 0 { here } else { indices(line.wrapping_sub(self.pitch)) }[(at + SIDE - 1) % SIDE];
            let neighbours = [
                actors.shift_elements_left::<1>(next),
                actors.shift_elements_right::<1>(previous),
                load(simd, above, at),
                load(simd, below, at),
            ];
            for (facing, &targets) in neighbours.iter().enumerate() {
                let mut is_inert = (acts & self.chemistry.targets.look_up(simd, targets)).simd_eq(0);
                if !self.chemistry.has_self_reactions {
                    is_inert |= actors.simd_eq(targets);
                }
                suspects[facing] &= !(is_inert.to_bitmask() << at);
            }
        }
        suspects
    }

    /// Returns whether any suspect can react at all.
    #[inline(never)]
    fn roll(&self, suspects: [u64; 4], [x, y]: [usize; 2], hits: &mut [u64; 4]) -> bool {
        let material = |[x, y]: [i32; 2]| {
            let line = self.lines.at(x as usize / SIDE * self.pitch + y as usize);
            self.context.ranking.id(line.0[RANK][x as usize % SIDE])
        };
        let mut can_react = false;
        for (facing, &[dx, dy]) in FACINGS.iter().enumerate() {
            for column in ones(suspects[facing]) {
                let actor = [(x + column) as i32, y as i32];
                let odds = self.context.materials.odds(material(actor), material([actor[0] + dx, actor[1] + dy]));
                can_react |= odds > 0;
                hits[facing] |= u64::from(beats(self.dice[facing].word(actor), odds)) << column;
            }
        }
        can_react
    }
}
