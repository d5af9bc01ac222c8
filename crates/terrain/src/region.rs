//! The samples that a user asks for.

use crate::TerrainError;
use crate::error::check_range;
use crate::window::Window;

/// The first and the last coordinate of a tile.
pub(crate) const WORLD: [f64; 2] = [i32::MIN as f64, i32::MAX as f64];

/// The tiles `origin + index * stride`, with x running fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Region {
    /// The first tile.
    pub origin: [i32; 2],
    /// The number of samples along each axis.
    pub size: [u32; 2],
    /// The distance between samples: 1, the default, for every tile, and more for a distant view.
    pub stride: u32,
}

impl Region {
    /// Every tile of a rectangle.
    #[must_use]
    pub const fn new(origin: [i32; 2], size: [u32; 2]) -> Self {
        Self { origin, size, stride: 1 }
    }

    /// Sets [`stride`](Self::stride).
    #[must_use]
    pub const fn with_stride(self, stride: u32) -> Self {
        Self { stride, ..self }
    }

    /// The number of samples.
    #[must_use]
    pub const fn count(&self) -> u64 {
        self.size[0] as u64 * self.size[1] as u64
    }

    /// The tile of each sample, row by row. Those beyond the limits of an `i32` are left out.
    pub fn places(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let Self { origin, size, stride } = *self;
        let along = move |axis: usize| {
            (0..size[axis]).map_while(move |n| origin[axis].checked_add_unsigned(n.checked_mul(stride)?))
        };
        along(1).flat_map(move |y| along(0).map(move |x| [x, y]))
    }

    /// Checks the region, as every function that takes one does.
    ///
    /// # Errors
    /// Fails if the stride is 0, or a sample lies beyond the limits of an `i32`.
    pub fn check(&self) -> Result<(), TerrainError> {
        check_range("the stride", self.stride, [1.0, u32::MAX.into()])?;
        for (axis, name) in ["the region's last x", "the region's last y"].into_iter().enumerate() {
            // In `f64`, where it cannot overflow.
            let span = f64::from(self.size[axis].saturating_sub(1)) * f64::from(self.stride);
            check_range(name, f64::from(self.origin[axis]) + span, WORLD)?;
        }
        Ok(())
    }

    pub(crate) fn window(&self) -> Result<Window, TerrainError> {
        self.check()?;
        let size = self.size.map(|side| side as usize);
        Ok(Window { origin: self.origin.map(i64::from), size, stride: self.stride.into() })
    }
}

/// The same samples, to lay noise over a map.
impl From<Region> for lite_noise::Region<2> {
    fn from(region: Region) -> Self {
        Self::new(region.origin.map(i64::from), region.size).with_stride(region.stride)
    }
}
