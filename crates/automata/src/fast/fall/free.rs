//! A short cut for what is in free fall. In a *free* vector every cell is air, or falls at top speed and keeps it, and
//! none has a life or momentum. All that is left of [`step`](super::step) is a move by `max_fall` rows.

use fearless_simd::prelude::*;

use super::Strip;
use super::below::Below;
use super::changes::Changes;
use super::moves::trade_carried;
use super::packed::life_or_momentum;
use crate::Cell;
use crate::fast::SIDE;
use crate::fast::groups::Groups;
use crate::rules::top_speed;
use crate::storage::indexing::{Indexing, out_of_range};
use crate::storage::lanes::{Mask, load, no_lanes, splat, store, store_where};
use crate::storage::line::{FLAGS, RANK};

impl Strip<'_> {
    /// Takes the vector that starts at column `at` up from row `y`, for at most `most` rows and while it is free.
    /// Returns how many rows that were, and the lanes that changed in any.
    #[inline(always)]
    pub(super) fn step_while_free<S: Simd>(
        &mut self,
        groups: &Groups<S>,
        below: &mut Below<S>,
        [at, y]: [usize; 2],
        most: usize,
        changes: &mut Changes,
    ) -> (usize, Mask<S>) {
        let simd = groups.air.token();
        let max_fall = self.context.options.max_fall;
        let distance = splat(simd, max_fall);
        let top = splat(simd, top_speed(max_fall));
        let depth = usize::from(max_fall);
        let mut changed = no_lanes(simd);
        // From the first rows a cell could leave the world.
        if y < depth {
            return (0, changed);
        }

        let mut rows = 0;
        let mut dropped = 0;
        while rows < most {
            // 1. Is it free? A cell that just reaches its support keeps its speed only if that is as fast.
            let y = y + rows;
            let [target, .., line] = self.lines.span_mut(y - depth, depth + 1) else { out_of_range() };
            let rank = load(simd, &line.0[RANK], at);
            let is_air = groups.is_air(rank);
            let air_stays = is_air & !(below.gap.simd_eq(0) & groups.is_gas(below.rank));
            if air_stays.all_true() {
                below.pass_air();
                rows += 1;
                continue;
            }
            let flags = load(simd, &line.0[FLAGS], at);
            let has_room = below.gap.simd_gt(distance) | (below.gap.simd_eq(distance) & below.speed_limit.simd_eq(top));
            let is_plain = life_or_momentum(simd, line, at).simd_eq(0);
            let falls = groups.falls(rank) & (flags & Cell::SPEED_MASK).simd_eq(top) & has_room & is_plain;
            if !(falls | air_stays).all_true() {
                break;
            }

            // 2. Drop, and leave nothing but air.
            store_where(simd, falls, rank, &mut target.0[RANK], at);
            store_where(simd, falls, flags, &mut target.0[FLAGS], at);
            store::<S>(groups.air, &mut line.0[RANK], at);
            store::<S>(splat(simd, 0), &mut line.0[FLAGS], at);
            trade_carried(simd, falls, &mut self.planes, [y - depth, y], at);
            below.pass(groups, rank, top, distance);
            below.was_pushed_up = no_lanes(simd);
            dropped |= 1 << (y % SIDE);
            changed |= falls;
            rows += 1;
        }
        changes.changed |= dropped;
        changes.dropped |= dropped;
        changes.has_dropped_out |= (dropped.trailing_zeros() as usize) < depth;
        (rows, changed)
    }
}
