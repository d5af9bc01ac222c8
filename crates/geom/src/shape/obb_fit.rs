//! Fits an oriented box: many first guesses, each improved by turning it about its own axes.

use alloc::vec::Vec;

use super::{Obb, ShapeError, is_in_range};
use crate::vector::Vec3;

/// Three unit axes at right angles.
type Frame = [Vec3; 3];

/// The most times that points are added to the search, and that one guess is turned about its axes.
const MAX_ROUNDS: usize = 4;
const MAX_TURNS: usize = 8;
/// The share by which a round must shrink the box to count, and a turn to be worth another.
const LEAST_GAIN: f64 = 1e-9;
const LEAST_TURN_GAIN: f64 = 1e-6;
/// What is added to each side of a box when it is ranked, as a share of its longest.
const THICKNESS: f64 = 1e-5;

impl Obb {
    /// A tight box that [contains](Self::contains_point) every point, with its longest axis first.
    ///
    /// The search is a heuristic: the volume is close to the least and, but for rounding, never above that of the
    /// axis-aligned box. It takes time linear in the number of points, and a few kilobytes of heap.
    ///
    /// ```
    /// let plank = [[0.0, 0.0, 0.0], [6.0, 8.0, 0.0], [0.0, 0.0, 1.0], [6.0, 8.0, 1.0]];
    /// let obb = lite_geom::Obb::from_points(&plank)?;
    /// assert!((obb.size()[0] - 10.0).abs() < 1e-5);
    /// assert!(plank.iter().all(|&point| obb.contains_point(point)));
    /// # Ok::<(), lite_geom::ShapeError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if there are no points, one is out of range, or the box's centre or half size would be.
    pub fn from_points(points: &[[f32; 3]]) -> Result<Self, ShapeError> {
        if points.is_empty() {
            return Err(ShapeError::NoPoints);
        }
        if let Some(index) = points.iter().position(|point| !is_in_range(point)) {
            return Err(ShapeError::Point { index });
        }
        enclose(points, best_frame(points))
    }
}

/// A frame, and the [`volume`] of the box that it gives.
#[derive(Clone, Copy)]
struct Fit {
    frame: Frame,
    volume: f64,
}

impl Fit {
    fn new(points: &[[f32; 3]], frame: Frame) -> Self {
        Self { frame, volume: volume(points, &frame) }
    }
}

fn best_frame(points: &[[f32; 3]]) -> Frame {
    let mut extremes = Vec::new();
    add_outermost(points, &Vec3::AXES, &mut extremes);
    let mut best = Fit::new(points, Vec3::AXES);
    for _ in 0..MAX_ROUNDS {
        // 1. Search on the few outermost points alone, which keeps the time linear.
        let guesses = first_axes(&extremes).into_iter().chain(best.frame).filter_map(Vec3::try_normalize);
        let settled = guesses.map(|axis| settle(&extremes, axis));
        let Some(Fit { frame, .. }) = settled.min_by(|a, b| a.volume.total_cmp(&b.volume)) else { break };

        // 2. Judge the answer on all of them.
        let fit = Fit::new(points, frame);
        if fit.volume < best.volume * (1.0 - LEAST_GAIN) {
            best = fit;
        }

        // 3. Add the points that it left out. If there are none, another round would find the same.
        let known = extremes.len();
        add_outermost(points, &frame, &mut extremes);
        if extremes.len() == known {
            break;
        }
    }
    best.frame
}

/// Adds the points that lie furthest toward the faces, edges and corners of a cube in `frame`.
fn add_outermost(points: &[[f32; 3]], frame: &Frame, extremes: &mut Vec<[f32; 3]>) {
    // Three digits in base 3 are a step of -1, 0 or 1 on each axis. 13 is no step, and those below it are the
    // opposites.
    for code in 14..27 {
        let direction = Vec3([code / 9, code / 3 % 3, code % 3].map(|digit| f64::from(digit - 1))).combine(frame);
        for direction in [direction, -direction] {
            let point = furthest(points, |point| point.dot(direction));
            if !extremes.contains(&point) {
                extremes.push(point);
            }
        }
    }
}

fn furthest(points: &[[f32; 3]], measure: impl Fn(Vec3) -> f64) -> [f32; 3] {
    let mut best = (f64::NEG_INFINITY, points[0]);
    for &point in points {
        let distance = measure(point.into());
        if distance > best.0 {
            best = (distance, point);
        }
    }
    best.1
}

