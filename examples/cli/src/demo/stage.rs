use anyhow::Result;
use lite_automata::World;
use lite_noise::compat::{Noise, Octaves};

use lite_kit::picture::over;

/// Draws a world in front of an evening sky, far hills and cave walls.
pub(super) struct Stage {
    backdrop: Vec<[u8; 3]>,
    cells: Vec<[u8; 4]>,
    frame: Vec<[u8; 3]>,
}

const LOW_SKY: [u8; 3] = [250, 214, 170];
const HIGH_SKY: [u8; 3] = [92, 140, 200];
/// The sky goes from one to the other in this many bands, as a GIF has few colours to spare.
const SKY_BANDS: f64 = 24.0;
/// Where the bands start, as a share of the picture's height, and how many would fit that height.
const SKY_START: f64 = 0.45;
const BANDS_PER_PICTURE: f64 = 44.0;

/// Ranges of hills, far first: the colour, and the mean height as a share of the picture's.
const RANGES: [([u8; 4], f64); 2] = [([120, 130, 175, 120], 0.72), ([88, 108, 142, 190], 0.62)];
/// How far hills rise above their mean, as such a share, and about how many cells wide they are.
const HILL_HEIGHT: f64 = 0.1;
const HILL_WIDTH: f64 = 170.0;

/// The cave wall starts this many cells under the ground, so that none shows above the turf.
const CAVE_WALL_DEPTH: i32 = 4;
const CAVE_WALL: [u8; 3] = [44, 40, 48];

impl Stage {
    pub(super) fn new([width, height]: [u32; 2], ground: &[i32], seed: u64) -> Self {
        let noise = Noise::new(!seed as u32);
        let pixel = |x: u32, y: u32| {
            if (y as i32) < ground[x as usize] - CAVE_WALL_DEPTH {
                return CAVE_WALL;
            }
            let up = f64::from(y) / f64::from(height);
            // Every other pixel is half a band ahead, which gives the bands a checkered edge.
            let dither = f64::from((x + y) % 2) / 2.0;
            let band = ((up - SKY_START) * BANDS_PER_PICTURE + dither).floor();
            let [red, green, blue] = HIGH_SKY;
            let sky = over([red, green, blue, (band * 255.0 / SKY_BANDS) as u8], LOW_SKY);
            // Each range reads its own row of the noise, so that they have different outlines.
            let ridge = |mean: f64| {
                mean + HILL_HEIGHT * noise.fbm2([f64::from(x) / HILL_WIDTH, mean * 90.0], Octaves::default())
            };
            RANGES.iter().filter(|&&(_, mean)| up < ridge(mean)).fold(sky, |behind, &(color, _)| over(color, behind))
        };
        let backdrop: Vec<_> =
            (0..height).rev().flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| pixel(x, y)).collect();
        Self { cells: vec![[0; 4]; backdrop.len()], frame: backdrop.clone(), backdrop }
    }

    /// The next frame, top row first.
    pub(super) fn draw(&mut self, world: &mut World) -> Result<&[[u8; 3]]> {
        world.render_dirty(&mut self.cells)?;
        for ((pixel, &cell), &behind) in self.frame.iter_mut().zip(&self.cells).zip(&self.backdrop) {
            *pixel = over(cell, behind);
        }
        Ok(&self.frame)
    }
}
