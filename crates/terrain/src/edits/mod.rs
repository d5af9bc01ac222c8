//! What players have changed.

mod apply;
mod bytes;

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::error::check_range;
use crate::math::per_axis;
use crate::{Reader, Region, TerrainError};

const MAX_RADIUS: u32 = 4096;
const MAX_STROKES: usize = 1 << 20;
const MAX_REMOVED: usize = 1 << 24;
const MAX_NAME_BYTES: usize = 256;
/// The most tiles that one stroke raises the ground by.
const MAX_RISE: f64 = 1e6;

/// A layer of changes over a terrain, in the order in which they were made. Give it to each [`Reader`].
///
/// Clones are cheap and share their contents until one is changed, so a clone is also a step to undo to. Each change
/// returns the tiles whose height, normal or contents it may have changed.
///
/// ```
/// use lite_terrain::{Config, Edits, Landscape, Terrain};
///
/// let terrain = Terrain::new(&Config::default().with_model(Landscape::second()))?;
/// let mut reader = terrain.reader();
/// let mut edits = Edits::default();
/// edits.flatten([10, 20], 12, 0.25)?;
/// edits.paint([10, 20], 3, "rock")?;
/// reader.set_edits(&Edits::from_bytes(&edits.to_bytes())?)?;
///
/// let tile = reader.tile([11, 21]);
/// assert_eq!((tile.height, tile.biome), (0.25, terrain.id("rock")));
/// # Ok::<(), lite_terrain::TerrainError>(())
/// ```
///
/// To redraw a change, grow its region by two cells of the patch, as normals and weights depend on their neighbours.
///
/// Water does not flow. It keeps its level, ground that is raised out of it becomes `beach`, and a pit below sea level
/// fills with `ocean`. In the second landscape a bank cannot be dug below its river. Rivers, roads and structures stay
/// where they are, so [`Reader::rivers`] and a distant map still show a river that has been filled in.
///
/// Every chunk or patch looks through all the strokes, and the first change after a clone copies them. So both slow
/// down as the edits grow.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edits(Arc<Layer>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Layer {
    strokes: Vec<Stroke>,
    /// The biomes that strokes paint.
    names: Vec<String>,
    /// The tiles whose entity is gone, as y and then x, so that a row is a range.
    removed: BTreeSet<[i32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stroke {
    center: [i32; 2],
    radius: u32,
    action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    /// By so many tiles.
    Raise(f32),
    /// To a height.
    Flatten(f32),
    /// With an index of [`Layer::names`].
    Paint(u32),
}

impl Stroke {
    fn check(&self) -> Result<(), TerrainError> {
        check_range("the radius", self.radius, [1.0, MAX_RADIUS.into()])?;
        match self.action {
            Action::Raise(tiles) => check_range("the rise", tiles, [-MAX_RISE, MAX_RISE]),
            Action::Flatten(height) => check_range("the height", height, [-1.0, 1.0]),
            Action::Paint(_) => Ok(()),
        }
    }
}

/// The tiles within `radius` of a place along each axis, as far as the world goes.
fn around(center: [i32; 2], radius: u32) -> Region {
    let first = center.map(|at| at.saturating_sub_unsigned(radius));
    Region::new(first, per_axis(|axis| center[axis].saturating_add_unsigned(radius).abs_diff(first[axis]) + 1))
}

impl Edits {
    /// Raises a round hill that is `tiles` high in the middle, or digs a hollow if that is negative.
    ///
    /// # Errors
    /// Fails if `radius` is not 1 to 4096, `tiles` is NaN or past a million, or there are 2^20 strokes already.
    pub fn raise(&mut self, center: [i32; 2], radius: u32, tiles: f32) -> Result<Region, TerrainError> {
        self.add(Stroke { center, radius, action: Action::Raise(tiles) })
    }

    /// Levels the ground within half the radius to `height`, which is from -1 to 1, and eases the rest towards it.
    ///
    /// # Errors
    /// As [`raise`](Self::raise), or if the height is out of range.
    pub fn flatten(&mut self, center: [i32; 2], radius: u32, height: f32) -> Result<Region, TerrainError> {
        self.add(Stroke { center, radius, action: Action::Flatten(height) })
    }

    /// Gives a biome, and what grows in it, to the tiles that are less than `radius` away. A radius of 1 is one tile.
    ///
    /// # Errors
    /// As [`raise`](Self::raise), or if the name is not 1 to 256 bytes long.
    pub fn paint(&mut self, center: [i32; 2], radius: u32, biome: &str) -> Result<Region, TerrainError> {
        check_range("the length of a biome's name", biome.len() as f64, [1.0, MAX_NAME_BYTES as f64])?;
        let known = self.0.names.iter().position(|name| name == biome);
        let index = known.unwrap_or(self.0.names.len());
        let changed = self.add(Stroke { center, radius, action: Action::Paint(index as u32) })?;
        if known.is_none() {
            Arc::make_mut(&mut self.0).names.push(biome.into());
        }
        Ok(changed)
    }

    /// Takes away whatever entity stands on a tile, now or after later changes.
    ///
    /// # Errors
    /// Fails if 2^24 have been taken away already.
    pub fn remove_entity(&mut self, place: [i32; 2]) -> Result<Region, TerrainError> {
        check_range("the number of removed entities", (self.0.removed.len() + 1) as f64, [0.0, MAX_REMOVED as f64])?;
        Arc::make_mut(&mut self.0).removed.insert([place[1], place[0]]);
        Ok(around(place, 0))
    }

    /// Whether nothing has been changed.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.strokes.is_empty() && self.0.removed.is_empty()
    }

    fn add(&mut self, stroke: Stroke) -> Result<Region, TerrainError> {
        stroke.check()?;
        check_range("the number of strokes", (self.0.strokes.len() + 1) as f64, [0.0, MAX_STROKES as f64])?;
        Arc::make_mut(&mut self.0).strokes.push(stroke);
        Ok(around(stroke.center, stroke.radius))
    }

    /// Equality that is quick for clones.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self == other
    }
}

impl Reader {
    /// Lays `edits` over all that this reader reads from now on, in place of any earlier ones. It empties the cache.
    ///
    /// # Errors
    /// Fails if they paint a biome that the terrain lacks. The reader is then as it was.
    pub fn set_edits(&mut self, edits: &Edits) -> Result<(), TerrainError> {
        let is_biome =
            |name: &str| self.terrain.id(name).is_some_and(|id| id.index() < self.terrain.0.ground.biome_count);
        if let Some(name) = edits.0.names.iter().find(|name| !is_biome(name)) {
            return Err(TerrainError::UnknownBiome { name: name.clone() });
        }
        if !self.scratch.edits.is_same(edits) {
            self.scratch.edits = edits.clone();
            self.cache.clear();
        }
        Ok(())
    }

    /// The edits that it sees.
    #[must_use]
    pub fn edits(&self) -> &Edits {
        &self.scratch.edits
    }
}
