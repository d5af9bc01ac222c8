//! The exact answers for one triangle and one segment, on which every contact and sweep of the tree rests.

use crate::segment::{Segment, edges};
use crate::shape::{Corners, face_normal, is_over_face};
use crate::vector::{Vec3, sqrt};

/// Distances under this share of the largest coordinate are rounding, and have no direction.
const ROUNDING: f64 = 1e-14;

/// How a segment lies to a triangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// The gap or, where the segment pierces the triangle, minus the shortest move that frees it.
    pub(crate) distance: f64,
    /// The unit direction in which moving the segment widens the gap fastest.
    pub(crate) normal: Vec3,
    /// The triangle's point nearest to the segment.
    pub(crate) point: Vec3,
}

/// A triangle without area is treated as its edges.
pub(crate) fn separation(segment: &Segment, corners: &Corners) -> Separation {
    // 1. Try the face.
    let normal = face_normal(corners).normalize_or_zero();
    let height = |point: Vec3| (point - corners[0]).dot(normal);
    let start_height = height(segment.start);
    let end_height = height(segment.end);
    if start_height * end_height < 0.0 {
        // The ends lie on opposite sides of the plane, so the segment may pierce the face.
        let crossing = segment.start + segment.span() * (start_height / (start_height - end_height));
        if is_over_face(corners, normal, crossing) {
            return penetration(segment, corners, normal, crossing);
        }
    } else {
        // If the lower end is not over the face, no point over the face is nearer than the nearest edge.
        let (lower, height) = if start_height.abs() <= end_height.abs() {
            (segment.start, start_height)
        } else {
            (segment.end, end_height)
        };
        if is_over_face(corners, normal, lower) {
            let side = if start_height + end_height < 0.0 { -normal } else { normal };
            return Separation { distance: height.abs(), normal: side, point: lower - normal * height };
        }
    }

    // 2. Otherwise the nearest point is on an edge.
    let is_point = segment.start == segment.end;
    let mut least = f64::INFINITY;
    let mut gap = Vec3::ZERO;
    let mut point = Vec3::ZERO;
    for edge in edges(corners) {
        let (ours, theirs) =
            if is_point { (segment.start, edge.nearest_to(segment.start)) } else { segment.nearest_pair(&edge) };
        let squared = (ours - theirs).length_squared();
        if squared < least {
            least = squared;
            gap = ours - theirs;
            point = theirs;
        }
    }

    // 3. A segment that touches an edge has no gap to take a direction from.
    let distance = sqrt(least);
    if distance <= ROUNDING * magnitude(segment, corners) {
        return penetration(segment, corners, normal, point);
    }
    Separation { distance, normal: gap / distance, point }
}

/// The largest coordinate of the two, to which rounding errors are proportional.
pub(crate) fn magnitude(segment: &Segment, [a, b, c]: &Corners) -> f64 {
    segment.start.abs().max(segment.end.abs()).max(a.abs()).max(b.abs()).max(c.abs()).magnitude()
}

/// The shortest move that parts a touching pair. It is along a face normal of their Minkowski difference, a prism.
fn penetration(segment: &Segment, corners: &Corners, normal: Vec3, point: Vec3) -> Separation {
    let sides = edges(corners).map(|edge| edge.span().cross(segment.span()));
    let mut best: Option<Separation> = None;
    for axis in [normal].into_iter().chain(sides).filter_map(Vec3::try_normalize) {
        for normal in [axis, -axis] {
            // How far the segment must move along this normal to clear the triangle's highest corner.
            let top = corners.iter().map(|corner| corner.dot(normal)).fold(f64::NEG_INFINITY, f64::max);
            let distance = (segment.start.dot(normal).min(segment.end.dot(normal)) - top).min(0.0);
            // A tie goes to the earlier axis, so the face's front wins over anything that rounding favours.
            if best.is_none_or(|best| distance > best.distance + ROUNDING * magnitude(segment, corners)) {
                best = Some(Separation { distance, normal, point });
            }
        }
    }
    best.unwrap_or_else(|| {
        // The triangle has no area and lies in line with the segment. Any direction across that line parts them.
        let spans = edges(corners).map(|edge| edge.span());
        let line = spans.into_iter().find(|span| *span != Vec3::ZERO).unwrap_or(segment.span());
        Separation { distance: 0.0, normal: line.perpendicular(), point }
    })
}
