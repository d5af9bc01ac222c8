//! What a biome of the side view is made of.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use lite_cpu::builders;

use crate::error::{check_count, check_option, mistake};
use crate::{Layer, TerrainError};

/// A kind of land in the second edition of the side view, at the surface or under it.
///
/// Hills fade from one biome into the next. At a depth that no biome asks for, those of the surface go on down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SideBiome {
    /// What rooms and your own code know it by.
    pub name: String,
    /// How often it occurs beside the others: 0 to a million, and 1 by default.
    pub weight: f32,
    /// The depths between which it occurs, in cells. The surface's biomes are those that start at 0; the others are
    /// measured from y = 0 to the middle of a patch. By default the surface only.
    pub depths: [f32; 2],
    /// The share of [`SideOptions::relief`](crate::SideOptions::relief) that its hills use: 0 to 1, the default.
    pub relief: f32,
    /// The share of its hills that is crags: 0 to 1, and 0.15 by default.
    pub crags: f32,
    /// The height of the terraces that its hills are cut into: 0, the default, for none, to 100,000.
    pub terraces: f32,
    /// The top cells of its ground. [`Layer::TURF`] by default.
    pub turf: Layer,
    /// What lies between that and the rock. [`Layer::SOIL`] by default.
    pub soil: Layer,
    /// The rocks of its bands, at most 64. With none, the default, they are the [strata](Layer::stratum).
    pub rocks: Vec<Layer>,
    /// What coats the walls of its caves, if anything.
    pub lining: Option<Layer>,
}

impl SideBiome {
    /// Hills of turf, soil and the strata.
    #[must_use]
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            weight: 1.0,
            depths: [0.0; 2],
            relief: 1.0,
            crags: 0.15,
            terraces: 0.0,
            turf: Layer::TURF,
            soil: Layer::SOIL,
            rocks: Vec::new(),
            lining: None,
        }
    }

    /// `meadow`, `desert`, `tundra` and `jungle` at the surface, and `caverns`, `grotto` and `abyss` under it.
    ///
    /// | default biome | lies | has, beside turf, soil and strata |
    /// |---|---|---|
    /// | `meadow` | at the surface | low hills |
    /// | `desert` | at the surface | terraces of `SAND` over `SANDSTONE` |
    /// | `tundra` | at the surface | crags under `SNOW`, and caves lined with `ICE` |
    /// | `jungle` | at the surface | `MUD`, and caves lined with `MOSS` |
    /// | `caverns` | underground | nothing more |
    /// | `grotto` | underground | bands of `MUD`, and `MOSS` |
    /// | `abyss` | from 900 down | `BASALT` |
    #[must_use]
    pub fn defaults() -> Vec<Self> {
        let desert =
            Self::new("desert").with_crags(0.04).with_terraces(22.0).with_turf(Layer::SAND).with_soil(Layer::SAND);
        let buried = |name, from| Self::new(name).with_depths([from, f32::INFINITY]);
        vec![
            Self::new("meadow").with_weight(1.5).with_relief(0.6).with_crags(0.06),
            desert.with_rocks([Layer::SANDSTONE, Layer::SANDSTONE, Layer::stratum(2)]),
            Self::new("tundra").with_crags(0.22).with_turf(Layer::SNOW).with_lining(Layer::ICE),
            Self::new("jungle").with_relief(0.8).with_soil(Layer::MUD).with_lining(Layer::MOSS),
            buried("caverns", 1.0).with_weight(1.5),
            buried("grotto", 1.0)
                .with_rocks([Layer::MUD, Layer::stratum(0), Layer::stratum(1)])
                .with_lining(Layer::MOSS),
            buried("abyss", 900.0).with_weight(3.0).with_rocks([Layer::BASALT, Layer::BASALT, Layer::stratum(1)]),
        ]
    }

    builders! {
        into:
        with_weight => weight: f32,
        with_depths => depths: [f32; 2],
        with_relief => relief: f32,
        with_crags => crags: f32,
        with_terraces => terraces: f32,
        with_turf => turf: Layer,
        with_soil => soil: Layer,
        with_rocks => rocks: impl Into<Vec<Layer>>,
        with_lining => lining: Layer,
    }

    /// For the biome at `index` in the options.
    pub(super) fn check(&self, index: usize) -> Result<(), TerrainError> {
        let path = alloc::format!("biomes[{index}]");
        check_option(format_args!("{path}.weight"), self.weight, [0.0, 1e6])?;
        check_option(format_args!("{path}.depths[0]"), self.depths[0], [0.0, f32::INFINITY])?;
        check_option(format_args!("{path}.depths[1]"), self.depths[1], [self.depths[0], f32::INFINITY])?;
        check_option(format_args!("{path}.relief"), self.relief, [0.0, 1.0])?;
        check_option(format_args!("{path}.crags"), self.crags, [0.0, 1.0])?;
        check_option(format_args!("{path}.terraces"), self.terraces, [0.0, 1e5])?;
        check_count(&alloc::format!("{path}.rocks"), self.rocks.len(), 64)?;
        // Pockets count on the ground to hold them in.
        let mut ground = [&self.turf, &self.soil].into_iter().chain(&self.rocks).chain(&self.lining);
        if ground.any(|&layer| layer == Layer::SKY || layer == Layer::CAVE) {
            return Err(mistake(path, "has ground that is `SKY` or `CAVE`; use a solid layer"));
        }
        Ok(())
    }
}
