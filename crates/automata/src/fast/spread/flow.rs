//! The rules of `rules/reference/flow.rs`, which explains the run, its open end, the gap and pressed cells.
//!
//! The reference lists their columns. Here they are sets of bits, which a [`Walk`] finds a block at a time.
//! This file plans one end, as the reference does. Most are planned many at a time, in a [`Batch`].

use fearless_simd::prelude::*;

use super::band::StripState;
use super::batch::{BATCH, Batch};
use super::moves::Round;
use super::view::{FRAME, Rows};
use super::walk::{BLOCK, Block, Walk};
use super::{LEFT, RIGHT};
use crate::fast::SIDE;
use crate::rules::REACH;
use crate::rules::dice::Dice;
use crate::storage::Ranking;
use crate::storage::indexing::Indexing;
use crate::{Material, SHORT_CUTS};

/// How many blocks long a run or a gap can be.
const MAX_BLOCKS: usize = REACH / BLOCK;
const _: () = {
    assert!(REACH.is_multiple_of(BLOCK), "a walk scans whole blocks");
    assert!(Material::MAX_DISPERSION as usize <= BLOCK, "a flow fills only the first block of its gap");
};

/// An open end's 32 random bits.
#[derive(Clone, Copy)]
struct FlowRoll(u32);

impl FlowRoll {
    /// Bits 0 to 7: a thick liquid often waits.
    #[inline(always)]
    fn beats(self, viscosity: u8) -> bool {
        self.0 as u8 >= viscosity
    }

    /// Bits 8 and 9: three times in four.
    #[inline(always)]
    fn walks(self) -> bool {
        ((self.0 >> 8) & 0b11) != 0
    }

    /// Bits 16 to 31: a number below `count`.
    #[inline(always)]
    fn pick(self, count: usize) -> usize {
        ((self.0 >> 16) as usize * count) >> 16
    }
}

/// What the flows of one row to one side are planned on.
#[derive(Clone, Copy)]
pub(super) struct Flows<'a> {
    pub(super) rows: Rows<'a>,
    pub(super) ranking: &'a Ranking,
    pub(super) dice: Dice,
    pub(super) y: i32,
    pub(super) side: usize,
}

