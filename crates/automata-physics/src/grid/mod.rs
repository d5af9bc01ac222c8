//! What both layers do to the grid. A body *holds* the cells under it: they are solid, so the simulation piles sand on
//! them and leads water around them without knowing of bodies.

mod debris;
mod displace;
mod footprint;
mod frame;
mod immersion;
mod level;
mod outlets;
mod survey;

use alloc::vec::Vec;

use lite_automata::{Cell, MaterialId, World};

pub(crate) use self::displace::Displacer;
pub(crate) use self::footprint::Footprint;
pub(crate) use self::frame::Frame;
#[cfg(feature = "rapier")]
pub(crate) use self::immersion::Weight;
pub(crate) use self::immersion::{Calm, Gauge, Immersion};
pub(crate) use self::survey::{Row, Survey, pile, pool, rock};
use crate::math::places;

/// A world and its survey, edited together. Callers pass places inside the world; others change nothing.
pub(crate) struct Grid<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) survey: &'a mut Survey,
    /// The material of the cells that bodies hold.
    pub(crate) filler: MaterialId,
}

impl<'a> Grid<'a> {
    pub(crate) fn new(world: &'a mut World, survey: &'a mut Survey, filler: MaterialId) -> Self {
        survey.refresh(world, filler);
        Self { world, survey, filler }
    }

    /// Outside the world, walls are bedrock.
    #[inline]
    pub(crate) fn material(&self, place: [i32; 2]) -> MaterialId {
        self.world.cell(place).map_or(MaterialId::BEDROCK, |cell| cell.material)
    }

    #[inline]
    pub(crate) fn density(&self, place: [i32; 2]) -> f32 {
        self.world.materials().get(self.material(place)).map_or(0.0, |material| material.density)
    }

    #[inline]
    pub(crate) fn friction(&self, material: MaterialId) -> f32 {
        self.world.materials().get(material).map_or(0.0, |material| material.friction)
    }

    /// Trades two runs of cells that do not overlap.
    #[inline]
    pub(crate) fn swap(&mut self, a: [i32; 2], b: [i32; 2], length: i32) {
        if self.world.swap_runs(a, b, length as u32).is_ok() {
            self.survey.swap(a, b, length);
        }
    }

    pub(crate) fn put(&mut self, place: [i32; 2], cell: Cell) {
        if self.world.set_cell(place, cell).is_ok()
            && let Some(material) = self.world.materials().get(cell.material)
        {
            self.survey.note(place, material.archetype, cell.material == self.filler);
        }
    }

    pub(crate) fn fill(&mut self, place: [i32; 2]) {
        self.put(place, Cell { material: self.filler, ..Cell::AIR });
    }

    /// Gives up the cells of `held` that something has overwritten, and returns whether there were any. Every body
    /// must have done so before any moves, or one could take another's filler for its own.
    #[inline]
    pub(crate) fn verify(&self, held: &mut Footprint) -> bool {
        let mut lost = 0;
        if held.meets(self.survey.size()) {
            held.edit(|place, bits| {
                let missing = self.survey.among(place, bits, |row| !row.chosen);
                let gone = if missing == 0 { 0 } else { missing & self.survey.inside(place) };
                lost |= gone;
                bits ^ gone
            });
        }
        lost != 0
    }

    /// Erases the filler that no body holds any more, as far as it is on the grid.
    pub(crate) fn erase_remains(&mut self, remains: &mut Vec<Footprint>) {
        remains.retain_mut(|held| {
            self.erase(held);
            !held.is_empty()
        });
    }

    /// Turns the filler of `held` into air. What a shift has carried off the grid stays in `held`.
    pub(crate) fn erase(&mut self, held: &mut Footprint) {
        if held.meets(self.survey.size()) {
            held.edit(|place, bits| {
                let own = bits & self.survey.bits(place, |row| row.chosen);
                places(place, own).for_each(|place| self.put(place, Cell::AIR));
                bits & !self.survey.inside(place)
            });
        }
    }
}
