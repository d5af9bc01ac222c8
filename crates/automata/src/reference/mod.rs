//! The definition of the rules: one cell at a time, with no chunks, lanes or threads.

mod fall;
mod react;
mod spread;

use alloc::vec::Vec;

use crate::dice::Fate;
use crate::{Cell, Material, MaterialId, Materials, Rect, WorldOptions};

/// What lies beyond the edges.
const WALL: Cell = Cell::still(MaterialId::BEDROCK, 0, 0);

#[derive(Clone)]
pub(crate) struct Reference<'a> {
    pub(crate) bounds: Rect,
    /// Row by row from the bottom.
    pub(crate) cells: Vec<Cell>,
    /// The cells that were written or had a chance to be. The rules never read it.
    pub(crate) restless: Vec<bool>,
    pub(crate) materials: &'a Materials,
    pub(crate) options: &'a WorldOptions,
    pub(crate) fate: Fate,
}

impl<'a> Reference<'a> {
    pub(crate) fn step(&mut self) {
        self.age();
        self.fall();
        self.spread();
        self.react();
    }

    fn age(&mut self) {
        for place in self.bounds.places() {
            let cell = self.at(place);
            match cell.life {
                0 => {}
                1 => self.put(place, self.materials.decayed(cell)),
                life => self.put(place, Cell { life: life - 1, ..cell }),
            }
        }
    }

    fn index(&self, [x, y]: [i32; 2]) -> usize {
        y as usize * self.bounds.size[0] as usize + x as usize
    }

    fn at(&self, place: [i32; 2]) -> Cell {
        if self.bounds.contains(place) { self.cells[self.index(place)] } else { WALL }
    }

    fn material(&self, place: [i32; 2]) -> &'a Material {
        self.materials.of(self.at(place).material)
    }

    fn is_air(&self, place: [i32; 2]) -> bool {
        self.at(place).material == MaterialId::AIR
    }

    fn stir(&mut self, place: [i32; 2]) {
        let index = self.index(place);
        self.restless[index] = true;
    }

    fn put(&mut self, place: [i32; 2], cell: Cell) {
        let index = self.index(place);
        if core::mem::replace(&mut self.cells[index], cell) != cell {
            self.stir(place);
        }
    }

    fn swap(&mut self, a: [i32; 2], b: [i32; 2]) {
        let (from_a, from_b) = (self.at(a), self.at(b));
        self.put(a, from_b);
        self.put(b, from_a);
    }
}
