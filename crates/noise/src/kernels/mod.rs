//! One octave at one point, or at a vector of points. Any change to the arithmetic here changes users' worlds.

pub(crate) mod cellular;
pub(crate) mod cubic;
mod directions;
pub(crate) mod simplex;

use core::f64::consts::{FRAC_1_SQRT_2, SQRT_2};

pub(crate) use cellular::Cells;
pub(crate) use directions::{Components, direction, hash, join, scramble};

use crate::Kind;
use crate::lanes::Lanes;
use crate::layer::{Layer, Spot};

/// A value, and its slope along each axis. Where nothing reads the slope, the compiler drops its arithmetic.
#[derive(Clone, Copy)]
pub(crate) struct Sample<L: Lanes> {
    pub(crate) value: L::F,
    pub(crate) slope: [L::F; 4],
}

impl<L: Lanes> Sample<L> {
    #[inline(always)]
    pub(crate) fn flat(l: L, value: L::F) -> Self {
        Self { value, slope: [l.float(0.0); 4] }
    }

    /// The random plane through a corner, at `offset` from it.
    #[inline(always)]
    fn ramp<const D: usize>(l: L, key: L::U, offset: [L::F; 4]) -> Self {
        let slope = direction::<L, D>(l, key);
        Self { value: dot::<L, D>(slope, offset), slope }
    }
}

#[inline(always)]
fn dot<L: Lanes, const D: usize>(a: [L::F; 4], b: [L::F; 4]) -> L::F {
    let mut sum = a[0] * b[0];
    for axis in 1..D {
        sum = sum + a[axis] * b[axis];
    }
    sum
}

pub(crate) trait Kernel: Copy {
    /// Whether it is mostly one chain of steps, with few values in hand, so that [`Two`](crate::two::Two) speeds it up.
    const IS_CHAIN: bool = true;

    /// The slope is per cell.
    fn sample<L: Lanes, const D: usize>(self, l: L, layer: &Layer, spots: [Spot<L>; 4]) -> Sample<L>;
}

/// Runs `$body` with `$kernel` bound to the kernel of a [`Stack`](crate::stack::Stack).
macro_rules! with_kernel {
    ($stack:expr, $dimensions:expr, $kernel:ident => $body:expr) => {{
        use $crate::kernels::{cubic::Cubic, simplex::Simplex};
        // The test of a constant keeps the other kinds from being compiled for 4D.
        if const { $dimensions == 4 } || $stack.kind == $crate::Kind::Simplex {
            let $kernel = Simplex;
            $body
        } else if $stack.kind == $crate::Kind::Perlin {
            let $kernel = Cubic::<true>;
            $body
        } else if $stack.kind == $crate::Kind::Value {
            let $kernel = Cubic::<false>;
            $body
        } else {
            let $kernel = $stack.cells;
            $body
        }
    }};
}
pub(crate) use with_kernel;

/// How a kind's lattice is cut into the boxes, or cells, that points are located in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub(crate) cells_per_feature: [f64; 4],
    pub(crate) coordinates_per_cell: [u32; 4],
    /// The fewest cells after which the lattice looks the same again.
    pub(crate) cells_per_repeat: u32,
}

impl Lattice {
    /// Simplex noise has the feature size that Ken Perlin's has: a corner reaches `√0.5`.
    pub(crate) fn of(kind: Kind, dimensions: usize) -> Self {
        const SQRT_6: f64 = 2.449_489_742_783_178;
        const SQRT_5: f64 = 2.236_067_977_499_79;
        let (cells_per_feature, coordinates_per_cell, cells_per_repeat) = match (kind, dimensions) {
            (Kind::Simplex, 2) => ([SQRT_6, SQRT_2, 0.0, 0.0], [1; 4], 2),
            (Kind::Simplex, 3) => ([FRAC_1_SQRT_2, 2.0 * SQRT_2 / SQRT_6, 1.0 / SQRT_6, 0.0], [2, 3, 6, 0], 1),
            (Kind::Simplex, _) => ([0.5, 0.5, 0.5, SQRT_5 / 2.0], [4; 4], 1),
            _ => ([1.0; 4], [1; 4], 1),
        };
        Self { cells_per_feature, coordinates_per_cell, cells_per_repeat }
    }
}
