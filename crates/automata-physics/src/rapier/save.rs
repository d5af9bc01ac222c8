//! The stored form of the bridge, together with rapier's world.

use alloc::vec::Vec;

use rapier2d::prelude::PhysicsWorld;

use super::bridge::Bridge;
use super::piece::stored_planes::{self, Column, later_planes};
use super::state::State;
use crate::envelope::Envelope;
use crate::error::PhysicsError;

/// Format 2 only adds planes, so it is neither written nor opened unless there are any to add.
fn envelope(has_later_planes: bool) -> Envelope {
    Envelope { magic: *b"LRAP", version: if has_later_planes { stored_planes::VERSION } else { 1 } }
}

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
        if !planes.is_empty() {
            contents = postcard::to_extend(&planes, contents).map_err(|_| refusal)?;
        }
        Ok(envelope(!planes.is_empty()).seal(|bytes| bytes.extend(contents)))
    }

    /// Opens what [`save`](Self::save) returned, in this release or an earlier one. A checksum finds damage before
    /// anything is read. rapier does not check its own part, so do not open saves that a stranger may have forged.
    ///
    /// # Errors
    /// Fails if the bytes are damaged, from a later release, or from another version of rapier.
    pub fn load(bytes: &[u8]) -> Result<(Self, PhysicsWorld), PhysicsError> {
        let (version, contents) = envelope(later_planes().next().is_some()).open(bytes)?;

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
            (planes, rest) = postcard::take_from_bytes(rest).map_err(|_| PhysicsError::Corrupt)?;
            let mut members: Vec<_> = state.pieces_mut().flat_map(|piece| &mut piece.members).collect();
            stored_planes::fill(&mut members, &planes)?;
        }
        if !rest.is_empty() || !state.is_consistent() {
            return Err(PhysicsError::Corrupt);
        }
        Ok((Self::with_state(state), physics))
    }
}
