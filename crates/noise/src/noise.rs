//! [`Noise`], and its values at scattered points. Grids, gradients and curl have modules of their own.

use crate::batch::{self, Points, Sums};
use crate::block::BLOCK;
use crate::error::check_length;
use crate::lattice::Octave;
use crate::octaves::Octaves;
use crate::warp::WarpField;
use crate::{Fractal, NoiseError, NoiseOptions, point};

/// What a point can be given in: `f32`, or `f64` for far places. Equal numbers give equal noise.
pub trait Coordinate: Copy + Into<f64> + sealed::Sealed {}
impl Coordinate for f32 {}
impl Coordinate for f64 {}

mod sealed {
    pub trait Sealed: Sized {
        /// The points, if they are `f32`.
        fn as_f32<const D: usize>(points: &[[Self; D]]) -> Option<&[[f32; D]]>;
    }

    impl Sealed for f32 {
        fn as_f32<const D: usize>(points: &[[Self; D]]) -> Option<&[[f32; D]]> {
            Some(points)
        }
    }

    impl Sealed for f64 {
        fn as_f32<const D: usize>(_: &[[Self; D]]) -> Option<&[[f32; D]]> {
            None
        }
    }
}

/// A field of noise in `D` dimensions: 2, 3 or, for simplex noise, 4.
///
/// It is plain data, cheap to build and to share between threads. Every result depends on the seed, the options and
/// the place alone, and has the same bits on every machine.
///
/// A coordinate that is NaN, infinite or more than 2^51 lattice cells out counts as 0, so results are always finite.
///
/// Detail is as fine two billion samples out as at the origin, and the field does not repeat within a billion cells.
///
/// ```
/// use lite_noise::{Noise2, NoiseOptions};
///
/// let hills = Noise2::new(42, NoiseOptions::default().with_octaves(4))?;
/// assert!((-1.0..=1.0).contains(&hills.sample([12.5, -3.0])));
/// # Ok::<(), lite_noise::NoiseError>(())
/// ```
///
/// | to sample | call |
/// |---|---|
/// | one point | [`sample`](Self::sample) |
/// | many scattered points | [`sample_slice`](Self::sample_slice) |
/// | a grid, which is by far the fastest | [`fill`](Self::fill) |
/// | slopes too | [`sample_with_gradient`](Self::sample_with_gradient), [`fill_with_gradients`](Self::fill_with_gradients) |
#[derive(Clone, Debug, PartialEq)]
pub struct Noise<const D: usize> {
    pub(crate) octaves: Octaves,
    pub(crate) warp: Option<WarpField>,
    /// The octave, if there is nothing else to the noise. Deriving it would be a fifth of the cost of one point.
    single_octave: Option<Octave>,
}

/// Noise in the plane.
pub type Noise2 = Noise<2>;
/// Noise in space.
pub type Noise3 = Noise<3>;
/// Simplex noise in four dimensions.
pub type Noise4 = Noise<4>;

impl<const D: usize> Noise<D> {
    /// Checks the options once, so that sampling cannot fail.
    ///
    /// # Errors
    /// Fails if an option is NaN or out of range, or if `D` is 4 and the kind is not simplex.
    pub fn new(seed: u64, options: NoiseOptions) -> Result<Self, NoiseError> {
        const { assert!(matches!(D, 2..=4), "noise has two, three or four dimensions") };
        let octaves = Octaves::new(seed, options, D)?;
        if let Some(warp) = options.warp {
            let warp = WarpField::new(seed, warp, &options, D)?;
            return Ok(Self { octaves, warp: Some(warp), single_octave: None });
        }
        let is_single = octaves.count == 1 && octaves.fractal == Fractal::Fbm && !octaves.periodic;
        Ok(Self { octaves, warp: None, single_octave: is_single.then(|| octaves.iter::<D>(0).current()) })
    }

    /// Bounds that no value passes: -1 and 1, but for the distances of cellular noise.
    ///
    /// A single octave of simplex, Perlin or value noise nearly reaches both. A sum of octaves seldom does.
    #[must_use]
    pub fn range(&self) -> [f32; 2] {
        self.octaves.range(D)
    }

    /// The value at one point.
    #[inline]
    #[must_use]
    pub fn sample<T: Coordinate>(&self, point: [T; D]) -> f32 {
        match &self.single_octave {
            Some(octave) => {
                let [x, y, z, w] = widen(point);
                point::single_octave::<D>(&self.octaves, octave, x, y, z, w)
            }
            None => self.value_at(0, &widen(point)),
        }
    }

    /// The value at each point, with the same bits as [`sample`](Self::sample) and several times as fast.
    ///
    /// Points in `f32` are quicker than those in `f64`.
    ///
    /// ```
    /// let noise = lite_noise::Noise3::new(42, Default::default())?;
    /// let points = [[1.0_f32, 2.0, 3.0], [-40.5, 0.0, 7.25]];
    /// let mut values = [0.0; 2];
    /// noise.sample_slice(&points, &mut values)?;
    /// assert_eq!(values[1], noise.sample(points[1]));
    /// # Ok::<(), lite_noise::NoiseError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the lengths differ. `out` is then untouched.
    pub fn sample_slice<T: Coordinate>(&self, points: &[[T; D]], out: &mut [f32]) -> Result<(), NoiseError> {
        check_length(points.len() as u64, out.len())?;
        // Most `f32` points can be read where they are. Whatever that leaves is copied into blocks.
        let done = match T::as_f32(points) {
            Some(points) if self.warp.is_none() => {
                batch::sum_interleaved::<D>(&self.octaves, points.as_flattened(), out)
            }
            _ => 0,
        };
        if done < out.len() {
            self.sample_blocks(&points[done..], &mut out[done..]);
        }
        Ok(())
    }

    fn sample_blocks<T: Coordinate>(&self, points: &[[T; D]], out: &mut [f32]) {
        let mut block = Points::default();
        let mut sums = Sums::default();
        for (points, out) in points.chunks(BLOCK).zip(out.chunks_mut(BLOCK)) {
            block.load(points);
            self.values_at(0, &block, &mut sums);
            out.copy_from_slice(&sums.values.0[..out.len()]);
        }
    }

    /// The value of one [component](Octaves::iter) at one point.
    #[inline]
    pub(crate) fn value_at(&self, component: usize, point: &[f64; 4]) -> f32 {
        match &self.warp {
            None => point::value::<D>(&self.octaves, component, point),
            Some(warp) => point::value::<D>(&self.octaves, component, &warp.move_point::<D>(point)),
        }
    }

    /// The same at a block of points, into the values of `sums`.
    pub(crate) fn values_at(&self, component: usize, points: &Points, sums: &mut Sums) {
        let Some(warp) = &self.warp else {
            return batch::sum::<D>(&self.octaves, component, points, false, sums);
        };
        let mut moved = points.clone();
        warp.move_points::<D>(points, &mut moved, sums);
        batch::sum::<D>(&self.octaves, component, &moved, false, sums);
    }
}

/// The point in `f64`, padded with zeros to four axes.
#[inline(always)]
pub(crate) fn widen<T: Coordinate, const D: usize>(point: [T; D]) -> [f64; 4] {
    core::array::from_fn(|axis| point.get(axis).map_or(0.0, |&coordinate| coordinate.into()))
}
