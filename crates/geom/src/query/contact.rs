//! Closest points, contacts, and the push that ends them.

use super::{Face, Level};
use crate::bvh::{ClosestPoint, Contact, Push};
use crate::half_spaces::HalfSpaces;
use crate::segment::Segment;
use crate::separation::{Separation, separation};
use crate::shape::{Capsule, Corners, ShapeError, check_max_distance, check_point};
use crate::vector::{Vec3, narrow};

/// The most contacts that one push settles.
const MAX_ESCAPE_STEPS: usize = 32;
/// The overlap that a push may leave, as a share of the capsule's length.
const PUSH_TOLERANCE: f64 = 1e-7;

type ContactVisitor<'a, Part> = &'a mut dyn FnMut(Face<Part>, &Corners, &Separation);

pub(crate) fn closest_point<L: Level>(
    level: L,
    point: [f32; 3],
    max_distance: f32,
) -> Result<Option<(L::Part, ClosestPoint)>, ShapeError> {
    let point = Vec3::from(check_point("point", point)?);
    // `nearest` leaves out what is exactly at its reach, and here that counts.
    let reach = f64::from(check_max_distance(max_distance)?).next_up();
    Ok(nearest(level, &Segment { start: point, end: point }, reach).map(|(Face { part, triangle }, found)| {
        (part, ClosestPoint { point: found.point.narrow(), distance: narrow(found.distance.max(0.0)), triangle })
    }))
}

pub(crate) fn capsule_contact<L: Level>(level: L, capsule: &Capsule) -> Option<(L::Part, Contact)> {
    let radius = f64::from(capsule.radius());
    let (face, found) = nearest(level, &Segment::axis_of(capsule), radius)?;
    Some((face.part, Contact::new(face.triangle, &found, radius)))
}

pub(crate) fn capsule_contacts<L: Level>(level: L, capsule: &Capsule, mut visit: impl FnMut(L::Part, Contact)) {
    let radius = f64::from(capsule.radius());
    visit_within(level, &Segment::axis_of(capsule), radius, &mut |face, _, found| {
        visit(face.part, Contact::new(face.triangle, found, radius));
    });
}

pub(crate) fn capsule_push(level: impl Level, capsule: &Capsule) -> Option<Push> {
    let axis = Segment::axis_of(capsule);
    let radius = f64::from(capsule.radius());
    let (_, deepest) = nearest(level, &axis, radius)?;
    let longest = axis.span().length() + 2.0 * radius;
    Some(Push::new(escape(level, &axis, deepest, radius, PUSH_TOLERANCE * longest, longest).0))
}

/// The triangle with the least separation, if that is below `reach`.
pub(crate) fn nearest<L: Level>(level: L, segment: &Segment, reach: f64) -> Option<(Face<L::Part>, Separation)> {
    let mut best = None;
    let mut least = reach;
    level.visit_nearby(segment, reach, |face, corners| {
        let found = separation(segment, corners);
        if found.distance < least || (found.distance == least && best.is_some_and(|(other, _)| face < other)) {
            best = Some((face, found));
            least = found.distance;
        }
        // Only what is at least as near matters from now on.
        least
    });
    best
}

/// Visits each triangle whose separation is below `reach`.
pub(crate) fn visit_within<L: Level>(level: L, segment: &Segment, reach: f64, visit: ContactVisitor<'_, L::Part>) {
    level.visit_nearby(segment, reach, |face, corners| {
        let found = separation(segment, corners);
        if found.distance < reach {
            visit(face, corners, &found);
        }
        reach
    });
}

/// A move of at most `longest` that leaves the segment `radius` from the level, give or take `tolerance`, and the
/// distance that it does leave. Each contact adds a plane, beyond which its triangle is out of reach for good.
pub(crate) fn escape(
    level: impl Level,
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
        let Some((_, found)) = nearest(level, &segment.moved(offset), radius - tolerance) else {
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
