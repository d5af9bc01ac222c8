use super::{ShapeError, check_max_distance, check_point, unit_direction};
use crate::vector::Vec3;

/// A half line, or its first stretch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: [f32; 3],
    direction: [f32; 3],
    max_distance: f32,
}

impl Ray {
    /// An endless ray. The direction is normalised, so distances along it are in world units.
    ///
    /// # Errors
    /// Fails if the origin is out of range, or the direction is zero or not finite.
    #[inline]
    pub fn new(origin: [f32; 3], direction: [f32; 3]) -> Result<Self, ShapeError> {
        Ok(Self {
            origin: check_point("origin", origin)?,
            direction: unit_direction("direction", direction)?.narrow(),
            max_distance: f32::INFINITY,
        })
    }

    /// The same ray, blind to whatever lies beyond `max_distance`.
    ///
    /// # Errors
    /// Fails if the distance is negative or NaN.
    #[inline]
    pub fn with_max_distance(self, max_distance: f32) -> Result<Self, ShapeError> {
        Ok(Self { max_distance: check_max_distance(max_distance)?, ..self })
    }

    /// Where the ray starts.
    #[must_use]
    pub const fn origin(&self) -> [f32; 3] {
        self.origin
    }

    /// The unit direction.
    #[must_use]
    pub const fn direction(&self) -> [f32; 3] {
        self.direction
    }

    /// How far the ray reaches.
    #[must_use]
    pub const fn max_distance(&self) -> f32 {
        self.max_distance
    }

    /// The point at `distance` from the origin.
    #[inline]
    #[must_use]
    pub fn at(&self, distance: f32) -> [f32; 3] {
        (Vec3::from(self.origin) + Vec3::from(self.direction) * f64::from(distance)).narrow()
    }
}
