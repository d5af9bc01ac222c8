//! What the kinds' grid walkers share: the tile, the room that they work in, and the writing of rows.

use core::ops::Range;

use fearless_simd::{dispatch, prelude::*};

use super::Window;
use crate::block::{Points, Sums, locate};
use crate::kernels::cubic::Cubic;
use crate::kernels::simplex::Simplex;
use crate::lanes::{BLOCK, Line, WIDEST, vectors};
use crate::layer::{Layer, Spots};
use crate::point::compiled_once;
use crate::stack::{Stack, shape};
use crate::{Fractal, Kind};

/// What a walker keeps for each column.
#[derive(Default)]
pub(super) struct Columns {
    pub(super) floats: [Line<f32>; 25],
    pub(super) keys: [Line<u32>; 4],
}

/// The stack memory of a fill. It is cleared once a call, not once a tile.
#[derive(Default)]
pub(crate) struct Room {
    pub(crate) points: Points,
    pub(crate) sums: Sums,
    columns: Columns,
}

/// One octave of at most [`BLOCK`] points along each axis.
pub(super) struct Tile<'a> {
    pub(super) layer: Layer,
    pub(super) spots: &'a [Spots; 4],
    pub(super) size: [usize; 4],
    /// How far apart rows and slices are in the buffer.
    pitch: [usize; 2],
    fractal: Fractal,
    first: bool,
}

pub(super) trait Walker: Copy {
    fn walk<S: Simd, const D: usize>(self, simd: S, tile: &Tile<'_>, columns: &mut Columns, out: &mut [f32]);
}

compiled_once!(fn fill(stack: &Stack, window: &Window, room: &mut Room, out: &mut [f32]) = any_fill);

#[inline(always)]
fn any_fill<const D: usize>(stack: &Stack, window: &Window, room: &mut Room, out: &mut [f32]) {
    if const { D == 4 } {
        return;
    }
    let Room { points, sums, columns } = room;
    // Octaves go over a tile one after another, so it should stay in the cache.
    let depth = if stack.octaves == 1 { BLOCK } else { 16 };
    window.tiles([BLOCK, BLOCK, depth], &mut |&part, start| {
        dispatch!(lite_cpu::level(), _ => for axis in 0..D {
            part.places(axis, 0, &mut points.places[axis].0[..part.size[axis].next_multiple_of(WIDEST)]);
        });
        let (out, pitch) = (&mut out[start..], [window.size[0], window.size[0] * window.size[1]]);
        for (octave, layer) in stack.layers::<D>(0).enumerate() {
            locate(&layer, &points.places[..D], part.size, &mut sums.spots);
            let tile =
                Tile { layer, spots: &sums.spots, size: part.size, pitch, fractal: stack.fractal, first: octave == 0 };
            match stack.kind {
                Kind::Simplex => walk::<D>(Simplex, &tile, columns, out),
                Kind::Perlin => walk::<D>(Cubic::<true>, &tile, columns, out),
                Kind::Value => walk::<D>(Cubic::<false>, &tile, columns, out),
                Kind::Cellular => walk::<D>(stack.cells, &tile, columns, out),
            }
        }
    });
}

#[inline(never)]
fn walk<const D: usize>(walker: impl Walker, tile: &Tile<'_>, columns: &mut Columns, out: &mut [f32]) {
    if const { D < 4 } {
        dispatch!(lite_cpu::level(), simd => walker.walk::<_, D>(simd, tile, columns, out));
    }
}

impl Tile<'_> {
    /// What a walker multiplies its noise by. For a plain sum this includes the octave's weight, which then costs
    /// nothing for each sample.
    #[inline(always)]
    pub(super) fn gain(&self, to_unit: f32) -> f32 {
        if self.fractal == Fractal::Fbm { to_unit * self.layer.weight } else { to_unit }
    }

