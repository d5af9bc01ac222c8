//! A whole game as bytes: the saves of its parts, in one envelope.
//! `docs/reference/sand-formats.md` has the layout.

use alloc::vec::Vec;

use lite_automata::backend::{open_file, seal_file};
use lite_automata::{LoadError, LoadOptions, Streamer, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::GameError;
use super::own_state;
use super::parts::Game;
#[cfg(feature = "rapier")]
use super::parts::Rapier;
use super::shots::Shots;
use crate::bodies::Bodies;
#[cfg(feature = "rapier")]
use crate::rapier::Bridge;

/// The first bytes of a [`Game`]'s save.
pub const GAME_MAGIC: [u8; 8] = *b"LITEGAME";
/// The most bytes in a [`Game`]'s save: 1 GiB. Check a file's length against it before reading the file.
pub const MAX_GAME_BYTES: usize = 1 << 30;
const VERSION: u32 = 1;

/// The world, the streamer, the bodies, rapier's layer or nothing, and the game's own state.
type Parts<'a> = [&'a [u8]; 5];

fn write(state_version: u32, parts: Parts<'_>) -> Result<Vec<u8>, GameError> {
    let file = seal_file(GAME_MAGIC, VERSION, |file| {
        file.extend(state_version.to_le_bytes());
        for part in parts {
            file.extend((part.len() as u64).to_le_bytes());
            file.extend_from_slice(part);
        }
    });
    if file.len() > MAX_GAME_BYTES { Err(GameError::TooLong) } else { Ok(file) }
}

/// The state's version and the parts, or `None` unless they are all of `contents`.
fn split(contents: &[u8]) -> Option<(u32, Parts<'_>)> {
    let (state_version, mut rest) = contents.split_first_chunk()?;
    let mut parts = Parts::default();
    for part in &mut parts {
        let (length, after) = rest.split_first_chunk()?;
        (*part, rest) = after.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    }
    rest.is_empty().then_some((u32::from_le_bytes(*state_version), parts))
}

impl<S: Serialize + DeserializeOwned> Game<S> {
    /// Every part as bytes, with the chunks that are paged out. Events, the generator and threads are left out.
    ///
    /// `state_version` is the game's own number for the type `S`. Raise it whenever that type changes: the state is
    /// stored without the names of its fields, so nothing else can tell.
    ///
    /// ```
    /// use lite_automata::{World, WorldOptions};
    /// use lite_automata_physics::{Bodies, BodiesOptions, Game};
    ///
    /// let mut world = World::new([64, 64], WorldOptions::default())?;
    /// let bodies = Bodies::new(&mut world, BodiesOptions::default())?;
    /// let bytes = Game::new(world, bodies, 30_u32).save(1)?;
    /// assert_eq!(Game::<u32>::load(&bytes, 1)?.state, 30);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if a page cannot be read, a collider has a custom shape, the state could not be loaded again, or the
    /// bytes would pass [`MAX_GAME_BYTES`].
    pub fn save(&self, state_version: u32) -> Result<Vec<u8>, GameError> {
        let state = own_state::write(&self.state)?;
        #[cfg(feature = "rapier")]
        let rapier = self.rapier.as_ref().map_or(Ok(Vec::new()), |Rapier { bridge, physics }| bridge.save(physics))?;
        #[cfg(not(feature = "rapier"))]
        let rapier = Vec::new();
        write(state_version, [&self.world.save(), &self.streamer.save()?, &self.bodies.save(), &rapier, &state])
    }

    /// Opens what [`save`](Self::save) returned, in this release or an earlier one. The game goes on exactly as if it
    /// had never stopped, once an endless one [has its generator](Streamer::set_generator) again.
    ///
    /// Apart from the grid, loading takes memory in proportion to the bytes. With the feature `rapier`, do not open a
    /// save that a stranger may have forged, because rapier does not check its part.
    ///
    /// # Errors
    /// Fails if the bytes are not a whole, intact save, if they hold another version or type of state, or if this
    /// build would lose a part of them.
    pub fn load(bytes: &[u8], state_version: u32) -> Result<Self, GameError> {
        Self::load_with(bytes, state_version, LoadOptions::default())
    }

    /// [`load`](Self::load) with a limit on the world's size, or into the game's materials of today. Every part but
    /// the game's own state follows the materials by name.
    ///
    /// # Errors
    /// As [`load`](Self::load) and [`World::load_with`].
    pub fn load_with(bytes: &[u8], state_version: u32, options: LoadOptions) -> Result<Self, GameError> {
        // 1. What is cheap to check comes before the world is allocated.
        if bytes.len() > MAX_GAME_BYTES {
            return Err(GameError::TooLong);
        }
        let (_, contents) = open_file(bytes, GAME_MAGIC, VERSION)?;
        let (version, [world, streamer, bodies, rapier, state]) = split(contents).ok_or(LoadError::Corrupt)?;
        if !rapier.is_empty() && !cfg!(feature = "rapier") {
            return Err(GameError::NeedsRapier);
        }
        if version != state_version {
            return Err(GameError::StateVersion { version });
        }
        let state = own_state::read(state)?;

        // 2. Each part checks its own bytes.
        let world = World::load_with(world, options)?;
        Ok(Self {
            streamer: Streamer::load(streamer, &world)?,
            bodies: Bodies::load(bodies)?,
            #[cfg(feature = "rapier")]
            rapier: match rapier {
                [] => None,
                _ => Some(Bridge::load(rapier).map(|(bridge, physics)| Rapier { bridge, physics })?),
            },
            shots: Shots::with_room_for(&world),
            world,
            state,
        })
    }
}
