//! A borrowed triangle mesh, and why one may be refused.

use core::fmt;

use crate::shape::{Triangle, is_in_range};

/// A checked view of a triangle mesh that the caller owns. Triangles are numbered from 0 in the order given.
///
/// ```
/// use lite_geom::Mesh;
///
/// let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, 0.0]];
/// assert_eq!(Mesh::indexed(&corners, &[0, 1, 2, 0, 2, 3])?.triangle_count(), 2);
/// assert!(Mesh::indexed(&corners, &[0, 1, 4]).is_err()); // there is no vertex 4
/// # Ok::<(), lite_geom::MeshError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a> {
    positions: &'a [[f32; 3]],
    indices: Option<&'a [[u32; 3]]>,
}

impl<'a> Mesh<'a> {
    /// The most triangles that a mesh or a tree may have.
    pub const MAX_TRIANGLES: usize = 1 << 27;

    /// A mesh in which every three indices make a triangle.
    ///
    /// # Errors
    /// Fails if the indices do not make whole triangles or make too many, or an index or a vertex is out of range.
    pub fn indexed(positions: &'a [[f32; 3]], indices: &'a [u32]) -> Result<Self, MeshError> {
        check_corner_count(indices.len())?;
        check_positions(positions)?;
        if let Some(place) = indices.iter().position(|&index| index as usize >= positions.len()) {
            return Err(MeshError::Index { triangle: place / 3, index: indices[place], vertices: positions.len() });
        }
        Ok(Self { positions, indices: Some(indices.as_chunks().0) })
    }

    /// A mesh in which every three positions make a triangle.
    ///
    /// # Errors
    /// Fails if the positions do not make whole triangles or make too many, or a vertex is out of range.
    pub fn unindexed(positions: &'a [[f32; 3]]) -> Result<Self, MeshError> {
        check_corner_count(positions.len())?;
        check_positions(positions)?;
        Ok(Self { positions, indices: None })
    }

    /// The vertices.
    #[must_use]
    pub const fn positions(&self) -> &'a [[f32; 3]] {
        self.positions
    }

    /// The number of triangles.
    #[must_use]
    pub fn triangle_count(&self) -> usize {
        self.indices.map_or(self.positions.len() / 3, <[_]>::len)
    }

    /// The triangles, in order.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = Triangle> + use<'a> {
        let mesh = *self;
        (0..self.triangle_count()).map(move |index| mesh.triangle(index))
    }

    #[inline]
    pub(crate) fn vertices_of(&self, triangle: usize) -> [usize; 3] {
        match self.indices {
            Some(indices) => indices[triangle].map(|index| index as usize),
            None => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2],
        }
    }

    #[inline]
    pub(crate) fn triangle(&self, index: usize) -> Triangle {
        let [a, b, c] = self.vertices_of(index);
        Triangle([self.positions[a], self.positions[b], self.positions[c]])
    }
}

pub(crate) fn check_triangle_count(triangles: usize) -> Result<(), MeshError> {
    if triangles > Mesh::MAX_TRIANGLES { Err(MeshError::TooManyTriangles { triangles }) } else { Ok(()) }
}

fn check_corner_count(corners: usize) -> Result<(), MeshError> {
    if !corners.is_multiple_of(3) {
        return Err(MeshError::PartialTriangle { corners });
    }
    check_triangle_count(corners / 3)
}

fn check_positions(positions: &[[f32; 3]]) -> Result<(), MeshError> {
    match positions.iter().position(|position| !is_in_range(position)) {
        Some(vertex) => Err(MeshError::Vertex { vertex }),
        None => Ok(()),
    }
}

/// Why a mesh was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MeshError {
    /// A vertex has a coordinate that is NaN or beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    Vertex {
        /// Its place among the positions.
        vertex: usize,
    },
    /// A triangle names a vertex that does not exist.
    Index {
        /// The triangle.
        triangle: usize,
        /// The index that it holds.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// The indices, or the positions of a mesh without any, are not a multiple of three.
    PartialTriangle {
        /// How many there are.
        corners: usize,
    },
    /// There are more than [`Mesh::MAX_TRIANGLES`].
    TooManyTriangles {
        /// How many there are.
        triangles: usize,
    },
    /// A refit was given another number of triangles than the tree holds.
    TriangleCount {
        /// How many the tree holds.
        needed: usize,
        /// How many the mesh has.
        got: usize,
    },
}

impl fmt::Display for MeshError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Vertex { vertex } => write!(f, "vertex {vertex} is NaN or beyond ±1e8; repair or remove it"),
            Self::Index { triangle, index, vertices } => {
                write!(f, "triangle {triangle} names vertex {index}; keep indices below the vertex count, {vertices}")
            }
            Self::PartialTriangle { corners } => {
                write!(f, "{corners} corners do not make whole triangles; give a multiple of three")
            }
            Self::TooManyTriangles { triangles } => {
                write!(f, "{triangles} triangles are too many; split them into parts of {}", Mesh::MAX_TRIANGLES)
            }
            Self::TriangleCount { needed, got } => {
                write!(f, "the mesh has {got} triangles and the tree {needed}; build a new tree instead of refitting")
            }
        }
    }
}

impl core::error::Error for MeshError {}
