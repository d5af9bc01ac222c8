//! One octave's lattice: where a point lies on it, and the keys from which its corners are hashed.
//!
//! A coordinate is scaled in f64 and then becomes fixed point: 32 bits of cell, which wrap, and 23 of fraction. All
//! f32 arithmetic is on fractions, so it is as exact far away as at the origin.

use fearless_simd::prelude::*;

use crate::lanes::{Lanes, Line, One, Word, vectors};

/// Adding this leaves a number of less than 2^19 as 32.32 fixed point in the low bits of the sum.
const TO_FIXED: f64 = (3 << 19) as f64;
const TO_FIXED_TOP: u32 = (TO_FIXED.to_bits() >> 32) as u32;
/// Adding this rounds a number of less than 2^51, and leaves it in the low bits of the sum.
const TO_WHOLE: f64 = (3_u64 << 51) as f64;
const FARTHEST: f64 = (1_u64 << 51) as f64;
const ONE_BITS: u32 = 1.0_f32.to_bits();

/// Odd numbers with well-mixed bits (the first is 2^32 over the golden ratio, the others are from xxHash).
const AXIS_MULTIPLIERS: [u32; 4] = [0x9E37_79B1, 0x85EB_CA77, 0xC2B2_AE3D, 0x27D4_EB2F];

/// Where a point lies along one axis.
#[derive(Clone, Copy)]
pub(crate) struct Spot<L: Lanes> {
    pub(crate) cell: L::U,
    /// In `0.0..1.0`.
    pub(crate) fraction: L::F,
}

impl<L: Lanes> Spot<L> {
    #[inline(always)]
    pub(crate) fn zero(l: L) -> Self {
        Self { cell: l.word(0), fraction: l.float(0.0) }
    }
}

/// The spots of a block along one axis.
#[derive(Default)]
pub(crate) struct Spots {
    pub(crate) cells: Line<u32>,
    pub(crate) fractions: Line<f32>,
}

impl Spots {
    #[inline(always)]
    pub(crate) fn at<S: Simd>(&self, simd: S, n: usize) -> Spot<S> {
        Spot { cell: self.cells.at(simd, n), fraction: self.fractions.at(simd, n) }
    }

