//! The expected values come from three.js 0.180 in node.

use lite_noise::three::{ImprovedNoise, PointError, SeededRandom, SimplexNoise};

/// Folds the bits of 40,000 values: at ordinary points, at quarters (ties and signed zeros), and far past 2^31 and 2^63.
fn digest<const D: usize>(noise: impl Fn([f64; D]) -> Result<f64, PointError>) -> u64 {
    let mut random = SeededRandom::new(99);
    random.next_u32(); // In three.js, seeding takes a draw.
    (0..40_000).fold(0, |hash: u64, index| {
        let point = std::array::from_fn(|_| {
            let r = random.next_f64() - 0.5;
            [r * 600.0, (r * 16.0).floor() / 4.0, r * 1e11, r * 1e21][index % 4]
        });
        (hash ^ (hash >> 32)).wrapping_mul(0x100_0000_01b3).wrapping_add(noise(point).unwrap().to_bits())
    })
}

#[test]
fn every_noise_has_the_bits_of_three_js() {
    let mut random = SeededRandom::new(7);
    random.next_u32();
    let simplex = SimplexNoise::new(&mut random);
    assert_eq!(digest(|point| ImprovedNoise.noise(point)), 0x5a13_1490_ff76_c670);
    assert_eq!(digest(|point| simplex.noise2(point)), 0xda04_801c_476c_08a7);
    assert_eq!(digest(|point| simplex.noise3(point)), 0x1c3d_6931_c58e_758d);
    assert_eq!(digest(|point| simplex.noise4(point)), 0xbf27_910c_98bc_b102);
}

#[test]
fn the_table_is_256_draws_twice() {
    let simplex = SimplexNoise::new(&mut SeededRandom::new(1));
    assert_eq!(simplex.permutation()[..4], [160, 0, 135, 251]);
    assert_eq!(simplex.permutation()[..256], simplex.permutation()[256..]);
}

#[test]
fn the_generator_wraps_where_three_js_loses_bits() {
    let mut random = SeededRandom::new(1);
    (0..5_000_000).for_each(|_| _ = random.next_u32());
    let mut jumped = SeededRandom::new(0x6D2B_79F5_u32.wrapping_mul(5_000_000).wrapping_add(1));
    assert_eq!(random.next_u32(), jumped.next_u32());
}

#[test]
fn a_point_without_a_value_is_refused() {
    let simplex = SimplexNoise::new(&mut SeededRandom::new(1));
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_eq!(ImprovedNoise.noise([0.0, 0.0, bad]), Err(PointError::NotFinite { axis: 2 }));
        assert_eq!(simplex.noise2([bad, 0.0]), Err(PointError::NotFinite { axis: 0 }));
        assert_eq!(simplex.noise3([0.0, bad, 0.0]), Err(PointError::NotFinite { axis: 1 }));
        assert_eq!(simplex.noise4([0.0, 0.0, 0.0, bad]), Err(PointError::NotFinite { axis: 3 }));
    }
    assert_eq!(simplex.noise2([f64::MAX; 2]), Err(PointError::Overflow));
    assert_eq!(ImprovedNoise.noise([f64::MAX; 3]), Ok(0.0));
}
