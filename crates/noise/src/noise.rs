use crate::block::{self, Points, Sums};
use crate::error::{check_length, check_range};
use crate::lanes::{BLOCK, Line};
use crate::layer::{Layer, into_period};
use crate::stack::{Stack, mix};
use crate::{Fractal, NoiseError, NoiseOptions, point, stream};

/// What a point can be given in: `f32`, or `f64` for far places. Equal numbers give equal noise.
pub trait Coordinate: Copy + Into<f64> + sealed::Sealed {}
impl Coordinate for f32 {}
impl Coordinate for f64 {}

mod sealed {
    pub trait Sealed: Sized {
        /// The points, if they are `f32`.
        fn narrow<const D: usize>(points: &[[Self; D]]) -> Option<&[[f32; D]]>;
    }

    impl Sealed for f32 {
        fn narrow<const D: usize>(points: &[[Self; D]]) -> Option<&[[f32; D]]> {
            Some(points)
        }
    }

    impl Sealed for f64 {
        fn narrow<const D: usize>(_: &[[Self; D]]) -> Option<&[[f32; D]]> {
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
#[derive(Clone, Debug, PartialEq)]
pub struct Noise<const D: usize> {
    pub(crate) stack: Stack,
    /// The shifts and their strength.
    pub(crate) warp: Option<(Stack, f64)>,
    /// The octave, if there is nothing else to the noise. Deriving it would be a fifth of the cost of one point.
    single: Option<Layer>,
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
        let stack = Stack::new(seed, options, D)?;
        let Some(warp) = options.warp else {
            let is_single = stack.octaves == 1 && stack.fractal == Fractal::Fbm && !stack.periodic;
            return Ok(Self { stack, warp: None, single: is_single.then(|| stack.layers::<D>(0).current()) });
        };
        check_range("the warp's strength", warp.strength, [-1e18, 1e18])?;
        let shifts = NoiseOptions { period: options.period, channel: options.channel, ..NoiseOptions::default() };
        let shifts = Stack::new(mix(!seed), shifts.with_frequency(warp.frequency).with_octaves(warp.octaves), D);
        Ok(Self { stack, warp: Some((shifts.map_err(blame_warp)?, warp.strength)), single: None })
    }

    /// Bounds that no value passes: -1 and 1, but for the distances of cellular noise.
    #[must_use]
    pub fn range(&self) -> [f32; 2] {
        self.stack.range(D)
    }

    /// The value at one point.
    #[inline]
    #[must_use]
    pub fn sample<T: Coordinate>(&self, point: [T; D]) -> f32 {
        match &self.single {
            Some(layer) => point::single::<D>(&self.stack, layer, widen(point)),
            None => self.value_at(0, &widen(point)),
        }
    }

    /// The value at each point, with the same bits as [`sample`](Self::sample) and several times as fast.
    ///
    /// # Errors
    /// Fails if the lengths differ. `out` is then untouched.
    pub fn sample_slice<T: Coordinate>(&self, points: &[[T; D]], out: &mut [f32]) -> Result<(), NoiseError> {
        check_length(points.len() as u64, out.len())?;
        let streamed = T::narrow(points).filter(|_| self.warp.is_none());
        let done = streamed.map_or(0, |points| stream::sum::<D>(&self.stack, points.as_flattened(), out));
        if done < out.len() {
            self.sample_blocks(&points[done..], &mut out[done..]);
        }
        Ok(())
    }

    fn sample_blocks<T: Coordinate>(&self, points: &[[T; D]], out: &mut [f32]) {
        let (mut block, mut sums) = (Points::default(), Sums::default());
        for (points, out) in points.chunks(BLOCK).zip(out.chunks_mut(BLOCK)) {
            block.load(points);
            self.values_at(0, &block, &mut sums);
            out.copy_from_slice(&sums.values.0[..out.len()]);
        }
    }

    #[inline]
    pub(crate) fn value_at(&self, part: usize, place: &[f64; 4]) -> f32 {
        match &self.warp {
            None => point::value::<D>(&self.stack, part, place),
            Some((shifts, strength)) => {
                let mut moved = *place;
                for (axis, moved) in moved.iter_mut().enumerate().take(D) {
                    *moved = shift(*moved, shifts.period[axis], *strength, point::value::<D>(shifts, axis, place));
                }
                point::value::<D>(&self.stack, part, &moved)
            }
        }
    }

    pub(crate) fn values_at(&self, part: usize, points: &Points, sums: &mut Sums) {
        let Some((shifts, strength)) = &self.warp else {
            return block::sum::<D>(&self.stack, part, points, false, sums);
        };
        let mut moved = points.clone();
        for axis in 0..D {
            block::sum::<D>(shifts, axis, points, false, sums);
            shift_all(&mut moved.places[axis], shifts.period[axis], *strength, &sums.values.0[..points.len]);
        }
        block::sum::<D>(&self.stack, part, &moved, false, sums);
    }
}

pub(crate) fn shift_all(places: &mut Line<f64>, period: f64, strength: f64, by: &[f32]) {
    #[inline(always)]
    fn each(places: &mut Line<f64>, period: f64, strength: f64, by: &[f32]) {
        for (place, &by) in places.0.iter_mut().zip(by) {
            *place = shift(*place, period, strength, by);
        }
    }
    fearless_simd::dispatch!(lite_cpu::level(), _ => {
        if period == 0.0 { each(places, 0.0, strength, by) } else { each(places, period, strength, by) }
    });
}

#[inline(always)]
pub(crate) fn shift(place: f64, period: f64, strength: f64, by: f32) -> f64 {
    let place = if period == 0.0 { place } else { into_period(place, period) };
    (if place.is_finite() { place } else { 0.0 }) + strength * f64::from(by)
}

fn blame_warp(mut error: NoiseError) -> NoiseError {
    if let NoiseError::OutOfRange { name, .. } = &mut error {
        *name = match *name {
            "octaves" => "the warp's number of octaves",
            "period" => "the period, at the warp's frequency,",
            _ => "the warp's frequency",
        };
    }
    error
}

#[inline(always)]
pub(crate) fn widen<T: Coordinate, const D: usize>(point: [T; D]) -> [f64; 4] {
    core::array::from_fn(|axis| point.get(axis).map_or(0.0, |&place| place.into()))
}
