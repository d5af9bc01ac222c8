//! The trade of heat between the cells of one line and their four neighbours.
//!
//! A temperature has 16 bits, so a vector of cells takes two vectors of numbers. Reading a vector of bytes as 16-bit
//! numbers puts an even column in the low half of each and an odd column in the high half. So the two vectors are the
//! even and the odd columns, which masks and shifts part without a shuffle:
//!
//! ```text
//! columns   0 1 2 3 4 5 6 7
//! even      0   2   4   6       A cell's neighbour to the right is in the same lane of `odd`.
//! odd         1   3   5   7     A cell's neighbour to the right is in the next lane of `even`.
//! ```
//!
//! The flow between two cells is worked out once, added to one and taken from the other. A flow the other way is a
//! negative number, which wraps round.

use fearless_simd::prelude::*;

use super::Contact;
use crate::fast::SIDE;
use crate::rules::heat_flow;
use crate::storage::Ranking;
use crate::storage::lanes::{Lanes, left_neighbours, load, right_neighbours, splat, starts, store};
use crate::storage::line::{CellLine, HIGH, LOW, PlaneLine, RANK};

/// A 16-bit number for every other cell of a vector.
type Numbers<S> = <S as Simd>::u16s;

/// The [`Contact`] of every other cell of a vector.
#[derive(Clone, Copy)]
struct Contacts<S: Simd> {
    temperature: Numbers<S>,
    conductance: Numbers<S>,
}

/// The heat that flows from each cell of a line into the one above: the bytes of a [`Numbers`] for each vector.
#[repr(align(64))]
pub(super) struct Rising {
    even: [u8; SIDE],
    odd: [u8; SIDE],
}

impl Rising {
    pub(super) const NONE: Self = Self { even: [0; SIDE], odd: [0; SIDE] };

    #[inline(always)]
    pub(super) fn is_none<S: Simd>(&self, simd: S) -> bool {
        let mut bits = splat(simd, 0);
        for at in starts::<S>() {
            bits |= load(simd, &self.even, at) | load(simd, &self.odd, at);
        }
        bits.simd_eq(0).all_true()
    }

    /// The even and the odd columns of one vector.
    #[inline(always)]
    fn get<S: Simd>(&self, simd: S, at: usize) -> [Numbers<S>; 2] {
        [Numbers::<S>::from_bytes(load(simd, &self.even, at)), Numbers::<S>::from_bytes(load(simd, &self.odd, at))]
    }

    #[inline(always)]
    fn set<S: Simd>(&mut self, at: usize, [even, odd]: [Numbers<S>; 2]) {
        store::<S>(even.to_bytes(), &mut self.even, at);
        store::<S>(odd.to_bytes(), &mut self.odd, at);
    }
}

/// A line and the one over it.
pub(super) struct Row<'a> {
    pub(super) line: &'a CellLine,
    pub(super) heat: &'a mut PlaneLine,
    /// All ones for a column in the world, and 0 for the bedrock that pads the grid, which must not conduct.
    pub(super) in_world: &'a [u8; SIDE],
    pub(super) line_above: &'a CellLine,
    pub(super) heat_above: &'a PlaneLine,
    pub(super) in_world_above: &'a [u8; SIDE],
    pub(super) ranking: &'a Ranking,
}

