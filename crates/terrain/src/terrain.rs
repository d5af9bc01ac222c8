//! A checked config, and the names in it.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use crate::cache::ChunkCache;
use crate::chance::Dice;
use crate::error::{check_option, mistake};
use crate::ground::Ground;
use crate::names::Names;
use crate::scatter::Entities;
use crate::structures::Structures;
use crate::{Chance, Config, Id, Reader, TerrainError};

const DEFAULT_CACHE_BYTES: u64 = 4 << 20;

/// A world: a checked [`Config`], ready to be read through a [`Reader`].
///
/// It never changes. Clones are cheap and share everything, and any number of threads may hold one.
///
/// ```
/// use lite_terrain::{Config, Terrain};
///
/// let terrain = Terrain::new(&Config::default().with_seed(7))?;
/// let biome = terrain.reader().tile([0, 0]).biome.unwrap();
/// assert_eq!(terrain.id(terrain.name(biome)), Some(biome));
/// # Ok::<(), lite_terrain::TerrainError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Terrain(pub(crate) Arc<World>);

/// What the clones of a [`Terrain`] share: its three layers, its settings and its names.
#[derive(Debug)]
pub(crate) struct World {
    pub(crate) ground: Ground,
    pub(crate) structures: Structures,
    pub(crate) entities: Entities,
    pub(crate) height_scale: f32,
    pub(crate) chunk_size: u32,
    pub(crate) cache_bytes: u64,
    pub(crate) names: Names,
    item_ids: Vec<Id>,
    structure_ids: Vec<Id>,
    entity_ids: Vec<Id>,
    /// By biome.
    looks: Vec<Look>,
    dice: Dice,
}

/// How a biome is shown.
#[derive(Debug, Default)]
struct Look {
    color: Option<[u8; 4]>,
    label: Option<String>,
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Terrain, Reader)>();
};

impl Terrain {
    /// Checks a config once, so that reading cannot fail on its account.
    ///
    /// # Errors
    /// Fails with [`TerrainError::Config`], which names the place: a number that is NaN or out of range, a ragged map
    /// or structure, an unknown structure or biome, chances that add up to more than 100, an entry that can never
    /// apply, or placements that may collide.
    pub fn new(config: &Config) -> Result<Self, TerrainError> {
        // 1. Check the settings.
        let chunk_size = check_option("chunk_size", config.chunk_size, [1, 1024])?;
        let chunk_bytes = ChunkCache::slot_bytes(chunk_size);
        // The default grows to hold one chunk, so that only a size that the user gave can be too small.
        let cache_bytes = config.cache_bytes.unwrap_or(chunk_bytes.max(DEFAULT_CACHE_BYTES));
        if !(chunk_bytes..=ChunkCache::MAX_BYTES).contains(&cache_bytes) {
            let problem = format_args!(
                "is {cache_bytes}; use {chunk_bytes}, which holds one chunk, to {}",
                ChunkCache::MAX_BYTES
            );
            return Err(mistake("cache_bytes", problem));
        }
        let height_scale = check_option("height_scale", config.effective_height_scale(), [0.001, 1e6])?;

        // 2. Build the layers. Each numbers the names that it meets, so their order decides every id.
        let mut names = Names::default();
        let ground = Ground::new(config, &mut names)?;
        let structures = Structures::new(config, &ground, &mut names)?;
        let entities = Entities::new(config, &mut names)?;

        // 3. List what users can ask for.
        let look = |name| config.biomes.get(name).map(|biome| Look { color: biome.color, label: biome.label.clone() });
        let looks = names.all[..ground.biome_count].iter().map(|name| {
            let look: Look = look(name).unwrap_or_default();
            #[cfg(feature = "edition-2")]
            if ground.second().is_some() {
                return Look { color: look.color.or(crate::second::climate::default_color(name)), ..look };
            }
            look
        });
        let looks = looks.collect();
        // Sorts, and drops repeats.
        let in_order = |ids: &mut dyn Iterator<Item = Id>| {
            let mut slots = vec![None; names.all.len()];
            ids.for_each(|id| slots[id.index()] = Some(id));
            slots.into_iter().flatten().collect()
        };
        let item_ids = in_order(&mut structures.items());
        let structure_ids = in_order(&mut structures.ids());
        let entity_ids = in_order(&mut entities.ids.iter().copied());
        let world = World {
            dice: Dice(config.seed).named("streams"),
            ground,
            structures,
            entities,
            height_scale,
            chunk_size,
            cache_bytes,
            names,
            item_ids,
            structure_ids,
            entity_ids,
            looks,
        };
        Ok(Self(Arc::new(world)))
    }

