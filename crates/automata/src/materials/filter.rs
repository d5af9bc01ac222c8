use core::ops::BitOr;

use crate::{Archetype, MaterialId, Materials};

/// A choice of materials, by id and by archetype. Either converts into one, and `|` joins them.
///
/// ```
/// use lite_automata::{Archetype, Filter, MaterialId, Materials};
///
/// let diggable = (Filter::from(Archetype::Solid) | Archetype::Powder).except(MaterialId::BEDROCK);
/// assert!(diggable.matches(MaterialId::STONE, &Materials::default()));
/// assert!(!diggable.matches(MaterialId::BEDROCK, &Materials::default()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    /// For each archetype, a bit for each id: the filter matches that id if it has that archetype.
    ids: [[u32; 8]; Archetype::COUNT],
}

impl Filter {
    /// Every material, air too.
    pub const ALL: Self = Self { ids: [[u32::MAX; 8]; Archetype::COUNT] };
    /// No material.
    pub const NONE: Self = Self { ids: [[0; 8]; Archetype::COUNT] };

    /// The filter without one material.
    #[must_use]
    pub fn except(mut self, id: MaterialId) -> Self {
        for ids in &mut self.ids {
            ids[word_of(id)] &= !bit_of(id);
        }
        self
    }

    /// Whether it matches the material that `materials` has under `id`.
    #[inline]
    #[must_use]
    pub fn matches(&self, id: MaterialId, materials: &Materials) -> bool {
        materials.get(id).is_some_and(|material| self.ids[material.archetype as usize][word_of(id)] & bit_of(id) != 0)
    }
}

const fn word_of(id: MaterialId) -> usize {
    id.0 as usize / 32
}

const fn bit_of(id: MaterialId) -> u32 {
    1 << (id.0 % 32)
}

impl From<MaterialId> for Filter {
    fn from(id: MaterialId) -> Self {
        let mut ids = [0; 8];
        ids[word_of(id)] = bit_of(id);
        Self { ids: [ids; Archetype::COUNT] }
    }
}

impl From<Archetype> for Filter {
    fn from(archetype: Archetype) -> Self {
        let mut filter = Self::NONE;
        filter.ids[archetype as usize] = [u32::MAX; 8];
        filter
    }
}

impl<T: Into<Filter>> BitOr<T> for Filter {
    type Output = Self;

    fn bitor(mut self, other: T) -> Self {
        self.ids
            .as_flattened_mut()
            .iter_mut()
            .zip(other.into().ids.as_flattened())
            .for_each(|(own, other)| *own |= other);
        self
    }
}
