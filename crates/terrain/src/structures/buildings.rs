//! The structures that stand in the world, as a list.

use crate::{Id, Reader, Region, Rotation, TerrainError};

/// A structure that stands in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Building {
    /// Its name.
    pub structure: Id,
    /// Its top left tile.
    pub origin: [i32; 2],
    /// The size of its rectangle, once it is turned.
    pub size: [u32; 2],
    /// How it is turned.
    pub rotation: Rotation,
    /// Which of its structure's variants it is.
    pub variant: usize,
}

impl Reader {
    /// Visits each structure that lies in or across a region, from its first sample to its last.
    ///
    /// # Errors
    /// Fails if the stride is 0, or the region reaches past the edge of the world.
    pub fn buildings(&mut self, region: Region, mut visit: impl FnMut(Building)) -> Result<(), TerrainError> {
        let rect = region.window()?.bounds();
        let world = &*self.terrain.0;
        if region.count() == 0 || world.ground.height_only {
            return Ok(());
        }
        let (mut survey, _) = self.scratch.survey(world);
        for kind in survey.kinds() {
            // Those placed by chance, and then the config's placements.
            survey.each(kind, rect, |_| true, |site| visit(world.structures.building(site)));
            survey
                .fixed(kind)
                .filter(|site| site.rect.meets(&rect))
                .for_each(|site| visit(world.structures.building(site)));
        }
        Ok(())
    }
}
