//! The hash that peers compare.

use rapier2d::prelude::{PhysicsWorld, Pose};

use super::bridge::Bridge;
use crate::fnv::{FNV_START, fnv};

impl Bridge {
    /// A hash to compare beside [`World::state_hash`](lite_automata::World::state_hash). It is the same on every
    /// machine. It covers gravity and the time step; each body's type, pose and velocity, and whether it is enabled;
    /// each collider's kind of shape, bounds, place, mass, friction and restitution, and whether it is a sensor; and
    /// the hidden cells, and the pieces that do not settle. Any other difference, such as in a joint, shows once it has moved a body.
    #[must_use]
    pub fn state_hash(&self, physics: &PhysicsWorld) -> u64 {
        let mut hash = FNV_START;
        let mut add = |floats: &[f32]| {
            // Processors differ in the bits of a NaN, and in whether `min` and `max` return 0 or -0. Adding 0 gives 0.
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
        for handle in self.state.kept_loose() {
            hash = fnv(hash, &handle.into_raw_parts().0.to_le_bytes());
        }
        // The world's hash has the other cells of pieces.
        self.state.hidden_members().fold(hash, |hash, member| member.hash(hash))
    }
}
