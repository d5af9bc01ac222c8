//! Steven Worley's cellular noise, with one feature point anywhere in each cell.
//!
//! The search measures to the points of the sample's own cell and of its [`neighbours`], without a branch. Now and then
//! a cell beyond them could hold something closer, and the search then works [`outwards`]. So the result is that of
//! searching everywhere, whichever samples share a vector.
//!
//! Euclidean distances stay squared until the end.

mod closest;
mod neighbours;
mod outwards;
#[cfg(test)]
mod tests;

pub(crate) use closest::Closest;

use super::hash::HASH_MULTIPLIER;
use super::{Kernel, Sample, join_keys, scramble};
use crate::lanes::{Lanes, optimized_once};
use crate::lattice::{Octave, Position};
use crate::{CellValue, Metric};

/// Each turns a cell's key into one coordinate of its feature point.
const COORDINATE_MULTIPLIERS: [u32; 3] = [HASH_MULTIPLIER, 0x297A_2D39, 0x7FEB_352D];
/// This turns the key into the cell's id.
const ID_MULTIPLIER: u32 = 0x846C_A68B;
/// This brings a random `i32` into `-0.5..=0.5`.
const TO_HALF_CELL: f32 = 1.0 / (1_u64 << 32) as f32;

/// The options of cellular noise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cellular {
    pub(crate) value: CellValue,
    pub(crate) metric: Metric,
    pub(crate) jitter: f32,
}

impl Cellular {
    /// Bounds that no value passes.
    pub(crate) fn range(self, dimensions: usize) -> [f32; 2] {
        // Along each axis, the point of the sample's own cell is at most this far away.
        let own = 0.5 + 0.5 * self.jitter;
        // For a second point, count on the nearer neighbour along one axis, which is at most half a cell farther.
        let along = if self.value == CellValue::Nearest { own } else { own + 0.5 };
        let other_axes = dimensions as f32 - 1.0;
        match (self.value, self.metric) {
            (CellValue::Id, _) => [-1.0, 1.0],
            (_, Metric::Euclidean) => [0.0, libm::sqrtf(along * along + other_axes * own * own)],
            (_, Metric::Manhattan) => [0.0, along + other_axes * own],
        }
    }

    /// Whether a [`Search<true>`] serves these options.
    #[inline(always)]
    pub(crate) fn is_default(self) -> bool {
        self.value == CellValue::Nearest && self.metric == Metric::Euclidean
    }
}

impl Kernel for Cellular {
    const HAS_SLOPE: bool = false;
    const IS_LATENCY_BOUND: bool = false;

    #[inline(always)]
    fn sample<L: Lanes, const D: usize>(self, lanes: L, octave: &Octave, positions: [Position<L>; 4]) -> Sample<L> {
        // The options are the same for every sample, so this branch is always predicted.
        let value = if self.is_default() {
            Search::<true>(self).value_at::<L, D>(lanes, octave, positions)
        } else {
            Search::<false>(self).value_at::<L, D>(lanes, octave, positions)
        };
        Sample::value_as_slope(lanes, value)
    }
}

/// A search for the closest feature points. It is compiled twice: without any choices for the `DEFAULT` value and
/// metric, which most users want, and once for all options.
#[derive(Clone, Copy)]
pub(crate) struct Search<const DEFAULT: bool>(pub(crate) Cellular);

/// One cell, along one axis.
#[derive(Clone, Copy)]
struct CellOnAxis<L: Lanes> {
    key: L::Uint,
    /// Measured from the start of the sample's own cell.
    middle: L::Float,
}

/// A feature point, as seen from a sample. Its y is kept apart, so that all samples of a grid's column can share it.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<L: Lanes> {
    /// Of its cell.
    key: L::Uint,
    /// The terms of x and z in its distance.
    xz_distance: L::Float,
    /// Measured from the start of the sample's own cell.
    y: L::Float,
}

/// The points of three by three cells, by y and then x.
pub(crate) type Layer<L> = [[Candidate<L>; 3]; 3];

