//! Geometry on eight boxes or triangles at once.

use core::ops::{Add, Mul, Sub};

use fearless_simd::{Simd, f32x4, f32x8, mask32x8, prelude::*};

use super::layout::{Leaf, LeafPlanes, Node, Row};

/// Added to a speed before it divides. Its inverse times any coordinate still fits an `f32`.
const LEAST_SPEED: f32 = 1e-19;

/// `min` and `max` for numbers that are never NaN.
///
/// Wasm's own two are strict about NaN and the sign of zero, and take up to eight instructions on x86. A comparison and
/// a choice become `pmin` or `pmax`, which take one.
pub(super) trait Extremes<S: Simd>: Sized {
    fn lower(self, other: impl SimdInto<Self, S>) -> Self;
    fn higher(self, other: impl SimdInto<Self, S>) -> Self;
}

impl<S: Simd> Extremes<S> for f32x8<S> {
    #[inline(always)]
    fn lower(self, other: impl SimdInto<Self, S>) -> Self {
        let other = other.simd_into(self.simd);
        if cfg!(target_family = "wasm") { self.simd_lt(other).select(self, other) } else { self.min(other) }
    }

    #[inline(always)]
    fn higher(self, other: impl SimdInto<Self, S>) -> Self {
        let other = other.simd_into(self.simd);
        if cfg!(target_family = "wasm") { other.simd_lt(self).select(self, other) } else { self.max(other) }
    }
}

/// Eight vectors.
#[derive(Clone, Copy)]
pub(super) struct Vec3x8<S: Simd>(pub(super) [f32x8<S>; 3]);

impl<S: Simd> Vec3x8<S> {
    #[inline(always)]
    pub(super) fn splat(simd: S, [x, y, z]: [f32; 3]) -> Self {
        Self([f32x8::splat(simd, x), f32x8::splat(simd, y), f32x8::splat(simd, z)])
    }

    /// Eight copies of the first three lanes.
    #[inline(always)]
    fn spread(vector: f32x4<S>) -> Self {
        Self::splat(vector.simd, [vector[0], vector[1], vector[2]])
    }

    #[inline(always)]
    pub(super) fn load(simd: S, [x, y, z]: [&Row; 3]) -> Self {
        Self([f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z)])
    }

    /// The children's lower (0) or upper (1) corners.
    #[inline(always)]
    pub(super) fn side_of(simd: S, node: &Node, side: usize) -> Self {
        Self::load(simd, [&node.sides[0][side], &node.sides[1][side], &node.sides[2][side]])
    }

    #[inline(always)]
    pub(super) fn corner_of(simd: S, leaf: &Leaf, corner: usize) -> Self {
        Self::load(simd, leaf.corners[corner].each_ref())
    }

    #[inline(always)]
    pub(super) fn dot(self, Self([x, y, z]): Self) -> f32x8<S> {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline(always)]
    fn cross(self, Self([bx, by, bz]): Self) -> Self {
        let [ax, ay, az] = self.0;
        Self([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }

    #[inline(always)]
    pub(super) fn min(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0].lower(x), self.0[1].lower(y), self.0[2].lower(z)])
    }

    #[inline(always)]
    pub(super) fn max(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0].higher(x), self.0[1].higher(y), self.0[2].higher(z)])
    }

    #[inline(always)]
    pub(super) fn abs(self) -> Self {
        Self([self.0[0].abs(), self.0[1].abs(), self.0[2].abs()])
    }
}

impl<S: Simd> Add for Vec3x8<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] + x, self.0[1] + y, self.0[2] + z])
    }
}

impl<S: Simd> Sub for Vec3x8<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] - z])
    }
}

impl<S: Simd> Mul<f32x8<S>> for Vec3x8<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32x8<S>) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

#[inline(always)]
fn pad<S: Simd>(simd: S, [x, y, z]: [f32; 3]) -> f32x4<S> {
    f32x4::load_array(simd, [x, y, z, 0.0])
}

/// `along / scale` within 0 to 1, and never NaN.
#[inline(always)]
pub(super) fn fraction<S: Simd>(along: f32x8<S>, scale: f32x8<S>) -> f32x8<S> {
    along.higher(0.0).lower(scale) / scale.higher(f32::MIN_POSITIVE)
}

/// One bit for each lane, the first lowest.
#[inline(always)]
pub(super) fn bits<S: Simd>(mask: mask32x8<S>) -> u32 {
    mask.to_bitmask() as u32
}

/// The slab test of Kay and Kajiya, for a box in straight motion against standing boxes. A ray's box has almost no
/// size.
pub(super) struct Slabs<S: Simd> {
    /// For each axis, whether the upper side is met first.
    descends: [bool; 3],
    /// The moving box's corner that is furthest ahead, which enters first, and the opposite one, which leaves last.
    leading: Vec3x8<S>,
    trailing: Vec3x8<S>,
    inverse_velocity: Vec3x8<S>,
}

