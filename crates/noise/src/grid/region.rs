//! How a caller describes a grid.

use lite_cpu::builders;

use super::Window;
use crate::NoiseError;
use crate::error::{check_length, check_range};

/// A grid of the points `origin + index * stride`, with x running fastest, then y, then z.
///
/// They are whole numbers, so that two grids agree on any point that they share. For a finer spacing, lower the
/// frequency. Coordinates wrap at the limits of an `i64`.
///
/// ```
/// use lite_noise::{Noise2, NoiseOptions, Region};
///
/// // Every 8th point, for a distant view.
/// let region = Region::new([-128, 0], [32, 16]).with_stride(8);
/// let noise = Noise2::new(42, NoiseOptions::default())?;
/// let mut values = vec![0.0; region.count() as usize];
/// noise.fill(region, &mut values)?;
/// assert!((values[2 * 32 + 1] - noise.sample([-120.0, 16.0])).abs() < 1e-5); // row 2, column 1
/// # Ok::<(), lite_noise::NoiseError>(())
/// ```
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
