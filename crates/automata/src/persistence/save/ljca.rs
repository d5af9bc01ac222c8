//! `LittleAutomata`'s saves: a header, and then runs of equal cells, row by row from the bottom.

use bytemuck::{Pod, Zeroable};

use super::envelope::Reader;
use super::{LJCA_MAGIC, LoadError, LoadOptions};
use crate::{Archetype, Cell, MaterialId, Rect, World, WorldError, WorldOptions};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Run {
    length: u8,
    material: MaterialId,
    life: u8,
    vx: i8,
    /// The original's bookkeeping, which means nothing here.
    flags: u8,
}

impl World {
    /// Reads a save of `LittleAutomata`. The file gives the size, the cells and `cells_per_unit`; `options` gives the
    /// rest. It defines no materials, so any id above 8 must be among [`LoadOptions::materials`].
    ///
    /// It reads version 1 of `LJCA`. Flags are dropped, and so is the life of materials that never age there. Unlike
    /// the original's loader, it refuses runs of length 0, trailing bytes and too few cells.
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
        let size = reader.record::<[u16; 2]>()?.map(u32::from);
        let cells_per_unit = reader.record::<u16>()?;
        let run_count = reader.record::<u32>()?;
        load.check_size(size)?;
        let runs = read_runs(reader, run_count, size)?;

        let materials = load.materials.unwrap_or_default();
        if let Some(run) = runs.iter().find(|run| materials.get(run.material).is_none()) {
            return Err(WorldError::Unregistered { material: run.material }.into());
        }
        if cells_per_unit > 0 {
            options.cells_per_unit = cells_per_unit.into();
        }

        let mut world = Self::with_materials(size, options, materials)?;
        let run_of_each_cell = runs.iter().flat_map(|run| core::iter::repeat_n(run, run.length.into()));
        for (place, run) in world.bounds().places().zip(run_of_each_cell) {
            let fresh = world.new_cell(place, run.material);
            let material = world.materials.of(run.material);
            // In the original only gas and energy age, and a life of 0 ends at once. Here 0 would be for ever.
            let ages = matches!(material.archetype, Archetype::Gas | Archetype::Energy) && material.lifetime > 0;
            let life = if ages { run.life.max(1) } else { fresh.life };
            world.create(place, Cell { life, vx: run.vx, ..fresh });
        }
        Ok(world)
    }
}

/// The rest of the file, which must be `count` runs that cover a world of `size` exactly.
fn read_runs(mut reader: Reader<'_>, count: u32, size: [u32; 2]) -> Result<&[Run], LoadError> {
    let length = (count as usize).saturating_mul(size_of::<Run>());
    let runs: &[Run] = bytemuck::cast_slice(reader.take(length)?);
    let covered: u64 = runs.iter().map(|run| u64::from(run.length)).sum();
    let has_empty_run = runs.iter().any(|run| run.length == 0);
    if !reader.0.is_empty() || has_empty_run || covered != Rect::new([0, 0], size).area() {
        return Err(LoadError::Corrupt);
    }
    Ok(runs)
}
