//! `LittleAutomata`'s saves.

use super::{LJCA_MAGIC, LoadError, LoadOptions, Reader};
use crate::{Archetype, Cell, MaterialId, Rect, World, WorldError, WorldOptions};

impl World {
    /// Reads a save of `LittleAutomata`. The file gives the size, the cells and `cells_per_unit`; `options` gives the
    /// rest. It defines no materials, so any id above 8 must be among [`LoadOptions::materials`].
    ///
    /// # Errors
    /// Fails if the file is cut, corrupt, too large or of another version, or has an id that is not registered.
    pub fn load_ljca(bytes: &[u8], mut options: WorldOptions, load: LoadOptions) -> Result<Self, LoadError> {
        let mut reader = Reader(bytes);
        if reader.record::<[u8; 4]>()? != LJCA_MAGIC {
            return Err(LoadError::NotASave);
        }
        match reader.record::<u16>()? {
            0 => return Err(LoadError::Corrupt),
            1 => {}
            version => return Err(LoadError::Newer { version: version.into() }),
        }
        let ([width, height, cells_per_unit], run_count) = (reader.record::<[u16; 3]>()?, reader.record::<u32>()?);
        let (size, (runs, rest)) = ([width, height].map(u32::from), reader.0.as_chunks::<5>());
        load.check_size(size)?;
        if runs.len() < run_count as usize {
            return Err(LoadError::Cut);
        }
        let is_whole = runs.len() == run_count as usize && rest.is_empty() && runs.iter().all(|run| run[0] > 0);
        if !is_whole || runs.iter().map(|run| u64::from(run[0])).sum::<u64>() != Rect::new([0, 0], size).area() {
            return Err(LoadError::Corrupt);
        }
        let materials = load.materials.unwrap_or_default();
        if let Some(material) = runs.iter().map(|run| MaterialId(run[1])).find(|&id| materials.get(id).is_none()) {
            return Err(WorldError::Unregistered { material }.into());
        }
        if cells_per_unit > 0 {
            options.cells_per_unit = cells_per_unit.into();
        }

        let mut world = Self::with_materials(size, options, materials)?;
        let cells = runs.iter().flat_map(|&run| core::iter::repeat_n(run, run[0].into()));
        for (place, [_, id, life, vx, _]) in world.bounds().places().zip(cells) {
            let (fresh, material) = (world.new_cell(place, MaterialId(id)), world.materials.of(MaterialId(id)));
            // There only gas and energy age, and a life of 0 ends at once.
            let ages = matches!(material.archetype, Archetype::Gas | Archetype::Energy) && material.lifetime > 0;
            world.create(
                place,
                Cell { life: if ages { life.max(1) } else { fresh.life }, vx: vx.cast_signed(), ..fresh },
            );
        }
        Ok(world)
    }
}
