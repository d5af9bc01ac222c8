//! The crate's own form of a region.

use core::ops::Range;

use lite_noise::Noise2;

use crate::math::per_axis;
use crate::rect::Rect;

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
        per_axis(|axis| self.origin[axis] + index[axis] as i64 * self.stride)
    }

    /// With some more samples on every side.
    #[cfg(feature = "edition-2")]
    pub(crate) fn with_border(self, border: usize) -> Self {
        let origin = self.origin.map(|at| at - border as i64 * self.stride);
        Self { origin, size: self.size.map(|side| side + 2 * border), ..self }
    }

    /// The rectangle from the first sample to the last.
    pub(crate) fn bounds(&self) -> Rect {
        Rect { min: self.origin, max: self.place(per_axis(|axis| self.size[axis].saturating_sub(1))) }
    }

    /// Cuts the window into parts of at most `most` samples, and gives each with the index of its first.
    pub(crate) fn parts(self, most: [usize; 2]) -> impl Iterator<Item = ([usize; 2], Self)> {
        let starts = move |axis: usize| (0..self.size[axis]).step_by(most[axis]);
        starts(1).flat_map(move |y| starts(0).map(move |x| [x, y])).map(move |start| {
            // The last part along each axis takes what is left.
            let size = per_axis(|axis| most[axis].min(self.size[axis] - start[axis]));
            (start, Self { origin: self.place(start), size, ..self })
        })
    }

    /// The columns and rows whose samples lie in `rect`, if any do.
    #[inline]
    pub(crate) fn within(&self, rect: &Rect) -> Option<[Range<usize>; 2]> {
        let ranges = per_axis(|axis| {
            // The index of the first sample at or after a place. A stride of 1 is common, and saves the division.
            let first_from = |place: i64| {
                let offset = (place - self.origin[axis]).max(0);
                let index = if self.stride == 1 { offset } else { (offset + self.stride - 1) / self.stride };
                index.min(self.size[axis] as i64) as usize
            };
            first_from(rect.min[axis])..first_from(rect.max[axis] + 1)
        });
        ranges.iter().all(|range| !range.is_empty()).then_some(ranges)
    }

    /// Where some columns of a row lie in a plane of the window.
    #[inline]
    pub(crate) fn span(&self, row: usize, columns: &Range<usize>) -> Range<usize> {
        let first = row * self.size[0];
        first + columns.start..first + columns.end
    }

    /// Writes the low bits of each sample's x and y.
    pub(crate) fn write_low_bits<const N: usize>(&self, [xs, ys]: &mut [[u32; N]; 2]) {
        let width = self.size[0];
        let rows = xs[..self.len()].chunks_mut(width).zip(ys[..self.len()].chunks_mut(width));
        for (row, (xs, ys)) in rows.enumerate() {
            let [left, y] = self.place([0, row]);
            ys.fill(y as u32);
            let mut x = left as u32;
            for out in xs {
                *out = x;
                // Only the low bits are wanted, and they wrap alike wherever the row starts.
                x = x.wrapping_add(self.stride as u32);
            }
        }
    }

    /// Fills the start of `out`.
    pub(crate) fn sample(&self, noise: &Noise2, out: &mut [f32]) {
        let grid = lite_noise::Region::new(self.origin, per_axis(|axis| self.size[axis] as u32));
        noise.fill(grid.with_stride(self.stride as u32), &mut out[..self.len()]).expect("the window was checked");
    }
}
