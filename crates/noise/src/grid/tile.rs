//! Cuts a grid into tiles, and sends each octave over each tile.

use fearless_simd::{dispatch, prelude::*};

use super::Window;
use crate::Fractal;
use crate::batch::{self, Points, Sums};
use crate::block::{BLOCK, Block, vector_count};
use crate::dimensions::compiled_here;
use crate::kernels::with_kernel;
use crate::lanes::MAX_LANES;
use crate::lattice::{Octave, Positions};
use crate::octaves::Octaves;

/// The slices of a tile that several octaves go over in turn, so that it stays in the cache.
const CACHED_DEPTH: usize = 16;

/// What a grid kernel keeps for each column. Each kernel names its own blocks.
#[derive(Default)]
pub(super) struct Columns {
    pub(super) floats: [Block<f32>; 10],
    pub(super) keys: [Block<u32>; 4],
    /// For 2D simplex noise, and 3D Perlin and value noise.
    pub(super) more_floats: OnDemand<8>,
    /// For 3D simplex noise.
    pub(super) most_floats: OnDemand<16>,
}

/// Blocks that are not cleared until a kernel asks for them.
#[derive(Default)]
pub(super) struct OnDemand<const N: usize>(Option<[Block<f32>; N]>);

impl<const N: usize> OnDemand<N> {
    #[inline(always)]
    pub(super) fn blocks(&mut self) -> &mut [Block<f32>; N] {
        // `get_or_insert_default` would clear them elsewhere, and then copy them here.
        if self.0.is_none() {
            self.0 = Some([const { Block([0.0; BLOCK]) }; N]);
        }
        self.0.as_mut().expect("they were just made")
    }
}

/// The stack memory of a fill. It is cleared once a call, not once a tile.
///
/// Clearing all of it would take longer than 64 x 64 samples of value noise, so what only some noises need is cleared
/// when it is first used.
#[derive(Default)]
pub(crate) struct Scratch {
    positions: [Positions; 3],
    columns: Columns,
    for_points: Option<(Points, Sums)>,
}

impl Scratch {
    /// The memory in which a part of a grid is worked on as scattered points.
    pub(crate) fn for_points(&mut self) -> &mut (Points, Sums) {
        self.for_points.get_or_insert_default()
    }
}

/// One octave of at most [`BLOCK`] points along each axis.
pub(super) struct Tile<'a> {
    pub(super) octave: Octave,
    /// Of the columns, the rows and the slices.
    pub(super) positions: &'a [Positions; 3],
    pub(super) size: [usize; 4],
    /// Where the tile's columns start in a row of the buffer.
    pub(super) left: usize,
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

    /// Adds the tile's octave to `out`, which starts with the row of the tile's first point.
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
    let Scratch { positions, columns, .. } = scratch;
    let depth = if octaves.count == 1 { BLOCK } else { CACHED_DEPTH };
    window.for_each_tile([BLOCK, BLOCK, depth], &mut |&part, start| {
        let left = start % window.size[0];
        let out = &mut out[start - left..];
        for (index, octave) in octaves.iter::<D>(0).enumerate() {
            locate(&octave, &part, &mut positions[..D]);
            let tile = Tile {
                octave,
                positions,
                size: part.size,
                left,
                row_pitch: window.size[0],
                slice_pitch: window.size[0] * window.size[1],
                fractal: octaves.fractal,
                is_first: index == 0,
            };
            with_kernel!(octaves, D, kernel => add_tile::<_, D>(kernel, &tile, columns, out));
        }
    });
}

/// A grid is located one axis at a time: a tile has many points, but few columns, rows and slices.
#[inline(never)]
fn locate(octave: &Octave, tile: &Window, positions: &mut [Positions]) {
    // On wasm, the short cut costs too many bytes.
    if cfg!(target_family = "wasm") || !locate_if_near(octave, tile, positions) {
        let coordinates = &mut [Block::default(); 3][..positions.len()];
        write_coordinates(tile, coordinates);
        batch::locate(octave, coordinates, tile.size, positions);
    }
}

/// Steps along each axis without writing the coordinates down. Fails if an axis repeats, or has a far point.
#[inline(always)]
fn locate_if_near(octave: &Octave, tile: &Window, positions: &mut [Positions]) -> bool {
    dispatch!(lite_cpu::level(), simd => {
        for (axis, positions) in positions.iter_mut().enumerate() {
            let Some(first) = tile.exact_start(axis, 0) else { return false };
            if !octave.axes[axis].locate_steps_if_near(simd, first, tile.stride.into(), tile.size[axis], positions) {
                return false;
            }
        }
        true
    })
}

/// Writes the coordinates of a tile along each axis, on to the end of their last vector.
#[inline(always)]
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
