//! What a user says about a world. [`Terrain::new`](crate::Terrain::new) checks it.

mod biome;
mod defaults;
#[cfg(feature = "edition-2")]
mod guide;
mod model;
#[cfg(feature = "edition-2")]
mod second;
#[cfg(feature = "serde")]
mod stored;
mod structure;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use lite_cpu::builders;

pub use self::biome::{Biome, Scatter, Share};
pub(crate) use self::defaults::is_default_biome;
#[cfg(feature = "edition-2")]
pub use self::guide::{Guide, GuideFunction, Guides, Picture};
pub use self::model::{Formula, Landscape, Model};
pub(crate) use self::structure::{Draw, Form};
pub use self::structure::{Placement, Rotation, Shape, Structure, Variant};

/// Everything that decides a world. The default is a [`Landscape`] with villages, trees and animals.
///
/// With the feature `serde` it reads and writes version 1 of the config format, and reads the options of
/// betterterrain.js. Writing fails if a structure or a guide is a function.
///
/// ```
/// use lite_terrain::{Config, Landscape, Terrain};
///
/// let config = Config::default().with_seed(7).with_model(Landscape::default().with_land(0.3));
/// let terrain = Terrain::new(&config)?;
/// assert!(terrain.id("village").is_some());
/// # Ok::<(), lite_terrain::TerrainError>(())
/// ```
///
/// `default()` alone is the first edition of the landscape. For a new game, pass `Landscape::second()` as the model.
///
/// # Names and limits
///
/// A name is 1 to 256 bytes of printable text, and letter case counts. A config holds at most 65,535 names, 256
/// structures and 4096 placements.
///
/// [`Terrain::new`](crate::Terrain::new) refuses an entry that can never apply:
///
/// - a biome that is neither in the model nor a child tile, unless it is an unchanged default;
/// - child tiles in a biome that is only a child tile itself;
/// - a structure that is listed in a biome which its own [`biomes`](Structure::biomes) leaves out;
/// - a placement in a formula that has no biome map.
///
/// # In a file
///
/// The fields have the names that they have here, and a whole number may be written as `3.0`. The seed may also be
/// negative (it wraps), a fraction (its bits are used), or text (it is hashed, unless it spells a number).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// Picks the world. 0 by default.
    pub seed: u64,
    /// What shapes the ground and chooses its biomes.
    pub model: Model,
    /// Leaves out moisture, temperature, water, biomes, structures and entities.
    pub height_only: bool,
    /// How many tiles tall a height of 1 is, for normals, meshes, `max_slope` and roads: 0.001 to a million.
    /// `None`, the default, is 320 for the first landscape, 800 for the second and 32 for the formula.
    pub height_scale: Option<f32>,
    /// The side of a chunk: 1 to 1024 tiles, and 32 by default. It changes no tile.
    pub chunk_size: u32,
    /// The most bytes that each reader's cache takes: from one chunk (24 bytes a tile, plus 48) to 1 GiB. `None`, the
    /// default, is 4 MiB, or one chunk if that is more. It changes no tile.
    pub cache_bytes: Option<u64>,
    /// The colour, plants, animals and structures of each biome, by name. A biome of the model that has none of these
    /// need not be listed.
    pub biomes: BTreeMap<String, Biome>,
    /// The structures, by name. One appears only where a biome lists it or a placement puts it.
    pub structures: BTreeMap<String, Structure>,
    /// Structures at fixed places, whatever the ground there.
    pub placements: Vec<Placement>,
}

impl Default for Config {
    fn default() -> Self {
        Self { biomes: defaults::biomes(), structures: defaults::structures(), ..Self::new(Landscape::default()) }
    }
}

impl Config {
    /// The bare ground of a model, with no colours, life or structures. To keep the default's, use
    /// `Config::default().with_model(model)`.
    #[must_use]
    pub fn new(model: impl Into<Model>) -> Self {
        Self {
            seed: 0,
            height_only: false,
            height_scale: None,
            model: model.into(),
            chunk_size: 32,
            cache_bytes: None,
            biomes: BTreeMap::new(),
            structures: BTreeMap::new(),
            placements: Vec::new(),
        }
    }

    builders! {
        into:
        with_seed => seed: u64,
        with_model => model: impl Into<Model>,
        with_height_only => height_only: bool,
        with_height_scale => height_scale: f32,
        with_chunk_size => chunk_size: u32,
        with_cache_bytes => cache_bytes: u64,
    }

    pub(crate) fn effective_height_scale(&self) -> f32 {
        self.height_scale.unwrap_or(match self.model {
            #[cfg(feature = "edition-2")]
            Model::Landscape(Landscape { edition: 2, .. }) => crate::second::HEIGHT_SCALE,
            Model::Landscape(_) => crate::landscape::HEIGHT_SCALE,
            Model::Formula(_) => 32.0,
        })
    }

    /// Adds a biome, or replaces the one of that name.
    #[must_use]
    pub fn with_biome(mut self, name: impl Into<String>, biome: Biome) -> Self {
        self.biomes.insert(name.into(), biome);
        self
    }

    /// Adds a structure, or replaces the one of that name.
    #[must_use]
    pub fn with_structure(mut self, name: impl Into<String>, structure: Structure) -> Self {
        self.structures.insert(name.into(), structure);
        self
    }

    /// Adds a placement.
    #[must_use]
    pub fn with_placement(mut self, placement: Placement) -> Self {
        self.placements.push(placement);
        self
    }
}

fn owned_rows<R: IntoIterator<Item: Into<String>>>(rows: impl IntoIterator<Item = R>) -> Vec<Vec<String>> {
    rows.into_iter().map(|row| row.into_iter().map(Into::into).collect()).collect()
}
