//! What is drawn behind the cells: sky, far hills, trees and the walls of caves.

use eframe::egui::{Color32, Mesh};
use lite_noise::{Noise2, NoiseOptions};

use super::viewpoint::Projection;
use crate::game::{Game, SEA_LEVEL};

const SKY: [Color32; 2] = [Color32::from_rgb(250, 218, 178), Color32::from_rgb(84, 136, 200)];
/// Far first: the colour, the mean height, and the share of the view's motion that it shows.
const RANGES: [(Color32, f64, f64); 2] =
    [(Color32::from_rgb(158, 166, 196), 62.0, 0.2), (Color32::from_rgb(116, 136, 166), 26.0, 0.45)];
const NEEDLES: [Color32; 2] = [Color32::from_rgb(66, 108, 92), Color32::from_rgb(54, 92, 84)];
const TRUNK: Color32 = Color32::from_rgb(84, 72, 70);
const CAVE_WALL: Color32 = Color32::from_rgb(40, 36, 45);
/// At most one tree grows in so many columns.
const COLUMNS_PER_TREE: i32 = 14;
/// The row at which the sky starts to turn blue, and the rows that it takes.
const SKY_START: i32 = -10;
const SKY_ROWS: f32 = 190.0;
/// How far hills rise above their mean, in cells.
const HILL_HEIGHT: f64 = 44.0;
/// How much of the parallax applies up and down.
const VERTICAL_PARALLAX: f64 = 0.4;
/// No tree reaches further from its trunk, in cells.
const TREE_REACH: i32 = 12;
/// The rows of one tier of branches.
const TIER: i32 = 5;

/// `tint` multiplies every colour.
pub(super) fn draw(projection: &Projection, game: &Game, tint: Color32) -> Mesh {
    let options = NoiseOptions::default().with_frequency(0.005).with_octaves(4);
    let noise = Noise2::new(game.world.options().seed, options).expect("the options are in range");
    // From here on, cells are those of the endless world.
    let corner = projection.corner.map(|cells| cells as i32);
    let [[left, bottom], [right, top]] = projection.span().map(|[x, y]| [x + corner[0], y + corner[1]]);
    let mut mesh = Mesh::default();
    let mut fill = |[x, y]: [i32; 2], size: [i32; 2], color: Color32| {
        if size[1] > 0 {
            mesh.add_colored_rect(projection.rect([x - corner[0], y - corner[1]], size), color * tint);
        }
    };

    // 1. The sky, a row at a time.
    for y in bottom - 1..=top {
        fill(
            [left - 1, y],
            [right - left + 3, 1],
            SKY[0].lerp_to_gamma(SKY[1], ((y - SKY_START) as f32 / SKY_ROWS).clamp(0.0, 1.0)),
        );
    }

    // 2. Far hills. They are carried along with the view in part, so they seem to move slowly.
    let middle = [0, 1].map(|axis| f64::from(projection.camera.center[axis]) + projection.corner[axis]);
    for (color, mean, motion) in RANGES {
        for x in left - 1..=right {
            let along = f64::from(x) - middle[0] * (1.0 - motion);
            let ridge = mean
                + middle[1] * VERTICAL_PARALLAX * (1.0 - motion)
                + HILL_HEIGHT * f64::from(noise.sample([along, mean * 50.0]));
            fill([x, bottom - 1], [1, ridge as i32 - bottom], color);
        }
    }

    // 3. Pines. A hash of each plot of columns gives its tree a place and a height, so nothing is stored.
    let land = &game.ground.land;
    for plot in (left - TREE_REACH).div_euclid(COLUMNS_PER_TREE)..=(right + TREE_REACH).div_euclid(COLUMNS_PER_TREE) {
        let hash = (plot as u32).wrapping_mul(0x9E37_79B9).rotate_left(13).wrapping_mul(0x85EB_CA6B) >> 8;
        let x = plot * COLUMNS_PER_TREE + (hash % 9) as i32;
        let foot = land.ground(x);
        let height = 20 + (hash / 9 % 16) as i32;
        // They keep off the beaches, and the noise gathers them into woods.
        if foot > SEA_LEVEL + 4 && noise.sample([f64::from(x) * 2.0, -900.0]) > 0.0 {
            fill([x, foot - 4], [1, 10], TRUNK);
            for down in 0..height - 4 {
                let half = down / TIER + down % TIER / 2;
                fill([x - half, foot + height - down], [2 * half + 1, 1], NEEDLES[usize::from(down % TIER < 2)]);
            }
        }
    }

    // 4. A dark wall behind all that was ground, which shows in caves and tunnels.
    for x in left - 1..=right {
        fill([x, bottom - 1], [1, land.ground(x) - bottom], CAVE_WALL);
    }
    mesh
}
