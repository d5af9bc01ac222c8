use crate::fast::{Context, SIDE};
use crate::planes::Plane;
use crate::rules::waves::Places;
use crate::storage::line::RANK;
use crate::storage::{Grid, bit_of};
use crate::{Cell, Material, MaterialId};

/// The grid, for the rules that go one place at a time.
pub(super) struct GridPlaces<'a> {
    pub(super) grid: &'a mut Grid,
    pub(super) context: Context<'a>,
}

impl GridPlaces<'_> {
    /// Beyond the edges it is that of bedrock.
    #[inline(always)]
    pub(super) fn rank(&self, place: [i32; 2]) -> u8 {
        match self.grid.contains(place) {
            true => self.grid.lines[self.grid.line_index(place)].0[RANK][place[0] as usize % SIDE],
            false => self.context.ranking.wall,
        }
    }
}

impl Places for GridPlaces<'_> {
    #[cfg(feature = "behaviours")]
    fn materials(&self) -> &crate::Materials {
        self.context.materials
    }

    #[cfg(feature = "behaviours")]
    fn options(&self) -> &crate::WorldOptions {
        self.context.options
    }

    #[inline(always)]
    fn cell(&self, place: [i32; 2]) -> Cell {
        match self.grid.contains(place) {
            true => self.grid.get(place, self.context.ranking),
            false => Cell::still(MaterialId::BEDROCK, 0, 0),
        }
    }

    #[inline(always)]
    fn material(&self, place: [i32; 2]) -> &Material {
        self.context.materials.of(self.context.ranking.id(self.rank(place)))
    }

    #[inline(always)]
    fn is_liquid(&self, place: [i32; 2]) -> bool {
        self.context.ranking.is_liquid(self.rank(place))
    }

    #[inline(always)]
    fn is_airy(&self, place: [i32; 2]) -> bool {
        self.rank(place) <= self.context.ranking.air
    }

    fn set_cell(&mut self, place: [i32; 2], cell: Cell) {
        self.grid.set(place, cell, self.context.ranking);
    }

    fn swap(&mut self, a: [i32; 2], b: [i32; 2]) {
        self.grid.swap(a, b);
    }

    #[inline(always)]
    fn wake(&mut self, place: [i32; 2]) {
        self.grid.chunk_at(place).touched |= bit_of(place[1]);
    }

    #[inline(always)]
    fn signed(&self, plane: Plane, place: [i32; 2]) -> i32 {
        let stored = if self.grid.contains(place) { self.grid.value(plane, place) } else { None };
        stored.map_or(0, |value| i32::from(value) - i32::from(plane.at_rest(self.context.options)))
    }

    #[inline(always)]
    fn set_signed(&mut self, plane: Plane, place: [i32; 2], value: i32) {
        self.grid.set_value(plane, place, (value + i32::from(plane.at_rest(self.context.options))) as u16);
    }
}
