//! Putting down one cell. The other edits are built on these.

use crate::planes::Plane;
use crate::rules::dice::{Dice, Moment, Purpose};
use crate::{Archetype, Cell, MaterialId, World, WorldError};

impl World {
    /// Puts a new cell of `material` at `place`: at rest, with its full life, a shade of its own and its material's
    /// temperature.
    ///
    /// # Errors
    /// Fails if the place is outside the world or the material is not registered.
    pub fn set(&mut self, place: [i32; 2], material: MaterialId) -> Result<(), WorldError> {
        self.require(material)?;
        self.require_inside(place)?;
        self.create(place, self.new_cell(place, material));
        Ok(())
    }

    /// Puts `cell` at `place`, but drops any state that its material cannot have: air is all zeros, solids and energy
    /// have no motion, and gas has no fall speed. The temperature stays unless the material changes.
    ///
    /// # Errors
    /// As [`set`](Self::set).
    pub fn set_cell(&mut self, place: [i32; 2], cell: Cell) -> Result<(), WorldError> {
        self.require(cell.material)?;
        self.require_inside(place)?;
        self.replace(place, cell);
        Ok(())
    }

    /// A cell as [`set`](Self::set) makes it.
    pub(crate) fn new_cell(&self, place: [i32; 2], id: MaterialId) -> Cell {
        Cell::still(id, self.materials.of(id).lifetime, self.variants(id).byte(place))
    }

    /// The dice that give new cells of a material their shades. A solid's shade depends on its place alone, so a save
    /// need not store it. Any other also depends on the tick, or a pour from one place would be striped.
    pub(crate) fn variants(&self, id: MaterialId) -> Dice {
        let is_solid = self.materials.of(id).archetype == Archetype::Solid;
        if is_solid { self.solid_variants() } else { self.moment.dice(Purpose::Variant) }
    }

    pub(crate) fn solid_variants(&self) -> Dice {
        Moment { tick: 0, ..self.moment }.dice(Purpose::Variant)
    }

    /// Writes a cell, and gives it the carried values of a new one, such as its material's temperature.
    pub(crate) fn create(&mut self, place: [i32; 2], cell: Cell) {
        self.write(place, cell);
        for plane in Plane::carried() {
            if plane.is_on(&self.options) {
                let value = plane.of_new_cell(self.materials.of(cell.material), &self.options);
                self.storage.set_value(plane, place, value);
            }
        }
    }

    /// Writes a cell. It keeps the planes of the old one, unless the material changes.
    pub(crate) fn replace(&mut self, place: [i32; 2], cell: Cell) {
        if self.storage.get(place).material == cell.material {
            self.write(place, cell);
        } else {
            self.create(place, cell);
        }
    }

    /// Writes a cell of a registered material inside the world, less the motion that its archetype cannot have. Its
    /// planes stay as they are.
    pub(crate) fn write(&mut self, place: [i32; 2], cell: Cell) {
        let archetype = self.materials.of(cell.material).archetype;
        let cell = match archetype {
            Archetype::Powder | Archetype::Liquid => cell,
            Archetype::Gas => cell.with_fall_speed(0),
            Archetype::Empty | Archetype::Solid | Archetype::Energy => {
                Cell::still(cell.material, cell.life, cell.variant())
            }
        };
        self.storage.set(place, cell);
    }
}
