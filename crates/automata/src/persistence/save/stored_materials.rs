//! Rebuilds a save's materials, in either format. Each function returns `None` for what no world could have had.

use crate::{Material, MaterialId, Materials};

/// The last of the nine default materials. They can be redefined but not removed, and the rules rely on that.
const LAST_DEFAULT: MaterialId = MaterialId::ACID;

/// Adds the next stored material. What it turns into may be stored after it, so [`check`] looks at that.
pub(super) fn add(materials: &mut Materials, id: MaterialId, material: Material) -> Option<()> {
    // The defaults come first and in order, so once the last of them is here, all are.
    let count = materials.count();
    let is_default_due = count <= usize::from(LAST_DEFAULT.0);
    if materials.get(id).is_some() || (is_default_due && count != usize::from(id.0)) {
        return None;
    }
    materials.insert(id, material).ok()
}

/// Checks, once all have been added, that no default is missing and that none turns into a material that is not there.
pub(super) fn check(materials: &Materials) -> Option<()> {
    materials.get(LAST_DEFAULT)?;
    for (id, material) in materials.iter() {
        materials.check_links(id, material).ok()?;
    }
    Some(())
}
