//! A scene's queries of spheres, capsules, boxes and meshes.

use core::ops::ControlFlow;

use super::{InstanceId, SceneQuery};
use crate::bvh::{Bvh, ClosestPair, Contact, Push, SweepHit};
use crate::query;
use crate::shape::{Capsule, Obb, ShapeError, Sphere};
use crate::transform::{Placement, Transform};

impl SceneQuery<'_> {
    /// The sphere's deepest contact; see [`Bvh::sphere_contact`].
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Scene, Sphere, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let ball = Sphere::new([0.0, -0.25, 0.0], 1.0)?;
    /// assert_eq!(scene.query().sphere_contact(&ball).map(|(id, contact)| (id, contact.depth)), Some((floor, 0.25)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn sphere_contact(&self, sphere: &Sphere) -> Option<(InstanceId, Contact)> {
        self.capsule_contact(&Capsule::from(*sphere))
    }

    /// The capsule's deepest contact; see [`Bvh::capsule_contact`].
    ///
    /// ```
    /// # use lite_geom::{Bvh, Capsule, Mesh, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let sunk = Capsule::new([0.0, -0.75, 0.0], [0.0, 0.25, 0.0], 0.5)?;
    /// assert_eq!(scene.query().capsule_contact(&sunk).map(|(id, contact)| (id, contact.depth)), Some((floor, 0.25)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn capsule_contact(&self, capsule: &Capsule) -> Option<(InstanceId, Contact)> {
        query::capsule_contact(self, capsule)
    }

    /// Calls `visit` once for each triangle that overlaps the sphere.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Scene, Sphere, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let mut touched = Vec::new();
    /// scene.query().sphere_contacts(&Sphere::new([0.0; 3], 2.0)?, |id, _| touched.push(id));
    /// assert_eq!(touched, [floor]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sphere_contacts(&self, sphere: &Sphere, visit: impl FnMut(InstanceId, Contact)) {
        self.capsule_contacts(&Capsule::from(*sphere), visit);
    }

    /// Calls `visit` once for each triangle that overlaps the capsule.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Capsule, Mesh, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let sunk = Capsule::new([0.0, -0.75, 0.0], [0.0, 0.25, 0.0], 0.5)?;
    /// scene.query().capsule_contacts(&sunk, |id, contact| assert_eq!((id, contact.depth), (floor, 0.25)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn capsule_contacts(&self, capsule: &Capsule, visit: impl FnMut(InstanceId, Contact)) {
        query::capsule_contacts(self, capsule, visit);
    }

    /// The move that frees the sphere from every instance; see [`Bvh::capsule_push`].
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Scene, Sphere, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let ball = Sphere::new([0.0, -0.25, 0.0], 1.0)?;
    /// assert_eq!(scene.query().sphere_push(&ball).unwrap().offset(), [0.0, 0.25, 0.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn sphere_push(&self, sphere: &Sphere) -> Option<Push> {
        self.capsule_push(&Capsule::from(*sphere))
    }

    /// The move that frees the capsule from every instance; see [`Bvh::capsule_push`].
    ///
    /// ```
    /// # use lite_geom::{Bvh, Capsule, Mesh, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let sunk = Capsule::new([0.0, -0.75, 0.0], [0.0, 0.25, 0.0], 0.5)?;
    /// assert_eq!(scene.query().capsule_push(&sunk).unwrap().offset(), [0.0, 0.25, 0.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn capsule_push(&self, capsule: &Capsule) -> Option<Push> {
        query::capsule_push(self, capsule)
    }

    /// The first touch of a sphere that moves by `motion`; see [`Bvh::sweep_capsule`].
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Scene, Sphere, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let (id, hit) = scene.query().sweep_sphere(&Sphere::new([0.0; 3], 0.5)?, [0.0, -2.0, 0.0])?.unwrap();
    /// assert_eq!((id, hit.fraction), (floor, 0.25));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the motion is out of range.
    pub fn sweep_sphere(
        &self,
        sphere: &Sphere,
        motion: [f32; 3],
    ) -> Result<Option<(InstanceId, SweepHit)>, ShapeError> {
        self.sweep_capsule(&Capsule::from(*sphere), motion)
    }

    /// The first touch of a capsule that moves by `motion`; see [`Bvh::sweep_capsule`].
    ///
    /// ```
    /// # use lite_geom::{Bvh, Capsule, Mesh, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let above = Capsule::new([0.0; 3], [0.0, 1.0, 0.0], 0.5)?;
    /// assert_eq!(scene.query().sweep_capsule(&above, [0.0, -2.0, 0.0])?.unwrap().1.fraction, 0.25);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the motion is out of range.
    pub fn sweep_capsule(
        &self,
        capsule: &Capsule,
        motion: [f32; 3],
    ) -> Result<Option<(InstanceId, SweepHit)>, ShapeError> {
        query::sweep_capsule(self, capsule, motion)
    }

    /// Whether any triangle meets or touches the solid box.
    ///
    /// ```
    /// # use lite_geom::{Aabb, Bvh, Mesh, Obb, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let zone = Obb::from_aabb(&Aabb::new([-2.0; 3], [2.0; 3])?)?;
    /// assert!(scene.query().intersects_obb(&zone));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn intersects_obb(&self, obb: &Obb) -> bool {
        query::intersects_obb(self, obb)
    }

    /// Calls `visit` once with the instance and the number of each triangle that meets or touches the solid box.
    ///
    /// ```
    /// # use lite_geom::{Aabb, Bvh, Mesh, Obb, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let zone = Obb::from_aabb(&Aabb::new([-2.0; 3], [2.0; 3])?)?;
    /// scene.query().obb_triangles(&zone, |id, triangle| assert_eq!((id, triangle), (floor, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn obb_triangles(&self, obb: &Obb, visit: impl FnMut(InstanceId, u32)) {
        query::obb_triangles(self, obb, visit);
    }

    /// The first touch of a box that moves by `motion`; see [`Bvh::sweep_obb`].
    ///
    /// ```
    /// # use lite_geom::{Aabb, Bvh, Mesh, Obb, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let parcel = Obb::from_aabb(&Aabb::new([0.0; 3], [1.0; 3])?)?;
    /// assert_eq!(scene.query().sweep_obb(&parcel, [0.0, -4.0, 0.0])?.unwrap().1.fraction, 0.25);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the motion is out of range.
    pub fn sweep_obb(&self, obb: &Obb, motion: [f32; 3]) -> Result<Option<(InstanceId, SweepHit)>, ShapeError> {
        query::sweep_obb(self, obb, motion)
    }

    /// Whether any triangle meets one of `other`, which `transform` places in the world; see [`Bvh::intersects_mesh`].
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let blade = Bvh::new(&Mesh::unindexed(&[[0.0, -2.0, 0.0], [-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]])?);
    /// assert!(scene.query().intersects_mesh(&blade, Transform::IDENTITY)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the transform is faulty, or carries the mesh out of range.
    pub fn intersects_mesh(&self, other: &Bvh, transform: Transform) -> Result<bool, ShapeError> {
        let placement = self.place(other, &transform)?;
        Ok(query::visit_crossings(self, other.root(), &placement, &mut |_, _| ControlFlow::Break(())).is_break())
    }

    /// Calls `visit` once for each pair of triangles that meet, with the instance, the number of its triangle, and the
    /// number of the other's.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let blade = Bvh::new(&Mesh::unindexed(&[[0.0, -2.0, 0.0], [-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]])?);
    /// scene.query().mesh_triangles(&blade, Transform::IDENTITY, |id, _, _| assert_eq!(id, floor))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the transform is faulty, or carries the mesh out of range.
    pub fn mesh_triangles(
        &self,
        other: &Bvh,
        transform: Transform,
        mut visit: impl FnMut(InstanceId, u32, u32),
    ) -> Result<(), ShapeError> {
        _ = query::visit_crossings(self, other.root(), &self.place(other, &transform)?, &mut |ours, theirs| {
            visit(ours.part, ours.triangle, theirs);
            ControlFlow::Continue(())
        });
        Ok(())
    }

    /// The nearest points of the scene and of `other`, within `max_distance`; see [`Bvh::closest_to_mesh`].
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let blade = Bvh::new(&Mesh::unindexed(&[[0.0, -2.0, 0.0], [-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]])?);
    /// let (id, pair) = scene.query().closest_to_mesh(&blade, Transform::at([0.0, 4.0, 0.0]), 10.0)?.unwrap();
    /// assert_eq!((id, pair.distance), (floor, 3.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the transform is faulty or carries the mesh out of range, or the distance is negative or NaN.
    pub fn closest_to_mesh(
        &self,
        other: &Bvh,
        transform: Transform,
        max_distance: f32,
    ) -> Result<Option<(InstanceId, ClosestPair)>, ShapeError> {
        query::closest_to_mesh(self, other, &self.place(other, &transform)?, max_distance)
    }

    fn place(&self, other: &Bvh, transform: &Transform) -> Result<Placement, ShapeError> {
        Ok(Placement::new(transform, &other.bounds())?.0.seen_from(self.origin))
    }
}
