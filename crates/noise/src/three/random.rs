/// three.js's `MathUtils.seededRandom`, which is Tommy Ettinger's Mulberry32.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeededRandom {
    state: u32,
}

impl SeededRandom {
    /// The stream whose first draw is `seededRandom(seed)`. For a negative JavaScript seed, cast it with `as u32`.
    #[must_use]
    pub const fn new(seed: u32) -> Self {
        Self { state: seed }
    }

    /// The next draw, as all of its 32 bits.
    pub const fn next_u32(&mut self) -> u32 {
        // The state is a plain counter with an odd step. Two rounds of shifting and multiplying scramble it.
        self.state = self.state.wrapping_add(0x6D2B_79F5);
        let once = (self.state ^ (self.state >> 15)).wrapping_mul(self.state | 1);
        let twice = once ^ once.wrapping_add((once ^ (once >> 7)).wrapping_mul(once | 61));
        twice ^ (twice >> 14)
    }

    /// The next draw as three.js returns it, in `0.0..1.0`.
    pub const fn next_f64(&mut self) -> f64 {
        self.next_u32() as f64 / (1_u64 << 32) as f64
    }
}
