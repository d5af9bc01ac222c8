//! Heights as 16-bit samples.

/// A height as a 16-bit sample: 0 for -1 and 65535 for 1.
///
/// The range is fixed, so regions that are exported apart agree along their edges. No height lies outside it; a number
/// that does gets the nearer end, and NaN gets 0.
///
/// ```
/// assert_eq!([-1.0, 0.0, 1.0].map(lite_terrain::quantize), [0, 32768, 65535]);
/// ```
#[must_use]
pub fn quantize(height: f32) -> u16 {
    // The extra half rounds to the nearest. The cast saturates, and turns NaN into 0.
    (f64::from(height) * 32767.5 + 32768.0) as u16
}

/// The height of a 16-bit sample, within half a step (1/65535) of the one that was quantised.
#[must_use]
pub fn dequantize(sample: u16) -> f64 {
    f64::from(sample) / 32767.5 - 1.0
}
