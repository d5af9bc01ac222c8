//! The sampler's random numbers.

/// Tommy Ettinger's Mulberry32 generator, which is three.js's `MathUtils.seededRandom`.
///
/// The state wraps, as the algorithm intends. three.js's does not, and strays from it after about 4.9 million draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeededRandom {
    state: u32,
}

impl SeededRandom {
    /// Below 2^32, the stream that three.js starts with `seededRandom(seed)`. The generator has 32 bits of state, so
    /// the upper half of a larger seed is folded in.
    #[must_use]
    pub const fn new(seed: u64) -> Self {
        Self { state: seed as u32 ^ ((seed >> 32) as u32).wrapping_mul(0x9E37_79B9) }
    }

    /// The next 32 bits.
    #[inline]
    pub const fn next_u32(&mut self) -> u32 {
        self.state = self.state.wrapping_add(0x6D2B_79F5);
        let scrambled = (self.state ^ (self.state >> 15)).wrapping_mul(self.state | 1);
        let mixed = scrambled ^ scrambled.wrapping_add((scrambled ^ (scrambled >> 7)).wrapping_mul(scrambled | 61));
        mixed ^ (mixed >> 14)
    }

    /// The next number, from 0 up to but not including 1.
    #[inline]
    pub const fn next_f64(&mut self) -> f64 {
        self.next_u32() as f64 / 4_294_967_296.0
    }
}
