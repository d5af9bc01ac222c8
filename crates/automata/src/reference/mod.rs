//! The definition of the rules: one cell at a time, with no chunks, lanes or threads.

mod fall;
mod heat;
mod react;
mod spread;

use alloc::vec;
use alloc::vec::Vec;

use crate::dice::Fate;
use crate::{Cell, Event, Material, MaterialId, Materials, Rect, Temperature, World, WorldOptions};

/// What lies beyond the edges.
const WALL: Cell = Cell::still(MaterialId::BEDROCK, 0, 0);

impl World {
    /// Takes one step with the plain stepper that defines the rules. It gives the same world as
    /// [`step`](Self::step), but is hundreds of times slower and allocates.
    pub fn step_reference(&mut self) {
        let bounds = self.bounds();
        let mut reference = Reference {
            bounds,
            cells: self.cells().collect(),
            temperatures: bounds.places().map_while(|place| self.temperature(place)).collect(),
            restless: vec![false; bounds.area() as usize],
            events: Vec::new(),
            materials: &self.materials,
            options: &self.options,
            fate: self.fate,
        };
        reference.step();
        self.engine.forget_activity();
        for (index, place) in bounds.places().enumerate().filter(|&(index, _)| reference.restless[index]) {
            self.engine.set(place, reference.cells[index]);
            if let Some(&temperature) = reference.temperatures.get(index) {
                self.engine.set_temperature(place, temperature);
            }
            self.engine.stir(place);
        }
        reference.events.into_iter().for_each(|event| self.events.push(event));
        self.drain_edges();
        self.finish_step();
    }
}

#[derive(Clone)]
struct Reference<'a> {
    bounds: Rect,
    /// Row by row from the bottom.
    cells: Vec<Cell>,
    /// Likewise, or empty where heat is off.
    temperatures: Vec<Temperature>,
    events: Vec<Event>,
    /// The cells that were written or had a chance to be. The rules never read it.
    restless: Vec<bool>,
    materials: &'a Materials,
    options: &'a WorldOptions,
    fate: Fate,
}

impl<'a> Reference<'a> {
    fn step(&mut self) {
        self.age();
        self.fall();
        self.spread();
        self.react();
        self.conduct();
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

    fn put_temperature(&mut self, place: [i32; 2], temperature: Temperature) {
        let index = self.index(place);
        if self.options.heat && core::mem::replace(&mut self.temperatures[index], temperature) != temperature {
            self.stir(place);
        }
    }

    fn swap(&mut self, a: [i32; 2], b: [i32; 2]) {
        let (from_a, from_b) = (self.at(a), self.at(b));
        self.put(a, from_b);
        self.put(b, from_a);
        if self.options.heat {
            let [from_a, from_b] = [a, b].map(|place| self.temperatures[self.index(place)]);
            self.put_temperature(a, from_b);
            self.put_temperature(b, from_a);
        }
    }
}
