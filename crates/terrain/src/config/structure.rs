//! Structures, their shapes, and fixed placements.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use lite_cpu::builders;

use super::owned_rows;
use crate::Canvas;

/// A building or anything else of many tiles. It is placed whole or not at all, whatever the chunk size.
///
/// ```
/// use lite_terrain::{Config, Placement, Shape, Structure, Terrain};
///
/// let hut = Shape::from_text(["WWWWW", "W...W", "WWDWW"], &[('W', "wall"), ('D', "door")]);
/// let config = Config::default().with_structure("hut", Structure::new(hut));
/// let terrain = Terrain::new(&config.with_placement(Placement::new("hut", [10, 20])))?;
/// assert_eq!(terrain.reader().tile([12, 22]).item, terrain.id("door"));
/// # Ok::<(), lite_terrain::TerrainError>(())
/// ```
///
/// # Where it appears by chance
///
/// List it in a biome, with [`Biome::with_structure`](crate::Biome::with_structure). The map is cut into squares, each
/// with one candidate site. The higher the chance, the smaller the squares, down to 1.5 times the structure's longest
/// side plus its required distance; a still higher chance adds nothing.
///
/// A candidate is dropped if its ground fails `biomes` or `max_slope`. It is also dropped if it is too near a
/// [`Placement`], or a candidate of a larger structure whose ground passes.
///
/// # In the second landscape
///
/// The rectangle is levelled to its mean height, with a slope of 6 to 24 tiles around it. A placement is levelled too,
/// except for water and its banks. With `height_only` there are no structures, so nothing is levelled.
///
/// A site is judged before levelling, on every fourth tile. Each of those must have one of the `biomes`, lie 7 tiles
/// from fresh water (unless `river` is allowed), and be on a hillside no steeper than `max_slope`. From one side to the
/// other, the site may have half that slope.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Structure {
    /// Its forms, one of which is picked by weight for each site.
    pub variants: Vec<Variant>,
    /// The least number of tiles between its rectangle and another's: 0, the default, to 1024. Of two structures, the
    /// larger distance counts.
    pub required_distance: u32,
    /// Places it on top of other structures, with no regard for them. Its empty cells erase nothing. Off by default.
    ///
    /// Copies may then pile up at most 64 deep on average: `chance / 100` times its greatest width and height (with
    /// `rotate`, the longer side squared) must not pass 64.
    pub allow_overlap: bool,
    /// Turns each by a random number of quarter turns.
    pub rotate: bool,
    /// The biomes that every tile of its rectangle must have. By default, those that list it and their child and
    /// parent biomes.
    pub biomes: Option<Vec<String>>,
    /// The most that the ground may rise from one tile of its rectangle to the next, in tiles. No limit by default.
    pub max_slope: Option<f32>,
    /// Whether the second landscape is levelled under it, as by default. It never is for one that allows overlap.
    pub level_ground: bool,
}

impl Structure {
    /// A structure with one variant, of weight 1.
    #[must_use]
    pub fn new(shape: Shape) -> Self {
        Self::from_variants(vec![Variant::new(shape, 1.0)])
    }

    /// A structure with several variants.
    #[must_use]
    pub fn from_variants(variants: Vec<Variant>) -> Self {
        Self {
            variants,
            required_distance: 0,
            allow_overlap: false,
            rotate: false,
            biomes: None,
            max_slope: None,
            level_ground: true,
        }
    }

    builders! {
        into:
        with_required_distance => required_distance: u32,
        with_allow_overlap => allow_overlap: bool,
        with_rotate => rotate: bool,
        with_max_slope => max_slope: f32,
        with_level_ground => level_ground: bool,
    }

    /// Sets [`biomes`](Self::biomes).
    #[must_use]
    pub fn with_biomes(self, biomes: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { biomes: Some(biomes.into_iter().map(Into::into).collect()), ..self }
    }
}

/// One form of a structure.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Variant {
    /// Its items.
    pub shape: Shape,
    /// How often it is picked, beside the others: 0 to a million.
    pub weight: f64,
}

impl Variant {
    /// A shape and its weight.
    #[must_use]
    pub fn new(shape: Shape, weight: f64) -> Self {
        Self { shape, weight }
    }
}

/// A rectangle of items, at most 1024 tiles each way.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape(pub(crate) Form);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Grid(Vec<Vec<String>>),
    Function { size: [u32; 2], items: Vec<String>, draw: Draw },
}

