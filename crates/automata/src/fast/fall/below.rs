//! What each column has under the row that the sweep has reached.
//!
//! ```text
//! s    the row of the sweep
//! .  \ gap: 2
//! .  /
//! w    the support, with its rank and its speed limit
//! ```

use fearless_simd::prelude::*;

use crate::fast::Context;
use crate::fast::groups::Groups;
use crate::rules::SPEED_IN_GAS;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{Lanes, Mask, load, no_lanes, only, splat};
use crate::storage::line::{CellLine, FLAGS, RANK};
use crate::{Cell, Edge};

/// The gap over an open bottom: more than any cell falls in a step.
pub(super) const BOTTOMLESS: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(super) struct Below<S: Simd> {
    /// How many cells of air are directly below. The count need not be right beyond the longest fall.
    pub(super) gap: Lanes<S>,
    /// The rank of the *support*: the cell under that air.
    pub(super) rank: Lanes<S>,
    /// The highest speed of a cell that touches the support.
    pub(super) speed_limit: Lanes<S>,
    /// The support has just been pushed up by a sinking cell, and cannot be again in this step.
    pub(super) was_pushed_up: Mask<S>,
}

impl<S: Simd> Below<S> {
    /// What is under the first row of the world.
    #[inline(always)]
    pub(super) fn floor(simd: S, context: &Context<'_>) -> Self {
        let gap = if context.options.edges.bottom == Edge::Open { BOTTOMLESS } else { 0 };
        Self {
            gap: splat(simd, gap),
            rank: splat(simd, context.ranking.wall),
            speed_limit: splat(simd, 0),
            was_pushed_up: no_lanes(simd),
        }
    }

    /// Reads it from `lines`, all the lines under a row, when the sweep has skipped them.
    #[inline(always)]
    pub(super) fn read(groups: &Groups<S>, lines: &[CellLine], at: usize, context: &Context<'_>) -> Self {
        let simd = groups.air.token();
        // A cell can touch nothing deeper than this, so the floor may as well be there.
        let depth = lines.len().min(usize::from(context.options.max_fall) + 1);
        let mut below = Self::floor(simd, context);
        for line in lines.span(lines.len() - depth, depth) {
            let rank = load(simd, &line.0[RANK], at);
            let speed = load(simd, &line.0[FLAGS], at) & Cell::SPEED_MASK;
            below.pass(groups, rank, speed, splat(simd, 0));
        }
        below
    }

    /// Moves up past a row of nothing but air.
    #[inline(always)]
    pub(super) fn pass_air(&mut self) {
        self.gap = self.gap.saturating_add(1);
        self.was_pushed_up = no_lanes(self.gap.token());
    }

    /// Moves up past a row whose cells have dropped by `distance`. Air widens the gap. Any other cell is the new
    /// support, and the gap is the air that it fell through.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn pass(&mut self, groups: &Groups<S>, rank: Lanes<S>, speed: Lanes<S>, distance: Lanes<S>) {
        let is_air = groups.is_air(rank);
        let speed_limit = groups.is_gas(rank).select(splat(rank.token(), SPEED_IN_GAS), speed);
        self.gap = is_air.select(self.gap.saturating_add(1), distance);
        self.rank = is_air.select(self.rank, rank);
        self.speed_limit = is_air.select(self.speed_limit, speed_limit);
    }

    /// Corrects a [`pass`](Self::pass) where the cell has sunk: the support that it had `before` is on top again.
    #[inline(always)]
    pub(super) fn push_up(&mut self, sank: Mask<S>, before: &Self) {
        self.gap = only::<S>(!sank, self.gap);
        self.rank = sank.select(before.rank, self.rank);
        self.speed_limit = sank.select(before.speed_limit, self.speed_limit);
    }
}
