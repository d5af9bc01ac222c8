//! three.js's tests of one triangle, with its mistakes.

use crate::segment::{Segment, edges};
use crate::shape::{Capsule, Corners, Sphere, Triangle, face_normal, is_over_face};
use crate::vector::{Vec3, narrow, sqrt};

/// The determinant below which three.js takes two segments to be parallel.
const PARALLEL: f64 = 1e-10;

/// What three.js reports for a shape and one triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TriangleContact {
    /// The unit direction of the push, or zero if the shape's centre or axis is on an edge.
    pub normal: [f32; 3],
    /// The point met. For a capsule over the face it is on the capsule's axis.
    pub point: [f32; 3],
    /// The length of the push.
    pub depth: f32,
}

/// three.js's `triangleSphereIntersect`, which misses some overlaps with edges.
#[must_use]
pub fn triangle_sphere_intersect(sphere: &Sphere, triangle: &Triangle) -> Option<TriangleContact> {
    touch_sphere(sphere.center().into(), sphere.radius().into(), &triangle.widen()).map(Touch::narrow)
}

/// three.js's `triangleCapsuleIntersect`, which misses some overlaps and ignores a capsule behind the face.
#[must_use]
pub fn triangle_capsule_intersect(capsule: &Capsule, triangle: &Triangle) -> Option<TriangleContact> {
    touch_capsule(&Segment::axis_of(capsule), capsule.radius().into(), &triangle.widen()).map(Touch::narrow)
}

/// A [`TriangleContact`] before it is rounded.
pub(super) struct Touch {
    pub(super) normal: Vec3,
    point: Vec3,
    pub(super) depth: f64,
}

impl Touch {
    fn narrow(self) -> TriangleContact {
        TriangleContact { normal: self.normal.narrow(), point: self.point.narrow(), depth: narrow(self.depth) }
    }

    /// The contact with the point of an edge, if `inside` is within the squared reach of it.
    #[inline]
    fn at_edge(inside: Vec3, point: Vec3, radius: f64, reach_squared: f64) -> Option<Self> {
        let gap = inside - point;
        let squared = gap.length_squared();
        (squared < reach_squared).then(|| Self {
            normal: gap.normalize_or_zero(),
            point,
            depth: radius - sqrt(squared),
        })
    }
}

/// A triangle without area has no plane; three.js then works with a normal of zero.
#[inline]
fn unit_normal(corners: &Corners) -> Vec3 {
    let normal = face_normal(corners);
    let length = normal.length();
    if length > 0.0 { normal * (1.0 / length) } else { Vec3::ZERO }
}

pub(super) fn touch_sphere(center: Vec3, radius: f64, corners: &Corners) -> Option<Touch> {
    let normal = unit_normal(corners);
    let height = (center - corners[0]).dot(normal);
    if height.abs() > radius {
        return None;
    }
    let depth = radius - height;
    if is_over_face(corners, normal, center) {
        return Some(Touch { normal, point: center - normal * height, depth });
    }
    // Here three.js is wrong: the reach should be the whole radius. So it misses shallow overlaps with edges.
    let reach_squared = radius * radius - depth * depth;
    if reach_squared <= height * height {
        return None;
    }
    edges(corners).iter().find_map(|edge| Touch::at_edge(center, edge.nearest_to(center), radius, reach_squared))
}

pub(super) fn touch_capsule(axis: &Segment, radius: f64, corners: &Corners) -> Option<Touch> {
    let normal = unit_normal(corners);
    // The heights of the two end spheres' undersides above the plane.
    let [start, end] = [axis.start, axis.end].map(|point| (point - corners[0]).dot(normal) - radius);
    if (start > 0.0 && end > 0.0) || (start < -radius && end < -radius) {
        return None;
    }
    // Where the axis is one radius above the plane, if it passes that height.
    let point = axis.start + axis.span() * (start.abs() / (start.abs() + end.abs()));
    if is_over_face(corners, normal, point) {
        return Some(Touch { normal, point, depth: start.min(end).abs() });
    }
    // The first edge in reach wins, not the nearest.
    edges(corners).iter().find_map(|edge| {
        let (on_axis, on_edge) = supposed_nearest_pair(axis, edge);
        Touch::at_edge(on_axis, on_edge, radius, radius * radius)
    })
}

/// The points that three.js takes for the nearest. An edge without length gives NaN, which is no contact.
#[inline]
fn supposed_nearest_pair(axis: &Segment, edge: &Segment) -> (Vec3, Vec3) {
    let axis_span = axis.span();
    let edge_span = edge.span();
    let offset = edge.start - axis.start;
    let axis_dot_edge = axis_span.dot(edge_span);
    let edge_squared = edge_span.dot(edge_span);
    let edge_dot_offset = edge_span.dot(offset);

    let along_edge = |along_axis: f64| (along_axis * axis_dot_edge - edge_dot_offset) / edge_squared;
    let determinant = axis_span.dot(axis_span) * edge_squared - axis_dot_edge * axis_dot_edge;
    let along_axis = if determinant.abs() >= PARALLEL {
        // Here three.js is wrong: the second product should be subtracted.
        (axis_span.dot(offset) * edge_squared + axis_dot_edge * edge_dot_offset) / determinant
    } else if (along_edge(0.0) - 0.5).abs() < (along_edge(1.0) - 0.5).abs() {
        // Of parallel segments, it takes the end of the axis that is nearer to the middle of the edge.
        0.0
    } else {
        1.0
    };
    let on_axis = axis.start + axis_span * along_axis.clamp(0.0, 1.0);
    let on_edge = edge.start + edge_span * along_edge(along_axis).clamp(0.0, 1.0);
    (on_axis, on_edge)
}
