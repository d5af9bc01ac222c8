//! Particles carried by curl noise. The flow has no sources or sinks, so each circles along a contour of the noise.
//! `cargo run --release -p lite-recipes --example curl_particles [OUT.png]`

use std::path::Path;

use anyhow::{Result, ensure};
use lite_color::{ColorMap, Gradient, Preset};
use lite_kit::picture::save_png;
use lite_noise::{Noise2, NoiseOptions};

const SIZE: [u32; 2] = [720, 360];
const PARTICLES: usize = 1800;
const STEPS: u32 = 90;
/// The curl is a slope, and so small. This makes it about half a pixel a step.
const SPEED: f32 = 40.0;

/// The `n`th of a series of points that cover the picture evenly: Martin Roberts's R2 sequence.
fn spread_evenly(n: usize) -> [f32; 2] {
    const STEP: [f32; 2] = [0.754_877_7, 0.569_840_3];
    [0, 1].map(|axis| (n as f32 * STEP[axis]).fract() * SIZE[axis] as f32)
}

/// From dim at the first step to nearly 1 at the last, so that a trail shows its direction.
fn brightness(step: u32) -> f32 {
    0.15 + step as f32 / 105.0
}

fn carry(out: &Path) -> Result<()> {
    let flow = Noise2::new(7, NoiseOptions::default().with_frequency(0.004).with_octaves(2))?;
    let starts: Vec<_> = (0..PARTICLES).map(spread_evenly).collect();
    let mut particles = starts.clone();
    // Scratch space, made once so that the loop allocates nothing.
    let mut halfway = vec![[0.0; 2]; PARTICLES];
    let mut winds = vec![[0.0; 2]; PARTICLES];
    let mut trails = vec![0.0; (SIZE[0] * SIZE[1]) as usize];
    let mut travelled = 0.0;

    // The midpoint method: plain Euler steps would spiral outwards.
    for step in 0..STEPS {
        // 1. Find where half a step would take each particle.
        flow.curl_slice(&particles, &mut winds)?;
        for ((half, [x, y]), [dx, dy]) in halfway.iter_mut().zip(&particles).zip(&winds) {
            *half = [x + dx * SPEED / 2.0, y + dy * SPEED / 2.0];
        }
        // 2. Take the whole step with the wind that blows there.
        flow.curl_slice(&halfway, &mut winds)?;
        for ([x, y], [dx, dy]) in particles.iter_mut().zip(&winds) {
            *x += dx * SPEED;
            *y += dy * SPEED;
            travelled += dx.hypot(*dy) * SPEED;
            if (0.0..SIZE[0] as f32).contains(x) && (0.0..SIZE[1] as f32).contains(y) {
                trails[*y as usize * SIZE[0] as usize + *x as usize] = brightness(step);
            }
        }
    }

    // Along a contour the noise keeps its value, however far a particle goes.
    let drifts = starts.iter().zip(&particles).map(|(&from, &to)| (flow.sample(from) - flow.sample(to)).abs());
    let drift = drifts.fold(0.0, f32::max);
    let mean_distance = travelled / PARTICLES as f32;
    ensure!(
        drift < 1e-3 && mean_distance > 20.0,
        "each went {mean_distance} pixels, and one left its contour by {drift}"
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
