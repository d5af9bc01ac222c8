use super::{ShapeError, check_length, check_point};

/// A ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    center: [f32; 3],
    radius: f32,
}

impl Sphere {
    /// A sphere, which may have a radius of zero.
    ///
    /// # Errors
    /// Fails if the radius is negative, or a number is out of range.
    #[inline]
    pub fn new(center: [f32; 3], radius: f32) -> Result<Self, ShapeError> {
        Ok(Self { center: check_point("center", center)?, radius: check_length("radius", radius)? })
    }

    /// The middle.
    #[must_use]
    pub const fn center(&self) -> [f32; 3] {
        self.center
    }

    /// The distance from the middle to the surface.
    #[must_use]
    pub const fn radius(&self) -> f32 {
        self.radius
    }
}
