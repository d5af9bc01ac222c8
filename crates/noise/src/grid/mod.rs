//! Regular grids. A column keeps its lattice corners for many rows, so each corner is hashed once and a sample costs
//! only its blend.

mod cellular;
mod cubic;
mod simplex;
mod tile;
mod window;

use lite_cpu::builders;

pub(crate) use tile::Room;
pub(crate) use window::Window;

#[cfg(feature = "threads")]
use crate::ThreadPool;
use crate::error::{check_length, check_range};
use crate::lanes::BLOCK;
use crate::{Fractal, Noise, NoiseError};

/// A grid of the points `origin + index * stride`, with x running fastest, then y, then z.
///
/// They are whole numbers, so that two grids agree on any point that they share. For a finer spacing, lower the
/// frequency. Coordinates wrap at the limits of an `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Region<const D: usize> {
    /// The number of points along each axis.
    pub size: [u32; D],
    /// The first point.
    pub origin: [i64; D],
    /// The distance between neighbours, 1 by default.
    pub stride: u32,
}

impl<const D: usize> Region<D> {
    /// `size` points along each axis, from `origin` on.
    #[must_use]
    pub const fn new(origin: [i64; D], size: [u32; D]) -> Self {
        Self { size, origin, stride: 1 }
    }

    /// The number of points, and so the length of a buffer for them. It saturates.
    #[must_use]
    pub fn count(&self) -> u64 {
        self.size.iter().fold(1, |count: u64, &side| count.saturating_mul(side.into()))
    }

    builders! {
        with_origin => origin: [i64; D],
        with_stride => stride: u32,
    }

    /// Checks the grid against a buffer of `len` items.
    pub(crate) fn check(&self, len: usize) -> Result<Window, NoiseError> {
        check_range("stride", self.stride, [1.0, u32::MAX.into()])?;
        check_length(self.count(), len)?;
        Ok(Window {
            origin: core::array::from_fn(|axis| self.origin.get(axis).copied().unwrap_or(0)),
            size: core::array::from_fn(|axis| self.size.get(axis).map_or(1, |&side| side as usize)),
            stride: self.stride,
        })
    }
}

impl<const D: usize> Noise<D> {
    /// The value at each point of a grid: by far the fastest way to sample.
    ///
    /// A point gets the same bits in every grid, whatever the origin, size and stride. They are within 1e-5 of what
    /// [`sample`](Self::sample) gives there. Warped, slope-damped and 4D noise run at the speed of a slice.
    ///
    /// # Errors
    /// Fails if the stride is 0, or `out` does not hold exactly one value for each point. It is then untouched.
    pub fn fill(&self, grid: Region<D>, out: &mut [f32]) -> Result<(), NoiseError> {
        self.fill_window(&grid.check(out.len())?, &mut Room::default(), out);
        Ok(())
    }

    /// [`fill`](Self::fill) on the threads of `pool`, with the same bits.
    ///
    /// # Errors
    /// As `fill`.
    #[cfg(feature = "threads")]
    pub fn fill_parallel(&self, pool: &ThreadPool, grid: Region<D>, out: &mut [f32]) -> Result<(), NoiseError> {
        grid.check(out.len())?.share(pool, &|window, out| self.fill_window(window, &mut Room::default(), out), out);
        Ok(())
    }

    pub(crate) fn fill_window(&self, window: &Window, room: &mut Room, out: &mut [f32]) {
        if D < 4 && self.warp.is_none() && self.stack.fractal != Fractal::SlopeDamped {
            return tile::fill::<D>(&self.stack, window, room, out);
        }
        for (n, out) in out.chunks_mut(BLOCK).enumerate() {
            window.load(n * BLOCK, &mut room.points);
            self.values_at(0, &room.points, &mut room.sums);
            out.copy_from_slice(&room.sums.values.0[..out.len()]);
        }
    }
}
