//! One octave, and the keys from which the corners of its lattice are hashed.
//!
//! A corner's key on an axis is its coordinate times a multiplier, plus the salt, so a neighbour's key is one addition
//! away. A periodic octave must wrap the coordinate before it multiplies. So kernels work in three steps:
//!
//! | step | without a period | with one |
//! |---|---|---|
//! | [`Octave::raw_key`] | the key | the plain coordinate |
//! | add [`Octave::key_step`] | a neighbour's key | a neighbour's coordinate |
//! | [`Octave::finish_keys`] | does nothing | wraps, multiplies and adds the salt |

use super::Axis;
use crate::lanes::{Lanes, Scalar, WrappingU32, optimized_once};

/// Odd numbers with well-mixed bits (the first is 2^32 over the golden ratio, the others are from xxHash).
const AXIS_MULTIPLIERS: [u32; 4] = [0x9E37_79B1, 0x85EB_CA77, 0xC2B2_AE3D, 0x27D4_EB2F];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Octave {
    pub(crate) axes: [Axis; 4],
    /// Whether any axis repeats.
    pub(crate) periodic: bool,
    pub(crate) frequency: f64,
    pub(crate) weight: f32,
}

impl Octave {
    /// What to add to a raw key to move `by` lattice coordinates.
    #[inline(always)]
    pub(crate) fn key_step(&self, axis: usize, by: i32) -> u32 {
        (by as u32).wrapping_mul(if self.periodic { 1 } else { AXIS_MULTIPLIERS[axis] })
    }

    #[inline(always)]
    pub(crate) fn raw_key<L: Lanes>(&self, axis: usize, coordinate: L::Uint) -> L::Uint {
        let salt = if self.periodic { 0 } else { self.axes[axis].salt };
        coordinate * self.key_step(axis, 1) + salt
    }

    /// Makes raw keys ready to be combined and hashed.
    #[inline(always)]
    pub(crate) fn finish_keys<L: Lanes, const N: usize>(
        &self,
        lanes: L,
        axis: usize,
        mut keys: [L::Uint; N],
    ) -> [L::Uint; N] {
        if self.periodic {
            let Axis { lattice_period, salt, .. } = self.axes[axis];
            for key in &mut keys {
                *key = wrap(lanes, *key, lattice_period) * AXIS_MULTIPLIERS[axis] + salt;
            }
        }
        keys
    }

    /// [`finish_keys`](Self::finish_keys) for one key.
    #[inline(always)]
    pub(crate) fn finish_key<L: Lanes>(&self, lanes: L, axis: usize, raw_key: L::Uint) -> L::Uint {
        self.finish_keys(lanes, axis, [raw_key])[0]
    }

    /// The finished keys of the two ends of a cell.
    #[inline(always)]
    pub(crate) fn cell_keys<L: Lanes>(&self, lanes: L, axis: usize, cell: L::Uint) -> [L::Uint; 2] {
        let key = self.raw_key::<L>(axis, cell);
        self.finish_keys(lanes, axis, [key, key + self.key_step(axis, 1)])
    }

    /// The finished key of one lattice coordinate.
    #[inline(always)]
    pub(crate) fn key(&self, axis: usize, coordinate: u32) -> u32 {
        self.finish_key(Scalar, axis, self.raw_key::<Scalar>(axis, WrappingU32(coordinate))).0
    }
}

/// The remainder by `period` of a coordinate that lies within eight periods of 0. A period of 0 changes nothing.
#[inline(always)]
fn wrap<L: Lanes>(lanes: L, coordinate: L::Uint, period: u32) -> L::Uint {
    // Vectors cannot divide, so make it positive, and then take off 8, 4, 2 and 1 periods where they fit. A subtraction
    // that passes 0 gives a huge number, which `min` drops.
    optimized_once!(lanes, {
        let mut rest = coordinate + 8 * period;
        for shift in (0..4).rev() {
            rest = lanes.min_uint(rest, rest - (period << shift));
        }
        rest
    })
}
