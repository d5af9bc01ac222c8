//! The rules of `rules/reference/flow.rs`, which explains the run, its open end, the gap and pressed cells.
//!
//! The reference lists their columns. Here they are sets of bits, which a [`Walk`] finds 64 cells at a time.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::moves::Round;
use super::view::Rows;
use super::walk::Walk;
use crate::fast::SIDE;
use crate::rules::REACH;
use crate::storage::Ranking;

/// How many blocks long a run or a gap can be.
const MAX_BLOCKS: usize = REACH / SIDE;
const _: () = assert!(REACH.is_multiple_of(SIDE), "a walk scans whole blocks");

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

/// The liquid behind an open end.
struct Run {
    /// In cells, and in the blocks that were scanned.
    length: usize,
    blocks: usize,
    /// By block.
    pressed: [u64; MAX_BLOCKS],
    pressed_count: usize,
}

/// Adds to `round` the moves by which the run that ends in column `x` flows to `side`. Returns whether any roll would
/// let it flow. If not, it may sleep.
#[inline(always)]
pub(super) fn plan_flow<S: Simd>(
    simd: S,
    rows: &Rows<'_>,
    x: usize,
    side: usize,
    roll: u32,
    ranking: &Ranking,
    round: &mut Round<'_>,
) -> bool {
    let behind = Walk::behind(x, side);
    let ahead = Walk::ahead(x, side);
    let liquid = behind.first_of(rows.here);
    let fluid = ahead.first_of(rows.here);
    let heavier_liquids = ranking.heavier_from.get(fluid)..ranking.first_powder;

    // 1. Is this an open end? Planning the slides has shown that it is, but for some bubbles.
    if heavier_liquids.contains(&ahead.first_of(rows.above)) {
        return false;
    }

    // 2. Find the run. The gap is scanned only as far as it is needed.
    let run = Run::scan(simd, rows, behind, heavier_liquids);
    let roll = FlowRoll(roll);
    let flows_now = roll.beats(ranking.viscosity.get(liquid));
    let stride = usize::from(ranking.dispersion.get(liquid).max(1));
    let mut gap = ahead.unbroken(ahead.matching(simd, rows.here, 0, fluid..fluid + 1));

    // 3. Under pressure, up to `stride` pressed cells jump into the gap. No stride is longer than a block.
    if run.pressed_count > 0 {
        let count = if flows_now { run.pressed_count.min(gap.count_ones() as usize).min(stride) } else { 0 };
        run.jump(roll.pick(run.length), count, behind, ahead, round);
        return true;
    }

    // 4. Without pressure, the end walks toward the nearest drop.
    let lighter_powders = ranking.first_powder..ranking.first_powder + ranking.lifts.get(liquid);
    let mut block = 0;
    loop {
        let mut gives_way = ahead.matching(simd, rows.below, block, 0..ranking.sinks_below.get(liquid));
        if !lighter_powders.is_empty() {
            gives_way |= ahead.matching(simd, rows.below, block, lighter_powders.clone());
        }
        let drops = gap & gives_way;
        if drops != 0 {
            let drop = block * SIDE + ahead.nearest_first(drops).trailing_zeros() as usize;
            if flows_now && roll.walks() {
                round.push(x, ahead.column(drop.min(stride - 1)));
            }
            return true;
        }
        block += 1;
        // With no drop in sight, the liquid is level.
        if gap != u64::MAX || block == MAX_BLOCKS {
            return false;
        }
        gap = ahead.unbroken(ahead.matching(simd, rows.here, block, fluid..fluid + 1));
    }
}

impl Run {
    /// Follows the cells that have one of `ranks`.
    #[inline(always)]
    fn scan<S: Simd>(simd: S, rows: &Rows<'_>, walk: Walk, ranks: Range<u8>) -> Self {
        let mut run = Self { length: 0, blocks: 0, pressed: [0; MAX_BLOCKS], pressed_count: 0 };
        // It goes on while every block so far is full.
        while run.length == run.blocks * SIDE && run.length < REACH {
            let block = run.blocks;
            let cells = walk.unbroken(walk.matching(simd, rows.here, block, ranks.clone()));
            let is_covered = walk.matching(simd, rows.above, block, ranks.clone());
            let pressed = cells & is_covered & walk.resting(rows.resting, block);

            // The remainder only spares a bounds check.
            run.pressed[block % MAX_BLOCKS] = pressed;
            run.pressed_count += pressed.count_ones() as usize;
            run.length += cells.count_ones() as usize;
            run.blocks += 1;
        }
        run
    }

    /// Moves `count` pressed cells to the first cells `ahead`. They are taken from `start` cells along the run onward,
    /// and after its last cell comes its first.
    #[inline(always)]
    fn jump(&self, start: usize, count: usize, behind: Walk, ahead: Walk, round: &mut Round<'_>) {
        let pressed_in = |block: usize| behind.nearest_first(self.pressed[block % MAX_BLOCKS]);
        let mut block = start / SIDE;
        let mut untaken = pressed_in(block) & (u64::MAX << (start % SIDE));
        for filled in 0..count {
            while untaken == 0 {
                block = if block + 1 < self.blocks { block + 1 } else { 0 };
                untaken = pressed_in(block);
            }
            let distance = block * SIDE + untaken.trailing_zeros() as usize;
            round.push(behind.column(distance), ahead.column(filled));
            // Clears the lowest set bit.
            untaken &= untaken - 1;
        }
    }
}
