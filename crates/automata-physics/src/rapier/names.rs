//! Loading a world into other materials renumbers them, so the ids that the bridge keeps are tied to names.

use alloc::string::String;
use alloc::vec::Vec;

use lite_automata::{MaterialId, Materials};
use serde::{Deserialize, Serialize};

/// The new id for each old one.
pub(crate) type Renumbering = [MaterialId; 256];

/// The world's materials when it was last seen.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Names(Vec<(u8, String)>);

impl Names {
    /// Takes on the names of `materials`, and returns what became of the old ids if anything differs. An id whose name
    /// is gone stays as it is.
    pub(super) fn follow(&mut self, materials: &Materials) -> Option<Renumbering> {
        let now = || materials.iter().map(|(id, material)| (id.0, &*material.name));
        // They are nearly always the same, and comparing them allocates nothing.
        if now().eq(self.0.iter().map(|(id, name)| (*id, name.as_str()))) {
            return None;
        }
        let mut ids = core::array::from_fn(|id| MaterialId(id as u8));
        for (id, name) in &self.0 {
            ids[usize::from(*id)] = materials.id_of(name).unwrap_or(MaterialId(*id));
        }
        self.0 = now().map(|(id, name)| (id, name.into())).collect();
        Some(ids)
    }
}
