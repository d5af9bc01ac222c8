//! Finds the pairs that beat their odds. Vectors narrow a line down to *candidates*, which then roll one at a time.

use fearless_simd::prelude::*;

use super::filter::PairFilter;
use super::{ByFacing, Hits};
use crate::fast::{Context, SIDE};
use crate::rules::dice::Dice;
use crate::rules::{FACINGS, beats};
use crate::storage::Activity;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{Lanes, left_neighbours, load, ones, right_neighbours, splat, starts};
use crate::storage::line::{CellLine, RANK};
use crate::{MaterialId, SHORT_CUTS};

/// What all threads read.
pub(super) struct Search<'a> {
    pub(super) lines: &'a [CellLine],
    /// Empty without heat.
    #[cfg(feature = "behaviours")]
    pub(super) heat: &'a [crate::storage::line::PlaneLine],
    pub(super) pitch: usize,
    pub(super) size: [usize; 2],
    pub(super) filter: &'a PairFilter,
    /// By facing.
    pub(super) dice: [Dice; FACINGS.len()],
    pub(super) context: Context<'a>,
}

/// The filter's bytes for the targets in three vectors on top of each other, bottom first.
struct Targets<S: Simd> {
    bits: [Lanes<S>; 3],
    /// The line over the top one, counted from 1.
    next: usize,
}

