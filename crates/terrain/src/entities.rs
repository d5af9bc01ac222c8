//! The entities of a region, as a list.

use crate::math::{lerp, per_axis};
use crate::reader::SHEET;
use crate::rect::Rect;
use crate::sheet::{Detail, Stage};
use crate::window::Window;
use crate::{Id, Reader, Region, TerrainError};

/// A tree, an animal or whatever else stands on a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// Its name.
    pub id: Id,
    /// Its tile.
    pub place: [i32; 2],
    /// The height of the ground there, from -1 to 1.
    pub height: f32,
}

impl Reader {
    /// Visits the entity of every tile from a region's first sample to its last. The time goes with that area.
    ///
    /// ```
    /// use lite_terrain::{Config, Region, Terrain};
    ///
    /// let mut reader = Terrain::new(&Config::default().with_seed(1))?.reader();
    /// let mut found = Vec::new();
    /// reader.entities(Region::new([-3420, 1560], [128, 128]), |entity| found.push(entity))?;
    /// assert_eq!(reader.tile(found[0].place).entity, Some(found[0].id));
    /// # Ok::<(), lite_terrain::TerrainError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the stride is 0, or the region reaches past the edge of the world.
    pub fn entities(&mut self, region: Region, mut visit: impl FnMut(Entity)) -> Result<(), TerrainError> {
        let rect = region.window()?.bounds();
        if region.count() == 0 || self.terrain.is_height_only() {
            return Ok(());
        }
        for (_, part) in Window::new(rect.min, rect.size()).parts(SHEET) {
            let sheet = self.scratch.make(&self.terrain.0, part, Stage::Entity);
            for (n, &entity) in sheet.entity[..part.len()].iter().enumerate() {
                if let Some(id) = Id::from_raw(entity) {
                    let place = part.place([n % part.size[0], n / part.size[0]]).map(|at| at as i32);
                    visit(Entity { id, place, height: sheet.height[n] });
                }
            }
        }
        Ok(())
    }

    /// Visits the scattered entities from a region's first sample up to, but not on, its last row and column. So the
    /// [vertices](crate::Patch::vertices) of neighbouring patches list none twice.
    ///
    /// It makes only the samples of [`fill_approximate`](Self::fill_approximate), and is several times as quick as
    /// [`entities`](Self::entities). Each entity has its true place, the biome of the nearest sample, and a height on
    /// the triangles of [`mesh_approximate`](Self::mesh_approximate). Near the border of a biome, some differ from the
    /// exact ones. Those of `child_entities` are left out. The time goes with the area, whatever the stride.
    ///
    /// # Errors
    /// As `entities`.
    pub fn entities_approximate(&mut self, region: Region, mut visit: impl FnMut(Entity)) -> Result<(), TerrainError> {
        let window = region.window()?;
        let world = &*self.terrain.0;
        if world.ground.height_only {
            return Ok(());
        }
        let cells = Window { size: window.size.map(|side| side.saturating_sub(1)), ..window };
        for (_, part) in cells.parts(SHEET.map(|side| side - 1)) {
            let corners = Window { size: part.size.map(|side| side + 1), ..part };
            self.scratch.make_in_detail(world, corners, Stage::Structure, Detail::Approximate);
            let sheet = &self.scratch.sheet;
            let pitch = corners.size[0];
            let rect = Rect { max: corners.bounds().max.map(|at| at - 1), min: part.origin };
            let offset = |place: [i64; 2]| per_axis(|axis| place[axis] - part.origin[axis]);
            let nearest = |place| {
                let [x, y] = offset(place).map(|by| ((by + part.stride / 2) / part.stride) as usize);
                y * pitch + x
            };
            world.entities.each_scattered(rect, sheet, nearest, |id, place| {
                let [x, y] = offset(place).map(|by| (by / part.stride) as usize);
                let [across, down] = offset(place).map(|by| (by % part.stride) as f32 / part.stride as f32);
                let [first, right, below, last] = [0, 1, pitch, pitch + 1].map(|n| sheet.height[y * pitch + x + n]);
                // A cell's diagonal runs from its right corner to the one below.
                let height = if across + down <= 1.0 {
                    lerp(first, right, across) + (below - first) * down
                } else {
                    lerp(below, last, across) + (right - last) * (1.0 - down)
                };
                let place = place.map(|at| at as i32);
                if !self.scratch.edits.is_removed(place) {
                    visit(Entity { id, place, height });
                }
            });
        }
        Ok(())
    }
}
