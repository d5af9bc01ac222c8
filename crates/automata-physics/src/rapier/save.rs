//! The stored form of the bridge, together with rapier's world.

use alloc::vec::Vec;

use rapier2d::prelude::PhysicsWorld;

use super::bridge::Bridge;
use super::state::State;
use crate::envelope::Envelope;
use crate::error::PhysicsError;

const ENVELOPE: Envelope = Envelope { magic: *b"LRAP", version: 1 };

impl Bridge {
    /// The bridge and all of `physics` as bytes. Keep them with the world's save of the same moment.
    ///
    /// # Errors
    /// Fails if a collider has a custom shape, which rapier cannot store.
    pub fn save(&self, physics: &PhysicsWorld) -> Result<Vec<u8>, PhysicsError> {
        let refusal =
            PhysicsError::OutOfRange { name: "the shape of a collider that is saved", allowed: "one of rapier's own" };
        let contents = postcard::to_allocvec(&(rapier2d::VERSION, &self.state, physics)).map_err(|_| refusal)?;
        Ok(ENVELOPE.seal(|bytes| bytes.extend(contents)))
    }

    /// Opens what [`save`](Self::save) returned, in this release or an earlier one. A checksum finds damage before
    /// anything is read. rapier does not check its own part, so do not open saves that a stranger may have forged.
    ///
    /// # Errors
    /// Fails if the bytes are damaged, from a later release, or from another version of rapier.
    pub fn load(bytes: &[u8]) -> Result<(Self, PhysicsWorld), PhysicsError> {
        // There is one layout so far. A second must be told from it by the version.
        let (_version, contents) = ENVELOPE.open(bytes)?;

        // Another rapier's private fields could be misread without any error, so its version is checked first.
        let (rapier_version, contents) =
            postcard::take_from_bytes::<&str>(contents).map_err(|_| PhysicsError::Corrupt)?;
        if rapier_version != rapier2d::VERSION {
            return Err(PhysicsError::OtherRapier);
        }

        let ((state, physics), rest) =
            postcard::take_from_bytes::<(State, PhysicsWorld)>(contents).map_err(|_| PhysicsError::Corrupt)?;
        if !rest.is_empty() || !state.is_consistent() {
            return Err(PhysicsError::Corrupt);
        }
        Ok((Self::with_state(state), physics))
    }
}
