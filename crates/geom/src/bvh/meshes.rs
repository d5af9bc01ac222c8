//! One mesh against another.

use core::ops::ControlFlow;

use super::Bvh;
use crate::query;
use crate::shape::ShapeError;
use crate::transform::{Placement, Transform};

/// The nearest points of two meshes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestPair {
    /// How far apart they are: 0 if the surfaces meet.
    pub distance: f32,
    /// The point on the mesh or the scene that was asked.
    pub point: [f32; 3],
    /// The number of the triangle that it lies on.
    pub triangle: u32,
    /// The point on the other mesh, in the same space as `point`.
    pub other_point: [f32; 3],
    /// The number of the other mesh's triangle.
    pub other_triangle: u32,
}

impl Bvh {
    /// Whether any triangle meets or touches one of `other`, which `transform` places in this mesh's space.
    ///
    /// A mesh that is wholly inside the other meets nothing; ask [`contains_point`](Self::contains_point) about one of
    /// its vertices. It is quickest if `other` is the smaller mesh.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Transform};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let blade = Bvh::new(&Mesh::unindexed(&[[0.0, -1.0, 0.0], [-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]])?);
    /// assert!(floor.intersects_mesh(&blade, Transform::at([0.0, 0.5, 0.0]))?);
    /// assert!(!floor.intersects_mesh(&blade, Transform::at([0.0, 1.5, 0.0]))?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the transform is faulty, or carries the mesh out of range.
    pub fn intersects_mesh(&self, other: &Self, transform: Transform) -> Result<bool, ShapeError> {
        let (placement, _) = Placement::new(&transform, &other.bounds)?;
        Ok(query::visit_crossings(self, other.root(), &placement, &mut |_, _| ControlFlow::Break(())).is_break())
    }

    /// Calls `visit` once for each pair of triangles that [meet](Self::intersects_mesh), with the number of ours and
    /// then the number of the other's.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Transform};
    /// let storey = |y| [[-9.0, y, -9.0], [0.0, y, 9.0], [9.0, y, -9.0]];
    /// let tower = Bvh::new(&Mesh::unindexed([0.0, 3.0, 6.0].map(storey).as_flattened())?);
    /// let blade = Bvh::new(&Mesh::unindexed(&[[0.0, -1.0, 0.0], [-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]])?);
    /// let mut pairs = Vec::new();
    /// tower.mesh_triangles(&blade, Transform::at([0.0, 6.0, 0.0]), |ours, theirs| pairs.push([ours, theirs]))?;
    /// assert_eq!(pairs, [[2, 0]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the transform is faulty, or carries the mesh out of range.
    pub fn mesh_triangles(
        &self,
        other: &Self,
        transform: Transform,
        mut visit: impl FnMut(u32, u32),
    ) -> Result<(), ShapeError> {
        let (placement, _) = Placement::new(&transform, &other.bounds)?;
        _ = query::visit_crossings(self, other.root(), &placement, &mut |ours, theirs| {
            visit(ours.triangle, theirs);
            ControlFlow::Continue(())
        });
        Ok(())
    }

    /// The nearest points of this mesh and of `other`, placed by `transform`, if they are within `max_distance`, which
    /// may be infinite.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Transform};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let blade = Bvh::new(&Mesh::unindexed(&[[0.0, -1.0, 0.0], [-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]])?);
    /// let pair = floor.closest_to_mesh(&blade, Transform::at([2.0, 1.5, 0.0]), f32::INFINITY)?.unwrap();
    /// assert_eq!((pair.distance, pair.point, pair.other_point), (0.5, [2.0, 0.0, 0.0], [2.0, 0.5, 0.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the transform is faulty or carries the mesh out of range, or the distance is negative or NaN.
    pub fn closest_to_mesh(
        &self,
        other: &Self,
        transform: Transform,
        max_distance: f32,
    ) -> Result<Option<ClosestPair>, ShapeError> {
        let (placement, _) = Placement::new(&transform, &other.bounds)?;
        Ok(query::closest_to_mesh(self, other, &placement, max_distance)?.map(query::alone))
    }
}