/// The normals and base edges of two large tetrahedra on one triangle, after Larsson and Källberg's ditetrahedron.
fn first_axes(extremes: &[[f32; 3]]) -> Vec<Vec3> {
    let pick = |measure: &dyn Fn(Vec3) -> f64| Vec3::from(furthest(extremes, measure));
    // The triangle: two points far apart, and the point furthest from their line.
    let a = pick(&|point| (point - extremes[0].into()).length_squared());
    let b = pick(&|point| (point - a).length_squared());
    let c = pick(&|point| (point - a).cross(b - a).length_squared());
    let normal = (b - a).cross(c - a);
    let mut axes = Vec::from([normal, b - a, c - b, a - c]);
    // The apexes: the points furthest from its plane, on either side.
    for apex in [pick(&|point| point.dot(normal)), pick(&|point| -point.dot(normal))] {
        axes.extend([(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).cross(apex - from)));
    }
    axes.extend(Vec3::AXES);
    axes
}

/// Turns a frame about each of its axes in turn until its box stops shrinking.
fn settle(extremes: &[[f32; 3]], axis: Vec3) -> Fit {
    let mut best = Fit::new(extremes, tightest_about(extremes, axis));
    for _ in 0..MAX_TURNS {
        let before = best.volume;
        // The third axis is the one that it was last turned about.
        for axis in [best.frame[0], best.frame[1]] {
            let turned = Fit::new(extremes, tightest_about(extremes, axis));
            if turned.volume < best.volume {
                best = turned;
            }
        }
        if best.volume >= before * (1.0 - LEAST_TURN_GAIN) {
            break;
        }
    }
    best
}

/// The best frame whose third axis is `axis`. The least rectangle round a convex polygon lies along one of its sides.
fn tightest_about(extremes: &[[f32; 3]], axis: Vec3) -> Frame {
    let across = axis.perpendicular();
    let plane = [across, axis.cross(across), Vec3::ZERO];
    let hull = convex_hull(extremes.iter().map(|&point| Vec3::from(point).in_frame(&plane)).collect());
    let sides = hull.windows(2).filter_map(|pair| (pair[1] - pair[0]).try_normalize());
    let areas = sides.map(|side| {
        let (min, max) = extent(hull.iter().copied(), &[side, Vec3::AXES[2].cross(side), Vec3::ZERO]);
        ((max[0] - min[0]) * (max[1] - min[1]), side.combine(&plane))
    });
    let side = areas.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(across, |(_, side)| side);
    [side, axis.cross(side), axis]
}

/// The closed outline of points in the xy plane, by Andrew's monotone chain.
fn convex_hull(mut points: Vec<Vec3>) -> Vec<Vec3> {
    points.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    let mut hull: Vec<Vec3> = Vec::new();
    for _ in ["lower", "upper"] {
        let start = hull.len();
        for &point in &points {
            // Drop each point at which the chain would not turn left.
            while matches!(hull[start..], [.., a, b] if (b - a).cross(point - a)[2] <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        points.reverse();
    }
    hull
}

fn extent(points: impl Iterator<Item = Vec3>, frame: &Frame) -> (Vec3, Vec3) {
    let nothing = (Vec3([f64::INFINITY; 3]), Vec3([f64::NEG_INFINITY; 3]));
    points.map(|point| point.in_frame(frame)).fold(nothing, |(min, max), point| (min.min(point), max.max(point)))
}

/// The volume with a little thickness added, so that flat boxes are ranked by area and thin ones by length.
fn volume(points: &[[f32; 3]], frame: &Frame) -> f64 {
    let (min, max) = extent(points.iter().map(|&point| point.into()), frame);
    let size = max - min;
    size.0.iter().map(|side| side + THICKNESS * size.magnitude()).product()
}

/// Measures the half sizes after the centre and axes are rounded, so that rounding leaves no point outside.
fn enclose(points: &[[f32; 3]], frame: Frame) -> Result<Obb, ShapeError> {
    let (min, max) = extent(points.iter().map(|&point| point.into()), &frame);
    // The longest axis goes first. The third is made anew, so that the frame stays right-handed.
    let mut order = [0, 1, 2];
    order.sort_unstable_by(|&a, &b| (max[b] - min[b]).total_cmp(&(max[a] - min[a])).then(a.cmp(&b)));
    let longest = frame[order[0]];
    let middle = frame[order[1]];
    let rotation = [longest, middle, longest.cross(middle)].map(Vec3::narrow);
    let center = ((min + max) * 0.5).combine(&frame).narrow();
    let placed = Obb::new(center, [0.0; 3], rotation)?;
    let reach = points.iter().fold(Vec3::ZERO, |reach, &point| reach.max(placed.localize(point).abs()));
    let round_up = |exact: f64| if f64::from(exact as f32) < exact { (exact as f32).next_up() } else { exact as f32 };
    Obb::new(center, reach.0.map(round_up), rotation)
}
