//! Volcanoes: at most one in each square of a grid, and wholly inside it.

use crate::Landscape;
use crate::chance::Dice;
use crate::math::{ease, lerp, max, per_axis};

use super::network::Roll;

/// The side of a square, and the least and greatest radius of a cone, in distances between main valleys.
const SQUARE: i64 = 8;
const RADIUS: [f32; 2] = [1.0, 1.6];
/// A cone's height over its radius, before its crater is dug.
const STEEPNESS: f32 = 0.36;
/// The radius of the crater as a share of the cone's, and its depth as a share of the cone's height.
const CRATER_RADIUS: f32 = 0.1;
const CRATER_DEPTH: f32 = 0.16;
/// The share of squares that have one, at an option of 1. It goes with the cube of the option.
const USUAL_SHARE: f32 = 0.125;

#[derive(Debug)]
pub(super) struct Volcanoes {
    dice: Dice,
    spacing: i64,
    share: f32,
}

/// A square of the grid, and the middle and radius of its volcano.
struct Square {
    corner: [f64; 2],
    cone: Option<([f64; 2], f32)>,
}

impl Volcanoes {
    pub(super) fn new(seed: u64, options: &Landscape) -> Self {
        let share = USUAL_SHARE * options.volcanoes * options.volcanoes * options.volcanoes;
        Self { dice: Dice(seed).named("volcanoes"), spacing: options.valley_spacing.into(), share }
    }

    fn square(&self, point: [f64; 2]) -> Square {
        let side = SQUARE * self.spacing;
        let index = per_axis(|axis| (libm::floor(point[axis]) as i64).div_euclid(side));
        let corner = per_axis(|axis| (index[axis] * side) as f64);
        let roll = Roll(self.dice.roll(index));
        let radius = lerp(RADIUS[0], RADIUS[1], roll.share(2)) * self.spacing as f32;
        let middle = per_axis(|axis| corner[axis] + f64::from(lerp(radius, side as f32 - radius, roll.share(axis))));
        Square { corner, cone: (roll.share(3) < self.share).then_some((middle, radius)) }
    }

    /// Writes how far up a volcano each point is, from 0 at its foot to 1, and the elevation that it adds.
    pub(super) fn fill(&self, points: &[[f64; 2]], shares: &mut [f32], elevations: &mut [f32]) {
        shares[..points.len()].fill(0.0);
        elevations[..points.len()].fill(0.0);
        let Some(&first) = points.first().filter(|_| self.share > 0.0) else { return };
        let side = (SQUARE * self.spacing) as f64;
        let mut square = self.square(first);
        for ((&point, share), elevation) in points.iter().zip(shares).zip(elevations) {
            // Most points lie in the same square as the one before.
            if !(0..2).all(|axis| (square.corner[axis]..square.corner[axis] + side).contains(&point[axis])) {
                square = self.square(point);
            }
            let Some((middle, radius)) = square.cone else { continue };
            let [x, y] = per_axis(|axis| (point[axis] - middle[axis]) as f32);
            if x * x + y * y < radius * radius {
                let outwards = libm::sqrtf(x * x + y * y) / radius;
                let up = 1.0 - max(outwards, CRATER_RADIUS);
                let crater = CRATER_DEPTH * ease(outwards, 1.15 * CRATER_RADIUS, 0.35 * CRATER_RADIUS);
                *share = 1.0 - outwards;
                // The flanks steepen towards the top.
                *elevation = STEEPNESS * radius * (up * up * (0.55 + 0.6 * up) - crater);
            }
        }
    }
}
