//! Plans many open ends together, with a vector lane for each. The rules are those of [`flow`](super::flow).
//!
//! Where liquids are mixed, a row has hundreds of open ends, and nearly all have a run and a gap of a few cells. What
//! such an end does is a matter of chance, and a branch that the processor guesses wrongly costs more than planning a
//! whole end. So each end's first block to either side is scanned into four sets of bits, and vectors then work out the
//! jump and the walk side by side, and pick between them. The few ends that need more blocks are planned alone.

use fearless_simd::prelude::*;

use super::RIGHT;
use super::band::StripState;
use super::flow::Flows;
use super::moves::Round;
use super::walk::{BLOCK, Block, Walk};
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{mix_lanes, ones};

/// The most ends in a batch, so that a set of them is a `u64`.
pub(super) const BATCH: usize = 64;

/// A number for each end of a batch.
type Words = [u32; BATCH];

/// Room to plan a batch in.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Batch {
    columns: Words,
    viscosities: Words,
    strides: Words,
    // Blocks behind each end, and ahead of it. `decide` turns them so that bit `n` is the cell that is `n` along.
    runs: Words,
    pressed: Words,
    gaps: Words,
    drops: Words,
    // The columns of its first move.
    sources: Words,
    targets: Words,
}

/// What has been decided, with a bit for each end.
#[derive(Default)]
struct Decisions {
    /// It flows, or would on another roll.
    could_flow: u64,
    flows: u64,
    /// It flows with more than one cell.
    flows_more: u64,
    /// Its first blocks do not decide it.
    is_far: u64,
}

impl Batch {
    /// [`Flows::plan_alone`] for each of up to [`BATCH`] columns in turn.
    #[inline(always)]
    pub(super) fn plan<S: Simd>(
        &mut self,
        simd: S,
        flows: &Flows<'_>,
        columns: &[u16],
        round: &mut Round<'_>,
        states: &mut [StripState],
    ) {
        // 1. Scan. No end waits for another here, so the processor works on several at once.
        for (end, &x) in columns.iter().take(BATCH).enumerate() {
            let x = usize::from(x);
            let near = flows.around(x);
            // All is read before any is written, or the compiler reads the ranks again after each store.
            let viscosity = near.viscosity(0);
            let stride = near.dispersion(0);
            let [is_heavier, is_covered] = near.scan_behind(simd, 0, 0);
            let is_pressed = is_covered & flows.resting_behind(x, 0);
            let [is_fluid, gives_way] = near.scan_ahead(simd, 0, 0);
            self.columns[end] = x as u32;
            self.viscosities[end] = viscosity.into();
            self.strides[end] = stride.into();
            self.runs[end] = is_heavier;
            self.pressed[end] = is_pressed;
            self.gaps[end] = is_fluid;
            self.drops[end] = gives_way;
        }
        // Few games have a powder that floats. A loop of its own keeps that question out of the one above.
        if flows.ranking.most_lifted != 0 {
            for (drops, &x) in self.drops.iter_mut().zip(columns) {
                *drops |= flows.lifted_ahead(simd, x.into(), 0);
            }
        }

        // 2. Decide. The last vector may have lanes that are left from another batch, and those are dropped.
        let mut decisions = Decisions::default();
        let mut first = 0;
        while first < columns.len().min(BATCH) {
            self.decide(simd, flows, first, &mut decisions);
            first += S::u32s::LEN;
        }
        let in_batch = !u64::MAX.unbounded_shl(columns.len() as u32);

        // 3. List the moves, in the order of their ends.
        let Decisions { could_flow, flows: flows_now, flows_more, is_far } = decisions;
        for end in ones((could_flow | is_far) & in_batch) {
            let has = |ends: u64| ((ends >> end) & 1) != 0;
            let x = self.columns[end] as usize;
            if !has(flows_more | is_far) {
                round.push_if(has(flows_now), self.sources[end] as usize, self.targets[end] as usize);
            } else if !has(is_far) {
                self.list_jumps(end, flows.side, round);
            } else if !flows.plan_alone(simd, x, round) {
                continue;
            }
            flows.keep_awake(x, states);
        }
    }

