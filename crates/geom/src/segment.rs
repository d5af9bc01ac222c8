//! Line segments, and the nearest points on them.

use crate::shape::{Capsule, Corners};
use crate::vector::Vec3;

/// The axis of a capsule, or a point if the ends coincide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub(crate) start: Vec3,
    pub(crate) end: Vec3,
}

impl Segment {
    pub(crate) fn axis_of(capsule: &Capsule) -> Self {
        Self { start: capsule.start().into(), end: capsule.end().into() }
    }

    pub(crate) fn moved(&self, offset: Vec3) -> Self {
        Self { start: self.start + offset, end: self.end + offset }
    }

    pub(crate) fn span(&self) -> Vec3 {
        self.end - self.start
    }

    pub(crate) fn magnitude(&self) -> f64 {
        self.start.abs().max(self.end.abs()).magnitude()
    }

    #[inline]
    pub(crate) fn nearest_to(&self, point: Vec3) -> Vec3 {
        let span = self.span();
        let along = (point - self.start).dot(span);
        let length_squared = span.length_squared();
        if along <= 0.0 {
            self.start
        } else if along >= length_squared {
            self.end
        } else {
            self.start + span * (along / length_squared)
        }
    }

    /// The nearest pair of points, ours first.
    #[inline]
    pub(crate) fn nearest_pair(&self, other: &Self) -> (Vec3, Vec3) {
        // Cross products stay accurate for nearly parallel lines, where the usual dot products cancel.
        let across = self.span().cross(other.span());
        let along = (other.start - self.start).cross(other.span()).dot(across);
        let scale = across.length_squared();
        // Parallel lines are equally near all along, so any start will do.
        let fraction = if scale > 0.0 { (along / scale).clamp(0.0, 1.0) } else { 0.0 };
        // That is our nearest point to their whole line. Projecting there and back corrects it for the segments' ends.
        let theirs = other.nearest_to(self.start + self.span() * fraction);
        (self.nearest_to(theirs), theirs)
    }
}

/// A triangle's sides, in the order of its corners.
#[inline]
pub(crate) fn edges(&[a, b, c]: &Corners) -> [Segment; 3] {
    [Segment { start: a, end: b }, Segment { start: b, end: c }, Segment { start: c, end: a }]
}
