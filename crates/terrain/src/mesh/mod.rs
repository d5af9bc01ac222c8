//! Triangles at several levels of detail.

#[cfg(feature = "edition-2")]
mod skirt;
#[cfg(feature = "edition-2")]
mod water;

use alloc::vec::Vec;

use lite_cpu::builders;

#[cfg(feature = "edition-2")]
pub use self::water::WaterMesh;
use crate::error::check_range;
use crate::sheet::Detail;
use crate::{Id, Planes, Reader, Region, TerrainError};

const MAX_LOD: f64 = 16.0;
const MAX_CELLS: f64 = 2048.0;

/// A rectangle of ground to be meshed. Its last vertices are the first of the patches that follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Patch {
    /// The tile of its first vertex.
    pub origin: [i32; 2],
    /// Its width and depth in tiles: at most 2048 cells each.
    pub size: [u32; 2],
    /// A cell is `2^lod` tiles wide: 0, the default, to 16.
    pub lod: u32,
    /// The levels of the patches towards -x, +x, -y and +y. An edge that meets a coarser one uses only its vertices,
    /// counted from this patch's origin, so no crack opens.
    pub neighbor_lods: [u32; 4],
    /// Whether to fill [`Mesh::weights`]. Off by default.
    #[cfg(feature = "edition-2")]
    pub weights: bool,
    /// Whether to fill [`Mesh::water`]. Off by default.
    #[cfg(feature = "edition-2")]
    pub water: bool,
}

impl Patch {
    /// A patch at full detail.
    #[must_use]
    pub const fn new(origin: [i32; 2], size: [u32; 2]) -> Self {
        Self {
            origin,
            size,
            lod: 0,
            neighbor_lods: [0; 4],
            #[cfg(feature = "edition-2")]
            weights: false,
            #[cfg(feature = "edition-2")]
            water: false,
        }
    }

    builders! {
        into:
        with_lod => lod: u32,
        with_neighbor_lods => neighbor_lods: [u32; 4],
    }

    #[cfg(feature = "edition-2")]
    builders! {
        with_weights => weights: bool,
        with_water => water: bool,
    }

    /// The tiles of its vertices, in the order of [`Mesh::positions`].
    ///
    /// # Errors
    /// Fails where [`Reader::mesh`] does.
    pub fn vertices(&self) -> Result<Region, TerrainError> {
        let [west, east, north, south] = self.neighbor_lods;
        // Each side must be whole cells of this patch, and of the neighbours that run along it.
        for (axis, lod) in [(0, self.lod), (1, self.lod), (1, west), (1, east), (0, north), (0, south)] {
            check_range("a level of detail", lod, [0.0, MAX_LOD])?;
            if !self.size[axis].is_multiple_of(1 << lod) {
                return Err(TerrainError::Indivisible { side: self.size[axis], cell: 1 << lod });
            }
        }
        for side in self.size {
            check_range("the number of cells along a patch", side >> self.lod, [1.0, MAX_CELLS])?;
        }
        let region = Region::new(self.origin, self.size.map(|side| (side >> self.lod) + 1)).with_stride(1 << self.lod);
        region.check().map(|()| region)
    }
}

/// Triangles with the second axis up, as glTF has them. Keep one and pass it again: it only allocates to grow.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// A grid of vertices, row by row: x, height times the height scale, and y, in tiles from the patch's origin.
    pub positions: Vec<[f32; 3]>,
    /// A unit normal for each vertex. [`Reader::mesh`] gives those of the tiles at every level of detail, so that
    /// lighting matches across seams. `mesh_approximate` gives those of its own cells, so that distant ground does not
    /// sparkle.
    pub normals: Vec<[f32; 3]>,
    /// The biome at each vertex.
    pub biomes: Vec<Option<Id>>,
    /// Three to a triangle, anticlockwise from above.
    pub indices: Vec<u32>,
    /// The biomes around each vertex, if the patch asks for them.
    #[cfg(feature = "edition-2")]
    pub weights: Vec<crate::Weights>,
    /// The water over it, if the patch asks for that.
    #[cfg(feature = "edition-2")]
    pub water: WaterMesh,
    heights: Vec<f32>,
}

impl Mesh {
    /// An empty mesh that can take a patch of this many cells each way without allocating.
    #[must_use]
    pub fn with_capacity(cells: [u32; 2]) -> Self {
        let [columns, rows] = cells.map(|side| side.min(MAX_CELLS as u32) as usize);
        // With room for a skirt.
        let vertices = (columns + 3) * (rows + 3);
        let indices = 6 * (columns + 2) * (rows + 2);
        Self {
            positions: Vec::with_capacity(vertices),
            normals: Vec::with_capacity(vertices),
            biomes: Vec::with_capacity(vertices),
            indices: Vec::with_capacity(indices),
            #[cfg(feature = "edition-2")]
            weights: Vec::with_capacity(vertices),
            #[cfg(feature = "edition-2")]
            water: WaterMesh::with_capacity(vertices, indices),
            heights: Vec::with_capacity(vertices),
        }
    }

