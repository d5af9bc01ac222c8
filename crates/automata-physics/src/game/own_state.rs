//! The game's own state, as postcard's bytes and as a hash of them.

use alloc::vec::Vec;

use postcard::ser_flavors::Flavor;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::GameError;
use crate::bodies::BodyId;
use crate::fnv::fnv;

/// Takes postcard's bytes in place of a buffer.
struct Hasher(u64);

impl Flavor for Hasher {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0 = fnv(self.0, &[byte]);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0)
    }
}

/// Continues `hash` over a state, without allocating.
pub(super) fn hash(hash: u64, state: &impl Serialize) -> Result<u64, GameError> {
    postcard::serialize_with_flavor(state, Hasher(hash)).or(Err(GameError::StateUnsupported))
}

pub(super) fn write<S: Serialize + DeserializeOwned>(state: &S) -> Result<Vec<u8>, GameError> {
    let bytes = postcard::to_allocvec(state).or(Err(GameError::StateUnsupported))?;
    // Some of serde's attributes write what postcard cannot read. The game must hear so before it overwrites a good save.
    read::<S>(&bytes).or(Err(GameError::StateUnsupported))?;
    Ok(bytes)
}

pub(super) fn read<S: DeserializeOwned>(bytes: &[u8]) -> Result<S, GameError> {
    match postcard::take_from_bytes(bytes) {
        Ok((state, [])) => Ok(state),
        _ => Err(GameError::StateMismatch),
    }
}

/// With the feature `game`, a game's state can hold ids. One is stored as [its bits](BodyId::to_bits).
impl Serialize for BodyId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for BodyId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self::from_bits)
    }
}
