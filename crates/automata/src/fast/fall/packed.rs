//! A short cut for what has landed. In a *packed* vector every cell rests on another, and none is air or gas, or has a
//! life or momentum. All that is left of [`step`](super::step) is sinking, in a loop that is small enough for registers.

use fearless_simd::prelude::*;

use super::Strip;
use super::below::Below;
use super::changes::Changes;
use super::step::{FallRoll, can_sink, sinks_now};
use crate::Cell;
use crate::fast::SIDE;
use crate::fast::groups::Groups;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{Lanes, Mask, load, no_lanes, roll};
use crate::storage::line::{CellLine, FLAGS, LIFE, RANK, VX};

/// The fields of a line that come before `vx` and the life, which are 0 in every packed cell.
const PLAIN_FIELDS: usize = VX;

impl Strip<'_> {
    /// Takes the vector that starts at column `at` up from row `y`, for at most `most` rows and while it is packed.
    /// There must be no gap under it. Returns how many rows that were, and the lanes that changed in any.
    #[inline(always)]
    pub(super) fn step_while_packed<S: Simd>(
        &mut self,
        groups: &Groups<S>,
        below: &mut Below<S>,
        [at, y]: [usize; 2],
        most: usize,
        changes: &mut Changes,
    ) -> (usize, Mask<S>) {
        let simd = groups.air.token();
        let ranking = self.context.ranking;
        let mut changed = no_lanes(simd);
        // The row under the first must be at rest too. A packed row leaves all of this true for the next.
        if !below.speed_limit.simd_eq(0).all_true() {
            return (0, changed);
        }
        let Some(lower) = self.lines.get(y.wrapping_sub(1)) else { return (0, changed) };
        if !life_or_momentum(simd, lower, at).simd_eq(0).all_true() {
            return (0, changed);
        }

        let mut rows = 0;
        let mut sank = 0;
        let mut could_sink = 0;
        let mut may_spread = 0;
        while rows < most {
            // 1. Is it packed?
            let y = y + rows;
            let line = self.lines.at(y);
            let rank = load(simd, &line.0[RANK], at);
            let speed = load(simd, &line.0[FLAGS], at) & Cell::SPEED_MASK;
            let is_still = (speed | life_or_momentum(simd, line, at)).simd_eq(0);
            if !(is_still & rank.simd_gt(groups.air)).all_true() {
                break;
            }
            let row_if = |holds: bool| u64::from(holds) << (y % SIDE);
            may_spread |= row_if(groups.falls(rank).any_true());

            // 2. Sink. A packed row that is awake is usually mixed, so the quick tests of `step` would save nothing.
            let mut sinks = no_lanes(simd);
            let can_sink = can_sink(groups, ranking, rank, below);
            if can_sink.any_true() {
                let roll = FallRoll::<S>(roll(simd, self.dice, [(self.x + at) as i32, y as i32]));
                sinks = can_sink & sinks_now(groups, ranking, roll, below);
                could_sink |= row_if(true);
                // Adding sets the bit too. With `|`, the compiler joins the two masks in a vector, which is slower.
                sank += row_if(sinks.any_true());
                // With no lane set this changes nothing, and costs less than a branch that is often guessed wrongly.
                self.sink(simd, sinks, PLAIN_FIELDS, at, y);
            }
            below.rank = sinks.select(below.rank, rank);
            below.was_pushed_up = sinks;
            changed |= sinks;
            rows += 1;
        }
        changes.changed |= sank;
        changes.sank |= sank;
        changes.could_sink |= could_sink;
        changes.may_spread |= may_spread;
        (rows, changed)
    }
}

/// 0 for the cells that have neither.
#[inline(always)]
pub(super) fn life_or_momentum<S: Simd>(simd: S, line: &CellLine, at: usize) -> Lanes<S> {
    load(simd, &line.0[LIFE], at) | load(simd, &line.0[VX], at)
}
