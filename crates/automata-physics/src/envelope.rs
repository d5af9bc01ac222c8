//! What the saves of both layers are wrapped in: a magic number, a version and a checksum.

use alloc::vec::Vec;

use crate::error::PhysicsError;
use crate::fnv::{FNV_START, fnv};

/// A kind of save.
#[derive(Clone, Copy)]
pub(crate) struct Envelope {
    pub(crate) magic: [u8; 4],
    /// The version that is written. Every version from 1 to this one is opened.
    pub(crate) version: u32,
}

impl Envelope {
    /// The magic number, the version, what `write` appends, and a checksum of all that.
    pub(crate) fn seal(self, write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = [self.magic, self.version.to_le_bytes()].concat();
        write(&mut bytes);
        bytes.extend(fnv(FNV_START, &bytes).to_le_bytes());
        bytes
    }

    /// The version that `bytes` were sealed with, and their contents.
    pub(crate) fn open(self, bytes: &[u8]) -> Result<(u32, &[u8]), PhysicsError> {
        let is_cut_short = self.magic.starts_with(bytes);
        let refusal = if is_cut_short { PhysicsError::Corrupt } else { PhysicsError::NotASave };
        let rest = bytes.strip_prefix(&self.magic).ok_or(refusal)?;
        let (version, rest) = rest.split_first_chunk().ok_or(PhysicsError::Corrupt)?;
        let version = u32::from_le_bytes(*version);
        // This comes before the checksum, which a later version is free to move or replace.
        if version > self.version {
            return Err(PhysicsError::Newer { version });
        }

        let (contents, checksum) = rest.split_last_chunk().ok_or(PhysicsError::Corrupt)?;
        let checked = &bytes[..bytes.len() - checksum.len()];
        // No release has written a version 0.
        if version == 0 || fnv(FNV_START, checked) != u64::from_le_bytes(*checksum) {
            return Err(PhysicsError::Corrupt);
        }
        Ok((version, contents))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const THIRD: Envelope = Envelope { magic: *b"TEST", version: 3 };

    fn sealed_as(version: u32) -> Vec<u8> {
        Envelope { version, ..THIRD }.seal(|bytes| bytes.extend(b"contents"))
    }

    #[test]
    fn every_version_from_the_first_to_the_current_opens() {
        for version in 1..=3 {
            assert_eq!(THIRD.open(&sealed_as(version)), Ok((version, &b"contents"[..])));
        }
        assert_eq!(THIRD.open(&sealed_as(0)), Err(PhysicsError::Corrupt));
    }

    #[test]
    fn a_later_version_is_named_whatever_follows_it() {
        for version in [4, 256, u32::MAX] {
            let bytes = sealed_as(version);
            for length in 8..=bytes.len() {
                assert_eq!(THIRD.open(&bytes[..length]), Err(PhysicsError::Newer { version }));
            }
        }
    }

    #[test]
    fn damage_to_an_older_version_is_found() {
        let good = sealed_as(1);
        for at in 0..good.len() {
            assert_eq!(THIRD.open(&good[..at]), Err(PhysicsError::Corrupt));
            // In the version's first byte this makes a 3, which only the checksum can tell from the 1.
            let mut bytes = good.clone();
            bytes[at] ^= 2;
            assert!(THIRD.open(&bytes).is_err(), "byte {at}");
        }
    }
}
