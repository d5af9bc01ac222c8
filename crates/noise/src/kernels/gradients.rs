//! The random gradient of a lattice corner.

use super::hash;
use crate::lanes::{Lanes, optimized_once};

const INDEX_BITS: u32 = 4;
const GRADIENTS: usize = 1 << INDEX_BITS;
/// An f32 with this top byte, and a next byte below 0x80, lies between 2^23 and 2^24. Its last byte counts in ones.
const FILL_BYTE: u8 = 0x4B;

/// One component of sixteen gradients, as floats and as bytes for a vector's shuffle.
///
/// A shuffle looks up each byte of a lane. The three upper bytes of an index are zero, so they all fetch entry 0, which
/// is made [`FILL_BYTE`]. The lane is then a float that exceeds `bias` by exactly the component.
pub(crate) struct GradientTable {
    pub(crate) floats: [f32; GRADIENTS],
    pub(crate) bytes: [u8; GRADIENTS],
    pub(crate) bias: f32,
}

impl GradientTable {
    const fn new(components: [i16; GRADIENTS]) -> Self {
        // The byte that stands for a component of 0.
        let zero = FILL_BYTE as i16 - components[0];
        let bias = f32::from_bits(u32::from_be_bytes([FILL_BYTE, FILL_BYTE, FILL_BYTE, 0]) + zero as u32);
        let mut table = Self { floats: [0.0; GRADIENTS], bytes: [0; GRADIENTS], bias };
        let mut n = 0;
        while n < GRADIENTS {
            assert!(matches!(zero + components[n], 0..=255));
            table.floats[n] = components[n] as f32;
            table.bytes[n] = (zero + components[n]) as u8;
            n += 1;
        }
        table
    }

    #[inline(always)]
    pub(crate) fn entry(&self, index: u32) -> f32 {
        self.floats[index as usize % GRADIENTS]
    }
}

/// Evenly spread round a circle, none along an axis, and all of one length: 65² + 13² = 55² + 37².
static CIRCLE: [GradientTable; 2] = [
    GradientTable::new([-65, -55, -37, -13, 13, 37, 55, 65, 65, 55, 37, 13, -13, -37, -55, -65]),
    GradientTable::new([-13, -37, -55, -65, -65, -55, -37, -13, 13, 37, 55, 65, 65, 55, 37, 13]),
];

/// The twelve edges of a cube, as in Ken Perlin's improved noise, and a tetrahedron, which favours no axis.
static SPHERE: [GradientTable; 3] = [
    GradientTable::new([-32, -32, 32, 32, 48, -48, 48, -48, 48, -48, 48, -48, 0, 0, 0, 0]),
    GradientTable::new([-32, 32, -32, 32, 48, 48, -48, -48, 0, 0, 0, 0, 48, -48, 48, -48]),
    GradientTable::new([-32, 32, 32, -32, 0, 0, 0, 0, 48, 48, -48, -48, 48, 48, -48, -48]),
];

/// The gradient of the corner with these joined keys. It is not of unit length: each kernel scales its result.
#[inline(always)]
pub(crate) fn gradient<L: Lanes, const D: usize>(lanes: L, key: L::Uint) -> [L::Float; 4] {
    optimized_once!(lanes, {
        // The top bits of the hash are its best.
        let hash = hash::<L>(key);
        let index = hash >> (u32::BITS - INDEX_BITS);
        let zero = lanes.float(0.0);
        if const { D == 2 } {
            let [x, y] = &CIRCLE;
            [lanes.look_up(x, index), lanes.look_up(y, index), zero, zero]
        } else if const { D == 3 } {
            let [x, y, z] = &SPHERE;
            [lanes.look_up(x, index), lanes.look_up(y, index), lanes.look_up(z, index), zero]
        } else {
            // Two points of the circle, the second chosen by the next bits.
            let [x, y] = &CIRCLE;
            let second = (hash << INDEX_BITS) >> (u32::BITS - INDEX_BITS);
            [lanes.look_up(x, index), lanes.look_up(y, index), lanes.look_up(x, second), lanes.look_up(y, second)]
        }
    })
}
