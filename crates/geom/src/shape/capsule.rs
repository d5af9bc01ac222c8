use super::{Aabb, ShapeError, Sphere, check_length, check_point};
use crate::vector::Vec3;

/// Every point within a radius of a segment, the capsule's axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    start: [f32; 3],
    end: [f32; 3],
    radius: f32,
}

impl Capsule {
    /// A capsule. The ends may coincide, and the radius may be zero.
    ///
    /// # Errors
    /// Fails if the radius is negative, or a number is out of range.
    #[inline]
    pub fn new(start: [f32; 3], end: [f32; 3], radius: f32) -> Result<Self, ShapeError> {
        Ok(Self {
            start: check_point("start", start)?,
            end: check_point("end", end)?,
            radius: check_length("radius", radius)?,
        })
    }

    /// One end of the axis.
    #[must_use]
    pub const fn start(&self) -> [f32; 3] {
        self.start
    }

    /// The other end of the axis.
    #[must_use]
    pub const fn end(&self) -> [f32; 3] {
        self.end
    }

    /// The distance from the axis to the surface.
    #[must_use]
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// The middle of the axis.
    #[must_use]
    pub fn center(&self) -> [f32; 3] {
        ((Vec3::from(self.start) + Vec3::from(self.end)) * 0.5).narrow()
    }

    /// Moves both ends by `offset`.
    ///
    /// # Errors
    /// Fails if the offset or a moved end is out of range. The capsule is then untouched.
    pub fn translate(&mut self, offset: [f32; 3]) -> Result<(), ShapeError> {
        let offset = Vec3::from(check_point("offset", offset)?);
        let moved = |point: [f32; 3]| (Vec3::from(point) + offset).narrow();
        *self = Self::new(moved(self.start), moved(self.end), self.radius)?;
        Ok(())
    }

    /// Whether the capsule's bounds overlap the box. As in three.js, a near miss at a corner counts; touching does not.
    #[must_use]
    pub fn intersects_aabb(&self, aabb: &Aabb) -> bool {
        let start = Vec3::from(self.start);
        let end = Vec3::from(self.end);
        let gap = (Vec3::from(aabb.min) - start.max(end)).max(start.min(end) - Vec3::from(aabb.max));
        !aabb.is_empty() && gap.0.iter().all(|&gap| gap < f64::from(self.radius))
    }
}

impl Default for Capsule {
    /// From the origin one unit up y, with a radius of one.
    fn default() -> Self {
        Self { start: [0.0; 3], end: [0.0, 1.0, 0.0], radius: 1.0 }
    }
}

impl From<Sphere> for Capsule {
    fn from(sphere: Sphere) -> Self {
        Self { start: sphere.center(), end: sphere.center(), radius: sphere.radius() }
    }
}
