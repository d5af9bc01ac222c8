//! The stored form of the bridge, together with rapier's world.

use alloc::vec::Vec;

use rapier2d::prelude::{PhysicsWorld, RigidBodyHandle};

use super::bridge::Bridge;
use super::piece::stored_planes::{self, Column, later_planes};
use super::state::State;
use crate::envelope::Envelope;
use crate::error::PhysicsError;

/// Format 2 adds three lists at the end: later planes, the pieces that do not settle, and those that just have. It is
/// written only if any of them has an entry.
const ENVELOPE: Envelope = Envelope { magic: *b"LRAP", version: stored_planes::VERSION };

impl Bridge {
    /// The bridge and all of `physics` as bytes. Keep them with the world's save of the same moment.
    ///
    /// # Errors
    /// Fails if a collider has a custom shape, which rapier cannot store.
    pub fn save(&self, physics: &PhysicsWorld) -> Result<Vec<u8>, PhysicsError> {
        let refusal =
            PhysicsError::OutOfRange { name: "the shape of a collider that is saved", allowed: "one of rapier's own" };
        let mut contents =
            postcard::to_allocvec(&(rapier2d::VERSION, &self.state, physics)).map_err(|_| refusal.clone())?;

        let members: Vec<_> = self.state.pieces().flat_map(|piece| &piece.members).collect();
        let planes = stored_planes::columns(&members, later_planes());
        let kept_loose: Vec<_> = self.state.kept_loose().collect();
        let mut version = 1;
        if !(planes.is_empty() && kept_loose.is_empty() && self.state.settled.is_empty()) {
            contents =
                postcard::to_extend(&(planes, kept_loose, &self.state.settled), contents).map_err(|_| refusal)?;
            version = ENVELOPE.version;
        }
        Ok(Envelope { version, ..ENVELOPE }.seal(|bytes| bytes.extend(contents)))
    }

    /// Opens what [`save`](Self::save) returned, in this release or an earlier one. A checksum finds damage before
    /// anything is read. rapier does not check its own part, so do not open saves that a stranger may have forged.
    ///
    /// # Errors
    /// Fails if the bytes are of another kind, damaged, from a later release, or from another version of rapier.
    pub fn load(bytes: &[u8]) -> Result<(Self, PhysicsWorld), PhysicsError> {
        let (version, contents) = ENVELOPE.open(bytes)?;

        // Another rapier's private fields could be misread without any error, so its version is checked first.
        let (rapier_version, contents) =
            postcard::take_from_bytes::<&str>(contents).map_err(|_| PhysicsError::Corrupt)?;
        if rapier_version != rapier2d::VERSION {
            return Err(PhysicsError::OtherRapier);
        }

        let ((mut state, physics), mut rest) =
            postcard::take_from_bytes::<(State, PhysicsWorld)>(contents).map_err(|_| PhysicsError::Corrupt)?;
        if version >= stored_planes::VERSION {
            let planes: Vec<Column<'_>>;
            let kept_loose: Vec<RigidBodyHandle>;
            ((planes, kept_loose, state.settled), rest) =
                postcard::take_from_bytes(rest).map_err(|_| PhysicsError::Corrupt)?;
            for handle in kept_loose {
                let piece = state.tracked.get_mut(handle).and_then(|tracked| tracked.piece.as_mut());
                piece.ok_or(PhysicsError::Corrupt)?.stays_loose = true;
            }
            let mut members: Vec<_> = state.pieces_mut().flat_map(|piece| &mut piece.members).collect();
            stored_planes::fill(&mut members, &planes)?;
        }
        if !rest.is_empty() || !state.is_consistent() {
            return Err(PhysicsError::Corrupt);
        }
        state.is_newly_loaded = true;
        Ok((Self::with_state(state), physics))
    }
}
