//! Approximate views, which cost about the same at any stride.

use crate::math::per_axis;
use crate::reader::{SHEET, Scratch};
use crate::sheet::{Detail, Sheet, Stage};
use crate::surface::normal;
use crate::terrain::World;
use crate::weights::{self, BORDER};
use crate::window::Window;
use crate::{Planes, Reader, Region, TerrainError};

impl Sheet {
    /// Drops some samples on every side.
    fn crop(&mut self, border: usize) {
        fn shrink<T: Copy>(plane: &mut [T], [width, height]: [usize; 2], border: usize) {
            for row in 0..height {
                let first = (row + border) * (width + 2 * border) + border;
                plane.copy_within(first..first + width, row * width);
            }
        }
        let size = self.window.size.map(|side| side - 2 * border);
        self.window = Window { origin: self.window.place([border; 2]), size, ..self.window };
        for plane in [&mut self.height, &mut self.moisture, &mut self.temperature, &mut self.water_level] {
            shrink(plane, size, border);
        }
        for plane in [&mut self.biome, &mut self.item, &mut self.structure, &mut self.entity] {
            shrink(plane, size, border);
        }
    }
}

impl Scratch {
    /// Makes each sheet once, with a border from which its normals and weights are taken.
    fn fill_approximate(&mut self, world: &World, window: Window, mut planes: Planes<'_>) {
        let border = if planes.normal.is_some() || planes.weights.is_some() { BORDER } else { 0 };
        let least = if planes.weights.is_some() { Stage::Structure } else { Stage::Height };
        let stage = planes.stage().map_or(least, |stage| stage.max(least));
        for (start, part) in window.parts(SHEET.map(|side| side - 2 * border)) {
            let at = (start, window.size[0]);
            let sheet = self.make_in_detail(world, part.with_border(border), stage, Detail::Approximate);
            if let Some(normals) = &mut planes.normal {
                let pitch = sheet.window.size[0];
                let scale = world.height_scale / window.stride as f32;
                for y in 0..part.size[1] {
                    let row = &mut normals[(start[1] + y) * window.size[0] + start[0]..][..part.size[0]];
                    for (out, middle) in row.iter_mut().zip((y + border) * pitch + border..) {
                        let steps = [1, pitch];
                        *out = normal(
                            per_axis(|axis| sheet.height[middle + steps[axis]] - sheet.height[middle - steps[axis]]),
                            scale,
                        );
                    }
                }
            }
            if let Some(weights) = &mut planes.weights {
                weights::write(world, sheet, at, weights);
            }
            if border > 0 {
                self.sheet.crop(border);
            }
            planes.paste(&self.sheet, world.ground.has_water(), at);
        }
    }
}

impl Reader {
    /// As [`fill`](Self::fill), without what is too small to show at the region's stride.
    ///
    /// In the second landscape a sample then costs about the same at any stride. At a stride of 1 or 2 it is exactly
    /// the tile. Beyond that, its height is off by under half the stride on average, in tiles, and hardly ever by more
    /// than four times the stride; past a stride of 8 there are no structures or roads. Other models give exact tiles.
    ///
    /// A normal is that of the samples around it, not of the tiles. Results depend on the place and the stride alone,
    /// so neighbouring regions agree.
    ///
    /// | stride | level of detail | the second landscape has |
    /// |---|---|---|
    /// | 1, 2 | 0, 1 | exactly the tiles |
    /// | to 8 | to 3 | structures and roads |
    /// | to 32 | to 5 | every stream. Beyond, only water at least half as wide as the stride |
    /// | to a sixth of `valley_spacing` | to 7 | the main valleys. Beyond, only coasts and ranges |
    ///
    /// ```
    /// use lite_terrain::{Config, Landscape, Planes, Region, Terrain};
    ///
    /// let mut reader = Terrain::new(&Config::default().with_model(Landscape::second()))?.reader();
    /// let mut minimap = vec![None; 32 * 32];
    /// let region = Region::new([-4096, -4096], [32, 32]).with_stride(256);
    /// reader.fill_approximate(region, Planes::default().with_biome(&mut minimap))?;
    /// assert!(minimap.iter().all(Option::is_some));
    /// # Ok::<(), lite_terrain::TerrainError>(())
    /// ```
    ///
    /// # Errors
    /// As `fill`.
    pub fn fill_approximate(&mut self, region: Region, planes: Planes<'_>) -> Result<(), TerrainError> {
        let window = region.window()?;
        planes.check(region.count())?;
        if region.count() > 0 {
            self.scratch.fill_approximate(&self.terrain.0, window, planes);
        }
        Ok(())
    }
}
