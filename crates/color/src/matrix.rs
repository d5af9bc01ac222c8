//! 3 x 3 matrices as arrays of columns.

pub(crate) type Matrix = [[f64; 3]; 3];

pub(crate) const fn from_rows([x, y, z]: Matrix) -> Matrix {
    [[x[0], y[0], z[0]], [x[1], y[1], z[1]], [x[2], y[2], z[2]]]
}

pub(crate) fn apply([x, y, z]: &Matrix, vector: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|row| x[row] * vector[0] + y[row] * vector[1] + z[row] * vector[2])
}

pub(crate) fn product(left: &Matrix, right: &Matrix) -> Matrix {
    right.map(|column| apply(left, column))
}

pub(crate) fn widen(vector: [f32; 3]) -> [f64; 3] {
    vector.map(f64::from)
}

/// Rounds to `f32`. Every NaN becomes the same one, since machines disagree on the sign of a NaN that they make.
pub(crate) fn narrow(vector: [f64; 3]) -> [f32; 3] {
    vector.map(|value| if value.is_nan() { f32::NAN } else { value as f32 })
}
