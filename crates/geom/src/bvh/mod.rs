//! A bounding-volume tree with eight boxes to a node and eight triangles to a leaf.
//!
//! Vector code in `f32` only rules triangles out, with a margin for its rounding; `separation` answers for the rest in
//! `f64`. Only `raycast` and `intersects_ray` are answered in `f32`.

mod along;
mod block;
mod box_tree;
mod build;
mod bytes;
mod contact;
mod lanes;
mod layout;
mod meshes;
mod nearby;
mod node;
mod ray;
mod sweep;
mod traverse;
mod triangle_list;

use alloc::vec::Vec;
use core::fmt;

pub(crate) use along::RootAddress;
pub(crate) use box_tree::BoxTree;
pub use bytes::BvhBytesError;
pub use contact::{ClosestPoint, Contact, Push};
use layout::{Child, Leaf, LeafPlanes, Node};
pub use meshes::ClosestPair;
pub(crate) use nearby::Visitor;
pub use node::BvhNode;
pub use ray::RayHit;
pub use sweep::SweepHit;
pub(crate) use triangle_list::push_in_order;

use crate::mesh::{Mesh, MeshError};
use crate::shape::Aabb;
use crate::vector::Vec3;

/// A triangle mesh made ready for rays, contacts and sweeps. No query allocates.
///
/// Triangles have two sides and no thickness: a shape that is wholly inside a closed mesh touches nothing.
/// Where triangles tie, the one with the lowest number is reported.
///
/// ```
/// use lite_geom::{Bvh, Mesh, Ray};
///
/// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
/// assert!(floor.intersects_ray(&Ray::new([0.0, 2.0, 0.0], [0.0, -1.0, 0.0])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Queries take `&self`, so threads can share a tree. A shape that is more than halfway through a face is pushed out of
/// its back, so move fast things with [sweeps](Self::sweep_capsule).
///
/// A triangle without area is a line or a point to contacts and sweeps. A ray meets it only within rounding, where it
/// may be all that closes a crack.
///
/// # Precision
/// [`raycast`](Self::raycast) and [`intersects_ray`](Self::intersects_ray) work in `f32`. Their distance is good to a
/// few roundings of the distance to the triangle's furthest corner, and a triangle that looks thin from the ray adds up
/// to about 1e-4 of its length. Every other query works in `f64`, and rounds once.
#[derive(Clone)]
pub struct Bvh {
    /// The root is first, and every node comes before its children.
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    /// One for each leaf, kept apart so that rays do not load them.
    planes: Vec<LeafPlanes>,
    triangle_count: usize,
    bounds: Aabb,
    /// The largest coordinate, to which rounding errors are proportional.
    magnitude: f32,
}

impl Bvh {
    /// Builds the tree, which keeps its own copy of the triangles.
    #[must_use]
    pub fn new(mesh: &Mesh<'_>) -> Self {
        let (nodes, leaves, planes) = build::build(mesh);
        let triangle_count = mesh.triangle_count();
        let mut bvh = Self { nodes, leaves, planes, triangle_count, bounds: Aabb::EMPTY, magnitude: 0.0 };
        bvh.fit(mesh);
        bvh
    }

    /// Follows a mesh whose vertices have moved, without allocating.
    ///
    /// Answers stay exact. Queries slow down if triangles that were neighbours drift apart; build anew then.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh};
    /// let corners = [[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]];
    /// let mut floor = Bvh::new(&Mesh::unindexed(&corners)?);
    /// floor.refit(&Mesh::unindexed(&corners.map(|[x, y, z]| [x, y + 2.0, z]))?)?;
    /// assert_eq!(floor.closest_point([0.0, 5.0, 0.0], f32::INFINITY)?.unwrap().distance, 3.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the number of triangles has changed. The tree is then untouched.
    pub fn refit(&mut self, mesh: &Mesh<'_>) -> Result<(), MeshError> {
        if mesh.triangle_count() != self.triangle_count {
            return Err(MeshError::TriangleCount { needed: self.triangle_count, got: mesh.triangle_count() });
        }
        self.fit(mesh);
        Ok(())
    }

    /// The number of triangles.
    #[must_use]
    pub const fn triangle_count(&self) -> usize {
        self.triangle_count
    }

    /// The box round every triangle.
    #[must_use]
    pub const fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Fills in all that depends on where the vertices are.
    fn fit(&mut self, mesh: &Mesh<'_>) {
        // 1. The leaves' corners and normals.
        fearless_simd::dispatch!(lite_cpu::level(), simd => {
            for (leaf, planes) in self.leaves.iter_mut().zip(&mut self.planes) {
                leaf.fill(|number| mesh.triangle(number));
                planes.fill(simd, leaf);
            }
        });

        // 2. The boxes. Children come after their parents, so going backwards finds theirs ready.
        for index in (0..self.nodes.len()).rev() {
            for (slot, child) in self.nodes[index].children.into_iter().enumerate() {
                let bounds = match child {
                    Child::NONE => continue,
                    leaf if leaf.is_leaf() => self.leaves[leaf.index()].bounds(),
                    node => self.nodes[node.index()].bounds(),
                };
                self.nodes[index].set_bounds(slot, &bounds);
            }
        }

        // 3. The whole. An empty root has only its placeholder boxes.
        if self.triangle_count > 0 {
            self.bounds = self.nodes[0].bounds();
            self.magnitude =
                Vec3::from(self.bounds.min).abs().max(Vec3::from(self.bounds.max).abs()).magnitude() as f32;
        }
    }
}

impl fmt::Debug for Bvh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bvh").field("triangles", &self.triangle_count).field("bounds", &self.bounds).finish()
    }
}
