//! `lite_noise::three`.

use lite_noise::three::{ImprovedNoise, SeededRandom, SimplexNoise};

/// Samples each of the four noises.
#[cfg_attr(probe = "three", unsafe(no_mangle))]
pub extern "C" fn three(seed: u32, x: f64, y: f64, z: f64, w: f64) -> f64 {
    let simplex = SimplexNoise::new(&mut SeededRandom::new(seed));
    let values = [
        ImprovedNoise.noise([x, y, z]),
        simplex.noise2([x, y]),
        simplex.noise3([x, y, z]),
        simplex.noise4([x, y, z, w]),
    ];
    values.into_iter().flatten().sum()
}
