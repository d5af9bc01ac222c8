//! The parts of a game, and what is done to all of them in a frame.

#[cfg(feature = "rapier")]
use core::fmt;

use lite_automata::{Blast, Explosion, Streamer, World, backend};
#[cfg(feature = "rapier")]
use rapier2d::prelude::PhysicsWorld;
use serde::Serialize;

use super::error::GameError;
use super::own_state;
use super::shots::Shots;
use crate::bodies::Bodies;
use crate::fnv::{FNV_START, fnv};
#[cfg(feature = "rapier")]
use crate::rapier::Bridge;

/// A world, the land beyond it, its bodies and the game's own state `S`. They step, roll back, hash and save as one.
///
/// The fields are public: paint, steer and draw through them as if they stood alone.
///
/// ```
/// use lite_automata::World;
/// use lite_automata_physics::{Bodies, BodiesOptions, CharacterOptions, Game};
///
/// let mut world = World::lifelike([128, 128])?;
/// let mut bodies = Bodies::new(&mut world, BodiesOptions::default())?;
/// let hero = bodies.add_character([4.0, 4.0], CharacterOptions::default())?;
/// let mut game = Game::new(world, bodies, hero);
///
/// let start = game.snapshot();
/// let hash = game.state_hash()?;
/// game.step()?;
/// assert_ne!(game.state_hash()?, hash);
/// game.restore(&start)?;
/// assert_eq!(game.state_hash()?, hash);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # A frame
///
/// 1. In an endless world, [`follow`](Self::follow) the player.
/// 2. Steer, paint and [`explode`](Self::explode). `world.explode` would not throw bodies or report its event.
/// 3. [`step`](Self::step), 60 times a second by default.
/// 4. Read `world.events()` and the bodies' contacts, and update `state`.
///
/// Leave stepping, snapshots and saves to the game, and do not call those of its parts. Without rapier, a frame with a
/// snapshot, a rollback and a hash allocates only if the grid moves, bodies are added or your state allocates.
///
/// # Your state
///
/// Put into `state` all that a later frame depends on, and leave out what is only shown, such as a camera. Ids of
/// bodies and rapier's handles stay valid through a rollback and a save. Store points and not places, which change when
/// the grid moves.
///
/// The state is saved in [postcard](https://postcard.jamesmunns.com)'s format, which has no field names. So
/// [`save`](Self::save) refuses types that use serde's `flatten`, `tag`, `untagged` or `skip_serializing_if`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Game<S = ()> {
    /// The cells on the grid.
    pub world: World,
    /// The cells off it. It is empty unless the game was given [one](Self::with_streamer).
    pub streamer: Streamer,
    /// Characters, boxes and circles.
    pub bodies: Bodies,
    /// Bodies that turn, and land that breaks off, if the game was given [them](Self::with_rapier).
    #[cfg(feature = "rapier")]
    pub rapier: Option<Rapier>,
    /// All else that a later frame depends on, such as scores, timers and the ids of bodies.
    pub state: S,
    pub(super) shots: Shots,
}

/// The second layer of a [`Game`]'s bodies.
#[cfg(feature = "rapier")]
#[non_exhaustive]
pub struct Rapier {
    /// Knows the pieces, and which body holds which cell.
    pub bridge: Bridge,
    /// rapier's own world. Add bodies and joints to it as usual.
    pub physics: PhysicsWorld,
}

#[cfg(feature = "rapier")]
impl fmt::Debug for Rapier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rapier").field("bridge", &self.bridge).field("bodies", &self.physics.bodies.len()).finish()
    }
}

impl<S> Game<S> {
    /// A game of `world`, the `bodies` that were made for it, and `state`.
    #[must_use]
    pub fn new(world: World, bodies: Bodies, state: S) -> Self {
        Self {
            shots: Shots::with_room_for(&world),
            world,
            streamer: Streamer::default(),
            bodies,
            #[cfg(feature = "rapier")]
            rapier: None,
            state,
        }
    }

    /// The game with the streamer that was made for its world.
    #[must_use]
    pub fn with_streamer(self, streamer: Streamer) -> Self {
        Self { streamer, ..self }
    }

    /// The game with a state of another type, such as the new version of one that was loaded.
    #[must_use]
    pub fn map_state<T>(self, convert: impl FnOnce(S) -> T) -> Game<T> {
        Game {
            world: self.world,
            streamer: self.streamer,
            bodies: self.bodies,
            #[cfg(feature = "rapier")]
            rapier: self.rapier,
            state: convert(self.state),
            shots: self.shots,
        }
    }

