use core::ops::Range;

use lite_noise::Noise2;

use crate::TerrainError;
use crate::error::check_range;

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

/// A region whose coordinates have room to reach past the edge of the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Window {
    pub(crate) origin: [i64; 2],
    pub(crate) size: [usize; 2],
    pub(crate) stride: i64,
}

impl Window {
    pub(crate) fn new(origin: [i64; 2], size: [usize; 2]) -> Self {
        Self { origin, size, stride: 1 }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.size[0] * self.size[1]
    }

    #[inline]
    pub(crate) fn place(&self, index: [usize; 2]) -> [i64; 2] {
        [0, 1].map(|axis| self.origin[axis] + index[axis] as i64 * self.stride)
    }

    /// The rectangle from the first sample to the last.
    pub(crate) fn bounds(&self) -> Rect {
        Rect { min: self.origin, max: self.place(self.size.map(|side| side.saturating_sub(1))) }
    }

    /// Cuts the window into parts of at most `most` samples, and gives each with the index of its first.
    pub(crate) fn parts(self, most: [usize; 2]) -> impl Iterator<Item = ([usize; 2], Self)> {
        let starts = move |axis: usize| (0..self.size[axis]).step_by(most[axis]);
        starts(1).flat_map(move |y| starts(0).map(move |x| [x, y])).map(move |start| {
            let size = [0, 1].map(|axis| most[axis].min(self.size[axis] - start[axis]));
            (start, Self { origin: self.place(start), size, ..self })
        })
    }

    /// The columns and rows whose samples lie in `rect`, if any do.
    #[inline]
    pub(crate) fn within(&self, rect: &Rect) -> Option<[Range<usize>; 2]> {
        let ranges = [0, 1].map(|axis| {
            let first_from = |place: i64| {
                let offset = (place - self.origin[axis]).max(0);
                let index = if self.stride == 1 { offset } else { (offset + self.stride - 1) / self.stride };
                index.min(self.size[axis] as i64) as usize
            };
            first_from(rect.min[axis])..first_from(rect.max[axis] + 1)
        });
        ranges.iter().all(|range| !range.is_empty()).then_some(ranges)
    }

    /// Fills the start of `out`.
    pub(crate) fn sample(&self, noise: &Noise2, out: &mut [f32]) {
        let grid = lite_noise::Region::new(self.origin, self.size.map(|side| side as u32));
        noise.fill(grid.with_stride(self.stride as u32), &mut out[..self.len()]).expect("the window was checked");
    }
}

/// A rectangle that includes both of its corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub(crate) min: [i64; 2],
    pub(crate) max: [i64; 2],
}

impl Rect {
    pub(crate) fn new(min: [i64; 2], size: [u32; 2]) -> Self {
        Self { min, max: [0, 1].map(|axis| min[axis] + i64::from(size[axis]) - 1) }
    }

    pub(crate) fn point(place: [i64; 2]) -> Self {
        Self { min: place, max: place }
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        [0, 1].map(|axis| (self.max[axis] - self.min[axis] + 1) as usize)
    }

    #[inline]
    pub(crate) fn grown(&self, by: i64) -> Self {
        Self { min: self.min.map(|at| at - by), max: self.max.map(|at| at + by) }
    }

    #[inline]
    pub(crate) fn including(&self, place: [i64; 2]) -> Self {
        Self { min: [0, 1].map(|n| self.min[n].min(place[n])), max: [0, 1].map(|n| self.max[n].max(place[n])) }
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    #[inline]
    pub(crate) fn holds(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.min[axis] && other.max[axis] <= self.max[axis])
    }

    pub(crate) fn is_in_world(&self) -> bool {
        Self { min: [i32::MIN.into(); 2], max: [i32::MAX.into(); 2] }.holds(self)
    }
}
