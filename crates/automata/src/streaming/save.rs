//! The kept chunks as bytes. `docs/reference/sand-formats.md` has the layout.

use alloc::vec::Vec;

use super::error::StreamError;
use super::kept::{Entry, Kept};
use crate::persistence::envelope::{self, Reader};
use crate::{LoadError, World};

const MAGIC: [u8; 8] = *b"LITEKEPT";
const VERSION: u32 = 1;

pub(super) fn write(kept: &Kept) -> Result<Vec<u8>, StreamError> {
    let mut file = Vec::new();
    envelope::begin(&mut file, MAGIC, VERSION);
    for entry in kept.iter() {
        let bytes = entry.bytes()?;
        file.extend_from_slice(bytemuck::bytes_of(&entry.chunk));
        file.extend_from_slice(&(bytes.len() as u64).to_le_bytes());
        file.extend_from_slice(&bytes);
    }
    envelope::seal(&mut file);
    Ok(file)
}

pub(super) fn read(file: &[u8], world: &World) -> Result<Kept, LoadError> {
    let (_, mut records) = envelope::open(file, MAGIC, VERSION)?;
    let mut kept = Kept::default();
    while !records.0.is_empty() {
        // The envelope has vouched for the file's length, so a record that runs past the end is corrupt, not cut.
        let (chunk, bytes) = read_record(&mut records).ok_or(LoadError::Corrupt)?;
        if kept.get(chunk).is_some() {
            return Err(LoadError::Corrupt);
        }
        world.check_chunk(bytes)?;
        kept.insert(Entry::new(chunk, bytes));
    }
    Ok(kept)
}

fn read_record<'a>(records: &mut Reader<'a>) -> Option<([i32; 2], &'a [u8])> {
    let chunk = records.record().ok()?;
    let length = records.record::<u64>().ok()?;
    Some((chunk, records.take(length.try_into().ok()?).ok()?))
}
