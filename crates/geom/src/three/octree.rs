//! The octree's options, and adding triangles to it.

use alloc::vec::Vec;
use core::fmt;

use super::octree_build::Tree;
use crate::hierarchy::{SceneError, SceneNode, world_triangles};
use crate::mesh::{Mesh, MeshError, check_triangle_count};
use crate::shape::{Aabb, Triangle};

/// How an [`Octree`] is cut, and what it reads from a hierarchy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OctreeOptions {
    /// A box with more triangles is cut in eight. The default is 8.
    pub triangles_per_leaf: u32,
    /// The deepest box that may be cut, the root being at 0. The default is 16; values above 32 act as 32.
    pub max_level: u32,
    /// One bit for each layer that [`Octree::add_graph_node`] reads. The default is layer 0.
    pub layers: u32,
    /// The most entries that the leaves may hold in all. Cutting stops at the last level that keeps within it, but
    /// the root is always cut.
    ///
    /// `None`, the default, allows 262,144 and 128 for each triangle. Only piles of triangles that no cut can part
    /// need more, and for those three.js runs out of memory.
    pub max_entries: Option<u32>,
}

impl Default for OctreeOptions {
    fn default() -> Self {
        Self { triangles_per_leaf: 8, max_level: 16, layers: 1, max_entries: None }
    }
}

impl OctreeOptions {
    /// Sets [`triangles_per_leaf`](Self::triangles_per_leaf).
    #[must_use]
    pub const fn with_triangles_per_leaf(self, triangles_per_leaf: u32) -> Self {
        Self { triangles_per_leaf, ..self }
    }

    /// Sets [`max_level`](Self::max_level).
    #[must_use]
    pub const fn with_max_level(self, max_level: u32) -> Self {
        Self { max_level, ..self }
    }

    /// Sets [`layers`](Self::layers).
    #[must_use]
    pub const fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets [`max_entries`](Self::max_entries).
    #[must_use]
    pub const fn with_max_entries(self, max_entries: u32) -> Self {
        Self { max_entries: Some(max_entries), ..self }
    }
}

/// three.js's `Octree`: triangles sorted into nested boxes, visited in its order and giving its pushes.
///
/// Triangles are numbered from 0 as they are added. Queries see those of the last [`build`](Self::build), and none
/// allocates.
#[derive(Clone, Default)]
pub struct Octree {
    options: OctreeOptions,
    pub(super) triangles: Vec<Triangle>,
    pub(super) tree: Tree,
}

impl Octree {
    /// An empty tree.
    #[must_use]
    pub fn new(options: OctreeOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// The built tree of a mesh.
    #[must_use]
    pub fn from_mesh(mesh: &Mesh<'_>, options: OctreeOptions) -> Self {
        let mut octree = Self { triangles: mesh.triangles().collect(), ..Self::new(options) };
        octree.build();
        octree
    }

    /// The built tree of the meshes at and below `node`, in world space.
    ///
    /// # Errors
    /// Fails as [`world_triangles`] does.
    pub fn from_graph_node(node: &impl SceneNode, options: OctreeOptions) -> Result<Self, SceneError> {
        let mut octree = Self::new(options);
        octree.add_graph_node(node)?;
        octree.build();
        Ok(octree)
    }

    /// Adds a triangle for the next [`build`](Self::build).
    ///
    /// # Errors
    /// Fails if the tree has [`Mesh::MAX_TRIANGLES`] already.
    pub fn add_triangle(&mut self, triangle: Triangle) -> Result<(), MeshError> {
        check_triangle_count(self.triangles.len() + 1)?;
        self.triangles.push(triangle);
        Ok(())
    }

    /// Adds the meshes at and below `node` that are on the tree's layers, for the next [`build`](Self::build).
    ///
    /// # Errors
    /// Fails as [`world_triangles`] does. Nothing is then added.
    pub fn add_graph_node(&mut self, node: &impl SceneNode) -> Result<(), SceneError> {
        let corners = world_triangles(node, self.options.layers)?;
        let total = self.triangles.len() + corners.len() / 3;
        check_triangle_count(total).map_err(|error| SceneError::Mesh { node: 0, error })?;
        self.triangles.extend(corners.as_chunks().0.iter().copied().map(Triangle));
        Ok(())
    }

    /// Cuts the boxes anew for every triangle added so far.
    pub fn build(&mut self) {
        self.tree = Tree::new(&self.triangles, &self.options);
    }

    /// Removes every triangle and box. The options stay.
    pub fn clear(&mut self) {
        *self = Self::new(self.options);
    }

    /// The options.
    #[must_use]
    pub const fn options(&self) -> OctreeOptions {
        self.options
    }

    /// The triangles, by number.
    #[must_use]
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// The root's box: the triangles' bounds with 0.01 taken off the minimum.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        self.tree.bounds.unwrap_or(Aabb::EMPTY)
    }

    /// Whether [`OctreeOptions::max_entries`] stopped the cutting, so that the order may differ from three.js's.
    #[must_use]
    pub const fn is_truncated(&self) -> bool {
        self.tree.is_truncated
    }

    /// Calls `visit` with the depth and the triangles of each leaf, in the order of a query.
    pub fn for_each_leaf(&self, mut visit: impl FnMut(u32, &[u32])) {
        self.tree.walk(
            |_| u8::MAX,
            |depth, leaf| {
                visit(depth, &self.tree.entries[leaf]);
                true
            },
        );
    }
}

impl fmt::Debug for Octree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Octree").field("options", &self.options).field("triangles", &self.triangles.len()).finish()
    }
}
