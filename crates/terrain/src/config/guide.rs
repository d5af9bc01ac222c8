//! What directs the second landscape: recipes, pictures and closures.

use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;

use lite_cpu::builders;
use lite_noise::recipe::Recipe;

/// Your own inputs to the second [`Landscape`](crate::Landscape). Each guide replaces one of the four noises from which
/// the world is made, and valleys, rivers and biomes follow it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Guides {
    /// The height of the land before mountains are raised on it: -1 to 1, with the sea at 0. 1 is 800 tiles.
    pub land: Option<Guide>,
    /// How high the mountains rise: 0 for a plain, 0.15 for hills and 1 for a high range, up to 2.
    ///
    /// It fades out near the coast, where `land` is below 0.03.
    pub uplift: Option<Guide>,
    /// From -1, a desert, to 1. It sets the moisture and feeds the rivers.
    pub rain: Option<Guide>,
    /// The temperature at sea level: -1 to 1.
    pub temperature: Option<Guide>,
}

impl Guides {
    /// Each picture among them, so that a program can read those that a config file names.
    pub fn pictures_mut(&mut self) -> impl Iterator<Item = &mut Picture> {
        let all = [&mut self.land, &mut self.uplift, &mut self.rain, &mut self.temperature];
        all.into_iter().filter_map(|guide| match guide {
            Some(Guide::Picture(picture)) => Some(picture),
            _ => None,
        })
    }
}

/// A value for every place on the map. Values outside the range that [`Guides`] gives are clamped to it, and NaN counts
/// as its low end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Guide {
    /// A noise recipe, built with the world's seed and sampled in tiles.
    Recipe(Recipe),
    /// A picture laid on the map.
    Picture(Picture),
    /// See [`Guide::from_fn`].
    Function(GuideFunction),
}

impl Guide {
    /// A closure that is given a position in tiles and the value that the landscape would have there.
    ///
    /// It must depend on nothing else, and is only the same on every machine if its own arithmetic is.
    ///
    /// ```
    /// use lite_terrain::{Config, Guide, Landscape, Terrain};
    ///
    /// // An island at the origin, whatever the seed puts there.
    /// let island = Guide::from_fn(|[x, y], land| land.max(0.05 - (x * x + y * y).sqrt() as f32 / 30_000.0));
    /// let terrain = Terrain::new(&Config::default().with_model(Landscape::second().with_land_guide(island)))?;
    /// assert!(terrain.reader().tile([0, 0]).water_level > 0.0);
    /// # Ok::<(), lite_terrain::TerrainError>(())
    /// ```
    #[must_use]
    pub fn from_fn(function: impl Fn([f64; 2], f32) -> f32 + Send + Sync + 'static) -> Self {
        Self::Function(GuideFunction(Arc::new(function)))
    }
}

impl From<Recipe> for Guide {
    fn from(recipe: Recipe) -> Self {
        Self::Recipe(recipe)
    }
}

impl From<Picture> for Guide {
    fn from(picture: Picture) -> Self {
        Self::Picture(picture)
    }
}

/// The closure of a [`Guide`]. It equals only its own clones.
#[derive(Clone)]
pub struct GuideFunction(pub(crate) Arc<dyn Fn([f64; 2], f32) -> f32 + Send + Sync>);

impl fmt::Debug for GuideFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("function")
    }
}

impl PartialEq for GuideFunction {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Grey pixels laid on the map, and blended smoothly.
///
/// ```
/// use lite_terrain::{Config, Landscape, Picture, Terrain};
///
/// // Sea in the west, and land in the east.
/// let coast = Picture::new([2, 1], [0, 65535]).with_tiles_per_pixel(4000.0);
/// let terrain = Terrain::new(&Config::default().with_model(Landscape::plain().with_land_guide(coast)))?;
/// let mut reader = terrain.reader();
/// assert!(reader.tile([-2000, 0]).height < 0.0 && reader.tile([2000, 0]).height > 0.0);
/// # Ok::<(), lite_terrain::TerrainError>(())
/// ```
///
/// The land is as steep as the picture, so blur a painted coast. Main rivers look at the picture only every
/// `valley_spacing` tiles and cut through what lies between, so lower that option for a map with narrow valleys.
///
/// `lite terrain` reads PNGs of up to 2^26 pixels. It takes a colour as the mean of its channels, and transparency as
/// black.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// The file that a config names. This crate opens none: read it, and set `size` and `pixels`.
    pub file: Option<String>,
    /// Its width and height in pixels: 1 to 16,384 each.
    pub size: [u32; 2],
    /// From 0, black, to 65535, white, with the top row first.
    pub pixels: Arc<[u16]>,
    /// The tile under its middle. The origin by default.
    pub center: [i32; 2],
    /// The side of a pixel: 0.25 to 65,536 tiles, and 32 by default.
    pub tiles_per_pixel: f64,
    /// The values of black and white. By default -0.1 and 0.1 for land, 0 and 1 for uplift, and else -1 and 1.
    pub range: Option<[f32; 2]>,
    /// The value beyond its edges. By default the landscape goes on there as it would without the picture.
    pub outside: Option<f32>,
    /// The distance beyond its edges over which it fades out: 1 to a million tiles, and 1000 by default.
    pub fade: f64,
}

impl Picture {
    /// A picture of `size` pixels, with the default placing.
    #[must_use]
    pub fn new(size: [u32; 2], pixels: impl Into<Arc<[u16]>>) -> Self {
        Self {
            file: None,
            size,
            pixels: pixels.into(),
            center: [0; 2],
            tiles_per_pixel: 32.0,
            range: None,
            outside: None,
            fade: 1000.0,
        }
    }

    builders! {
        into:
        with_center => center: [i32; 2],
        with_tiles_per_pixel => tiles_per_pixel: f64,
        with_range => range: [f32; 2],
        with_outside => outside: f32,
        with_fade => fade: f64,
    }
}
