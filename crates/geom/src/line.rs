//! A ray and one triangle, in `f64`: the watertight test of Woop, Benthin and Wald.

use crate::shape::{Corners, Ray};
use crate::vector::Vec3;

/// A ray whose direction may have any length. Distances along it are in units of that length, so a transform keeps
/// them.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub(crate) origin: Vec3,
    pub(crate) direction: Vec3,
}

impl Line {
    #[inline]
    pub(crate) fn of(ray: &Ray) -> Self {
        Self { origin: ray.origin().into(), direction: ray.direction().into() }
    }
}

/// The view along a line: space is sheared so that the line is the third axis.
///
/// A corner is mapped on its own, so triangles that share an edge work out the very same area for it, even if they
/// belong to different instances.
pub(crate) struct Sight {
    origin: Vec3,
    axes: [usize; 3],
    factors: [f64; 3],
}

/// Where a line meets a triangle.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub(crate) distance: f64,
    /// The share of each corner in the point.
    pub(crate) weights: Vec3,
}

impl Sight {
    #[inline]
    pub(crate) fn new(&Line { origin, direction }: &Line) -> Self {
        // Shearing along the direction's largest component keeps the factors within 1.
        let Vec3([x, y, z]) = direction.abs();
        let main = core::hint::select_unpredictable((z > x) & (z > y), 2, usize::from(y > x));
        let axes = [(main + 1) % 3, (main + 2) % 3, main];
        let inverse = 1.0 / direction[main];
        Self { origin, axes, factors: [direction[axes[0]] * inverse, direction[axes[1]] * inverse, inverse] }
    }

    /// Where the line meets the triangle or its border, unless that is behind the origin.
    #[inline]
    pub(crate) fn crossing(&self, corners: &Corners) -> Option<Crossing> {
        let [a, b, c] = [self.map(corners[0]), self.map(corners[1]), self.map(corners[2])];
        let [u, v, w] = [c.cross(b)[2], a.cross(c)[2], b.cross(a)[2]];
        // The line is inside if all three areas have one sign.
        let has_positive = (u > 0.0) | (v > 0.0) | (w > 0.0);
        let has_negative = (u < 0.0) | (v < 0.0) | (w < 0.0);
        if has_positive == has_negative {
            return None;
        }
        let weights = Vec3([u, v, w]) * (1.0 / (u + v + w));
        let distance = weights.dot(Vec3([a[2], b[2], c[2]])) * self.factors[2];
        (distance >= 0.0).then_some(Crossing { distance, weights })
    }

    /// 1 or -1, by the side that the line goes through the triangle from, or 0 if it misses.
    ///
    /// A line through an edge or a corner is taken to pass a hair to one side, so that it crosses a surface once.
    pub(crate) fn winding(&self, corners: &Corners) -> i32 {
        let [a, b, c] = corners.map(|corner| self.map(corner));
        let side = |from: Vec3, to: Vec3| {
            // The area, and how it changes as the line is moved along the first axis, or else along the second.
            let tests = [from.cross(to)[2], from[1] - to[1], to[0] - from[0]];
            tests.into_iter().find(|&test| test != 0.0).map_or(0, |test| if test > 0.0 { 1 } else { -1 })
        };
        let sides = side(a, b) + side(b, c) + side(c, a);
        if self.crossing(corners).is_some() { sides / 3 } else { 0 }
    }

    #[inline]
    fn map(&self, corner: Vec3) -> Vec3 {
        let offset = corner - self.origin;
        let z = offset[self.axes[2]];
        Vec3([offset[self.axes[0]] - z * self.factors[0], offset[self.axes[1]] - z * self.factors[1], z])
    }
}
