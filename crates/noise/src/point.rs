//! Sums the octaves at one point. There are three ways, each for less than the one before and quicker.

use crate::Fractal;
use crate::dimensions::compiled_here;
use crate::fractal::{add_sample, shape};
use crate::kernels::{Kernel, Sample, with_kernel};
use crate::lanes::Scalar;
use crate::lattice::{Octave, Position};
use crate::octaves::Octaves;

compiled_here! {
    /// The value and the slope of any noise.
    fn sample(octaves: &Octaves, component: usize, point: &[f64; 4]) -> Sample<Scalar> = sample_of_any_kind
}

compiled_here! {
    /// The value of any noise.
    fn value(octaves: &Octaves, component: usize, point: &[f64; 4]) -> f32 = value_of_any_kind
}

compiled_here! {
    /// The value of an fbm without a period whose only octave is `octave`.
    ///
    /// The coordinates come one by one, so that they stay in registers.
    fn single_octave(octaves: &Octaves, octave: &Octave, x: f64, y: f64, z: f64, w: f64) -> f32 = single_of_any_kind
}

#[inline(always)]
fn sample_of_any_kind<const D: usize>(octaves: &Octaves, component: usize, point: &[f64; 4]) -> Sample<Scalar> {
    let mut sum = Sample::flat(Scalar, 0.0);
    with_kernel!(octaves, D, kernel => for octave in octaves.iter::<D>(component) {
        add_sample::<Scalar, D>(Scalar, octaves, &octave, sample_octave::<D>(kernel, &octave, point), &mut sum);
    });
    sum
}

#[inline(always)]
fn value_of_any_kind<const D: usize>(octaves: &Octaves, component: usize, point: &[f64; 4]) -> f32 {
    if octaves.fractal == Fractal::SlopeDamped || octaves.periodic {
        return sample::<D>(octaves, component, point).value;
    }
    with_kernel!(octaves, D, kernel => plain_value::<D>(kernel, octaves, component, point))
}

/// For a sum that needs neither slopes nor periods.
#[inline(never)]
fn plain_value<const D: usize>(kernel: impl Kernel, octaves: &Octaves, component: usize, point: &[f64; 4]) -> f32 {
    let octaves = octaves.without_period();
    let mut sum = 0.0;
    for octave in octaves.iter::<D>(component) {
        let value = sample_octave::<D>(kernel, &octave, point).value;
        sum += shape(Scalar, octaves.fractal, value) * octave.weight;
    }
    sum
}

#[inline(always)]
fn single_of_any_kind<const D: usize>(octaves: &Octaves, octave: &Octave, x: f64, y: f64, z: f64, w: f64) -> f32 {
    with_kernel!(octaves, D, kernel => single::<D>(kernel, octaves, octave, x, y, z, w))
}

#[inline(never)]
fn single<const D: usize>(
    kernel: impl Kernel,
    octaves: &Octaves,
    octave: &Octave,
    x: f64,
    y: f64,
    z: f64,
    w: f64,
) -> f32 {
    let mut positions = [Position::zero(Scalar); 4];
    for axis in 0..D {
        match octave.axes[axis].locate_if_near([x, y, z, w][axis]) {
            Some(position) => positions[axis] = position,
            // Far points are rare, so their code stays out of this function.
            None => return value::<D>(octaves, 0, &[x, y, z, w]),
        }
    }
    let octave = Octave { periodic: false, ..*octave };
    // As in a sum, -0 becomes +0.
    0.0 + kernel.sample::<Scalar, D>(Scalar, &octave, positions).value
}

#[inline(always)]
fn sample_octave<const D: usize>(kernel: impl Kernel, octave: &Octave, point: &[f64; 4]) -> Sample<Scalar> {
    let mut positions = [Position::zero(Scalar); 4];
    for axis in 0..D {
        positions[axis] = octave.axes[axis].locate(point[axis]);
    }
    kernel.sample::<Scalar, D>(Scalar, octave, positions)
}
