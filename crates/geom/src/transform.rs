//! Where a mesh stands in the world.

use crate::block::Block;
use crate::shape::{Aabb, Corners, ShapeError, check_position};
use crate::vector::Vec3;

/// Positions are kept as multiples of this. Within the range of coordinates an `f64` holds every one of them, so their
/// sums and differences are exact, and what happens far out is bit for bit what happens at the origin.
pub(crate) const GRID: f64 = 1.0 / (1 << 26) as f64;
/// The least and the greatest size of a scale.
const SCALES: core::ops::RangeInclusive<f32> = 1e-6..=1e6;
/// A rotation that is this near to quarter turns, in radians, is taken to be them. An `f32` quaternion gets no nearer.
const QUARTER_TURN_TOLERANCE: f64 = 1e-6;

/// Scales a mesh along its own axes, then turns it, then moves it. It is checked where it is used.
///
/// ```
/// use lite_geom::Transform;
///
/// let tree = Transform::at([100_000.25, 12.0, -40.0]).with_axis_angle([0.0, 1.0, 0.0], 0.7).with_scale([1.5; 3]);
/// assert_eq!(tree.position[0], 100_000.25);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transform {
    /// Where the mesh's origin is in the world. It is kept to 1.5e-8, however far from the origin.
    pub position: [f64; 3],
    /// A quaternion as x, y, z, w, of any length but zero. Quarter turns about the axes are made exact, so that turned
    /// tiles still meet.
    pub rotation: [f32; 4],
    /// From 1e-6 to 1e6 on each axis. A negative scale mirrors, and the triangles' fronts stay outward. Queries are not
    /// scaled: their spheres stay round, and their distances stay in world units.
    pub scale: [f32; 3],
}

impl Transform {
    /// Leaves a mesh as it is.
    pub const IDENTITY: Self = Self::at([0.0; 3]);

    /// Only moves a mesh.
    #[must_use]
    pub const fn at(position: [f64; 3]) -> Self {
        Self { position, rotation: [0.0, 0.0, 0.0, 1.0], scale: [1.0; 3] }
    }

    lite_cpu::builders! {
        with_position => position: [f64; 3],
        with_rotation => rotation: [f32; 4],
        with_scale => scale: [f32; 3],
    }

    /// Sets the rotation to a turn about `axis`, anticlockwise seen from its tip, with the same bits on every machine.
    #[must_use]
    pub fn with_axis_angle(self, axis: [f32; 3], radians: f32) -> Self {
        let (sin, cos) = libm::sincosf(0.5 * radians);
        let axis = Vec3::from(axis);
        // An axis of no length gives NaN, which is refused where the transform is used.
        let [x, y, z] = (axis * (f64::from(sin) / axis.length())).narrow();
        self.with_rotation([x, y, z, cos])
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A checked [`Transform`], ready to be applied either way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub(crate) position: Vec3,
    /// The columns of the rotation.
    pub(crate) axes: [Vec3; 3],
    inverse_scale: Vec3,
    scale: [f32; 3],
}

impl Placement {
    /// Also returns the box that `bounds` becomes, which must be within the range of coordinates.
    // Inlined, its large result is not copied.
    #[inline(always)]
    pub(crate) fn new(transform: &Transform, bounds: &Aabb) -> Result<(Self, Block), ShapeError> {
        let position = snap(check_position("position", transform.position)?);
        let scale = transform.scale;
        if let Some(value) = scale.into_iter().find(|value| !SCALES.contains(&value.abs())) {
            return Err(ShapeError::Scale { value });
        }
        let inverse_scale = Vec3::from_fn(|axis| 1.0 / f64::from(scale[axis]));
        let placement = Self { position, axes: rotation_matrix(transform.rotation)?, inverse_scale, scale };
        // A mesh without triangles is a point at its origin.
        let block = placement.block(if bounds.is_empty() { &Aabb { min: [0.0; 3], max: [0.0; 3] } } else { bounds });
        check_position("placed mesh", (block.center.abs() + block.extent()).0)?;
        Ok((placement, block))
    }

    /// The same, in a space whose origin is at `origin`.
    #[inline]
    pub(crate) fn seen_from(&self, origin: Vec3) -> Self {
        Self { position: self.position - origin, ..*self }
    }

    #[inline]
    pub(crate) fn point(&self, local: Vec3) -> Vec3 {
        local.scaled(self.scale.into()).combine(&self.axes) + self.position
    }

    #[inline]
    pub(crate) fn corners(&self, local: &Corners) -> Corners {
        [self.point(local[0]), self.point(local[1]), self.point(local[2])]
    }

    #[inline]
    pub(crate) fn block(&self, local: &Aabb) -> Block {
        let (center, half_size) = local.center_and_half_size();
        Block { center: self.point(center), axes: self.axes, half_size: half_size.scaled(self.scale.into()).abs() }
    }

    #[inline]
    pub(crate) fn local_vector(&self, vector: Vec3) -> Vec3 {
        vector.in_frame(&self.axes).scaled(self.inverse_scale)
    }

    #[inline]
    pub(crate) fn local_point(&self, point: Vec3) -> Vec3 {
        self.local_vector(point - self.position)
    }

    /// The most that a distance can be in the mesh's own space.
    #[inline]
    pub(crate) fn local_reach(&self, distance: f64) -> f64 {
        distance * self.inverse_scale.magnitude()
    }

    pub(crate) fn is_mirrored(&self) -> bool {
        self.scale[0] * self.scale[1] * self.scale[2] < 0.0
    }
}

/// The nearest point of the grid.
#[inline]
pub(crate) fn snap(position: Vec3) -> Vec3 {
    Vec3::from_fn(|axis| round(position[axis] / GRID) * GRID)
}

/// The nearest whole number, and never -0. `f64::round` is a call on some machines, and is not in `core`.
#[inline]
fn round(value: f64) -> f64 {
    // From here up an `f64` has no fraction, so adding this rounds.
    const WHOLE: f64 = (1_u64 << 52) as f64;
    let shift = WHOLE.copysign(value);
    if value.abs() < WHOLE { (value + shift) - shift } else { value }
}

#[inline]
fn rotation_matrix(quaternion: [f32; 4]) -> Result<[Vec3; 3], ShapeError> {
    let [x, y, z, w] = quaternion.map(f64::from);
    let length_squared = x * x + y * y + z * z + w * w;
    if !length_squared.is_finite() || length_squared == 0.0 {
        return Err(ShapeError::Quaternion);
    }
    let two = 2.0 / length_squared;
    let axes = [
        Vec3([1.0 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)]),
        Vec3([two * (x * y - z * w), 1.0 - two * (x * x + z * z), two * (y * z + x * w)]),
        Vec3([two * (x * z + y * w), two * (y * z - x * w), 1.0 - two * (x * x + y * y)]),
    ];
    // A matrix of quarter turns holds only -1, 0 and 1.
    let is_whole = |value: &f64| (value - round(*value)).abs() <= QUARTER_TURN_TOLERANCE;
    let is_square = axes.iter().all(|axis| axis.0.iter().all(is_whole));
    Ok(if is_square { axes.map(|axis| Vec3(axis.0.map(round))) } else { axes })
}
