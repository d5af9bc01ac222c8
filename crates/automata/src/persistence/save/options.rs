use lite_cpu::builders;

use super::LoadError;
use crate::{Materials, Rect, World};

/// How a save is opened.
///
/// ```
/// use lite_automata::{LoadError, LoadOptions, Materials, World, WorldOptions};
///
/// let save = World::new([64, 64], WorldOptions::default())?.save();
/// let updated = World::load_with(&save, LoadOptions::default().with_materials(Materials::standard()))?;
/// assert!(updated.materials().id_of("lava").is_some());
///
/// let refused = World::load_with(&save, LoadOptions::default().with_max_cells(1000));
/// assert!(matches!(refused, Err(LoadError::TooLarge { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LoadOptions {
    /// A larger world is refused before any memory is taken for it. Default: [`World::MAX_CELLS`].
    pub max_cells: u64,
    /// The game's current materials, to use in place of the saved ones. A saved material with the same name as one of
    /// them becomes that one, whatever its id was. Other saved materials are added under free ids, with their
    /// reactions. Default: none, so the world has just the saved materials.
    pub materials: Option<Materials>,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { max_cells: World::MAX_CELLS, materials: None }
    }
}

impl LoadOptions {
    builders! { with_max_cells => max_cells: u64 }

    /// Sets [`materials`](Self::materials).
    #[must_use]
    pub fn with_materials(self, materials: Materials) -> Self {
        Self { materials: Some(materials), ..self }
    }

    pub(super) fn check_size(&self, size: [u32; 2]) -> Result<(), LoadError> {
        World::check_size(size)?;
        if Rect::new([0, 0], size).area() > self.max_cells {
            return Err(LoadError::TooLarge { size, max_cells: self.max_cells });
        }
        Ok(())
    }
}
