//! Ken Perlin's improved noise, and value noise: both blend the corners of a square or a cube.

use super::{Kernel, PEAK, Sample, hash, join_keys};
use crate::lanes::{Lanes, optimized_once};
use crate::lattice::{Octave, Position};

/// Perlin noise if the corners have `GRADIENTS`, and else value noise.
#[derive(Clone, Copy)]
pub(crate) struct Cubic<const GRADIENTS: bool>;

pub(crate) const PERLIN: Cubic<true> = Cubic;
pub(crate) const VALUE: Cubic<false> = Cubic;

/// The highest values that the best choice of corners gives, before scaling.
const HIGHEST_PERLIN_2D: f32 = 46.117_606;
const HIGHEST_PERLIN_3D: f32 = 49.744_983;
const HIGHEST_VALUE: f32 = (1_u32 << 31) as f32;

/// A point's cell, along one axis.
#[derive(Clone, Copy)]
pub(crate) struct Interval<L: Lanes> {
    /// Of its near end and its far end.
    pub(crate) keys: [L::Uint; 2],
    pub(crate) fraction: L::Float,
    /// The weight of the far end.
    pub(crate) fade: L::Float,
}

impl<L: Lanes> Interval<L> {
    #[inline(always)]
    pub(crate) fn new(lanes: L, octave: &Octave, axis: usize, Position { cell, fraction }: Position<L>) -> Self {
        Self { keys: octave.cell_keys(lanes, axis, cell), fraction, fade: fade(lanes, fraction) }
    }

    /// Fades from the sample of the near end to that of the far end.
    #[inline(always)]
    fn blend<const D: usize, const AXIS: usize>(&self, lanes: L, near: Sample<L>, far: Sample<L>) -> Sample<L> {
        let Self { fraction, fade, .. } = *self;
        optimized_once!(lanes, {
            let difference = far.value - near.value;
            // The slopes of the two ends blend as their values do.
            let mut slope = near.slope;
            for (slope, &far) in slope[..D].iter_mut().zip(&far.slope) {
                *slope = lerp::<L>(*slope, far, fade);
            }
            // Along its own axis the weight changes too. The derivative of the fade is 30 (t (t - 1))².
            let parabola = fraction * (fraction - 1.0);
            slope[AXIS] = slope[AXIS] + difference * (parabola * parabola * 30.0);
            Sample { value: near.value + difference * fade, slope }
        })
    }
}

/// Perlin's quintic, `6t⁵ - 15t⁴ + 10t³`. Its first two derivatives are 0 at both ends, so cells join smoothly.
#[inline(always)]
pub(crate) fn fade<L: Lanes>(lanes: L, t: L::Float) -> L::Float {
    optimized_once!(lanes, { (t * t * t) * (t * (t * 6.0 - 15.0) + 10.0) })
}

#[inline(always)]
pub(crate) fn lerp<L: Lanes>(near: L::Float, far: L::Float, t: L::Float) -> L::Float {
    near + (far - near) * t
}

impl<const GRADIENTS: bool> Cubic<GRADIENTS> {
    /// What scales the noise into `-1.0..=1.0`.
    pub(crate) const fn normalizer(dimensions: usize) -> f32 {
        match (GRADIENTS, dimensions) {
            (true, 2) => PEAK / HIGHEST_PERLIN_2D,
            (true, _) => PEAK / HIGHEST_PERLIN_3D,
            (false, _) => PEAK / HIGHEST_VALUE,
        }
    }

    #[inline(always)]
    fn corner<L: Lanes, const D: usize>(lanes: L, key: L::Uint, offset: [L::Float; 4]) -> Sample<L> {
        optimized_once!(lanes, {
            // A corner is a random plane that is 0 at the corner itself, or in value noise a random constant.
            if GRADIENTS {
                Sample::ramp::<D>(lanes, key, offset)
            } else {
                Sample::flat(lanes, lanes.signed_float(hash::<L>(key)))
            }
        })
    }

    /// Blends two corners along x. `key` is that of their y and z, from which the point is `dy` and `dz` away.
    #[inline(always)]
    fn edge<L: Lanes, const D: usize>(
        lanes: L,
        x: &Interval<L>,
        key: L::Uint,
        dy: L::Float,
        dz: L::Float,
    ) -> Sample<L> {
        // Nothing reads the fourth offset.
        let near = Self::corner::<L, D>(lanes, join_keys::<L, D>(x.keys[0], key), [x.fraction, dy, dz, dz]);
        let far = Self::corner::<L, D>(lanes, join_keys::<L, D>(x.keys[1], key), [x.fraction - 1.0, dy, dz, dz]);
        x.blend::<D, 0>(lanes, near, far)
    }

    /// Blends two edges along y. `key` is that of their z, from which the point is `dz` away.
    #[inline(always)]
    fn face<L: Lanes, const D: usize>(
        lanes: L,
        x: &Interval<L>,
        y: &Interval<L>,
        key: L::Uint,
        dz: L::Float,
    ) -> Sample<L> {
        let near = Self::edge::<L, D>(lanes, x, y.keys[0] ^ key, y.fraction, dz);
        let far = Self::edge::<L, D>(lanes, x, y.keys[1] ^ key, y.fraction - 1.0, dz);
        y.blend::<D, 1>(lanes, near, far)
    }
}

impl<const GRADIENTS: bool> Kernel for Cubic<GRADIENTS> {
    const HAS_SLOPE: bool = true;
    const IS_LATENCY_BOUND: bool = true;

    #[inline(always)]
    fn sample<L: Lanes, const D: usize>(self, lanes: L, octave: &Octave, positions: [Position<L>; 4]) -> Sample<L> {
        let x = Interval::new(lanes, octave, 0, positions[0]);
        let y = Interval::new(lanes, octave, 1, positions[1]);
        let mut sample = if const { D == 2 } {
            // A square is one face, with a z key that changes nothing.
            Self::face::<L, D>(lanes, &x, &y, lanes.uint(0), lanes.float(0.0))
        } else {
            let z = Interval::new(lanes, octave, 2, positions[2]);
            // The far face is one cell on, so the offset from it is 1 less.
            let near = Self::face::<L, D>(lanes, &x, &y, z.keys[0], z.fraction);
            let far = Self::face::<L, D>(lanes, &x, &y, z.keys[1], z.fraction - 1.0);
            z.blend::<D, 2>(lanes, near, far)
        };
        // The scale is applied once, here, and not to each corner.
        let normalizer = Self::normalizer(D);
        sample.value = sample.value * normalizer;
        for axis in 0..D {
            sample.slope[axis] = sample.slope[axis] * normalizer;
        }
        sample
    }
}
