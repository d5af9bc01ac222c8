//! Sine and cosine by the method and constants of Sun's fdlibm, which JavaScript engines use. The `libm` crate follows
//! a later revision that differs in the last bit on about one angle in a hundred.

use core::f64::consts::{FRAC_2_PI, FRAC_PI_2};

/// The coefficients of x³, x⁵ and so on.
const SINE: [f64; 6] = from_bits([
    0xBFC5_5555_5555_5549,
    0x3F81_1111_1110_F8A6,
    0xBF2A_01A0_19C1_61D5,
    0x3EC7_1DE3_57B1_FE7D,
    0xBE5A_E5E6_8A2B_9CEB,
    0x3DE5_D93A_5ACF_D57C,
]);
/// The coefficients of x⁴, x⁶ and so on.
const COSINE: [f64; 6] = from_bits([
    0x3FA5_5555_5555_554C,
    0xBF56_C16C_16C1_5177,
    0x3EFA_01A0_19CB_1590,
    0xBE92_7E4F_809C_52AD,
    0x3E21_EE9E_BDB4_B1C4,
    0xBDA8_FAE9_BE88_38D4,
]);
/// Three runs of 33 bits of π/2, each followed by all that remains after it.
const QUARTER_TURN: [f64; 6] = from_bits([
    0x3FF9_21FB_5440_0000,
    0x3DD0_B461_1A62_6331,
    0x3DD0_B461_1A60_0000,
    0x3BA3_198A_2E03_7073,
    0x3BA3_198A_2E00_0000,
    0x397B_839A_2520_49C1,
]);
/// The top word of 2^-27, below which an angle is its own sine.
const TINY: u32 = 0x3E40_0000;
/// The top word of π/4, up to which the polynomials hold.
const EIGHTH_TURN: u32 = 0x3FE9_21FB;
/// The top words of 0.3 and of just over 0.78125, between which a cosine's pivot follows the angle.
const PIVOT_FROM: u32 = 0x3FD3_3333;
const PIVOT_UNTIL: u32 = 0x3FE9_0001;
const LARGEST_PIVOT: f64 = 0.28125;
/// Where the exponent starts in a top word.
const EXPONENT_SHIFT: u32 = 20;
/// How many leading bits may cancel before the second run of π/2 is needed, and before the third is.
const MAX_LOST_BITS: [u32; 2] = [16, 49];

const fn from_bits([a, b, c, d, e, f]: [u64; 6]) -> [f64; 6] {
    [f64::from_bits(a), f64::from_bits(b), f64::from_bits(c), f64::from_bits(d), f64::from_bits(e), f64::from_bits(f)]
}

/// For an angle of less than a full turn either way.
pub(super) fn sin_cos(angle: f64) -> (f64, f64) {
    if top_word(angle) <= EIGHTH_TURN {
        let z = angle * angle;
        let sin = angle + z * angle * (SINE[0] + z * horner(z, &SINE[1..]));
        return (if top_word(angle) < TINY { angle } else { sin }, cosine(angle, 0.0));
    }
    let (mut quarters, mut head, mut tail) = reduce(angle.abs());
    if angle < 0.0 {
        quarters = -quarters;
        head = -head;
        tail = -tail;
    }
    let sin = sine(head, tail);
    let cos = cosine(head, tail);
    // Each quarter turn swaps the two, and negates one.
    match quarters & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

/// Splits an angle into whole quarter turns and a remainder: its `head`, and the `tail` that rounding left out of that.
fn reduce(angle: f64) -> (i32, f64, f64) {
    let quarters = (angle * FRAC_2_PI + 0.5) as i32;
    let n = f64::from(quarters);
    let refine = |rest: f64, run: usize| {
        let part = n * QUARTER_TURN[run];
        (rest - part, n * QUARTER_TURN[run + 1] - ((rest - (rest - part)) - part))
    };
    let bits_lost = |head: f64| (top_word(angle) >> EXPONENT_SHIFT).saturating_sub(top_word(head) >> EXPONENT_SHIFT);

    // The remainder is `rest - excess`. A product with a run of 33 bits is exact.
    let mut rest = angle - n * QUARTER_TURN[0];
    let mut excess = n * QUARTER_TURN[1];
    // Very near a multiple of π/2, the leading bits cancel, and more bits of π/2 are needed.
    if top_word(angle) == top_word(n * FRAC_PI_2) && (quarters == 1 || bits_lost(rest - excess) > MAX_LOST_BITS[0]) {
        (rest, excess) = refine(rest, 2);
        if quarters > 1 && bits_lost(rest - excess) > MAX_LOST_BITS[1] {
            (rest, excess) = refine(rest, 4);
        }
    }
    let head = rest - excess;
    (quarters, head, (rest - head) - excess)
}

fn sine(head: f64, tail: f64) -> f64 {
    if top_word(head) < TINY {
        return head;
    }
    let z = head * head;
    let cube = z * head;
    head - ((z * (0.5 * tail - cube * horner(z, &SINE[1..])) - tail) - cube * SINE[0])
}

fn cosine(head: f64, tail: f64) -> f64 {
    // For larger angles, a pivot near x²/2 is taken off both 1 and x²/2, so that neither difference is rounded.
    let pivot = match top_word(head) {
        ..TINY => return 1.0,
        TINY..PIVOT_FROM => 0.0,
        PIVOT_UNTIL.. => LARGEST_PIVOT,
        // About a quarter of the angle.
        word => f64::from_bits(u64::from(word - (2 << EXPONENT_SHIFT)) << 32),
    };
    let z = head * head;
    (1.0 - pivot) - ((0.5 * z - pivot) - (z * (z * horner(z, &COSINE)) - head * tail))
}

/// The polynomial in `z` with these coefficients, lowest first.
fn horner(z: f64, coefficients: &[f64]) -> f64 {
    coefficients.iter().rfold(0.0, |higher, coefficient| coefficient + z * higher)
}

/// The upper half of the bits of `|value|`, which orders numbers as their sizes do.
fn top_word(value: f64) -> u32 {
    (value.abs().to_bits() >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_system_library_to_the_last_place() {
        let near_quarter_turns =
            (-7..8).flat_map(|n| [0.0, 1e-15, -1e-9, 1e-6].map(|d| f64::from(n) * FRAC_PI_2 / 2.0 + d));
        for angle in (-62_000..62_000).map(|n| f64::from(n) * 1.013e-4).chain(near_quarter_turns) {
            let (sin, cos) = sin_cos(angle);
            assert!(sin.to_bits().abs_diff(angle.sin().to_bits()) <= 1, "sin {angle}");
            assert!(cos.to_bits().abs_diff(angle.cos().to_bits()) <= 1, "cos {angle}");
        }
    }
}
