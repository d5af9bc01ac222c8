//! The grid as the rules see it: plain arrays, with a wall all round.

use alloc::vec;
use alloc::vec::Vec;

use crate::planes::Plane;
use crate::rules::waves::Places;
use crate::storage::Storage;
use crate::{Archetype, Cell, Material, MaterialId, Materials, Rect, WorldOptions};

/// What lies beyond the edges.
const WALL: Cell = Cell::still(MaterialId::BEDROCK, 0, 0);

/// A copy of a world's cells and planes. Any place can be read; only places inside can be written.
#[derive(Clone)]
pub(super) struct Sheet<'a> {
    pub(super) bounds: Rect,
    /// Row by row from the bottom.
    cells: Vec<Cell>,
    /// For each plane, likewise. A plane that is off is at rest here, and is not written back.
    planes: [Vec<u16>; Plane::COUNT],
    /// The places that changed, or had a chance to. They keep their chunks awake. No rule reads this.
    is_awake: Vec<bool>,
    pub(super) materials: &'a Materials,
    options: &'a WorldOptions,
}

impl<'a> Sheet<'a> {
    pub(super) fn copy_of(
        storage: &Storage,
        bounds: Rect,
        materials: &'a Materials,
        options: &'a WorldOptions,
    ) -> Self {
        let value = |plane: Plane, place| storage.value(plane, place).unwrap_or(plane.at_rest(options));
        Self {
            cells: bounds.places().map(|place| storage.get(place)).collect(),
            planes: Plane::ALL.map(|plane| bounds.places().map(|place| value(plane, place)).collect()),
            is_awake: vec![false; bounds.area() as usize],
            bounds,
            materials,
            options,
        }
    }

    pub(super) fn write_back(&self, storage: &mut Storage) {
        storage.forget_activity();
        for place in self.bounds.places().filter(|&place| self.is_awake[self.index(place)]) {
            storage.set(place, self.cell(place));
            for plane in Plane::on(self.options) {
                storage.set_value(plane, place, self.value(plane, place));
            }
            storage.wake(place);
        }
    }

    pub(super) fn width(&self) -> i32 {
        self.bounds.size[0] as i32
    }

    pub(super) fn height(&self) -> i32 {
        self.bounds.size[1] as i32
    }

    /// Numbers the places inside, row by row from the bottom.
    pub(super) fn index(&self, [x, y]: [i32; 2]) -> usize {
        y as usize * self.width() as usize + x as usize
    }

    pub(super) fn cell(&self, place: [i32; 2]) -> Cell {
        if self.bounds.contains(place) { self.cells[self.index(place)] } else { WALL }
    }

    pub(super) fn material(&self, place: [i32; 2]) -> &'a Material {
        self.materials.of(self.cell(place).material)
    }

    pub(super) fn is_air(&self, place: [i32; 2]) -> bool {
        self.cell(place).material == MaterialId::AIR
    }

    /// Whether a place holds gas that the wind moves, and no other phase.
    pub(super) fn is_blown(&self, place: [i32; 2]) -> bool {
        self.options.has_air() && self.material(place).archetype == Archetype::Gas
    }

    /// The value of a plane. Beyond the edges it is at rest.
    pub(super) fn value(&self, plane: Plane, place: [i32; 2]) -> u16 {
        match self.bounds.contains(place) {
            true => self.planes[plane as usize][self.index(place)],
            false => plane.at_rest(self.options),
        }
    }

    /// Keeps a place awake. A rule calls this where a cell could have changed but for its roll. Writes that change
    /// something wake their place by themselves.
    pub(super) fn wake(&mut self, place: [i32; 2]) {
        let index = self.index(place);
        self.is_awake[index] = true;
    }

    /// Writes a cell, and leaves its planes as they are.
    pub(super) fn set_cell(&mut self, place: [i32; 2], cell: Cell) {
        let index = self.index(place);
        if self.cells[index] != cell {
            self.cells[index] = cell;
            self.wake(place);
        }
    }

    /// Does nothing if the plane is off.
    pub(super) fn set_value(&mut self, plane: Plane, place: [i32; 2], value: u16) {
        let index = self.index(place);
        if plane.is_on(self.options) && self.planes[plane as usize][index] != value {
            self.planes[plane as usize][index] = value;
            self.wake(place);
        }
    }

    /// Two cells trade places, with all that they carry. Every move of the rules is such a trade, so no cell is lost.
    pub(super) fn swap(&mut self, a: [i32; 2], b: [i32; 2]) {
        let cell_of_a = self.cell(a);
        self.set_cell(a, self.cell(b));
        self.set_cell(b, cell_of_a);
        for plane in Plane::carried() {
            let value_of_a = self.value(plane, a);
            self.set_value(plane, a, self.value(plane, b));
            self.set_value(plane, b, value_of_a);
        }
    }

    /// A cell leaves the world with all that it carries, and air at rest takes its place.
    pub(super) fn remove(&mut self, place: [i32; 2]) {
        self.set_cell(place, Cell::AIR);
        for plane in Plane::carried() {
            self.set_value(plane, place, plane.at_rest(self.options));
        }
    }
}

impl Places for Sheet<'_> {
    #[cfg(feature = "behaviours")]
    fn materials(&self) -> &Materials {
        self.materials
    }

    #[cfg(feature = "behaviours")]
    fn options(&self) -> &WorldOptions {
        self.options
    }

    fn cell(&self, place: [i32; 2]) -> Cell {
        self.cell(place)
    }

    fn material(&self, place: [i32; 2]) -> &Material {
        self.material(place)
    }

    fn set_cell(&mut self, place: [i32; 2], cell: Cell) {
        self.set_cell(place, cell);
    }

    fn swap(&mut self, a: [i32; 2], b: [i32; 2]) {
        self.swap(a, b);
    }

    fn wake(&mut self, place: [i32; 2]) {
        self.wake(place);
    }

    fn signed(&self, plane: Plane, place: [i32; 2]) -> i32 {
        i32::from(self.value(plane, place)) - i32::from(plane.at_rest(self.options))
    }

    fn set_signed(&mut self, plane: Plane, place: [i32; 2], value: i32) {
        self.set_value(plane, place, (value + i32::from(plane.at_rest(self.options))) as u16);
    }
}
