//! The sRGB curve on one number.

/// How a space's numbers relate to light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Transfer {
    /// They are proportional to it.
    Linear,
    /// They follow the sRGB curve: see [`srgb_to_linear`].
    Srgb,
}

/// Where the curve's straight part, its toe, gives way to the power: as an encoded number, and as light.
pub(crate) const ENCODED_KNEE: f64 = 0.04045;
pub(crate) const LINEAR_KNEE: f64 = 0.003_130_8;
pub(crate) const TOE_SLOPE: f64 = 12.92;
/// The shift and the exponent of the power.
pub(crate) const OFFSET: f64 = 0.055;
const GAMMA: f64 = 2.4;

/// Decodes one channel by the sRGB curve of IEC 61966-2-1, computed in `f64`.
///
/// Nothing is clamped: the straight part goes on below 0, and the power above 1.
#[must_use]
pub fn srgb_to_linear(encoded: f32) -> f32 {
    decode(encoded.into()) as f32
}

/// Encodes one channel: the inverse of [`srgb_to_linear`].
#[must_use]
pub fn linear_to_srgb(linear: f32) -> f32 {
    encode(linear.into()) as f32
}

pub(crate) fn decode(encoded: f64) -> f64 {
    if encoded > ENCODED_KNEE { libm::pow((encoded + OFFSET) / (1.0 + OFFSET), GAMMA) } else { encoded / TOE_SLOPE }
}

pub(crate) fn encode(linear: f64) -> f64 {
    if linear > LINEAR_KNEE { (1.0 + OFFSET) * libm::pow(linear, 1.0 / GAMMA) - OFFSET } else { linear * TOE_SLOPE }
}

/// One version of the sRGB curve: the standard's, or three.js's.
#[derive(Clone, Copy)]
pub(crate) struct Curve {
    pub(crate) decode: fn(f64) -> f64,
    pub(crate) encode: fn(f64) -> f64,
}

impl Curve {
    pub(crate) const STANDARD: Self = Self { decode, encode };

    pub(crate) fn decode(self, transfer: Transfer, color: [f64; 3]) -> [f64; 3] {
        match transfer {
            Transfer::Srgb => color.map(self.decode),
            Transfer::Linear => color,
        }
    }

    pub(crate) fn encode(self, transfer: Transfer, color: [f64; 3]) -> [f64; 3] {
        match transfer {
            Transfer::Srgb => color.map(self.encode),
            Transfer::Linear => color,
        }
    }
}

/// Each byte divided by 255.
pub(crate) static BYTE_TO_UNIT: [f32; 256] = {
    let mut table = [0.0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = byte as f32 / 255.0;
        byte += 1;
    }
    table
};

/// [`decode`] of each byte. There is no `const` power, so Newton's method finds the fifth root in `x^2.4`.
pub(crate) static BYTE_TO_LINEAR: [f32; 256] = {
    let mut table = [0.0; 256];
    let mut byte = 0;
    while byte < 256 {
        let encoded = byte as f64 / 255.0;
        let base = (encoded + OFFSET) / (1.0 + OFFSET);
        let mut root = 1.0;
        let mut steps = 0;
        while steps < 12 {
            root = (4.0 * root + base / (root * root * root * root)) / 5.0;
            steps += 1;
        }
        // 2.4 is 2 + 2/5.
        table[byte] = if encoded > ENCODED_KNEE { base * base * root * root } else { encoded / TOE_SLOPE } as f32;
        byte += 1;
    }
    table
};
