//! What a query sees of a scene, and the queries of rays and points.

use core::fmt;

use super::{InstanceId, Scene};
#[cfg(doc)]
use crate::bvh::Bvh;
use crate::bvh::{ClosestPoint, RayHit};
use crate::query;
use crate::shape::{Aabb, Ray, ShapeError, check_position};
use crate::vector::Vec3;

/// A [`Scene`] as queries see it: from an origin, on some layers, through a filter. It costs nothing to make.
///
/// It has every query of a [`Bvh`], and each answer names its instance. Points in `f32` are measured from the
/// [origin](Self::with_origin), and positions in `f64` are always the world's. Where triangles tie, the instance with
/// the lowest index wins, and then the lowest triangle. No query allocates.
///
/// Instances that the layers or the filter hide are still skipped one by one. So an unlimited search for a rare layer
/// is slow: give that layer a scene of its own.
#[derive(Clone, Copy)]
pub struct SceneQuery<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) origin: Vec3,
    pub(super) layers: u32,
    pub(crate) filter: Option<&'a dyn Fn(InstanceId) -> bool>,
}

impl Scene {
    /// Starts a query that sees every layer, from the world's origin.
    #[must_use]
    pub fn query(&self) -> SceneQuery<'_> {
        SceneQuery { scene: self, origin: Vec3::ZERO, layers: u32::MAX, filter: None }
    }
}

impl<'a> SceneQuery<'a> {
    /// The same query, with shapes and answers measured from `origin`. Put it at the camera or the player, and an `f32`
    /// is as precise a hundred kilometres out as it is at home.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Ray, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([100_000.0, 0.0, 0.0]))?;
    /// let here = scene.query().with_origin([100_000.001, 2.0, 0.0])?;
    /// let (id, hit) = here.raycast(&Ray::new([0.0; 3], [0.0, -1.0, 0.0])?).unwrap();
    /// assert_eq!((id, hit.point), (floor, [0.0, -2.0, 0.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the origin is out of range.
    pub fn with_origin(self, origin: [f64; 3]) -> Result<Self, ShapeError> {
        Ok(Self { origin: check_position("origin", origin)?, ..self })
    }

