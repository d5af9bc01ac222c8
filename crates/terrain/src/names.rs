//! The names of a config, and the numbers that stand for them.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;
use core::num::NonZeroU16;

use crate::TerrainError;
use crate::error::mistake;

const MAX_NAME_BYTES: usize = 256;

/// Stands for the name of a biome, an item, a structure or an entity in one [`Terrain`](crate::Terrain).
///
/// `Option<Id>` takes two bytes. The numbers depend on the config, so store names in saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Id(NonZeroU16);

impl Id {
    /// Counts from 0, below the length of [`Terrain::names`](crate::Terrain::names): an index for your own tables.
    #[must_use]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// Loops over many tiles hold ids as plain numbers, with 0 for none.
    #[inline(always)]
    pub(crate) fn from_raw(raw: u16) -> Option<Self> {
        NonZeroU16::new(raw).map(Self)
    }

    #[inline(always)]
    pub(crate) fn raw(self) -> u16 {
        self.0.get()
    }
}

/// Every name of a config, numbered in the order of first use.
#[derive(Debug, Default)]
pub(crate) struct Names {
    pub(crate) all: Vec<String>,
    ids: BTreeMap<String, Id>,
}

impl Names {
    pub(crate) fn find(&self, name: &str) -> Option<Id> {
        self.ids.get(name).copied()
    }

    /// The id of a name, which is new if the name is. `path` is where in the config it stands.
    pub(crate) fn add(&mut self, path: impl Display, name: &str) -> Result<Id, TerrainError> {
        if let Some(id) = self.find(name) {
            return Ok(id);
        }
        // Names are exported to Tiled's XML, which can hold none of these, even escaped.
        let is_unprintable = |letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}');
        if name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains(is_unprintable) {
            return Err(mistake(
                path,
                format_args!("has a bad name; use 1 to {MAX_NAME_BYTES} bytes of printable text"),
            ));
        }
        let id = u16::try_from(self.all.len() + 1).ok().and_then(Id::from_raw);
        let id = id.ok_or_else(|| mistake(path, "is one name too many; use at most 65535 in all"))?;
        self.all.push(name.into());
        self.ids.insert(name.into(), id);
        Ok(id)
    }
}
