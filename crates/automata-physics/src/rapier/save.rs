//! Snapshots, saves and hashes of the bridge together with rapier's world.

use alloc::vec::Vec;
use core::fmt;

use rapier2d::prelude::{CCDSolver, CollisionPipeline, PhysicsPipeline, PhysicsWorld, Pose};

use super::Bridge;
use super::bridge::State;
use crate::PhysicsError;
use crate::envelope::{FNV_START, fnv, seal, unseal};

const MAGIC: [u8; 4] = *b"LRAP";
const VERSION: u32 = 1;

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

    /// Takes the bridge and `physics` back to a snapshot. Handles of that moment are valid again.
    pub fn restore(&mut self, physics: &mut PhysicsWorld, snapshot: &BridgeSnapshot) {
        self.state.clone_from(&snapshot.state);
        self.scratch.search.versions.clear();
        *physics = copy(&snapshot.physics);
    }

    /// The bridge and all of `physics` as bytes. Keep them with the world's save of the same moment.
    ///
    /// # Errors
    /// Fails if a collider has a custom shape, which rapier cannot store.
    pub fn save(&self, physics: &PhysicsWorld) -> Result<Vec<u8>, PhysicsError> {
        let refusal =
            PhysicsError::OutOfRange { name: "the shape of a collider that is saved", allowed: "one of rapier's own" };
        let contents = postcard::to_allocvec(&(rapier2d::VERSION, &self.state, physics)).map_err(|_| refusal)?;
        Ok(seal(MAGIC, VERSION, |bytes| bytes.extend(contents)))
    }

    /// Opens what [`save`](Self::save) returned. A checksum finds damage before anything is read. rapier does not check
    /// its own part, so do not open saves that a stranger may have forged.
    ///
    /// # Errors
    /// Fails if the bytes are damaged, from a later release, or from another version of rapier.
    pub fn load(bytes: &[u8]) -> Result<(Self, PhysicsWorld), PhysicsError> {
        let (rapier_version, contents): (&str, _) =
            postcard::take_from_bytes(unseal(MAGIC, VERSION, bytes)?).map_err(|_| PhysicsError::Corrupt)?;
        if rapier_version != rapier2d::VERSION {
            return Err(PhysicsError::OtherRapier);
        }
        let ((state, physics), rest): ((State, _), _) =
            postcard::take_from_bytes(contents).map_err(|_| PhysicsError::Corrupt)?;
        let is_sound = rest.is_empty()
            && state.size.iter().all(|side| (1..=32_768).contains(side))
            && state.options.check().is_ok()
            && state.terrain.fits(state.size)
            && state.loose.fits(state.size);
        if is_sound { Ok((Self::with_state(state), physics)) } else { Err(PhysicsError::Corrupt) }
    }

    /// A hash to compare beside [`World::state_hash`](lite_automata::World::state_hash). It is the same on every
    /// machine. It covers gravity and the time step; each body's type, pose and velocity, and whether it is enabled;
    /// each collider's kind of shape, bounds, place, mass, friction and restitution, and whether it is a sensor; and the
    /// hidden cells. Any other difference, such as in a joint, shows once it has moved a body.
    #[must_use]
    pub fn state_hash(&self, physics: &PhysicsWorld) -> u64 {
        let mut hash = FNV_START;
        let mut add = |floats: &[f32]| {
            // Processors differ in which zero they give as the lesser of the two, and in the bits of a NaN.
            let words = floats.iter().map(|float| if float.is_nan() { u32::MAX } else { (float + 0.0).to_bits() });
            hash = words.fold(hash, |hash, word| fnv(hash, &word.to_le_bytes()));
        };
        let parts = |pose: &Pose| [pose.translation.x, pose.translation.y, pose.rotation.re, pose.rotation.im];
        add(&[physics.gravity.x, physics.gravity.y, physics.integration_parameters.dt]);
        for (_, body) in physics.bodies.iter() {
            add(&parts(body.position()));
            add(&[body.linvel().x, body.linvel().y, body.angvel()]);
            add(&[body.body_type() as u8, body.is_enabled().into()].map(f32::from));
        }
        for (_, collider) in physics.colliders.iter() {
            let bounds = collider.shape().compute_local_aabb();
            add(&parts(collider.position_wrt_parent().unwrap_or(collider.position())));
            add(&[bounds.mins.x, bounds.mins.y, bounds.maxs.x, bounds.maxs.y]);
            add(&[collider.mass(), collider.friction(), collider.restitution()]);
            add(&[collider.shape().shape_type() as u8, collider.is_sensor().into()].map(f32::from));
        }
        self.hidden_cells().fold(hash, |hash, cell| fnv(hash, &[cell.material.0, cell.life, 0, cell.flags]))
    }
}
