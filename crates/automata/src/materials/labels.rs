//! What a material carries that no step reads: its tags, its symbol and the game's own fields.

use alloc::string::String;

use super::behaviour::Mistake;
use crate::persistence::is_free_symbol;
use crate::{Archetype, CustomValue, Filter, Material, MaterialError, MaterialId, Materials};

const MAX_TAGS: usize = 32;

/// The name of an archetype already stands for all materials that have it.
pub(super) fn is_tag(tag: &str) -> bool {
    let is_archetype = Archetype::NAMES.iter().any(|name| name.eq_ignore_ascii_case(tag));
    (1..=Material::MAX_NAME_BYTES).contains(&tag.len()) && tag.trim_ascii() == tag && !is_archetype
}

impl Material {
    /// Adds one of its [`tags`](Self::tags).
    #[must_use]
    pub fn with_tag(mut self, tag: impl Into<String>) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// Sets one field of [`custom`](Self::custom).
    #[must_use]
    pub fn with_custom(mut self, name: impl Into<String>, value: impl Into<CustomValue>) -> Self {
        self.custom.insert(name.into(), value.into());
        self
    }

    /// Whether it has this tag, in any ASCII letter case.
    #[must_use]
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own.eq_ignore_ascii_case(tag))
    }

    pub(super) fn label_mistake(&self) -> Option<Mistake> {
        Some(match () {
            () if self.tags.len() > MAX_TAGS || !self.tags.iter().all(|tag| is_tag(tag)) => {
                ("tags", "at most 32, of 1 to 64 bytes each, and none the name of an archetype")
            }
            () if !self.symbol.is_none_or(is_free_symbol) => {
                ("symbol", "a visible character, and none of . # ? r s w o f k a in either letter case")
            }
            () if !CustomValue::is_within_limits(&self.custom) => ("custom", CustomValue::LIMITS),
            () => return None,
        })
    }
}

impl Materials {
    /// The materials that have `tag` now.
    #[must_use]
    pub fn tagged(&self, tag: &str) -> Filter {
        self.iter().filter(|(_, material)| material.has_tag(tag)).fold(Filter::NONE, |all, (id, _)| all | id)
    }

    pub(crate) fn holder_of(&self, symbol: char) -> Option<MaterialId> {
        self.iter().find(|(_, material)| material.symbol == Some(symbol)).map(|(id, _)| id)
    }

    pub(super) fn check_symbol(&self, id: MaterialId, material: &Material) -> Result<(), MaterialError> {
        match material.symbol.and_then(|symbol| self.holder_of(symbol)) {
            Some(holder) if holder != id => Err(MaterialError::SymbolTaken { material: id, holder }),
            _ => Ok(()),
        }
    }
}
