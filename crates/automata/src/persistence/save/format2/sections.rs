//! A file as a list of named sections. Each is its name, such as `planes.heat`, a `u32` length and that many bytes.
//!
//! A reader asks for the sections that it knows. Any that is left over holds state that would be lost, so the file is
//! refused. The exception is an optional section, whose name ends in `?`.

use alloc::vec::Vec;

use super::name::{self, StoredName};
use crate::LoadError;
use crate::persistence::save::envelope::Reader;

/// The most sections in a file. It bounds the time of a search.
const MAX_SECTIONS: usize = 1024;

/// The two parts of a section's name, between which a dot is stored: a group and an item of it.
pub(super) type Name<'a> = [&'a str; 2];

/// Appends a section of what `write_contents` appends.
pub(super) fn write(bytes: &mut Vec<u8>, [group, item]: Name<'_>, write_contents: impl FnOnce(&mut Vec<u8>)) {
    name::write(bytes, &[group, ".", item]);
    let length_at = bytes.len();
    bytes.extend_from_slice(&0_u32.to_le_bytes());
    let start = bytes.len();
    write_contents(bytes);
    // The largest is the cells of the largest world, at under 5 bytes a cell.
    let length = u32::try_from(bytes.len() - start).expect("no section reaches 4 GiB");
    bytes[length_at..start].copy_from_slice(&length.to_le_bytes());
}

#[derive(Clone, Copy)]
pub(super) struct Section<'a> {
    name: &'a str,
    pub(super) contents: &'a [u8],
}

impl<'a> Section<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Self, LoadError> {
        let name = name::read(reader)?;
        // The envelope has vouched for the file's length, so a section that runs past the end is corrupt, not cut.
        let length = reader.record::<u32>().or(Err(LoadError::Corrupt))?;
        let contents = reader.take(length as usize).or(Err(LoadError::Corrupt))?;
        Ok(Self { name, contents })
    }

    fn is_called(&self, [group, item]: Name<'_>) -> bool {
        self.name.strip_prefix(group).and_then(|rest| rest.strip_prefix('.')) == Some(item)
    }

    /// The error for a section that this build cannot make sense of.
    pub(super) fn unsupported(&self) -> LoadError {
        LoadError::Unsupported { section: StoredName::new(self.name) }
    }
}

/// The sections of a file, and which of them have been asked for. It allocates nothing.
pub(super) struct Sections<'a> {
    all: Reader<'a>,
    is_taken: [bool; MAX_SECTIONS],
}

impl<'a> Sections<'a> {
    /// Checks that `contents` is nothing but whole sections, and not too many.
    pub(super) fn new(contents: Reader<'a>) -> Result<Self, LoadError> {
        let mut rest = contents;
        for _ in 0..MAX_SECTIONS {
            if !rest.0.is_empty() {
                Section::read(&mut rest)?;
            }
        }
        if rest.0.is_empty() {
            Ok(Self { all: contents, is_taken: [false; MAX_SECTIONS] })
        } else {
            Err(LoadError::Corrupt)
        }
    }

    fn iter(&self) -> impl Iterator<Item = Section<'a>> + use<'a> {
        let mut rest = self.all;
        core::iter::from_fn(move || Section::read(&mut rest).ok())
    }

    /// The section of this name, if there is one. Two of them are an error.
    pub(super) fn take(&mut self, name: Name<'_>) -> Result<Option<Section<'a>>, LoadError> {
        let mut found = None;
        for (section, is_taken) in self.iter().zip(&mut self.is_taken) {
            if section.is_called(name) {
                *is_taken = true;
                if found.replace(section).is_some() {
                    return Err(LoadError::Corrupt);
                }
            }
        }
        Ok(found)
    }

    /// A section that every file has.
    pub(super) fn require(&mut self, name: Name<'_>) -> Result<Section<'a>, LoadError> {
        self.take(name)?.ok_or(LoadError::Corrupt)
    }

    /// Call it once all known sections have been taken, and before anything is built or changed.
    pub(super) fn check_nothing_is_lost(self) -> Result<(), LoadError> {
        for (section, &is_taken) in self.iter().zip(&self.is_taken) {
            if !is_taken && !section.name.ends_with('?') {
                return Err(section.unsupported());
            }
        }
        Ok(())
    }
}
