//! Arithmetic that vectorises, and that has the same bits everywhere.

use lite_noise::{Noise2, NoiseOptions};

/// Runs plain loops compiled for the best instruction set at hand. What they call must be inlined.
macro_rules! vectorized {
    ($work:expr) => {
        fearless_simd::dispatch!(lite_cpu::level(), _ => $work)
    };
}
pub(crate) use vectorized;

/// Adding this rounds a number of less than 2^22, and leaves it in the low bits of the sum.
const TO_WHOLE: f32 = (3 << 22) as f32;

/// A pair of what `value` gives for x (0) and y (1).
///
/// `[0, 1].map(value)` says the same, but takes far longer to compile, and often leaves a call in a hot loop.
#[inline(always)]
pub(crate) fn per_axis<T>(value: impl Fn(usize) -> T) -> [T; 2] {
    [value(0), value(1)]
}

/// Unlike `f32::min`, one instruction, and the same sign of zero on every machine.
#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

#[inline(always)]
pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// The cubic from 0 to 1 that is level at both ends.
#[inline(always)]
pub(crate) fn smoothstep(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lower.
#[inline(always)]
pub(crate) fn ease(value: f32, from: f32, to: f32) -> f32 {
    smoothstep(clamp((value - from) * (1.0 / (to - from)), 0.0, 1.0))
}

/// To the nearest whole number, ties to even, for a value of less than 2^22. It needs no rounding instruction.
#[inline(always)]
pub(crate) fn round(value: f32) -> f32 {
    (value + TO_WHOLE) - TO_WHOLE
}

/// A wave like the cosine of `turns` whole turns.
#[inline(always)]
pub(crate) fn wave(turns: f32) -> f32 {
    let triangle = 1.0 - 4.0 * (turns - round(turns)).abs();
    // This cubic rounds the triangle's tips off.
    triangle * (1.5 - 0.5 * triangle * triangle)
}

/// Which of `count` equal parts of `-1.0..=1.0` holds `value`. What lies outside gets the nearest.
#[inline(always)]
pub(crate) fn band(value: f32, count: f32) -> u32 {
    let place = clamp((value + 1.0) * (0.5 * count), 0.0, count - 0.5);
    let nearest = place + TO_WHOLE;
    // The floor is the nearest whole number, less one if that was rounded up.
    (nearest.to_bits() & 0xFFFF) - u32::from(nearest - TO_WHOLE > place)
}

/// Simplex noise whose first octave has features about `wavelength` tiles apart.
pub(crate) fn fbm(wavelength: f64, octaves: u32) -> NoiseOptions {
    NoiseOptions::default().with_frequency(1.0 / wavelength).with_octaves(octaves)
}

pub(crate) fn noise(seed: u64, channel: u32, options: NoiseOptions) -> Noise2 {
    Noise2::new(seed, options.with_channel(channel)).expect("the config's limits are within those of the noise")
}
