//! Rolling every part back together.

use lite_automata::{Snapshot, StreamerSnapshot};
#[cfg(feature = "rapier")]
use rapier2d::prelude::PhysicsWorld;

use super::error::GameError;
use super::parts::Game;
#[cfg(feature = "rapier")]
use super::parts::Rapier;
use super::shots::Shots;
use crate::bodies::Bodies;
#[cfg(feature = "rapier")]
use crate::rapier::{Bridge, BridgeSnapshot};

/// A moment of a [`Game`]. Make as many as the game needs up front, and reuse them.
#[derive(Clone, Debug)]
pub struct GameSnapshot<S = ()> {
    world: Snapshot,
    streamer: StreamerSnapshot,
    bodies: Bodies,
    #[cfg(feature = "rapier")]
    rapier: Option<BridgeSnapshot>,
    state: S,
    /// A replay makes again the events of its steps, but not those of explosions from before the snapshot.
    shots: Shots,
}

impl<S> GameSnapshot<S> {
    /// The world's tick when it was taken.
    #[must_use]
    pub const fn tick(&self) -> u64 {
        self.world.tick()
    }
}

impl<S: Clone> Game<S> {
    /// A new snapshot of this moment. It allocates a copy of the grid, but shares the chunks off it.
    #[must_use]
    pub fn snapshot(&self) -> GameSnapshot<S> {
        GameSnapshot {
            world: Snapshot::new(&self.world),
            streamer: self.streamer.snapshot(),
            bodies: self.bodies.clone(),
            #[cfg(feature = "rapier")]
            rapier: self.snapshot_of_rapier(),
            state: self.state.clone(),
            shots: self.shots.clone(),
        }
    }

    /// Overwrites `snapshot` with this moment. It copies only the chunks that have changed, and allocates only for
    /// new bodies, for rapier, for more explosions since the last step than it has held before, and for what the
    /// state's `clone_from` does.
    ///
    /// # Errors
    /// Fails, with nothing changed, if the snapshot is of a world with another size, options or materials.
    pub fn take_snapshot(&self, snapshot: &mut GameSnapshot<S>) -> Result<(), GameError> {
        // Only this part can fail, so it goes first.
        self.world.take_snapshot(&mut snapshot.world)?;
        snapshot.streamer = self.streamer.snapshot();
        snapshot.bodies.clone_from(&self.bodies);
        #[cfg(feature = "rapier")]
        {
            snapshot.rapier = self.snapshot_of_rapier();
        }
        snapshot.state.clone_from(&self.state);
        snapshot.shots.copy_from(&self.shots);
        Ok(())
    }

    /// Goes back to `snapshot`, wherever the grid has moved since and whatever has been paged out. Ids and handles of
    /// that moment are valid again, and the world's events are cleared.
    ///
    /// Clearing them loses nothing. Earlier events have already changed the state, which the snapshot holds, and
    /// replayed steps make the later ones again.
    ///
    /// # Errors
    /// As [`take_snapshot`](Self::take_snapshot).
    pub fn restore(&mut self, snapshot: &GameSnapshot<S>) -> Result<(), GameError> {
        self.world.restore(&snapshot.world)?;
        self.streamer.restore(&snapshot.streamer);
        self.bodies.clone_from(&snapshot.bodies);
        #[cfg(feature = "rapier")]
        self.restore_rapier(snapshot.rapier.as_ref());
        self.state.clone_from(&snapshot.state);
        self.shots.copy_from(&snapshot.shots);
        Ok(())
    }

    #[cfg(feature = "rapier")]
    fn snapshot_of_rapier(&self) -> Option<BridgeSnapshot> {
        self.rapier.as_ref().map(|Rapier { bridge, physics }| bridge.snapshot(physics))
    }

    /// The game may have gained or lost rapier since the snapshot.
    #[cfg(feature = "rapier")]
    fn restore_rapier(&mut self, snapshot: Option<&BridgeSnapshot>) {
        let Some(snapshot) = snapshot else { return self.rapier = None };
        let new = || Rapier { bridge: Bridge::of_snapshot(snapshot), physics: PhysicsWorld::new() };
        let Rapier { bridge, physics } = self.rapier.get_or_insert_with(new);
        bridge.restore(physics, snapshot);
    }
}
