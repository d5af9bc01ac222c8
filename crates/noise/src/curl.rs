//! Flows without divergence, made from the gradients of a noise.

use core::array::from_fn;

use crate::batch::{Points, Sums};
use crate::block::BLOCK;
use crate::error::check_length;
use crate::noise::widen;
use crate::{Coordinate, Noise, NoiseError};

impl Noise<2> {
    /// A flow along the contours of the noise (Robert Bridson's curl noise). Where the
    /// [gradient](Self::sample_with_gradient) is analytic it has no divergence, so particles neither gather nor thin.
    ///
    /// Its speed is in proportion to the frequency.
    ///
    /// ```
    /// let noise = lite_noise::Noise2::new(7, Default::default())?;
    /// let particle = [10.0, 20.0];
    /// let [speed_x, speed_y] = noise.curl(particle);
    /// let moved = [particle[0] + speed_x, particle[1] + speed_y];
    /// assert!((noise.sample(moved) - noise.sample(particle)).abs() < 1e-5); // it stays on its contour
    /// # Ok::<(), lite_noise::NoiseError>(())
    /// ```
    #[must_use]
    pub fn curl<T: Coordinate>(&self, point: [T; 2]) -> [f32; 2] {
        curl_2d([self.gradient_at(0, &widen(point)).1])
    }

    /// The curl at each point, with the same bits.
    ///
    /// # Errors
    /// Fails if the lengths differ. `out` is then untouched.
    pub fn curl_slice<T: Coordinate>(&self, points: &[[T; 2]], out: &mut [[f32; 2]]) -> Result<(), NoiseError> {
        self.write_curls(points, curl_2d, out)
    }
}

impl Noise<3> {
    /// The curl of three unrelated fields with these options: a flow as in 2D, without divergence.
    #[must_use]
    pub fn curl<T: Coordinate>(&self, point: [T; 3]) -> [f32; 3] {
        curl_3d(from_fn(|component| self.gradient_at(component, &widen(point)).1))
    }

    /// The curl at each point, with the same bits.
    ///
    /// # Errors
    /// Fails if the lengths differ. `out` is then untouched.
    pub fn curl_slice<T: Coordinate>(&self, points: &[[T; 3]], out: &mut [[f32; 3]]) -> Result<(), NoiseError> {
        self.write_curls(points, curl_3d, out)
    }
}

impl<const D: usize> Noise<D> {
    /// At each point, writes `curl` of the gradients of the noise's first components.
    fn write_curls<T: Coordinate, const COMPONENTS: usize>(
        &self,
        points: &[[T; D]],
        curl: impl Fn([[f32; D]; COMPONENTS]) -> [f32; D],
        out: &mut [[f32; D]],
    ) -> Result<(), NoiseError> {
        check_length(points.len() as u64, out.len())?;
        let mut block = Points::default();
        let mut sums = Sums::default();
        for (points, out) in points.chunks(BLOCK).zip(out.chunks_mut(BLOCK)) {
            block.load(points);
            let slopes: [_; COMPONENTS] = from_fn(|component| {
                self.gradients_at(component, &block, &mut sums);
                sums.slopes
            });
            // Counting up to `BLOCK` spares the bounds checks.
            for (n, flow) in (0..BLOCK).zip(out) {
                *flow = curl(from_fn(|component| from_fn(|axis| slopes[component][axis].0[n])));
            }
        }
        Ok(())
    }
}

/// The gradient of a scalar potential, turned by a right angle.
fn curl_2d([[x, y]]: [[f32; 2]; 1]) -> [f32; 2] {
    [y, -x]
}

/// The curl of a vector potential, from the gradients of its x, y and z.
fn curl_3d([of_x, of_y, of_z]: [[f32; 3]; 3]) -> [f32; 3] {
    [of_z[1] - of_y[2], of_x[2] - of_z[0], of_y[0] - of_x[1]]
}
