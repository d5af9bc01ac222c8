//! Gradients, and the curl that is made from them.

use core::array::from_fn;

use crate::block::{self, Points, Sums};
use crate::error::check_length;
use crate::lanes::BLOCK;
use crate::noise::widen;
use crate::{Coordinate, Noise, NoiseError, Region, point};

impl<const D: usize> Noise<D> {
    /// The value at one point, as from [`sample`](Self::sample), and how fast it rises along each axis.
    ///
    /// The gradient is analytic for the fbm, ridged and billow sums of simplex, Perlin and value noise. For cellular,
    /// slope-damped or warped noise it is a central difference over a fiftieth of the finest feature, which takes
    /// `2 * D` more samples.
    #[must_use]
    pub fn sample_with_gradient<T: Coordinate>(&self, point: [T; D]) -> (f32, [f32; D]) {
        self.gradient_at(0, &widen(point))
    }

    /// [`sample_with_gradient`](Self::sample_with_gradient) at each point, with the same bits.
    ///
    /// # Errors
    /// Fails if the lengths differ. The buffers are then untouched.
    pub fn sample_slice_with_gradients<T: Coordinate>(
        &self,
        points: &[[T; D]],
        values: &mut [f32],
        gradients: &mut [[f32; D]],
    ) -> Result<(), NoiseError> {
        check_length(points.len() as u64, values.len())?;
        check_length(points.len() as u64, gradients.len())?;
        self.write_gradients(|block, start| block.load(&points[start..]), values, gradients);
        Ok(())
    }

    /// [`sample_with_gradient`](Self::sample_with_gradient) at each point of a grid, with the same bits. This runs at
    /// the speed of a slice, not of [`fill`](Self::fill).
    ///
    /// # Errors
    /// Fails if the stride is 0, or a buffer does not hold exactly one item for each point. They are then untouched.
    pub fn fill_with_gradients(
        &self,
        grid: Region<D>,
        values: &mut [f32],
        gradients: &mut [[f32; D]],
    ) -> Result<(), NoiseError> {
        let window = grid.check(values.len())?;
        grid.check(gradients.len())?;
        self.write_gradients(|block, start| window.load(start, block), values, gradients);
        Ok(())
    }

    fn write_gradients(&self, load: impl Fn(&mut Points, usize), values: &mut [f32], gradients: &mut [[f32; D]]) {
        let (mut block, mut sums) = (Points::default(), Sums::default());
        for (n, (values, gradients)) in values.chunks_mut(BLOCK).zip(gradients.chunks_mut(BLOCK)).enumerate() {
            load(&mut block, n * BLOCK);
            self.gradients_at(0, &block, &mut sums);
            values.copy_from_slice(&sums.values.0[..values.len()]);
            for (n, gradient) in (0..BLOCK).zip(gradients) {
                *gradient = from_fn(|axis| sums.slopes[axis].0[n]);
            }
        }
    }

    /// Half the distance over which differences are taken, or `None` if the kernels give the gradient.
    #[inline]
    fn difference_step(&self) -> Option<f64> {
        (self.warp.is_some() || !self.stack.has_analytic_slope()).then(|| {
            let of_warp = self.warp.as_ref().map_or(0.0, |(shifts, _)| shifts.highest_frequency());
            0.01 / self.stack.highest_frequency().max(of_warp)
        })
    }

    fn gradient_at(&self, part: usize, place: &[f64; 4]) -> (f32, [f32; D]) {
        let Some(step) = self.difference_step() else {
            let sample = point::sample::<D>(&self.stack, part, place);
            return (sample.value, from_fn(|axis| sample.slope[axis]));
        };
        let beside = |axis: usize, step: f64| {
            let mut place = *place;
            place[axis] += step;
            self.value_at(part, &place)
        };
        (self.value_at(part, place), from_fn(|axis| (beside(axis, step) - beside(axis, -step)) * (0.5 / step) as f32))
    }

    fn gradients_at(&self, part: usize, points: &Points, sums: &mut Sums) {
        let Some(step) = self.difference_step() else { return block::sum::<D>(&self.stack, part, points, true, sums) };
        let mut beside = |axis: usize, step: f64| {
            let mut points = points.clone();
            points.places[axis].0.iter_mut().for_each(|place| *place += step);
            self.values_at(part, &points, sums);
            sums.values.0
        };
        let slopes: [_; D] = from_fn(|axis| {
            let (ahead, behind) = (beside(axis, step), beside(axis, -step));
            from_fn(|n| (ahead[n] - behind[n]) * (0.5 / step) as f32)
        });
        self.values_at(part, points, sums);
        sums.slopes.iter_mut().zip(slopes).for_each(|(line, slopes)| line.0 = slopes);
    }

    /// Writes `curl` of the gradients of `P` potentials at each point.
    fn write_curls<T: Coordinate, const P: usize>(
        &self,
        points: &[[T; D]],
        curl: impl Fn([[f32; D]; P]) -> [f32; D],
        out: &mut [[f32; D]],
    ) -> Result<(), NoiseError> {
        check_length(points.len() as u64, out.len())?;
        let (mut block, mut sums) = (Points::default(), Sums::default());
        for (points, out) in points.chunks(BLOCK).zip(out.chunks_mut(BLOCK)) {
            block.load(points);
            let slopes: [_; P] = from_fn(|part| {
                self.gradients_at(part, &block, &mut sums);
                sums.slopes
            });
            for (n, flow) in (0..BLOCK).zip(out) {
                *flow = curl(from_fn(|part| from_fn(|axis| slopes[part][axis].0[n])));
            }
        }
        Ok(())
    }
}

fn plane_curl([[x, y]]: [[f32; 2]; 1]) -> [f32; 2] {
    [y, -x]
}

fn space_curl([a, b, c]: [[f32; 3]; 3]) -> [f32; 3] {
    [c[1] - b[2], a[2] - c[0], b[0] - a[1]]
}

impl Noise<2> {
    /// A flow along the contours of the noise (Robert Bridson's curl noise). Where the
    /// [gradient](Self::sample_with_gradient) is analytic it has no divergence, so particles neither gather nor thin.
    ///
    /// Its speed is in proportion to the frequency.
    #[must_use]
    pub fn curl<T: Coordinate>(&self, point: [T; 2]) -> [f32; 2] {
        plane_curl([self.gradient_at(0, &widen(point)).1])
    }

    /// The curl at each point, with the same bits.
    ///
    /// # Errors
    /// Fails if the lengths differ. `out` is then untouched.
    pub fn curl_slice<T: Coordinate>(&self, points: &[[T; 2]], out: &mut [[f32; 2]]) -> Result<(), NoiseError> {
        self.write_curls(points, plane_curl, out)
    }
}

impl Noise<3> {
    /// The curl of three unrelated fields with these options: a flow as in 2D, without divergence.
    #[must_use]
    pub fn curl<T: Coordinate>(&self, point: [T; 3]) -> [f32; 3] {
        space_curl(from_fn(|part| self.gradient_at(part, &widen(point)).1))
    }

    /// The curl at each point, with the same bits.
    ///
    /// # Errors
    /// Fails if the lengths differ. `out` is then untouched.
    pub fn curl_slice<T: Coordinate>(&self, points: &[[T; 3]], out: &mut [[f32; 3]]) -> Result<(), NoiseError> {
        self.write_curls(points, space_curl, out)
    }
}
