//! What ties a set of bodies to its world: the units, how far the world has shifted, and the filler.

use lite_automata::{Archetype, Chunk, Material, MaterialId, Palette, World};

use crate::error::PhysicsError;

const FILLER_NAME: &str = "physics body";
/// The friction that a body meets when it stands on another.
const FILLER_FRICTION: f32 = 0.6;

/// Converts between world units, in which a game gives positions, and the cells of the grid as it lies now.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "rapier", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Frame {
    pub(crate) origin: [f32; 2],
    pub(crate) cells_per_unit: f32,
    /// The world's offset in chunks when it was last seen. Stored places count from there.
    pub(crate) offset: [i32; 2],
    pub(crate) filler: u8,
}

impl Frame {
    /// Registers the filler, unless the world has it.
    pub(crate) fn new(world: &mut World) -> Result<Self, PhysicsError> {
        let filler = match Self::find_filler(world) {
            Some(id) => id,
            None => {
                // It is clear, and neither heat nor a blast gets through it.
                let material = Material::new(FILLER_NAME, Archetype::Solid)
                    .with_friction(FILLER_FRICTION)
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

    /// It is found by name, since loading a world into other materials renumbers it.
    fn find_filler(world: &World) -> Option<MaterialId> {
        let id = world.materials().id_of(FILLER_NAME)?;
        (world.materials().get(id)?.archetype == Archetype::Solid).then_some(id)
    }

    pub(crate) const fn filler(&self) -> MaterialId {
        MaterialId(self.filler)
    }

    /// Checks the world, and returns the cells by which it has shifted since it was last seen.
    pub(crate) fn follow(&mut self, world: &World) -> Result<[i64; 2], PhysicsError> {
        let options = world.options();
        let has_same_units = options.origin == self.origin && options.cells_per_unit == self.cells_per_unit;
        self.filler = Self::find_filler(world).filter(|_| has_same_units).ok_or(PhysicsError::WrongWorld)?.0;
        let old = core::mem::replace(&mut self.offset, world.offset());
        Ok([0, 1].map(|axis| (i64::from(self.offset[axis]) - i64::from(old[axis])) * i64::from(Chunk::SIDE)))
    }

    #[inline]
    fn offset_in_cells(&self, axis: usize) -> f64 {
        f64::from(self.offset[axis]) * f64::from(Chunk::SIDE)
    }

    /// A point as cells from the grid's bottom left corner. Far from the origin, an `f32` could not tell cells apart.
    #[inline]
    pub(crate) fn in_cells(&self, point: [f32; 2]) -> [f64; 2] {
        let along = |axis: usize| {
            let from_origin = f64::from(point[axis]) - f64::from(self.origin[axis]);
            from_origin * f64::from(self.cells_per_unit) - self.offset_in_cells(axis)
        };
        [along(0), along(1)]
    }

    /// The inverse of [`in_cells`](Self::in_cells).
    #[inline]
    pub(crate) fn in_units(&self, cells: [f64; 2]) -> [f32; 2] {
        let along = |axis: usize| {
            let from_origin = (cells[axis] + self.offset_in_cells(axis)) / f64::from(self.cells_per_unit);
            (from_origin + f64::from(self.origin[axis])) as f32
        };
        [along(0), along(1)]
    }

    /// The centre of a cell, in world units.
    #[inline]
    pub(crate) fn centre_of(&self, place: [i32; 2]) -> [f32; 2] {
        self.in_units(place.map(|along| f64::from(along) + 0.5))
    }
}
