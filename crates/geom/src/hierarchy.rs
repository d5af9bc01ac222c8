//! Flattening a hierarchy of transformed meshes into triangles.

use alloc::vec::Vec;
use core::fmt;

use crate::mesh::{Mesh, MeshError, check_triangle_count};
use crate::shape::{Affine, is_in_range};
use crate::vector::Vec3;

/// Bounds the recursion, which a cycle would otherwise keep going.
const MAX_DEPTH: usize = 256;

/// A cheap handle, such as a reference or an index, to one node in a hierarchy of transformed meshes.
///
/// Matrices are four columns, as in glTF and three.js.
pub trait SceneNode: Sized {
    /// The transform from this node's space to its parent's.
    fn local_transform(&self) -> [[f32; 4]; 4];

    /// The meshes of this node alone.
    fn meshes(&self) -> impl Iterator<Item = Result<Mesh<'_>, MeshError>>;

    /// The nodes directly below this one.
    fn children(&self) -> impl Iterator<Item = Self>;

    /// One bit for each layer that this node's meshes are on: by default layer 0. Children do not inherit it.
    fn layers(&self) -> u32 {
        1
    }

    /// The transform from the parent's space to the world: by default none. It is asked only of the starting node.
    fn parent_world_transform(&self) -> [[f32; 4]; 4] {
        [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]]
    }
}

/// The meshes at and below `node` that share a bit with `layers`, in world space, ready for [`Mesh::unindexed`].
///
/// A node's meshes come before its children's. As in three.js, a mirroring transform turns the triangles' fronts
/// inward.
///
/// # Errors
/// Fails if a matrix is not affine, a mesh is refused, or the nodes nest more than 256 deep.
pub fn world_triangles(node: &impl SceneNode, layers: u32) -> Result<Vec<[f32; 3]>, SceneError> {
    let parent = Affine::new(&node.parent_world_transform()).map_err(|_| SceneError::Transform { node: 0 })?;
    let mut walk = Walk { layers, visited: 0, corners: Vec::new() };
    walk.visit(node, &parent, 0)?;
    Ok(walk.corners)
}

struct Walk {
    layers: u32,
    visited: usize,
    corners: Vec<[f32; 3]>,
}

impl Walk {
    fn visit(&mut self, handle: &impl SceneNode, parent: &Affine, depth: usize) -> Result<(), SceneError> {
        let node = self.visited;
        self.visited += 1;
        if depth >= MAX_DEPTH {
            return Err(SceneError::TooDeep { node });
        }
        let world = parent.after(&Affine::new(&handle.local_transform()).map_err(|_| SceneError::Transform { node })?);
        if (handle.layers() & self.layers) != 0 {
            for mesh in handle.meshes() {
                mesh.and_then(|mesh| self.add(&mesh, &world)).map_err(|error| SceneError::Mesh { node, error })?;
            }
        }
        // Layers are not inherited, so the children of a hidden node are still visited.
        handle.children().try_for_each(|child| self.visit(&child, &world, depth + 1))
    }

    fn add(&mut self, mesh: &Mesh<'_>, world: &Affine) -> Result<(), MeshError> {
        check_triangle_count(self.corners.len() / 3 + mesh.triangle_count())?;
        for vertex in (0..mesh.triangle_count()).flat_map(|triangle| mesh.vertices_of(triangle)) {
            let corner = world.point(Vec3::from(mesh.positions()[vertex])).narrow();
            // The mesh was checked in its own space, but a transform can carry it out of range.
            if !is_in_range(&corner) {
                return Err(MeshError::Vertex { vertex });
            }
            self.corners.push(corner);
        }
        Ok(())
    }
}

/// Why a hierarchy was refused. Nodes are numbered depth first, from 0 at the starting node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneError {
    /// A matrix is not finite, or its last row is not 0, 0, 0, 1.
    Transform {
        /// The node that has it.
        node: usize,
    },
    /// A mesh is faulty, or out of range once it is in world space.
    Mesh {
        /// The node that has it.
        node: usize,
        /// The fault.
        error: MeshError,
    },
    /// The nodes nest more than 256 deep.
    TooDeep {
        /// The first node past the limit.
        node: usize,
    },
}

impl fmt::Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Transform { node } => write!(f, "node {node}: {}", crate::ShapeError::Matrix),
            Self::Mesh { node, error } => write!(f, "node {node}: {error}"),
            Self::TooDeep { node } => {
                write!(f, "node {node} is nested over {MAX_DEPTH} deep; remove the cycle or flatten the hierarchy")
            }
        }
    }
}

impl core::error::Error for SceneError {}
