//! Finds which cells are in one body, by union-find: first on the runs of each chunk, and then across chunks.
//!
//! The cells on the border of a chunk have *slots*, 64 to a side, in the order of [`Side`]. A body that reaches a border
//! is labelled by one of its slots among those of all chunks, which is an index into [`Waves::parents`].

use fearless_simd::prelude::*;

use super::Waves;
use super::tile::{MARGIN, Tile, WIDTH, index};
use crate::fast::SIDE;
use crate::fast::groups::Groups;
use crate::rules::waves::Side;
use crate::storage::Ranking;
use crate::storage::lanes::{Lanes, left_neighbours, load, ones, only, starts, store};

/// The slots of a chunk.
pub(super) const BORDER: usize = 4 * SIDE;
/// Marks the label of a body that reaches no border. [`Offer::AIR`](crate::rules::waves::Offer::AIR) has it too.
const INNER: u32 = 1 << 31;

/// The bodies of one chunk. A *run* is cells of one liquid in a row. Runs are numbered row by row from the bottom.
pub(super) struct Bodies {
    chunk: usize,
    bands: usize,
    /// By row: the columns at which runs start, and the number of the first.
    starts: [u64; SIDE],
    first_run: [u16; SIDE],
    /// By run: an earlier run of the same body, or itself. At the end, it is the first of that body.
    parents: [u16; SIDE * SIDE],
    /// For the first run of each body: one of its slots, or [`BORDER`].
    slots: [u16; SIDE * SIDE],
}

impl Bodies {
    #[inline(always)]
    pub(super) fn new(bands: usize) -> Self {
        Self { chunk: 0, bands, starts: [0; _], first_run: [0; _], parents: [0; _], slots: [0; _] }
    }

    /// Labels the chunk of a tile, and fills in its `border` and its part of [`Waves::parents`].
    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &mut self,
        simd: S,
        tile: &Tile,
        ranking: &Ranking,
        chunk: usize,
        border: &mut [u8; BORDER],
        parents: &mut [u32],
    ) {
        let groups = Groups::new(simd, ranking);
        self.chunk = chunk;
        let mut runs = 0;
        for row in 0..SIDE {
            let mut liquid = 0;
            let mut like_left = 0;
            let mut like_below = 0;
            for column in starts::<S>() {
                let at = index(MARGIN + column, MARGIN + row);
                let rank = load(simd, &tile.ranks, at);
                liquid |= groups.is_liquid(rank).to_bitmask() << column;
                like_left |= rank.simd_eq(load(simd, &tile.ranks, at - 1)).to_bitmask() << column;
                like_below |= rank.simd_eq(load(simd, &tile.ranks, at - WIDTH)).to_bitmask() << column;
            }

            // 1. Each run starts as a body of its own.
            self.starts[row] = liquid & (!like_left | 1);
            self.first_run[row] = runs;
            for _ in 0..self.starts[row].count_ones() {
                self.parents[usize::from(runs)] = runs;
                self.slots[usize::from(runs)] = BORDER as u16;
                runs += 1;
            }

            // 2. Join it to the runs under it, once where each overlap begins.
            let overlaps = if row > 0 { liquid & like_below } else { 0 };
            for column in ones(overlaps & (!(overlaps << 1) | self.starts[row])) {
                let [upper, lower] = [row, row - 1].map(|row| self.run_at(column, row));
                join(&mut self.parents, upper, lower);
            }
        }
        // A parent comes before its child, so one sweep takes every run to its root.
        for run in 0..usize::from(runs) {
            self.parents[run] = self.parents[usize::from(self.parents[run])];
        }

        // 3. Each body goes by the first of its slots.
        for side in Side::ALL {
            let site = |along: usize| [[0, along], [SIDE - 1, along], [along, 0], [along, SIDE - 1]][side as usize];
            let first = side as usize * SIDE;
            let ranks = &mut border[first..][..SIDE];
            for (along, rank) in ranks.iter_mut().enumerate() {
                let [column, row] = site(along);
                *rank = tile.ranks[index(MARGIN + column, MARGIN + row)];
            }
            // Cells of one liquid that follow each other along a side are one body, so only the first needs a look.
            let mut stretches = 0;
            let mut last = 0;
            for along in starts::<S>() {
                let rank = load(simd, ranks, along);
                let is_liquid = groups.is_liquid(rank);
                stretches |= (is_liquid & rank.simd_ne(left_neighbours(rank, last))).to_bitmask() << along;
                last = ranks[along + Lanes::<S>::LEN - 1];
                store::<S>(only::<S>(is_liquid, rank), ranks, along);
            }
            for along in ones(stretches) {
                let [column, row] = site(along);
                let first_slot = &mut self.slots[usize::from(self.parents[self.run_at(column, row)])];
                *first_slot = ((first + along) as u16).min(*first_slot);
                parents[first + along..first + SIDE].fill((chunk * BORDER) as u32 + u32::from(*first_slot));
            }
        }
    }

    #[inline(always)]
    fn run_at(&self, column: usize, row: usize) -> usize {
        let started = self.starts[row] << (SIDE - 1 - column);
        usize::from(self.first_run[row]) + started.count_ones() as usize - 1
    }

    /// The label of a cell of liquid in the chunk, or just beyond one of its sides.
    #[inline]
    pub(super) fn label(&self, [column, row]: [i32; 2]) -> u32 {
        let slot = |chunk: usize, side: Side, along: i32| (chunk * BORDER + side as usize * SIDE) as u32 + along as u32;
        const BEYOND: i32 = SIDE as i32;
        match [column, row] {
            [-1, _] => slot(self.chunk - self.bands, Side::Right, row),
            [BEYOND, _] => slot(self.chunk + self.bands, Side::Left, row),
            [_, -1] => slot(self.chunk - 1, Side::Above, column),
            [_, BEYOND] => slot(self.chunk + 1, Side::Below, column),
            _ => {
                let root = usize::from(self.parents[self.run_at(column as usize, row as usize)]);
                match usize::from(self.slots[root]) {
                    BORDER => INNER | (self.chunk * SIDE * SIDE + root) as u32,
                    first_slot => (self.chunk * BORDER + first_slot) as u32,
                }
            }
        }
    }
}

