//! 2D simplex noise for a run of points on one row, in vector lanes. It equals [`Noise::simplex2`] but for the sign of
//! a zero, which a bake loses when it adds the octave to its sum.

use fearless_simd::{dispatch, prelude::*};

use super::Noise;
use super::simplex::{RADIUS_SQUARED_2, SCALE_2, SKEW_2, UNSKEW_2, gradient};
use crate::lanes::{Lanes, optimized_once};

/// On wasm, lanes cost more code than the family's size budget has room for. A build with `std` is past it anyway.
const IN_LANES: bool = !cfg!(target_family = "wasm") || cfg!(feature = "std");
/// The points that are sampled together.
pub(super) const RUN: usize = if IN_LANES { 64 } else { 1 };
pub(super) type Run = [f64; RUN];

/// Adding this to a whole number below 2^51 leaves it in the low bits.
const TO_LOW_BITS: f64 = (3_u64 << 51) as f64;
/// Coordinates below this stay below 2^51 when they are skewed.
const LANE_LIMIT: f64 = 1e14;

pub(super) struct RowSampler<'a> {
    noise: &'a Noise,
    /// For each table index, the x and y of its gradient and of the next index's, a byte each.
    ///
    /// The components are doubled to 0 and ±2. As an f64, those have bits in their top byte alone, which is kept.
    gradient_pairs: [u32; 256],
}

impl<'a> RowSampler<'a> {
    pub(super) fn new(noise: &'a Noise) -> Self {
        let mut gradient_pairs = [0; 256];
        if IN_LANES {
            let top_byte = |component: i8| (f64::from(2 * component).to_bits() >> 56) as u8;
            for (index, pair) in (0..=255).zip(&mut gradient_pairs) {
                let [here, next] = [0, 1].map(|step| gradient(noise.hash(index, step, 0)));
                *pair = u32::from_le_bytes([here[0], here[1], next[0], next[1]].map(top_byte));
            }
        }
        Self { noise, gradient_pairs }
    }

    /// Samples at `[x * frequency - shift, y]` for the first `len` of `xs`, which must rise or fall.
    #[inline]
    pub(super) fn sample(&self, xs: &Run, len: usize, [frequency, shift, y]: [f64; 3], out: &mut Run) {
        let near = |place: f64| place.abs() < LANE_LIMIT;
        // As `xs` are in order, the two ends decide for all.
        if IN_LANES && near(y) && [xs[0], xs[RUN - 1]].iter().all(|x| near(x * frequency - shift)) {
            dispatch!(lite_cpu::level(), simd => self.in_lanes(simd, xs, len, [frequency, shift, y], out));
        } else {
            for (value, x) in out.iter_mut().zip(xs) {
                *value = self.noise.simplex2([x * frequency - shift, y]);
            }
        }
    }

    #[inline(always)]
    fn in_lanes<S: Simd>(&self, simd: S, xs: &Run, len: usize, [frequency, shift, y]: [f64; 3], out: &mut Run) {
        let lanes = S::f64s::LEN;
        let len = len.next_multiple_of(lanes).min(RUN);
        let y = S::f64s::splat(simd, y);
        let mut dxs = [0.0; RUN];
        let mut dys = [0.0; RUN];
        let mut cells = [0_u64; RUN];

        // 1. In vectors: each point's cell, and its offset from the cell's first corner.
        for at in (0..len / lanes).map(|n| n * lanes) {
            let x = S::f64s::from_slice(simd, &xs[at..at + lanes]) * frequency - shift;
            let skew = (x + y) * SKEW_2;
            let cell_x = (x + skew).floor();
            let cell_y = (y + skew).floor();
            let unskew = (cell_x + cell_y) * UNSKEW_2;
            (x - (cell_x - unskew)).store_slice(&mut dxs[at..at + lanes]);
            (y - (cell_y - unskew)).store_slice(&mut dys[at..at + lanes]);
            // The two table indices go into the two lowest bytes.
            let i = (cell_x + TO_LOW_BITS).bitcast::<S::u64s>();
            let j = (cell_y + TO_LOW_BITS).bitcast::<S::u64s>();
            ((i & 0xFF) | (j << 8)).store_slice(&mut cells[at..at + lanes]);
        }

        // 2. One by one, as few machines can gather quickly: replace each cell by the gradients of its four corners.
        for cell in &mut cells[..len] {
            let i = *cell as u8;
            let j = (*cell >> 8) as u8;
            let pair = |step| u64::from(self.gradient_pairs[usize::from(i.wrapping_add(self.noise.hash(j, step, 0)))]);
            *cell = pair(0) | (pair(1) << 32);
        }

        // 3. In vectors again: the three corners of each point's triangle.
        let one = S::f64s::splat(simd, 1.0);
        let zero = S::f64s::splat(simd, 0.0);
        for at in (0..len / lanes).map(|n| n * lanes) {
            let dx = S::f64s::from_slice(simd, &dxs[at..at + lanes]);
            let dy = S::f64s::from_slice(simd, &dys[at..at + lanes]);
            // From the lowest, each 16 bits belong to the corners (0, 0), (1, 0), (0, 1) and (1, 1).
            let gradients = S::u64s::from_slice(simd, &cells[at..at + lanes]);
            let x_first = dx.simd_gt(dy);
            let step_x = x_first.select(one, zero);
            let middle = x_first.select((gradients << 32).bitcast::<S::f64s>(), (gradients << 16).bitcast());

            let first = corner::<S>(dx, dy, gradients << 48);
            let second = corner::<S>((dx - step_x) + UNSKEW_2, (dy - (one - step_x)) + UNSKEW_2, middle.bitcast());
            let third = corner::<S>((dx - 1.0) + 2.0 * UNSKEW_2, (dy - 1.0) + 2.0 * UNSKEW_2, gradients);
            ((first + second + third) * SCALE_2).store_slice(&mut out[at..at + lanes]);
        }
    }
}

/// What one corner contributes, with its gradient in the top two bytes of `gradient`.
#[inline(always)]
fn corner<S: Simd>(dx: S::f64s, dy: S::f64s, gradient: S::u64s) -> S::f64s {
    const TOP_BYTE: u64 = 0xFF << 56;
    optimized_once!(dx.token(), {
        let twice_slope_x = ((gradient << 8) & TOP_BYTE).bitcast::<S::f64s>();
        let twice_slope_y = (gradient & TOP_BYTE).bitcast::<S::f64s>();
        let ramp = (twice_slope_x * dx + twice_slope_y * dy) * 0.5;
        let closeness = (S::f64s::splat(dx.token(), RADIUS_SQUARED_2) - dx * dx - dy * dy).max(0.0);
        ((closeness * closeness) * (closeness * closeness)) * ramp
    })
}
