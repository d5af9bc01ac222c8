//! A built recipe.

use super::places::{InBlock, InTile};
use super::program::{MAX_MEMORY, Program, pitch, with_memory};
#[cfg(feature = "threads")]
use crate::ThreadPool;
use crate::batch::{Points, Sums};
use crate::block::BLOCK;
use crate::error::check_length;
use crate::grid::{Scratch, Window};
use crate::noise::widen;
use crate::{Coordinate, NoiseError, Region};

/// The points of a tile: enough that a column's set-up is spread thin, and few enough for several tiles to stay in the
/// nearest cache.
const TILE: usize = 3072;

/// A built [`Recipe`](super::Recipe). Sample it like a [`Noise`](crate::Noise): nothing allocates, and results are
/// finite and the same on every machine.
///
/// A grid may differ from single points by 1e-5 in each noise, and steep remaps, curves and terraces magnify that.
/// Sampling uses up to 400 KB of stack in an optimised build, and far less for a recipe of a few nodes.
#[derive(Clone, Debug)]
pub struct Field<const D: usize> {
    program: Program<D>,
    /// How many buffers are in use at once.
    buffers: usize,
    range: [f32; 2],
}

impl<const D: usize> Field<D> {
    pub(super) fn new(program: Program<D>, range: [f32; 2]) -> Self {
        Self { buffers: program.all_buffers(), program, range }
    }

    /// Bounds that no value passes. They assume that all noises peak at once, so most values lie well within them.
    ///
    /// Those of a coordinate or a distance are ±1e18, until `min`, `max` or a curve narrows them.
    #[must_use]
    pub fn range(&self) -> [f32; 2] {
        self.range
    }

    /// The value at one point.
    #[must_use]
    pub fn sample<T: Coordinate>(&self, point: [T; D]) -> f32 {
        let mut value = 0.0;
        with_memory(self.buffers, &mut |memory| value = self.program.run(&mut widen(point), memory)[0]);
        value
    }

    /// As [`Noise::sample_slice`](crate::Noise::sample_slice).
    ///
    /// # Errors
    /// Fails if the lengths differ. `out` is then untouched.
    pub fn sample_slice<T: Coordinate>(&self, points: &[[T; D]], out: &mut [f32]) -> Result<(), NoiseError> {
        check_length(points.len() as u64, out.len())?;
        let mut block = Points::default();
        let mut sums = Sums::default();
        with_memory(self.buffers * pitch(points.len().min(BLOCK)), &mut |memory| {
            for (points, out) in points.chunks(BLOCK).zip(out.chunks_mut(BLOCK)) {
                block.load(points);
                out.copy_from_slice(self.program.run(&mut InBlock { points: &block, sums: &mut sums }, memory));
            }
        });
        Ok(())
    }

    /// As [`Noise::fill`](crate::Noise::fill). What lies under a warp, a scale or a rotation runs at the speed of a slice.
    ///
    /// # Errors
    /// Fails if the stride is 0, or `out` does not hold exactly one value for each point. It is then untouched.
    pub fn fill(&self, grid: Region<D>, out: &mut [f32]) -> Result<(), NoiseError> {
        self.fill_window(&grid.check(out.len())?, out);
        Ok(())
    }

    /// [`fill`](Self::fill) on the threads of `pool`, with the same bits.
    ///
    /// # Errors
    /// As `fill`.
    #[cfg(feature = "threads")]
    pub fn fill_parallel(&self, pool: &ThreadPool, grid: Region<D>, out: &mut [f32]) -> Result<(), NoiseError> {
        grid.check(out.len())?.fill_parallel(pool, &|window, out| self.fill_window(window, out), out);
        Ok(())
    }

    fn fill_window(&self, window: &Window, out: &mut [f32]) {
        let mut scratch = Scratch::default();
        // A recipe with many buffers gets smaller tiles, which changes no value.
        let most = TILE.min(MAX_MEMORY / self.buffers / BLOCK * BLOCK);
        // A tile is as wide as it can be, and has no more rows than a grid kernel takes at once.
        let width = window.size[0].clamp(TILE / BLOCK, BLOCK);
        let height = most / width;
        let largest = width.min(window.size[0]) * height.min(window.size[1]);
        with_memory(self.buffers * pitch(largest), &mut |memory| {
            window.for_each_tile([width, height, 1], &mut |tile, start| {
                let values = self.program.run(&mut InTile { window: tile, scratch: &mut scratch }, memory);
                // The tile's rows are packed, and those of `out` are as long as the whole grid's.
                for (row, out) in values.chunks(tile.size[0]).zip(out[start..].chunks_mut(window.size[0])) {
                    out[..row.len()].copy_from_slice(row);
                }
            });
        });
    }
}
