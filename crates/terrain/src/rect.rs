//! Rectangles of tiles, or of any other whole units.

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