    /// Two triangles a cell. Along a coarser neighbour, the vertices that it lacks slide onto those that it has.
    fn triangulate(&mut self, patch: Patch) {
        let [columns, rows] = patch.size.map(|side| side >> patch.lod);
        // How many of our cells make one of each neighbour's. A finer neighbour adapts to us.
        let [west, east, north, south] = patch.neighbor_lods.map(|lod| 1 << lod.saturating_sub(patch.lod));
        // They slide away from the two corners that the cells' diagonals end in, so no triangle turns over.
        let vertex = |x: u32, y: u32| {
            let slid_x = if y == 0 {
                x - x % north
            } else if y == rows {
                x.next_multiple_of(south)
            } else {
                x
            };
            let slid_y = if x == 0 {
                y - y % west
            } else if x == columns {
                y.next_multiple_of(east)
            } else {
                y
            };
            slid_y * (columns + 1) + slid_x
        };
        self.indices.clear();
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let right = vertex(x + 1, y);
            let below = vertex(x, y + 1);
            for [a, b, c] in [[vertex(x, y), below, right], [right, below, vertex(x + 1, y + 1)]] {
                // Sliding leaves some triangles with no area.
                if a != b && b != c && c != a {
                    self.indices.extend([a, b, c]);
                }
            }
        }
    }
}

impl Reader {
    /// Replaces the contents of `mesh` with a patch of ground.
    ///
    /// Neighbouring patches share their edge vertices and normals bit for bit. Give [`Patch::neighbor_lods`] where
    /// their levels differ, and no crack opens.
    ///
    /// ```
    /// use lite_terrain::{Config, Mesh, Patch, Terrain};
    ///
    /// let mut reader = Terrain::new(&Config::default())?.reader();
    /// let mut mesh = Mesh::with_capacity([32, 32]);
    /// // Cells of 2 tiles, beside a patch to the east whose cells are 8.
    /// reader.mesh(Patch::new([64, 0], [64, 64]).with_lod(1).with_neighbor_lods([1, 3, 1, 1]), &mut mesh)?;
    /// assert_eq!(mesh.positions.len(), 33 * 33);
    /// # Ok::<(), lite_terrain::TerrainError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if a level or the size is out of range, the size is not a multiple of the cells of the patch and its
    /// neighbours, or the patch reaches past the edge of the world. The mesh is then untouched.
    pub fn mesh(&mut self, patch: Patch, mesh: &mut Mesh) -> Result<(), TerrainError> {
        self.mesh_in_detail(patch, Detail::Exact, mesh)
    }

    fn mesh_in_detail(&mut self, patch: Patch, detail: Detail, mesh: &mut Mesh) -> Result<(), TerrainError> {
        // 1. Fill a region with one sample for each vertex.
        let region = patch.vertices()?;
        let count = region.count() as usize;
        mesh.heights.resize(count, 0.0);
        mesh.normals.resize(count, [0.0; 3]);
        mesh.biomes.resize(count, None);
        let planes = Planes::default().with_height(&mut mesh.heights).with_normal(&mut mesh.normals);
        let planes = planes.with_biome(&mut mesh.biomes);
        #[cfg(feature = "edition-2")]
        let planes = {
            mesh.weights.resize(if patch.weights { count } else { 0 }, crate::Weights::default());
            mesh.water.clear();
            mesh.water.levels.resize(if patch.water { count } else { 0 }, 0.0);
            let weights = patch.weights.then_some(&mut mesh.weights[..]);
            Planes { weights, water_level: patch.water.then_some(&mut mesh.water.levels[..]), ..planes }
        };
        match detail {
            Detail::Exact => self.fill(region, planes)?,
            #[cfg(feature = "edition-2")]
            Detail::Approximate => self.fill_approximate(region, planes)?,
        }

        // 2. Place the vertices, from the patch's origin so that an `f32` is precise anywhere in the world.
        let scale = self.terrain.height_scale();
        let columns = region.size[0];
        let along = |index: u32| (index << patch.lod) as f32;
        let position = |(height, n): (&f32, u32)| [along(n % columns), height * scale, along(n / columns)];
        mesh.positions.clear();
        mesh.positions.extend(mesh.heights.iter().zip(0..count as u32).map(position));

        // 3. Join them.
        mesh.triangulate(patch);
        #[cfg(feature = "edition-2")]
        if patch.water {
            mesh.water.cover(&mesh.positions, &mesh.indices, region.size.map(|side| side as usize), scale);
        }
        Ok(())
    }
}
