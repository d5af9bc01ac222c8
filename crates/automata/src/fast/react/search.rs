//! Finds the pairs that beat their odds. Vectors narrow a line down to *candidates*, which then roll one at a time.

use fearless_simd::prelude::*;

use super::filter::PairFilter;
use super::{ByFacing, Hits};
use crate::MaterialId;
use crate::fast::{Context, SIDE};
use crate::rules::dice::Dice;
use crate::rules::{FACINGS, beats};
use crate::storage::Activity;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{Lanes, left_neighbours, load, ones, right_neighbours, starts};
use crate::storage::line::{CellLine, RANK};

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

impl Search<'_> {
    /// Rolls for every pair whose actor is in a due line of a strip, and leaves due only the lines with a hit.
    #[inline(always)]
    pub(super) fn strip<S: Simd>(&self, simd: S, strip: usize, hits: &mut [Hits], chunks: &mut [Activity]) {
        for (band, chunk) in chunks.iter_mut().enumerate() {
            for row in ones(core::mem::take(&mut chunk.due)) {
                let y = band * SIDE + row;
                let line = strip * self.pitch + y;

                // 1. Most lines hold nothing that acts on anything.
                if !self.has_actor(simd, line) || y >= self.size[1] {
                    continue;
                }

                // 2. In most of the others, no actor touches a target.
                let start = [strip * SIDE, y];
                let candidates @ [right, left, up, down] = self.candidates(simd, line, start);
                if (right | left | up | down) == 0 {
                    continue;
                }

                // 3. Roll. A pair that can react keeps its line awake, even if it does not react now.
                let hits = &mut hits.at_mut(y).actors;
                let can_react = self.roll(candidates, start, hits);
                chunk.touched |= u64::from(can_react) << row;
                chunk.due |= u64::from(*hits != ByFacing::default()) << row;
            }
        }
    }

    #[inline(always)]
    fn has_actor<S: Simd>(&self, simd: S, line: usize) -> bool {
        let ranks = &self.lines.at(line).0[RANK];
        let mut has_actor = false;
        for at in starts::<S>() {
            has_actor |= self.filter.actors.look_up(simd, load(simd, ranks, at)).simd_ne(0).any_true();
        }
        has_actor
    }

    /// The cells of a line that pass the filter against the neighbour that they face.
    #[inline(always)]
    fn candidates<S: Simd>(&self, simd: S, line: usize, start: [usize; 2]) -> ByFacing {
        // Beyond the world's edge any line will do, because those pairs are no candidates to begin with.
        let here = &self.lines.at(line).0[RANK];
        let ranks_of = |other: usize| self.lines.get(other).map_or(here, |line| &line.0[RANK]);
        let above = ranks_of(line + 1);
        let below = ranks_of(line.wrapping_sub(1));
        let mut candidates = self.pairs_in_world(start);

        for at in starts::<S>() {
            // The neighbours to the sides are the same vector, moved by one lane, and one cell from beyond its end.
            let end = at + Lanes::<S>::LEN;
            let line_after = if end < SIDE { here } else { ranks_of(line + self.pitch) };
            let line_before = if at > 0 { here } else { ranks_of(line.wrapping_sub(self.pitch)) };
            let actors = load(simd, here, at);
            let neighbours = [
                right_neighbours(actors, line_after[end % SIDE]),
                left_neighbours(actors, line_before[(at + SIDE - 1) % SIDE]),
                load(simd, above, at),
                load(simd, below, at),
            ];

            let actor_bits = self.filter.actors.look_up(simd, actors);
            for (facing, &targets) in neighbours.iter().enumerate() {
                let mut is_inert = (actor_bits & self.filter.targets.look_up(simd, targets)).simd_eq(0);
                // Actors share bits, so a material may pass against itself, and most neighbours are of one material.
                if !self.filter.has_self_reactions {
                    is_inert |= actors.simd_eq(targets);
                }
                candidates[facing] &= !(is_inert.to_bitmask() << at);
            }
        }
        candidates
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
