//! Rectangles of tiles, or of any other whole units.

use crate::math::per_axis;

/// A rectangle that includes both of its corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub(crate) min: [i64; 2],
    pub(crate) max: [i64; 2],
}

impl Rect {
    pub(crate) fn new(min: [i64; 2], size: [u32; 2]) -> Self {
        Self { min, max: per_axis(|axis| min[axis] + i64::from(size[axis]) - 1) }
    }

    pub(crate) fn point(place: [i64; 2]) -> Self {
        Self { min: place, max: place }
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        per_axis(|axis| (self.max[axis] - self.min[axis] + 1) as usize)
    }

    #[inline]
    pub(crate) fn grown(&self, by: i64) -> Self {
        Self { min: per_axis(|axis| self.min[axis] - by), max: per_axis(|axis| self.max[axis] + by) }
    }

    /// The same corners, in units that are `factor` times smaller.
    #[inline]
    pub(crate) fn scaled(&self, factor: i64) -> Self {
        Self { min: per_axis(|axis| self.min[axis] * factor), max: per_axis(|axis| self.max[axis] * factor) }
    }

    #[inline]
    pub(crate) fn including(&self, place: [i64; 2]) -> Self {
        Self {
            min: per_axis(|axis| self.min[axis].min(place[axis])),
            max: per_axis(|axis| self.max[axis].max(place[axis])),
        }
    }

    /// Whether the two share a point.
    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub(crate) fn holds(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.min[axis] && other.max[axis] <= self.max[axis])
    }

    pub(crate) fn is_in_world(&self) -> bool {
        Self { min: [i32::MIN.into(); 2], max: [i32::MAX.into(); 2] }.holds(self)
    }
}
