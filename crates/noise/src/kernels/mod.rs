//! One octave at one point, or at a vector of points. Any change to the arithmetic here changes users' worlds, even a
//! change of the order of a sum.

pub(crate) mod cellular;
pub(crate) mod cubic;
mod gradients;
mod hash;
pub(crate) mod simplex;

pub(crate) use cellular::Cellular;
pub(crate) use gradients::{GradientTable, gradient};
pub(crate) use hash::{hash, join_keys, scramble};

use crate::lanes::Lanes;
use crate::lattice::{Octave, Position};

/// What a kernel's highest possible value is scaled to. The rest up to 1 is room for rounding.
const PEAK: f32 = 0.9999;

/// A value, and its slope along each axis. Where nothing reads the slope, the compiler drops its arithmetic.
#[derive(Clone, Copy)]
pub(crate) struct Sample<L: Lanes> {
    pub(crate) value: L::Float,
    pub(crate) slope: [L::Float; 4],
}

impl<L: Lanes> Sample<L> {
    #[inline(always)]
    pub(crate) fn flat(lanes: L, value: L::Float) -> Self {
        Self { value, slope: [lanes.float(0.0); 4] }
    }

    /// For a kernel that has no slope. Only a slope-damped sum reads one then, and there the value stands in for it.
    #[inline(always)]
    pub(crate) fn value_as_slope(lanes: L, value: L::Float) -> Self {
        let mut sample = Self::flat(lanes, value);
        sample.slope[0] = value;
        sample
    }

    /// The plane that passes through a corner with that corner's random gradient, at `offset` from the corner.
    #[inline(always)]
    fn ramp<const D: usize>(lanes: L, key: L::Uint, offset: [L::Float; 4]) -> Self {
        let slope = gradient::<L, D>(lanes, key);
        Self { value: dot::<L, D>(slope, offset), slope }
    }
}

#[inline(always)]
fn dot<L: Lanes, const D: usize>(a: [L::Float; 4], b: [L::Float; 4]) -> L::Float {
    let mut sum = a[0] * b[0] + a[1] * b[1];
    if const { D > 2 } {
        sum = sum + a[2] * b[2];
    }
    if const { D > 3 } {
        sum = sum + a[3] * b[3];
    }
    sum
}

/// One [`Kind`](crate::Kind) of noise.
pub(crate) trait Kernel: Copy {
    /// Whether it has a true slope. If not, it returns [`Sample::value_as_slope`].
    const HAS_SLOPE: bool;
    /// Whether it is mostly one chain of steps that needs few registers, so that a [`Pair`](crate::lanes::Pair) of
    /// vectors is quicker than one after the other.
    const IS_LATENCY_BOUND: bool;

    /// The slope is per cell.
    fn sample<L: Lanes, const D: usize>(self, lanes: L, octave: &Octave, positions: [Position<L>; 4]) -> Sample<L>;
}

/// Runs `$body` with `$kernel` bound to the kernel of an [`Octaves`](crate::octaves::Octaves).
///
/// Points, slices and grids all choose their kernel here.
macro_rules! with_kernel {
    ($octaves:expr, $dimensions:expr, $kernel:ident => $body:expr) => {{
        use $crate::Kind;
        use $crate::kernels::{cubic, simplex};
        // Only simplex noise has 4D. The test of a constant keeps the other kinds from being compiled for it.
        if const { $dimensions == 4 } {
            let $kernel = simplex::Simplex;
            $body
        } else {
            match $octaves.kind {
                Kind::Simplex => {
                    let $kernel = simplex::Simplex;
                    $body
                }
                Kind::Perlin => {
                    let $kernel = cubic::PERLIN;
                    $body
                }
                Kind::Value => {
                    let $kernel = cubic::VALUE;
                    $body
                }
                Kind::Cellular => {
                    let $kernel = $octaves.cellular;
                    $body
                }
            }
        }
    }};
}
pub(crate) use with_kernel;
