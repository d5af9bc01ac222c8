//! The envelope of a world's save, for the file that holds a whole game.

use alloc::vec::Vec;

use crate::LoadError;
use crate::persistence::envelope;

/// A file of what `write` appends, after its kind, version, checksum and length.
pub fn seal_file(magic: [u8; 8], version: u32, write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut file = Vec::new();
    envelope::begin(&mut file, magic, version);
    write(&mut file);
    envelope::seal(&mut file);
    file
}

/// The version of such a file, which is 1 to `latest`, and what was appended.
///
/// # Errors
/// Fails if it is of another kind, newer, cut or corrupt.
pub fn open_file(file: &[u8], magic: [u8; 8], latest: u32) -> Result<(u32, &[u8]), LoadError> {
    envelope::open(file, magic, latest).map(|(version, contents)| (version, contents.0))
}
