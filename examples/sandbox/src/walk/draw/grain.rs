//! A square of noise that repeats. The shaders make clouds, waves, leaves and the grain of the ground from it.

use anyhow::Result;
use lite_noise::{Noise2, NoiseOptions, Region};

pub(super) const SIDE: u32 = 256;

/// Every size of it, from the largest down to one texel. Red and green are two noises; blue and alpha are red's slope.
pub(super) fn texels() -> Result<Vec<[u8; 4]>> {
    let side = SIDE as usize;
    let field = |seed, frequency, octaves| -> Result<Vec<f32>> {
        let options = NoiseOptions::default().with_frequency(frequency).with_octaves(octaves).with_gain(0.56);
        let mut values = vec![0.0; side * side];
        Noise2::new(seed, options.with_period([SIDE.into(); 2]))?.fill(Region::new([0, 0], [SIDE; 2]), &mut values)?;
        Ok(values)
    };
    let coarse = field(1, 1.0 / 64.0, 5)?;
    let fine = field(2, 1.0 / 16.0, 3)?;
    let texel = |n: usize| {
        let at = |right: usize, down: usize| coarse[(n / side + down) % side * side + (n + right) % side];
        let slope = [at(1, 0) - at(side - 1, 0), at(0, 1) - at(0, side - 1)];
        [1.3 * coarse[n], 1.2 * fine[n], 2.5 * slope[0], 2.5 * slope[1]].map(|value| (128.0 + 127.0 * value) as u8)
    };
    let mut texels: Vec<_> = (0..side * side).map(texel).collect();

    // Each smaller size is the mean of four texels of the last.
    for side in (1..=SIDE.ilog2()).rev().map(|power| 1_usize << power) {
        let start = texels.len() - side * side;
        for n in 0..side * side / 4 {
            let first = start + 2 * (n / (side / 2) * side + n % (side / 2));
            let four = [0, 1, side, side + 1].map(|step| texels[first + step]);
            let mean = |channel: usize| (four.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4;
            texels.push(std::array::from_fn(|channel| mean(channel) as u8));
        }
    }
    Ok(texels)
}
