//! Chance as a hash of seed, purpose and place.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// How many values a roll of 32 bits has.
pub(crate) const ROLLS: f64 = 4_294_967_296.0;

/// A stream of random numbers that belongs to one place. See [`Terrain::chance`](crate::Terrain::chance).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance(Pcg32);

impl Chance {
    pub(crate) fn new(dice: Dice, place: [i64; 2]) -> Self {
        let state = dice.roll(place);
        Self(Pcg32::new(state, mix(state ^ dice.0)))
    }

    /// The next 32 bits.
    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// The next number in `0.0..1.0`.
    pub fn next_f64(&mut self) -> f64 {
        // 53 bits are all that an `f64` holds.
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// The next whole number in `0..count`, or 0 if `count` is.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(count)) >> 64) as u32
    }
}

/// The finaliser of Steele, Lea and Flood's `SplitMix64`.
#[inline]
pub(crate) fn mix(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// Chris Wellons's `lowbias32`.
#[inline(always)]
pub(crate) fn mix32(bits: u32) -> u32 {
    let bits = (bits ^ (bits >> 16)).wrapping_mul(0x7FEB_352D);
    let bits = (bits ^ (bits >> 15)).wrapping_mul(0x846C_A68B);
    bits ^ (bits >> 16)
}

/// Scales 32 random bits to `0..count`.
#[inline(always)]
pub(crate) fn scale(bits: u32, count: u32) -> u32 {
    ((u64::from(bits) * u64::from(count)) >> 32) as u32
}

/// A seed for one purpose. Rolling it at a place hashes the two, so the order of rolls does not matter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    /// Dice that are unrelated to these, and to those of any other `purpose`.
    pub(crate) fn named(self, purpose: &str) -> Self {
        purpose.bytes().fold(self.numbered(purpose.len() as u64), |dice, byte| dice.numbered(byte.into()))
    }

    /// The same for a purpose that is a number.
    #[inline]
    pub(crate) fn numbered(self, number: u64) -> Self {
        Self(mix(mix(self.0) ^ number))
    }

    /// The 64 random bits of a place.
    #[inline]
    pub(crate) fn roll(self, [x, y]: [i64; 2]) -> u64 {
        mix(mix(self.0 ^ y as u64) ^ x as u64)
    }

    /// Rolls for the tiles of a row, cheap enough to make one for each.
    #[inline(always)]
    pub(crate) fn row(self, y: i64) -> impl Fn(u32) -> u32 {
        let key = mix(self.0 ^ y as u64);
        // With a multiplier of its own, no row is a shifted copy of another.
        let multiplier = (key >> 32) as u32 | 1;
        let offset = key as u32;
        #[inline(always)]
        move |x| mix32(x.wrapping_mul(multiplier).wrapping_add(offset))
    }
}
