//! The model of betterterrain.js.

use core::fmt::Display;

use lite_noise::Noise2;

use crate::biome_map::BiomeMap;
use crate::error::{check_option, mistake};
use crate::math::{clamp, fbm, noise, vectorized};
use crate::names::Names;
use crate::sheet::{Sheet, Stage};
use crate::{Formula, TerrainError};

#[derive(Debug)]
pub(crate) struct FormulaModel {
    ripples: Noise2,
    continents: Noise2,
    moisture: Noise2,
    /// Of ripples and continents. They add up to 1.
    weights: [f32; 2],
    moisture_weight: f32,
    exponent: f32,
    pub(crate) map: Option<BiomeMap>,
}

/// Checks an option that has another name in betterterrain.js.
fn check<T: PartialOrd + Display>([name, original]: [&str; 2], value: T, limits: [T; 2]) -> Result<T, TerrainError> {
    check_option(format_args!("formula.{name}"), value, limits).map_err(|mut error| {
        if let TerrainError::Config { problem, .. } = &mut error {
            *problem = alloc::format!("{problem} (`{original}` in betterterrain.js)");
        }
        error
    })
}

impl FormulaModel {
    pub(crate) fn new(seed: u64, formula: &Formula, names: &mut Names) -> Result<Self, TerrainError> {
        let wavelength = check(["wavelength", "freq"], formula.wavelength, [0.01, 1e6])?;
        let continents = check(["continent_scale", "continentfreq"], formula.continent_scale, [0.01, 1e4])?;
        let moisture = check(["moisture_scale", "moisturefreq"], formula.moisture_scale, [0.01, 1e4])?;
        let weights = [
            check(["ripple_weight", "initialripple"], formula.ripple_weight, [0.0, 1e3])?,
            check(["continent_weight", "continentmult"], formula.continent_weight, [0.0, 1e3])?,
        ];
        if weights == [0.0; 2] {
            let problem =
                "and `continent_weight` are both 0; raise one (`initialripple` or `continentmult` in betterterrain.js)";
            return Err(mistake("formula.ripple_weight", problem));
        }
        // Without a map there are no biomes, and the terrain has height only.
        let rows = &formula.biome_map;
        let map = (!rows.is_empty()).then(|| BiomeMap::new("formula.biome_map", rows, names)).transpose()?;
        Ok(Self {
            ripples: noise(seed, 0, fbm(wavelength, 3)),
            continents: noise(seed, 1, fbm(wavelength * continents, 3)),
            moisture: noise(seed, 2, fbm(wavelength * moisture, 3)),
            weights: weights.map(|weight| weight / (weights[0] + weights[1])),
            moisture_weight: check(["moisture_weight", "moistureweight"], formula.moisture_weight, [0.0, 1e3])?,
            exponent: check_option("formula.exponent", formula.exponent, [0.1, 16.0])?,
            // A lookup counts rows from the lowest height.
            map: if formula.invert { map.map(BiomeMap::upside_down) } else { map },
        })
    }

    pub(crate) fn fill(&self, stage: Stage, sheet: &mut Sheet) {
        // 1. The height is a blend of two noises.
        let window = sheet.window;
        let len = sheet.window.len();
        let height = &mut sheet.height[..len];
        let moisture = &mut sheet.moisture[..len];
        window.sample(&self.ripples, height);
        // The water plane is free, as this model has none.
        window.sample(&self.continents, &mut sheet.water_level);
        self.shape(&sheet.water_level, height);

        // 2. With a third for the moisture, it picks the biome from the map.
        let Some(map) = self.map.as_ref().filter(|_| stage > Stage::Height) else { return };
        window.sample(&self.moisture, moisture);
        let weight = self.moisture_weight;
        if weight != 1.0 {
            vectorized!(for moisture in moisture.iter_mut() {
                *moisture = clamp(*moisture * weight, -1.0, 1.0);
            });
        }
        map.look_up(moisture, height, &mut sheet.biome);
    }

    /// Turns the ripples in `heights` into heights.
    fn shape(&self, continents: &[f32], heights: &mut [f32]) {
        #[inline(always)]
        fn each(model: &FormulaModel, continents: &[f32], heights: &mut [f32], power: impl Fn(f32) -> f32) {
            let weights = model.weights;
            let gain = (model.exponent + 2.0) / (model.exponent + 1.0);
            for (height, &continent) in heights.iter_mut().zip(continents) {
                // The power flattens the lowlands and keeps the sign. It also shrinks the heights, which the gain
                // offsets.
                let mean = *height * weights[0] + continent * weights[1];
                *height = clamp(power(mean.abs()).copysign(mean) * gain, -1.0, 1.0);
            }
        }
        // `powf` is slow, so the default exponent and the other whole ones are multiplied out.
        let whole = self.exponent as u32;
        if self.exponent == 2.0 {
            vectorized!(each(self, continents, heights, |base| base * base));
        } else if whole as f32 == self.exponent {
            each(self, continents, heights, |base| (1..whole).fold(base, |power, _| power * base));
        } else {
            each(self, continents, heights, |base| libm::powf(base, self.exponent));
        }
    }
}
