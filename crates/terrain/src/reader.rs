//! Reading tiles, chunks and regions.

use core::fmt;

use crate::cache::ChunkCache;
use crate::ground::GroundScratch;
use crate::math::per_axis;
use crate::sheet::{Detail, Sheet, Stage};
use crate::structures::{Survey, SurveyScratch};
use crate::terrain::World;
use crate::window::Window;
use crate::{Chunk, ChunkId, Planes, Region, Terrain, TerrainError, Tile};

/// The most samples that are made at once: few enough to stay in the processor's cache.
pub(crate) const SHEET: [usize; 2] = [256, 128];
/// The widest stride at which an approximate view has structures and roads.
const BUILT_STRIDE: i64 = 8;

/// Makes the tiles of a [`Terrain`]. Get one from [`Terrain::reader`] for each thread, and keep it.
///
/// It holds a cache and working memory, which only save time: all readers give the same results. Beside the cache, that
/// is under 6 MiB for the second landscape and 2 MiB for the other models, plus 6 KiB for each kind of structure and
/// the canvas of the largest that a function draws. Reading never allocates, unless a [`Mesh`](crate::Mesh) must grow.
///
/// ```
/// use lite_terrain::{Config, Terrain};
///
/// let terrain = Terrain::new(&Config::default())?;
/// let mut reader = terrain.reader();
/// let tile = reader.tile([300, 663]);
///
/// // The tile's whole chunk is now in the cache.
/// assert!(reader.is_loaded([310, 650]));
/// assert_eq!(reader.chunk(terrain.chunk_id([300, 663]))?.region.origin, [288, 640]);
/// # Ok::<(), lite_terrain::TerrainError>(())
/// ```
///
/// On the map, x runs east and y runs south. Detail is the same all the way to the limits of an `i32`.
pub struct Reader {
    pub(crate) terrain: Terrain,
    pub(crate) scratch: Scratch,
    pub(crate) cache: ChunkCache,
}

/// The memory in which tiles are made.
pub(crate) struct Scratch {
    pub(crate) sheet: Sheet,
    pub(crate) ground: GroundScratch,
    survey: SurveyScratch,
    #[cfg(feature = "edition-2")]
    pub(crate) edits: crate::Edits,
}

impl Scratch {
    /// Lends the sheet beside the survey, which has its own for ground elsewhere.
    pub(crate) fn survey<'a>(&'a mut self, world: &'a World) -> (Survey<'a>, &'a mut Sheet) {
        let Self { sheet, ground: ground_scratch, survey: scratch, .. } = self;
        (Survey { structures: &world.structures, ground: &world.ground, ground_scratch, scratch }, sheet)
    }

    /// Makes a window that fits the sheet, up to a stage.
    pub(crate) fn make(&mut self, world: &World, window: Window, stage: Stage) -> &Sheet {
        self.make_in_detail(world, window, stage, Detail::Exact)
    }

    pub(crate) fn make_in_detail(&mut self, world: &World, window: Window, stage: Stage, detail: Detail) -> &Sheet {
        // 1. The ground.
        world.ground.fill_in_detail(&mut self.ground, window, stage, detail, &mut self.sheet);

        // 2. What is built on it.
        let has_things = !world.ground.height_only;
        let is_too_far = detail != Detail::Exact && world.ground.is_second() && window.stride > BUILT_STRIDE;
        let (mut survey, sheet) = self.survey(world);
        #[cfg(feature = "edition-2")]
        if world.ground.is_second() && has_things && !is_too_far {
            survey.grade(sheet);
        }
        let mut is_built_on = false;
        if stage >= Stage::Structure && is_too_far {
            sheet.item[..window.len()].fill(0);
            sheet.structure[..window.len()].fill(0);
        } else if stage >= Stage::Structure && has_things {
            is_built_on = survey.fill(sheet);
            #[cfg(feature = "edition-2")]
            {
                is_built_on |= survey.pave(sheet);
            }
        }

        // 3. What players have changed, and what lives there.
        #[cfg(feature = "edition-2")]
        self.edits.reshape(world, stage, &mut self.sheet);
        if stage >= Stage::Entity && has_things {
            world.entities.fill(is_built_on, &mut self.sheet);
            #[cfg(feature = "edition-2")]
            self.edits.remove_entities(&mut self.sheet);
        }
        &self.sheet
    }

    /// Makes a window of any size, a sheet at a time.
    pub(crate) fn fill(&mut self, world: &World, window: Window, mut planes: Planes<'_>) {
        if let Some(stage) = planes.stage() {
            for (start, part) in window.parts(SHEET) {
                planes.paste(self.make(world, part, stage), world.ground.has_water(), (start, window.size[0]));
            }
        }
        // Normals need heights beyond the window, so they take a pass of their own.
        if let Some(normals) = planes.normal {
            self.fill_normals(world, window, normals);
        }
        #[cfg(feature = "edition-2")]
        if let Some(weights) = planes.weights {
            self.fill_weights(world, window, weights);
        }
    }
}

