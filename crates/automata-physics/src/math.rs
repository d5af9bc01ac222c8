//! Arithmetic that gives the same bits everywhere, from `+ - * /` alone.

pub(crate) const UP: [i32; 2] = [0, 1];
pub(crate) const DOWN: [i32; 2] = [0, -1];

/// Coordinates are clamped to this, so that the sum of two cannot overflow.
pub(crate) const MAX_COORDINATE: i32 = 1_000_000_000;

/// The square root of a positive number to about six digits, by Newton's method.
pub(crate) fn sqrt(square: f32) -> f32 {
    // Halving a float's bits halves its exponent. This puts the exponent's bias back, and centres the error.
    const GUESS_BIAS: u32 = 0x1FBD_1DF5;
    let guess = f32::from_bits((square.to_bits() >> 1) + GUESS_BIAS);
    let refine = |root: f32| 0.5 * (root + square / root);
    refine(refine(guess))
}

pub(crate) fn normalized([x, y]: [f32; 2]) -> [f32; 2] {
    // `sqrt` is approximate, and the normal of a floor or a wall should be exact.
    if x == 0.0 {
        return [0.0, y.signum()];
    } else if y == 0.0 {
        return [x.signum(), 0.0];
    }
    let length = sqrt(x * x + y * y);
    [x / length, y / length]
}

/// The nearest coordinate within [`MAX_COORDINATE`].
pub(crate) fn clamp_coordinate(coordinate: i64) -> i32 {
    coordinate.clamp((-MAX_COORDINATE).into(), MAX_COORDINATE.into()) as i32
}

/// Rounds down, and saturates at [`MAX_COORDINATE`].
pub(crate) fn floor(value: f64) -> i32 {
    let value = value.clamp((-MAX_COORDINATE).into(), MAX_COORDINATE.into());
    let whole = value as i32;
    // The cast rounds toward zero, which is upward for a negative number.
    whole - i32::from(f64::from(whole) > value)
}

/// Moves `value` toward `target` by no more than `most`.
pub(crate) fn approach(value: f32, target: f32, most: f32) -> f32 {
    target.max(value - most).min(value + most)
}

/// How many cells at each end of a row of a square lie outside the circle that fits in it.
pub(crate) fn circle_inset(diameter: i32, row: i32) -> u8 {
    // Counted in half cells from the centre, so that the centres of cells are whole numbers.
    let from_centre = |cell: i32| 2 * cell + 1 - diameter;
    let is_outside = |&column: &i32| from_centre(column).pow(2) + from_centre(row).pow(2) > diameter * diameter;
    (0..diameter / 2).take_while(is_outside).count() as u8
}

#[inline(always)]
pub(crate) const fn add(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
pub(crate) const fn subtract(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

#[cfg(test)]
mod tests {
    #[test]
    fn roots_square_back() {
        let mut square = 1e-12_f32;
        for _ in 0..400 {
            let root = super::sqrt(square);
            assert!((root * root / square - 1.0).abs() < 2e-6, "{square}");
            square *= 1.17;
        }
    }
}
