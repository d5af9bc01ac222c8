//! The surface of the water over a patch.

use alloc::vec::Vec;

/// The sea, lakes and rivers of a patch, in the coordinates of its ground.
///
/// It covers every cell that has a corner in water, so its edge lies under the banks and the ground draws the shore.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WaterMesh {
    /// Only the vertices that its triangles use.
    pub positions: Vec<[f32; 3]>,
    /// How far the ground lies under each, in tiles. It is 0 or less under a bank.
    pub depths: Vec<f32>,
    /// Three to a triangle, anticlockwise from above.
    pub indices: Vec<u32>,
    /// For each vertex of the ground: its water level, and its index here if it has one.
    pub(super) levels: Vec<f32>,
    numbers: Vec<Option<u32>>,
}

impl WaterMesh {
    pub(super) fn with_capacity(vertices: usize, indices: usize) -> Self {
        Self {
            positions: Vec::with_capacity(vertices),
            depths: Vec::with_capacity(vertices),
            indices: Vec::with_capacity(indices),
            levels: Vec::with_capacity(vertices),
            numbers: Vec::with_capacity(vertices),
        }
    }

    pub(super) fn clear(&mut self) {
        self.positions.clear();
        self.depths.clear();
        self.indices.clear();
    }

    /// Covers the triangles of the ground that touch water. `levels` must be filled.
    pub(super) fn cover(&mut self, ground: &[[f32; 3]], triangles: &[u32], size: [usize; 2], height_scale: f32) {
        let Self { positions, depths, indices, levels, numbers } = self;
        let wet_level = |n: usize| Some(levels[n] * height_scale).filter(|&level| level > ground[n][1]);
        numbers.clear();
        numbers.resize(ground.len(), None);
        for triangle in triangles.as_chunks::<3>().0 {
            if !triangle.iter().any(|&n| wet_level(n as usize).is_some()) {
                continue;
            }
            for n in triangle.map(|n| n as usize) {
                indices.push(*numbers[n].get_or_insert_with(|| {
                    let [x, height, y] = ground[n];
                    let level = wet_level(n).or_else(|| level_beside(n, size, wet_level)).unwrap_or(height);
                    // Water that falls past a dry vertex must not hang over it.
                    let level = if wet_level(n).is_some() { level } else { level.min(height) };
                    positions.push([x, level, y]);
                    depths.push(level - height);
                    positions.len() as u32 - 1
                }));
            }
        }
    }
}

/// The highest water around a dry vertex.
fn level_beside(n: usize, [columns, rows]: [usize; 2], wet_level: impl Fn(usize) -> Option<f32>) -> Option<f32> {
    let [x, y] = [n % columns, n / columns];
    let around = (y.saturating_sub(1)..rows.min(y + 2))
        .flat_map(|row| (x.saturating_sub(1)..columns.min(x + 2)).map(move |column| [column, row]));
    let highest = |places: &mut dyn Iterator<Item = [usize; 2]>| {
        places.filter_map(|[column, row]| wet_level(row * columns + column)).reduce(f32::max)
    };
    // The next patch sees only the vertices on the edge that they share, so those come first.
    let shares_edge = |&[column, row]: &[usize; 2]| {
        (column == x && (x == 0 || x == columns - 1)) || (row == y && (y == 0 || y == rows - 1))
    };
    highest(&mut around.clone().filter(shares_edge)).or_else(|| highest(&mut { around }))
}
