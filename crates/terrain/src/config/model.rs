use alloc::string::String;
use alloc::vec::Vec;

use lite_cpu::builders;

#[cfg(feature = "edition-2")]
use super::Guides;
use super::{defaults, owned_rows};
use crate::TerrainError;
use crate::error::{check_option, mistake};

/// What shapes the ground and chooses its biomes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a config has one model, and users match on its variants")]
pub enum Model {
    /// Continents, ranges and rivers.
    Landscape(Landscape),
    /// Two sums of noise and a biome map, as in betterterrain.js.
    Formula(Formula),
}

impl From<Landscape> for Model {
    fn from(landscape: Landscape) -> Self {
        Self::Landscape(landscape)
    }
}

impl From<Formula> for Model {
    fn from(formula: Formula) -> Self {
        Self::Formula(formula)
    }
}

/// Continents with eroded ranges, rivers, lakes and climates. The sea stands at height 0.
///
/// Besides those of its climate map, its biomes are `deep_ocean`, `ocean`, `sea_ice`, `lake`, `river`, `beach`,
/// `swamp`, `rock` and `snow`. The second edition adds `waterfall`, `dunes`, `badlands` and `ash`.
///
/// There are two editions, and each keeps its tiles for good. Use the second (`Landscape::second()`, or the presets
/// `island`, `archipelago`, `desert` and `plain`): it takes guides, has roads, and is quick to draw from afar.
///
/// ```
/// use lite_terrain::{Config, Landscape, Terrain};
///
/// // Rows from cold to hot, and columns from dry to wet.
/// let climates = [["tundra", "taiga"], ["desert", "jungle"]];
/// let landscape = Landscape::default().with_mountains(1.5).with_climate_map(climates);
/// assert!(Terrain::new(&Config::default().with_model(landscape))?.id("jungle").is_some());
/// # Ok::<(), lite_terrain::TerrainError>(())
/// ```
///
/// # Water in the second edition
///
/// At least 90% of streams reach the sea, through any lakes on their way, and none climbs or narrows. No water stands
/// above the dry land beside it. Where it steps down by more than a tile, the lower tile is a `waterfall`.
///
/// - A basin with no lower ground within eight times `valley_spacing` ends in a closed lake.
/// - Any water at height 0 counts as the sea, however small.
/// - Rivers never fork, so there are no deltas. Above their estuaries they are at most about 20 tiles wide, and a river
///   that is eight times `valley_spacing` long has that width whatever the rain.
/// - Lakes are at most about 300 tiles wide, and do not follow the contours.
///
/// # Water in the first edition
///
/// Lakes have no outlets, and rivers never fork. Rivers are at most about 30 tiles wide, and lakes about 1,200. Where
/// two rivers meet, each tile takes the level of the nearer one, so in steep ranges the surface can step by a few
/// tiles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landscape {
    /// 1, the default, or 2 for the landscape with guides, roads and kinds of land. 2 needs the feature `edition-2`.
    pub edition: u8,
    /// About how far apart continents are: 2,000 to 100,000 tiles, and 16,000 by default.
    pub continent_size: f64,
    /// More land or more sea: -1 to 1, and 0 by default, for about half of each.
    pub land: f32,
    /// How high the ranges rise: 0 to 2, and 1 by default.
    pub mountains: f32,
    /// How deep the gullies cut: 0 to 2, and 1 by default.
    pub erosion: f32,
    /// How much water rivers carry, and so how many there are: 0 to 2, and 1 by default.
    pub rivers: f32,
    /// Added to the temperature: -2 to 2, and 0 by default.
    pub temperature: f32,
    /// Added to the moisture: -2 to 2, and 0 by default.
    pub moisture: f32,
    /// The biomes of open land, in rows from cold to hot and columns from dry to wet. At most 256 each way.
    pub climate_map: Vec<Vec<String>>,
    /// In the second edition, about how far apart the main valleys are: 256 to 2048 tiles, and 1024 by default.
    /// Mountains grow with it.
    #[cfg(feature = "edition-2")]
    pub valley_spacing: u32,
    /// In the second edition, makes the land one island of about this radius around the origin: 500 to a million
    /// tiles.
    #[cfg(feature = "edition-2")]
    pub island_radius: Option<f64>,
    /// In the second edition, how much of the dry land is dunes: 0 to 2, and 1 by default.
    #[cfg(feature = "edition-2")]
    pub dunes: f32,
    /// In the second edition, how much of the dry land is mesas and canyons: 0 to 2, and 1 by default.
    #[cfg(feature = "edition-2")]
    pub mesas: f32,
    /// In the second edition, how much of the coast has fjords, the coldest first: 0 to 2, and 1 by default.
    #[cfg(feature = "edition-2")]
    pub fjords: f32,
    /// In the second edition, how many volcanoes there are: 0 to 2, and 1 by default.
    #[cfg(feature = "edition-2")]
    pub volcanoes: f32,
    /// In the second edition, how much of the land is flat: 0 to 2, and 1 by default.
    #[cfg(feature = "edition-2")]
    pub plains: f32,
    /// In the second edition, the structure that roads join, or nothing for no roads. `village` by default, which
    /// need not exist.
    #[cfg(feature = "edition-2")]
    pub roads: String,
    /// In the second edition, the fields that come from a recipe, a picture or a closure.
    #[cfg(feature = "edition-2")]
    pub guides: Guides,
}

