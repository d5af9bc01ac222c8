//! `lite-noise`.

use lite_noise::compat::{self, Field, Octaves, TileableField};
use lite_noise::{Noise2, NoiseOptions, Region};

/// Seeds a table of the compatible family.
#[cfg_attr(probe = "compat", unsafe(no_mangle))]
pub extern "C" fn seed(noise: &mut compat::Noise, seed: u32) {
    noise.seed(seed);
}

/// Samples each of three.js's four noises.
#[cfg_attr(probe = "three", unsafe(no_mangle))]
pub extern "C" fn three(seed: u32, x: f64, y: f64, z: f64, w: f64) -> f64 {
    use lite_noise::three::{ImprovedNoise, SeededRandom, SimplexNoise};

    let simplex = SimplexNoise::new(&mut SeededRandom::new(seed));
    let values = [
        ImprovedNoise.noise([x, y, z]),
        simplex.noise2([x, y]),
        simplex.noise3([x, y, z]),
        simplex.noise4([x, y, z, w]),
    ];
    values.into_iter().flatten().sum()
}

/// Every point sampler of the family but the loop, which is one more sample at a sine and a cosine.
#[cfg_attr(probe = "compat", unsafe(no_mangle))]
pub extern "C" fn sample(
    noise: &compat::Noise,
    which: u32,
    point: &mut [f64; 3],
    octaves: &Octaves,
    a: f64,
    b: f64,
) -> f64 {
    let [x, y, z] = *point;
    match which {
        0 => return noise.simplex2([x, y]),
        1 => return noise.simplex3([x, y, z]),
        2 => return noise.fbm2([x, y], *octaves),
        3 => return noise.fbm3([x, y, z], *octaves),
        4 => return noise.ridged2([x, y], *octaves),
        5 => return noise.billow2([x, y], *octaves),
        6 => return noise.tileable2([x, y], [a, b]).unwrap_or(0.0),
        7 => [point[0], point[1]] = noise.curl2([x, y]),
        8 => [point[0], point[1]] = noise.warp2([x, y], a),
        _ => *point = noise.curl3([x, y, z]),
    }
    0.0
}

/// Bakes a field.
#[cfg_attr(probe = "compat", unsafe(no_mangle))]
pub extern "C" fn field(noise: &compat::Noise, size: &[u32; 2], field: &Field, out: &mut &mut [f32]) -> bool {
    noise.fill_field2(*size, field, out).is_ok()
}

/// Bakes a tile.
#[cfg_attr(probe = "compat", unsafe(no_mangle))]
pub extern "C" fn tile(noise: &compat::Noise, size: &[u32; 2], tile: &TileableField, out: &mut &mut [f32]) -> bool {
    noise.tileable_field2(*size, tile, out).is_ok()
}

/// The loop, with its sine and cosine.
#[cfg_attr(probe = "compat_loop", unsafe(no_mangle))]
pub extern "C" fn noise_loop(noise: &compat::Noise, angle: f64, radius: f64) -> f64 {
    noise.noise_loop(angle, radius)
}

/// One point of any 2D noise.
#[cfg_attr(probe = "point", unsafe(no_mangle))]
pub extern "C" fn point(seed: u64, &options: &NoiseOptions, x: f64, y: f64) -> f32 {
    Noise2::new(seed, options).map_or(0.0, |noise| noise.sample([x, y]))
}

/// A grid of any 2D noise.
#[cfg_attr(probe = "grid", unsafe(no_mangle))]
pub extern "C" fn grid(seed: u64, &options: &NoiseOptions, &grid: &Region<2>, out: &mut &mut [f32]) -> bool {
    Noise2::new(seed, options).and_then(|noise| noise.fill(grid, out)).is_ok()
}
