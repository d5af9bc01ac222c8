//! Sums the octaves at one point.

use crate::Fractal;
use crate::kernels::{Kernel, Sample, with_kernel};
use crate::lanes::One;
use crate::layer::{Layer, Spot};
use crate::stack::{Stack, shape};

/// Defines a function that is generic over the dimensions but compiled here, not again in each crate that calls it.
macro_rules! compiled_once {
    ($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) $(-> $output:ty)? = $generic:ident) => {
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name<const D: usize>($($argument: $type),*) $(-> $output)? {
            #[inline(never)]
            fn plane($($argument: $type),*) $(-> $output)? { $generic::<2>($($argument),*) }
            #[inline(never)]
            fn space($($argument: $type),*) $(-> $output)? { $generic::<3>($($argument),*) }
            #[inline(never)]
            fn hyperspace($($argument: $type),*) $(-> $output)? { $generic::<4>($($argument),*) }
            match D {
                2 => plane($($argument),*),
                3 => space($($argument),*),
                _ => hyperspace($($argument),*),
            }
        }
    };
}
pub(crate) use compiled_once;

compiled_once!(fn value(stack: &Stack, part: usize, place: &[f64; 4]) -> f32 = any_value);
compiled_once!(fn sample(stack: &Stack, part: usize, place: &[f64; 4]) -> Sample<One> = any_sample);

#[inline(always)]
fn any_value<const D: usize>(stack: &Stack, part: usize, place: &[f64; 4]) -> f32 {
    if stack.fractal == Fractal::SlopeDamped || stack.periodic {
        return sample::<D>(stack, part, place).value;
    }
    with_kernel!(stack, D, kernel => plain_value::<D>(kernel, stack, part, place))
}

/// For a sum that needs neither slopes nor periods.
#[inline(never)]
fn plain_value<const D: usize>(kernel: impl Kernel, stack: &Stack, part: usize, place: &[f64; 4]) -> f32 {
    let (stack, mut sum) = (stack.without_period(), 0.0);
    for layer in stack.layers::<D>(part) {
        sum += shape(One, stack.fractal, octave::<D>(kernel, &layer, place).value) * layer.weight;
    }
    sum
}

/// The value of a stack whose only octave is `layer`, unshaped and without a period.
#[inline(always)]
pub(crate) fn single<const D: usize>(stack: &Stack, layer: &Layer, [x, y, z, w]: [f64; 4]) -> f32 {
    with_kernel!(stack, D, kernel => single_of::<D>(kernel, stack, layer, x, y, z, w))
}

/// The coordinates come one by one, so that they stay in registers.
#[inline(never)]
fn single_of<const D: usize>(kernel: impl Kernel, stack: &Stack, layer: &Layer, x: f64, y: f64, z: f64, w: f64) -> f32 {
    let mut spots = [Spot::zero(One); 4];
    for axis in 0..D {
        match layer.axes[axis].locate_if_near([x, y, z, w][axis]) {
            Some(spot) => spots[axis] = spot,
            None => return value::<D>(stack, 0, &[x, y, z, w]),
        }
    }
    // As in a sum, -0 becomes +0.
    0.0 + kernel.sample::<One, D>(One, &Layer { periodic: false, ..*layer }, spots).value
}

#[inline(always)]
fn any_sample<const D: usize>(stack: &Stack, part: usize, place: &[f64; 4]) -> Sample<One> {
    let mut sum = Sample::flat(One, 0.0);
    with_kernel!(stack, D, kernel => for layer in stack.layers::<D>(part) {
        stack.add::<One, D>(One, &layer, octave::<D>(kernel, &layer, place), &mut sum);
    });
    sum
}

#[inline(always)]
fn octave<const D: usize>(kernel: impl Kernel, layer: &Layer, place: &[f64; 4]) -> Sample<One> {
    let mut spots = [Spot::zero(One); 4];
    for axis in 0..D {
        spots[axis] = layer.axes[axis].locate(place[axis]);
    }
    kernel.sample::<One, D>(One, layer, spots)
}