impl Default for Landscape {
    fn default() -> Self {
        Self {
            edition: 1,
            continent_size: 16_000.0,
            land: 0.0,
            mountains: 1.0,
            erosion: 1.0,
            rivers: 1.0,
            temperature: 0.0,
            moisture: 0.0,
            climate_map: owned_rows(defaults::CLIMATE_MAP.map(str::split_ascii_whitespace)),
            #[cfg(feature = "edition-2")]
            valley_spacing: 1024,
            #[cfg(feature = "edition-2")]
            island_radius: None,
            #[cfg(feature = "edition-2")]
            dunes: 1.0,
            #[cfg(feature = "edition-2")]
            mesas: 1.0,
            #[cfg(feature = "edition-2")]
            fjords: 1.0,
            #[cfg(feature = "edition-2")]
            volcanoes: 1.0,
            #[cfg(feature = "edition-2")]
            plains: 1.0,
            #[cfg(feature = "edition-2")]
            roads: "village".into(),
            #[cfg(feature = "edition-2")]
            guides: Guides::default(),
        }
    }
}

impl Landscape {
    builders! {
        into:
        with_edition => edition: u8,
        with_continent_size => continent_size: f64,
        with_land => land: f32,
        with_mountains => mountains: f32,
        with_erosion => erosion: f32,
        with_rivers => rivers: f32,
        with_temperature => temperature: f32,
        with_moisture => moisture: f32,
    }

    /// Sets [`climate_map`](Self::climate_map).
    #[must_use]
    pub fn with_climate_map<R: IntoIterator<Item: Into<String>>>(self, rows: impl IntoIterator<Item = R>) -> Self {
        Self { climate_map: owned_rows(rows), ..self }
    }

    /// Checks the edition, and the options that both editions have.
    pub(crate) fn check(&self) -> Result<(), TerrainError> {
        if check_option("landscape.edition", self.edition, [1, 2])? == 2 && !cfg!(feature = "edition-2") {
            return Err(mistake("landscape.edition", "is 2; turn on the feature `edition-2` of lite-terrain"));
        }
        #[cfg(feature = "edition-2")]
        if self.edition == 1 {
            self.check_first_edition()?;
        }
        check_option("landscape.continent_size", self.continent_size, [2e3, 1e5])?;
        check_option("landscape.land", self.land, [-1.0, 1.0])?;
        check_option("landscape.mountains", self.mountains, [0.0, 2.0])?;
        check_option("landscape.erosion", self.erosion, [0.0, 2.0])?;
        check_option("landscape.rivers", self.rivers, [0.0, 2.0])?;
        check_option("landscape.temperature", self.temperature, [-2.0, 2.0])?;
        check_option("landscape.moisture", self.moisture, [-2.0, 2.0])?;
        Ok(())
    }
}

