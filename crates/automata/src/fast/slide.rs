//! Plans the one-cell sideways moves of a line: momentum, toppling grains and wandering gas.

use fearless_simd::prelude::*;

use super::SIDE;
use super::view::Rows;
use crate::Cell;
use crate::rules::CLIFF_TOP_KICK;
use crate::rules::dice::Dice;
use crate::storage::Ranking;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{Lanes, Mask, load, only, roll, splat, starts, store, within};
use crate::storage::line::{CellLine, FLAGS, VX};

pub(super) const RIGHT: usize = 0;
pub(super) const LEFT: usize = 1;

#[derive(Clone, Copy)]
pub(super) struct SlideDice {
    pub(super) slide: Dice,
    pub(super) ground: Dice,
}

/// What the cells of one line want, a bit for each.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    /// By side: steps one cell that way.
    pub(super) slides: [u64; 2],
    /// By side: may be the open end of a run of liquid.
    pub(super) open_ends: [u64; 2],
    /// Its momentum changed.
    pub(super) changed: u64,
    /// Slides, or could on another roll.
    pub(super) restless: u64,
}

/// Plans the line that starts at `[x, y]`, and gives its cells their new momentum.
#[inline(always)]
pub(super) fn plan<S: Simd>(
    simd: S,
    line: &mut CellLine,
    rows: &Rows<'_>,
    [x, y]: [usize; 2],
    ranking: &Ranking,
    dice: SlideDice,
) -> Plan {
    let mut plan = Plan::default();
    // The line and one cell on each side of it.
    let (start, len) = (SIDE + x - 1, SIDE + 2);
    let (here, above) = (rows.here.span(start, len), rows.above.span(start, len));
    let (below, two_below) = (rows.below.span(start, len), rows.two_below.span(start, len));
    for at in starts::<S>() {
        let (to_left, centre, to_right) = (at, at + 1, at + 2);
        let (left, index, right) = (load(simd, here, to_left), load(simd, here, centre), load(simd, here, to_right));
        let vx = load(simd, &line.0[VX], at);
        let is_gas = index.simd_lt(ranking.air);
        let is_resting = (load(simd, &line.0[FLAGS], at) & Cell::SPEED_MASK).simd_eq(0);
        let is_loose = within::<S>(index, ranking.air + 1, ranking.first_fixed);
        let beside_fluid = left.min(right).simd_lt(index.min(ranking.first_powder));
        if !(is_resting & is_loose & beside_fluid | is_gas | vx.simd_ne(0)).any_true() {
            continue;
        }

        let limit = ranking.sinks_below.look_up(simd, index);
        let (air_left, air_right) = (left.simd_eq(ranking.air), right.simd_eq(ranking.air));
        let open_left = is_gas & air_left | is_loose & left.simd_lt(limit);
        let open_right = is_gas & air_right | is_loose & right.simd_lt(limit);

        let is_liquid = is_loose & index.simd_lt(ranking.first_powder);
        let is_pool = is_liquid & is_resting;
        let ends_left = is_pool & open_left & !is_bubble::<S>(left, load(simd, above, to_left), index, ranking);
        let ends_right = is_pool & open_right & !is_bubble::<S>(right, load(simd, above, to_right), index, ranking);
        plan.open_ends[LEFT] |= ends_left.to_bitmask() << at;
        plan.open_ends[RIGHT] |= ends_right.to_bitmask() << at;

        let is_grain = is_loose & !is_liquid & is_resting;
        let mut topples_left = is_grain & open_left & load(simd, below, to_left).simd_lt(limit);
        let mut topples_right = is_grain & open_right & load(simd, below, to_right).simd_lt(limit);
        let gas_has_room = is_gas & (open_left | open_right);
        if !(topples_left | topples_right | gas_has_room | vx.simd_ne(0)).any_true() {
            continue;
        }

        let place = [(x + at) as i32, y as i32];
        let (rolls, ground) = (roll(simd, dice.slide, place), roll(simd, dice.ground, place));
        let is_smooth = ground.simd_ge(ranking.grip.look_up(simd, index));
        let cliff_left = load(simd, two_below, to_left).simd_lt(limit);
        let cliff_right = load(simd, two_below, to_right).simd_lt(limit);
        topples_left &= is_smooth | cliff_left;
        topples_right &= is_smooth | cliff_right;

        let zero = splat(simd, 0);
        let heads_left = vx.simd_ge(128);
        let coasting = vx.min(zero - vx).saturating_sub(ranking.drag.look_up(simd, index));
        let coasts = coasting.simd_ne(0) & (heads_left & open_left | !heads_left & open_right);
        let dispersion = ranking.dispersion.look_up(simd, index);
        let wanders = is_gas & (rolls & 2).simd_eq(0) & dispersion.simd_ne(0);
        let coin_right = (rolls & 1).simd_eq(0);
        let starts_right = topples_right & (coin_right | !topples_left) | wanders & coin_right & open_right;
        let starts_left = topples_left & !starts_right | wanders & !coin_right & open_left;
        let goes_right = coasts & !heads_left | !coasts & starts_right;
        let goes_left = coasts & heads_left | !coasts & starts_left;

        let is_kicked = goes_right & topples_right & air_right | goes_left & topples_left & air_left;
        let off_cliff = is_smooth & (goes_right & cliff_right | goes_left & cliff_left);
        let cliff_kick = load(simd, above, centre).simd_eq(ranking.air).select(splat(simd, CLIFF_TOP_KICK), rolls >> 3);
        let kick = only::<S>(is_kicked, (ground >> 3) + only::<S>(off_cliff, cliff_kick));
        let momentum = coasts.select(coasting, only::<S>(is_gas, dispersion)).max(kick);
        let new_vx = goes_left.select(zero - momentum, only::<S>(goes_right, momentum));
        store::<S>(new_vx, &mut line.0[VX], at);

        plan.slides[LEFT] |= goes_left.to_bitmask() << at;
        plan.slides[RIGHT] |= goes_right.to_bitmask() << at;
        plan.changed |= new_vx.simd_ne(vx).to_bitmask() << at;
        plan.restless |= (goes_left | goes_right | gas_has_room).to_bitmask() << at;
    }
    plan
}

/// Whether a liquid above will fill the place of `fluid`, which is lighter than `end`. It misses the rare liquid whose
/// density is between theirs; the flow checks for that.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn is_bubble<S: Simd>(fluid: Lanes<S>, above: Lanes<S>, end: Lanes<S>, ranking: &Ranking) -> Mask<S> {
    within::<S>(above, ranking.air + 1, ranking.first_powder) & (fluid.simd_le(ranking.air) | above.simd_ge(end))
}
