use core::fmt;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use lite_terrain::{Edits, Reader, Region, Terrain, TerrainError};

use super::place::Place;
use super::stream::{Job, Readers, Resident};

/// How far and how finely a [`Land`] is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LandOptions {
    /// 1 to 1,000,000: the land reaches at least this far from a focus, in tiles. Default: 6,000.
    pub horizon: f32,
    /// 1 to 8: a chunk gives way to four finer ones when a focus is within this many of its widths. The triangles go
    /// with its square. Default: 1.
    pub detail: f32,
    /// 0 to 6: chunks below this level list their [`props`](crate::LandChunk::props). Default: 2.
    pub prop_levels: u32,
}

impl Default for LandOptions {
    fn default() -> Self {
        Self { horizon: 6000.0, detail: 1.0, prop_levels: 2 }
    }
}

impl LandOptions {
    lite_cpu::builders! {
        with_horizon => horizon: f32,
        with_detail => detail: f32,
        with_prop_levels => prop_levels: u32,
    }

    fn check(&self) -> Result<(), LandError> {
        let require = |holds: bool, name, allowed| holds.then_some(()).ok_or(LandError { name, allowed });
        require((1.0..=1e6).contains(&self.horizon), "horizon", "1 to 1000000")?;
        require((1.0..=8.0).contains(&self.detail), "detail", "1 to 8")?;
        require(self.prop_levels <= 6, "prop_levels", "0 to 6")
    }
}

/// One of the [`LandOptions`], or the position of a [`LandFocus`](crate::LandFocus), is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LandError {
    /// Which.
    pub name: &'static str,
    /// What it may be.
    pub allowed: &'static str,
}

impl fmt::Display for LandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} must be {}", self.name, self.allowed)
    }
}

impl core::error::Error for LandError {}

/// Adds the game's own components to a new entity.
type Dresser = Box<dyn Fn(&mut EntityCommands) + Send + Sync>;

/// A terrain, and the chunks of it that have been made. A tile is one unit, and the map's y is Bevy's z.
///
/// Replace or remove the resource, and its chunks go too.
#[derive(Resource)]
pub struct Land {
    /// For the game's questions. It holds the edits.
    pub(super) reader: Reader,
    pub(super) options: LandOptions,
    pub(super) dress_ground: Dresser,
    pub(super) dress_water: Dresser,
    pub(super) residents: HashMap<Place, Resident>,
    pub(super) jobs: HashMap<Place, Job>,
    pub(super) readers: Readers,
    pub(super) is_complete: bool,
}

impl Land {
    /// The land of `terrain`, with the default options. Its entities have no material yet.
    #[must_use]
    pub fn new(terrain: &Terrain) -> Self {
        Self {
            reader: terrain.reader(),
            options: LandOptions::default(),
            dress_ground: Box::new(|_| {}),
            dress_water: Box::new(|_| {}),
            residents: HashMap::new(),
            jobs: HashMap::new(),
            readers: Readers::default(),
            is_complete: false,
        }
    }

    /// The land with other options.
    ///
    /// # Errors
    /// Fails if one is out of range.
    pub fn with_options(mut self, options: LandOptions) -> Result<Self, LandError> {
        self.set_options(options).map(|()| self)
    }

    /// Gives each chunk of ground a clone of `bundle`, such as a `MeshMaterial3d`.
    #[must_use]
    pub fn with_ground(self, bundle: impl Bundle + Clone) -> Self {
        Self { dress_ground: Box::new(move |entity| _ = entity.insert(bundle.clone())), ..self }
    }

    /// The same for the water of each chunk.
    #[must_use]
    pub fn with_water(self, bundle: impl Bundle + Clone) -> Self {
        Self { dress_water: Box::new(move |entity| _ = entity.insert(bundle.clone())), ..self }
    }

    /// Changes the options. Chunks that are there keep their props.
    ///
    /// # Errors
    /// Fails, with nothing changed, if one is out of range.
    pub fn set_options(&mut self, options: LandOptions) -> Result<(), LandError> {
        options.check()?;
        self.options = options;
        self.is_complete = false;
        Ok(())
    }

    /// The terrain.
    #[must_use]
    pub fn terrain(&self) -> &Terrain {
        self.reader.terrain()
    }

    /// Reads tiles, rivers and structures, with the edits. Make those through [`edit`](Self::edit).
    pub const fn reader(&mut self) -> &mut Reader {
        &mut self.reader
    }

    /// The height of the ground at an x and a z, whether a chunk is there or not.
    ///
    /// # Errors
    /// As [`Reader::surface`].
    pub fn height_at(&mut self, point: Vec2) -> Result<f32, TerrainError> {
        Ok(self.reader.surface(point.as_dvec2().into())?.height * self.terrain().height_scale())
    }

    /// Changes the ground, as in `land.edit(|edits| edits.raise([0, 0], 8, -3.0))`. The chunks that meet the region
    /// which `change` returns are made again, and stay as they are until then.
    ///
    /// # Errors
    /// Fails, with nothing changed, if `change` does, or paints a biome that the terrain lacks.
    pub fn edit(
        &mut self,
        change: impl FnOnce(&mut Edits) -> Result<Region, TerrainError>,
    ) -> Result<(), TerrainError> {
        let mut edits = self.reader.edits().clone();
        let changed = change(&mut edits)?;
        self.reader.set_edits(&edits)?;
        for (place, resident) in &mut self.residents {
            resident.is_stale |= place.is_touched_by(changed);
        }
        // A job goes on, or a player who digs in every frame would never see a result.
        for (place, job) in &mut self.jobs {
            job.is_stale |= place.is_touched_by(changed);
        }
        self.is_complete = false;
        Ok(())
    }

    /// Whether the last update had a focus, and every chunk that it wanted. Use it to end a loading screen.
    #[must_use]
    pub const fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl fmt::Debug for Land {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Land").field("options", &self.options).field("chunks", &self.residents.len()).finish()
    }
}
