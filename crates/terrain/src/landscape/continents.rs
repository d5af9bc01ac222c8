//! The broad shape of the land, which the coarsest level of the network samples.

use lite_noise::{Noise2, Warp};

use crate::Landscape;
use crate::math::{clamp, ease, fbm, max, noise};

#[derive(Debug)]
pub(super) struct Continents {
    land: Noise2,
    ranges: Noise2,
    uplands: Noise2,
    pub(super) wetness: Noise2,
    bias: f32,
    mountains: f32,
    pub(super) moisture: f32,
    pub(super) rivers: f32,
}

pub(super) struct Land {
    /// Of the valley floors, in tiles above the sea.
    pub(super) elevation: f32,
    /// The slope of the hillsides.
    pub(super) steepness: f32,
    pub(super) rain: f32,
}

impl Continents {
    pub(super) const LEAST_RAIN: f32 = 0.5;

    pub(super) fn new(seed: u64, options: &Landscape) -> Self {
        let size = options.continent_size;
        let warp = Warp::default().with_strength(0.09 * size).with_frequency(2.0 / size).with_octaves(2);
        Self {
            land: noise(seed, 0, fbm(1.5 * size, 5).with_gain(0.45).with_warp(warp)),
            ranges: noise(seed, 1, fbm(size, 3).with_gain(0.4)),
            uplands: noise(seed, 2, fbm(0.45 * size, 2)),
            wetness: noise(seed, 3, fbm(0.6 * size, 3)),
            bias: 0.7 * options.land,
            mountains: options.mountains,
            moisture: options.moisture,
            rivers: options.rivers,
        }
    }

    pub(super) fn at(&self, place: [f64; 2]) -> Land {
        let inland = self.land.sample(place) + self.bias;
        let upland = self.uplands.sample(place);
        // Ranges follow the lines where a noise is 0, and fade in and out along them.
        let belt = ease(self.ranges.sample(place).abs(), 0.3, -0.03);
        let range = belt * belt * ease(upland, -0.6, 0.2) * self.mountains;
        let ashore = ease(inland, -0.12, 0.2);
        let floor = if inland > 0.0 {
            inland * 70.0
        } else {
            // A shelf, a slope and the deep.
            inland * 110.0 - 130.0 * ease(inland, -0.1, -0.36)
        };
        Land {
            elevation: floor + range * (25.0 + 75.0 * ashore),
            steepness: 0.035
                + 0.14 * ease(upland, 0.0, 0.6)
                + 0.95 * range * max(ashore, 0.3)
                + 0.1 * ease(inland, -0.05, -0.3),
            rain: clamp(0.9 + 0.9 * (self.wetness.sample(place) + self.moisture) + 0.4 * range, Self::LEAST_RAIN, 1.6),
        }
    }
}
