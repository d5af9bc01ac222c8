//! Saves and exported chunks. `docs/reference/sand-formats.md` has the layouts.
//!
//! Every build reads format 1. A build with the feature `save-v2` writes format 2, and any other writes format 1.

mod checksum;
pub(crate) mod envelope;
mod error;
mod format1;
#[cfg(feature = "save-v2")]
mod format2;
mod ljca;
mod merge;
mod options;
mod stored_materials;

use alloc::vec::Vec;

pub use self::error::LoadError;
pub use self::format1::write as save_in_format_1;
#[cfg(feature = "save-v2")]
pub use self::format2::StoredName;
pub use self::options::LoadOptions;
use crate::rules::debris::Particle;
use crate::{Debris, MaterialId, Materials, World, WorldError};

/// The first bytes of a save.
pub const SAVE_MAGIC: [u8; 8] = *b"LITESAND";
/// The first bytes of a save of `LittleAutomata`.
pub const LJCA_MAGIC: [u8; 4] = *b"LJCA";
/// The latest format of saves that this release knows of, with any features.
const LATEST_FORMAT: u32 = 2;

/// Gives the id that a stored material has in the loaded world, or `None` if the save does not define it.
type Renumber<'a> = &'a dyn Fn(MaterialId) -> Option<MaterialId>;

impl World {
    /// Everything needed to go on: cells, temperatures, debris, options, tick, materials and reactions. Events and
    /// the thread pool are left out.
    ///
    /// The bytes are the same on every machine. They are in format 2 with the default feature `save-v2`, and in the
    /// slower format 1 without it.
    ///
    /// A build without that feature cannot open format 2. So if your game turns off the default features, and opens
    /// saves from `lite sand` or another program, add `save-v2` to it.
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        #[cfg(feature = "save-v2")]
        return format2::write(self);
        #[cfg(not(feature = "save-v2"))]
        return format1::write(self);
    }

    /// The world that was [saved](Self::save), with the materials and ids that it had.
    ///
    /// ```
    /// use lite_automata::{World, WorldOptions};
    ///
    /// let mut world = World::from_text("sw\n..\n..", WorldOptions::default())?;
    /// world.step();
    /// let mut loaded = World::load(&world.save())?;
    /// assert_eq!(loaded.state_hash(), world.state_hash());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the bytes are not a whole, intact save, if they hold something that this build would lose, or if
    /// memory runs out. A short save can hold a world of [`MAX_CELLS`](Self::MAX_CELLS);
    /// [`load_with`](Self::load_with) sets a limit.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        // This does not call `load_with`, so that a program that never merges materials has no code for it.
        let (save, materials) = Opened::new(bytes)?;
        save.build(materials, &Some)
    }

    /// [`load`](Self::load) with a limit, or into the game's own materials.
    ///
    /// # Errors
    /// As [`load`](Self::load), or if the world is too large or there are too many materials.
    pub fn load_with(bytes: &[u8], options: LoadOptions) -> Result<Self, LoadError> {
        let (save, stored) = Opened::new(bytes)?;
        options.check_size(save.size())?;
        let Some(mut materials) = options.materials else { return save.build(stored, &Some) };

        let new_ids = merge::merge(&mut materials, &stored).ok_or(LoadError::TooManyMaterials)?;
        let mut world = save.build(materials, &|id| new_ids[usize::from(id.0)])?;
        // What slept under the old definitions may move under the new.
        if world.materials != stored {
            for chunk in world.chunk_places() {
                world.storage.resume(chunk, true);
            }
        }
        Ok(world)
    }

    /// Adds a stored piece of debris. Returns `None` if this world could not have thrown it, or has no room.
    fn push_stored_debris(&mut self, mut piece: Particle, renumber: Renumber<'_>) -> Option<()> {
        piece.cell.material = renumber(piece.cell.material)?;
        (self.can_hold(&piece) && self.debris.push(Debris(piece))).then_some(())
    }
}

/// A save that has been checked as a whole, but for which no world has been allocated yet.
#[cfg_attr(feature = "save-v2", allow(clippy::large_enum_variant, reason = "there is one, for a moment"))]
enum Opened<'a> {
    Format1(format1::Save<'a>),
    #[cfg(feature = "save-v2")]
    Format2(format2::Save<'a>),
}

impl<'a> Opened<'a> {
    /// Also returns the stored materials.
    fn new(bytes: &'a [u8]) -> Result<(Self, Materials), LoadError> {
        let (version, contents) = envelope::open(bytes, SAVE_MAGIC, LATEST_FORMAT)?;
        if version == format1::VERSION {
            return format1::open(contents).map(|(save, materials)| (Self::Format1(save), materials));
        }
        #[cfg(feature = "save-v2")]
        return format2::open(contents).map(|(save, materials)| (Self::Format2(save), materials));
        #[cfg(not(feature = "save-v2"))]
        return Err(LoadError::NeedsFeature { feature: "save-v2" });
    }

    fn size(&self) -> [u32; 2] {
        match self {
            Self::Format1(save) => save.size(),
            #[cfg(feature = "save-v2")]
            Self::Format2(save) => save.size(),
        }
    }

    /// Allocates a world of `materials`, and reads the cells and the debris into it.
    fn build(self, materials: Materials, renumber: Renumber<'_>) -> Result<World, LoadError> {
        match self {
            Self::Format1(save) => save.build(materials, renumber),
            #[cfg(feature = "save-v2")]
            Self::Format2(save) => save.build(materials, renumber),
        }
    }
}

/// Refuses a save with `count` pieces of debris in a build that would lose them.
fn check_debris_feature(count: usize) -> Result<(), WorldError> {
    if count > 0 && !cfg!(feature = "debris") {
        return Err(WorldError::OutOfRange { name: "the crate's feature `debris`", allowed: "on" });
    }
    Ok(())
}