impl<S: Simd> Slabs<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, center: [f32; 3], half_size: [f32; 3], velocity: [f32; 3]) -> Self {
        let descends = velocity.map(f32::is_sign_negative);
        let center = pad(simd, center);
        let velocity = pad(simd, velocity);
        let ahead = pad(simd, half_size).copysign(velocity);
        // Never 0, so that a side through the start gives 0 and not NaN.
        let divisor = velocity + f32x4::splat(simd, LEAST_SPEED).copysign(velocity);
        Self {
            descends,
            leading: Vec3x8::spread(center + ahead),
            trailing: Vec3x8::spread(center - ahead),
            inverse_velocity: Vec3x8::spread(f32x4::splat(simd, 1.0) / divisor),
        }
    }

    /// When each box is entered, and which are entered by `limit`.
    #[inline(always)]
    pub(super) fn enter(&self, simd: S, sides: &[[Row; 2]; 3], limit: f32) -> (f32x8<S>, mask32x8<S>) {
        let mut entries = self.leading.0;
        let mut exits = self.trailing.0;
        for axis in 0..3 {
            let near = f32x8::load_array_ref(simd, &sides[axis][usize::from(self.descends[axis])]);
            let far = f32x8::load_array_ref(simd, &sides[axis][usize::from(!self.descends[axis])]);
            entries[axis] = (near - self.leading.0[axis]) * self.inverse_velocity.0[axis];
            exits[axis] = (far - self.trailing.0[axis]) * self.inverse_velocity.0[axis];
        }
        // A box is met while the motion is between its sides on all three axes at once.
        let entry = entries[0].higher(entries[1]).higher(entries[2].higher(0.0));
        let exit = exits[0].lower(exits[1]).lower(exits[2].lower(limit));
        (entry, entry.simd_le(exit))
    }

    /// The same for the box round each triangle of a leaf.
    #[inline(always)]
    pub(super) fn enter_triangles(&self, simd: S, leaf: &Leaf, limit: f32) -> (f32x8<S>, mask32x8<S>) {
        let a = Vec3x8::corner_of(simd, leaf, 0);
        let b = Vec3x8::corner_of(simd, leaf, 1);
        let c = Vec3x8::corner_of(simd, leaf, 2);
        let Vec3x8(low) = a.min(b).min(c);
        let Vec3x8(high) = a.max(b).max(c);
        self.enter(simd, &[[*low[0], *high[0]], [*low[1], *high[1]], [*low[2], *high[2]]], limit)
    }
}

/// Eight triangles, seen from a point.
pub(super) struct Triangles<S: Simd> {
    simd: S,
    corners: [Vec3x8<S>; 3],
    edges: [Vec3x8<S>; 3],
    normal: Vec3x8<S>,
}

impl<S: Simd> Triangles<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, leaf: &Leaf, planes: &LeafPlanes, origin: Vec3x8<S>) -> Self {
        let a = Vec3x8::corner_of(simd, leaf, 0);
        let b = Vec3x8::corner_of(simd, leaf, 1);
        let c = Vec3x8::corner_of(simd, leaf, 2);
        Self {
            simd,
            corners: [a - origin, b - origin, c - origin],
            edges: [b - a, c - b, a - c],
            normal: Vec3x8::load(simd, planes.normals.each_ref()),
        }
    }

    /// The squared distances to the origin. Beyond rounding, they can be too small but never too large.
    #[inline(always)]
    pub(super) fn squared_distances_to_origin(&self) -> f32x8<S> {
        let mut to_edges = f32x8::splat(self.simd, f32::MAX);
        // Positive only if the origin lies inside all three edges, and so over the face.
        let mut inwardness = to_edges;
        for side in 0..3 {
            let corner = self.corners[side];
            let edge = self.edges[side];
            let gap = corner + edge * fraction(-corner.dot(edge), edge.dot(edge));
            to_edges = to_edges.lower(gap.dot(gap));
            inwardness = inwardness.lower(corner.cross(edge).dot(self.normal));
        }
        let height = self.corners[0].dot(self.normal);
        inwardness.simd_gt(0.0).select(height * height, to_edges)
    }

    /// The same for the segment from the origin to `span`.
    #[inline(always)]
    pub(super) fn squared_distances_to_segment(&self, span: Vec3x8<S>) -> f32x8<S> {
        // Only the segment's point that is nearest to the plane can be nearer to the face than to every edge.
        let depth = self.corners[0].dot(self.normal);
        let rise = span.dot(self.normal);
        let lowest = span * fraction(rise.simd_lt(0.0).select(-depth, depth), rise.abs());
        let mut to_edges = f32x8::splat(self.simd, f32::MAX);
        let mut inwardness = to_edges;
        for side in 0..3 {
            let corner = self.corners[side];
            let edge = self.edges[side];
            // As `Segment::nearest_pair`: the nearest point to the edge's line, projected to the edge and back.
            let across = span.cross(edge);
            let guess = span * fraction(corner.cross(edge).dot(across), across.dot(across));
            let on_edge = corner + edge * fraction((guess - corner).dot(edge), edge.dot(edge));
            let gap = on_edge - span * fraction(on_edge.dot(span), span.dot(span));
            to_edges = to_edges.lower(gap.dot(gap));
            inwardness = inwardness.lower((corner - lowest).cross(edge).dot(self.normal));
        }
        let height = depth - lowest.dot(self.normal);
        inwardness.simd_gt(0.0).select(height * height, to_edges)
    }
}
