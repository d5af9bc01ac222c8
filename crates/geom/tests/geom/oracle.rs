//! Slow answers in `f64`, by other methods than the crate's.

use std::array::from_fn;

use lite_geom::{Capsule, Obb, Transform};

use super::scenes::{Point, Soup, offset};

pub(crate) type Exact = [f64; 3];

pub(crate) fn exact(point: Point) -> Exact {
    point.map(f64::from)
}

pub(crate) fn minus(a: Exact, b: Exact) -> Exact {
    from_fn(|axis| a[axis] - b[axis])
}

pub(crate) fn dot(a: Exact, b: Exact) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

pub(crate) fn cross(a: Exact, b: Exact) -> Exact {
    from_fn(|axis| a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3])
}

pub(crate) fn distance(a: Point, b: Point) -> f64 {
    let gap = minus(exact(a), exact(b));
    dot(gap, gap).sqrt()
}

/// Solves for the barycentric coordinates, and tries the edges as well.
fn point_to_triangle(point: Exact, triangle: &[Point; 3]) -> f64 {
    let [a, b, c] = triangle.map(|corner| minus(exact(corner), point));
    let first = minus(b, a);
    let second = minus(c, a);
    let normal = cross(first, second);
    let [u, v] = [cross(second, a), cross(a, first)].map(|area| dot(area, normal) / dot(normal, normal));
    let inside = (u >= 0.0 && v >= 0.0 && u + v <= 1.0).then(|| from_fn(|i| a[i] + first[i] * u + second[i] * v));
    let on_edges = [(a, b), (b, c), (c, a)].map(|(from, to)| {
        let edge = minus(to, from);
        let along = (-dot(from, edge) / dot(edge, edge).max(1e-300)).clamp(0.0, 1.0);
        from_fn(|axis| from[axis] + edge[axis] * along)
    });
    on_edges.into_iter().chain(inside).map(|gap| dot(gap, gap)).fold(f64::INFINITY, f64::min).sqrt()
}

/// The distance is convex along the segment, so a ternary search finds its least value.
pub(crate) fn segment_to_triangle(start: Point, end: Point, triangle: &[Point; 3]) -> f64 {
    let from = exact(start);
    let span = minus(exact(end), exact(start));
    let at = |along: f64| point_to_triangle(from_fn(|axis| from[axis] + span[axis] * along), triangle);
    let mut low = 0.0;
    let mut high = if start == end { 0.0 } else { 1.0 };
    while high - low > 1e-7 {
        let left = low + (high - low) * 0.49;
        let right = low + (high - low) * 0.51;
        if at(left) < at(right) { high = right } else { low = left }
    }
    at(low)
}

pub(crate) fn is_within(triangle: &[Point; 3], start: Point, end: Point, reach: f32) -> bool {
    (0..3).all(|axis| {
        triangle.iter().any(|corner| corner[axis] <= start[axis].max(end[axis]) + reach)
            && triangle.iter().any(|corner| corner[axis] >= start[axis].min(end[axis]) - reach)
    })
}

/// The gap between the capsule's surface and the soup, up to 0.01. It is negative if they overlap.
pub(crate) fn clearance(soup: &[[Point; 3]], capsule: &Capsule) -> f64 {
    let start = capsule.start();
    let end = capsule.end();
    let radius = capsule.radius();
    let nearby = soup.iter().filter(|triangle| is_within(triangle, start, end, radius + 0.01));
    nearby.map(|triangle| segment_to_triangle(start, end, triangle) - f64::from(radius)).fold(0.01, f64::min)
}

/// How many times `direction` reaches from `origin` to the triangle, by the signs of three volumes.
pub(crate) fn ray_to_triangle(origin: Point, direction: Point, triangle: &[Point; 3]) -> Option<f64> {
    let [a, b, c] = triangle.map(|corner| minus(exact(corner), exact(origin)));
    let volumes = [(a, b), (b, c), (c, a)].map(|(from, to)| dot(cross(from, to), exact(direction)));
    let normal = cross(minus(b, a), minus(c, a));
    let along = dot(a, normal) / dot(exact(direction), normal);
    let is_inside = volumes.iter().all(|&volume| volume >= 0.0) || volumes.iter().all(|&volume| volume <= 0.0);
    (is_inside && along.is_finite() && along >= 0.0).then_some(along)
}

/// Turns the point by cross products with the quaternion, with no matrix.
pub(crate) fn transformed(transform: &Transform, point: Exact) -> Exact {
    let [x, y, z, w] = transform.rotation.map(f64::from);
    let scaled: Exact = from_fn(|axis| point[axis] * f64::from(transform.scale[axis]));
    let once = cross([x, y, z], scaled);
    let twice = cross([x, y, z], once);
    let factor = 2.0 / (x * x + y * y + z * z + w * w);
    from_fn(|axis| transform.position[axis] + scaled[axis] + factor * (w * once[axis] + twice[axis]))
}

pub(crate) fn placed(soup: &[[Point; 3]], transform: &Transform) -> Soup {
    soup.iter().map(|corners| corners.map(|corner| transformed(transform, exact(corner)).map(|x| x as f32))).collect()
}

pub(crate) fn sides([a, b, c]: [Point; 3]) -> [[Point; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

pub(crate) fn pierces([start, end]: [Point; 2], triangle: &[Point; 3]) -> bool {
    ray_to_triangle(start, offset(end, start, -1.0), triangle).is_some_and(|along| along <= 1.0)
}

/// Whether the box, grown by `growth`, meets the triangle: a side of it is in the box, or a diagonal of the box
/// pierces it.
pub(crate) fn box_meets(obb: &Obb, growth: f32, triangle: &[Point; 3]) -> bool {
    let local =
        triangle.map(|at| obb.rotation().map(|axis| dot(minus(exact(at), exact(obb.center())), exact(axis)) as f32));
    let half = obb.half_size().map(|half| half + growth);
    let is_in_box = |[from, to]: [Point; 2]| {
        let times = |axis: usize| [-half[axis], half[axis]].map(|side| (side - from[axis]) / (to[axis] - from[axis]));
        let entry = (0..3).map(times).map(|[a, b]| a.min(b)).fold(0.0, f32::max);
        entry <= (0..3).map(times).map(|[a, b]| a.max(b)).fold(1.0, f32::min)
    };
    let diagonals =
        [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|[y, z]| [half[0], y * half[1], z * half[2]]);
    sides(local).into_iter().any(is_in_box) || diagonals.iter().any(|&end| pierces([end.map(|x| -x), end], &local))
}

/// How often the soup wraps round the point: the solid angles of Van Oosterom and Strackee, in whole spheres.
pub(crate) fn winding_number(soup: &[[Point; 3]], point: Point) -> f64 {
    let angle = |triangle: &[Point; 3]| {
        let [a, b, c] = triangle.map(|corner| minus(exact(corner), exact(point)).map(|x| x / distance(corner, point)));
        dot(a, cross(b, c)).atan2(1.0 + dot(a, b) + dot(b, c) + dot(c, a))
    };
    soup.iter().map(angle).sum::<f64>() / std::f64::consts::TAU
}

pub(crate) fn point_to_soup(point: Point, soup: &[[Point; 3]]) -> f64 {
    soup.iter().map(|triangle| point_to_triangle(exact(point), triangle)).fold(f64::INFINITY, f64::min)
}