    /// The same query, blind to instances that share no bit with `layers`.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Ray, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// const WATER: u32 = 1 << 1;
    /// scene.set_layers(floor, WATER)?;
    /// let down = Ray::new([0.0, 2.0, 0.0], [0.0, -1.0, 0.0])?;
    /// assert!(scene.query().intersects_ray(&down) && !scene.query().with_layers(!WATER).intersects_ray(&down));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The same query, blind to instances for which `filter` is false. It replaces any earlier filter.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Ray, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let down = Ray::new([0.0, 2.0, 0.0], [0.0, -1.0, 0.0])?;
    /// assert!(!scene.query().with_filter(&|id| id != floor).intersects_ray(&down));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_filter(self, filter: &'a dyn Fn(InstanceId) -> bool) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// The first triangle that the ray meets; see [`Bvh::raycast`]. No ray slips between instances whose edges meet
    /// exactly, such as the chunks of a terrain.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Ray, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let down = Ray::new([0.0, 2.0, 0.0], [0.0, -1.0, 0.0])?;
    /// let (id, hit) = scene.query().raycast(&down).unwrap();
    /// assert_eq!((id, hit.distance), (floor, 3.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn raycast(&self, ray: &Ray) -> Option<(InstanceId, RayHit)> {
        query::raycast(self, ray)
    }

    /// Whether the ray meets any triangle; see [`Bvh::intersects_ray`].
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Ray, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let down = Ray::new([0.0, 2.0, 0.0], [0.0, -1.0, 0.0])?;
    /// assert!(!scene.query().intersects_ray(&down.with_max_distance(2.5)?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn intersects_ray(&self, ray: &Ray) -> bool {
        query::intersects_ray(self, ray)
    }

    /// Calls `visit` once for each triangle that the ray meets, in no set order; see [`Bvh::raycast_all`].
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Ray, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let down = Ray::new([0.0, 2.0, 0.0], [0.0, -1.0, 0.0])?;
    /// let mut pierced = Vec::new();
    /// scene.query().raycast_all(&down, |id, hit| pierced.push((id, hit.distance)));
    /// assert_eq!(pierced, [(floor, 3.0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn raycast_all(&self, ray: &Ray, visit: impl FnMut(InstanceId, RayHit)) {
        query::raycast_all(self, ray, visit);
    }

    /// The nearest point within `max_distance`; see [`Bvh::closest_point`].
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let (id, near) = scene.query().closest_point([1.0, 2.0, 0.0], f32::INFINITY)?.unwrap();
    /// assert_eq!((id, near.point), (floor, [1.0, -1.0, 0.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the point is out of range, or the distance is negative or NaN.
    pub fn closest_point(
        &self,
        point: [f32; 3],
        max_distance: f32,
    ) -> Result<Option<(InstanceId, ClosestPoint)>, ShapeError> {
        query::closest_point(self, point, max_distance)
    }

    /// The instance that the point is inside, or the lowest in index if there are several; see
    /// [`Bvh::contains_point`]. The ray runs along the world's +y, so hide open sheets that are not ground.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// assert_eq!(scene.query().instance_containing([0.0, -3.0, 0.0])?, Some(floor));
    /// assert_eq!(scene.query().instance_containing([0.0, 3.0, 0.0])?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the point is out of range.
    pub fn instance_containing(&self, point: [f32; 3]) -> Result<Option<InstanceId>, ShapeError> {
        query::enclosing_part(self, point)
    }

    /// The distance to the nearest triangle, negated inside any instance; see [`Bvh::signed_distance`].
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// assert_eq!(scene.query().signed_distance([0.0, -3.0, 0.0], 10.0)?, -2.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the point is out of range, or the distance is negative or NaN.
    pub fn signed_distance(&self, point: [f32; 3], max_distance: f32) -> Result<f32, ShapeError> {
        query::signed_distance(self, point, max_distance)
    }

    /// Calls `visit` once for each instance whose bounds along the world's axes meet the box, in no set order. A query
    /// of your own goes on from there, with [`Scene::transform`], [`Scene::tree`] and [`Bvh::root`].
    ///
    /// ```
    /// # use lite_geom::{Aabb, Bvh, Mesh, Scene, Transform};
    /// # let slab = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// # let mut scene = Scene::new();
    /// let floor = scene.insert(slab, Transform::at([0.0, -1.0, 0.0]))?;
    /// let mut near = Vec::new();
    /// scene.query().instances_in(&Aabb::new([-2.0; 3], [2.0; 3])?, |id| near.push(id));
    /// assert_eq!(near, [floor]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn instances_in(&self, aabb: &Aabb, mut visit: impl FnMut(InstanceId)) {
        if aabb.is_empty() {
            return;
        }
        let (center, half_size) = aabb.center_and_half_size();
        self.scene.boxes.search_swept(self.origin + center, half_size, Vec3::ZERO, 1.0, &mut |index| {
            if let Some(instance) = self.visible(index).filter(|instance| !instance.tree.bounds().is_empty()) {
                // The boxes that were searched are padded, by more the further out they are.
                let block = instance.placement.seen_from(self.origin).block(&instance.tree.bounds());
                let gaps = (block.center - center).abs() - block.extent() - half_size;
                if gaps.0.iter().all(|&gap| gap <= 0.0) {
                    visit(instance.id);
                }
            }
            1.0
        });
    }

    pub(crate) fn seen_from(self, origin: Vec3) -> Self {
        Self { origin, ..self }
    }
}

impl fmt::Debug for SceneQuery<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SceneQuery")
            .field("origin", &self.origin.0)
            .field("layers", &self.layers)
            .finish_non_exhaustive()
    }
}
