//! What only a game with rapier can do.

use rapier2d::prelude::{PhysicsWorld, Vector};

use super::error::GameError;
use super::parts::{Game, Rapier};
use crate::rapier::{Bridge, BridgeOptions};

impl<S> Game<S> {
    /// The game with a new bridge and an empty rapier world, which has the gravity and the time step of its `bodies`.
    ///
    /// # Errors
    /// As [`Bridge::new`].
    pub fn with_rapier(mut self, options: BridgeOptions) -> Result<Self, GameError> {
        let bridge = Bridge::new(&mut self.world, options)?;
        let mut physics = PhysicsWorld::new();
        physics.gravity = Vector::new(0.0, -self.bodies.options().gravity);
        physics.integration_parameters.dt = self.bodies.options().time_step;
        Ok(Self { rapier: Some(Rapier { bridge, physics }), ..self })
    }

    /// As [`step`](Self::step), with `advance` in place of [`PhysicsWorld::step`], for rapier's hooks and events.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn step_with(&mut self, advance: impl FnOnce(&mut PhysicsWorld)) -> Result<(), GameError> {
        self.step_cells_and_bodies()?;
        if let Some(Rapier { bridge, physics }) = &mut self.rapier {
            bridge.step_with(&mut self.world, physics, advance)?;
        }
        Ok(())
    }
}