impl Search<'_> {
    /// Rolls for every pair whose actor is in a due line of a strip, and leaves due only the lines with a hit.
    #[inline(always)]
    pub(super) fn strip<S: Simd>(&self, simd: S, strip: usize, hits: &mut [Hits], chunks: &mut [Activity]) {
        for (band, chunk) in chunks.iter_mut().enumerate() {
            let due = core::mem::take(&mut chunk.due);
            for at in starts::<S>() {
                let mut targets = Targets::<S> { bits: [splat(simd, 0); 3], next: 0 };
                for row in ones(due) {
                    let y = band * SIDE + row;
                    let line = strip * self.pitch + y;

                    // 1. Most vectors hold nothing that acts on anything.
                    let actor_bits = self.filter.actors.look_up(simd, load(simd, self.ranks(line), at));
                    if actor_bits.simd_eq(0).all_true() || y >= self.size[1] {
                        continue;
                    }

                    // 2. In most of the others, no actor touches a target.
                    if SHORT_CUTS && (actor_bits & self.targets_around(&mut targets, line, at)).simd_eq(0).all_true() {
                        continue;
                    }
                    let start = [strip * SIDE, y];
                    let candidates = self.candidates::<S>(actor_bits, line, at, start);
                    if is_empty(&candidates) {
                        continue;
                    }

                    // 3. Roll. A pair that can react keeps its line awake, even if it does not react now.
                    let hits = &mut hits.at_mut(y).actors;
                    let can_react = self.roll(candidates, start, hits);
                    chunk.touched |= u64::from(can_react) << row;
                    chunk.due |= u64::from(!is_empty(hits)) << row;
                }
            }
        }
    }

    /// The filter's bits for all four neighbours of each cell, as targets. It brings `targets` up to the line, which
    /// takes one look-up when they come from the line below.
    #[inline(always)]
    fn targets_around<S: Simd>(&self, targets: &mut Targets<S>, line: usize, at: usize) -> Lanes<S> {
        let simd = targets.bits[0].token();
        let table = &self.filter.targets;
        // Lines are counted from 1 here, so that the one under the first is 0.
        for number in targets.next.max(line)..line + 3 {
            let [_, below, here] = targets.bits;
            let above = table.look_up(simd, load(simd, self.ranks(number.wrapping_sub(1)), at));
            targets.bits = [below, here, above];
        }
        targets.next = line + 3;

        let [below, here, above] = targets.bits;
        let [after, before] = self.ranks_at_ends::<S>(line, at);
        right_neighbours(here, table.get(after)) | left_neighbours(here, table.get(before)) | above | below
    }

    /// The cells of a vector that pass the filter against the neighbour that they face.
    #[inline(always)]
    fn candidates<S: Simd>(&self, actor_bits: Lanes<S>, line: usize, at: usize, start: [usize; 2]) -> ByFacing {
        let simd = actor_bits.token();
        // The neighbours to the sides are the same vector, moved by one lane, and one cell from beyond its end.
        let actors = load(simd, self.ranks(line), at);
        let [after, before] = self.ranks_at_ends::<S>(line, at);
        let neighbours = [
            right_neighbours(actors, after),
            left_neighbours(actors, before),
            load(simd, self.ranks(line + 1), at),
            load(simd, self.ranks(line.wrapping_sub(1)), at),
        ];

        let mut candidates = self.pairs_in_world(start);
        for (facing, &targets) in neighbours.iter().enumerate() {
            let mut passes = (actor_bits & self.filter.targets.look_up(simd, targets)).simd_ne(0);
            // Actors share bits, so a material may pass against itself, and most neighbours are of one material.
            if !self.filter.has_self_reactions {
                passes &= actors.simd_ne(targets);
            }
            candidates[facing] &= passes.to_bitmask() << at;
        }
        candidates
    }

    /// The ranks of a line. Beyond the grid any will do, because those pairs are no candidates to begin with.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn ranks(&self, line: usize) -> &[u8; SIDE] {
        self.lines.get(line).map_or(&[0; SIDE], |line| &line.0[RANK])
    }

    /// The ranks of the cells just after and just before a vector.
    #[inline(always)]
    fn ranks_at_ends<S: Simd>(&self, line: usize, at: usize) -> [u8; 2] {
        let end = at + Lanes::<S>::LEN;
        let line_after = if end < SIDE { line } else { line + self.pitch };
        let line_before = if at > 0 { line } else { line.wrapping_sub(self.pitch) };
        [self.ranks(line_after)[end % SIDE], self.ranks(line_before)[(at + SIDE - 1) % SIDE]]
    }

    /// The cells of the line at `[x, y]` that are in the world, and face a cell that is too.
    #[inline]
    fn pairs_in_world(&self, [x, y]: [usize; 2]) -> ByFacing {
        let [width, height] = self.size;
        let first_columns = |count: usize| !u64::MAX.unbounded_shl(count as u32);
        let in_world = first_columns(width - x);
        let right = first_columns(width - x - 1);
        let left = in_world & !u64::from(x == 0);
        let up = if y + 1 < height { in_world } else { 0 };
        let down = if y > 0 { in_world } else { 0 };
        [right, left, up, down]
    }

    /// Adds to `hits` the candidates of the line at `[x, y]` that beat their odds. Returns whether any has odds at all.
    /// It uses no vectors, so all instruction sets share it.
    #[inline(never)]
    fn roll(&self, candidates: ByFacing, [x, y]: [usize; 2], hits: &mut ByFacing) -> bool {
        let mut can_react = false;
        for (facing, &[dx, dy]) in FACINGS.iter().enumerate() {
            for column in ones(candidates[facing]) {
                let actor = [(x + column) as i32, y as i32];
                let target = [actor[0] + dx, actor[1] + dy];
                let odds = self.context.materials.odds(self.material(actor), self.material(target));
                #[cfg(feature = "behaviours")]
                if odds == 0 || !self.conditions_hold(actor, target, facing) {
                    continue;
                }
                can_react |= odds > 0;
                hits[facing] |= u64::from(beats(self.dice[facing].word(actor), odds)) << column;
            }
        }
        can_react
    }

    #[cfg(feature = "behaviours")]
    #[inline]
    fn conditions_hold(&self, actor @ [x, y]: [i32; 2], target: [i32; 2], facing: usize) -> bool {
        let line = self.heat.get(x as usize / SIDE * self.pitch + y as usize);
        let heat = || line.map_or(self.context.options.ambient.0, |line| line.get(x as usize));
        let material_at = |side: usize| {
            let place = [x + FACINGS[side][0], y + FACINGS[side][1]];
            // A negative coordinate becomes a huge one.
            (0..2).all(|axis| (place[axis] as usize) < self.size[axis]).then(|| self.material(place))
        };
        self.context.materials.conditions_hold([self.material(actor), self.material(target)], facing, heat, material_at)
    }

    #[inline]
    fn material(&self, [x, y]: [i32; 2]) -> MaterialId {
        let line = self.lines.at(x as usize / SIDE * self.pitch + y as usize);
        self.context.ranking.id(line.0[RANK][x as usize % SIDE])
    }
}

#[inline(always)]
fn is_empty(&[right, left, up, down]: &ByFacing) -> bool {
    (right | left | up | down) == 0
}
