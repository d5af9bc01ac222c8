//! Transforms, as users give them.

use super::ShapeError;
use crate::vector::Vec3;

/// How far the last row may be from 0, 0, 0, 1.
const LAST_ROW_TOLERANCE: f32 = 1e-5;

/// A checked column-major 4 x 4 matrix.
#[derive(Clone, Copy)]
pub(crate) struct Affine {
    columns: [Vec3; 3],
    translation: Vec3,
}

impl Affine {
    pub(crate) fn new(matrix: &[[f32; 4]; 4]) -> Result<Self, ShapeError> {
        // An inverted matrix has a last row that is right only to within rounding.
        let is_affine = matrix
            .iter()
            .zip([0.0, 0.0, 0.0, 1.0])
            .all(|(column, last)| (column[3] - last).abs() <= LAST_ROW_TOLERANCE);
        if !is_affine || !matrix.as_flattened().iter().all(|value| value.is_finite()) {
            return Err(ShapeError::Matrix);
        }
        let [x, y, z, translation] = matrix.map(|[x, y, z, _]| Vec3::from([x, y, z]));
        Ok(Self { columns: [x, y, z], translation })
    }

    pub(crate) fn vector(&self, vector: Vec3) -> Vec3 {
        vector.combine(&self.columns)
    }

    pub(crate) fn point(&self, point: Vec3) -> Vec3 {
        self.vector(point) + self.translation
    }

    /// The transform that applies `inner` first.
    pub(crate) fn after(&self, inner: &Self) -> Self {
        Self { columns: inner.columns.map(|column| self.vector(column)), translation: self.point(inner.translation) }
    }
}
