//! The laws of the second landscape.

mod direction;
mod drawing;
mod edits;
mod relief;
mod settlement;
mod water;

use lite_terrain::{Config, Landscape, Reach, Region, Terrain};

use crate::support::build;

const SEEDS: [u64; 4] = [1, 2, 3, 42];
/// The tiles in a height of 1.
const SCALE: f32 = 800.0;

/// With the default's villages and life.
fn world(seed: u64) -> Terrain {
    build(&Config::default().with_seed(seed).with_model(Landscape::second()))
}

/// The ground alone.
fn bare(seed: u64, landscape: Landscape) -> Terrain {
    build(&Config::new(landscape).with_seed(seed))
}

fn reaches(terrain: &Terrain, region: Region) -> Vec<Reach> {
    let mut all = Vec::new();
    terrain.reader().rivers(region, |reach| all.push(reach)).unwrap();
    all
}

fn around(middle: [f64; 2], side: u32) -> Region {
    Region::new(middle.map(|at| at as i32 - side as i32 / 2), [side; 2])
}

fn distance(from: [f64; 2], to: [f64; 2]) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

/// The indices of each two samples of a square that share a side.
fn pairs(side: usize) -> impl Iterator<Item = [usize; 2]> {
    let across = (0..side * side).filter(move |n| n % side < side - 1).map(|n| [n, n + 1]);
    across.chain((0..side * (side - 1)).map(move |n| [n, n + side]))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