impl Flows<'_> {
    /// Adds to `round` the flows from the open ends in `columns`, in their order.
    #[inline(always)]
    pub(super) fn plan<S: Simd>(
        self,
        simd: S,
        columns: &[u16],
        batch: &mut Batch,
        round: &mut Round<'_>,
        states: &mut [StripState],
    ) {
        if !SHORT_CUTS {
            for &x in columns {
                if self.plan_alone(simd, x.into(), round) {
                    self.keep_awake(x.into(), states);
                }
            }
            return;
        }
        for columns in columns.chunks(BATCH) {
            // With a copy of the code for each side, no scan has to ask which way it goes. Wasm rather saves the bytes.
            if cfg!(target_family = "wasm") {
                batch.plan(simd, &self, columns, round, states);
            } else if self.side == RIGHT {
                batch.plan(simd, &Self { side: RIGHT, ..self }, columns, round, states);
            } else {
                batch.plan(simd, &Self { side: LEFT, ..self }, columns, round, states);
            }
        }
    }

    /// Adds to `round` the moves by which the run that ends in column `x` flows. Returns whether any roll would let it
    /// flow. If not, it may sleep.
    #[inline(always)]
    pub(super) fn plan_alone<S: Simd>(&self, simd: S, x: usize, round: &mut Round<'_>) -> bool {
        let behind = Walk::behind(x, self.side);
        let ahead = Walk::ahead(x, self.side);

        // 1. Find the run. It goes on while every block so far is full.
        let mut pressed = [0; MAX_BLOCKS];
        let mut pressed_count = 0;
        let mut run_length = 0;
        loop {
            // The remainder only spares a bounds check.
            let block = run_length / BLOCK % MAX_BLOCKS;
            let [is_heavier, is_covered] = self.scan_behind(simd, x, block);
            let is_pressed = is_covered & self.resting_behind(x, block);
            let length = behind.distance_to(!is_heavier);
            pressed[block] = is_pressed & !behind.onward_from(length);
            pressed_count += pressed[block].count_ones() as usize;
            run_length += length;
            if length < BLOCK || run_length == REACH {
                break;
            }
        }
        let roll = FlowRoll(self.dice.word([x as i32, self.y]));
        let flows_now = roll.beats(self.viscosity(x));
        let stride = usize::from(self.dispersion(x).max(1));

        // 2. Find the gap, only as far as it is needed. That is its first block, or as far as the nearest drop.
        let mut block = 0;
        let gap_length = loop {
            let [is_fluid, gives_way] = self.scan_ahead(simd, x, block);
            let length = ahead.distance_to(!is_fluid);
            if pressed_count > 0 {
                break length;
            }

            // 3. Without pressure, the end walks toward that drop. With no drop in sight, the liquid is level.
            let drop = ahead.distance_to(gives_way | self.lifted_ahead(simd, x, block));
            if drop < length {
                round.push_if(flows_now & roll.walks(), x, ahead.column((block * BLOCK + drop).min(stride - 1)));
                return true;
            }
            block += 1;
            if length < BLOCK || block == MAX_BLOCKS {
                return false;
            }
        };

        // 4. Under pressure, up to `stride` pressed cells jump into the gap. They are taken from a random place in the
        // run onward, and after its last cell comes its first.
        let count = if flows_now { pressed_count.min(gap_length).min(stride) } else { 0 };
        let mut distance = roll.pick(run_length);
        let mut filled = 0;
        while filled < count {
            let block = distance / BLOCK % MAX_BLOCKS;
            let untaken = pressed[block] & behind.onward_from(distance % BLOCK);
            distance = block * BLOCK + behind.distance_to(untaken);
            if untaken != 0 {
                round.push_if(true, behind.column(distance), ahead.column(filled));
                filled += 1;
                distance += 1;
            }
            if distance >= run_length {
                distance = 0;
            }
        }
        true
    }

    /// The ranks within a block of column `x`, which becomes column 0. Their length is known, so scans of a first block
    /// need no bounds checks.
    #[inline(always)]
    pub(super) fn around(&self, x: usize) -> Self {
        let Rows { above, here, below, .. } = self.rows;
        let len = FRAME + 1 + BLOCK;
        let rows = Rows {
            above: above.span(x, len),
            here: here.span(x, len),
            below: below.span(x, len),
            resting: &[],
            ..self.rows
        };
        Self { rows, ..*self }
    }

    /// For a block behind the end in column `x`: the liquids that outweigh its gap, and the cells under such.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn scan_behind<S: Simd>(&self, simd: S, x: usize, block: usize) -> [Block; 2] {
        let behind = Walk::behind(x, self.side);
        let lightest = self.ranking.heavier_from.get(self.fluid(x));
        let is_heavier = behind.matching(simd, self.rows.here, block, lightest, self.ranking.first_powder);
        let is_covered = behind.matching(simd, self.rows.above, block, lightest, self.ranking.first_powder);
        [is_heavier, is_covered]
    }

    /// The cells of that block that are at rest. Only those can be pressed.
    #[inline(always)]
    pub(super) fn resting_behind(&self, x: usize, block: usize) -> Block {
        Walk::behind(x, self.side).resting(self.rows.resting, block)
    }

    /// For a block ahead of the end in column `x`: the cells of its gap's fluid, and those over a fluid that it could
    /// sink through.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn scan_ahead<S: Simd>(&self, simd: S, x: usize, block: usize) -> [Block; 2] {
        let ahead = Walk::ahead(x, self.side);
        let is_fluid = ahead.equal_to(simd, self.rows.here, block, self.fluid(x));
        let gives_way = ahead.matching(simd, self.rows.below, block, 0, self.ranking.sinks_below.get(self.liquid(x)));
        [is_fluid, gives_way]
    }

    /// The cells of that block that are over a powder that floats on the end's liquid. It could sink there too.
    #[inline(always)]
    pub(super) fn lifted_ahead<S: Simd>(&self, simd: S, x: usize, block: usize) -> Block {
        let first = self.ranking.first_powder;
        let count = self.ranking.lifts.get(self.liquid(x));
        Walk::ahead(x, self.side).matching(simd, self.rows.below, block, first, first + count)
    }

    /// Marks the line of column `x` as touched.
    #[inline(always)]
    pub(super) fn keep_awake(&self, x: usize, states: &mut [StripState]) {
        states.at_mut(x / SIDE + 1).touched |= 1 << (self.y as usize % SIDE);
    }

    /// That of the end in column `x`.
    #[inline(always)]
    pub(super) fn viscosity(&self, x: usize) -> u8 {
        self.ranking.viscosity.get(self.liquid(x))
    }

    /// That of the end in column `x`.
    #[inline(always)]
    pub(super) fn dispersion(&self, x: usize) -> u8 {
        self.ranking.dispersion.get(self.liquid(x))
    }

    /// The rank of the end in column `x`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn liquid(&self, x: usize) -> u8 {
        Walk::behind(x, self.side).first_of(self.rows.here)
    }

    /// The rank of its gap.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn fluid(&self, x: usize) -> u8 {
        Walk::ahead(x, self.side).first_of(self.rows.here)
    }
}
