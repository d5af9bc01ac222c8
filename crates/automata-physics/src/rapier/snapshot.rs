//! Rolling the bridge back, together with rapier's world.

use core::fmt;

use rapier2d::prelude::{CCDSolver, CollisionPipeline, PhysicsPipeline, PhysicsWorld};

use super::bridge::Bridge;
use super::state::State;

/// A moment of a [`Bridge`] and its rapier world. Take it with the [`Snapshot`](lite_automata::Snapshot) of the world.
pub struct BridgeSnapshot {
    state: State,
    physics: PhysicsWorld,
}

/// rapier's world is not `Clone`, because its pipelines are not. They are only scratch memory.
fn copy(physics: &PhysicsWorld) -> PhysicsWorld {
    PhysicsWorld {
        gravity: physics.gravity,
        integration_parameters: physics.integration_parameters,
        physics_pipeline: PhysicsPipeline::new(),
        collision_pipeline: CollisionPipeline::new(),
        islands: physics.islands.clone(),
        broad_phase: physics.broad_phase.clone(),
        narrow_phase: physics.narrow_phase.clone(),
        bodies: physics.bodies.clone(),
        colliders: physics.colliders.clone(),
        impulse_joints: physics.impulse_joints.clone(),
        multibody_joints: physics.multibody_joints.clone(),
        soft_bodies: physics.soft_bodies.clone(),
        ccd_solver: CCDSolver::new(),
    }
}

impl Clone for BridgeSnapshot {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), physics: copy(&self.physics) }
    }
}

impl fmt::Debug for BridgeSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BridgeSnapshot").field("bodies", &self.physics.bodies.len()).finish_non_exhaustive()
    }
}

impl Bridge {
    /// A copy of the bridge and of all of `physics`. It allocates.
    #[must_use]
    pub fn snapshot(&self, physics: &PhysicsWorld) -> BridgeSnapshot {
        BridgeSnapshot { state: self.state.clone(), physics: copy(physics) }
    }

    /// A bridge to restore a snapshot into, where there is none.
    #[cfg(feature = "game")]
    pub(crate) fn of_snapshot(snapshot: &BridgeSnapshot) -> Self {
        Self::with_state(snapshot.state.clone())
    }

    /// Takes the bridge and `physics` back to a snapshot. Handles of that moment are valid again.
    pub fn restore(&mut self, physics: &mut PhysicsWorld, snapshot: &BridgeSnapshot) {
        self.state.clone_from(&snapshot.state);
        // The rock has gone back to an earlier moment, even in chunks that the world's restore leaves alone.
        self.scratch.search.forget_versions();
        *physics = copy(&snapshot.physics);
    }
}
