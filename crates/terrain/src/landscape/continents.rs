//! The broad shape of the land, which the coarsest level of the network samples.

use lite_noise::{Noise2, Warp};

use super::noise_channel;
use crate::Landscape;
use crate::math::{clamp, ease, fbm, max, noise};

// A pair of numbers is where an `ease` starts and where it is complete. `inland` and `upland` are noises from about -1
// to 1, and the coast is where `inland` is 0.

/// How far the option `land` moves `inland`.
const LAND_BIAS: f32 = 0.7;
/// The tiles that the land rises, and the shelf sinks, for each unit of `inland`.
const LAND_RISE: f32 = 70.0;
const SHELF_FALL: f32 = 110.0;
/// The further drop from the shelf to the deep, in tiles, and where it lies in `inland`.
const DEEP_DROP: f32 = 130.0;
const CONTINENTAL_SLOPE: [f32; 2] = [-0.1, -0.36];
/// From the sea to the land, in `inland`.
const COAST: [f32; 2] = [-0.12, 0.2];

/// From the foot of a range to its spine, in the size of the ranges' noise.
const RANGE_PROFILE: [f32; 2] = [0.3, -0.03];
/// Where ranges and hills appear, in `upland`.
const RANGES_FADE_IN: [f32; 2] = [-0.6, 0.2];
const HILLS_FADE_IN: [f32; 2] = [0.0, 0.6];
/// The tiles by which a range lifts its valley floors anywhere, and by how many more ashore.
const RANGE_LIFT: f32 = 25.0;
const RANGE_LIFT_ASHORE: f32 = 75.0;

/// The slope of hillsides in a plain, and what hills, a range and the sea floor add.
const PLAIN_STEEPNESS: f32 = 0.035;
const HILL_STEEPNESS: f32 = 0.14;
const RANGE_STEEPNESS: f32 = 0.95;
const SEA_FLOOR_STEEPNESS: f32 = 0.1;
/// Where the sea floor grows rugged, in `inland`, and the share of its steepness that a range keeps there.
const SEA_FLOOR: [f32; 2] = [-0.05, -0.3];
const DROWNED_RANGE: f32 = 0.3;

/// The rain on average land, what a unit of wetness and a range add, and the most that falls.
const MEAN_RAIN: f32 = 0.9;
const RAIN_BY_WETNESS: f32 = 0.9;
const RAIN_BY_RANGE: f32 = 0.4;
const MOST_RAIN: f32 = 1.6;

#[derive(Debug)]
pub(super) struct Continents {
    land: Noise2,
    ranges: Noise2,
    uplands: Noise2,
    pub(super) wetness: Noise2,
    /// Added to `land`. The three below are the options of the same names.
    bias: f32,
    mountains: f32,
    pub(super) moisture: f32,
    pub(super) rivers: f32,
}

/// What the continents are like at one place.
pub(super) struct Land {
    /// Of the valley floors, in tiles above the sea.
    pub(super) elevation: f32,
    /// The slope of the hillsides.
    pub(super) steepness: f32,
    pub(super) rain: f32,
}

impl Continents {
    /// Rain never stops altogether, which lets the network bound its search upstream.
    pub(super) const LEAST_RAIN: f32 = 0.5;

    pub(super) fn new(seed: u64, options: &Landscape) -> Self {
        // Every wavelength is a multiple of the continents' size, so that the option scales the whole map.
        let size = options.continent_size;
        let warp = Warp::default().with_strength(0.09 * size).with_frequency(2.0 / size).with_octaves(2);
        Self {
            land: noise(seed, noise_channel::LAND, fbm(1.5 * size, 5).with_gain(0.45).with_warp(warp)),
            ranges: noise(seed, noise_channel::RANGES, fbm(size, 3).with_gain(0.4)),
            uplands: noise(seed, noise_channel::UPLANDS, fbm(0.45 * size, 2)),
            wetness: noise(seed, noise_channel::WETNESS, fbm(0.6 * size, 3)),
            bias: LAND_BIAS * options.land,
            mountains: options.mountains,
            moisture: options.moisture,
            rivers: options.rivers,
        }
    }

    pub(super) fn at(&self, place: [f64; 2]) -> Land {
        let ramp = |value: f32, [from, to]: [f32; 2]| ease(value, from, to);
        let inland = self.land.sample(place) + self.bias;
        let upland = self.uplands.sample(place);
        let ashore = ramp(inland, COAST);

        // Ranges follow the lines where a noise is 0, and fade in and out along them.
        let belt = ramp(self.ranges.sample(place).abs(), RANGE_PROFILE);
        let range = belt * belt * ramp(upland, RANGES_FADE_IN) * self.mountains;

        let floor = if inland > 0.0 {
            inland * LAND_RISE
        } else {
            // A shelf, a slope and the deep.
            inland * SHELF_FALL - DEEP_DROP * ramp(inland, CONTINENTAL_SLOPE)
        };
        let steepness = PLAIN_STEEPNESS
            + HILL_STEEPNESS * ramp(upland, HILLS_FADE_IN)
            + RANGE_STEEPNESS * range * max(ashore, DROWNED_RANGE)
            + SEA_FLOOR_STEEPNESS * ramp(inland, SEA_FLOOR);
        let wetness = self.wetness.sample(place) + self.moisture;
        let rain = MEAN_RAIN + RAIN_BY_WETNESS * wetness + RAIN_BY_RANGE * range;
        Land {
            elevation: floor + range * (RANGE_LIFT + RANGE_LIFT_ASHORE * ashore),
            steepness,
            rain: clamp(rain, Self::LEAST_RAIN, MOST_RAIN),
        }
    }
}
