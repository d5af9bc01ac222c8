//! The rules of `rules/reference/age.rs` and `fall.rs`, for one vector of cells in one row.

use fearless_simd::prelude::*;

use super::Strip;
use super::below::Below;
use super::changes::Changes;
use super::moves::Cells;
use crate::fast::groups::Groups;
use crate::fast::{Context, SIDE};
use crate::rules::{LIQUID_START_SPEED, SPLASH_SPEED, top_speed};
use crate::storage::Ranking;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{Lanes, Mask, load, negate, no_lanes, ones, only, roll, splat, store};
use crate::storage::line::{CellLine, FIELDS, FLAGS, LIFE, RANK, VX};
use crate::{Cell, Materials};

/// Each cell's eight random bits for this phase.
#[derive(Clone, Copy)]
pub(super) struct FallRoll<S: Simd>(pub(super) Lanes<S>);

impl<S: Simd> FallRoll<S> {
    /// Bits 0 and 1: three times in four.
    #[inline(always)]
    fn sinks(self) -> Mask<S> {
        (self.0 & 0b11).simd_ne(0)
    }

    /// Bit 2.
    #[inline(always)]
    fn splashes_right(self) -> Mask<S> {
        (self.0 & 0b100).simd_eq(0)
    }

    /// Bits 3 to 7: 0 to 31.
    #[inline(always)]
    fn splash_limit(self) -> Lanes<S> {
        self.0 >> 3
    }
}

/// How each cell drops through air.
struct Fall<S: Simd> {
    /// In cells.
    distance: Lanes<S>,
    /// Its speed afterwards.
    speed: Lanes<S>,
}

impl Strip<'_> {
    /// Ages and moves the vector of cells that starts at column `at` of row `y`, and brings `below` up past them.
    /// Returns the lanes that changed.
    #[inline(always)]
    pub(super) fn step<S: Simd>(
        &mut self,
        groups: &Groups<S>,
        below: &mut Below<S>,
        at: usize,
        y: usize,
        changes: &mut Changes,
    ) -> Mask<S> {
        let simd = groups.air.token();
        let Context { ranking, options, .. } = self.context;
        let row_bit = 1 << (y % SIDE);
        let line = self.lines.at_mut(y);

        // 1. Air has nothing to do, unless it sinks through gas, which is how gas rises.
        let is_supported = below.gap.simd_eq(0);
        let is_on_gas = is_supported & groups.is_gas(below.rank);
        if (groups.is_air(load(simd, &line.0[RANK], at)) & !is_on_gas).all_true() {
            below.pass_air();
            return no_lanes(simd);
        }

        // 2. Age.
        let (mut cells, has_aged) = age(simd, line, at, &self.context);
        let old_speed = cells.flags & Cell::SPEED_MASK;

        // 3. Work out the drop through air.
        let Fall { distance, mut speed } = plan_fall(groups, cells.rank, old_speed, below, options.max_fall);

        // 4. Work out what sinks and what splashes. Only these need dice, so most vectors skip them.
        let may_sink = is_supported & may_sink(groups, cells.rank, below);
        let is_fast = old_speed.simd_ge(SPLASH_SPEED);
        let mut sinks = no_lanes(simd);
        if (may_sink | (is_fast & speed.simd_eq(0))).any_true() {
            let roll = FallRoll::<S>(roll(simd, self.dice, [(self.x + at) as i32, y as i32]));
            let can_sink = may_sink & can_sink(groups, ranking, cells.rank, below);
            sinks = can_sink & sinks_now(groups, ranking, roll, below);
            changes.could_sink |= if can_sink.any_true() { row_bit } else { 0 };

            // A cell that sinks through liquid or powder counts as resting.
            speed = only::<S>(!can_sink | is_on_gas, speed);

            let splashes = is_fast & speed.simd_eq(0) & cells.vx.simd_eq(0);
            cells.vx = splashes.select(splash(old_speed, roll), cells.vx);
            cells.is_plain = false;
            store::<S>(cells.vx, &mut line.0[VX], at);
        }
        // The first XOR clears the speed's bits, and the second sets them.
        cells.flags = cells.flags ^ old_speed ^ speed;

        // 5. Tell the spread whether this row has anything for it.
        let is_resting = groups.falls(cells.rank) & speed.simd_eq(0);
        let may_spread = is_resting | cells.vx.simd_ne(0) | groups.wanders(cells.rank);
        changes.may_spread |= if may_spread.any_true() { row_bit } else { 0 };

        // 6. Drop. The cells that leave take their flags along.
        let stays = distance.simd_eq(0);
        store::<S>(only::<S>(stays, cells.flags), &mut line.0[FLAGS], at);
        let mut new_gap = distance;
        if !stays.all_true() {
            changes.dropped |= row_bit;
            new_gap = self.cross_bottom(simd, distance, at, y, changes);
            self.drop_through_air(groups, cells, distance, at, y);
        }
        let before = *below;
        below.pass(groups, cells.rank, speed, new_gap);

        // 7. Sink by one cell.
        below.was_pushed_up = sinks;
        if sinks.any_true() {
            changes.sank |= row_bit;
            self.sink(simd, sinks, FIELDS, at, y);
            below.push_up(sinks, &before);
        }

        has_aged | !stays | sinks | speed.simd_ne(old_speed)
    }
}

