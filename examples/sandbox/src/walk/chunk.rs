//! Makes one chunk: its triangles, its tree for collisions, its texture and what stands on it.

use std::sync::LazyLock;

use anyhow::Result;
use lite_geom::{Bvh, Mesh};
use lite_terrain::{Planes, Reader, Region, Tile, Weights};

use super::land::Land;
use super::models::Model;
use super::place::{CELLS, Place};
use super::props::{self, Prop};
use super::splat::{self, Texel};
use super::workers::pause;

/// The vertices along a chunk.
const SIDE: u32 = CELLS + 1;
/// The rows of samples that are made in one step.
const ROWS_PER_STEP: usize = 14;
/// How far a skirt hangs, in cells. It hides the gap beside a chunk of another level.
pub(super) const SKIRT_CELLS: f32 = 8.0;

/// The triangles of every chunk: first the ground's, and then the skirt's.
pub(super) static INDICES: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let cell = |first: u32| [first, first + SIDE, first + 1, first + 1, first + SIDE, first + SIDE + 1];
    let ground = (0..CELLS * CELLS).flat_map(|n| cell(n / CELLS * SIDE + n % CELLS));
    let hem = |n: u32| SIDE * SIDE + n % (4 * CELLS);
    let skirt = (0..4 * CELLS).flat_map(|n| [rim(n), rim(n + 1), hem(n), hem(n), rim(n + 1), hem(n + 1)]);
    ground.chain(skirt).collect()
});

/// The `n`th vertex on the way round a chunk.
fn rim(n: u32) -> u32 {
    let along = n % CELLS;
    let [x, y] = [[along, 0], [CELLS, along], [CELLS - along, CELLS], [0, CELLS - along]][(n / CELLS % 4) as usize];
    y * SIDE + x
}

/// The tiles of a chunk at its texture's stride, with one more on each side.
pub(super) struct Samples {
    tiles: Vec<Tile>,
    weights: Vec<Weights>,
    pub(super) stride: u32,
    /// The samples along the chunk, with both ends and without the margin.
    pub(super) side: usize,
    /// Turns a tile's heights into metres.
    pub(super) scale: f32,
}

impl Samples {
    async fn read(reader: &mut Reader, place: Place, sharpness: u32) -> Result<Self> {
        let stride = 1 << place.level.saturating_sub(sharpness);
        let side = (place.size() / stride + 1) as usize;
        let pitch = side + 2;
        let mut tiles = vec![Tile::default(); pitch * pitch];
        let mut weights = vec![Weights::default(); pitch * pitch];
        let mut origin = place.origin() - stride as i32;
        for (band, weights) in tiles.chunks_mut(ROWS_PER_STEP * pitch).zip(weights.chunks_mut(ROWS_PER_STEP * pitch)) {
            let region = Region::new(origin.into(), [pitch as u32, (band.len() / pitch) as u32]).with_stride(stride);
            reader.fill_approximate(region, Planes::default().with_tiles(band).with_weights(weights))?;
            origin.y += ROWS_PER_STEP as i32 * stride as i32;
            pause().await;
        }
        Ok(Self { tiles, weights, stride, side, scale: reader.terrain().height_scale() })
    }

    fn index(&self, x: usize, y: usize) -> usize {
        (y + 1) * (self.side + 2) + x + 1
    }

    pub(super) fn at(&self, x: usize, y: usize) -> &Tile {
        &self.tiles[self.index(x, y)]
    }

    pub(super) fn weights(&self, x: usize, y: usize) -> &Weights {
        &self.weights[self.index(x, y)]
    }

    /// The tiles to the west, east, north and south of one.
    pub(super) fn around(&self, x: usize, y: usize) -> [&Tile; 4] {
        let middle = self.index(x, y);
        let pitch = self.side + 2;
        [middle - 1, middle + 1, middle - pitch, middle + pitch].map(|index| &self.tiles[index])
    }
}

