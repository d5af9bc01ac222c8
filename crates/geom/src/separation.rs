//! The exact answers for one triangle and one segment, on which every contact and sweep of the tree rests.

use crate::shape::{Capsule, Corners, face_normal, is_over_face};
use crate::vector::{Vec3, sqrt};

/// The axis of a capsule, or a point if the ends coincide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub(crate) start: Vec3,
    pub(crate) end: Vec3,
}

impl Segment {
    pub(crate) fn axis_of(capsule: &Capsule) -> Self {
        Self { start: capsule.start().into(), end: capsule.end().into() }
    }

    pub(crate) fn moved(&self, offset: Vec3) -> Self {
        Self { start: self.start + offset, end: self.end + offset }
    }

    pub(crate) fn span(&self) -> Vec3 {
        self.end - self.start
    }

    pub(crate) fn magnitude(&self) -> f64 {
        self.start.abs().max(self.end.abs()).magnitude()
    }

    #[inline]
    pub(crate) fn nearest_to(&self, point: Vec3) -> Vec3 {
        let span = self.span();
        let (along, length_squared) = ((point - self.start).dot(span), span.length_squared());
        if along <= 0.0 {
            self.start
        } else if along >= length_squared {
            self.end
        } else {
            self.start + span * (along / length_squared)
        }
    }

    /// The nearest pair of points, ours first.
    #[inline]
    fn nearest_pair(&self, other: &Self) -> (Vec3, Vec3) {
        // Cross products stay accurate for nearly parallel lines, where the usual dot products cancel.
        let across = self.span().cross(other.span());
        let (along, scale) = ((other.start - self.start).cross(other.span()).dot(across), across.length_squared());
        let fraction = if scale > 0.0 { (along / scale).clamp(0.0, 1.0) } else { 0.0 };
        let theirs = other.nearest_to(self.start + self.span() * fraction);
        (self.nearest_to(theirs), theirs)
    }
}

#[inline]
pub(crate) fn edges(&[a, b, c]: &Corners) -> [Segment; 3] {
    [Segment { start: a, end: b }, Segment { start: b, end: c }, Segment { start: c, end: a }]
}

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

pub(crate) fn separation(segment: &Segment, corners: &Corners) -> Separation {
    let normal = face_normal(corners).normalize_or_zero();
    let height = |point: Vec3| (point - corners[0]).dot(normal);
    let (start_height, end_height) = (height(segment.start), height(segment.end));
    if start_height * end_height < 0.0 {
        let crossing = segment.start + segment.span() * (start_height / (start_height - end_height));
        if is_over_face(corners, normal, crossing) {
            return way_out(segment, corners, normal, crossing);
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

    let is_point = segment.start == segment.end;
    let (mut least, mut gap, mut point) = (f64::INFINITY, Vec3::ZERO, Vec3::ZERO);
    for edge in edges(corners) {
        let (ours, theirs) =
            if is_point { (segment.start, edge.nearest_to(segment.start)) } else { segment.nearest_pair(&edge) };
        let squared = (ours - theirs).length_squared();
        if squared < least {
            (least, gap, point) = (squared, ours - theirs, theirs);
        }
    }
    let distance = sqrt(least);
    if distance <= 1e-14 * magnitude(segment, corners) {
        return way_out(segment, corners, normal, point);
    }
    Separation { distance, normal: gap / distance, point }
}

fn magnitude(segment: &Segment, [a, b, c]: &Corners) -> f64 {
    segment.start.abs().max(segment.end.abs()).max(a.abs()).max(b.abs()).max(c.abs()).magnitude()
}

/// The shortest move that parts a touching pair. It is along a face normal of their Minkowski difference, a prism.
fn way_out(segment: &Segment, corners: &Corners, normal: Vec3, point: Vec3) -> Separation {
    let sides = edges(corners).map(|edge| edge.span().cross(segment.span()));
    let mut best: Option<Separation> = None;
    for axis in [normal].into_iter().chain(sides).filter_map(Vec3::try_normalize) {
        for normal in [axis, -axis] {
            let top = corners.iter().map(|corner| corner.dot(normal)).fold(f64::NEG_INFINITY, f64::max);
            let distance = (segment.start.dot(normal).min(segment.end.dot(normal)) - top).min(0.0);
            if best.is_none_or(|best| distance > best.distance + 1e-14 * magnitude(segment, corners)) {
                best = Some(Separation { distance, normal, point });
            }
        }
    }
    best.unwrap_or_else(|| {
        let spans = edges(corners).map(|edge| edge.span());
        let line = spans.into_iter().find(|span| *span != Vec3::ZERO).unwrap_or(segment.span());
        Separation { distance: 0.0, normal: line.perpendicular(), point }
    })
}

/// A segment in straight motion.
///
/// A triangle is in the way only if the segment would come within `blocked_within` of it, and then the segment stops
/// at the larger distance `stop_at`. The margin lets a shape that rests on a floor glide over the floor's inner edges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub(crate) segment: Segment,
    pub(crate) motion: Vec3,
    pub(crate) stop_at: f64,
    pub(crate) blocked_within: f64,
}

impl Sweep {
    /// The fraction of the motion, up to `limit`, at which the triangle stops it.
    ///
    /// The distance between convex shapes is convex in time, so Newton's method never steps past the impact.
    pub(crate) fn impact(&self, corners: &Corners, limit: f64) -> Option<(f64, Separation)> {
        let length = self.motion.length();
        let tolerance = 1e-12 * (magnitude(&self.segment, corners) + length);
        let (mut time, mut now, mut stop) = (0.0, separation(&self.segment, corners), None);
        // A graze converges slowest, at a quarter of the gap a step.
        for _ in 0..100 {
            if stop.is_none() && now.distance <= self.stop_at + tolerance {
                stop = Some((time, now));
            }
            let closing_speed = -now.normal.dot(self.motion);
            if closing_speed <= 1e-9 * length {
                return None;
            }
            if now.distance <= self.blocked_within + tolerance {
                return stop;
            }
            let (target, latest) = if stop.is_some() { (self.blocked_within, 1.0) } else { (self.stop_at, limit) };
            time += (now.distance - target) / closing_speed;
            if time > latest {
                return None;
            }
            let next = separation(&self.segment.moved(self.motion * time), corners);
            // With no radius, the side that the segment came from is known only from the step before.
            now = if next.distance > tolerance { next } else { Separation { normal: now.normal, ..next } };
        }
        stop.or(Some((time, now)))
    }
}
