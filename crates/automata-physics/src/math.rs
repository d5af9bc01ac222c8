//! Arithmetic that gives the same bits everywhere, from `+ - * /` alone.

/// The square root of a positive number to about six digits, by Newton's method.
pub(crate) fn sqrt(square: f32) -> f32 {
    let guess = f32::from_bits((square.to_bits() >> 1) + 0x1FBD_1DF5);
    (0..2).fold(guess, |root, _| 0.5 * (root + square / root))
}

pub(crate) fn normalized([x, y]: [f32; 2]) -> [f32; 2] {
    if x == 0.0 {
        return [0.0, y.signum()];
    } else if y == 0.0 {
        return [x.signum(), 0.0];
    }
    let length = sqrt(x * x + y * y);
    [x / length, y / length]
}

/// Sums of places up to this far from the grid cannot overflow.
pub(crate) const FAR: i32 = 1_000_000_000;

/// The nearest coordinate that is no further than [`FAR`].
pub(crate) fn near(coordinate: i64) -> i32 {
    coordinate.clamp((-FAR).into(), FAR.into()) as i32
}

/// Rounds down, and saturates at [`FAR`].
pub(crate) fn floor(value: f64) -> i32 {
    let value = value.clamp((-FAR).into(), FAR.into());
    let whole = value as i32;
    whole - i32::from(f64::from(whole) > value)
}

/// Moves `value` toward `target` by no more than `most`.
pub(crate) fn approach(value: f32, target: f32, most: f32) -> f32 {
    target.max(value - most).min(value + most)
}

/// The lowest `count` bits, for any count.
#[inline(always)]
pub(crate) const fn low_bits(count: i32) -> u64 {
    if count >= 64 {
        u64::MAX
    } else if count <= 0 {
        0
    } else {
        (1 << count) - 1
    }
}

/// The start and the length of each run of set bits, lowest first.
#[inline(always)]
pub(crate) fn runs(mut bits: u64) -> impl Iterator<Item = (i32, i32)> {
    core::iter::from_fn(move || {
        (bits != 0).then(|| {
            let start = bits.trailing_zeros();
            let length = (bits >> start).trailing_ones();
            bits &= bits.wrapping_add(1 << start);
            (start as i32, length as i32)
        })
    })
}

/// The places of the set bits of a word that starts at `[x, y]`.
#[inline(always)]
pub(crate) fn places([x, y]: [i32; 2], mut bits: u64) -> impl Iterator<Item = [i32; 2]> {
    core::iter::from_fn(move || {
        let place = (bits != 0).then(|| [x + bits.trailing_zeros() as i32, y]);
        bits &= bits.wrapping_sub(1);
        place
    })
}

#[inline(always)]
pub(crate) const fn add(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

#[cfg(test)]
mod tests {
    #[test]
    fn roots_square_back() {
        for square in (0..400).scan(1e-12_f32, |it, _| Some(core::mem::replace(it, *it * 1.17))) {
            let root = super::sqrt(square);
            assert!((root * root / square - 1.0).abs() < 2e-6, "{square}");
        }
    }
}
