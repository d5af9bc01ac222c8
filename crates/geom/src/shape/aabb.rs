//! Boxes along the world's axes.

use super::{ShapeError, Triangle, check_point};
use crate::vector::Vec3;

/// A box along the world's axes: three.js's `Box3`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub(crate) min: [f32; 3],
    pub(crate) max: [f32; 3],
}

impl Aabb {
    /// The box that holds nothing and meets nothing.
    pub const EMPTY: Self = Self { min: [f32::INFINITY; 3], max: [f32::NEG_INFINITY; 3] };

    /// The box between two corners. It is empty if `min` is above `max` on any axis.
    ///
    /// # Errors
    /// Fails if a coordinate is out of range.
    pub fn new(min: [f32; 3], max: [f32; 3]) -> Result<Self, ShapeError> {
        Ok(Self { min: check_point("minimum", min)?, max: check_point("maximum", max)? })
    }

    /// The lowest corner.
    #[must_use]
    pub const fn min(&self) -> [f32; 3] {
        self.min
    }

    /// The highest corner.
    #[must_use]
    pub const fn max(&self) -> [f32; 3] {
        self.max
    }

    /// Whether the box holds no point.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        (0..3).any(|axis| self.min[axis] > self.max[axis])
    }

    /// Whether the triangle meets or touches the box, by the 13 separating axes of Akenine-Möller.
    #[must_use]
    pub fn intersects_triangle(&self, triangle: &Triangle) -> bool {
        if self.is_empty() {
            return false;
        }
        let (center, half) = self.center_and_half_size();
        let [a, b, c] = triangle.widen().map(|corner| corner - center);
        let edges = [b - a, c - b, a - c];
        let overlaps_along = |axis: Vec3| {
            let reach = half.dot(axis.abs());
            let along = [a.dot(axis), b.dot(axis), c.dot(axis)];
            along.iter().any(|&place| place <= reach) && along.iter().any(|&place| place >= -reach)
        };
        // The box's three faces, the triangle's face, and the nine pairs of edges.
        Vec3::AXES.into_iter().all(overlaps_along)
            && overlaps_along(edges[0].cross(edges[1]))
            && edges.iter().all(|edge| Vec3::AXES.iter().all(|axis| overlaps_along(axis.cross(*edge))))
    }

    pub(crate) fn center_and_half_size(&self) -> (Vec3, Vec3) {
        let min = Vec3::from(self.min);
        let max = Vec3::from(self.max);
        ((min + max) * 0.5, (max - min) * 0.5)
    }
}
