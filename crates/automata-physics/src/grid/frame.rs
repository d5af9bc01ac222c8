use lite_automata::{Archetype, Chunk, Material, MaterialId, Palette, World};

use crate::PhysicsError;

const FILLER_NAME: &str = "physics body";

/// What ties a set of bodies to its world.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "rapier", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Frame {
    pub(crate) origin: [f32; 2],
    pub(crate) cells_per_unit: f32,
    /// The world's offset when it was last seen. Stored places count from there.
    pub(crate) offset: [i32; 2],
    pub(crate) filler: u8,
}

impl Frame {
    /// Registers the filler, unless the world has it.
    pub(crate) fn new(world: &mut World) -> Result<Self, PhysicsError> {
        let filler = match Self::find_filler(world) {
            Some(id) => id,
            None => {
                let material = Material::new(FILLER_NAME, Archetype::Solid)
                    .with_friction(0.6)
                    .with_conductivity(0.0)
                    .with_strength(Some(f32::MAX))
                    .with_palette(Palette::from_rgba([0]));
                world.add_material(material).map_err(PhysicsError::Material)?
            }
        };
        let options = world.options();
        Ok(Self {
            origin: options.origin,
            cells_per_unit: options.cells_per_unit,
            offset: world.offset(),
            filler: filler.0,
        })
    }

    fn find_filler(world: &World) -> Option<MaterialId> {
        let materials = world.materials();
        materials.id_of(FILLER_NAME).filter(|&id| materials.get(id).is_some_and(|it| it.archetype == Archetype::Solid))
    }

    pub(crate) const fn filler(&self) -> MaterialId {
        MaterialId(self.filler)
    }

    /// Checks the world, and returns the cells by which it has shifted since it was last seen. The filler is found by
    /// name, since loading a world into other materials renumbers it.
    pub(crate) fn follow(&mut self, world: &World) -> Result<[i64; 2], PhysicsError> {
        let units = (world.options().origin, world.options().cells_per_unit);
        let filler = Self::find_filler(world).filter(|_| units == (self.origin, self.cells_per_unit));
        self.filler = filler.ok_or(PhysicsError::WrongWorld)?.0;
        let old = core::mem::replace(&mut self.offset, world.offset());
        Ok([0, 1].map(|axis| (i64::from(self.offset[axis]) - i64::from(old[axis])) * i64::from(Chunk::SIDE)))
    }

    #[inline]
    fn shifted(&self, axis: usize) -> f64 {
        f64::from(self.offset[axis]) * f64::from(Chunk::SIDE)
    }

    /// From the grid's bottom left corner.
    #[inline]
    pub(crate) fn in_cells(&self, point: [f32; 2]) -> [f64; 2] {
        let along = |axis: usize| {
            (f64::from(point[axis]) - f64::from(self.origin[axis])) * f64::from(self.cells_per_unit)
                - self.shifted(axis)
        };
        [along(0), along(1)]
    }

    #[inline]
    pub(crate) fn in_units(&self, cells: [f64; 2]) -> [f32; 2] {
        let along = |axis: usize| {
            ((cells[axis] + self.shifted(axis)) / f64::from(self.cells_per_unit) + f64::from(self.origin[axis])) as f32
        };
        [along(0), along(1)]
    }
}
