//! Rays, and what they tell of inside and outside.

use super::{Face, Level, STOP, closest_point};
use crate::bvh::RayHit;
use crate::line::{Crossing, Line, Sight};
use crate::shape::{Corners, Ray, ShapeError, check_point, face_normal};
use crate::vector::{Vec3, narrow};

pub(crate) fn raycast<L: Level>(level: L, ray: &Ray) -> Option<(L::Part, RayHit)> {
    let line = Line::of(ray);
    let sight = Sight::new(&line);
    let mut best: Option<(Face<L::Part>, Corners, Crossing)> = None;
    // Distances are compared as they will be reported, so a ray that is cut off at its hit still has it.
    let mut least = ray.max_distance();
    level.visit_along(&line, reach_of(least), |face, corners| {
        if let Some(crossing) = sight.crossing(corners) {
            let distance = narrow(crossing.distance);
            if distance < least || (distance == least && best.as_ref().is_none_or(|(other, ..)| face < *other)) {
                best = Some((face, *corners, crossing));
                least = distance;
            }
        }
        reach_of(least)
    });
    best.map(|(face, corners, crossing)| (face.part, describe(level, &line, face, &corners, &crossing)))
}

pub(crate) fn intersects_ray(level: impl Level, ray: &Ray) -> bool {
    let line = Line::of(ray);
    let sight = Sight::new(&line);
    let reach = reach_of(ray.max_distance());
    let mut is_hit = false;
    level.visit_along(&line, reach, |_, corners| {
        is_hit = sight.crossing(corners).is_some_and(|crossing| narrow(crossing.distance) <= ray.max_distance());
        if is_hit { STOP } else { reach }
    });
    is_hit
}

pub(crate) fn raycast_all<L: Level>(level: L, ray: &Ray, mut visit: impl FnMut(L::Part, RayHit)) {
    let line = Line::of(ray);
    let sight = Sight::new(&line);
    let reach = reach_of(ray.max_distance());
    level.visit_along(&line, reach, |face, corners| {
        if let Some(crossing) = sight.crossing(corners)
            && narrow(crossing.distance) <= ray.max_distance()
        {
            visit(face.part, describe(level, &line, face, corners, &crossing));
        }
        reach
    });
}

/// Beyond every distance that rounds to `distance`.
#[inline]
fn reach_of(distance: f32) -> f64 {
    f64::from(distance) * (1.0 + f64::from(f32::EPSILON))
}

fn describe<L: Level>(level: L, line: &Line, face: Face<L::Part>, corners: &Corners, crossing: &Crossing) -> RayHit {
    let normal = face_normal(corners);
    let faces_ray = normal.dot(line.direction) <= 0.0;
    // A triangle without area faces the ray.
    let normal = normal.try_normalize().map_or(-line.direction, |unit| unit * if faces_ray { 1.0 } else { -1.0 });
    RayHit {
        distance: narrow(crossing.distance),
        point: (line.origin + line.direction * crossing.distance).narrow(),
        normal: normal.narrow(),
        front_face: faces_ray != level.is_mirrored(face.part),
        weights: crossing.weights.narrow(),
        triangle: face.triangle,
    }
}

/// The lowest part that a ray from the point along +y does not enter as often as it leaves.
pub(crate) fn enclosing_part<L: Level>(level: L, point: [f32; 3]) -> Result<Option<L::Part>, ShapeError> {
    let line = Line { origin: check_point("point", point)?.into(), direction: Vec3::AXES[1] };
    let sight = Sight::new(&line);
    let mut lowest = None;
    // A part's triangles are visited together, so its sum is whole when another part begins.
    let mut part = None;
    let mut winding = 0;
    let mut finish = |part: Option<L::Part>, winding: i32| {
        if winding != 0 && (lowest.is_none() || part < lowest) {
            lowest = part;
        }
    };
    level.visit_along(&line, f64::INFINITY, |face, corners| {
        if part != Some(face.part) {
            finish(part, winding);
            part = Some(face.part);
            winding = 0;
        }
        winding += sight.winding(corners);
        f64::INFINITY
    });
    finish(part, winding);
    Ok(lowest)
}

pub(crate) fn signed_distance(level: impl Level, point: [f32; 3], max_distance: f32) -> Result<f32, ShapeError> {
    let distance = closest_point(level, point, max_distance)?.map_or(max_distance, |(_, near)| near.distance);
    // Subtracting from 0 leaves a point on the surface +0.
    Ok(if enclosing_part(level, point)?.is_some() { 0.0 - distance } else { distance })
}
