//! Meshes of approximate ground. Two levels of detail disagree along their seam, and a skirt hides the gap.

use super::{Mesh, Patch};
use crate::sheet::Detail;
use crate::{Reader, TerrainError};

/// How far a skirt hangs, in cells of the coarser patch at its edge, at the default height scale or less.
const DEPTH: f32 = 5.0;

impl Mesh {
    /// Hangs a wall from each edge, facing outwards.
    fn add_skirt(&mut self, patch: Patch, height_scale: f32) {
        // The error that it hides grows with the heights.
        let depth = DEPTH * (height_scale / crate::second::HEIGHT_SCALE).max(1.0);
        let [columns, rows] = patch.size.map(|side| side >> patch.lod);
        let pitch = columns + 1;
        // Each edge, in the order of the neighbours: its first vertex, the step to the next, and its cells.
        let edges = [(0, pitch, rows), (columns, pitch, rows), (0, 1, columns), (rows * pitch, 1, columns)];
        for (side, ((first, step, cells), neighbor)) in edges.into_iter().zip(patch.neighbor_lods).enumerate() {
            let drop = depth * (1 << neighbor.max(patch.lod)) as f32;
            // Beside a coarser patch the ground uses only some of its vertices, and so must the skirt.
            let skip = 1 << neighbor.saturating_sub(patch.lod);
            for cell in (0..=cells).step_by(skip as usize) {
                let top = first + cell * step;
                let bottom = self.positions.len() as u32;
                let [x, height, y] = self.positions[top as usize];
                self.positions.push([x, height - drop, y]);
                self.normals.push(self.normals[top as usize]);
                self.biomes.push(self.biomes[top as usize]);
                if patch.weights {
                    self.weights.push(self.weights[top as usize]);
                }
                if cell > 0 {
                    let last_top = top - skip * step;
                    // The west and south edges run one way round the patch, and the other two against it.
                    self.indices.extend(if side == 0 || side == 3 {
                        [last_top, bottom - 1, top, top, bottom - 1, bottom]
                    } else {
                        [last_top, top, bottom - 1, top, bottom, bottom - 1]
                    });
                }
            }
        }
    }
}

impl Reader {
    /// As [`mesh`](Self::mesh), from the samples of [`fill_approximate`](Self::fill_approximate). Use it for every
    /// patch of a streamed world: at the levels 0 and 1 its heights are exact, and it is the quicker there too.
    ///
    /// Patches of one level share their edge vertices. Those of different levels disagree by the error of the coarser,
    /// so the grid of vertices is followed by those of a skirt, which hangs from the four edges and hides the gap.
    ///
    /// Set [`Patch::neighbor_lods`], so that the skirt is long enough.
    ///
    /// ```
    /// use lite_terrain::{Config, Landscape, Mesh, Patch, Terrain};
    ///
    /// let mut reader = Terrain::new(&Config::default().with_model(Landscape::second()))?.reader();
    /// let mut mesh = Mesh::with_capacity([16, 16]);
    /// reader.mesh_approximate(Patch::new([0, 0], [1024, 1024]).with_lod(6).with_water(true), &mut mesh)?;
    /// assert!(mesh.positions.len() > 17 * 17); // the grid, and then the skirt
    /// # Ok::<(), lite_terrain::TerrainError>(())
    /// ```
    ///
    /// # Errors
    /// As `mesh`.
    pub fn mesh_approximate(&mut self, patch: Patch, mesh: &mut Mesh) -> Result<(), TerrainError> {
        self.mesh_in_detail(patch, Detail::Approximate, mesh)?;
        mesh.add_skirt(patch, self.terrain().height_scale());
        Ok(())
    }
}