impl Row<'_> {
    /// Rewrites the line's temperatures. `rising` is what rises into the line, and afterwards what rises from it.
    #[inline(always)]
    pub(super) fn trade<S: Simd>(self, simd: S, [left, right]: [Contact; 2], rising: &mut Rising) {
        let first = self.contact(0);
        let conductance = left.conductance.min(first.conductance);
        let mut into_vector = heat_flow(left.temperature, first.temperature, conductance).cast_unsigned();

        for at in starts::<S>() {
            let [even, odd] = read(simd, self.line, self.heat, self.in_world, at, self.ranking);

            // 1. Up and down.
            let [into_even_from_below, into_odd_from_below] = rising.get(simd, at);
            let [up_from_even, up_from_odd] = self.flows_up(simd, [even, odd], at);
            rising.set::<S>(at, [up_from_even, up_from_odd]);

            // 2. To the right. The last cell's neighbour is in the next vector, which has not been rewritten yet.
            let end = at + Lanes::<S>::LEN;
            let beyond = if end < SIDE { self.contact(end) } else { right };
            let next_even = Contacts {
                temperature: right_neighbours(even.temperature, beyond.temperature),
                conductance: right_neighbours(even.conductance, beyond.conductance),
            };
            let into_odd = flow(even, odd);
            let out_of_odd = flow(odd, next_even);
            let into_even = left_neighbours(out_of_odd, into_vector);
            into_vector = out_of_odd[Numbers::<S>::LEN - 1];

            // 3. Add it all up.
            let [low, high] = transpose::<S>([
                even.temperature + (into_even - into_odd) + (into_even_from_below - up_from_even),
                odd.temperature + (into_odd - out_of_odd) + (into_odd_from_below - up_from_odd),
            ]);
            store::<S>(low.to_bytes(), &mut self.heat.0[LOW], at);
            store::<S>(high.to_bytes(), &mut self.heat.0[HIGH], at);
        }
    }

    /// Only works out what rises from the line.
    #[inline(always)]
    pub(super) fn measure_rising<S: Simd>(self, simd: S, rising: &mut Rising) {
        for at in starts::<S>() {
            let here = read(simd, self.line, self.heat, self.in_world, at, self.ranking);
            rising.set::<S>(at, self.flows_up(simd, here, at));
        }
    }

    #[inline(always)]
    fn flows_up<S: Simd>(&self, simd: S, [even, odd]: [Contacts<S>; 2], at: usize) -> [Numbers<S>; 2] {
        let [even_above, odd_above] =
            read(simd, self.line_above, self.heat_above, self.in_world_above, at, self.ranking);
        [flow(even, even_above), flow(odd, odd_above)]
    }

    #[inline(always)]
    fn contact(&self, column: usize) -> Contact {
        let contact = Contact::of(self.line, self.heat, column, self.ranking);
        Contact { conductance: contact.conductance & u16::from(self.in_world[column % SIDE]), ..contact }
    }
}

/// The even and the odd columns of one vector of a line.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn read<S: Simd>(
    simd: S,
    line: &CellLine,
    heat: &PlaneLine,
    in_world: &[u8; SIDE],
    at: usize,
    ranking: &Ranking,
) -> [Contacts<S>; 2] {
    let conductances = ranking.conductance.look_up(simd, load(simd, &line.0[RANK], at)) & load(simd, in_world, at);
    let conductances = Numbers::<S>::from_bytes(conductances);
    let low = Numbers::<S>::from_bytes(load(simd, &heat.0[LOW], at));
    let high = Numbers::<S>::from_bytes(load(simd, &heat.0[HIGH], at));
    let [even, odd] = transpose::<S>([low, high]);
    [
        Contacts { temperature: even, conductance: conductances & 0xFF },
        Contacts { temperature: odd, conductance: conductances >> 8 },
    ]
}

/// [`heat_flow`] in each lane. The poorer conductor of a pair sets the pace.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn flow<S: Simd>(from: Contacts<S>, to: Contacts<S>) -> Numbers<S> {
    let conductance = from.conductance.min(to.conductance);
    let difference = from.temperature.max(to.temperature) - from.temperature.min(to.temperature);

    // The share is `difference * conductance / 1024`. That product would not fit 16 bits, so each byte of the
    // difference is multiplied apart. Their sum is the product over 256, and the last shift makes that 1024.
    let high_product = (difference >> 8) * conductance;
    let low_product = (difference & 0xFF) * conductance;
    let share = (high_product + (low_product >> 8)) >> 2;

    // At least 1 passes, unless the difference is under 8 or the conductance is 0.
    let size = share.max((difference >> 3).min(conductance).min(1));
    let negative = Numbers::<S>::splat(size.token(), 0) - size;
    from.temperature.simd_lt(to.temperature).select(negative, size)
}

/// Turns the low and the high bytes of some numbers into those of the even and of the odd columns. Done again, it turns
/// them back: it trades the high half of each lane of `a` with the low half of `b`.
#[inline(always)]
fn transpose<S: Simd>([a, b]: [Numbers<S>; 2]) -> [Numbers<S>; 2] {
    [(a & 0xFF) | (b << 8), (a >> 8) | (b & 0xFF00)]
}
