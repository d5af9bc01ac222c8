//! The 24 bytes that start every save and exported chunk: what it is, its version, its checksum and its length.

use alloc::vec::Vec;
use core::mem::offset_of;

use bytemuck::{Pod, Zeroable, bytes_of};

use super::LoadError;
use super::checksum::crc32;
use crate::storage::indexing::Indexing;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Envelope {
    magic: [u8; 8],
    version: u32,
    /// Of everything after it.
    checksum: u32,
    /// Of the whole file.
    length: u64,
}

const CHECKSUM_AT: usize = offset_of!(Envelope, checksum);
const LENGTH_AT: usize = offset_of!(Envelope, length);

/// Starts a file in `bytes`, which is empty. Append the contents, and then call [`seal`].
pub(crate) fn begin(bytes: &mut Vec<u8>, magic: [u8; 8], version: u32) {
    bytes.extend_from_slice(bytes_of(&Envelope { magic, version, checksum: 0, length: 0 }));
}

/// Fills in the length and the checksum of a finished file.
pub(crate) fn seal(bytes: &mut [u8]) {
    let length = bytes.len() as u64;
    bytes.span_mut(LENGTH_AT, size_of::<u64>()).copy_from_slice(&length.to_le_bytes());
    let checksum = checksum_of(bytes);
    bytes.span_mut(CHECKSUM_AT, size_of::<u32>()).copy_from_slice(&checksum.to_le_bytes());
}

/// Checks that a file is whole and intact. Returns its version, which is 1 to `latest`, and its contents.
pub(crate) fn open(bytes: &[u8], magic: [u8; 8], latest: u32) -> Result<(u32, Reader<'_>), LoadError> {
    // The magic and the version are judged first: a file of another kind, or from the future, may have nothing else.
    let mut start = Reader(bytes);
    if start.record::<u64>()? != u64::from_le_bytes(magic) {
        return Err(LoadError::NotASave);
    }
    let version = start.record::<u32>()?;
    if version > latest {
        return Err(LoadError::Newer { version });
    }

    let mut contents = Reader(bytes);
    let envelope: Envelope = contents.record()?;
    if envelope.length > bytes.len() as u64 {
        return Err(LoadError::Cut);
    }
    if version == 0 || envelope.length != bytes.len() as u64 || envelope.checksum != checksum_of(bytes) {
        return Err(LoadError::Corrupt);
    }
    Ok((version, contents))
}

fn checksum_of(file: &[u8]) -> u32 {
    crc32(file.get(LENGTH_AT..).unwrap_or_default())
}

/// The bytes that are yet to be read.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) fn take(&mut self, length: usize) -> Result<&'a [u8], LoadError> {
        self.0.split_off(..length).ok_or(LoadError::Cut)
    }

    /// Reads plain little-endian data, at any alignment.
    pub(crate) fn record<T: Pod>(&mut self) -> Result<T, LoadError> {
        let mut record = T::zeroed();
        bytemuck::bytes_of_mut(&mut record).copy_from_slice(self.take(size_of::<T>())?);
        Ok(record)
    }
}
