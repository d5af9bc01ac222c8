//! What both layers' saves are wrapped in: a magic, a version and a checksum.

use alloc::vec::Vec;

use crate::PhysicsError;

/// 64-bit FNV-1a (Fowler, Noll and Vo), continued from `hash`.
pub(crate) fn fnv(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

pub(crate) const FNV_START: u64 = 0xCBF2_9CE4_8422_2325;

/// The magic, the version, what `write` appends, and a checksum.
pub(crate) fn seal(magic: [u8; 4], version: u32, write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = [magic, version.to_le_bytes()].concat();
    write(&mut bytes);
    bytes.extend(fnv(FNV_START, &bytes).to_le_bytes());
    bytes
}

pub(crate) fn unseal(magic: [u8; 4], version: u32, bytes: &[u8]) -> Result<&[u8], PhysicsError> {
    let (sealed, checksum) = bytes.split_last_chunk().ok_or(PhysicsError::Corrupt)?;
    let (found, contents) =
        sealed.strip_prefix(&magic).and_then(<[u8]>::split_first_chunk).ok_or(PhysicsError::Corrupt)?;
    match u32::from_le_bytes(*found) {
        found if found > version => Err(PhysicsError::Newer { version: found }),
        found if found == version && fnv(FNV_START, sealed) == u64::from_le_bytes(*checksum) => Ok(contents),
        _ => Err(PhysicsError::Corrupt),
    }
}