impl Waves {
    /// Joins bodies across the borders of active chunks, and gives the first `offer_count` offers their final labels.
    pub(super) fn join_bodies(&mut self, bands: usize, offer_count: usize) {
        let has_liquid = |chunk: usize| self.is_active.get(chunk) == Some(&true) && self.reports[chunk].rows > 0;
        for chunk in (0..self.reports.len()).filter(|&chunk| has_liquid(chunk)) {
            let above = ((chunk + 1) % bands != 0).then_some((chunk + 1, Side::Above));
            for (other, side) in [Some((chunk + bands, Side::Right)), above].into_iter().flatten() {
                if !has_liquid(other) {
                    continue;
                }
                let own_slots = side as usize * SIDE;
                let other_slots = side.opposite() as usize * SIDE;
                let own_ranks = &self.reports[chunk].border[own_slots..][..SIDE];
                let other_ranks = &self.reports[other].border[other_slots..][..SIDE];
                // Most borders lie deep in one liquid, where the first slots stand for all.
                let is_even = own_ranks == other_ranks && own_ranks[1..] == own_ranks[..SIDE - 1];
                let count = if is_even { 1 } else { SIDE };
                let mut joined = 0;
                for (along, (&own, &beyond)) in own_ranks.iter().zip(other_ranks).enumerate().take(count) {
                    let shared = if own == beyond { own } else { 0 };
                    // Cells that follow each other along a border are joined already.
                    if shared != joined && shared != 0 {
                        join(
                            &mut self.parents,
                            chunk * BORDER + own_slots + along,
                            other * BORDER + other_slots + along,
                        );
                    }
                    joined = shared;
                }
            }
        }
        for offer in &mut self.offers[..offer_count] {
            for label in [&mut offer.own, &mut offer.invader] {
                if *label & INNER == 0 {
                    *label = root(&mut self.parents, *label as usize) as u32;
                }
            }
        }
    }
}

/// The first item of a tree. It halves the path there on the way.
#[inline]
fn root<T: Copy + Into<u32>>(parents: &mut [T], mut item: usize) -> usize {
    loop {
        let parent = parents[item].into() as usize;
        if parent == item {
            return item;
        }
        parents[item] = parents[parent];
        item = parents[item].into() as usize;
    }
}

/// Makes two trees one, under the earlier of their roots.
#[inline]
fn join<T: Copy + Into<u32>>(parents: &mut [T], a: usize, b: usize) {
    let a = root(parents, a);
    let b = root(parents, b);
    // A root is its own parent.
    parents[a.max(b)] = parents[a.min(b)];
}
