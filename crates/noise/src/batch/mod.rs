//! Sums the octaves at many scattered points, a vector at a time.
//!
//! Any points can be copied into a block and summed there. A slice of `f32` points can mostly skip the copy: see
//! [`interleaved`]. Both ways end in the same loop, in [`values`]. Slopes have a loop of their own, in [`slopes`].

mod interleaved;
mod slopes;
mod values;

use fearless_simd::{Simd, dispatch};

pub(crate) use interleaved::sum_interleaved;
use values::{Source, ValuePass};

use crate::block::{BLOCK, Block};
use crate::dimensions::compiled_here;
use crate::kernels::{Kernel, with_kernel};
use crate::lanes::MAX_LANES;
use crate::lattice::{Octave, Position, Positions};
use crate::octaves::Octaves;
use crate::{Coordinate, Fractal};

/// Up to [`BLOCK`] points, one block an axis.
#[derive(Clone, Default)]
pub(crate) struct Points {
    pub(crate) coordinates: [Block<f64>; 4],
    pub(crate) len: usize,
}

impl Points {
    /// Takes the first [`BLOCK`] of `points`.
    #[inline]
    pub(crate) fn load<T: Coordinate, const D: usize>(&mut self, points: &[[T; D]]) {
        self.len = points.len().min(BLOCK);
        dispatch!(lite_cpu::level(), _ => {
            for (n, point) in points.iter().enumerate().take(BLOCK) {
                for (block, &coordinate) in self.coordinates.iter_mut().zip(point) {
                    block.0[n] = coordinate.into();
                }
            }
        });
        // Clear the rest of the last vector. A far point left there would have the whole block located the slow way.
        for block in &mut self.coordinates[..D] {
            block.0[self.len..self.len.next_multiple_of(MAX_LANES)].fill(0.0);
        }
    }
}

/// The sums for a block of points, and the scratch memory in which they are worked out.
#[derive(Default)]
pub(crate) struct Sums {
    pub(crate) values: Block<f32>,
    pub(crate) slopes: [Block<f32>; 4],
    /// Where the points lie in the current octave.
    pub(crate) positions: [Positions; 4],
}

compiled_here! {
    /// Sets the values of `sums`, and the slopes if asked.
    fn sum(octaves: &Octaves, component: usize, points: &Points, with_slopes: bool, sums: &mut Sums) = sum_of_any_kind
}

#[inline(always)]
fn sum_of_any_kind<const D: usize>(
    octaves: &Octaves,
    component: usize,
    points: &Points,
    with_slopes: bool,
    sums: &mut Sums,
) {
    let with_slopes = with_slopes || octaves.fractal == Fractal::SlopeDamped;
    // The loop for slopes always adds to what is there.
    if with_slopes || octaves.periodic {
        sums.values = Block::default();
    }
    if with_slopes {
        sums.slopes = Default::default();
    }
    for (index, octave) in octaves.iter::<D>(component).enumerate() {
        locate(&octave, &points.coordinates[..D], [points.len; 4], &mut sums.positions);
        let pass = ValuePass { octave: &octave, fractal: octaves.fractal, is_first: index == 0 };
        with_kernel!(octaves, D, kernel => add_octave::<_, D>(kernel, octaves, pass, points.len, with_slopes, sums));
    }
}

/// Chooses the loop for one octave of `len` located points.
#[inline(always)]
fn add_octave<K: Kernel, const D: usize>(
    kernel: K,
    octaves: &Octaves,
    pass: ValuePass<'_>,
    len: usize,
    with_slopes: bool,
    sums: &mut Sums,
) {
    if K::HAS_SLOPE {
        // The loop for slopes also takes periods, so that the loop for values needs no code for them.
        if with_slopes || octaves.periodic {
            return slopes::add::<K, D>(kernel, octaves, pass.octave, len, sums);
        }
    } else if with_slopes {
        return slopes::add_value_as_slope::<K, D>(kernel, octaves, pass.octave, len, sums);
    }
    pass.add::<K, D>(kernel, Source::Located(&sums.positions), len, &mut sums.values.0);
}

/// Locates the first `lens[axis]` coordinates of each axis.
#[inline(never)]
pub(crate) fn locate(octave: &Octave, coordinates: &[Block<f64>], lens: [usize; 4], positions: &mut [Positions]) {
    dispatch!(lite_cpu::level(), simd => {
        for (axis, (coordinates, positions)) in coordinates.iter().zip(positions).enumerate() {
            octave.axes[axis].locate_all(simd, coordinates, lens[axis], positions);
        }
    });
}

/// The `n`th vector of points of a block.
#[inline(always)]
fn positions_at<S: Simd>(simd: S, [x, y, z, w]: &[Positions; 4], n: usize) -> [Position<S>; 4] {
    // The compiler drops the loads of axes that nothing reads.
    [x.at(simd, n), y.at(simd, n), z.at(simd, n), w.at(simd, n)]
}

/// Makes the compiler align the caller's stack frame for vectors.
///
/// Without any aligned variable, it spills vectors to wherever the stack happens to be. They then straddle cache lines,
/// and in some runs a page, which slows a whole loop by up to a half.
#[inline(always)]
fn align_spills() {
    #[repr(align(64))]
    struct Aligned(#[expect(dead_code, reason = "only its address is used")] u8);
    if cfg!(any(target_arch = "x86", target_arch = "x86_64")) {
        core::hint::black_box(&mut Aligned(0));
    }
}
