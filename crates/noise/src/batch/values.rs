//! The loop that adds one octave's values, without slopes.

use fearless_simd::{dispatch, prelude::*};

use super::{align_spills, interleaved, positions_at};
use crate::Fractal;
use crate::fractal::shape;
use crate::kernels::Kernel;
use crate::lanes::{Lanes, MAX_LANES, Pair};
use crate::lattice::{Octave, Position, Positions, all_near};

/// Where the points come from. Asking for each vector costs one branch that is always predicted, and halves the copies
/// of every kernel.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// A block of points that have been located.
    Located(&'a [Positions; 4]),
    /// The caller's 2D or 3D points: x, y, z, x, y, z and so on.
    Interleaved(&'a [f32]),
}

impl Source<'_> {
    /// The `n`th vector of points. Any that are far, and have not been located, leave their mark in `all_far_bits`.
    #[inline(always)]
    fn positions<S: Simd, const D: usize>(
        self,
        simd: S,
        octave: &Octave,
        n: usize,
        all_far_bits: &mut S::u32s,
    ) -> [Position<S>; 4] {
        match self {
            Self::Located(positions) => positions_at(simd, positions, n),
            Self::Interleaved(_) if const { D == 4 } => [Position::zero(simd); 4],
            Self::Interleaved(coordinates) => {
                interleaved::locate::<S, D>(simd, octave, &coordinates[n * S::f32s::LEN * D..], all_far_bits)
            }
        }
    }
}

/// One octave on its way over some points.
#[derive(Clone, Copy)]
pub(super) struct ValuePass<'a> {
    /// It may be periodic only for a kernel that has no slope.
    pub(super) octave: &'a Octave,
    pub(super) fractal: Fractal,
    /// Whether to ignore what the buffer holds.
    pub(super) is_first: bool,
}

impl ValuePass<'_> {
    /// Adds the octave to the first `len` of `out`, which must reach on to a multiple of `2 * MAX_LANES`.
    ///
    /// Returns `false` if a point was far and had not been located. The values are then of no use.
    #[inline(never)]
    pub(super) fn add<K: Kernel, const D: usize>(
        &self,
        kernel: K,
        source: Source<'_>,
        len: usize,
        out: &mut [f32],
    ) -> bool {
        dispatch!(lite_cpu::level(), simd => self.add_in_lanes::<_, K, D>(simd, kernel, source, len, out))
    }

    #[inline(always)]
    fn add_in_lanes<S: Simd, K: Kernel, const D: usize>(
        &self,
        simd: S,
        kernel: K,
        source: Source<'_>,
        len: usize,
        out: &mut [f32],
    ) -> bool {
        align_spills();
        // A copy stays in registers. Where `periodic` is constant, the compiler also drops the code for periods.
        let octave = &Octave { periodic: !K::HAS_SLOPE && self.octave.periodic, ..*self.octave };
        let pass = ValuePass { octave, ..*self };
        let lanes = S::f32s::LEN;
        // Far points are rare, so they are tested for once, after the loop.
        let mut far_bits = simd.uint(0);

        // Only AVX-512 has the registers for two vectors at once.
        if const { K::IS_LATENCY_BOUND && S::f32s::LEN == MAX_LANES } {
            let pair = Pair(simd, simd);
            for (n, out) in out[..len.next_multiple_of(2 * lanes)].chunks_exact_mut(2 * lanes).enumerate() {
                let front = source.positions::<S, D>(simd, octave, 2 * n, &mut far_bits);
                let back = source.positions::<S, D>(simd, octave, 2 * n + 1, &mut far_bits);
                // From two vectors of points to one point whose numbers are pairs.
                let mut positions = [Position::zero(pair); 4];
                for axis in 0..D {
                    positions[axis].cell = Pair(front[axis].cell, back[axis].cell);
                    positions[axis].fraction = Pair(front[axis].fraction, back[axis].fraction);
                }
                let values = kernel.sample::<_, D>(pair, octave, positions).value;
                pass.add_vector(simd, values.0, &mut out[..lanes]);
                pass.add_vector(simd, values.1, &mut out[lanes..]);
            }
        } else {
            for (n, out) in out[..len.next_multiple_of(lanes)].chunks_exact_mut(lanes).enumerate() {
                let positions = source.positions::<S, D>(simd, octave, n, &mut far_bits);
                pass.add_vector(simd, kernel.sample::<S, D>(simd, octave, positions).value, out);
            }
        }
        all_near::<S>(far_bits)
    }

    #[inline(always)]
    fn add_vector<S: Simd>(&self, simd: S, value: S::f32s, out: &mut [f32]) {
        let weighted = shape(simd, self.fractal, value) * self.octave.weight;
        if self.is_first {
            // As in the sum for a single point, -0 becomes +0.
            (weighted + 0.0).store_slice(out);
        } else {
            (S::f32s::from_slice(simd, out) + weighted).store_slice(out);
        }
    }
}