/// The model of betterterrain.js. It has no temperature and no water but what its biomes stand for.
///
/// With `v` the weighted mean of two noises of three octaves and `k` the exponent, the height is
/// `sign(v) |v|^k (k + 2) / (k + 1)`, held to `-1.0..=1.0`.
///
/// ```
/// use lite_terrain::{Config, Formula, Terrain};
///
/// // Rows from high to low, and columns from dry to wet.
/// let formula = Formula::default().with_biome_map([["desert", "forest"], ["sea", "sea"]]);
/// let terrain = Terrain::new(&Config::new(formula))?;
/// let tile = terrain.reader().tile([40, 7]);
/// assert_eq!(tile.biome == terrain.id("sea"), tile.height < 0.0);
/// # Ok::<(), lite_terrain::TerrainError>(())
/// ```
///
/// # Coming from betterterrain.js
///
/// With the feature `serde`, its options load into a [`Config`](crate::Config) as they are, written as JSON without a
/// `version`. A file of version 1 must use our names.
///
/// | betterterrain.js | here |
/// |---|---|
/// | `freq`, `continentfreq`, `moisturefreq` | `wavelength`, `continent_scale`, `moisture_scale` |
/// | `initialripple`, `continentmult`, `moistureweight` | `ripple_weight`, `continent_weight`, `moisture_weight` |
/// | `biomemap`, `exponent`, `invert` | `biome_map`, `exponent`, `invert` |
/// | `new betterterrain(options)` | `Terrain::new(&config)`, then `reader()` |
/// | `getdata`: `h`, `m`, `b`, `i`, `s`, `e` | `Reader::tile`: `height`, `moisture`, `biome`, `item`, `structure`, `entity` |
/// | `getchunkid`, `getchunkcoordinates` | `Terrain::chunk_id`, `chunk_region`, with the same numbers |
/// | `chunkexistshere` | `Reader::is_loaded` |
/// | `getchancefunc` | `Terrain::chance` |
/// | `onlyheight`, `chunksize`, `specialstructs` | `height_only`, `chunk_size`, `placements` |
/// | `clearmemoryamount`, in tiles | `cache_bytes` |
/// | a biome's `name`, `childtiles`, `childentities` | `label`, `child_tiles`, `child_entities` |
/// | `requireddistance`, `allowedoverlap` | `required_distance`, `allow_overlap` |
/// | `defaultrequireddistanceseparated`, `defaultstucturesoverlap` | applied to each structure on loading |
/// | `data` as a function | `Shape::from_fn` |
///
/// On loading:
///
/// - A file with `biomes` or `structures` but no `biomemap` is refused, unless `onlyheight` is true. It most likely
///   lacks `version = 1`.
/// - Biomes and child tiles that can never apply are dropped. So are your game's own fields in biomes, structures and
///   placements, and the `structuresgen` and `createspecialstructs` that the constructor adds.
/// - Child chances that add up to more than 100 become the shares that the original gives: 60 and 50 become 60 and 20.
/// - A number in the `biomemap`, or as a `name`, is read as text: `7` is the name `"7"`.
/// - A structure whose `data` is a function is an error, as `JSON.stringify` drops it. Write out its rows.
///
/// What differs:
///
/// - The noise is `lite-noise`'s, so a seed gives a similar world but not the same one. A missing seed is 0.
/// - Moisture has a noise of its own, and `moisturefreq`, `moistureweight` and `invert` take effect.
/// - Each entry of a list appears at its stated chance. In the original, it applied only to the tiles that earlier
///   entries had left.
/// - Structures cross chunk borders, test their whole rectangle, hold no entity, and do not depend on the order of
///   reading.
/// - A full cache drops one chunk, not all of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Formula {
    /// The size of hills: 0.01 to a million tiles, and 50 by default.
    pub wavelength: f64,
    /// The size of continents over that of hills: 0.01 to 10,000, and 10 by default.
    pub continent_scale: f64,
    /// The size of wet and dry patches over that of hills: 0.01 to 10,000, and 2 by default.
    pub moisture_scale: f64,
    /// The weight of hills: 0 to 1000, and 1 by default.
    pub ripple_weight: f32,
    /// The weight of continents: 0 to 1000, and 2 by default.
    pub continent_weight: f32,
    /// Multiplies the moisture, which is then held to `-1.0..=1.0`: 0 to 1000, and 1 by default.
    pub moisture_weight: f32,
    /// Flattens what lies near height 0: 0.1 to 16, and 2 by default. Whole numbers are quicker.
    pub exponent: f32,
    /// Whether the first row of the biome map is the highest, as by default, or the lowest.
    pub invert: bool,
    /// Biomes in rows by height and columns from dry to wet, at most 256 each way. Without it there is height only.
    pub biome_map: Vec<Vec<String>>,
}

impl Default for Formula {
    fn default() -> Self {
        Self {
            wavelength: 50.0,
            continent_scale: 10.0,
            moisture_scale: 2.0,
            ripple_weight: 1.0,
            continent_weight: 2.0,
            moisture_weight: 1.0,
            exponent: 2.0,
            invert: true,
            biome_map: Vec::new(),
        }
    }
}

impl Formula {
    builders! {
        into:
        with_wavelength => wavelength: f64,
        with_continent_scale => continent_scale: f64,
        with_moisture_scale => moisture_scale: f64,
        with_ripple_weight => ripple_weight: f32,
        with_continent_weight => continent_weight: f32,
        with_moisture_weight => moisture_weight: f32,
        with_exponent => exponent: f32,
        with_invert => invert: bool,
    }

    /// Sets [`biome_map`](Self::biome_map).
    #[must_use]
    pub fn with_biome_map<R: IntoIterator<Item: Into<String>>>(self, rows: impl IntoIterator<Item = R>) -> Self {
        Self { biome_map: owned_rows(rows), ..self }
    }
}
