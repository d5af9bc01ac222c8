//! Ken Perlin's simplex noise, on lattices turned so that they line up with the axes, as in Stefan Gustavson and Ian
//! `McEwan`'s tiling variant. That lets them repeat, and lets a column of a grid keep its corners from row to row.
//!
//! The noise is a sum over the corners of the triangle, tetrahedron or 4D simplex that holds the point. Each corner
//! contributes a random ramp that fades to 0 at a distance of 1. That unit is exactly the height of a simplex, so
//! nothing jumps where a point passes from one simplex to the next.

mod four_d;
mod three_d;
mod two_d;

pub(crate) use three_d::{Prism, SPACING_3D};
pub(crate) use two_d::SPACING_2D;

use super::{Kernel, PEAK, Sample, dot};
use crate::lanes::{Lanes, optimized_once};
use crate::lattice::{Octave, Position};

/// The highest values that the best choice of gradients gives in 2D, 3D and 4D, before scaling.
const HIGHEST: [f32; 3] = [15.084_069, 18.484_573, 25.046_475];
/// Adding this rounds a small number, and leaves it in the low bits of the sum.
const TO_WHOLE: f32 = (3 << 22) as f32;

#[derive(Clone, Copy)]
pub(crate) struct Simplex;

impl Simplex {
    /// What scales the noise into `-1.0..=1.0`.
    #[inline(always)]
    pub(crate) const fn normalizer(dimensions: usize) -> f32 {
        PEAK / HIGHEST[dimensions - 2]
    }
}

impl Kernel for Simplex {
    const HAS_SLOPE: bool = true;
    const IS_LATENCY_BOUND: bool = true;

    #[inline(always)]
    fn sample<L: Lanes, const D: usize>(self, lanes: L, octave: &Octave, positions: [Position<L>; 4]) -> Sample<L> {
        let (mut sum, cell_size) = if const { D == 2 } {
            (two_d::sum_corners(lanes, octave, positions), two_d::CELL_SIZE)
        } else if const { D == 3 } {
            (three_d::sum_corners(lanes, octave, positions), three_d::CELL_SIZE)
        } else {
            (four_d::sum_corners(lanes, octave, positions), four_d::CELL_SIZE)
        };
        let normalizer = const { Self::normalizer(D) };
        sum.value = sum.value * normalizer;
        // The corners' slopes are per unit of offset, and the caller wants them per cell.
        for (slope, size) in sum.slope.iter_mut().zip(&cell_size) {
            *slope = *slope * (size * normalizer);
        }
        sum
    }
}

/// A corner's weight at a point. `closeness` is 1 less the squared distance between them.
#[inline(always)]
pub(crate) fn falloff<L: Lanes, const D: usize>(lanes: L, closeness: L::Float) -> L::Float {
    // Beyond a distance of 1 the weight is exactly 0, so a corner out of reach needs no branch.
    let closeness = lanes.max_zero(closeness);
    let squared = closeness * closeness;
    // The fourth power gives an even contrast in 2D. In more dimensions it would leave flat gaps between the corners,
    // which the third power fills.
    if const { D == 2 } { squared * squared } else { squared * closeness }
}

/// What the corner with these joined keys contributes at `offset` from it.
#[inline(always)]
fn corner<L: Lanes, const D: usize>(lanes: L, key: L::Uint, offset: [L::Float; 4]) -> Sample<L> {
    optimized_once!(lanes, {
        let closeness = lanes.float(1.0) - dot::<L, D>(offset, offset);
        let ramp = Sample::ramp::<D>(lanes, key, offset);
        let weight = falloff::<L, D>(lanes, closeness);
        let mut contribution = Sample::flat(lanes, weight * ramp.value);

        // The slope, by the product rule. The derivative of (1 - d²)⁴ is -8 (1 - d²)³ d, and that of (1 - d²)³ is
        // -6 (1 - d²)² d.
        let closeness = lanes.max_zero(closeness);
        let last_factor = if const { D == 2 } { closeness * 8.0 } else { lanes.float(6.0) };
        let decline = ramp.value * (closeness * closeness) * last_factor;
        for (axis, &offset) in offset.iter().enumerate().take(D) {
            contribution.slope[axis] = weight * ramp.slope[axis] - decline * offset;
        }
        contribution
    })
}

#[inline(always)]
fn add<L: Lanes>(lanes: L, a: Sample<L>, b: Sample<L>) -> Sample<L> {
    optimized_once!(lanes, {
        let slope =
            [a.slope[0] + b.slope[0], a.slope[1] + b.slope[1], a.slope[2] + b.slope[2], a.slope[3] + b.slope[3]];
        Sample { value: a.value + b.value, slope }
    })
}

/// The whole number nearest to a small `value`, and what is left of `value` without it, in `-0.5..=0.5`.
#[inline(always)]
fn split_nearest<L: Lanes>(lanes: L, value: L::Float) -> (L::Uint, L::Float) {
    // The sum is so large that it has no bits for a fraction. This rounds the same way on every machine.
    let whole = value + TO_WHOLE;
    (lanes.bits(whole) - TO_WHOLE.to_bits(), value - (whole - TO_WHOLE))
}
