//! Ken Perlin's simplex noise in Stefan Gustavson's formulation, over a table shuffled by Tommy Ettinger's Mulberry32.

use crate::three::SeededRandom;

const SQRT_3: f64 = 1.732_050_807_568_877_2;
pub(super) const SKEW_2: f64 = 0.5 * (SQRT_3 - 1.0);
pub(super) const UNSKEW_2: f64 = (3.0 - SQRT_3) / 6.0;
const SKEW_3: f64 = 1.0 / 3.0;
const UNSKEW_3: f64 = 1.0 / 6.0;

/// Of the distance at which a corner has faded out. In 3D that is beyond its tetrahedra, so the noise jumps.
pub(super) const RADIUS_SQUARED_2: f64 = 0.5;
const RADIUS_SQUARED_3: f64 = 0.6;
/// What brings the sum of the corners into about `-1.0..=1.0`.
pub(super) const SCALE_2: f64 = 70.0;
const SCALE_3: f64 = 32.0;

/// The midpoints of a cube's edges.
#[rustfmt::skip]
const GRADIENTS: [[i8; 3]; 12] = [
    [1, 1, 0], [-1, 1, 0], [1, -1, 0], [-1, -1, 0],
    [1, 0, 1], [-1, 0, 1], [1, 0, -1], [-1, 0, -1],
    [0, 1, 1], [0, -1, 1], [0, 1, -1], [0, -1, -1],
];

/// A noise field that owns its permutation table, so that nothing else can change what it samples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Noise {
    pub(super) table: [u8; 256],
}

impl Default for Noise {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Noise {
    /// The field of `seed`. A negative seed of the original is `seed as u32`.
    #[must_use]
    pub const fn new(seed: u32) -> Self {
        let mut noise = Self { table: [0; 256] };
        noise.seed(seed);
        noise
    }

    /// Turns this field into that of `seed`.
    pub const fn seed(&mut self, seed: u32) {
        let mut n = 0;
        while n < 256 {
            self.table[n] = n as u8;
            n += 1;
        }
        // Fisher and Yates's shuffle, from the end.
        let mut random = SeededRandom::new(seed);
        while n > 1 {
            let pick = ((random.next_u32() as u64 * n as u64) >> u32::BITS) as u8;
            n -= 1;
            // Both are bytes, which spares the bounds checks.
            self.table.swap(n as u8 as usize, pick as usize);
        }
    }

    /// The shuffled numbers 0 to 255 that the field is made from.
    #[must_use]
    pub const fn permutation(&self) -> &[u8; 256] {
        &self.table
    }

    /// 2D simplex noise, within about `-1.0..=1.0`.
    #[must_use]
    pub fn simplex2(&self, [x, y]: [f64; 2]) -> f64 {
        // 1. Skewed, the triangles form squares. Find the point's square, and its offset from the first corner.
        let skew = (x + y) * SKEW_2;
        let (cell_x, i) = floor_and_index(x + skew);
        let (cell_y, j) = floor_and_index(y + skew);
        let unskew = (cell_x + cell_y) * UNSKEW_2;
        let dx = x - (cell_x - unskew);
        let dy = y - (cell_y - unskew);

        // 2. Walk to the opposite corner, first along the axis of the larger offset.
        let x_first = u8::from(dx > dy);
        // Only a start of -0 keeps the sign of a zero as the original has it.
        let mut sum = -0.0;
        for corner in 0..3_u8 {
            // 0, 1, 1 along the first axis, and 0, 0, 1 along the other.
            let step_x = (corner + x_first) >> 1;
            let step_y = (corner + 1 - x_first) >> 1;
            let dx = corner_offset(dx, step_x, corner, UNSKEW_2);
            let dy = corner_offset(dy, step_y, corner, UNSKEW_2);
            let [slope_x, slope_y, _] = gradient(self.hash(i, step_x, self.hash(j, step_y, 0)));
            let ramp = f64::from(slope_x) * dx + f64::from(slope_y) * dy;
            sum += contribution(RADIUS_SQUARED_2 - dx * dx - dy * dy, ramp);
        }
        SCALE_2 * sum
    }

