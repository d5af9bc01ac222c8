//! Putting generated land on the grid, and telling later whether it is still the same.

use bytemuck::Zeroable;

use crate::planes::{PerPlane, Plane};
use crate::rules::dice::Purpose;
use crate::storage::line::{FLAGS, HIGH, LIFE, LOW, RANK};
use crate::storage::{CellLayers, Layer, PlaneLayers, SIDE};
use crate::{Archetype, Cell, MaterialId, Rect, World, WorldError};

/// The materials that `land` has.
fn materials_in(land: &[MaterialId]) -> impl Iterator<Item = MaterialId> {
    let mut is_used = [false; 256];
    land.iter().for_each(|id| is_used[usize::from(id.0)] = true);
    (0..=u8::MAX).filter(move |&id| is_used[usize::from(id)]).map(MaterialId)
}

/// Fills a layer with a byte that depends on each cell's material.
fn look_up(land: &[MaterialId], table: &[u8; 256], layer: &mut Layer) {
    for (byte, id) in layer.as_flattened_mut().iter_mut().zip(land) {
        *byte = table[usize::from(id.0)];
    }
}

/// The strip and the band of a chunk of the grid.
fn chunk_of(bounds: Rect) -> [usize; 2] {
    bounds.origin.map(|at| at as usize / SIDE)
}

/// The bytes of a new cell, by the id of its material. They are worked out once for each move of the grid.
pub(super) struct NewCells {
    ranks: [u8; 256],
    lives: [u8; 256],
    /// All ones for a solid, and else 0.
    solid_masks: [u8; 256],
    /// The low and the high bytes of each carried plane, such as the materials' temperatures.
    values: PerPlane<[[u8; 256]; 2]>,
}

impl NewCells {
    pub(super) fn of(world: &World) -> Self {
        let values = PerPlane::from_fn(|_| [[0; 256]; 2]);
        let mut new = Self { ranks: [0; 256], lives: [0; 256], solid_masks: [0; 256], values };
        for (id, material) in world.materials.iter() {
            let at = usize::from(id.0);
            new.ranks[at] = world.storage.ranking.rank(id);
            new.lives[at] = Cell::still(id, material.lifetime, 0).life;
            new.solid_masks[at] = if material.archetype == Archetype::Solid { u8::MAX } else { 0 };
            for (plane, bytes) in new.values.carried_mut() {
                [bytes[LOW][at], bytes[HIGH][at]] = plane.of_new_cell(material, &world.options).to_le_bytes();
            }
        }
        new
    }

    /// What a chunk of new land has in a carried plane.
    fn values(&self, plane: Plane, land: &[MaterialId]) -> PlaneLayers {
        let mut layers: PlaneLayers = Zeroable::zeroed();
        for (table, layer) in self.values.get(plane).into_iter().flatten().zip(&mut layers) {
            look_up(land, table, layer);
        }
        layers
    }
}

impl World {
    pub(super) fn check_land(&self, land: &[MaterialId]) -> Result<(), WorldError> {
        materials_in(land).try_for_each(|id| self.require(id).map(drop))
    }

    /// Fills a chunk that has just entered, as [`set`](Self::set) would cell by cell. The land has been checked.
    pub(super) fn put_land(&mut self, bounds: Rect, land: &[MaterialId], tables: &NewCells) {
        materials_in(land).for_each(|id| self.storage.presence.admit(id));
        let mut cells = self.new_cells(bounds, land, tables);
        self.storage.put_cell_layers(chunk_of(bounds), &mut cells);
        for plane in Plane::carried() {
            if plane.is_on(&self.options) {
                let mut values = tables.values(plane, land);
                self.storage.put_plane_layers(chunk_of(bounds), plane, &self.options, &mut values);
            }
        }
    }

    /// Whether generating a chunk again would lose nothing but the shades and the motion of loose cells. Those are
    /// left out because a lake stirs a little as soon as it enters, and would otherwise always be kept.
    pub(super) fn still_has_land(&self, bounds: Rect, land: &[MaterialId], tables: &NewCells) -> bool {
        if self.check_land(land).is_err() {
            return false;
        }
        let new = self.new_cells(bounds, land, tables);
        let mut now: CellLayers = Zeroable::zeroed();
        self.storage.copy_cell_layers(chunk_of(bounds), &mut now);
        if now[RANK] != new[RANK] || now[LIFE] != new[LIFE] {
            return false;
        }

        // A solid's shade tells rock that was moved or painted from rock that was always there.
        let flags = now[FLAGS].as_flattened().iter().zip(new[FLAGS].as_flattened());
        if flags.zip(land).any(|((now, new), id)| ((now ^ new) & tables.solid_masks[usize::from(id.0)]) != 0) {
            return false;
        }

        let mut values: PlaneLayers = Zeroable::zeroed();
        Plane::carried().filter(|plane| plane.is_on(&self.options)).all(|plane| {
            self.storage.copy_plane_layers(chunk_of(bounds), plane, &self.options, &mut values);
            values == tables.values(plane, land)
        })
    }

    /// [`new_cell`](Self::new_cell) for a whole chunk.
    fn new_cells(&self, bounds: Rect, land: &[MaterialId], tables: &NewCells) -> CellLayers {
        let mut layers: CellLayers = Zeroable::zeroed();
        look_up(land, &tables.ranks, &mut layers[RANK]);
        look_up(land, &tables.lives, &mut layers[LIFE]);

        let mut solids: Layer = Zeroable::zeroed();
        look_up(land, &tables.solid_masks, &mut solids);
        let solid_dice = self.solid_variants();
        let loose_dice = self.moment.dice(Purpose::Variant);
        for (y, (flags, solids)) in layers[FLAGS].iter_mut().zip(&solids).enumerate() {
            let start = [bounds.origin[0], bounds.origin[1] + y as i32];
            let of_solids = solid_dice.line(start);
            let of_others = loose_dice.line(start);
            // Masks in place of branches let the loop run on vectors. Air loses its variant when it is put down.
            for x in 0..SIDE {
                flags[x] = ((of_solids[x] & solids[x]) | (of_others[x] & !solids[x])) << Cell::VARIANT_SHIFT;
            }
        }
        layers
    }
}
