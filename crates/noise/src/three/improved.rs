//! Ken Perlin's improved noise, as three.js computes it.

use super::{PointError, check_finite};
use crate::compat::floor_and_index;

/// Ken Perlin's table.
const PERMUTATION: [u8; 256] = [
    151, 160, 137, 91, 90, 15, 131, 13, 201, 95, 96, 53, 194, 233, 7, 225, 140, 36, 103, 30, 69, 142, 8, 99, 37, 240,
    21, 10, 23, 190, 6, 148, 247, 120, 234, 75, 0, 26, 197, 62, 94, 252, 219, 203, 117, 35, 11, 32, 57, 177, 33, 88,
    237, 149, 56, 87, 174, 20, 125, 136, 171, 168, 68, 175, 74, 165, 71, 134, 139, 48, 27, 166, 77, 146, 158, 231, 83,
    111, 229, 122, 60, 211, 133, 230, 220, 105, 92, 41, 55, 46, 245, 40, 244, 102, 143, 54, 65, 25, 63, 161, 1, 216,
    80, 73, 209, 76, 132, 187, 208, 89, 18, 169, 200, 196, 135, 130, 116, 188, 159, 86, 164, 100, 109, 198, 173, 186,
    3, 64, 52, 217, 226, 250, 124, 123, 5, 202, 38, 147, 118, 126, 255, 82, 85, 212, 207, 206, 59, 227, 47, 16, 58, 17,
    182, 189, 28, 42, 223, 183, 170, 213, 119, 248, 152, 2, 44, 154, 163, 70, 221, 153, 101, 155, 167, 43, 172, 9, 129,
    22, 39, 253, 19, 98, 108, 110, 79, 113, 224, 232, 178, 185, 112, 104, 218, 246, 97, 228, 251, 34, 242, 193, 238,
    210, 144, 12, 191, 179, 162, 241, 81, 51, 145, 235, 249, 14, 239, 107, 49, 192, 214, 31, 181, 199, 106, 157, 184,
    84, 204, 176, 115, 121, 50, 45, 127, 4, 150, 254, 138, 236, 205, 93, 222, 114, 67, 29, 24, 72, 243, 141, 128, 195,
    78, 66, 215, 61, 156, 180,
];

/// Ken Perlin's improved noise of 2002, as three.js computes it. It has no seed, and repeats every 256 units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImprovedNoise;

impl ImprovedNoise {
    /// The value at `point`, within about `-1.0..=1.0`. It is zero wherever all three coordinates are whole.
    ///
    /// # Errors
    /// Fails if a coordinate is NaN or infinite.
    pub fn noise(&self, point: [f64; 3]) -> Result<f64, PointError> {
        check_finite(&point)?;
        let cell = point.map(floor_and_index);
        let [i, j, k] = cell.map(|(_, index)| index);
        let [x, y, z] = [0, 1, 2].map(|axis| point[axis] - cell[axis].0);

        // A corner's hash goes through the table once for each axis.
        let mix = |hash: u8, index: u8, step: u8| PERMUTATION[usize::from(hash.wrapping_add(index).wrapping_add(step))];
        let corner = |dx, dy, dz| {
            let hash = mix(mix(mix(0, i, dx), j, dy), k, dz);
            dot_gradient(hash, [x - f64::from(dx), y - f64::from(dy), z - f64::from(dz)])
        };
        // Blend the eight corners along x, then y, then z.
        let edge = |dy, dz| blend(corner(0, dy, dz), corner(1, dy, dz), x);
        let face = |dz| blend(edge(0, dz), edge(1, dz), y);
        Ok(blend(face(0), face(1), z))
    }
}

/// The dot product of `offset` with the one of a cube's twelve edge directions that `hash` picks.
fn dot_gradient(hash: u8, offset: [f64; 3]) -> f64 {
    const XY: [u8; 2] = [0, 1];
    const XZ: [u8; 2] = [0, 2];
    const YZ: [u8; 2] = [1, 2];
    const YX: [u8; 2] = [1, 0];
    // The last four repeat earlier directions, so that four bits can choose.
    const AXES: [[u8; 2]; 16] = [XY, XY, XY, XY, XZ, XZ, XZ, XZ, YZ, YZ, YZ, YZ, YX, YZ, YX, YZ];
    let [first, second] = AXES[usize::from(hash % 16)].map(|axis| offset[usize::from(axis)]);
    let sign = |bit: u8| [1.0, -1.0][usize::from((hash >> bit) & 1)];
    first * sign(0) + second * sign(1)
}

/// Eases by Perlin's quintic. `from + weight * (to - from)` would round differently.
fn blend(from: f64, to: f64, t: f64) -> f64 {
    let weight = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    (1.0 - weight) * from + weight * to
}
