//! Reads a slice of `f32` points straight into registers, and sums straight into the caller's buffer.
//!
//! This gives the same bits as a block does. It leaves to blocks 4D, periods, slope damping and far points.

use fearless_simd::prelude::*;

use super::values::{Source, ValuePass};
use crate::Fractal;
use crate::dimensions::compiled_here;
use crate::kernels::with_kernel;
use crate::lanes::{Lanes, MAX_LANES, optimized_once};
use crate::lattice::{Axis, Octave, Position};
use crate::octaves::Octaves;

/// The points that the octaves go over in turn, which should stay in the nearest cache.
const CHUNK: usize = 1024;
const LANE_BYTES: usize = size_of::<f32>();

compiled_here! {
    /// Writes the values of the first points, and returns how many. It stops before the chunk that has a far point,
    /// and before the last points if they do not fill two of the widest vectors.
    fn sum_interleaved(octaves: &Octaves, coordinates: &[f32], out: &mut [f32]) -> usize = sum_of_any_kind
}

#[inline(always)]
fn sum_of_any_kind<const D: usize>(octaves: &Octaves, coordinates: &[f32], out: &mut [f32]) -> usize {
    if const { D == 4 } || octaves.periodic || octaves.fractal == Fractal::SlopeDamped {
        return 0;
    }
    // Whole pairs of the widest vectors, so that the loop needs no partial one on any instruction set.
    let len = out.len() - out.len() % (2 * MAX_LANES);
    for (n, (coordinates, out)) in coordinates.chunks(CHUNK * D).zip(out[..len].chunks_mut(CHUNK)).enumerate() {
        let source = Source::Interleaved(coordinates);
        for (index, octave) in octaves.iter::<D>(0).enumerate() {
            let pass = ValuePass { octave: &octave, fractal: octaves.fractal, is_first: index == 0 };
            let all_were_near = with_kernel!(octaves, D, kernel => pass.add::<_, D>(kernel, source, out.len(), out));
            // The caller does this chunk and the rest again, in blocks.
            if !all_were_near {
                return n * CHUNK;
            }
        }
    }
    len
}

/// Locates the first vector of points as if all were near, and joins their far bits to `all_far_bits`.
#[inline(always)]
pub(super) fn locate<S: Simd, const D: usize>(
    simd: S,
    octave: &Octave,
    coordinates: &[f32],
    all_far_bits: &mut S::u32s,
) -> [Position<S>; 4] {
    let [x, y, z] = optimized_once!(simd, { deinterleave::<S, D>(simd, coordinates) });
    let x = locate_along(simd, octave.axes[0], x, all_far_bits);
    let y = locate_along(simd, octave.axes[1], y, all_far_bits);
    let z = if const { D == 3 } { locate_along(simd, octave.axes[2], z, all_far_bits) } else { y };
    [x, y, z, z]
}

#[inline(always)]
fn locate_along<S: Simd>(simd: S, axis: Axis, coordinates: S::f32s, all_far_bits: &mut S::u32s) -> Position<S> {
    let (position, far_bits) = optimized_once!(simd, { axis.locate_near::<S>(coordinates.widen()) });
    *all_far_bits |= far_bits;
    position
}

/// The first vector of 2D or 3D points, as one vector an axis.
#[inline(always)]
fn deinterleave<S: Simd, const D: usize>(simd: S, coordinates: &[f32]) -> [S::f32s; 3] {
    let lanes = S::f32s::LEN;
    let coordinates = &coordinates[..lanes * D];
    let mut loads = [simd.float(0.0); 3];
    for n in 0..D {
        loads[n] = S::f32s::from_slice(simd, &coordinates[n * lanes..][..lanes]);
    }
    if const { D == 2 } {
        let (x, y) = loads[0].deinterleave(loads[1]);
        return [x, y, y];
    }
    // Three shares no factor with the number of lanes, so each lane holds a given axis in exactly one of the loads.
    // Two selections therefore gather an axis, and one shuffle puts its points in order.
    let mut by_axis = loads;
    for (axis, along) in by_axis.iter_mut().enumerate() {
        let gather = &const { Gather::for_each_axis(S::f32s::LEN) }[axis];
        let load = S::u32s::from_slice(simd, &gather.load_of_lane[..lanes]);
        let unordered = load.simd_eq(0).select(loads[0], load.simd_eq(1).select(loads[1], loads[2]));
        *along = unordered.swizzle_dyn(S::u8s::from_slice(simd, &gather.byte_order[..LANE_BYTES * lanes]));
    }
    by_axis
}

/// How to take one axis out of three vectors of interleaved coordinates.
#[derive(Clone, Copy)]
struct Gather {
    /// For each lane, which of the three vectors has this axis there.
    load_of_lane: [u32; MAX_LANES],
    /// The shuffle of bytes that then puts the lanes in the order of the points.
    byte_order: [u8; LANE_BYTES * MAX_LANES],
}

impl Gather {
    const fn for_each_axis(lanes: usize) -> [Self; 3] {
        let mut gathers = [Self { load_of_lane: [0; MAX_LANES], byte_order: [0; LANE_BYTES * MAX_LANES] }; 3];
        let mut byte = 0;
        while byte < 3 * LANE_BYTES * lanes {
            let index = byte / LANE_BYTES;
            let byte_in_lane = byte % LANE_BYTES;
            let point = index / 3;
            let lane = index % lanes;
            let gather = &mut gathers[index % 3];
            gather.load_of_lane[lane] = (index / lanes) as u32;
            gather.byte_order[point * LANE_BYTES + byte_in_lane] = (lane * LANE_BYTES + byte_in_lane) as u8;
            byte += 1;
        }
        gathers
    }
}