/// The heights at a chunk's vertices, in metres.
pub(super) struct Relief {
    ground: Vec<f32>,
    /// The water's where there is any. It is this that is drawn, and the bed shows through it.
    surface: Vec<f32>,
    cell: f32,
    /// The least and the greatest of the surface.
    pub(super) range: [f32; 2],
}

impl Relief {
    fn new(samples: &Samples, place: Place) -> Self {
        let step = (samples.side - 1) / CELLS as usize;
        let tiles = (0..SIDE * SIDE).map(|n| samples.at((n % SIDE) as usize * step, (n / SIDE) as usize * step));
        let (ground, surface): (Vec<_>, Vec<_>) =
            tiles.map(|tile| (tile.height * samples.scale, tile.water_level * samples.scale)).unzip();
        let range = surface.iter().fold([f32::MAX, f32::MIN], |[low, high], &y| [low.min(y), high.max(y)]);
        Self { ground, surface, cell: (1 << place.level) as f32, range }
    }

    /// At a point that is measured from the chunk's corner.
    pub(super) fn ground_at(&self, x: f32, z: f32) -> f32 {
        self.interpolate(&self.ground, x, z)
    }

    pub(super) fn surface_at(&self, x: f32, z: f32) -> f32 {
        self.interpolate(&self.surface, x, z)
    }

    /// The height of the very triangles of [`INDICES`].
    fn interpolate(&self, heights: &[f32], x: f32, z: f32) -> f32 {
        let [(column, right), (row, down)] = [x, z].map(|metres| {
            let cells = (metres / self.cell).clamp(0.0, CELLS as f32);
            let whole = (cells as u32).min(CELLS - 1);
            (whole, cells - whole as f32)
        });
        let at = |x: u32, y: u32| heights[((row + y) * SIDE + column + x) as usize];
        if right + down <= 1.0 {
            at(0, 0) + (at(1, 0) - at(0, 0)) * right + (at(0, 1) - at(0, 0)) * down
        } else {
            at(1, 1) + (at(0, 1) - at(1, 1)) * (1.0 - right) + (at(1, 0) - at(1, 1)) * (1.0 - down)
        }
    }

    fn positions(&self, heights: &[f32]) -> Vec<[f32; 3]> {
        let position = |(&y, n): (&f32, u32)| [(n % SIDE) as f32 * self.cell, y, (n / SIDE) as f32 * self.cell];
        heights.iter().zip(0..).map(position).collect()
    }

    /// The vertices to draw: the surface's, and then the skirt's hem.
    pub(super) fn vertices(&self) -> Vec<[f32; 3]> {
        let mut vertices = self.positions(&self.surface);
        for n in 0..4 * CELLS {
            let [x, y, z] = vertices[rim(n) as usize];
            vertices.push([x, y - SKIRT_CELLS * self.cell, z]);
        }
        vertices
    }
}

pub(super) struct Chunk {
    pub(super) place: Place,
    pub(super) relief: Relief,
    pub(super) tree: Bvh,
    /// The layers of the texture, one after another. Each is a square of `texture_side`.
    pub(super) texels: Vec<Texel>,
    pub(super) texture_side: u32,
    /// Sorted by model.
    pub(super) props: Vec<(Model, Prop)>,
    /// How many craters the land had.
    pub(super) craters: usize,
    pub(super) sharpness: u32,
}

impl Chunk {
    pub(super) async fn make(land: &Land, reader: &mut Reader, place: Place) -> Result<Self> {
        reader.set_edits(&land.edits)?;
        let samples = Samples::read(reader, place, land.sharpness).await?;
        let relief = Relief::new(&samples, place);
        let texels = splat::paint(land, &samples).await;
        let props = props::place(land, reader, place, &samples, &relief).await?;
        pause().await;
        let without_skirt = &INDICES[..(6 * CELLS * CELLS) as usize];
        let tree = Bvh::new(&Mesh::indexed(&relief.positions(&relief.ground), without_skirt)?);
        Ok(Self {
            place,
            relief,
            tree,
            texels,
            texture_side: samples.side as u32,
            props,
            craters: land.craters.len(),
            sharpness: land.sharpness,
        })
    }
}
