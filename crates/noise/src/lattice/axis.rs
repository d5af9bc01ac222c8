//! Finds the cell that a coordinate lies in, and how far into it.
//!
//! A coordinate is scaled in f64 and then becomes fixed point: 32 bits of cell, which wrap, and 23 of fraction. All
//! f32 arithmetic is on fractions, so it is as exact far away as at the origin.
//!
//! A coordinate is *near* if it lies within about 2^19 cells of the origin. One addition then makes it fixed point.
//! A *far* one takes a few steps more.

use fearless_simd::prelude::*;

use crate::block::{Block, vector_count};
use crate::lanes::{Lanes, MAX_LANES, Scalar, WrappingU32};

/// Adding this leaves a number of less than 2^19 as 32.32 fixed point in the low bits of the sum.
const TO_FIXED: f64 = (3 << 19) as f64;
const TO_FIXED_HIGH: u32 = (TO_FIXED.to_bits() >> 32) as u32;
/// Adding this rounds a number of less than 2^51, and leaves it in the low bits of the sum.
const TO_WHOLE: f64 = (3_u64 << 51) as f64;
const MAX_CELLS: f64 = (1_u64 << 51) as f64;

const F64_FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
/// The sign and the exponent, in the high half of an f64.
const EXPONENT_MASK: u32 = !0 << (F64_FRACTION_BITS - 32);
/// The bits of a 32-bit fraction that an f32 has no room for.
const DROPPED_BITS: u32 = 32 - (f32::MANTISSA_DIGITS - 1);
/// With a fraction in its low bits, this is the f32 `1 + fraction`.
const ONE_BITS: u32 = 1.0_f32.to_bits();

/// The lanes of the widest vector of `f64`.
const LANE_INDICES: [f64; MAX_LANES / 2] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// Where a point lies along one axis of a lattice.
#[derive(Clone, Copy)]
pub(crate) struct Position<L: Lanes> {
    pub(crate) cell: L::Uint,
    /// In `0.0..1.0`.
    pub(crate) fraction: L::Float,
}

impl<L: Lanes> Position<L> {
    #[inline(always)]
    pub(crate) fn zero(lanes: L) -> Self {
        Self { cell: lanes.uint(0), fraction: lanes.float(0.0) }
    }
}

/// The positions of a block of points along one axis.
#[derive(Default)]
pub(crate) struct Positions {
    pub(crate) cells: Block<u32>,
    pub(crate) fractions: Block<f32>,
}

impl Positions {
    /// The `n`th vector.
    #[inline(always)]
    pub(crate) fn at<S: Simd>(&self, simd: S, n: usize) -> Position<S> {
        Position { cell: self.cells.at(simd, n), fraction: self.fractions.at(simd, n) }
    }

    /// One point's position, in every lane.
    #[inline(always)]
    pub(crate) fn splat<L: Lanes>(&self, lanes: L, index: usize) -> Position<L> {
        Position { cell: lanes.uint(self.cells.0[index]), fraction: lanes.float(self.fractions.0[index]) }
    }
}

/// One axis of one octave's lattice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Axis {
    /// Cells for each unit of distance.
    pub(crate) scale: f64,
    /// [`TO_FIXED`] plus the octave's offset, which is less than a cell.
    bias: f64,
    /// The octave's seed. As it only shifts keys, it selects one far-off region of a field 2^32 cells wide.
    pub(super) salt: u32,
    /// In units of distance; 0 on an axis that does not repeat.
    period: f64,
    /// The same in lattice coordinates.
    pub(super) lattice_period: u32,
}

impl Axis {
    /// The low half of `seed` gives the offset, and the high half the salt.
    #[inline(always)]
    pub(crate) fn new(scale: f64, seed: u64, period: f64, lattice_period: u32) -> Self {
        // An even offset does not change which way a tie rounds.
        let offset = seed & 0xFFFF_FFFE;
        let bias = f64::from_bits(TO_FIXED.to_bits() | offset);
        Self { scale, bias, salt: (seed >> 32) as u32, period, lattice_period }
    }

    #[inline(always)]
    pub(crate) fn locate(&self, coordinate: f64) -> Position<Scalar> {
        match self.locate_if_near(coordinate) {
            Some(position) if self.lattice_period == 0 => position,
            _ => self.locate_far(into_period(coordinate, self.period)),
        }
    }

    /// For an axis that does not repeat.
    #[inline(always)]
    pub(crate) fn locate_if_near(&self, coordinate: f64) -> Option<Position<Scalar>> {
        let fixed = (coordinate * self.scale + self.bias).to_bits();
        // A far coordinate, or one that is no number, changes the exponent of the sum.
        let is_near = (fixed >> F64_FRACTION_BITS) == (TO_FIXED.to_bits() >> F64_FRACTION_BITS);
        is_near.then(|| from_fixed(fixed, 0))
    }

    #[inline(always)]
    fn locate_far(&self, coordinate: f64) -> Position<Scalar> {
        let scaled = coordinate * self.scale;
        // NaN fails this test too.
        let scaled = if scaled.abs() < MAX_CELLS { scaled } else { 0.0 };
        // Taking the whole cells off is exact, so a near point gets the same position here as from `locate_if_near`.
        let whole = scaled + TO_WHOLE;
        let rest = scaled - (whole - TO_WHOLE);
        from_fixed((rest + self.bias).to_bits(), whole.to_bits() as u32)
    }

