//! The ten fields whose hashes `@zakkster/lite-noise` publishes.

use std::f64::consts::PI;

use lite_noise::compat::{Field, Model, Noise, Octaves, TileableField};

/// Each field under the name that the reference vectors give it.
pub(crate) fn fields(noise: &Noise) -> [(&'static str, Vec<f32>); 10] {
    let four = Octaves::default();
    let mut heights = vec![0.0; 256 * 256];
    noise.fill_field2([256; 2], &Field::default(), &mut heights).unwrap();
    let tile = |model| {
        let mut cells = vec![0.0; 64 * 64];
        noise.tileable_field2([64; 2], &TileableField::new([4.0; 2]).with_model(model), &mut cells).unwrap();
        cells
    };
    let slab = (0..32 * 32 * 8).flat_map(|n| noise.curl3([n % 32, n / 32 % 32, n / 1024].map(|i| f64::from(i) * 0.05)));
    [
        ("fillField2", heights),
        ("warp2", square(128, |x, y| noise.fbm2(noise.warp2([x * 0.01, y * 0.01], 1.5), four))),
        ("curl3", slab.map(|value| value as f32).collect()),
        ("ridged2", square(128, |x, y| noise.ridged2([x * 0.02, y * 0.02], four))),
        ("billow2", square(128, |x, y| noise.billow2([x * 0.02, y * 0.02], four))),
        ("tileable2", square(64, |x, y| noise.tileable2([x / 64.0 * 4.0, y / 64.0 * 4.0], [4.0; 2]).unwrap())),
        ("noiseLoop", (0..720).map(|n| noise.noise_loop(f64::from(n) / 720.0 * PI * 2.0, 1.5) as f32).collect()),
        ("tileableField2_fbm", tile(Model::Fbm)),
        ("tileableField2_ridged", tile(Model::Ridged)),
        ("tileableField2_billow", tile(Model::Billow)),
    ]
}

/// The original's FNV-1a, whose multiply is done in f64 and loses low bits.
pub(crate) fn hash(values: &[f32]) -> u32 {
    let step = |hash: u32, byte: u8| (f64::from((hash ^ u32::from(byte)) as i32) * 16_777_619.0) as i64 as u32;
    values.iter().flat_map(|value| value.to_le_bytes()).fold(0x811C_9DC5, step)
}

fn square(side: u32, sample: impl Fn(f64, f64) -> f64) -> Vec<f32> {
    (0..side * side).map(|n| sample(f64::from(n % side), f64::from(n / side)) as f32).collect()
}
