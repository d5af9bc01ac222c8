//! Names as they are stored: a byte for the length, and then 1 to 64 bytes of UTF-8.

use alloc::vec::Vec;
use core::fmt;

use crate::persistence::save::envelope::Reader;
use crate::{LoadError, Material};

/// Appends the name that `parts` make together.
pub(super) fn write(bytes: &mut Vec<u8>, parts: &[&str]) {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    assert!(length <= StoredName::MAX_BYTES, "a stored name is too long");
    bytes.push(length as u8);
    for part in parts {
        bytes.extend_from_slice(part.as_bytes());
    }
}

pub(super) fn read<'a>(reader: &mut Reader<'a>) -> Result<&'a str, LoadError> {
    let length = usize::from(reader.record::<u8>().or(Err(LoadError::Corrupt))?);
    let name = reader.take(length).ok().and_then(|name| str::from_utf8(name).ok());
    name.filter(|_| (1..=StoredName::MAX_BYTES).contains(&length)).ok_or(LoadError::Corrupt)
}

/// The name of a material or of a section, as stored data gives it. It is held in place, so that errors are `Copy`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StoredName {
    bytes: [u8; Self::MAX_BYTES],
    length: u8,
}

impl StoredName {
    const MAX_BYTES: usize = Material::MAX_NAME_BYTES;

    /// Keeps as much of `name` as fits, which is all of any name that [`read`] lets through.
    pub(super) fn new(name: &str) -> Self {
        let length = name.floor_char_boundary(Self::MAX_BYTES);
        let mut bytes = [0; Self::MAX_BYTES];
        bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
        Self { bytes, length: length as u8 }
    }

    /// The name.
    #[must_use]
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.length)]).unwrap_or_default()
    }
}

impl fmt::Display for StoredName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), f)
    }
}

impl fmt::Debug for StoredName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