#[derive(Clone)]
pub(crate) struct Draw(pub(crate) Arc<dyn Fn(&mut Canvas<'_>) + Send + Sync>);

impl fmt::Debug for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("function")
    }
}

impl PartialEq for Draw {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Shape {
    /// Rows of item names, top first. An empty name is an empty cell.
    #[must_use]
    pub fn from_rows<R: IntoIterator<Item: Into<String>>>(rows: impl IntoIterator<Item = R>) -> Self {
        Self(Form::Grid(owned_rows(rows)))
    }

    /// Rows of one character a cell. A character that `legend` lacks is its own name, but `.` and space are empty.
    #[must_use]
    pub fn from_text(rows: impl IntoIterator<Item: AsRef<str>>, legend: &[(char, &str)]) -> Self {
        Self(Form::Grid(rows.into_iter().map(|row| Self::spell_out(row.as_ref(), legend)).collect()))
    }

    pub(super) fn spell_out(row: &str, legend: &[(char, &str)]) -> Vec<String> {
        let name = |letter| match legend.iter().find(|entry| entry.0 == letter) {
            Some(&(_, name)) => name.into(),
            None if matches!(letter, '.' | ' ') => String::new(),
            None => String::from(letter),
        };
        row.chars().map(name).collect()
    }

    /// A shape that `draw` makes for each site, from `items`, on an empty canvas of `size` that it may crop.
    ///
    /// It is called again whenever the site is read, so it must depend on nothing but what the canvas tells it.
    ///
    /// ```
    /// use lite_terrain::{Config, Placement, Shape, Structure, Terrain};
    ///
    /// // A fence of random length. 0 and 1 are indices into the list of items.
    /// let fence = Shape::from_fn([100, 1], ["post", "rail"], |canvas| {
    ///     let length = 20 + canvas.chance().below(80);
    ///     canvas.crop([length, 1]);
    ///     for x in 0..length {
    ///         canvas.set([x, 0], if x % 4 == 0 { 0 } else { 1 });
    ///     }
    /// });
    /// let config = Config::default().with_structure("fence", Structure::new(fence));
    /// let terrain = Terrain::new(&config.with_placement(Placement::new("fence", [0, 0])))?;
    /// assert_eq!(terrain.reader().tile([4, 0]).item, terrain.id("post"));
    /// # Ok::<(), lite_terrain::TerrainError>(())
    /// ```
    #[must_use]
    pub fn from_fn(
        size: [u32; 2],
        items: impl IntoIterator<Item: Into<String>>,
        draw: impl Fn(&mut Canvas<'_>) + Send + Sync + 'static,
    ) -> Self {
        Self(Form::Function { size, items: items.into_iter().map(Into::into).collect(), draw: Draw(Arc::new(draw)) })
    }
}

/// A clockwise turn, on a map whose y runs down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rotation {
    /// As drawn.
    #[default]
    None,
    /// By 90 degrees.
    Quarter,
    /// By 180 degrees.
    Half,
    /// By 270 degrees.
    ThreeQuarters,
}

impl Rotation {
    pub(crate) const ALL: [Self; 4] = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];

    /// The size of a rectangle once it is turned.
    #[inline]
    pub(crate) fn turn_size(self, [width, height]: [u32; 2]) -> [u32; 2] {
        match self {
            Self::None | Self::Half => [width, height],
            Self::Quarter | Self::ThreeQuarters => [height, width],
        }
    }

    /// 0, 90, 180 or 270.
    #[must_use]
    pub const fn degrees(self) -> u32 {
        self as u32 * 90
    }
}

/// A structure at a fixed place. Those placed by chance keep their distance from it.
///
/// Its variant is picked by the seed, so other placements and the edge of the world must leave room for the largest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// The structure.
    pub name: String,
    /// Its top left tile, once it is turned.
    pub origin: [i32; 2],
    /// How it is turned.
    pub rotation: Rotation,
}

impl Placement {
    /// The structure `name`, with its top left corner at a place.
    #[must_use]
    pub fn new(name: impl Into<String>, origin: [i32; 2]) -> Self {
        Self { name: name.into(), origin, rotation: Rotation::None }
    }

    builders! { into: with_rotation => rotation: Rotation }
}
