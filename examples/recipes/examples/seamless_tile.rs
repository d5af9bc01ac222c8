//! Seamless textures: noise that repeats, through a gradient. The picture shows three tiles, each laid two by two.
//! `cargo run --release -p lite-recipes --example seamless_tile [OUT.png]`

use std::path::Path;

use anyhow::{Result, ensure};
use lite_color::{Blend, ColorMap, Gradient, rgb};
use lite_kit::picture::save_png;
use lite_noise::{Fractal, Noise2, NoiseOptions, Region};

const SIDE: usize = 120;

fn tile(fractal: Fractal, colors: [u32; 3]) -> Result<Vec<[u8; 4]>> {
    let options = NoiseOptions::default().with_frequency(0.025).with_octaves(4).with_fractal(fractal);
    let noise = Noise2::new(11, options.with_period([SIDE as f64; 2]))?;
    let map = ColorMap::new(&Gradient::even(&colors.map(rgb), Blend::Oklab)?).with_range([-0.8, 0.8])?;
    let paint = |origin| -> Result<Vec<[u8; 4]>> {
        let (mut field, mut pixels) = (vec![0.0; SIDE * SIDE], vec![[0; 4]; SIDE * SIDE]);
        noise.fill(Region::new(origin, [SIDE as u32; 2]), &mut field)?;
        map.paint(&field, &mut pixels)?;
        Ok(pixels)
    };
    let pixels = paint([0, 0])?;

    // What would follow the last column and row is exactly the first, and the seam is no steeper than other lines.
    ensure!(
        paint([SIDE as i64, 0])? == pixels && paint([0, SIDE as i64])? == pixels,
        "{fractal}: there is a colour gap"
    );
    for [across, along] in [[1, SIDE], [SIDE, 1]] {
        let green = |line: usize, at: usize| pixels[line % SIDE * across + at * along][1];
        let step = |line| (0..SIDE).map(|at| u32::from(green(line, at).abs_diff(green(line + 1, at)))).sum::<u32>();
        ensure!(
            (0..SIDE - 1).any(|line| step(line) >= step(SIDE - 1)) && step(0) > 0,
            "{fractal}: the seam stands out"
        );
    }
    Ok(pixels)
}

fn lay(out: &Path) -> Result<()> {
    let tiles = [
        tile(Fractal::Fbm, [0x1C_3C_20, 0x4C_86_3A, 0xC8_DC_78])?,
        tile(Fractal::Ridged, [0x08_2C_5C, 0x1C_78_B4, 0xD8_F8_FF])?,
        tile(Fractal::Billow, [0xFF_C8_3C, 0x7C_1C_10, 0x18_14_18])?,
    ];
    let pixel = |n: usize| tiles[n % (6 * SIDE) / (2 * SIDE)][n / (6 * SIDE) % SIDE * SIDE + n % SIDE];
    save_png(out, [6 * SIDE as u32, 2 * SIDE as u32], &(0..12 * SIDE * SIDE).map(pixel).collect::<Vec<_>>())
}

fn main() -> Result<()> {
    lay(Path::new(&std::env::args_os().nth(1).unwrap_or("seamless_tile.png".into())))
}

#[test]
fn the_tiles_have_no_seam() {
    lay(&tempfile::tempdir().unwrap().path().join("out.png")).unwrap();
}
