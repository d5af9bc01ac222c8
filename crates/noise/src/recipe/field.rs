//! A built recipe, and the three kinds of places that it is sampled at.

use super::step::{Aligned, Places, Step};
#[cfg(feature = "threads")]
use crate::ThreadPool;
use crate::batch::{Points, Sums};
use crate::block::BLOCK;
use crate::error::check_length;
use crate::grid::{Scratch, Window};
use crate::noise::widen;
use crate::warp::{shift, shift_all};
use crate::{Coordinate, Noise, NoiseError, Region};

/// The points of a tile: enough that a column's set-up is spread thin, and few enough for several tiles to stay in the
/// nearest cache.
const TILE: usize = 3072;

/// A built [`Recipe`](super::Recipe). It is sampled as a [`Noise`] is, without allocating, and keeps the same promises,
/// except that steep steps magnify the 1e-5 by which a grid may differ from points.
#[derive(Clone, Debug)]
pub struct Field<const D: usize> {
    pub(super) root: Step<D>,
    pub(super) range: [f32; 2],
}

impl<const D: usize> Field<D> {
    /// Bounds that no value passes. They assume that all noises peak at once, so most values lie well within them.
    #[must_use]
    pub fn range(&self) -> [f32; 2] {
        self.range
    }

    /// The value at one point.
    #[must_use]
    pub fn sample<T: Coordinate>(&self, point: [T; D]) -> f32 {
        let mut value = [0.0];
        self.root.evaluate(&mut widen(point), &mut value);
        value[0]
    }

    /// As [`Noise::sample_slice`].
    ///
    /// # Errors
    /// Fails if the lengths differ. `out` is then untouched.
    pub fn sample_slice<T: Coordinate>(&self, points: &[[T; D]], out: &mut [f32]) -> Result<(), NoiseError> {
        check_length(points.len() as u64, out.len())?;
        let mut block = Points::default();
        let mut sums = Sums::default();
        for (points, out) in points.chunks(BLOCK).zip(out.chunks_mut(BLOCK)) {
            block.load(points);
            self.root.evaluate(&mut InBlock { points: &block, sums: &mut sums }, out);
        }
        Ok(())
    }

    /// As [`Noise::fill`]. What lies under a warp runs at the speed of a slice.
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
        let mut values = Aligned([0.0; TILE]);
        // A tile is as wide as it can be, and has no more rows than a grid kernel takes at once.
        let width = window.size[0].clamp(TILE / BLOCK, BLOCK);
        window.for_each_tile([width, TILE / width, 1], &mut |tile, start| {
            let values = &mut values.0[..tile.len()];
            self.root.evaluate(&mut InTile { window: tile, scratch: &mut scratch }, values);
            // The tile's rows are packed, and those of `out` are as long as the whole grid's.
            for (row, out) in values.chunks(tile.size[0]).zip(out[start..].chunks_mut(window.size[0])) {
                out[..row.len()].copy_from_slice(row);
            }
        });
    }
}

/// A single point.
impl<const D: usize> Places<D, 1> for [f64; 4] {
    fn noise(&mut self, noise: &Noise<D>, out: &mut [f32]) {
        out[0] = noise.value_at(0, self);
    }

    fn shifted(&mut self, step: &Step<D>, shifts: &[[f32; 1]; D], strength: f64, out: &mut [f32]) {
        let mut moved = *self;
        for (coordinate, &[by]) in moved.iter_mut().zip(shifts) {
            *coordinate = shift(*coordinate, 0.0, strength, by);
        }
        step.evaluate(&mut moved, out);
    }
}

/// A block of scattered points.
struct InBlock<'a> {
    points: &'a Points,
    sums: &'a mut Sums,
}

impl<const D: usize> Places<D, BLOCK> for InBlock<'_> {
    fn noise(&mut self, noise: &Noise<D>, out: &mut [f32]) {
        noise.values_at(0, self.points, self.sums);
        out.copy_from_slice(&self.sums.values.0[..out.len()]);
    }

    fn shifted(&mut self, step: &Step<D>, shifts: &[[f32; BLOCK]; D], strength: f64, out: &mut [f32]) {
        let mut moved = self.points.clone();
        for (coordinates, by) in moved.coordinates.iter_mut().zip(shifts) {
            shift_all(coordinates, 0.0, strength, &by[..out.len()]);
        }
        step.evaluate(&mut InBlock { points: &moved, sums: self.sums }, out);
    }
}

/// A tile of a grid.
struct InTile<'a> {
    window: &'a Window,
    scratch: &'a mut Scratch,
}

impl<const D: usize> Places<D, TILE> for InTile<'_> {
    fn noise(&mut self, noise: &Noise<D>, out: &mut [f32]) {
        noise.fill_window(self.window, self.scratch, out);
    }

    fn shifted(&mut self, step: &Step<D>, shifts: &[[f32; TILE]; D], strength: f64, out: &mut [f32]) {
        // Once moved, the points are no grid, so they go on as blocks.
        let Scratch { points, sums, .. } = self.scratch;
        for (start, out) in (0..).step_by(BLOCK).zip(out.chunks_mut(BLOCK)) {
            self.window.load(start, points);
            for (coordinates, by) in points.coordinates.iter_mut().zip(shifts) {
                shift_all(coordinates, 0.0, strength, &by[start..start + out.len()]);
            }
            step.evaluate(&mut InBlock { points, sums }, out);
        }
    }
}