    /// Has the grid [follow](Streamer::follow) a point, in world units. Call it before the step, after which bodies
    /// and events have their places on the new grid. Returns the chunks by which the grid has moved.
    ///
    /// # Errors
    /// As [`Streamer::follow`].
    pub fn follow(&mut self, point: [f32; 2]) -> Result<[i32; 2], GameError> {
        Ok(self.streamer.follow(&mut self.world, point)?)
    }

    /// Moves the cells by one [`World::update`], throws the bodies by the explosives that went off in it, and moves each
    /// layer of bodies. Without rapier it does not allocate.
    ///
    /// It leaves just this frame's [events](World::events): first the explosions that [`explode`](Self::explode) has set
    /// off since the last step, and then its own. Read them right after it, and none is missed or seen twice.
    ///
    /// # Errors
    /// Fails if the bodies were made for another world, or a dynamic body of rapier's is over a million cells out. The
    /// cells have then moved without them.
    pub fn step(&mut self) -> Result<(), GameError> {
        #[cfg(feature = "rapier")]
        return self.step_with(PhysicsWorld::step);
        #[cfg(not(feature = "rapier"))]
        self.step_cells_and_bodies()
    }

    /// All of a step but rapier's own.
    pub(super) fn step_cells_and_bodies(&mut self) -> Result<(), GameError> {
        self.shots.begin_events(&mut self.world);
        self.world.update();
        // Both layers are thrown before either moves, so that the cover is as the blasts found it.
        self.bodies.apply_explosives(&self.world)?;
        #[cfg(feature = "rapier")]
        if let Some(Rapier { bridge, physics }) = &mut self.rapier {
            bridge.apply_explosives(&mut self.world, physics)?;
        }
        Ok(self.bodies.step(&mut self.world)?)
    }

    /// Sets off an explosion, and throws all bodies, including any pieces that it has cut loose. If it is
    /// [shielded](Blast::is_shielded), it spares what is in cover. A body that has just been removed gives no cover, so
    /// a grenade can explode where it was.
    ///
    /// The next step reports its event. A snapshot keeps that pending event, but a save does not. If your state depends
    /// on it, explode before the step, or use the [`Blast`] that this returns.
    ///
    /// ```
    /// use lite_automata::{World, WorldOptions};
    /// use lite_automata_physics::{Bodies, BodiesOptions, BodyOptions, BodyShape, Game};
    ///
    /// let mut world = World::new([128, 64], WorldOptions::default())?;
    /// let mut bodies = Bodies::new(&mut world, BodiesOptions::default())?;
    /// let ball = bodies.add([4.0, 1.0], BodyOptions::new(BodyShape::Circle(0.25)))?;
    /// let mut game = Game::new(world, bodies, ());
    ///
    /// game.explode(game.world.units().explosion([3.0, 1.0], 2.0)?)?;
    /// assert!(game.bodies.get(ball).unwrap().velocity()[0] > 0.0);
    /// game.step()?;
    /// assert_eq!(game.world.events().len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`World::explode`], and as [`step`](Self::step).
    pub fn explode(&mut self, explosion: Explosion) -> Result<Blast, GameError> {
        if backend::would_be_shielded(&self.world, &explosion) {
            self.bodies.erase_removed(&mut self.world)?;
            #[cfg(feature = "rapier")]
            if let Some(Rapier { bridge, physics }) = &mut self.rapier {
                bridge.prepare_for_blast(&mut self.world, physics)?;
            }
        }
        let blast = self.world.explode(explosion)?;
        self.shots.add(&self.world, blast);
        self.bodies.apply_blast_in(&self.world, &blast)?;
        #[cfg(feature = "rapier")]
        if let Some(Rapier { bridge, physics }) = &mut self.rapier {
            bridge.apply_blast(&mut self.world, physics, &blast)?;
        }
        Ok(blast)
    }

    /// One hash of every part, for peers to compare. It is the same on every machine and in every build, and does not
    /// allocate. If two differ, each part's own `state_hash` tells where.
    ///
    /// # Errors
    /// Fails if the state cannot be serialised.
    pub fn state_hash(&mut self) -> Result<u64, GameError>
    where
        S: Serialize,
    {
        let mut hash = FNV_START;
        let mut add = |part: u64| hash = fnv(hash, &part.to_le_bytes());
        add(self.world.state_hash());
        add(self.streamer.state_hash());
        add(self.bodies.state_hash());
        #[cfg(feature = "rapier")]
        if let Some(Rapier { bridge, physics }) = &self.rapier {
            add(bridge.state_hash(physics));
        }
        own_state::hash(hash, &self.state)
    }
}
