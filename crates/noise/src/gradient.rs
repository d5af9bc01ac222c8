//! The slope of a noise along each axis.

use core::array::from_fn;

use crate::batch::{self, Points, Sums};
use crate::block::BLOCK;
use crate::error::check_length;
use crate::noise::widen;
use crate::{Coordinate, Noise, NoiseError, Region, point};

/// How far a central difference looks each way, in the finest features of the noise.
const DIFFERENCE_STEP: f64 = 0.01;

impl<const D: usize> Noise<D> {
    /// The value at one point, as from [`sample`](Self::sample), and how fast it rises along each axis.
    ///
    /// The gradient is analytic for the fbm, ridged and billow sums of simplex, Perlin and value noise. For cellular,
    /// slope-damped or warped noise it is a central difference over a fiftieth of the finest feature, which takes
    /// `2 * D` more samples.
    ///
    /// ```
    /// let hills = lite_noise::Noise2::new(7, Default::default())?;
    /// let (height, [rise_x, _]) = hills.sample_with_gradient([10.0, 20.0]);
    /// assert!((hills.sample([10.1, 20.0]) - (height + 0.1 * rise_x)).abs() < 1e-4);
    /// # Ok::<(), lite_noise::NoiseError>(())
    /// ```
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

    /// `load` fills a block with the points from an index on.
    fn write_gradients(&self, load: impl Fn(&mut Points, usize), values: &mut [f32], gradients: &mut [[f32; D]]) {
        let mut block = Points::default();
        let mut sums = Sums::default();
        for (n, (values, gradients)) in values.chunks_mut(BLOCK).zip(gradients.chunks_mut(BLOCK)).enumerate() {
            load(&mut block, n * BLOCK);
            self.gradients_at(0, &block, &mut sums);
            values.copy_from_slice(&sums.values.0[..values.len()]);
            // Counting up to `BLOCK` spares the bounds checks.
            for (n, gradient) in (0..BLOCK).zip(gradients) {
                *gradient = from_fn(|axis| sums.slopes[axis].0[n]);
            }
        }
    }

    /// Half the distance over which differences are taken, or `None` if the kernels give the gradient.
    #[inline]
    fn difference_step(&self) -> Option<f64> {
        (self.warp.is_some() || !self.octaves.has_analytic_slope()).then(|| {
            let of_warp = self.warp.as_ref().map_or(0.0, |warp| warp.shifts.highest_frequency());
            DIFFERENCE_STEP / self.octaves.highest_frequency().max(of_warp)
        })
    }

    /// The value and the gradient of one component at one point.
    pub(crate) fn gradient_at(&self, component: usize, point: &[f64; 4]) -> (f32, [f32; D]) {
        let Some(step) = self.difference_step() else {
            let sample = point::sample::<D>(&self.octaves, component, point);
            return (sample.value, from_fn(|axis| sample.slope[axis]));
        };
        let beside = |axis: usize, step: f64| {
            let mut moved = *point;
            moved[axis] += step;
            self.value_at(component, &moved)
        };
        let difference = |axis| (beside(axis, step) - beside(axis, -step)) * (0.5 / step) as f32;
        (self.value_at(component, point), from_fn(difference))
    }

    /// The same at a block of points, into the values and slopes of `sums`.
    pub(crate) fn gradients_at(&self, component: usize, points: &Points, sums: &mut Sums) {
        let Some(step) = self.difference_step() else {
            return batch::sum::<D>(&self.octaves, component, points, true, sums);
        };
        let mut beside = |axis: usize, step: f64| {
            let mut moved = points.clone();
            moved.coordinates[axis].0.iter_mut().for_each(|coordinate| *coordinate += step);
            self.values_at(component, &moved, sums);
            sums.values.0
        };
        let slopes: [_; D] = from_fn(|axis| {
            let ahead = beside(axis, step);
            let behind = beside(axis, -step);
            from_fn(|n| (ahead[n] - behind[n]) * (0.5 / step) as f32)
        });
        // A slope-damped sum writes to the slopes of `sums`, so they are set last.
        self.values_at(component, points, sums);
        sums.slopes.iter_mut().zip(slopes).for_each(|(block, slopes)| block.0 = slopes);
    }
}
