//! The random gradient of a lattice corner.

use crate::lanes::Lanes;

/// One component of sixteen directions, as floats for a single point and as bytes for a vector's table shuffle.
///
/// An index in a 32-bit lane has three zero bytes, which fetch entry 0. That entry is 0x4B, so the lane becomes a float
/// between 2^23 and 2^24 whose last byte counts in ones, and a single subtraction gives the component.
pub(crate) struct Components {
    pub(crate) floats: [f32; 16],
    pub(crate) bytes: [u8; 16],
    pub(crate) bias: f32,
}

impl Components {
    const fn new(components: [i16; 16]) -> Self {
        let zero = 0x4B - components[0];
        let mut table = Self { floats: [0.0; 16], bytes: [0; 16], bias: f32::from_bits(0x4B4B_4B00 + zero as u32) };
        let mut n = 0;
        while n < 16 {
            assert!(matches!(zero + components[n], 0..=255));
            table.floats[n] = components[n] as f32;
            table.bytes[n] = (zero + components[n]) as u8;
            n += 1;
        }
        table
    }
}

/// Evenly spread round a circle, none along an axis, and all of one length: 65² + 13² = 55² + 37².
pub(super) static CIRCLE: [Components; 2] = [
    Components::new([-65, -55, -37, -13, 13, 37, 55, 65, 65, 55, 37, 13, -13, -37, -55, -65]),
    Components::new([-13, -37, -55, -65, -65, -55, -37, -13, 13, 37, 55, 65, 65, 55, 37, 13]),
];

/// The twelve edges of a cube, as in Ken Perlin's improved noise, and a tetrahedron, which favours no axis.
pub(super) static SPHERE: [Components; 3] = [
    Components::new([-32, -32, 32, 32, 48, -48, 48, -48, 48, -48, 48, -48, 0, 0, 0, 0]),
    Components::new([-32, 32, -32, 32, 48, 48, -48, -48, 0, 0, 0, 0, 48, -48, 48, -48]),
    Components::new([-32, 32, 32, -32, 0, 0, 0, 0, 48, 48, -48, -48, 48, 48, -48, -48]),
];

/// Combines one axis's key with the exclusive or of the others'. Sums alone would repeat every 2^16 cells or sooner,
/// and in 3D exclusive ors alone would leave a likeness between some whole planes.
#[inline(always)]
pub(crate) fn join<L: Lanes, const D: usize>(one: L::U, others: L::U) -> L::U {
    if D == 2 { one ^ others } else { one + others }
}

/// Without this, the hash leaves faint streaks in the spectrum and echoes of 4% at some distances.
#[inline(always)]
pub(crate) fn scramble<L: Lanes>(key: L::U) -> L::U {
    key ^ key >> 15
}

/// Hashes a corner's joined keys. The top bits depend on all others; the low bits are of no use.
#[inline(always)]
pub(crate) fn hash<L: Lanes>(key: L::U) -> L::U {
    scramble::<L>(key) * 0x2C1B_3C6D
}

#[inline(always)]
pub(crate) fn direction<L: Lanes, const D: usize>(l: L, key: L::U) -> [L::F; 4] {
    let (hash, zero) = (hash::<L>(key), l.float(0.0));
    let (first, second) = (hash >> 28, (hash << 4) >> 28);
    let [x, y] = &CIRCLE;
    match D {
        2 => [l.look_up(x, first), l.look_up(y, first), zero, zero],
        3 => [l.look_up(&SPHERE[0], first), l.look_up(&SPHERE[1], first), l.look_up(&SPHERE[2], first), zero],
        _ => [l.look_up(x, first), l.look_up(y, first), l.look_up(x, second), l.look_up(y, second)],
    }
}
