//! The kernel of the valleys: a weighted mean over the segments near each sample, by Shepard's method.

use fearless_simd::prelude::*;

use super::segment::Segment;
use super::{NO_RIVER, PLANES};

/// Added to a squared distance, to round the floor off where channels meet.
const SOFTNESS: f32 = 150.0;
/// What a sum of weights starts at, so that it can always divide.
const LEAST_WEIGHT: f32 = 1e-20;
/// A weight falls with the fourth power of the distance, so that power is a factor of its gradient.
const WEIGHT_POWER: f32 = 4.0;
/// The length of the part of `uphill` that points away from the channels, and the distance at which it is half that.
const AWAY_LENGTH: f32 = 0.8;
const AWAY_HALF_DISTANCE: f32 = 3.0;
/// Added to a steepness and to a distance from a bank before they divide.
const LEAST_STEEPNESS: f32 = 0.01;
const LEAST_FROM_BANK: f32 = 0.01;

/// The planes of [`Valleys`](super::Valleys) at some places, in the order of its fields.
///
/// A segment that is out of reach has a weight of exactly 0, so it changes no bit of them.
#[inline(always)]
pub(super) fn blend<S: Simd>(simd: S, segments: &[Segment], x: S::f32s, y: S::f32s) -> [S::f32s; PLANES] {
    let zero = S::f32s::splat(simd, 0.0);
    let one = S::f32s::splat(simd, 1.0);

    // These are weighted sums until step 5 divides them.
    let mut weights = S::f32s::splat(simd, LEAST_WEIGHT);
    let mut floor = zero;
    let mut squared_distance = zero;
    let mut steepness = zero;
    let mut away = [zero; 2];
    let mut floor_slope = [zero; 2];
    let mut rivers = Rivers::new(simd);
    let mut lake_level = zero;
    let mut lake_weight = zero;
    for segment in segments {
        // 1. Find the offset from the segment's nearest point.
        let from_start_x = x - segment.start[0];
        let from_start_y = y - segment.start[1];
        let along = (from_start_x * segment.projector[0] + from_start_y * segment.projector[1]).max(zero).min(one);
        let dx = from_start_x - along * segment.span[0];
        let dy = from_start_y - along * segment.span[1];
        let squared = dx * dx + dy * dy;

        // 2. Weigh it by inverse distance, faded to nothing at its radius.
        let nearness = one / (squared + SOFTNESS);
        let root_weight = (one - squared * segment.falloff).max(zero) * nearness;
        let weight = root_weight * root_weight;
        let elevation = along * segment.rise + segment.elevation;
        weights += weight;
        floor += weight * elevation;
        squared_distance += weight * squared;
        steepness += weight * segment.steepness;

        // 3. Sum the floor's gradient. It slopes along each segment, and towards those whose weight is growing.
        let away_x = weight * nearness * dx;
        let away_y = weight * nearness * dy;
        let scaled_elevation = elevation * WEIGHT_POWER;
        away[0] += away_x;
        away[1] += away_y;
        floor_slope[0] += weight * (segment.projector[0] * segment.rise) - away_x * scaled_elevation;
        floor_slope[1] += weight * (segment.projector[1] * segment.rise) - away_y * scaled_elevation;

        // 4. Note its water. Most segments are dry, and all lanes take the same branch.
        if segment.half_width > 0.0 {
            rivers.add(simd, squared.sqrt(), elevation, segment.half_width);
        }
        if segment.lake_level > 0.0 {
            lake_weight += weight;
            let higher = lake_level.max(S::f32s::splat(simd, segment.lake_level));
            lake_level = weight.simd_gt(zero).select(higher, lake_level);
        }
    }

    // 5. Turn the sums into means.
    let [river_level, half_width] = rivers.level_and_half_width(simd);
    let share = one / weights;
    let floor = floor * share;
    let squared_distance = squared_distance * share;
    let steepness = steepness * share;
    let distance = squared_distance.sqrt();

    // 6. Uphill is away from the channels, plus the floor's own slope as a share of the hillsides'. The term with
    //    `floor` is what the quotient rule adds to the gradient of a mean.
    let sideways = share * (squared_distance + SOFTNESS) * AWAY_LENGTH / (distance + AWAY_HALF_DISTANCE);
    let lengthways = share / (steepness + LEAST_STEEPNESS);
    let uphill_x = away[0] * sideways + (floor_slope[0] + away[0] * floor * WEIGHT_POWER) * lengthways;
    let uphill_y = away[1] * sideways + (floor_slope[1] + away[1] * floor * WEIGHT_POWER) * lengthways;
    let lake_share = lake_weight * share;
    [floor, distance, steepness, uphill_x, uphill_y, rivers.bank, river_level, half_width, lake_level, lake_share]
}

/// The rivers around some places: the nearest of them, and weighted sums over all.
struct Rivers<S: Simd> {
    /// The distance from the nearest bank, negative in the water.
    bank: S::f32s,
    nearest_level: S::f32s,
    nearest_half_width: S::f32s,
    weights: S::f32s,
    levels: S::f32s,
    half_widths: S::f32s,
}

impl<S: Simd> Rivers<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = S::f32s::splat(simd, 0.0);
        Self {
            bank: S::f32s::splat(simd, NO_RIVER),
            nearest_level: zero,
            nearest_half_width: zero,
            weights: S::f32s::splat(simd, LEAST_WEIGHT),
            levels: zero,
            half_widths: zero,
        }
    }

    /// Adds a river whose middle is `distance` away.
    #[inline(always)]
    fn add(&mut self, simd: S, distance: S::f32s, level: S::f32s, half_width: f32) {
        let zero = S::f32s::splat(simd, 0.0);
        let one = S::f32s::splat(simd, 1.0);
        let from_bank = distance - half_width;
        let is_nearer = from_bank.simd_lt(self.bank);
        self.bank = is_nearer.select(from_bank, self.bank);
        self.nearest_level = is_nearer.select(level, self.nearest_level);
        self.nearest_half_width = is_nearer.select(S::f32s::splat(simd, half_width), self.nearest_half_width);

        // On its own bank a river outweighs all others, so the mean meets the water without a step.
        let closeness = (one - from_bank * (1.0 / NO_RIVER)).max(zero) / (from_bank.max(zero) + LEAST_FROM_BANK);
        let weight = closeness * closeness;
        self.weights += weight;
        self.levels += weight * level;
        self.half_widths += weight * half_width;
    }

    /// In a river they are its own. On land they are means, so that no cliff stands halfway between two rivers.
    #[inline(always)]
    fn level_and_half_width(&self, simd: S) -> [S::f32s; 2] {
        let is_in_river = self.bank.simd_lt(S::f32s::splat(simd, 0.0));
        let share = S::f32s::splat(simd, 1.0) / self.weights;
        [
            is_in_river.select(self.nearest_level, self.levels * share),
            is_in_river.select(self.nearest_half_width, self.half_widths * share),
        ]
    }
}