    /// [`locate_if_near`](Self::locate_if_near) for a vector of coordinates, which comes in two halves.
    ///
    /// The position is right only if the second result, the *far bits*, passes [`all_near`].
    #[inline(always)]
    pub(crate) fn locate_near<S: Simd>(&self, (front, back): (S::f64s, S::f64s)) -> (Position<S>, S::u32s) {
        let front = front * self.scale + self.bias;
        let back = back * self.scale + self.bias;
        // The low half of each f64 is the fraction, and the high half holds the cell.
        let (low, high) = front.bitcast::<S::u32s>().deinterleave(back.bitcast::<S::u32s>());
        let fraction = ((low >> DROPPED_BITS) | ONE_BITS).bitcast::<S::f32s>() - 1.0;
        (Position { cell: high - TO_FIXED_HIGH, fraction }, high ^ TO_FIXED_HIGH)
    }

    /// [`locate`](Self::locate) for the first `len` of `coordinates`, and on to the end of their last vector.
    #[inline(always)]
    pub(crate) fn locate_all<S: Simd>(&self, simd: S, coordinates: &Block<f64>, len: usize, out: &mut Positions) {
        let is_near = self.locate_all_if_near(
            simd,
            len,
            out,
            #[inline(always)]
            |half| coordinates.get(simd, half),
        );
        if !is_near {
            simd.vectorize(
                #[inline(always)]
                || self.locate_all_far(coordinates, vector_count::<S>(len) * S::f32s::LEN, out),
            );
        }
    }

    /// [`locate_all_if_near`](Self::locate_all_if_near) for the coordinates `first + index * stride`.
    #[inline(always)]
    pub(crate) fn locate_steps_if_near<S: Simd>(
        &self,
        simd: S,
        first: f64,
        stride: f64,
        len: usize,
        out: &mut Positions,
    ) -> bool {
        // The caller's numbers are whole and below 2^53, so these running sums are exact.
        let mut next = S::f64s::from_slice(simd, &LANE_INDICES[..S::f64s::LEN]) * stride + first;
        let step = S::f64s::LEN as f64 * stride;
        self.locate_all_if_near(
            simd,
            len,
            out,
            #[inline(always)]
            |_| {
                let current = next;
                next += step;
                current
            },
        )
    }

    /// Locates `len` coordinates as near ones, and says whether that was right. `half` gives each half vector in turn.
    ///
    /// Far points are rare, so it is quicker to start again for them than to test first.
    #[inline(always)]
    fn locate_all_if_near<S: Simd>(
        &self,
        simd: S,
        len: usize,
        out: &mut Positions,
        mut half: impl FnMut(usize) -> S::f64s,
    ) -> bool {
        if self.lattice_period != 0 {
            return false;
        }
        let mut all_far_bits = simd.uint(0);
        for n in 0..vector_count::<S>(len) {
            let (position, far_bits) = self.locate_near::<S>((half(2 * n), half(2 * n + 1)));
            all_far_bits |= far_bits;
            out.cells.set(n, position.cell);
            out.fractions.set(n, position.fraction);
        }
        all_near::<S>(all_far_bits)
    }

    /// Plain loops without branches, which the compiler turns into vectors.
    #[inline(always)]
    fn locate_all_far(&self, coordinates: &Block<f64>, len: usize, out: &mut Positions) {
        // The compiler knows that no store in the loops changes a copy.
        let axis = *self;
        let mut wrapped;
        let mut coordinates = &coordinates.0[..len];
        if axis.lattice_period != 0 {
            wrapped = Block::default();
            for (wrapped, &coordinate) in wrapped.0.iter_mut().zip(coordinates) {
                *wrapped = into_period(coordinate, axis.period);
            }
            coordinates = &wrapped.0[..len];
        }
        for ((cell, fraction), &coordinate) in out.cells.0.iter_mut().zip(&mut out.fractions.0).zip(coordinates) {
            let position = axis.locate_far(coordinate);
            *cell = position.cell.0;
            *fraction = position.fraction;
        }
    }
}

/// Takes the far bits of one or several calls of [`Axis::locate_near`], joined with `|`.
#[inline(always)]
pub(crate) fn all_near<S: Simd>(far_bits: S::u32s) -> bool {
    (far_bits & EXPONENT_MASK).simd_eq(0).all_true()
}

/// Reads the bits of a sum with [`TO_FIXED`], and moves the result on by `whole_cells`.
#[inline(always)]
fn from_fixed(fixed: u64, whole_cells: u32) -> Position<Scalar> {
    let cell = WrappingU32((fixed >> 32) as u32) - TO_FIXED_HIGH + whole_cells;
    let fraction = f32::from_bits((fixed as u32 >> DROPPED_BITS) | ONE_BITS) - 1.0;
    Position { cell, fraction }
}

/// The same place in the first period, exactly so for whole numbers. A period of 0 changes nothing.
#[inline(always)]
pub(crate) fn into_period(coordinate: f64, period: f64) -> f64 {
    // Take off the nearest multiple of the period, which may be one too many.
    let rest = coordinate - round(coordinate * (1.0 / period)) * period;
    let rest = if rest < 0.0 { rest + period } else { rest };
    // What is still outside was NaN, infinite or too large to round.
    let rest = if (0.0..=period).contains(&rest) { rest } else { 0.0 };
    if period == 0.0 { coordinate } else { rest }
}

/// The nearest whole number, ties to even, for a value of less than 2^51.
#[inline(always)]
pub(crate) fn round(value: f64) -> f64 {
    (value + TO_WHOLE) - TO_WHOLE
}
