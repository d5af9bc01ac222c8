//! One cell of a piece.

use lite_automata::backend::exhaustive::Archetype;
use lite_automata::backend::{self, Carried, Plane};
use lite_automata::{Cell, MaterialId};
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
    /// A plane that the world does not have is 0 here.
    #[serde(with = "stored_heat")]
    pub(super) carried: Carried,
    /// The world keeps electric power by place, so a piece must take its own along, or its lamps would go out as it
    /// moves. It need not be stored: it is read anew before each move, and a hidden cell has none.
    #[serde(skip)]
    charge: u16,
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
    #[inline]
    pub(crate) fn read(grid: &Grid<'_>, place: [i32; 2], local: [i16; 2], ember_density: f32) -> Option<Self> {
        // Filler is solid, but is another body's.
        let cell = grid.world.cell(place).filter(|cell| cell.material != grid.filler)?;
        let material = grid.world.materials().get(cell.material)?;
        let is_solid = match Archetype::of(material.archetype) {
            Archetype::Solid => true,
            Archetype::Energy => false,
            // These move by themselves, or are nothing at all.
            Archetype::Empty | Archetype::Powder | Archetype::Liquid | Archetype::Gas => return None,
        };
        Some(Self {
            local,
            material: cell.material.0,
            life: cell.life,
            variant: cell.variant(),
            carried: Carried::from_fn(|plane| backend::value(grid.world, plane, place).unwrap_or(0)),
            charge: backend::value(grid.world, Plane::Charge, place).unwrap_or(0),
            density: if is_solid { material.density.max(MIN_DENSITY) } else { ember_density },
            is_solid,
            is_hidden: false,
        })
    }

    #[inline]
    pub(super) fn write(&self, grid: &mut Grid<'_>, place: [i32; 2]) {
        grid.put(place, self.cell());
        // This comes second, because a cell of another material is put down with that material's own values.
        if grid.world.bounds().contains(place) {
            backend::set_carried(grid.world, place, self.carried);
            backend::set_value(grid.world, Plane::Charge, place, self.charge);
        }
    }

    pub(super) const fn set_hidden(&mut self, is_hidden: bool) {
        self.is_hidden = is_hidden;
        if is_hidden {
            self.charge = 0;
        }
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
        let mut hash = fnv(hash, &[material.0, life, vx.cast_unsigned(), flags]);
        // Released hashes leave heat out, and a plane that is off must not change them either.
        for plane in Plane::carried().filter(|&plane| plane != Plane::Heat && self.carried.get(plane) != 0) {
            hash = fnv(hash, plane.name().as_bytes());
            hash = fnv(hash, &self.carried.get(plane).to_le_bytes());
        }
        hash
    }
}

/// Of the carried planes, a stored member has only heat. `stored_planes.rs` adds the others.
mod stored_heat {
    use lite_automata::backend::{Carried, Plane};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(carried: &Carried, serializer: S) -> Result<S::Ok, S::Error> {
        carried.get(Plane::Heat).serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Carried, D::Error> {
        // The world takes these values on trust, and the save's writer may have been faulty.
        let heat = u16::deserialize(deserializer)?.min(Plane::Heat.max());
        Ok(Carried::from_fn(|plane| if plane == Plane::Heat { heat } else { 0 }))
    }
}