impl Reader {
    /// `None` if there is no memory for the cache.
    pub(crate) fn new(terrain: Terrain) -> Option<Self> {
        let world = &terrain.0;
        let samples = SHEET[0] * SHEET[1];
        let scratch = Scratch {
            sheet: Sheet::new(samples, &world.ground),
            ground: world.ground.scratch(samples),
            survey: SurveyScratch::new(&world.structures, &world.ground),
            #[cfg(feature = "edition-2")]
            edits: crate::Edits::default(),
        };
        Some(Self { scratch, cache: ChunkCache::new(world.chunk_size, world.cache_bytes)?, terrain })
    }

    /// The terrain that it reads.
    #[must_use]
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// One tile. This loads its chunk, so that its neighbours cost next to nothing.
    #[inline]
    pub fn tile(&mut self, place: [i32; 2]) -> Tile {
        self.cache.nearby(place).unwrap_or_else(|| self.load_tile(place))
    }

    fn load_tile(&mut self, place: [i32; 2]) -> Tile {
        let Chunk { region, tiles } = self.chunk(self.terrain.chunk_id(place)).expect("a tile's chunk is in the world");
        let [x, y] = per_axis(|axis| place[axis].abs_diff(region.origin[axis]));
        tiles[(y * region.size[0] + x) as usize]
    }

    /// A whole chunk, which is loaded if need be. When the cache is full, one that has not been read lately makes room.
    ///
    /// # Errors
    /// Fails if the chunk lies beyond the edge of the world.
    pub fn chunk(&mut self, id: ChunkId) -> Result<Chunk<'_>, TerrainError> {
        let index = match self.cache.find(id) {
            Some(index) => index,
            None => {
                // Checked first, so that a bad id evicts nothing.
                let region = self.terrain.chunk_region(id)?;
                let window = region.window()?;
                let world = &self.terrain.0;
                self.cache
                    .admit(id, region, |tiles| self.scratch.fill(world, window, Planes::default().with_tiles(tiles)))
            }
        };
        let (region, tiles) = self.cache.read(index);
        Ok(Chunk { region, tiles })
    }

    /// Whether the chunk that holds a tile is in the cache.
    #[must_use]
    pub fn is_loaded(&self, place: [i32; 2]) -> bool {
        self.cache.find(self.terrain.chunk_id(place)).is_some()
    }

    /// Empties the cache. Its memory is kept.
    pub fn clear_cache(&mut self) {
        self.cache.clear();
    }

    /// Writes a region of any size into your buffers. This is the fastest way to read, and leaves the cache alone.
    ///
    /// ```
    /// use lite_terrain::{Config, Planes, Region, Terrain};
    ///
    /// let mut reader = Terrain::new(&Config::default())?.reader();
    /// let mut heights = [0.0; 4 * 4];
    /// reader.fill(Region::new([0, 0], [4, 4]).with_stride(10), Planes::default().with_height(&mut heights))?;
    /// assert_eq!(heights[2 * 4 + 1], reader.tile([10, 20]).height);
    /// # Ok::<(), lite_terrain::TerrainError>(())
    /// ```
    ///
    /// A sample of a coarse region is exactly the tile at its place.
    ///
    /// # Errors
    /// Fails if the stride is 0, the region reaches past the edge of the world, or a plane does not hold exactly one
    /// value for each sample. The planes are then untouched.
    pub fn fill(&mut self, region: Region, planes: Planes<'_>) -> Result<(), TerrainError> {
        let window = region.window()?;
        planes.check(region.count())?;
        if region.count() > 0 {
            self.scratch.fill(&self.terrain.0, window, planes);
        }
        Ok(())
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
