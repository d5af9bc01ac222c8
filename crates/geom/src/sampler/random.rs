/// Tommy Ettinger's Mulberry32 generator, which is three.js's `MathUtils.seededRandom`.
///
/// The state wraps, as the algorithm intends. three.js's does not, and strays from it after about 4.9 million draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeededRandom {
    state: u32,
}

impl SeededRandom {
    /// The stream that three.js starts with `seededRandom(seed)`.
    #[must_use]
    pub const fn new(seed: u32) -> Self {
        Self { state: seed }
    }

    /// The next 32 bits.
    #[inline]
    pub const fn next_u32(&mut self) -> u32 {
        self.state = self.state.wrapping_add(0x6D2B_79F5);
        let stirred = (self.state ^ self.state >> 15).wrapping_mul(self.state | 1);
        let mixed = stirred ^ stirred.wrapping_add((stirred ^ stirred >> 7).wrapping_mul(stirred | 61));
        mixed ^ mixed >> 14
    }

    /// The next number, from 0 up to but not including 1.
    #[inline]
    pub const fn next_f64(&mut self) -> f64 {
        self.next_u32() as f64 / 4_294_967_296.0
    }
}
