//! Putting generated land on the grid, and telling later whether it is still the same.

use bytemuck::Zeroable;

use crate::planes::Plane;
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

impl World {
    pub(super) fn check_land(&self, land: &[MaterialId]) -> Result<(), WorldError> {
        materials_in(land).try_for_each(|id| self.require(id).map(drop))
    }

    /// Fills a chunk that has just entered, as [`set`](Self::set) would cell by cell. The land has been checked.
    pub(super) fn put_land(&mut self, bounds: Rect, land: &[MaterialId]) {
        materials_in(land).for_each(|id| self.storage.presence.admit(id));
        let mut cells = self.new_cells(bounds, land);
        self.storage.put_cell_layers(chunk_of(bounds), &mut cells);
        for plane in Plane::carried() {
            if plane.is_on(&self.options) {
                let mut values = self.new_values(plane, land);
                self.storage.put_plane_layers(chunk_of(bounds), plane, &self.options, &mut values);
            }
        }
    }

    /// Whether generating a chunk again would lose nothing but the shades and the motion of loose cells. Those are
    /// left out because a lake stirs a little as soon as it enters, and would otherwise always be kept.
    pub(super) fn still_has_land(&self, bounds: Rect, land: &[MaterialId]) -> bool {
        if self.check_land(land).is_err() {
            return false;
        }
        let new = self.new_cells(bounds, land);
        let mut now: CellLayers = Zeroable::zeroed();
        self.storage.copy_cell_layers(chunk_of(bounds), &mut now);
        if now[RANK] != new[RANK] || now[LIFE] != new[LIFE] {
            return false;
        }

        // A solid's shade tells rock that was moved or painted from rock that was always there.
        let solid_masks = self.solid_masks();
        let flags = now[FLAGS].as_flattened().iter().zip(new[FLAGS].as_flattened());
        if flags.zip(land).any(|((now, new), id)| ((now ^ new) & solid_masks[usize::from(id.0)]) != 0) {
            return false;
        }

        let mut values: PlaneLayers = Zeroable::zeroed();
        Plane::carried().filter(|plane| plane.is_on(&self.options)).all(|plane| {
            self.storage.copy_plane_layers(chunk_of(bounds), plane, &self.options, &mut values);
            values == self.new_values(plane, land)
        })
    }

    /// By id: all ones for a solid, and else 0.
    fn solid_masks(&self) -> [u8; 256] {
        let mut masks = [0; 256];
        for (id, _) in self.materials.iter().filter(|(_, material)| material.archetype == Archetype::Solid) {
            masks[usize::from(id.0)] = u8::MAX;
        }
        masks
    }

    /// [`new_cell`](Self::new_cell) for a whole chunk.
    fn new_cells(&self, bounds: Rect, land: &[MaterialId]) -> CellLayers {
        let mut ranks = [0; 256];
        let mut lives = [0; 256];
        for (id, material) in self.materials.iter() {
            ranks[usize::from(id.0)] = self.storage.ranking.rank(id);
            lives[usize::from(id.0)] = Cell::still(id, material.lifetime, 0).life;
        }
        let mut layers: CellLayers = Zeroable::zeroed();
        look_up(land, &ranks, &mut layers[RANK]);
        look_up(land, &lives, &mut layers[LIFE]);

        let mut solids: Layer = Zeroable::zeroed();
        look_up(land, &self.solid_masks(), &mut solids);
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

    /// What new cells have in a carried plane, such as their materials' temperatures.
    fn new_values(&self, plane: Plane, land: &[MaterialId]) -> PlaneLayers {
        let mut lows = [0; 256];
        let mut highs = [0; 256];
        for (id, material) in self.materials.iter() {
            let at = usize::from(id.0);
            [lows[at], highs[at]] = plane.of_new_cell(material, &self.options).to_le_bytes();
        }
        let mut layers: PlaneLayers = Zeroable::zeroed();
        look_up(land, &lows, &mut layers[LOW]);
        look_up(land, &highs, &mut layers[HIGH]);
        layers
    }
}
