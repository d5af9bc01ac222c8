//! Seamless textures: noise that repeats, through a gradient. The picture shows three tiles, each laid two by two.
//! `cargo run --release -p lite-recipes --example seamless_tile [OUT.png]`

use std::path::Path;

use anyhow::{Result, ensure};
use lite_color::{Blend, ColorMap, Gradient, rgb};
use lite_kit::picture::save_png;
use lite_noise::{Fractal, Noise2, NoiseOptions, Region};

/// The pixels along a tile.
const SIDE: usize = 120;

fn tile(fractal: Fractal, colors: [u32; 3]) -> Result<Vec<[u8; 4]>> {
    let options = NoiseOptions::default().with_frequency(0.025).with_octaves(4).with_fractal(fractal);
    // The period is all that it takes to make the tile seamless.
    let noise = Noise2::new(11, options.with_period([SIDE as f64; 2]))?;
    // Noise seldom comes near its bounds, so a narrower range makes more use of the colours.
    let map = ColorMap::new(&Gradient::even(&colors.map(rgb), Blend::Oklab)?).with_range([-0.8, 0.8])?;
    let paint = |origin| -> Result<Vec<[u8; 4]>> {
        let mut field = vec![0.0; SIDE * SIDE];
        noise.fill(Region::new(origin, [SIDE as u32; 2]), &mut field)?;
        let mut pixels = vec![[0; 4]; SIDE * SIDE];
        map.paint(&field, &mut pixels)?;
        Ok(pixels)
    };
    let pixels = paint([0, 0])?;

    // What would follow the last column and row is exactly the first.
    let repeats = paint([SIDE as i64, 0])? == pixels && paint([0, SIDE as i64])? == pixels;
    ensure!(repeats, "{fractal}: there is a colour gap");
    let green = |x: usize, y: usize| pixels[y * SIDE + x][1];
    ensure!(is_seam_hidden(green) && is_seam_hidden(|y, x| green(x, y)), "{fractal}: the seam stands out");
    Ok(pixels)
}

/// Whether the last column differs from the first no more than some pair of neighbours inside the tile does.
fn is_seam_hidden(shade: impl Fn(usize, usize) -> u8) -> bool {
    let change_after = |x: usize| -> u32 {
        let next = (x + 1) % SIDE;
        (0..SIDE).map(|y| u32::from(shade(x, y).abs_diff(shade(next, y)))).sum()
    };
    let at_seam = change_after(SIDE - 1);
    // A tile of one colour would have no seam either, and prove nothing.
    change_after(0) > 0 && (0..SIDE - 1).any(|x| change_after(x) >= at_seam)
}

fn lay(out: &Path) -> Result<()> {
    let tiles = [
        tile(Fractal::Fbm, [0x1C_3C_20, 0x4C_86_3A, 0xC8_DC_78])?,
        tile(Fractal::Ridged, [0x08_2C_5C, 0x1C_78_B4, 0xD8_F8_FF])?,
        tile(Fractal::Billow, [0xFF_C8_3C, 0x7C_1C_10, 0x18_14_18])?,
    ];
    // Each tile gets a square of twice its side, so that its seams cross in the middle.
    let square = 2 * SIDE;
    let width = tiles.len() * square;
    let mut pixels = Vec::new();
    for y in 0..square {
        pixels.extend((0..width).map(|x| tiles[x / square][(y % SIDE) * SIDE + x % SIDE]));
    }
    save_png(out, [width as u32, square as u32], &pixels)
}

fn main() -> Result<()> {
    lay(Path::new(&std::env::args_os().nth(1).unwrap_or("seamless_tile.png".into())))
}

#[test]
fn the_tiles_have_no_seam() {
    lay(&tempfile::tempdir().unwrap().path().join("out.png")).unwrap();
}
