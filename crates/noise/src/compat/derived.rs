//! What the original builds from its simplex noise: loops, tiles, curl and a warp.

use super::trig::sin_cos;
use super::{CompatError, Noise, Octaves};

/// Half the distance over which a curl takes its differences, and one over that distance.
const STEP: f64 = 0.0001;
const PER_SPAN: f64 = 5000.0;
/// The x, y and z of a 3D curl's potential are one noise, shifted by these along every axis. Adding -0.0 changes no
/// number, not even a zero's sign.
const POTENTIAL_SHIFTS: [f64; 3] = [-0.0, 100.0, 200.0];
/// Likewise, the x and y of a warp are one noise, shifted by these.
const WARP_SHIFTS: [[f64; 2]; 2] = [[5.2, 1.3], [1.7, 9.2]];

impl Noise {
    /// Noise along a circle of `radius`, which closes smoothly as `angle` runs from 0 to 2π. The original's default
    /// radius is 1.
    #[must_use]
    pub fn noise_loop(&self, angle: f64, radius: f64) -> f64 {
        let (sin, cos) = sin_cos(angle % core::f64::consts::TAU);
        self.simplex2([cos * radius, sin * radius])
    }

    /// Noise whose opposite edges match, for a point between the origin and `period`. The point is not wrapped.
    ///
    /// # Errors
    /// Fails unless both periods, and their product, are finite and positive.
    pub fn tileable2(&self, [x, y]: [f64; 2], period: [f64; 2]) -> Result<f64, CompatError> {
        if !is_tile(period) {
            return Err(CompatError::Period);
        }
        let mut sum = -0.0;
        // The two bits of `copy` say whether it is the far one along x and along y.
        for copy in 0..4 {
            let (shift_x, weight_x) = tile_copy(x, period[0], copy & 1);
            let (shift_y, weight_y) = tile_copy(y, period[1], copy & 2);
            sum += self.simplex2([x - shift_x, y - shift_y]) * weight_x * weight_y;
        }
        Ok(sum / (period[0] * period[1]))
    }

    /// A flow without sources or sinks (Bridson's curl noise), from finite differences. Its mean length is about 3.4.
    #[must_use]
    pub fn curl2(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let along_x = (self.simplex2([x + STEP, y]) - self.simplex2([x - STEP, y])) * PER_SPAN;
        let along_y = (self.simplex2([x, y + STEP]) - self.simplex2([x, y - STEP])) * PER_SPAN;
        [along_y, -along_x]
    }

    /// The same in 3D, with a mean length of about 3.8. It has spikes where [`simplex3`](Self::simplex3) jumps.
    #[must_use]
    pub fn curl3(&self, point: [f64; 3]) -> [f64; 3] {
        let slope = |shift, axis| self.slope3(point, shift, axis);
        let [of_x, of_y, of_z] = POTENTIAL_SHIFTS;
        [slope(of_z, 1) - slope(of_y, 2), slope(of_x, 2) - slope(of_z, 0), slope(of_y, 0) - slope(of_x, 1)]
    }

    /// The point pushed aside by up to `strength` (Inigo Quilez's domain warp). Sample any noise at the result.
    #[must_use]
    pub fn warp2(&self, [x, y]: [f64; 2], strength: f64) -> [f64; 2] {
        let octaves = Octaves::default();
        let [for_x, for_y] = WARP_SHIFTS;
        let push_x = self.fbm2([x + for_x[0], y + for_x[1]], octaves);
        let push_y = self.fbm2([x + for_y[0], y + for_y[1]], octaves);
        [x + strength * push_x, y + strength * push_y]
    }

    fn slope3(&self, [x, y, z]: [f64; 3], shift: f64, axis: usize) -> f64 {
        let mut ahead = [x + shift, y + shift, z + shift];
        let mut behind = ahead;
        // The remainder spares the code of a bounds check.
        ahead[axis % 3] += STEP;
        behind[axis % 3] -= STEP;
        (self.simplex3(ahead) - self.simplex3(behind)) * PER_SPAN
    }
}

/// A tile blends copies of the noise one period apart. Gives the shift and the weight of the near (0) or far copy.
#[inline]
pub(super) fn tile_copy(place: f64, period: f64, copy: u8) -> (f64, f64) {
    if copy == 0 { (0.0, period - place) } else { (period, place) }
}

/// Whether both sides and the area are positive and finite.
pub(super) fn is_tile([width, height]: [f64; 2]) -> bool {
    // A product with 0 is 0 only for a finite number. This is smaller on wasm than `is_finite`.
    width > 0.0 && width * height > 0.0 && (width * height) * 0.0 == 0.0
}