impl<L: Lanes> Candidate<L> {
    #[inline(always)]
    pub(crate) fn blank_layer(lanes: L) -> Layer<L> {
        [[Self { key: lanes.uint(0), xz_distance: lanes.float(0.0), y: lanes.float(0.0) }; 3]; 3]
    }
}

impl<const DEFAULT: bool> Search<DEFAULT> {
    #[inline(always)]
    fn cell_value(self) -> CellValue {
        if DEFAULT { CellValue::Nearest } else { self.0.value }
    }

    #[inline(always)]
    fn is_euclidean(self) -> bool {
        DEFAULT
            || match self.0.metric {
                Metric::Euclidean => true,
                Metric::Manhattan => false,
            }
    }

    /// One axis's term of a distance.
    #[inline(always)]
    fn term<L: Lanes>(self, lanes: L, offset: L::Float) -> L::Float {
        if self.is_euclidean() { offset * offset } else { lanes.abs(offset) }
    }

    /// One coordinate of the feature point of the cell with this key and middle.
    #[inline(always)]
    fn coordinate<L: Lanes>(self, lanes: L, axis: usize, key: L::Uint, middle: L::Float) -> L::Float {
        // A product's top bits are its best, and as a signed number they move the point to either side of the middle.
        middle + lanes.signed_float(key * COORDINATE_MULTIPLIERS[axis]) * (self.0.jitter * TO_HALF_CELL)
    }

    /// The feature point of a cell.
    #[inline(always)]
    fn candidate<L: Lanes, const D: usize>(
        self,
        lanes: L,
        positions: &[Position<L>; 4],
        [x, y, z]: [CellOnAxis<L>; 3],
    ) -> Candidate<L> {
        let sample_x = positions[0].fraction;
        let sample_z = positions[2].fraction;
        optimized_once!(lanes, {
            // The cell is hashed once. Each coordinate then costs one further multiplication.
            let xz_key = if const { D == 2 } { x.key } else { x.key ^ z.key };
            let key = scramble::<L>(join_keys::<L, D>(y.key, xz_key));
            let mut xz_distance = self.term(lanes, sample_x - self.coordinate(lanes, 0, key, x.middle));
            if const { D == 3 } {
                xz_distance = xz_distance + self.term(lanes, sample_z - self.coordinate(lanes, 2, key, z.middle));
            }
            Candidate { key, xz_distance, y: self.coordinate(lanes, 1, key, y.middle) }
        })
    }

    #[inline(always)]
    fn value_at<L: Lanes, const D: usize>(self, lanes: L, octave: &Octave, positions: [Position<L>; 4]) -> L::Float {
        let y = positions[1].fraction;
        // 1. The neighbours nearly always hold the answer.
        let closest = if const { D == 2 } {
            self.closest_neighbour::<L, D, 1>(lanes, octave, &positions)
        } else {
            self.closest_neighbour::<L, D, 3>(lanes, octave, &positions)
        };
        // 2. Look further only if it is so far away that another cell could beat it.
        let safe_distance = self.safe_distance::<L, D>(lanes, &positions, [y, y]);
        self.report(lanes, self.closest_anywhere::<L, D>(lanes, octave, &positions, closest, safe_distance))
    }

    #[inline(always)]
    fn closest_neighbour<L: Lanes, const D: usize, const LAYERS: usize>(
        self,
        lanes: L,
        octave: &Octave,
        positions: &[Position<L>; 4],
    ) -> Closest<L> {
        let y = positions[1].fraction;
        let mut layers = [Candidate::blank_layer(lanes); LAYERS];
        self.neighbours::<L, D, LAYERS>(lanes, octave, positions, &mut layers);
        let mut closest = Closest::none(lanes);
        for layer in &layers {
            // Written out, to match how the rows were made, so that the points can stay in registers.
            for &[left, middle, right] in layer {
                closest = self.consider(lanes, closest, left, y);
                closest = self.consider(lanes, closest, middle, y);
                closest = self.consider(lanes, closest, right, y);
            }
        }
        closest
    }
}
