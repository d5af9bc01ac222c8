//! Simplex noise in two, three and four dimensions, as three.js computes it.

use core::array::from_fn;

use super::{PointError, SeededRandom, check_finite};
use crate::compat::floor_and_index;

const SQRT_3: f64 = 1.732_050_807_568_877_2;
const SQRT_5: f64 = 2.236_067_977_499_79;

/// What differs between two, three and four dimensions.
struct Lattice {
    skew: f64,
    unskew: f64,
    /// Of the distance at which a corner has faded out.
    radius_squared: f64,
    /// What brings the sum into about `-1.0..=1.0`.
    scale: f64,
    /// Of two axes with equal offsets, whether the earlier is stepped along first.
    tie_to_earlier: bool,
}

const PLANE: Lattice = Lattice {
    skew: 0.5 * (SQRT_3 - 1.0),
    unskew: (3.0 - SQRT_3) / 6.0,
    radius_squared: 0.5,
    scale: 70.0,
    tie_to_earlier: false,
};
const SPACE: Lattice =
    Lattice { skew: 1.0 / 3.0, unskew: 1.0 / 6.0, radius_squared: 0.6, scale: 32.0, tie_to_earlier: true };
const HYPERSPACE: Lattice = Lattice {
    skew: (SQRT_5 - 1.0) / 4.0,
    unskew: (5.0 - SQRT_5) / 20.0,
    radius_squared: 0.6,
    scale: 27.0,
    tie_to_earlier: false,
};

/// The midpoints of a cube's edges. Two dimensions take x and y of the same twelve.
const GRADIENTS_3: [[i8; 3]; 12] = [
    [1, 1, 0],
    [-1, 1, 0],
    [1, -1, 0],
    [-1, -1, 0],
    [1, 0, 1],
    [-1, 0, 1],
    [1, 0, -1],
    [-1, 0, -1],
    [0, 1, 1],
    [0, -1, 1],
    [0, 1, -1],
    [0, -1, -1],
];

/// The midpoints of a tesseract's edges: eight sign patterns for each axis that is zero.
const GRADIENTS_4: [[i8; 4]; 32] = {
    let mut table = [[0; 4]; 32];
    let mut step = 0;
    while step < 32 * 3 {
        let index = step / 3;
        let zero_axis = index / 8;
        // The low three bits of the index are the signs of the other three axes, highest bit first.
        let nth = step % 3;
        let axis = if nth < zero_axis { nth } else { nth + 1 };
        table[index][axis] = if ((index >> (2 - nth)) & 1) == 0 { 1 } else { -1 };
        step += 1;
    }
    table
};

/// Ken Perlin's simplex noise in Stefan Gustavson's form, as three.js computes it. Values lie within about `-1.0..=1.0`.
///
/// As in three.js, the 3D and 4D noises jump by up to about 0.006 at the borders of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SimplexNoise {
    permutation: [u8; 512],
}

impl SimplexNoise {
    /// Takes 256 draws from `random`, which choose the field.
    #[must_use]
    pub fn new(random: &mut SeededRandom) -> Self {
        let draws: [u8; 256] = from_fn(|_| (random.next_u32() >> 24) as u8);
        Self { permutation: from_fn(|index| draws[index % 256]) }
    }

    /// three.js's `perm`: the 256 draws, twice. Despite the name they are not shuffled, so values repeat.
    #[must_use]
    pub const fn permutation(&self) -> &[u8; 512] {
        &self.permutation
    }

    /// The value at a point of the plane.
    ///
    /// # Errors
    /// Fails if a coordinate is not finite, or their sum overflows.
    pub fn noise2(&self, point: [f64; 2]) -> Result<f64, PointError> {
        self.sample(&PLANE, &GRADIENTS_3, point)
    }

    /// The value at a point in three dimensions.
    ///
    /// # Errors
    /// As [`noise2`](Self::noise2).
    pub fn noise3(&self, point: [f64; 3]) -> Result<f64, PointError> {
        self.sample(&SPACE, &GRADIENTS_3, point)
    }

    /// The value at a point in four dimensions.
    ///
    /// # Errors
    /// As [`noise2`](Self::noise2).
    pub fn noise4(&self, point: [f64; 4]) -> Result<f64, PointError> {
        self.sample(&HYPERSPACE, &GRADIENTS_4, point)
    }

    #[inline(always)]
    fn sample<const D: usize, const G: usize>(
        &self,
        lattice: &Lattice,
        gradients: &[[i8; G]],
        point: [f64; D],
    ) -> Result<f64, PointError> {
        check_finite(&point)?;

        // 1. Skewed, the simplices form cubes. Find the point's cube, and its offset from that cube's first corner.
        let skew = sum(point) * lattice.skew;
        let located = point.map(|coordinate| floor_and_index(coordinate + skew));
        let cell = located.map(|(floor, _)| floor);
        let indices = located.map(|(_, index)| index);
        let unskew = sum(cell) * lattice.unskew;
        if !unskew.is_finite() {
            return Err(PointError::Overflow);
        }
        let offset: [f64; D] = from_fn(|axis| point[axis] - (cell[axis] - unskew));

        // 2. The walk from the cell's first corner to its last takes the axes by falling offset.
        let mut axes_ahead = [0; D];
        for later in 1..D {
            for earlier in 0..later {
                let a = offset[earlier];
                let b = offset[later];
                let earlier_wins = a > b || (lattice.tie_to_earlier && a == b);
                axes_ahead[later] += usize::from(earlier_wins);
                axes_ahead[earlier] += usize::from(!earlier_wins);
            }
        }

        // 3. Sum the corners of that walk.
        let corner = |nth: usize| {
            let step = axes_ahead.map(|ahead| u8::from(ahead < nth));
            let moved = |axis: usize| offset[axis] - f64::from(step[axis]) + nth as f64 * lattice.unskew;
            // Adding 0.0 at the first corner would lose the sign of a zero.
            let offset = if nth == 0 { offset } else { from_fn(moved) };
            let hash = (0..D).rev().fold(0, |hash, axis| {
                usize::from(self.permutation[hash + usize::from(indices[axis]) + usize::from(step[axis])])
            });
            let gradient = gradients[hash % gradients.len()];
            let ramp = sum::<D>(from_fn(|axis| f64::from(gradient[axis]) * offset[axis]));
            let falloff = offset.iter().fold(lattice.radius_squared, |left, along| left - along * along);
            if falloff < 0.0 { 0.0 } else { falloff * falloff * (falloff * falloff) * ramp }
        };
        Ok(lattice.scale * (0..=D).map(corner).fold(-0.0, |total, value| total + value))
    }
}

/// Adds from left to right. Only a start of -0 leaves the sign of every zero as it is.
fn sum<const D: usize>(terms: [f64; D]) -> f64 {
    terms.iter().fold(-0.0, |total, term| total + term)
}