    /// 3D simplex noise, within about `-1.0..=1.0`.
    #[must_use]
    pub fn simplex3(&self, [x, y, z]: [f64; 3]) -> f64 {
        // 1. As in 2D, with tetrahedra that form cubes.
        let skew = (x + y + z) * SKEW_3;
        let (cell_x, i) = floor_and_index(x + skew);
        let (cell_y, j) = floor_and_index(y + skew);
        let (cell_z, k) = floor_and_index(z + skew);
        let unskew = (cell_x + cell_y + cell_z) * UNSKEW_3;
        let dx = x - (cell_x - unskew);
        let dy = y - (cell_y - unskew);
        let dz = z - (cell_z - unskew);

        // 2. An axis's rank is the number of axes that the walk takes before it. The earlier axis wins a tie.
        let y_over_x = u8::from(dy > dx);
        let z_over_x = u8::from(dz > dx);
        let z_over_y = u8::from(dz > dy);
        let rank = [y_over_x + z_over_x, 1 - y_over_x + z_over_y, 2 - z_over_x - z_over_y];

        // 3. Sum the four corners of the walk.
        let mut sum = -0.0;
        for corner in 0..4_u8 {
            let step_x = u8::from(rank[0] < corner);
            let step_y = u8::from(rank[1] < corner);
            let step_z = u8::from(rank[2] < corner);
            let dx = corner_offset(dx, step_x, corner, UNSKEW_3);
            let dy = corner_offset(dy, step_y, corner, UNSKEW_3);
            let dz = corner_offset(dz, step_z, corner, UNSKEW_3);
            let hash = self.hash(i, step_x, self.hash(j, step_y, self.hash(k, step_z, 0)));
            let [slope_x, slope_y, slope_z] = gradient(hash);
            let ramp = f64::from(slope_x) * dx + f64::from(slope_y) * dy + f64::from(slope_z) * dz;
            sum += contribution(RADIUS_SQUARED_3 - dx * dx - dy * dy - dz * dz, ramp);
        }
        SCALE_3 * sum
    }

    /// Mixes one axis's coordinate, `index + step`, into the hash of the axes after it.
    #[inline(always)]
    pub(super) fn hash(&self, index: u8, step: u8, inner: u8) -> u8 {
        self.table[usize::from(index.wrapping_add(step).wrapping_add(inner))]
    }
}

/// The floor of `x`, and that floor modulo 256, which is its index in a permutation table.
#[inline]
pub(crate) fn floor_and_index(x: f64) -> (f64, u8) {
    // From here up every f64 is a multiple of 256.
    const COARSE: f64 = (1_u64 << 60) as f64;
    if x.abs() < COARSE {
        // The cast rounds towards 0, which is one too high for a negative fraction.
        let whole = x as i64;
        let floor = whole - i64::from(whole as f64 > x);
        // The floor of -0 is -0.
        ((floor as f64).copysign(x), floor as u8)
    } else {
        (x, 0)
    }
}

/// Along one axis: the offset from a later corner of the walk, given that from the first.
#[inline(always)]
fn corner_offset(offset: f64, step: u8, corner: u8, unskew: f64) -> f64 {
    // Adding 0.0 would lose the sign of a zero, which the original keeps.
    if corner == 0 { offset } else { (offset - f64::from(step)) + f64::from(corner) * unskew }
}

#[inline(always)]
pub(super) fn gradient(hash: u8) -> [i8; 3] {
    GRADIENTS[usize::from(hash % GRADIENTS.len() as u8)]
}

/// A corner's ramp, faded by its `closeness`: the squared radius less the squared distance.
#[inline(always)]
fn contribution(closeness: f64, ramp: f64) -> f64 {
    // NaN fails this test, so a point that is no number gives 0.
    if closeness > 0.0 { ((closeness * closeness) * (closeness * closeness)) * ramp } else { 0.0 }
}
