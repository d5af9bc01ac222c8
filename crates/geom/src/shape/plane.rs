use super::{ShapeError, check_point, unit_direction};
use crate::vector::{Vec3, narrow};

/// The points `p` where `normal · p + constant = 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    normal: [f32; 3],
    constant: f32,
}

impl Plane {
    /// A plane. Both arguments are divided by the normal's length, which leaves the plane where it is.
    ///
    /// # Errors
    /// Fails if the normal is zero or not finite, or the plane's distance from the origin is out of range.
    pub fn new(normal: [f32; 3], constant: f32) -> Result<Self, ShapeError> {
        let unit = unit_direction("normal", normal)?;
        let constant = narrow(f64::from(constant) / Vec3::from(normal).length());
        check_point("constant", [constant; 3])?;
        Ok(Self { normal: unit.narrow(), constant })
    }

    /// The unit normal.
    #[must_use]
    pub const fn normal(&self) -> [f32; 3] {
        self.normal
    }

    /// The height of the origin above the plane.
    #[must_use]
    pub const fn constant(&self) -> f32 {
        self.constant
    }
}