    /// One point's spot, in every lane.
    #[inline(always)]
    pub(crate) fn splat<L: Lanes>(&self, l: L, index: usize) -> Spot<L> {
        Spot { cell: l.word(self.cells.0[index]), fraction: l.float(self.fractions.0[index]) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Axis {
    /// Cells for each unit of distance.
    pub(crate) scale: f64,
    /// [`TO_FIXED`] plus the octave's offset.
    bias: f64,
    /// The octave's seed. As it only shifts keys, it selects one far-off region of a field 2^32 cells wide.
    salt: u32,
    /// In units of distance and in lattice coordinates; both 0 on an axis that does not repeat.
    period: f64,
    wrap: u32,
}

impl Axis {
    #[inline(always)]
    pub(crate) fn new(scale: f64, seed: u64, period: f64, wrap: u32) -> Self {
        // An even offset does not change which way a tie rounds.
        let bias = f64::from_bits(TO_FIXED.to_bits() | (seed & 0xFFFF_FFFE));
        Self { scale, bias, salt: (seed >> 32) as u32, period, wrap }
    }

    #[inline(always)]
    pub(crate) fn locate(&self, place: f64) -> Spot<One> {
        match self.locate_if_near(place) {
            Some(spot) if self.wrap == 0 => spot,
            _ => self.locate_far(into_period(place, self.period)),
        }
    }

    /// The short way, on an axis that does not repeat.
    #[inline(always)]
    pub(crate) fn locate_if_near(&self, place: f64) -> Option<Spot<One>> {
        let fixed = (place * self.scale + self.bias).to_bits();
        (fixed >> 52 == TO_FIXED.to_bits() >> 52).then(|| split(fixed, 0))
    }

    /// Takes the whole cells off first, which is exact, so a near point gets the same spot as from the short way.
    #[inline(always)]
    fn locate_far(&self, place: f64) -> Spot<One> {
        let scaled = place * self.scale;
        let scaled = if scaled.abs() < FARTHEST { scaled } else { 0.0 };
        let whole = scaled + TO_WHOLE;
        split((scaled - (whole - TO_WHOLE) + self.bias).to_bits(), whole.to_bits() as u32)
    }

    /// [`locate`](Self::locate) the short way, for two half vectors on an axis that does not repeat. The spot is right
    /// only if the other result passes [`all_near`].
    #[inline(always)]
    pub(crate) fn locate_near<S: Simd>(&self, (front, back): (S::f64s, S::f64s)) -> (Spot<S>, S::u32s) {
        let (front, back) = (front * self.scale + self.bias, back * self.scale + self.bias);
        let (low, top) = front.bitcast::<S::u32s>().deinterleave(back.bitcast::<S::u32s>());
        let fraction = ((low >> 9) | ONE_BITS).bitcast::<S::f32s>() - 1.0;
        (Spot { cell: top - TO_FIXED_TOP, fraction }, top ^ TO_FIXED_TOP)
    }

    /// [`locate`](Self::locate) for the first `len` of `places`, and on to the end of their last vector.
    #[inline(always)]
    pub(crate) fn locate_all<S: Simd>(&self, simd: S, places: &Line<f64>, len: usize, spots: &mut Spots) {
        if self.wrap == 0 {
            let mut distances = simd.word(0);
            for n in 0..vectors::<S>(len) {
                let (spot, distance) = self.locate_near::<S>((places.get(simd, 2 * n), places.get(simd, 2 * n + 1)));
                distances |= distance;
                spots.cells.set(n, spot.cell);
                spots.fractions.set(n, spot.fraction);
            }
            if all_near::<S>(distances) {
                return;
            }
        }
        simd.vectorize(
            #[inline(always)]
            || self.locate_all_far(places, vectors::<S>(len) * S::f32s::LEN, spots),
        );
    }

    #[inline(always)]
    fn locate_all_far(&self, places: &Line<f64>, len: usize, spots: &mut Spots) {
        let axis = *self;
        let mut folded;
        let mut places = &places.0[..len];
        if axis.wrap != 0 {
            folded = Line::default();
            for (folded, &place) in folded.0.iter_mut().zip(places) {
                *folded = into_period(place, axis.period);
            }
            places = &folded.0[..len];
        }
        for ((cell, fraction), &place) in spots.cells.0.iter_mut().zip(&mut spots.fractions.0).zip(places) {
            let spot = axis.locate_far(place);
            (*cell, *fraction) = (spot.cell.0, spot.fraction);
        }
    }
}

/// Takes one or several of the distances from [`Axis::locate_near`], joined with `|`.
#[inline(always)]
pub(crate) fn all_near<S: Simd>(distances: S::u32s) -> bool {
    (distances & !0 << 20).simd_eq(0).all_true()
}

#[inline(always)]
fn split(fixed: u64, whole_cells: u32) -> Spot<One> {
    let cell = Word((fixed >> 32) as u32) - TO_FIXED_TOP + whole_cells;
    Spot { cell, fraction: f32::from_bits(fixed as u32 >> 9 | ONE_BITS) - 1.0 }
}

/// The same place in the first period, exactly so for whole numbers. A period of 0 changes nothing.
#[inline(always)]
pub(crate) fn into_period(place: f64, period: f64) -> f64 {
    let rest = place - round(place * (1.0 / period)) * period;
    let rest = if rest < 0.0 { rest + period } else { rest };
    let rest = if (0.0..=period).contains(&rest) { rest } else { 0.0 };
    if period == 0.0 { place } else { rest }
}

#[inline(always)]
pub(crate) fn round(value: f64) -> f64 {
    (value + TO_WHOLE) - TO_WHOLE
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layer {
    pub(crate) axes: [Axis; 4],
    pub(crate) periodic: bool,
    pub(crate) frequency: f64,
    pub(crate) weight: f32,
}

/// A corner's key on an axis is its coordinate times a multiplier, plus the salt, so a neighbour's is one addition
/// away. A periodic layer must wrap the coordinate first: it steps through plain coordinates, and `seal` does the rest.
impl Layer {
    /// What to add to a key to move `by` lattice coordinates.
    #[inline(always)]
    pub(crate) fn step(&self, axis: usize, by: i32) -> u32 {
        (by as u32).wrapping_mul(if self.periodic { 1 } else { AXIS_MULTIPLIERS[axis] })
    }

    #[inline(always)]
    pub(crate) fn key<L: Lanes>(&self, axis: usize, coordinate: L::U) -> L::U {
        coordinate * self.step(axis, 1) + if self.periodic { 0 } else { self.axes[axis].salt }
    }

    /// Makes keys ready to be combined and hashed. They must lie within eight periods of the first.
    #[inline(always)]
    pub(crate) fn seal<L: Lanes, const N: usize>(&self, l: L, axis: usize, mut keys: [L::U; N]) -> [L::U; N] {
        if self.periodic {
            let Axis { wrap, salt, .. } = self.axes[axis];
            for key in &mut keys {
                let mut wrapped = *key + 8 * wrap;
                for shift in (0..4).rev() {
                    wrapped = l.min_word(wrapped, wrapped - (wrap << shift));
                }
                *key = wrapped * AXIS_MULTIPLIERS[axis] + salt;
            }
        }
        keys
    }

    /// The sealed keys of the two ends of a cell.
    #[inline(always)]
    pub(crate) fn ends<L: Lanes>(&self, l: L, axis: usize, cell: L::U) -> [L::U; 2] {
        let key = self.key::<L>(axis, cell);
        self.seal(l, axis, [key, key + self.step(axis, 1)])
    }

    /// The sealed key of one lattice coordinate.
    #[inline(always)]
    pub(crate) fn sealed(&self, axis: usize, coordinate: u32) -> u32 {
        self.seal(One, axis, [self.key::<One>(axis, Word(coordinate))])[0].0
    }
}
