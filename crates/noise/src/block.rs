//! Sums the octaves at a block of points, a vector at a time.

use fearless_simd::{Simd, dispatch};

use crate::kernels::{Kernel, Sample, with_kernel};
use crate::lanes::{BLOCK, Lanes, Line, WIDEST, vectors};
use crate::layer::{Layer, Spots};
use crate::point::compiled_once;
use crate::stack::Stack;
use crate::{Coordinate, Fractal, Kind};

/// Up to [`BLOCK`] points, one line an axis.
#[derive(Clone, Default)]
pub(crate) struct Points {
    pub(crate) places: [Line<f64>; 4],
    pub(crate) len: usize,
}

impl Points {
    #[inline]
    pub(crate) fn load<T: Coordinate, const D: usize>(&mut self, points: &[[T; D]]) {
        self.len = points.len().min(BLOCK);
        dispatch!(lite_cpu::level(), _ => {
            for (n, point) in points.iter().enumerate().take(BLOCK) {
                for (line, &place) in self.places.iter_mut().zip(point) {
                    line.0[n] = place.into();
                }
            }
        });
        // A far point left from the last block would send this one the slow way.
        for line in &mut self.places[..D] {
            line.0[self.len..self.len.next_multiple_of(WIDEST)].fill(0.0);
        }
    }
}

/// The sums for a block, and the room in which they are worked out.
#[derive(Default)]
pub(crate) struct Sums {
    pub(crate) values: Line<f32>,
    pub(crate) slopes: [Line<f32>; 4],
    pub(crate) spots: [Spots; 4],
}

compiled_once! {
    /// Sets the values of `sums`, and the slopes if asked.
    fn sum(stack: &Stack, part: usize, points: &Points, slopes: bool, sums: &mut Sums) = any_sum
}

#[inline(always)]
fn any_sum<const D: usize>(stack: &Stack, part: usize, points: &Points, slopes: bool, sums: &mut Sums) {
    let slopes = slopes || stack.fractal == Fractal::SlopeDamped;
    sums.values = Line::default();
    if slopes {
        sums.slopes = Default::default();
    }
    for layer in stack.layers::<D>(part) {
        locate(&layer, &points.places[..D], [points.len; 4], &mut sums.spots);
        if slopes || stack.kind == Kind::Cellular || stack.periodic {
            with_kernel!(stack, D, kernel => add_octave::<_, D, true>(kernel, stack, &layer, points.len, sums));
        } else {
            with_kernel!(stack, D, kernel => add_octave::<_, D, false>(kernel, stack, &layer, points.len, sums));
        }
    }
}

/// Locates the first `lens[axis]` places of each axis.
#[inline(never)]
pub(crate) fn locate(layer: &Layer, places: &[Line<f64>], lens: [usize; 4], spots: &mut [Spots; 4]) {
    dispatch!(lite_cpu::level(), simd => {
        for (axis, places) in places.iter().enumerate() {
            layer.axes[axis].locate_all(simd, places, lens[axis], &mut spots[axis]);
        }
    });
}

/// The copy that is not `GENERAL` leaves out slopes and periods.
#[inline(never)]
fn add_octave<K: Kernel, const D: usize, const GENERAL: bool>(
    kernel: K,
    stack: &Stack,
    layer: &Layer,
    len: usize,
    sums: &mut Sums,
) {
    dispatch!(lite_cpu::level(), simd => add_in_lanes::<_, K, D, GENERAL>(simd, kernel, stack, layer, len, sums));
}

#[inline(always)]
fn add_in_lanes<S: Simd, K: Kernel, const D: usize, const GENERAL: bool>(
    simd: S,
    kernel: K,
    &stack: &Stack,
    layer: &Layer,
    len: usize,
    sums: &mut Sums,
) {
    let layer = Layer { periodic: GENERAL && layer.periodic, ..*layer };
    let [x, y, z, w] = &sums.spots;
    for n in 0..vectors::<S>(len) {
        let octave = kernel.sample::<S, D>(simd, &layer, [x.at(simd, n), y.at(simd, n), z.at(simd, n), w.at(simd, n)]);
        let mut sum = Sample::flat(simd, sums.values.at(simd, n));
        for axis in 0..D {
            sum.slope[axis] = if GENERAL { sums.slopes[axis].at(simd, n) } else { simd.float(0.0) };
        }
        stack.add::<S, D>(simd, &layer, octave, &mut sum);
        sums.values.set(n, sum.value);
        for axis in 0..if GENERAL { D } else { 0 } {
            sums.slopes[axis].set(n, sum.slope[axis]);
        }
    }
}
