//! Edits that keep the world and its occupancy masks equal.

use alloc::vec::Vec;

use lite_automata::{Cell, MaterialId, World};

use super::footprint::Footprint;
use super::mask;
use super::occupancy::Occupancy;
use crate::bits::places;

/// A world and its occupancy, edited together. Callers pass places inside the world; others change nothing.
pub(crate) struct Grid<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) occupancy: &'a mut Occupancy,
    /// The material of the cells that bodies hold.
    pub(crate) filler: MaterialId,
}

impl<'a> Grid<'a> {
    pub(crate) fn new(world: &'a mut World, occupancy: &'a mut Occupancy, filler: MaterialId) -> Self {
        occupancy.refresh(world, filler);
        Self { world, occupancy, filler }
    }

    #[inline(always)]
    pub(crate) const fn size(&self) -> [i32; 2] {
        self.occupancy.size()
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

    /// The first cell above the column of powder that starts at `place`, or of powder and liquid if `place` is liquid.
    /// Swapping the two raises the column by a cell. `None` if it is taller than `reach` or has no room above it.
    pub(crate) fn top_of_column(&self, place @ [x, y]: [i32; 2], reach: i32) -> Option<[i32; 2]> {
        let is_liquid = self.occupancy.is(place, mask::liquid);
        let is_column = |place| self.occupancy.is(place, |row| row.powder | if is_liquid { row.liquid } else { 0 });
        let top = (1..=reach).map(|up| [x, y + up]).find(|&place| !is_column(place))?;
        let has_room = top[1] < self.size()[1] && !self.occupancy.is(top, mask::solid);
        has_room.then_some(top)
    }

    /// Trades two runs of cells that do not overlap. The world moves every carried plane with them.
    #[inline]
    pub(crate) fn swap(&mut self, a: [i32; 2], b: [i32; 2], length: i32) {
        if self.world.swap_runs(a, b, length as u32).is_ok() {
            self.occupancy.swap(a, b, length);
        }
    }

    /// Overwrites a cell with one that is at rest.
    pub(crate) fn put(&mut self, place: [i32; 2], cell: Cell) {
        if self.world.set_cell(place, cell).is_ok()
            && let Some(material) = self.world.materials().get(cell.material)
        {
            self.occupancy.set(place, material.archetype, cell.material == self.filler);
        }
    }

    pub(crate) fn put_filler(&mut self, place: [i32; 2]) {
        self.put(place, Cell { material: self.filler, ..Cell::AIR });
    }

    /// Takes out of `held` the cells that something has overwritten, and returns whether there were any. Every body
    /// must have done so before any moves, or one could take another's filler for its own.
    #[inline]
    pub(crate) fn release_overwritten(&self, held: &mut Footprint) -> bool {
        let mut any_lost = 0;
        if held.overlaps_world(self.size()) {
            held.edit_words(|place, bits| {
                let missing = self.occupancy.select(place, bits, |row| !mask::filler(row));
                // Cells that a shift has carried off the grid are not lost: they come back with their chunk.
                let lost = if missing == 0 { 0 } else { missing & self.occupancy.inside(place) };
                any_lost |= lost;
                bits ^ lost
            });
        }
        any_lost != 0
    }

    /// Erases the filler that no body holds any more, as far as it is on the grid.
    pub(crate) fn erase_abandoned(&mut self, abandoned: &mut Vec<Footprint>) {
        abandoned.retain_mut(|cells| {
            self.erase(cells);
            !cells.is_empty()
        });
    }

    /// Turns the filler of `held` into air. What a shift has carried off the grid stays in `held`.
    pub(crate) fn erase(&mut self, held: &mut Footprint) {
        if held.overlaps_world(self.size()) {
            held.edit_words(|place, bits| {
                // Whatever has been painted over the filler stays.
                let filler = bits & self.occupancy.word_at(place, mask::filler);
                places(place, filler).for_each(|place| self.put(place, Cell::AIR));
                bits & !self.occupancy.inside(place)
            });
        }
    }
}
