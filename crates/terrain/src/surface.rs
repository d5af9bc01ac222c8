//! Normals, and the ground between tiles.

use core::array::from_fn;

use crate::error::check_range;
use crate::math::{lerp, per_axis};
use crate::reader::{SHEET, Scratch};
use crate::rect::Rect;
use crate::region::WORLD;
use crate::sheet::Stage;
use crate::terrain::World;
use crate::window::Window;
use crate::{Reader, TerrainError};

/// The side of the square of tiles that a surface needs: the four around it, and a border for their slopes.
const STENCIL: usize = 4;

/// The ground at a real position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// From -1 to 1. Multiply it by the height scale for tiles.
    pub height: f32,
    /// A unit vector, as the map's x, up, and the map's y: right-handed, with the second axis up.
    pub normal: [f32; 3],
}

/// The normal of ground that rises by `rise` over two tiles along each axis.
#[inline]
pub(crate) fn normal(rise: [f32; 2], height_scale: f32) -> [f32; 3] {
    let [x, z] = per_axis(|axis| rise[axis] * (-0.5 * height_scale));
    let length = libm::sqrtf(x * x + z * z + 1.0);
    // Adding 0 turns -0 into 0.
    [x / length + 0.0, 1.0 / length, z / length + 0.0]
}

impl Scratch {
    /// Writes the normal of each sample, from the tiles on its four sides.
    pub(crate) fn fill_normals(&mut self, world: &World, window: Window, normals: &mut [[f32; 3]]) {
        // Parts leave room on the sheet for a border.
        for ([left, top], part) in window.parts(SHEET.map(|side| side - 2)) {
            let [width, height] = part.size;
            let at = |x: usize, y: usize| (top + y) * window.size[0] + left + x;
            let samples = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            let moved = |by: [i64; 2]| Window { origin: per_axis(|axis| part.origin[axis] + by[axis]), ..part };
            if window.stride == 1 {
                // The neighbours are samples too, so one sheet with a border has them all.
                let pitch = width + 2;
                let heights =
                    &self.make(world, Window { size: [pitch, height + 2], ..moved([-1, -1]) }, Stage::Height).height;
                samples().for_each(|(x, y)| {
                    let middle = (y + 1) * pitch + x + 1;
                    let steps = [1, pitch];
                    let rise = per_axis(|axis| heights[middle + steps[axis]] - heights[middle - steps[axis]]);
                    normals[at(x, y)] = normal(rise, world.height_scale);
                });
                continue;
            }
            // They lie between the samples, so each side takes a sheet of its own. `normals` holds the rises meanwhile.
            for (axis, step) in [[1, 0], [0, 1]].into_iter().enumerate() {
                let ahead = &self.make(world, moved(step), Stage::Height).height;
                samples().for_each(|(x, y)| normals[at(x, y)][axis] = ahead[y * width + x]);
                let behind = &self.make(world, moved(step.map(|by| -by)), Stage::Height).height;
                samples().for_each(|(x, y)| normals[at(x, y)][axis] -= behind[y * width + x]);
            }
            samples().for_each(|(x, y)| {
                let [across, down, _] = normals[at(x, y)];
                normals[at(x, y)] = normal([across, down], world.height_scale);
            });
        }
    }
}

impl Reader {
    /// The height and normal at any position, blended from the four tiles around it.
    ///
    /// A tile's own values lie at its whole coordinates. There, the result has the bits that a fill or a mesh gives.
    ///
    /// ```
    /// let mut reader = lite_terrain::Terrain::new(&lite_terrain::Config::default())?.reader();
    /// assert_eq!(reader.surface([3.0, -7.0])?.height, reader.tile([3, -7]).height);
    /// # Ok::<(), lite_terrain::TerrainError>(())
    /// ```
    ///
    /// Inside a cell, it can differ a little from the two flat triangles of a mesh.
    ///
    /// # Errors
    /// Fails if a coordinate is NaN or beyond the limits of an `i32`.
    pub fn surface(&mut self, position: [f64; 2]) -> Result<Surface, TerrainError> {
        check_range("x", position[0], WORLD)?;
        check_range("y", position[1], WORLD)?;
        let [left, top] = position.map(|at| libm::floor(at) as i64);
        let across = (position[0] - left as f64) as f32;
        let down = (position[1] - top as f64) as f32;
        let heights = self.heights([left - 1, top - 1]);
        // Blending the tiles' own slopes gives a normal that has no jump from one tile to the next.
        let blend = |value: &dyn Fn(usize, usize) -> f32| {
            let [upper, lower] = [1, 2].map(|y| lerp(value(1, y), value(2, y), across));
            lerp(upper, lower, down)
        };
        let rise = [
            blend(&|x, y| heights[y][x + 1] - heights[y][x - 1]),
            blend(&|x, y| heights[y + 1][x] - heights[y - 1][x]),
        ];
        Ok(Surface { height: blend(&|x, y| heights[y][x]), normal: normal(rise, self.terrain.0.height_scale) })
    }

    /// The heights of four by four tiles. They come through the cache if it can hold all their chunks at once.
    fn heights(&mut self, corner: [i64; 2]) -> [[f32; STENCIL]; STENCIL] {
        let side = i64::from(self.terrain.0.chunk_size);
        let chunks_along = |first: i64| (first.rem_euclid(side) + STENCIL as i64 - 1) / side + 1;
        // Room for a chunk for each tile is always enough, which saves counting them.
        let capacity = self.cache.capacity();
        let fits_cache =
            capacity >= STENCIL * STENCIL || capacity >= (chunks_along(corner[0]) * chunks_along(corner[1])) as usize;
        if fits_cache && Rect::new(corner, [STENCIL as u32; 2]).is_in_world() {
            let [left, top] = corner.map(|at| at as i32);
            return from_fn(|y| from_fn(|x| self.tile([left + x as i32, top + y as i32]).height));
        }
        // Otherwise the chunks would evict each other at every call, or some tiles lie past the edge and have none.
        let heights = &self.scratch.make(&self.terrain.0, Window::new(corner, [STENCIL; 2]), Stage::Height).height;
        from_fn(|y| from_fn(|x| heights[STENCIL * y + x]))
    }
}
