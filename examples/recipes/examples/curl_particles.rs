//! Particles carried by curl noise. The flow has no sources or sinks, so each circles along a contour of the noise.
//! `cargo run --release -p lite-recipes --example curl_particles [OUT.png]`

use std::path::Path;

use anyhow::{Result, ensure};
use lite_color::{ColorMap, Gradient, Preset};
use lite_kit::picture::save_png;
use lite_noise::{Noise2, NoiseOptions};

const SIZE: [u32; 2] = [720, 360];
/// The curl is a slope, and so small. This makes it about half a pixel a step.
const PACE: f32 = 40.0;

fn carry(out: &Path) -> Result<()> {
    let flow = Noise2::new(7, NoiseOptions::default().with_frequency(0.004).with_octaves(2))?;
    let starts: Vec<_> = (0..1800)
        .map(|n| [(n as f32 * 0.754_877_7).fract() * 720.0, (n as f32 * 0.569_840_3).fract() * 360.0])
        .collect();
    let (mut particles, mut halfway, mut winds) = (starts.clone(), starts.clone(), starts.clone());
    let (mut trails, mut travelled) = (vec![0.0; (SIZE[0] * SIZE[1]) as usize], 0.0);

    // The midpoint method: plain Euler steps would spiral outwards. The loop allocates nothing.
    for step in 0..90 {
        flow.curl_slice(&particles, &mut winds)?;
        for ((half, [x, y]), [dx, dy]) in halfway.iter_mut().zip(&particles).zip(&winds) {
            *half = [x + dx * PACE / 2.0, y + dy * PACE / 2.0];
        }
        flow.curl_slice(&halfway, &mut winds)?;
        for ([x, y], [dx, dy]) in particles.iter_mut().zip(&winds) {
            (*x, *y, travelled) = (*x + dx * PACE, *y + dy * PACE, travelled + dx.hypot(*dy) * PACE);
            if (0.0..SIZE[0] as f32).contains(x) && (0.0..SIZE[1] as f32).contains(y) {
                trails[*y as usize * SIZE[0] as usize + *x as usize] = 0.15 + step as f32 / 105.0;
            }
        }
    }
    let drift = starts
        .iter()
        .zip(&particles)
        .map(|(&from, &to)| (flow.sample(from) - flow.sample(to)).abs())
        .fold(0.0, f32::max);
    ensure!(
        drift < 1e-3 && travelled / 1800.0 > 20.0,
        "they went {travelled} pixels, and left their contours by {drift}"
    );

    let mut pixels = vec![[0; 4]; trails.len()];
    ColorMap::new(&Gradient::preset(Preset::Magma)).paint(&trails, &mut pixels)?;
    save_png(out, SIZE, &pixels)
}

fn main() -> Result<()> {
    carry(Path::new(&std::env::args_os().nth(1).unwrap_or("curl_particles.png".into())))
}

#[test]
fn particles_travel_along_their_contours() {
    carry(&tempfile::tempdir().unwrap().path().join("out.png")).unwrap();
}
