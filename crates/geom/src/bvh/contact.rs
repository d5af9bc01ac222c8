//! Closest points, contacts, and the push that ends them.

use super::Bvh;
use crate::half_spaces::HalfSpaces;
use crate::segment::Segment;
use crate::separation::{Separation, separation};
use crate::shape::{Capsule, Corners, ShapeError, Sphere, check_max_distance, check_point};
use crate::vector::{Vec3, narrow};

/// The most contacts that one push settles.
const MAX_ESCAPE_STEPS: usize = 32;
/// The overlap that a push may leave, as a share of the capsule's length.
const PUSH_TOLERANCE: f64 = 1e-7;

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
    fn new(triangle: u32, found: &Separation, radius: f64) -> Self {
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
        let point = Vec3::from(check_point("point", point)?);
        // `nearest` leaves out what is exactly at its reach, and here that counts.
        let reach = f64::from(check_max_distance(max_distance)?).next_up();
        Ok(self.nearest(&Segment { start: point, end: point }, reach).map(|(triangle, found)| ClosestPoint {
            point: found.point.narrow(),
            distance: narrow(found.distance.max(0.0)),
            triangle,
        }))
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
    #[must_use]
    pub fn capsule_contact(&self, capsule: &Capsule) -> Option<Contact> {
        let radius = f64::from(capsule.radius());
        self.nearest(&Segment::axis_of(capsule), radius).map(|(triangle, found)| Contact::new(triangle, &found, radius))
    }

    /// Calls `visit` once for each triangle that overlaps the sphere.
    pub fn sphere_contacts(&self, sphere: &Sphere, visit: impl FnMut(Contact)) {
        self.capsule_contacts(&Capsule::from(*sphere), visit);
    }

    /// Calls `visit` once for each triangle that overlaps the capsule.
    pub fn capsule_contacts(&self, capsule: &Capsule, mut visit: impl FnMut(Contact)) {
        let radius = f64::from(capsule.radius());
        self.visit_within(&Segment::axis_of(capsule), radius, &mut |triangle, _, found| {
            visit(Contact::new(triangle, found, radius));
        });
    }

    /// The move that frees the sphere from every triangle; see [`capsule_push`](Self::capsule_push).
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
        let axis = Segment::axis_of(capsule);
        let radius = f64::from(capsule.radius());
        let (_, deepest) = self.nearest(&axis, radius)?;
        let longest = axis.span().length() + 2.0 * radius;
        Some(Push::new(self.escape(&axis, deepest, radius, PUSH_TOLERANCE * longest, longest).0))
    }

    /// The triangle with the least separation, if that is below `reach`.
    pub(crate) fn nearest(&self, segment: &Segment, reach: f64) -> Option<(u32, Separation)> {
        // No triangle's number is below 0, so one at exactly the reach does not win.
        let mut best = None;
        let mut rank = (reach, 0);
        self.visit_nearby(segment, reach, &mut |triangle, corners| {
            let found = separation(segment, corners);
            if (found.distance, triangle) < rank {
                best = Some((triangle, found));
                rank = (found.distance, triangle);
            }
            // Only what is at least as near matters from now on.
            rank.0
        });
        best
    }

    /// Visits each triangle whose separation is below `reach`.
    pub(crate) fn visit_within(
        &self,
        segment: &Segment,
        reach: f64,
        visit: &mut dyn FnMut(u32, &Corners, &Separation),
    ) {
        self.visit_nearby(segment, reach, &mut |triangle, corners| {
            let found = separation(segment, corners);
            if found.distance < reach {
                visit(triangle, corners, &found);
            }
            reach
        });
    }

    /// A move of at most `longest` that leaves the segment `radius` from the mesh, give or take `tolerance`, and the
    /// distance that it does leave. Each contact adds a plane, beyond which its triangle is out of reach for good.
    pub(crate) fn escape(
        &self,
        segment: &Segment,
        mut deepest: Separation,
        radius: f64,
        tolerance: f64,
        longest: f64,
    ) -> (Vec3, f64) {
        let mut allowed = HalfSpaces::default();
        let mut offset = Vec3::ZERO;
        let mut best = (offset, deepest.distance);
        for _ in 0..MAX_ESCAPE_STEPS {
            // 1. Take the shortest move that clears this contact and the earlier ones.
            allowed.add(deepest.normal, deepest.normal.dot(offset) + radius - deepest.distance);
            let Some(next) = allowed.nearest(Vec3::ZERO).filter(|next| next.length() <= longest) else { break };
            offset = next;

            // 2. That is the answer, unless it leads into something else.
            let Some((_, found)) = self.nearest(&segment.moved(offset), radius - tolerance) else {
                return (offset, radius - tolerance);
            };

            // 3. Remember the move with the least overlap, in case there is no room.
            deepest = found;
            if found.distance > best.1 {
                best = (offset, found.distance);
            }
        }
        best
    }
}
