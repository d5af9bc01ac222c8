use alloc::string::String;
use alloc::vec::Vec;

use lite_cpu::builders;

/// What is found in a biome. Chances are percentages.
///
/// Those of the child tiles, of the child entities, and of the scatter of one spacing each add up to at most 100.
/// Each structure is rolled on its own.
///
/// ```
/// use lite_terrain::{Biome, Config, Scatter, Terrain};
///
/// let forest = Biome::default()
///     .with_color([112, 158, 90, 255])
///     .with_child_tile("clearing", 5.0)
///     .with_scatter(Scatter::new("maple", 3).with_chance(60.0));
/// let terrain = Terrain::new(&Config::default().with_biome("forest", forest))?;
/// assert!(terrain.entities().any(|id| terrain.name(id) == "maple"));
/// # Ok::<(), lite_terrain::TerrainError>(())
/// ```
///
/// Rivers are a biome of their own, so nothing stands in one unless you list it there.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Biome {
    /// A name to show to players. The generator does not use it.
    pub label: Option<String>,
    /// Its colour on maps, as sRGB and alpha. A file may give any CSS colour, or the number `0xRRGGBB`. The exports of
    /// `lite terrain` ignore alpha.
    pub color: Option<[u8; 4]>,
    /// Biomes that take the place of single tiles. Their own child tiles are not applied in turn.
    pub child_tiles: Vec<Share>,
    /// Entities, rolled for each tile on its own.
    pub child_entities: Vec<Share>,
    /// Entities that keep their distance.
    pub scatter: Vec<Scatter>,
    /// Structures, with the chance that a tile is the top left corner of one, as far as there is room.
    pub structures: Vec<Share>,
}

impl Biome {
    builders! { into: with_color => color: [u8; 4] }

    /// Sets [`label`](Self::label).
    #[must_use]
    pub fn with_label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// Adds to [`child_tiles`](Self::child_tiles).
    #[must_use]
    pub fn with_child_tile(mut self, name: impl Into<String>, chance: f64) -> Self {
        self.child_tiles.push(Share::new(name, chance));
        self
    }

    /// Adds to [`child_entities`](Self::child_entities).
    #[must_use]
    pub fn with_child_entity(mut self, name: impl Into<String>, chance: f64) -> Self {
        self.child_entities.push(Share::new(name, chance));
        self
    }

    /// Adds to [`scatter`](Self::scatter).
    #[must_use]
    pub fn with_scatter(mut self, scatter: Scatter) -> Self {
        self.scatter.push(scatter);
        self
    }

    /// Adds to [`structures`](Self::structures).
    #[must_use]
    pub fn with_structure(mut self, name: impl Into<String>, chance: f64) -> Self {
        self.structures.push(Share::new(name, chance));
        self
    }
}

/// Something that turns up on a share of a biome's tiles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// What turns up.
    pub name: String,
    /// On how many tiles in a hundred.
    pub chance: f64,
}

impl Share {
    /// `name` on `chance` tiles in a hundred.
    #[must_use]
    pub fn new(name: impl Into<String>, chance: f64) -> Self {
        Self { name: name.into(), chance }
    }
}

/// An entity on evenly spaced sites.
///
/// There is one site in each square of side `spacing + spacing.div_ceil(2)`. Entries of equal spacing share their
/// sites, across biomes too, and so keep the distance from each other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scatter {
    /// The entity.
    pub name: String,
    /// The least distance between two sites: 1 to 4096 tiles.
    pub spacing: u32,
    /// On how many sites in a hundred it stands. 100 by default.
    pub chance: f64,
    /// The lowest and the highest ground that it stands on, from -1 to 1. No limits by default.
    pub min_height: Option<f32>,
    /// See [`min_height`](Self::min_height).
    pub max_height: Option<f32>,
    /// In the second landscape, the steepest hillside that it stands on: the rise for each tile, taken over about 24
    /// tiles and before gullies. No limit by default.
    pub max_slope: Option<f32>,
}

impl Scatter {
    /// `name` on every site.
    #[must_use]
    pub fn new(name: impl Into<String>, spacing: u32) -> Self {
        Self { name: name.into(), spacing, chance: 100.0, min_height: None, max_height: None, max_slope: None }
    }

    builders! {
        into:
        with_chance => chance: f64,
        with_min_height => min_height: f32,
        with_max_height => max_height: f32,
        with_max_slope => max_slope: f32,
    }
}
