//! Oriented boxes.

use super::{Aabb, Affine, Plane, Ray, ShapeError, Sphere, check_length, check_point};
use crate::vector::Vec3;

/// A box with axes of its own. Touching counts in every test, and `==` is exact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obb {
    center: [f32; 3],
    half_size: [f32; 3],
    rotation: [[f32; 3]; 3],
}

const NO_ROTATION: [[f32; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// How far the dot product of two axes may be from 0, or that of an axis with itself from 1.
const AXIS_TOLERANCE: f64 = 1e-3;
/// The sine below which two vectors are parallel.
const PARALLEL: f64 = 1e-9;

impl Obb {
    /// What [`intersects_obb`](Self::intersects_obb) allows for the rounding of `f32` axes.
    pub const DEFAULT_EPSILON: f32 = 1e-6;

    /// A box. The three arrays of `rotation` are its axes: the columns of a rotation matrix.
    ///
    /// # Errors
    /// Fails if a half size is negative, a number is out of range, or the axes are not orthonormal.
    pub fn new(center: [f32; 3], half_size: [f32; 3], rotation: [[f32; 3]; 3]) -> Result<Self, ShapeError> {
        check_point("center", center)?;
        for half in half_size {
            check_length("half size", half)?;
        }
        let axes = rotation.map(Vec3::from);
        // Orthonormal axes, measured along themselves, are the world's.
        let mut errors = axes.iter().zip(Vec3::AXES).flat_map(|(axis, unit)| (axis.in_frame(&axes) - unit).0);
        if !errors.all(|error| error.abs() <= AXIS_TOLERANCE) {
            return Err(ShapeError::Rotation);
        }
        Ok(Self { center, half_size, rotation })
    }

    /// The same box as `aabb`.
    ///
    /// # Errors
    /// Fails if `aabb` is empty.
    pub fn from_aabb(aabb: &Aabb) -> Result<Self, ShapeError> {
        if aabb.is_empty() {
            return Err(ShapeError::EmptyBox);
        }
        let (center, half_size) = aabb.center_and_half_size();
        Ok(Self { center: center.narrow(), half_size: half_size.narrow(), rotation: NO_ROTATION })
    }

    /// The middle.
    #[must_use]
    pub const fn center(&self) -> [f32; 3] {
        self.center
    }

    /// The distance from the middle to the faces, along each axis.
    #[must_use]
    pub const fn half_size(&self) -> [f32; 3] {
        self.half_size
    }

    /// The three axes.
    #[must_use]
    pub const fn rotation(&self) -> [[f32; 3]; 3] {
        self.rotation
    }

    /// The full extent along each axis.
    #[must_use]
    pub fn size(&self) -> [f32; 3] {
        self.half_size.map(|half| 2.0 * half)
    }

    /// Axis 0, 1 or 2; `None` for any other index.
    #[must_use]
    pub fn axis(&self, index: usize) -> Option<[f32; 3]> {
        self.rotation.get(index).copied()
    }

    /// The point of the solid box that is nearest to `point`. NaN gives NaN.
    #[must_use]
    pub fn clamp_point(&self, point: [f32; 3]) -> [f32; 3] {
        let local = self.localize(point);
        let half = Vec3::from(self.half_size);
        let clamped = Vec3::from_fn(|axis| local[axis].clamp(-half[axis], half[axis]));
        (Vec3::from(self.center) + clamped.combine(&self.axes())).narrow()
    }

    /// Whether `point` is inside or on the box.
    #[must_use]
    pub fn contains_point(&self, point: [f32; 3]) -> bool {
        let local = self.localize(point);
        (0..3).all(|axis| local[axis].abs() <= f64::from(self.half_size[axis]))
    }

    /// Whether the boxes meet. An empty box meets nothing.
    #[must_use]
    pub fn intersects_aabb(&self, aabb: &Aabb) -> bool {
        Self::from_aabb(aabb).is_ok_and(|other| self.intersects_obb(&other))
    }

    /// Whether the box meets the sphere.
    #[must_use]
    pub fn intersects_sphere(&self, sphere: &Sphere) -> bool {
        let outside = (self.localize(sphere.center()).abs() - Vec3::from(self.half_size)).max(Vec3::ZERO);
        outside.length() <= f64::from(sphere.radius())
    }

    /// Whether the boxes meet, by the 15 separating axes of Gottschalk, Lin and Manocha.
    #[must_use]
    pub fn intersects_obb(&self, other: &Self) -> bool {
        self.intersects_obb_with_epsilon(other, Self::DEFAULT_EPSILON)
    }

    /// Like [`intersects_obb`](Self::intersects_obb), with `epsilon` added to the cosine between each pair of axes.
    ///
    /// That keeps nearly parallel edges from separating the boxes by rounding alone. A negative or NaN value counts as
    /// 0.
    #[must_use]
    pub fn intersects_obb_with_epsilon(&self, other: &Self, epsilon: f32) -> bool {
        // Everything is measured along our axes. The boxes are apart if, along some direction, their centres are
        // further from each other than the two reach together.
        let ours = Vec3::from(self.half_size);
        let theirs = Vec3::from(other.half_size);
        let offset = self.localize(other.center);
        let their_axes = other.axes().map(|axis| axis.in_frame(&self.axes()));
        let cosines = their_axes.map(|axis| axis.abs() + Vec3::from([epsilon.max(0.0); 3]));
        let their_reach = theirs.combine(&cosines);
        let meet_across_edges = |i: usize, j: usize| {
            let i1 = (i + 1) % 3;
            let i2 = (i + 2) % 3;
            let j1 = (j + 1) % 3;
            let j2 = (j + 2) % 3;
            let our_reach = ours[i1] * cosines[j][i2] + ours[i2] * cosines[j][i1];
            let their_reach = theirs[j1] * cosines[j2][i] + theirs[j2] * cosines[j1][i];
            their_axes[j].cross(offset)[i].abs() <= our_reach + their_reach
        };
        // Our three faces, their three, and the nine pairs of edges.
        (0..3).all(|i| offset[i].abs() <= ours[i] + their_reach[i])
            && (0..3).all(|j| offset.dot(their_axes[j]).abs() <= ours.dot(cosines[j]) + theirs[j])
            && (0..3).all(|i| (0..3).all(|j| meet_across_edges(i, j)))
    }

    /// Whether the plane passes through the box.
    #[must_use]
    pub fn intersects_plane(&self, plane: &Plane) -> bool {
        let normal = Vec3::from(plane.normal());
        let reach = normal.in_frame(&self.axes()).abs().dot(self.half_size.into());
        (normal.dot(self.center.into()) + f64::from(plane.constant())).abs() <= reach
    }

    /// Where the ray enters the box, or where it leaves if it starts inside.
    #[must_use]
    pub fn intersect_ray(&self, ray: &Ray) -> Option<[f32; 3]> {
        // The slab test, along the box's own axes.
        let origin = self.localize(ray.origin());
        let direction = Vec3::from(ray.direction()).in_frame(&self.axes());
        let mut entry = f64::NEG_INFINITY;
        let mut exit = f64::INFINITY;
        for (axis, half) in self.half_size.map(f64::from).into_iter().enumerate() {
            if direction[axis] != 0.0 {
                let ahead = half.copysign(direction[axis]);
                entry = entry.max((-ahead - origin[axis]) / direction[axis]);
                exit = exit.min((ahead - origin[axis]) / direction[axis]);
            } else if origin[axis].abs() > half {
                // The ray runs beside the slab and never enters it.
                return None;
            }
        }
        let distance = if entry >= 0.0 { entry } else { exit };
        (entry <= exit && (0.0..=f64::from(ray.max_distance())).contains(&distance))
            .then(|| (Vec3::from(ray.origin()) + Vec3::from(ray.direction()) * distance).narrow())
    }

    /// Whether [`intersect_ray`](Self::intersect_ray) finds a point.
    #[must_use]
    pub fn intersects_ray(&self, ray: &Ray) -> bool {
        self.intersect_ray(ray).is_some()
    }

    /// Carries the box through an affine transform, given as four columns.
    ///
    /// The axes come out right-handed, even from a mirror. A sheared box is no box, so it gets one that encloses it.
    ///
    /// # Errors
    /// Fails if the matrix is not affine or the result is out of range. The box is then untouched.
    pub fn apply_matrix4(&mut self, matrix: &[[f32; 4]; 4]) -> Result<(), ShapeError> {
        let transform = Affine::new(matrix)?;
        let carried = self.axes().map(|axis| transform.vector(axis));
        let axes = orthonormalize(carried);
        // Each new half size is the reach of all three carried edges along its axis, which covers a shear.
        let half_size = Vec3::from(self.half_size).combine(&carried.map(|edge| edge.in_frame(&axes).abs()));
        *self = Self::new(transform.point(self.center.into()).narrow(), half_size.narrow(), axes.map(Vec3::narrow))?;
        Ok(())
    }

    fn axes(&self) -> [Vec3; 3] {
        self.rotation.map(Vec3::from)
    }

    /// A point as seen from the centre, along the box's axes.
    pub(super) fn localize(&self, point: [f32; 3]) -> Vec3 {
        (Vec3::from(point) - Vec3::from(self.center)).in_frame(&self.axes())
    }
}

impl Default for Obb {
    /// A box of no size at the origin.
    fn default() -> Self {
        Self { center: [0.0; 3], half_size: [0.0; 3], rotation: NO_ROTATION }
    }
}

/// A right-handed frame that follows the first vector, then the second, wherever they have a length.
fn orthonormalize([x, y, z]: [Vec3; 3]) -> [Vec3; 3] {
    // A scale of 0 flattens one or two of the vectors. The others then say where those would point.
    let first = x.try_normalize().or_else(|| y.cross(z).try_normalize()).unwrap_or_else(|| (y + z).perpendicular());
    let across = |vector: Vec3| Some(vector.cross(first)).filter(|side| side.length() > PARALLEL * vector.length());
    let second = across(y).map(|side| first.cross(side)).or(across(z));
    let second = second.and_then(Vec3::try_normalize).unwrap_or_else(|| first.perpendicular());
    [first, second, first.cross(second)]
}
