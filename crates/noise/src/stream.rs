//! The short way for a slice of `f32` points: from the caller's buffer through registers into the caller's buffer.
//! It gives the same bits as a block does, and leaves to blocks whatever is unusual.

use fearless_simd::{dispatch, prelude::*};

use crate::Fractal;
use crate::kernels::{Kernel, with_kernel};
use crate::lanes::{Lanes, WIDEST};
use crate::layer::{Layer, Spot, all_near};
use crate::point::compiled_once;
use crate::stack::{Stack, shape};
use crate::two::Two;

/// The points that the octaves go over in turn, which should stay in the nearest cache.
const STRETCH: usize = 1024;

compiled_once! {
    /// Writes the values of the first points, and returns how many. It stops short of a far point and of the last
    /// few.
    fn sum(stack: &Stack, coordinates: &[f32], out: &mut [f32]) -> usize = any_sum
}

#[inline(always)]
fn any_sum<const D: usize>(stack: &Stack, coordinates: &[f32], out: &mut [f32]) -> usize {
    if const { D == 4 } || stack.periodic || stack.fractal == Fractal::SlopeDamped {
        return 0;
    }
    let len = out.len() - out.len() % (2 * WIDEST);
    for (n, (coordinates, out)) in coordinates.chunks(STRETCH * D).zip(out[..len].chunks_mut(STRETCH)).enumerate() {
        for (octave, layer) in stack.layers::<D>(0).enumerate() {
            let octave = Octave { layer, fractal: stack.fractal, first: octave == 0 };
            if !with_kernel!(stack, D, kernel => octave.add::<D>(kernel, coordinates, out)) {
                return n * STRETCH;
            }
        }
    }
    len
}

struct Octave {
    layer: Layer,
    fractal: Fractal,
    first: bool,
}

impl Octave {
    /// Returns whether all points were near.
    #[inline(never)]
    fn add<const D: usize>(&self, kernel: impl Kernel, coordinates: &[f32], out: &mut [f32]) -> bool {
        if const { D == 4 } {
            return false;
        }
        dispatch!(lite_cpu::level(), simd => self.add_in_lanes::<_, D, _>(simd, kernel, coordinates, out))
    }

    #[inline(always)]
    fn add_in_lanes<S: Simd, const D: usize, K: Kernel>(
        &self,
        simd: S,
        kernel: K,
        coordinates: &[f32],
        out: &mut [f32],
    ) -> bool {
        let octave = Self { layer: Layer { periodic: false, ..self.layer }, ..*self };
        let (layer, lanes) = (&octave.layer, S::f32s::LEN);
        // Only AVX-512 has the registers for two vectors at once.
        if const { K::IS_CHAIN && S::f32s::LEN == WIDEST } {
            for (coordinates, out) in coordinates.chunks_exact(2 * lanes * D).zip(out.chunks_exact_mut(2 * lanes)) {
                let (front, far_front) = locate::<S, D>(simd, layer, coordinates);
                let (back, far_back) = locate::<S, D>(simd, layer, &coordinates[lanes * D..]);
                if !all_near::<S>(far_front | far_back) {
                    return false;
                }
                let mut spots = [Spot::zero(Two(simd, simd)); 4];
                for axis in 0..D {
                    spots[axis].cell = Two(front[axis].cell, back[axis].cell);
                    spots[axis].fraction = Two(front[axis].fraction, back[axis].fraction);
                }
                let Two(front, back) = kernel.sample::<_, D>(Two(simd, simd), layer, spots).value;
                octave.add_vector(simd, front, &mut out[..lanes]);
                octave.add_vector(simd, back, &mut out[lanes..]);
            }
        } else {
            for (coordinates, out) in coordinates.chunks_exact(lanes * D).zip(out.chunks_exact_mut(lanes)) {
                let (spots, distances) = locate::<S, D>(simd, layer, coordinates);
                if !all_near::<S>(distances) {
                    return false;
                }
                octave.add_vector(simd, kernel.sample::<S, D>(simd, layer, spots).value, out);
            }
        }
        true
    }

    #[inline(always)]
    fn add_vector<S: Simd>(&self, simd: S, value: S::f32s, out: &mut [f32]) {
        let sum = if self.first { simd.float(0.0) } else { S::f32s::from_slice(simd, out) };
        (sum + shape(simd, self.fractal, value) * self.layer.weight).store_slice(out);
    }
}

#[inline(always)]
fn locate<S: Simd, const D: usize>(simd: S, layer: &Layer, coordinates: &[f32]) -> ([Spot<S>; 4], S::u32s) {
    let places = by_axis::<S, D>(simd, coordinates);
    let (mut spots, mut distances) = ([Spot::zero(simd); 4], simd.word(0));
    for axis in 0..D {
        let (spot, distance) = layer.axes[axis].locate_near::<S>(places[axis].widen());
        spots[axis] = spot;
        distances |= distance;
    }
    (spots, distances)
}

/// The first vector of 2D or 3D points, as one vector an axis.
#[inline(always)]
fn by_axis<S: Simd, const D: usize>(simd: S, coordinates: &[f32]) -> [S::f32s; 3] {
    let lanes = S::f32s::LEN;
    let coordinates = &coordinates[..lanes * D];
    let mut parts = [simd.float(0.0); 3];
    for n in 0..D {
        parts[n] = S::f32s::from_slice(simd, &coordinates[n * lanes..][..lanes]);
    }
    if D == 2 {
        let (x, y) = parts[0].deinterleave(parts[1]);
        return [x, y, y];
    }
    // Three shares no factor with the number of lanes, so each lane holds a given axis in exactly one of the parts.
    let mut axes = parts;
    for (axis, places) in axes.iter_mut().enumerate() {
        let (part_of, order) = &const { triples(S::f32s::LEN) }[axis];
        let part_of = S::u32s::from_slice(simd, &part_of[..lanes]);
        let mixed = part_of.simd_eq(0).select(parts[0], part_of.simd_eq(1).select(parts[1], parts[2]));
        *places = mixed.swizzle_dyn(S::u8s::from_slice(simd, &order[..4 * lanes]));
    }
    axes
}

/// For each of three axes: the part in which each lane holds it, and the shuffle of bytes that puts the lanes in order.
const fn triples(lanes: usize) -> [([u32; WIDEST], [u8; 4 * WIDEST]); 3] {
    let mut tables = [([0; WIDEST], [0; 4 * WIDEST]); 3];
    let mut byte = 0;
    while byte < 3 * 4 * lanes {
        let (index, within) = (byte / 4, byte % 4);
        let (part_of, order) = &mut tables[index % 3];
        part_of[index % lanes] = (index / lanes) as u32;
        order[index / 3 * 4 + within] = (index % lanes * 4 + within) as u8;
        byte += 1;
    }
    tables
}
