//! Regular grids. A column keeps its lattice corners for many rows, so each corner is hashed once and a sample costs
//! only its blend.
//!
//! A [`Region`] is checked into a [`Window`] and cut into tiles. Each octave then goes over a tile with its kind's
//! [`GridKernel`](tile::GridKernel). Columns lie side by side along x, one to a lane, and rows follow along y.

mod ahead;
mod cellular;
mod cubic;
mod output;
mod region;
mod simplex;
mod tile;
mod window;

pub use region::Region;
pub(crate) use tile::Scratch;
pub(crate) use window::Window;

#[cfg(feature = "threads")]
use crate::ThreadPool;
use crate::block::BLOCK;
use crate::{Fractal, Noise, NoiseError};

impl<const D: usize> Noise<D> {
    /// The value at each point of a grid: by far the fastest way to sample.
    ///
    /// A point gets the same bits in every grid, whatever the origin, size and stride. They are within 1e-5 of what
    /// [`sample`](Self::sample) gives there. Warped, slope-damped and 4D noise run at the speed of a slice.
    ///
    /// # Errors
    /// Fails if the stride is 0, or `out` does not hold exactly one value for each point. It is then untouched.
    pub fn fill(&self, grid: Region<D>, out: &mut [f32]) -> Result<(), NoiseError> {
        self.fill_window(&grid.check(out.len())?, &mut Scratch::default(), out);
        Ok(())
    }

    /// [`fill`](Self::fill) on the threads of `pool`, with the same bits.
    ///
    /// # Errors
    /// As `fill`.
    #[cfg(feature = "threads")]
    pub fn fill_parallel(&self, pool: &ThreadPool, grid: Region<D>, out: &mut [f32]) -> Result<(), NoiseError> {
        let window = grid.check(out.len())?;
        window.fill_parallel(pool, &|part, out| self.fill_window(part, &mut Scratch::default(), out), out);
        Ok(())
    }

    pub(crate) fn fill_window(&self, window: &Window, scratch: &mut Scratch, out: &mut [f32]) {
        if D < 4 && self.warp.is_none() && self.octaves.fractal != Fractal::SlopeDamped {
            return tile::fill::<D>(&self.octaves, window, scratch, out);
        }
        // A warp bends the columns, and the grid kernels have neither slopes nor 4D. Such a grid is just many points.
        let (points, sums) = scratch.for_points();
        for (n, out) in out.chunks_mut(BLOCK).enumerate() {
            window.load(n * BLOCK, points);
            self.values_at(0, points, sums);
            out.copy_from_slice(&sums.values.0[..out.len()]);
        }
    }
}
