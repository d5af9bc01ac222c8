//! Closest points, contacts, and the push that ends them.

use super::Bvh;
use crate::query;
use crate::separation::Separation;
use crate::shape::{Capsule, ShapeError, Sphere};
use crate::vector::{Vec3, narrow};

/// The point of a mesh that is nearest to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestPoint {
    /// The point on the mesh.
    pub point: [f32; 3],
    /// How far away it is.
    pub distance: f32,
    /// The number of the triangle that it lies on.
    pub triangle: u32,
}

/// An overlap between a shape and one triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The unit direction of the shortest move that frees the shape from this triangle.
    pub normal: [f32; 3],
    /// The length of that move. It exceeds the radius where a capsule's axis pierces the triangle.
    pub depth: f32,
    /// The triangle's point nearest to the shape's centre or axis.
    pub point: [f32; 3],
    /// The triangle's number.
    pub triangle: u32,
}

impl Contact {
    pub(crate) fn new(triangle: u32, found: &Separation, radius: f64) -> Self {
        let depth = narrow(radius - found.distance);
        Self { normal: found.normal.narrow(), depth, point: found.point.narrow(), triangle }
    }
}

/// The move, `normal` times `depth`, that takes a shape out of a level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Push {
    /// The unit direction, or zero if the depth is zero.
    pub normal: [f32; 3],
    /// The length.
    pub depth: f32,
}

impl Push {
    pub(crate) fn new(offset: Vec3) -> Self {
        Self { normal: offset.normalize_or_zero().narrow(), depth: narrow(offset.length()) }
    }

    /// The move as one vector.
    #[must_use]
    pub fn offset(&self) -> [f32; 3] {
        self.normal.map(|component| component * self.depth)
    }
}

impl Bvh {
    /// The point of the mesh nearest to `point`, if there is one within `max_distance`, which may be infinite.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// assert_eq!(floor.closest_point([1.0, 2.0, 0.0], f32::INFINITY)?.unwrap().point, [1.0, 0.0, 0.0]);
    /// assert_eq!(floor.closest_point([1.0, 2.0, 0.0], 1.5)?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the point is out of range, or the distance is negative or NaN.
    pub fn closest_point(&self, point: [f32; 3], max_distance: f32) -> Result<Option<ClosestPoint>, ShapeError> {
        Ok(query::closest_point(self, point, max_distance)?.map(query::alone))
    }

    /// The sphere's deepest contact. Touching is not contact.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Sphere};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// assert_eq!(floor.sphere_contact(&Sphere::new([0.0, 0.75, 0.0], 1.0)?).unwrap().depth, 0.25);
    /// assert_eq!(floor.sphere_contact(&Sphere::new([0.0, 1.0, 0.0], 1.0)?), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn sphere_contact(&self, sphere: &Sphere) -> Option<Contact> {
        self.capsule_contact(&Capsule::from(*sphere))
    }

    /// The capsule's deepest contact. Touching is not contact.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Capsule, Mesh};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let sunk = Capsule::new([0.0, 0.25, 0.0], [0.0, 1.25, 0.0], 0.5)?;
    /// assert_eq!(floor.capsule_contact(&sunk).unwrap().normal, [0.0, 1.0, 0.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn capsule_contact(&self, capsule: &Capsule) -> Option<Contact> {
        query::capsule_contact(self, capsule).map(query::alone)
    }

    /// Calls `visit` once for each triangle that overlaps the sphere.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Sphere};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let mut touched = Vec::new();
    /// floor.sphere_contacts(&Sphere::new([0.0, 0.75, 0.0], 1.0)?, |contact| touched.push(contact.triangle));
    /// assert_eq!(touched, [0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sphere_contacts(&self, sphere: &Sphere, visit: impl FnMut(Contact)) {
        self.capsule_contacts(&Capsule::from(*sphere), visit);
    }

    /// Calls `visit` once for each triangle that overlaps the capsule.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Capsule, Mesh};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let mut depths = Vec::new();
    /// let sunk = Capsule::new([0.0, 0.25, 0.0], [0.0, 1.25, 0.0], 0.5)?;
    /// floor.capsule_contacts(&sunk, |contact| depths.push(contact.depth));
    /// assert_eq!(depths, [0.25]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn capsule_contacts(&self, capsule: &Capsule, mut visit: impl FnMut(Contact)) {
        query::capsule_contacts(self, capsule, |(), contact| visit(contact));
    }

    /// The move that frees the sphere from every triangle; see [`capsule_push`](Self::capsule_push).
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Sphere};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// assert_eq!(floor.sphere_push(&Sphere::new([0.0, 0.75, 0.0], 1.0)?).unwrap().offset(), [0.0, 0.25, 0.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn sphere_push(&self, sphere: &Sphere) -> Option<Push> {
        self.capsule_push(&Capsule::from(*sphere))
    }

    /// The move that frees the capsule from every triangle, or `None` if it is free.
    ///
    /// The deepest contact is settled first, so the inner edges of a flat floor push straight up. The move is never
    /// longer than the capsule. Where there is no room, it is the one found to leave the least overlap, perhaps zero.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Capsule, Mesh};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let sunk = Capsule::new([0.0, 0.25, 0.0], [0.0, 1.25, 0.0], 0.5)?;
    /// assert_eq!(floor.capsule_push(&sunk).unwrap().offset(), [0.0, 0.25, 0.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn capsule_push(&self, capsule: &Capsule) -> Option<Push> {
        query::capsule_push(self, capsule)
    }
}
