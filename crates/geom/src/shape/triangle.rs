use super::{ShapeError, check_point};
use crate::vector::Vec3;

/// Three corners. Seen from the front they run anticlockwise. The area may be zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle(pub(crate) [[f32; 3]; 3]);

impl Triangle {
    /// A triangle.
    ///
    /// # Errors
    /// Fails if a coordinate is out of range.
    pub fn new([a, b, c]: [[f32; 3]; 3]) -> Result<Self, ShapeError> {
        Ok(Self([check_point("first corner", a)?, check_point("second corner", b)?, check_point("third corner", c)?]))
    }

    /// The corners, in the order given.
    #[must_use]
    pub const fn corners(&self) -> [[f32; 3]; 3] {
        self.0
    }

    /// The unit normal of the front, or zero if there is no area.
    #[must_use]
    pub fn normal(&self) -> [f32; 3] {
        face_normal(&self.widen()).normalize_or_zero().narrow()
    }

    #[inline]
    pub(crate) fn widen(&self) -> Corners {
        [self.0[0].into(), self.0[1].into(), self.0[2].into()]
    }
}

/// A triangle in `f64`.
pub(crate) type Corners = [Vec3; 3];

/// The normal whose length is twice the area.
#[inline]
pub(crate) fn face_normal([a, b, c]: &Corners) -> Vec3 {
    (*b - *a).cross(*c - *a)
}

/// Whether `point` projects along the face's `normal` into the triangle, border included.
#[inline]
pub(crate) fn is_over_face(&[a, b, c]: &Corners, normal: Vec3, point: Vec3) -> bool {
    let is_inside = |from: Vec3, to: Vec3| (to - from).cross(point - from).dot(normal) >= 0.0;
    // Each edge's answer is hard to predict, so `&` makes one branch of all three.
    normal != Vec3::ZERO && (is_inside(a, b) & is_inside(b, c) & is_inside(c, a))
}