    /// A new reader, with an empty cache. This takes all the memory that it will ever use.
    ///
    /// # Panics
    /// If there is no memory for the cache. Use [`try_reader`](Self::try_reader) for a config that you did not write.
    #[must_use]
    pub fn reader(&self) -> Reader {
        Reader::new(self.clone()).expect("out of memory; lower cache_bytes")
    }

    /// As [`reader`](Self::reader), for a cache that may be too large for the machine.
    ///
    /// # Errors
    /// Fails with [`TerrainError::OutOfMemory`] if the system refuses the [`cache_bytes`](Config::cache_bytes).
    pub fn try_reader(&self) -> Result<Reader, TerrainError> {
        Reader::new(self.clone()).ok_or(TerrainError::OutOfMemory { cache_bytes: self.0.cache_bytes })
    }

    /// The id of a biome, item, structure or entity. Things of different sorts that share a name share its id.
    #[must_use]
    pub fn id(&self, name: &str) -> Option<Id> {
        self.0.names.find(name)
    }

    /// The name that an id stands for. An id of another terrain gives a wrong or an empty name.
    #[must_use]
    pub fn name(&self, id: Id) -> &str {
        self.0.names.all.get(id.index()).map_or("", |name| name)
    }

    /// Every name, in the order of [`Id::index`].
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.names.all.iter().map(|name| &**name)
    }

    /// Every biome, in the order of [`Id::index`], from 0 on.
    pub fn biomes(&self) -> impl Iterator<Item = Id> + use<> {
        (1..=self.0.ground.biome_count as u16).filter_map(Id::from_raw)
    }

    /// Every item that a structure may hold, in the order of [`Id::index`].
    pub fn items(&self) -> impl Iterator<Item = Id> {
        self.0.item_ids.iter().copied()
    }

    /// Every structure that the config declares, in the order of [`Id::index`].
    pub fn structures(&self) -> impl Iterator<Item = Id> {
        self.0.structure_ids.iter().copied()
    }

    /// Every entity that a biome lists, in the order of [`Id::index`].
    pub fn entities(&self) -> impl Iterator<Item = Id> {
        self.0.entity_ids.iter().copied()
    }

    /// The colour that the config gives a biome, as sRGB and alpha.
    #[must_use]
    pub fn color(&self, biome: Id) -> Option<[u8; 4]> {
        self.0.looks.get(biome.index())?.color
    }

    /// The label that the config gives a biome.
    #[must_use]
    pub fn label(&self, biome: Id) -> Option<&str> {
        self.0.looks.get(biome.index())?.label.as_deref()
    }

    /// How many tiles tall a height of 1 is.
    #[must_use]
    pub fn height_scale(&self) -> f32 {
        self.0.height_scale
    }

    /// Whether tiles have nothing but a height, because the config says so or has no biome map.
    #[must_use]
    pub fn is_height_only(&self) -> bool {
        self.0.ground.height_only
    }

    /// Random numbers that depend on the seed, a place and a `salt` of your choice, and on nothing else.
    ///
    /// Streams of different places or salts are unrelated, to each other and to what the terrain itself rolls.
    ///
    /// ```
    /// const LOOT: u64 = 1;
    /// let terrain = lite_terrain::Terrain::new(&Default::default())?;
    /// let coins = terrain.chance([30, 66], LOOT).below(100);
    /// assert_eq!(coins, terrain.chance([30, 66], LOOT).below(100));
    /// # Ok::<(), lite_terrain::TerrainError>(())
    /// ```
    #[must_use]
    pub fn chance(&self, place: [i32; 2], salt: u64) -> Chance {
        Chance::new(self.0.dice.numbered(salt), place.map(i64::from))
    }
}
