//! The loop that adds one octave's values and slopes.

use fearless_simd::{Simd, dispatch};

use super::values::{Source, ValuePass};
use super::{Sums, align_spills, positions_at};
use crate::Fractal;
use crate::block::{Block, vector_count};
use crate::fractal::add_sample;
use crate::kernels::{Kernel, Sample};
use crate::lattice::Octave;
use crate::octaves::Octaves;

/// Adds the octave at the first `len` of the points that `sums` has located.
#[inline(never)]
pub(super) fn add<K: Kernel, const D: usize>(
    kernel: K,
    octaves: &Octaves,
    octave: &Octave,
    len: usize,
    sums: &mut Sums,
) {
    dispatch!(lite_cpu::level(), simd => add_in_lanes::<_, K, D>(simd, kernel, octaves, octave, len, sums));
}

#[inline(always)]
fn add_in_lanes<S: Simd, K: Kernel, const D: usize>(
    simd: S,
    kernel: K,
    octaves: &Octaves,
    octave: &Octave,
    len: usize,
    sums: &mut Sums,
) {
    align_spills();
    // The compiler knows that no store in the loop changes a copy.
    let octaves = *octaves;
    let octave = *octave;
    for n in 0..vector_count::<S>(len) {
        let sample = kernel.sample::<S, D>(simd, &octave, positions_at(simd, &sums.positions, n));
        add_vector::<S, D>(simd, &octaves, &octave, sample, n, sums);
    }
}

/// [`add`] for a kernel that has no slope. It borrows the loop for values, which spares a copy of the kernel.
#[inline(never)]
pub(super) fn add_value_as_slope<K: Kernel, const D: usize>(
    kernel: K,
    octaves: &Octaves,
    octave: &Octave,
    len: usize,
    sums: &mut Sums,
) {
    // A first octave of an fbm, with a weight of 1, is the kernel's own value.
    let unweighted = ValuePass { octave: &Octave { weight: 1.0, ..*octave }, fractal: Fractal::Fbm, is_first: true };
    let mut values = Block::default();
    unweighted.add::<K, D>(kernel, Source::Located(&sums.positions), len, &mut values.0);
    dispatch!(lite_cpu::level(), simd => add_values_in_lanes::<_, D>(simd, octaves, octave, &values, len, sums));
}

#[inline(always)]
fn add_values_in_lanes<S: Simd, const D: usize>(
    simd: S,
    octaves: &Octaves,
    octave: &Octave,
    values: &Block<f32>,
    len: usize,
    sums: &mut Sums,
) {
    for n in 0..vector_count::<S>(len) {
        add_vector::<S, D>(simd, octaves, octave, Sample::value_as_slope(simd, values.at(simd, n)), n, sums);
    }
}

/// Adds `sample` to the `n`th vector of `sums`.
#[inline(always)]
fn add_vector<S: Simd, const D: usize>(
    simd: S,
    octaves: &Octaves,
    octave: &Octave,
    sample: Sample<S>,
    n: usize,
    sums: &mut Sums,
) {
    let mut sum = Sample::flat(simd, sums.values.at(simd, n));
    for axis in 0..D {
        sum.slope[axis] = sums.slopes[axis].at(simd, n);
    }
    add_sample::<S, D>(simd, octaves, octave, sample, &mut sum);
    sums.values.set(n, sum.value);
    for axis in 0..D {
        sums.slopes[axis].set(n, sum.slope[axis]);
    }
}
