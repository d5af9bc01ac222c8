use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use crate::cache::ChunkCache;
use crate::chance::Dice;
use crate::error::check_option;
use crate::ground::Ground;
use crate::names::Names;
use crate::scatter::Entities;
use crate::structures::Structures;
use crate::{Chance, Config, Id, Reader, TerrainError};

/// A world: a checked [`Config`], ready to be read through a [`Reader`].
///
/// It never changes. Clones are cheap and share everything, and any number of threads may hold one.
#[derive(Clone, Debug)]
pub struct Terrain(pub(crate) Arc<World>);

#[derive(Debug)]
pub(crate) struct World {
    pub(crate) ground: Ground,
    pub(crate) structures: Structures,
    pub(crate) entities: Entities,
    pub(crate) height_scale: f32,
    pub(crate) chunk_size: u32,
    pub(crate) cache_bytes: u64,
    names: Names,
    items: Vec<Id>,
    /// By biome.
    colors: Vec<Option<[u8; 3]>>,
    dice: Dice,
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Terrain, Reader)>();
};

impl Terrain {
    /// Checks a config once, so that reading cannot fail on its account.
    ///
    /// # Errors
    /// Fails with [`TerrainError::Config`], which names the place: a number that is NaN or out of range, a ragged map or
    /// structure, an unknown structure or biome, chances that add up to more than 100, or placements that collide.
    pub fn new(config: &Config) -> Result<Self, TerrainError> {
        let chunk_size = check_option("chunk_size", config.chunk_size, [1, 1024])?;
        let cache_limits = [ChunkCache::slot_bytes(chunk_size), ChunkCache::MAX_BYTES];
        let cache_bytes = check_option("cache_bytes, which must hold a chunk,", config.cache_bytes, cache_limits)?;
        let height_scale = check_option("height_scale", config.height_scale, [0.001, 1e6])?;
        let mut names = Names::default();
        let ground = Ground::new(config, &mut names)?;
        let structures = Structures::new(config, &ground, &mut names)?;
        let entities = Entities::new(config, &mut names)?;

        let colors = names.all[..ground.biome_count].iter().map(|name| config.biomes.get(name)?.color).collect();
        let mut is_item = vec![None; names.all.len()];
        structures.items().for_each(|item| is_item[item.index()] = Some(item));
        let (items, dice) = (is_item.into_iter().flatten().collect(), Dice(config.seed).named("streams"));
        let world =
            World { ground, structures, entities, height_scale, chunk_size, cache_bytes, names, items, colors, dice };
        Ok(Self(Arc::new(world)))
    }

    /// A new reader, with an empty cache. This takes all the memory that it will ever use.
    #[must_use]
    pub fn reader(&self) -> Reader {
        Reader::new(self.clone())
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

    /// Every item that a structure may hold.
    pub fn items(&self) -> impl Iterator<Item = Id> {
        self.0.items.iter().copied()
    }

    /// The colour that the config gives a biome.
    #[must_use]
    pub fn color(&self, biome: Id) -> Option<[u8; 3]> {
        *self.0.colors.get(biome.index())?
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
    #[must_use]
    pub fn chance(&self, place: [i32; 2], salt: u64) -> Chance {
        Chance::new(self.0.dice.numbered(salt), place.map(i64::from))
    }
}
