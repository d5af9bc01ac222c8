//! Plans how a run of liquid flows from its open end. The run and the gap beyond it are scanned 64 cells at a time.

use fearless_simd::prelude::*;

use super::SIDE;
use super::view::Rows;
use crate::rules::REACH;
use crate::storage::Ranking;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{load, ones, starts, within};

const BLOCKS: usize = REACH / SIDE;

/// A walk along a row of the view. In the masks that it gives, bit `n` is the cell `n` further on.
#[derive(Clone, Copy)]
struct Walk {
    from: usize,
    rightward: bool,
}

impl Walk {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn column(self, distance: usize) -> usize {
        if self.rightward { self.from + distance } else { self.from - distance }
    }

    /// The leftmost column of a block.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn start(self, block: usize) -> usize {
        self.column(block * SIDE + if self.rightward { 0 } else { SIDE - 1 })
    }

    #[inline(always)]
    fn orient(self, bits: u64) -> u64 {
        if self.rightward { bits } else { bits.reverse_bits() }
    }

    /// The [`matching`](Self::matching) cells before the first that does not match. Not yet oriented.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn unbroken<S: Simd>(self, simd: S, row: &[u8], block: usize, low: u8, high: u8) -> u64 {
        let others = !self.matching(simd, row, block, low, high);
        if self.rightward { !others & others.wrapping_sub(1) } else { !u64::MAX.unbounded_shr(others.leading_zeros()) }
    }

    /// The cells of a block whose index is from `low` up to but without `high`. Not yet oriented.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn matching<S: Simd>(self, simd: S, row: &[u8], block: usize, low: u8, high: u8) -> u64 {
        let cells = row.span(self.start(block), SIDE);
        let mut bits = 0;
        for at in starts::<S>() {
            bits |= within::<S>(load(simd, cells, at), low, high).to_bitmask() << at;
        }
        bits
    }

    #[inline(always)]
    fn resting(self, resting: &[u64], block: usize) -> u64 {
        let (word, shift) = (self.start(block) / SIDE, self.start(block) % SIDE);
        resting.at(word) >> shift | resting.get(word + 1).map_or(0, |next| next << 1 << (63 - shift))
    }
}

/// The swaps planned for one row and side, as the columns of the liquid and of the fluid that it displaces.
pub(super) struct Swaps<'a> {
    pub(super) list: &'a mut [[u16; 2]],
    pub(super) len: usize,
}

impl Swaps<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn push(&mut self, from: usize, to: usize) {
        *self.list.at_mut(self.len) = [(from - SIDE) as u16, (to - SIDE) as u16];
        self.len += 1;
    }
}

/// Plans the flow of the open end in column `x`. Returns whether some roll would let it flow.
#[inline(always)]
pub(super) fn plan<S: Simd>(
    simd: S,
    rows: &Rows<'_>,
    x: usize,
    rightward: bool,
    roll: u32,
    ranking: &Ranking,
    swaps: &mut Swaps<'_>,
) -> bool {
    let behind = Walk { from: SIDE + x, rightward: !rightward };
    let ahead = Walk { from: if rightward { SIDE + x + 1 } else { SIDE + x - 1 }, rightward };
    let (liquid, beyond) = (*rows.here.at(behind.from), *rows.here.at(ahead.from));
    let (heavier, end) = (ranking.heavier_from.get(beyond), ranking.first_powder);
    if (heavier..end).contains(rows.above.at(ahead.from)) {
        return false;
    }
    let flows = roll as u8 >= ranking.viscosity.get(liquid);
    let stride = usize::from(ranking.dispersion.get(liquid).max(1));

    let (mut pressed, mut blocks, mut length, mut pressed_count) = ([0; BLOCKS], 0, 0, 0);
    while blocks < BLOCKS && length == blocks * SIDE {
        let run = behind.unbroken(simd, rows.here, blocks, heavier, end);
        let covered = behind.matching(simd, rows.above, blocks, heavier, end);
        pressed[blocks] = run & covered & behind.resting(rows.resting, blocks);
        pressed_count += pressed[blocks].count_ones() as usize;
        length += run.count_ones() as usize;
        blocks += 1;
    }

    if pressed_count > 0 {
        let room = ahead.unbroken(simd, rows.here, 0, beyond, beyond + 1).count_ones() as usize;
        let count = if flows { pressed_count.min(room).min(stride) } else { 0 };
        let start = ((roll as usize >> 16) * length) >> 16;
        let mut block = start / SIDE % BLOCKS;
        let mut sources = behind.orient(pressed[block]) & u64::MAX << (start % SIDE);
        for filled in 0..count {
            while sources == 0 {
                block = if block + 1 < blocks { block + 1 } else { 0 };
                sources = behind.orient(pressed[block % BLOCKS]);
            }
            swaps.push(behind.column(block * SIDE + sources.trailing_zeros() as usize), ahead.column(filled));
            sources &= sources - 1;
        }
        return true;
    }

    for block in 0..BLOCKS {
        let gap = ahead.unbroken(simd, rows.here, block, beyond, beyond + 1);
        let drops = gap & ahead.matching(simd, rows.below, block, 0, ranking.sinks_below.get(liquid));
        if let Some(drop) = ones(ahead.orient(drops)).next() {
            if flows && roll >> 8 & 3 != 0 {
                swaps.push(behind.from, ahead.column((block * SIDE + drop).min(stride - 1)));
            }
            return true;
        }
        if gap != u64::MAX {
            break;
        }
    }
    false
}
