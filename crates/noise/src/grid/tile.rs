//! Cuts a grid into tiles, and sends each octave over each tile.

use fearless_simd::{dispatch, prelude::*};

use super::Window;
use crate::Fractal;
use crate::batch::{Points, Sums, locate};
use crate::block::{BLOCK, Block, vector_count};
use crate::dimensions::compiled_here;
use crate::kernels::with_kernel;
use crate::lanes::MAX_LANES;
use crate::lattice::{Octave, Positions};
use crate::octaves::Octaves;

/// The slices of a tile that several octaves go over in turn, so that it stays in the cache.
const CACHED_DEPTH: usize = 16;

/// What a grid kernel keeps for each column. Each kernel names its own blocks; 3D simplex noise needs the most.
#[derive(Default)]
pub(super) struct Columns {
    pub(super) floats: [Block<f32>; 25],
    pub(super) keys: [Block<u32>; 4],
}

/// The stack memory of a fill. It is cleared once a call, not once a tile.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) points: Points,
    pub(crate) sums: Sums,
    columns: Columns,
}

/// One octave of at most [`BLOCK`] points along each axis.
pub(super) struct Tile<'a> {
    pub(super) octave: Octave,
    /// Of the columns, the rows and the slices.
    pub(super) positions: &'a [Positions; 4],
    pub(super) size: [usize; 4],
    /// How far apart rows are in the buffer.
    pub(super) row_pitch: usize,
    /// How far apart slices are in the buffer.
    pub(super) slice_pitch: usize,
    pub(super) fractal: Fractal,
    /// The first octave overwrites the buffer, and the others add to it.
    pub(super) is_first: bool,
}

/// One [`Kind`](crate::Kind) of noise on a 2D or 3D grid.
pub(super) trait GridKernel: Copy {
    /// Whether one compiled copy serves both 2D and 3D. That shortens the build, and costs a few branches a cell.
    const SHARES_2D_AND_3D: bool;

    /// Adds the tile's octave to `out`, which starts at the tile's first point.
    fn add_tile<S: Simd>(self, simd: S, is_3d: bool, tile: &Tile<'_>, columns: &mut Columns, out: &mut [f32]);
}

compiled_here! {
    /// Fills a 2D or 3D grid with a noise that is neither warped nor slope-damped.
    fn fill(octaves: &Octaves, window: &Window, scratch: &mut Scratch, out: &mut [f32]) = fill_with_any_kind
}

#[inline(always)]
fn fill_with_any_kind<const D: usize>(octaves: &Octaves, window: &Window, scratch: &mut Scratch, out: &mut [f32]) {
    if const { D == 4 } {
        return;
    }
    let Scratch { points, sums, columns } = scratch;
    let depth = if octaves.count == 1 { BLOCK } else { CACHED_DEPTH };
    window.for_each_tile([BLOCK, BLOCK, depth], &mut |&part, start| {
        // A grid is located one axis at a time: a tile has many points, but few columns, rows and slices.
        write_coordinates(&part, &mut points.coordinates[..D]);
        let out = &mut out[start..];
        for (index, octave) in octaves.iter::<D>(0).enumerate() {
            locate(&octave, &points.coordinates[..D], part.size, &mut sums.positions);
            let tile = Tile {
                octave,
                positions: &sums.positions,
                size: part.size,
                row_pitch: window.size[0],
                slice_pitch: window.size[0] * window.size[1],
                fractal: octaves.fractal,
                is_first: index == 0,
            };
            with_kernel!(octaves, D, kernel => add_tile::<_, D>(kernel, &tile, columns, out));
        }
    });
}

/// Writes the coordinates of a tile along each axis, on to the end of their last vector.
#[inline(never)]
fn write_coordinates(tile: &Window, axes: &mut [Block<f64>]) {
    dispatch!(lite_cpu::level(), _ => for (axis, block) in axes.iter_mut().enumerate() {
        tile.coordinates(axis, 0, &mut block.0[..tile.size[axis].next_multiple_of(MAX_LANES)]);
    });
}

#[inline(always)]
fn add_tile<K: GridKernel, const D: usize>(kernel: K, tile: &Tile<'_>, columns: &mut Columns, out: &mut [f32]) {
    // On wasm, bytes count for more than build time, and a program that has no 3D should get no code for it.
    if const { K::SHARES_2D_AND_3D && !cfg!(target_family = "wasm") } {
        add_tile_2d_or_3d(kernel, D == 3, tile, columns, out);
    } else if const { D < 4 } {
        add_tile_in::<D>(kernel, tile, columns, out);
    }
}

#[inline(never)]
fn add_tile_in<const D: usize>(kernel: impl GridKernel, tile: &Tile<'_>, columns: &mut Columns, out: &mut [f32]) {
    dispatch!(lite_cpu::level(), simd => kernel.add_tile(simd, D == 3, tile, columns, out));
}

#[inline(never)]
fn add_tile_2d_or_3d(kernel: impl GridKernel, is_3d: bool, tile: &Tile<'_>, columns: &mut Columns, out: &mut [f32]) {
    dispatch!(lite_cpu::level(), simd => kernel.add_tile(simd, is_3d, tile, columns, out));
}

impl Tile<'_> {
    /// The end of the run of indices along `axis`, from `start` on, that lie in one cell.
    #[inline(always)]
    pub(super) fn end_of_cell<S: Simd>(&self, simd: S, axis: usize, start: usize) -> usize {
        let cells = &self.positions[axis].cells;
        let len = self.size[axis];
        let lanes = S::u32s::LEN;
        // One bit a lane. In the first vector, the lanes before `start` do not count.
        let mut counted = !0 << (start % lanes);
        for n in start / lanes..vector_count::<S>(len) {
            let in_other_cells = (!cells.at(simd, n).simd_eq(cells.0[start])).to_bitmask() & counted;
            if in_other_cells != 0 {
                return len.min(n * lanes + in_other_cells.trailing_zeros() as usize);
            }
            counted = !0;
        }
        len
    }
}