    /// The end of the run of indices along `axis`, from `start` on, that lie in one cell.
    #[inline(always)]
    pub(super) fn run_end<S: Simd>(&self, simd: S, axis: usize, start: usize) -> usize {
        let (cells, len, lanes) = (&self.spots[axis].cells, self.size[axis], S::u32s::LEN);
        let mut ahead = !0 << (start % lanes);
        for n in start / lanes..vectors::<S>(len) {
            let others = (!cells.at(simd, n).simd_eq(cells.0[start])).to_bitmask() & ahead;
            if others != 0 {
                return len.min(n * lanes + others.trailing_zeros() as usize);
            }
            ahead = !0;
        }
        len
    }

    #[inline(always)]
    pub(super) fn row<'a>(&self, y: usize, z: usize, out: &'a mut [f32]) -> &'a mut [f32] {
        &mut out[y * self.pitch[0] + z * self.pitch[1]..][..self.size[0].min(BLOCK)]
    }

    /// Adds the octave to a row, given its `n`th vector for each `n`.
    #[inline(always)]
    pub(super) fn add_row<S: Simd>(&self, simd: S, row: &mut [f32], vector: impl Fn(usize) -> S::f32s) {
        let lanes = S::f32s::LEN;
        let mut done = 0;
        if self.fractal == Fractal::Fbm {
            done = row.len() / lanes;
            if self.first {
                for (n, out) in row.chunks_exact_mut(lanes).enumerate() {
                    vector(n).store_slice(out);
                }
            } else {
                for (n, out) in row.chunks_exact_mut(lanes).enumerate() {
                    (S::f32s::from_slice(simd, out) + vector(n)).store_slice(out);
                }
            }
        } else if !cfg!(target_family = "wasm") {
            // Whole vectors need no test of their length. On wasm a further copy of the kernel costs too many bytes.
            done = row.len() / lanes;
            for (n, out) in row.chunks_exact_mut(lanes).enumerate() {
                self.add_vector(simd, vector(n), out);
            }
        }
        for n in done..row.len().div_ceil(lanes) {
            self.add_vector(simd, vector(n), &mut row[n * lanes..]);
        }
    }

    /// Adds the octave to the `W` vectors of each row from the `first` on, given them for each row.
    #[inline(always)]
    pub(super) fn add_strip<S: Simd, const W: usize>(
        &self,
        simd: S,
        first: usize,
        rows: Range<usize>,
        z: usize,
        out: &mut [f32],
        vectors: impl Fn(usize) -> [S::f32s; W],
    ) {
        let (lanes, [pitch, slice_pitch]) = (S::f32s::LEN, self.pitch);
        let out = &mut out[first * lanes + z * slice_pitch..];
        let width = (self.size[0] - first * lanes).min(W * lanes);
        if self.fractal != Fractal::Fbm || width < W * lanes {
            for y in rows {
                let row = &mut out[y * pitch..][..if W == 1 { width } else { W * lanes }];
                for (n, value) in vectors(y).into_iter().enumerate() {
                    self.add_vector(simd, value, &mut row[n * lanes..]);
                }
            }
        } else if self.first {
            for y in rows {
                for (value, out) in vectors(y).into_iter().zip(out[y * pitch..][..W * lanes].chunks_exact_mut(lanes)) {
                    value.store_slice(out);
                }
            }
        } else {
            for y in rows {
                for (value, out) in vectors(y).into_iter().zip(out[y * pitch..][..W * lanes].chunks_exact_mut(lanes)) {
                    (S::f32s::from_slice(simd, out) + value).store_slice(out);
                }
            }
        }
    }

    /// Adds a vector of the octave to the start of `out`, which may be shorter.
    #[inline(always)]
    pub(super) fn add_vector<S: Simd>(&self, simd: S, mut value: S::f32s, out: &mut [f32]) {
        if self.fractal != Fractal::Fbm {
            value = shape(simd, self.fractal, value) * self.layer.weight;
        }
        match out.get_mut(..S::f32s::LEN) {
            Some(out) if self.first => value.store_slice(out),
            Some(out) => (S::f32s::from_slice(simd, out) + value).store_slice(out),
            None => add_tail(value.to_array().as_ref(), self.first, out),
        }
    }
}

#[inline(always)]
fn add_tail(values: &[f32], first: bool, out: &mut [f32]) {
    for (out, &value) in out.iter_mut().zip(values) {
        *out = if first { value } else { *out + value };
    }
}
