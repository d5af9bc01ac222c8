//! The wishes of gas and hot air in one line, as in `rules/reference/blow.rs`.
//!
//! A speed is kept as two bytes, its parts forward and backward along the axis, which spares vectors of bytes a sign.

use fearless_simd::prelude::*;

use super::field::sixteen;
use crate::fast::behaviours::Tables;
use crate::fast::{Context, SIDE};
use crate::rules::air::{Gust, HOT_AIR_RISE, NODE, SPREADING, wind_in_node};
use crate::rules::dice::Dice;
use crate::storage::Activity;
use crate::storage::air::{Air, NODES, SPEEDS};
use crate::storage::lanes::{Lanes, Mask, left_neighbours, load, ones, only, right_neighbours, roll, splat, starts};
use crate::storage::line::{CellLine, FLAGS, HIGH, PlaneLine, RANK};

/// What all threads read.
pub(super) struct Planner<'a> {
    pub(super) lines: &'a [CellLine],
    /// Empty without heat.
    pub(super) heat: &'a [PlaneLine],
    pub(super) pitch: usize,
    pub(super) air: &'a Air,
    pub(super) in_room: &'a [u64],
    pub(super) gust: Gust,
    pub(super) dice: Dice,
    /// Those that say which way each row spreads.
    pub(super) spreading: Dice,
    pub(super) tables: &'a Tables,
    pub(super) context: Context<'a>,
}

/// The ranks of a line, and the high bytes of its temperatures.
#[derive(Clone, Copy)]
struct Bytes<'a> {
    ranks: &'a [u8; SIDE],
    warmth: &'a [u8; SIDE],
}

/// The same for one vector of cells.
#[derive(Clone, Copy)]
struct Cells<S: Simd> {
    rank: Lanes<S>,
    warmth: Lanes<S>,
}

impl Bytes<'_> {
    #[inline(always)]
    fn load<S: Simd>(self, simd: S, at: usize) -> Cells<S> {
        Cells { rank: load(simd, self.ranks, at), warmth: load(simd, self.warmth, at) }
    }
}