/// The cells that pass the quick tests for sinking through their supports.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn may_sink<S: Simd>(groups: &Groups<S>, rank: Lanes<S>, below: &Below<S>) -> Mask<S> {
    let through_fluid = groups.can_sink(rank) & groups.may_sink_through(rank, below.rank);
    if groups.has_floating_powder() { through_fluid | groups.may_lift(rank, below.rank) } else { through_fluid }
}

/// The cells that outweigh their supports.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn can_sink<S: Simd>(groups: &Groups<S>, ranking: &Ranking, rank: Lanes<S>, below: &Below<S>) -> Mask<S> {
    let simd = rank.token();
    let mut can_sink = below.rank.simd_lt(ranking.sinks_below.look_up(simd, rank));
    if groups.has_floating_powder() {
        can_sink |= groups.is_among_lightest_powders(below.rank, ranking.lifts.look_up(simd, rank));
    }
    can_sink
}

/// The cells whose turn it is to sink, if they can.
#[inline(always)]
pub(super) fn sinks_now<S: Simd>(
    groups: &Groups<S>,
    ranking: &Ranking,
    roll: FallRoll<S>,
    below: &Below<S>,
) -> Mask<S> {
    let is_slowed = if ranking.has_waves() { groups.is_liquid(below.rank) } else { no_lanes(below.rank.token()) };
    !below.was_pushed_up & (roll.sinks() ^ is_slowed)
}

/// Counts down the lives of a vector of cells, and decays those that end. Returns the cells as they then are, and the
/// lanes that had a life.
#[inline(always)]
fn age<S: Simd>(simd: S, line: &mut CellLine, at: usize, context: &Context<'_>) -> (Cells<S>, Mask<S>) {
    let life = load(simd, &line.0[LIFE], at);
    let mut vx = load(simd, &line.0[VX], at);
    let is_plain = (life | vx).simd_eq(0).all_true();
    let mut has_aged = no_lanes(simd);
    if !is_plain {
        has_aged = life.simd_ne(0);
        // A life of 0 lasts for ever.
        let drop = splat(simd, 1);
        #[cfg(feature = "behaviours")]
        let drop = drop - context.ranking.pauses.look_up(simd, load(simd, &line.0[RANK], at));
        store::<S>(life.saturating_sub(drop), &mut line.0[LIFE], at);
        let ending = (life.simd_eq(1) & drop.simd_eq(1)).to_bitmask();
        if ending != 0 {
            decay(line, ending << at, context.materials, context.ranking);
            vx = load(simd, &line.0[VX], at);
        }
    }
    let rank = load(simd, &line.0[RANK], at);
    let flags = load(simd, &line.0[FLAGS], at);
    (Cells { rank, flags, vx, is_plain }, has_aged)
}

/// Few cells decay in a step, so they go one at a time, and all instruction sets share this code.
#[inline(never)]
fn decay(line: &mut CellLine, columns: u64, materials: &Materials, ranking: &Ranking) {
    for column in ones(columns) {
        let cell = line.get(column, ranking);
        line.set(column, materials.decayed(cell), ranking);
    }
}

/// The first three steps of the reference's `drop_through_air`. A cell that does not fall gets all zeros.
#[inline(always)]
fn plan_fall<S: Simd>(
    groups: &Groups<S>,
    rank: Lanes<S>,
    old_speed: Lanes<S>,
    below: &Below<S>,
    max_fall: u8,
) -> Fall<S> {
    // 1. Gravity adds one to the speed. Of the fluids, only liquids fall.
    let least_speed = only::<S>(groups.is_fluid(rank), splat(rank.token(), LIQUID_START_SPEED));
    let free_speed = (old_speed + 1).max(least_speed).min(top_speed(max_fall));
    let free_speed = only::<S>(groups.falls(rank), free_speed);

    // 2. It goes through air only. The speed counts quarters of a cell, which are rounded up.
    let free_distance = (free_speed + 3) >> 2;
    let distance = free_distance.min(below.gap);

    // 3. If it has crossed the whole gap, its support slows it down.
    let lands = below.gap.simd_le(free_distance);
    Fall { distance, speed: lands.select(free_speed.min(below.speed_limit), free_speed) }
}

/// The `vx` of cells that have stopped from `impact_speed`.
#[inline(always)]
fn splash<S: Simd>(impact_speed: Lanes<S>, roll: FallRoll<S>) -> Lanes<S> {
    let strength = impact_speed.min(roll.splash_limit());
    roll.splashes_right().select(strength, negate::<S>(strength))
}