    /// Decides the vector of ends that starts with number `first`.
    #[inline(always)]
    fn decide<S: Simd>(&mut self, simd: S, flows: &Flows<'_>, first: usize, decisions: &mut Decisions) {
        let zero = S::u32s::splat(simd, 0);
        let all = S::u32s::splat(simd, Block::MAX);
        let x = load(simd, &self.columns, first);
        let stride = load(simd, &self.strides, first).max(1);
        let roll = mix_lanes::<S>(x + flows.dice.unmixed_word([0, flows.y]));

        // 1. Turn the blocks so that the nearest cell is the lowest bit. The run and the gap end at their first 0.
        let is_rightward = flows.side == RIGHT;
        let mut run = load(simd, &self.runs, first);
        let mut pressed = load(simd, &self.pressed, first);
        let mut gap = load(simd, &self.gaps, first);
        let mut drops = load(simd, &self.drops, first);
        if is_rightward {
            run = run.reverse_bits();
            pressed = pressed.reverse_bits();
        } else {
            gap = gap.reverse_bits();
            drops = drops.reverse_bits();
        }
        // Adding 1 carries through the lowest ones, and clears just those.
        run &= !(run + 1);
        gap &= !(gap + 1);
        pressed &= run;
        drops &= gap;

        // 2. Under pressure, the first cell to jump is the first pressed one from a random place in the run onward.
        // After the run's last cell comes its first. Without pressure, it is the nearest drop that counts.
        let start = ((roll >> 16) * run.count_ones()) >> 16;
        let from_start = pressed & (all << start);
        let is_unpressed = pressed.simd_eq(0);
        let sought = is_unpressed.select(drops, from_start.simd_eq(0).select(pressed, from_start));
        // Subtracting 1 sets the bits under the lowest one.
        let distance = ((sought - 1) & !sought).count_ones();

        // 3. A jump goes to the start of the gap, and a walk takes the end itself toward the drop.
        let back = is_unpressed.select(zero, distance);
        let forward = is_unpressed.select((distance + 1).min(stride), zero + 1);
        store::<S>(if is_rightward { x - back } else { x + back }, &mut self.sources, first);
        store::<S>(if is_rightward { x + forward } else { x - forward }, &mut self.targets, first);
        store::<S>(pressed, &mut self.pressed, first);
        store::<S>(gap, &mut self.gaps, first);

        // 4. The same bits of the roll as in `FlowRoll` say whether it flows now.
        let could_flow = sought.simd_ne(0);
        let waits = (roll & 0xFF).simd_lt(load(simd, &self.viscosities, first));
        let stays = is_unpressed & (roll & 0x300).simd_eq(0);
        let flows = could_flow & !waits & !stays;
        let has_only_one = (pressed & (pressed - 1)).simd_eq(0) | gap.simd_eq(1) | stride.simd_eq(1);
        let is_far = run.simd_eq(all) | (gap.simd_eq(all) & !could_flow);

        decisions.could_flow |= could_flow.to_bitmask() << first;
        decisions.flows |= flows.to_bitmask() << first;
        decisions.flows_more |= (flows & !has_only_one).to_bitmask() << first;
        decisions.is_far |= is_far.to_bitmask() << first;
    }

    /// Lists all the moves of an end from which more than one cell jumps.
    #[inline(always)]
    fn list_jumps(&self, end: usize, side: usize, round: &mut Round<'_>) {
        let x = self.columns[end] as usize;
        let first = self.sources[end].abs_diff(self.columns[end]);
        // Turning the block round puts the pressed cells in the order in which they are taken.
        let mut untaken = self.pressed[end].rotate_right(first);
        let count = untaken.count_ones().min(self.gaps[end].count_ones()).min(self.strides[end]);
        for filled in 0..count as usize {
            let distance = (first + untaken.trailing_zeros()) as usize % BLOCK;
            round.push_if(true, Walk::behind(x, side).column(distance), Walk::ahead(x, side).column(filled));
            // Clears the lowest set bit.
            untaken &= untaken - 1;
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &Words, first: usize) -> S::u32s {
    S::u32s::from_slice(simd, words.span(first, S::u32s::LEN))
}

#[inline(always)]
fn store<S: Simd>(lanes: S::u32s, words: &mut Words, first: usize) {
    lanes.store_slice(words.span_mut(first, S::u32s::LEN));
}
