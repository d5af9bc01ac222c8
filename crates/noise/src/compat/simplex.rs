//! Ken Perlin's simplex noise in Stefan Gustavson's formulation, over a table shuffled by Tommy Ettinger's Mulberry32.

const SQRT_3: f64 = 1.732_050_807_568_877_2;
pub(super) const SKEW_2: f64 = 0.5 * (SQRT_3 - 1.0);
pub(super) const UNSKEW_2: f64 = (3.0 - SQRT_3) / 6.0;

/// The midpoints of a cube's edges.
#[rustfmt::skip]
pub(super) const GRADIENTS: [[i8; 3]; 12] = [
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
        let mut state = seed;
        while n > 1 {
            state = state.wrapping_add(0x6D2B_79F5);
            let b = (state ^ state >> 15).wrapping_mul(state | 1);
            let c = b ^ b.wrapping_add((b ^ b >> 7).wrapping_mul(b | 61));
            let pick = (((c ^ c >> 14) as u64 * n as u64) >> 32) as u8;
            n -= 1;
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
        let skew = (x + y) * SKEW_2;
        let ((cx, i), (cy, j)) = (cell(x + skew), cell(y + skew));
        let unskew = (cx + cy) * UNSKEW_2;
        let (dx, dy) = (x - (cx - unskew), y - (cy - unskew));
        let x_first = u8::from(dx > dy);

        let mut sum = -0.0;
        for m in 0..3_u8 {
            let (ox, oy) = ((m + x_first) >> 1, (m + 1 - x_first) >> 1);
            let (ex, ey) = (corner_offset(dx, ox, m, UNSKEW_2), corner_offset(dy, oy, m, UNSKEW_2));
            let [gx, gy, _] = GRADIENTS[usize::from(self.hash(i, ox, self.hash(j, oy, 0)) % 12)];
            sum += falloff(0.5 - ex * ex - ey * ey, f64::from(gx) * ex + f64::from(gy) * ey);
        }
        70.0 * sum
    }

    /// 3D simplex noise, within about `-1.0..=1.0`.
    #[must_use]
    pub fn simplex3(&self, [x, y, z]: [f64; 3]) -> f64 {
        const UNSKEW: f64 = 1.0 / 6.0;
        let skew = (x + y + z) * (1.0 / 3.0);
        let ((cx, i), (cy, j), (cz, k)) = (cell(x + skew), cell(y + skew), cell(z + skew));
        let unskew = (cx + cy + cz) * UNSKEW;
        let (dx, dy, dz) = (x - (cx - unskew), y - (cy - unskew), z - (cz - unskew));
        let (y_over_x, z_over_x, z_over_y) = (u8::from(dy > dx), u8::from(dz > dx), u8::from(dz > dy));
        let rank = [y_over_x + z_over_x, 1 - y_over_x + z_over_y, 2 - z_over_x - z_over_y];

        let mut sum = -0.0;
        for m in 0..4_u8 {
            let (ox, oy, oz) = (u8::from(rank[0] < m), u8::from(rank[1] < m), u8::from(rank[2] < m));
            let ex = corner_offset(dx, ox, m, UNSKEW);
            let ey = corner_offset(dy, oy, m, UNSKEW);
            let ez = corner_offset(dz, oz, m, UNSKEW);
            let [gx, gy, gz] = GRADIENTS[usize::from(self.hash(i, ox, self.hash(j, oy, self.hash(k, oz, 0))) % 12)];
            let slope = f64::from(gx) * ex + f64::from(gy) * ey + f64::from(gz) * ez;
            sum += falloff(0.6 - ex * ex - ey * ey - ez * ez, slope);
        }
        32.0 * sum
    }

    #[inline(always)]
    pub(super) fn hash(&self, index: u8, step: u8, inner: u8) -> u8 {
        self.table[usize::from(index.wrapping_add(step).wrapping_add(inner))]
    }
}

/// The floor of `x`, and that floor modulo 256.
#[inline]
pub(crate) fn cell(x: f64) -> (f64, u8) {
    // From here up every f64 is a multiple of 256.
    const COARSE: f64 = (1_u64 << 60) as f64;
    if x.abs() < COARSE {
        let whole = x as i64;
        let floor = whole - i64::from(whole as f64 > x);
        ((floor as f64).copysign(x), floor as u8)
    } else {
        (x, 0)
    }
}

#[inline(always)]
fn corner_offset(offset: f64, step: u8, corner: u8, unskew: f64) -> f64 {
    // Adding 0.0 would lose the sign of a zero, which the original keeps.
    if corner == 0 { offset } else { (offset - f64::from(step)) + f64::from(corner) * unskew }
}

#[inline(always)]
fn falloff(reach: f64, slope: f64) -> f64 {
    if reach > 0.0 { ((reach * reach) * (reach * reach)) * slope } else { 0.0 }
}
