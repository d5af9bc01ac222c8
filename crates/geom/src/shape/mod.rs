//! Shapes that are checked once, when they are made, so that no test between them can fail.

mod aabb;
mod affine;
mod capsule;
mod obb;
mod obb_fit;
mod plane;
mod ray;
mod sphere;
mod triangle;

use core::fmt;

pub use aabb::Aabb;
pub(crate) use affine::Affine;
pub use capsule::Capsule;
pub use obb::Obb;
pub use plane::Plane;
pub use ray::Ray;
pub use sphere::Sphere;
pub use triangle::Triangle;
pub(crate) use triangle::{Corners, face_normal, is_over_face};

use crate::vector::Vec3;

/// The largest coordinate, radius or half size that is accepted, of either sign.
///
/// Products of four lengths then fit in an `f32`. Neighbouring `f32` values are 8 apart at this size.
pub const MAX_COORDINATE: f32 = 1e8;

/// Why a shape or a query was refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShapeError {
    /// A coordinate is NaN or beyond [`MAX_COORDINATE`].
    Coordinate {
        /// The argument that holds it.
        name: &'static str,
        /// The coordinate.
        value: f32,
    },
    /// A radius, half size or distance is negative, NaN or too large.
    Distance {
        /// The argument that holds it.
        name: &'static str,
        /// The length.
        value: f32,
    },
    /// A direction or a normal is zero or not finite.
    Direction {
        /// The argument that holds it.
        name: &'static str,
    },
    /// The axes of an oriented box are not unit vectors at right angles, to within 0.001.
    Rotation,
    /// A matrix is not finite, or its last row is not 0, 0, 0, 1.
    Matrix,
    /// An empty box has no oriented box.
    EmptyBox,
    /// There are no points to fit a box to.
    NoPoints,
    /// A point of a list has a coordinate that is NaN or beyond [`MAX_COORDINATE`].
    Point {
        /// Its place in the list.
        index: usize,
    },
    /// The rotation of a [`Transform`](crate::Transform) is zero or not finite.
    Quaternion,
    /// A scale of a [`Transform`](crate::Transform) is NaN, or its size is outside 1e-6 to 1e6.
    Scale {
        /// The scale.
        value: f32,
    },
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Coordinate { name, value } => write!(f, "the {name} holds {value:?}; keep coordinates within ±1e8"),
            Self::Distance { name, value } => write!(f, "the {name} is {value:?}; give a length from 0 to 1e8"),
            Self::Direction { name } => write!(f, "the {name} is zero or not finite; give it a finite length"),
            Self::Rotation => f.write_str("the axes are not unit vectors at right angles; put scale in the half size"),
            Self::Matrix => f.write_str("the matrix is not affine; give finite columns that end in 0, 0, 0 and 1"),
            Self::EmptyBox => f.write_str("the box is empty; give a minimum that is nowhere above the maximum"),
            Self::NoPoints => f.write_str("there are no points to fit; give at least one"),
            Self::Point { index } => write!(f, "point {index} is NaN or beyond ±1e8; repair or remove it"),
            Self::Quaternion => f.write_str("the rotation is zero or not finite; give a unit quaternion as x, y, z, w"),
            Self::Scale { value } => write!(f, "a scale is {value:?}; give one from 1e-6 to 1e6, of either sign"),
        }
    }
}

impl core::error::Error for ShapeError {}

#[inline]
pub(crate) fn is_in_range(point: &[f32; 3]) -> bool {
    point.iter().all(|value| value.abs() <= MAX_COORDINATE)
}

#[inline]
pub(crate) fn check_point(name: &'static str, point: [f32; 3]) -> Result<[f32; 3], ShapeError> {
    match point.into_iter().find(|value| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(value)) {
        Some(value) => Err(ShapeError::Coordinate { name, value }),
        None => Ok(point),
    }
}

/// A place in the world, which is `f64` so that it is exact far out.
#[inline]
pub(crate) fn check_position(name: &'static str, position: [f64; 3]) -> Result<Vec3, ShapeError> {
    check_point(name, position.map(|value| value as f32)).map(|_| Vec3(position))
}

#[inline]
pub(crate) fn check_length(name: &'static str, value: f32) -> Result<f32, ShapeError> {
    if (0.0..=MAX_COORDINATE).contains(&value) { Ok(value) } else { Err(ShapeError::Distance { name, value }) }
}

/// A limit on a search, which may be infinite.
#[inline]
pub(crate) fn check_max_distance(value: f32) -> Result<f32, ShapeError> {
    if value >= 0.0 { Ok(value) } else { Err(ShapeError::Distance { name: "maximum distance", value }) }
}

#[inline]
pub(crate) fn unit_direction(name: &'static str, direction: [f32; 3]) -> Result<Vec3, ShapeError> {
    let finite = direction.iter().all(|value| value.is_finite());
    Vec3::from(direction).try_normalize().filter(|_| finite).ok_or(ShapeError::Direction { name })
}