impl Planner<'_> {
    /// Plans the due lines of a strip, and leaves due only those with a wish.
    #[inline(always)]
    pub(super) fn strip<S: Simd, const AXIS: usize>(
        &self,
        simd: S,
        strip: usize,
        wishes: &mut [[u64; 2]],
        chunks: &mut [Activity],
    ) {
        for (band, chunk) in chunks.iter_mut().enumerate() {
            for row in ones(core::mem::take(&mut chunk.due)) {
                let y = band * SIDE + row;
                if let Some(wished) = self.line::<S, AXIS>(simd, strip, y) {
                    wishes[y] = wished;
                    chunk.touched |= 1 << row;
                    chunk.due |= u64::from(wished != [0; 2]) << row;
                }
            }
        }
    }

    /// Beyond the grid there are fixed cells, which have the highest ranks. Under a strip's first line lies the line of
    /// walls that ends the strip before.
    #[inline(always)]
    fn bytes(&self, index: usize) -> Bytes<'_> {
        Bytes {
            ranks: self.lines.get(index).map_or(&[u8::MAX; SIDE], |line| &line.0[RANK]),
            warmth: self.heat.get(index).map_or(&[0; SIDE], |line| &line.0[HIGH]),
        }
    }

    /// The cells that wish to go forward and backward, or `None` if no cell has anywhere to go.
    #[inline(always)]
    fn line<S: Simd, const AXIS: usize>(&self, simd: S, strip: usize, y: usize) -> Option<[u64; 2]> {
        let index = strip * self.pitch + y;
        let here = self.bytes(index);
        let mut wished = None;
        for at in starts::<S>() {
            // 1. Where could each cell go? In most vectors, nowhere.
            let own = here.load(simd, at);
            let [ahead, behind] = self.neighbours::<S, AXIS>(own, index, at);
            let may_go = [self.may_enter::<S>(own, ahead), self.may_enter::<S>(own, behind)];
            if !(may_go[0] | may_go[1]).any_true() {
                continue;
            }

            // 2. Does it go now?
            let place = [(strip * SIDE + at) as i32, y as i32];
            let [forward, backward] = self.speed::<S, AXIS>(own.rank, index, place);
            let variants = load(simd, &self.lines[index].0[FLAGS], at) >> crate::Cell::VARIANT_SHIFT;
            let threshold = ((variants << 4) + self.gust.threshold(self.context.moment.tick)) & 127;
            let goes = [forward.saturating_sub(backward), backward.saturating_sub(forward)];
            let wished: &mut [u64; 2] = wished.get_or_insert_default();
            wished[0] |= (goes[0].simd_gt(threshold) & may_go[0]).to_bitmask() << at;
            wished[1] |= (goes[1].simd_gt(threshold) & may_go[1]).to_bitmask() << at;
        }
        wished
    }

    #[inline(always)]
    fn neighbours<S: Simd, const AXIS: usize>(&self, own: Cells<S>, index: usize, at: usize) -> [Cells<S>; 2] {
        let simd = own.rank.token();
        if AXIS == 1 {
            return [self.bytes(index + 1).load(simd, at), self.bytes(index.wrapping_sub(1)).load(simd, at)];
        }
        // The neighbours to the sides are the same vector, moved by one lane, and one cell from beyond its end.
        let end = at + Lanes::<S>::LEN;
        let after = self.bytes(if end < SIDE { index } else { index + self.pitch });
        let before = self.bytes(if at > 0 { index } else { index.wrapping_sub(self.pitch) });
        let [next, last] = [end % SIDE, (at + SIDE - 1) % SIDE];
        [
            Cells {
                rank: right_neighbours(own.rank, after.ranks[next]),
                warmth: right_neighbours(own.warmth, after.warmth[next]),
            },
            Cells {
                rank: left_neighbours(own.rank, before.ranks[last]),
                warmth: left_neighbours(own.warmth, before.warmth[last]),
            },
        ]
    }

    #[inline(always)]
    fn may_enter<S: Simd>(&self, own: Cells<S>, target: Cells<S>) -> Mask<S> {
        let air = self.context.ranking.air;
        let as_gas = own.rank.simd_lt(air) & target.rank.simd_le(air) & target.rank.simd_ne(own.rank);
        let as_hot_air = own.rank.simd_eq(air) & target.rank.simd_eq(air) & own.warmth.simd_gt(target.warmth + 1);
        as_gas | as_hot_air
    }

    /// The two parts of each cell's speed. Each is at most 127 + 64 + 64.
    #[inline(always)]
    fn speed<S: Simd, const AXIS: usize>(&self, rank: Lanes<S>, index: usize, place: [i32; 2]) -> [Lanes<S>; 2] {
        let simd = rank.token();
        let at = place[0] as usize % SIDE;
        let tables = &self.tables.air;
        let air = self.context.ranking.air;
        let [rise, sink] = [tables.rise.look_up(simd, rank), tables.sink.look_up(simd, rank)];
        let mut stray = tables.stray.look_up(simd, rank);
        let mut strays_forward = (roll(simd, self.dice, place) & (1_u8 << AXIS)).simd_ne(0);
        let [mut forward, mut backward] = self.wind::<S, AXIS>(simd, index, place);
        if AXIS == 1 {
            forward += rank.simd_eq(air).select(splat(simd, HOT_AIR_RISE), rise);
            backward += sink;
        } else {
            let is_covered = load(simd, self.bytes(index + 1).ranks, at).simd_ne(air);
            let is_held_up = load(simd, self.bytes(index.wrapping_sub(1)).ranks, at).simd_ne(air);
            let is_blocked = (rise.simd_ne(0) & is_covered) | (sink.simd_ne(0) & is_held_up);
            let spreads_forward = Mask::<S>::splat(simd, self.spreading.row(place[1]) & 1 == 1);
            stray = is_blocked.select(splat(simd, SPREADING), stray);
            strays_forward = (is_blocked & spreads_forward) | (!is_blocked & strays_forward);
        }
        [forward + only::<S>(strays_forward, stray), backward + only::<S>(!strays_forward, stray)]
    }

    /// The two parts of the wind at each cell of the vector that starts at `place`.
    #[inline(always)]
    fn wind<S: Simd, const AXIS: usize>(&self, simd: S, index: usize, [x, y]: [i32; 2]) -> [Lanes<S>; 2] {
        let at = x as usize % SIDE;
        let first = self.air.index([(x - at as i32) / NODE, y / NODE]);
        let speeds = &self.air.fields[SPEEDS[AXIS]];
        let before = sixteen(speeds, first - if AXIS == 0 { 1 } else { self.air.pitch });
        let after = sixteen(speeds, first);
        // The multiplication repeats a node's byte for its four cells.
        let repeated: [u32; NODES] = core::array::from_fn(|node| {
            u32::from(wind_in_node(before[node], after[node]) as u8).wrapping_mul(0x0101_0101)
        });
        let is_in_room = Mask::<S>::from_bitmask(simd, self.in_room[index] >> at);
        let wind = only::<S>(is_in_room, load(simd, bytemuck::bytes_of(&repeated), at));
        let is_backward = wind.simd_ge(128);
        [only::<S>(!is_backward, wind), only::<S>(is_backward, splat(simd, 0) - wind)]
    }
}
