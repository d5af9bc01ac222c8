//! One cell of a piece.

use lite_automata::{Archetype, Cell, MaterialId, Temperature};
use serde::{Deserialize, Serialize};

use crate::fnv::fnv;
use crate::grid::Grid;
use crate::rapier::names::Renumbering;

/// A cell of a piece weighs at least this, so that no piece is without mass.
pub(crate) const MIN_DENSITY: f32 = 1.0;

/// A copy of a cell, with all that travels with it. It has no motion of its own.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Member {
    /// In the body's frame.
    pub(super) local: [i16; 2],
    material: u8,
    life: u8,
    variant: u8,
    temperature: u16,
    /// That of the solid that it last was: an ember weighs what the wood did.
    pub(super) density: f32,
    /// Otherwise it is a flame or an ember.
    pub(super) is_solid: bool,
    /// It is kept only here, and is not in the grid.
    pub(super) is_hidden: bool,
}

impl Member {
    /// The cell at `place`, unless it is of a kind that would not stay on a piece. One that is not solid is given
    /// `ember_density`.
    pub(crate) fn read(grid: &Grid<'_>, place: [i32; 2], local: [i16; 2], ember_density: f32) -> Option<Self> {
        let cell = grid.world.cell(place).filter(|cell| cell.material != grid.filler)?;
        let material = grid.world.materials().get(cell.material)?;
        let is_solid = match material.archetype {
            Archetype::Solid => true,
            Archetype::Energy => false,
            _ => return None,
        };
        Some(Self {
            local,
            material: cell.material.0,
            life: cell.life,
            variant: cell.variant(),
            temperature: grid.world.temperature(place).map_or(0, Temperature::to_raw),
            density: if is_solid { material.density.max(MIN_DENSITY) } else { ember_density },
            is_solid,
            is_hidden: false,
        })
    }

    pub(super) fn write(&self, grid: &mut Grid<'_>, place: [i32; 2]) {
        grid.put(place, self.cell());
        // It fails only where heat is off.
        _ = grid.world.set_temperature(place, Temperature::from_raw(self.temperature));
    }

    pub(crate) const fn cell(&self) -> Cell {
        Cell { material: MaterialId(self.material), life: self.life, ..Cell::AIR }.with_variant(self.variant)
    }

    pub(super) fn renumber(&mut self, ids: &Renumbering) {
        self.material = ids[usize::from(self.material)].0;
    }

    /// Continues a state hash.
    pub(crate) fn hash(&self, hash: u64) -> u64 {
        let Cell { material, life, vx, flags } = self.cell();
        fnv(hash, &[material.0, life, vx.cast_unsigned(), flags])
    }
}
