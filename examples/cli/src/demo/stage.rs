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

const SKY: [[u8; 3]; 2] = [[250, 214, 170], [92, 140, 200]];
/// Far first: the colour, and the mean height as a share of the picture's.
const RANGES: [([u8; 4], f64); 2] = [([120, 130, 175, 120], 0.72), ([88, 108, 142, 190], 0.62)];
const CAVE_WALL: [u8; 3] = [44, 40, 48];

impl Stage {
    pub(super) fn new([width, height]: [u32; 2], ground: &[i32], seed: u64) -> Self {
        let noise = Noise::new(!seed as u32);
        let pixel = |x: u32, y: u32| {
            if (y as i32) < ground[x as usize] - 4 {
                return CAVE_WALL;
            }
            let up = f64::from(y) / f64::from(height);
            // Bands with a checkered edge, as a GIF has few colours to spare.
            let blue = (((up - 0.45) * 44.0 + f64::from((x + y) % 2) / 2.0).floor() * 255.0 / 24.0) as u8;
            let sky = over([SKY[1][0], SKY[1][1], SKY[1][2], blue], SKY[0]);
            let ridge = |mean: f64| mean + 0.1 * noise.fbm2([f64::from(x) / 170.0, mean * 90.0], Octaves::default());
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
