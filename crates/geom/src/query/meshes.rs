//! A level against another mesh. The other mesh's tree is walked, and each of its boxes is a query of the level.

use core::ops::ControlFlow;

use super::{Face, Level, STOP, nearest};
use crate::block::Block;
use crate::bvh::{Bvh, BvhNode, ClosestPair};
use crate::segment::{Segment, edges};
use crate::separation::separation;
use crate::shape::{Corners, ShapeError, check_max_distance, face_normal};
use crate::transform::Placement;
use crate::vector::{Vec3, narrow};

/// Bounds are widened by this share of the largest coordinate, so that their rounding cannot hide a tie or a touch.
const ROUNDING: f64 = 1e-12;

type PairVisitor<'a, Part> = &'a mut dyn FnMut(Face<Part>, u32) -> ControlFlow<()>;

/// Visits each pair of triangles that meet or touch, the level's first, until the visitor breaks.
pub(crate) fn visit_crossings<L: Level>(
    level: L,
    node: BvhNode<'_>,
    placement: &Placement,
    visit: PairVisitor<'_, L::Part>,
) -> ControlFlow<()> {
    // 1. Skip a box that has no triangle of the level near it.
    let mut is_near = false;
    if !node.bounds().is_empty() {
        level.visit_block(&placement.block(&node.bounds()), Vec3::ZERO, |_, _| {
            is_near = true;
            STOP
        });
    }
    if !is_near {
        return ControlFlow::Continue(());
    }

    // 2. A leaf has triangles, and any other node has children.
    for (number, triangle) in node.triangles() {
        let theirs = placement.corners(&triangle.widen());
        let mut flow = ControlFlow::Continue(());
        level.visit_block(&Block::around(&theirs), Vec3::ZERO, |face, ours| {
            if gap_within(ours, &theirs, 0.0).is_some() {
                flow = visit(face, number);
            }
            if flow.is_break() { STOP } else { 1.0 }
        });
        flow?;
    }
    node.children().try_for_each(|child| visit_crossings(level, child, placement, visit))
}

pub(crate) fn closest_to_mesh<L: Level>(
    level: L,
    other: &Bvh,
    placement: &Placement,
    max_distance: f32,
) -> Result<Option<(L::Part, ClosestPair)>, ShapeError> {
    let mut search = PairSearch { level, placement, reach: check_max_distance(max_distance)?.into(), best: None };
    search.descend(other.root());
    Ok(search.best.map(|(gap, face, other_triangle)| {
        let pair = ClosestPair {
            distance: narrow(gap.distance),
            point: gap.ours.narrow(),
            triangle: face.triangle,
            other_point: gap.theirs.narrow(),
            other_triangle,
        };
        (face.part, pair)
    }))
}

struct PairSearch<'a, L: Level> {
    level: L,
    placement: &'a Placement,
    /// The greatest distance that is still of interest.
    reach: f64,
    best: Option<(Gap, Face<L::Part>, u32)>,
}

impl<L: Level> PairSearch<'_, L> {
    fn descend(&mut self, node: BvhNode<'_>) {
        for (number, triangle) in node.triangles() {
            self.try_triangle(number, &self.placement.corners(&triangle.widen()));
        }

        // Nothing in a child is nearer to the level than the ball round it. The nearest child goes first, since it is
        // likely to rule the others out.
        let mut waiting = [(f64::INFINITY, node); BvhNode::MAX_CHILDREN];
        let mut count = 0;
        for child in node.children() {
            let (center, radius) = ball(&self.placement.block(&child.bounds()));
            if let Some((_, found)) = nearest(self.level, &center, self.reach + radius) {
                waiting[count] = (found.distance - radius, child);
                count += 1;
            }
        }
        waiting[..count].sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for &(least, child) in &waiting[..count] {
            if least <= self.reach {
                self.descend(child);
            }
        }
    }

    fn try_triangle(&mut self, number: u32, theirs: &Corners) {
        let (center, radius) = ball(&Block::around(theirs));
        self.level.visit_nearby(&center, self.reach + radius, |face, ours| {
            if let Some(gap) = gap_within(ours, theirs, self.reach)
                && self.best.is_none_or(|best| (gap.distance, face, number) < (best.0.distance, best.1, best.2))
            {
                self.best = Some((gap, face, number));
                self.reach = gap.distance;
            }
            self.reach + radius
        });
    }
}

/// The centre and the radius of a ball round a block whose axes are at right angles.
fn ball(block: &Block) -> (Segment, f64) {
    let radius = block.half_size.combine(&block.axes).length() + ROUNDING * (block.magnitude() + 1.0);
    (Segment { start: block.center, end: block.center }, radius)
}

/// The nearest points of two triangles.
#[derive(Clone, Copy)]
struct Gap {
    distance: f64,
    ours: Vec3,
    theirs: Vec3,
}

/// The gap between two triangles, if it is at most `reach`. One end of it always lies on an edge.
fn gap_within(ours: &Corners, theirs: &Corners, reach: f64) -> Option<Gap> {
    if is_beyond_plane(ours, theirs, reach) || is_beyond_plane(theirs, ours, reach) {
        return None;
    }
    let mut best: Option<Gap> = None;
    for (edge_is_ours, with_edge, with_face) in [(true, ours, theirs), (false, theirs, ours)] {
        for edge in edges(with_edge) {
            let found = separation(&edge, with_face);
            let distance = found.distance.max(0.0);
            if distance <= reach && best.is_none_or(|best| distance < best.distance) {
                let on_edge = found.point + found.normal * distance;
                let [ours, theirs] = if edge_is_ours { [on_edge, found.point] } else { [found.point, on_edge] };
                best = Some(Gap { distance, ours, theirs });
            }
        }
    }
    best
}

/// Whether all of `corners` are on one side of the plane of `face`, and clearly further from it than `reach`.
fn is_beyond_plane(corners: &Corners, face: &Corners, reach: f64) -> bool {
    let normal = face_normal(face).normalize_or_zero();
    let clear = reach + ROUNDING * (Block::around(corners).magnitude() + Block::around(face).magnitude());
    // Measuring from every corner of the face keeps this true for a sliver, whose normal is mostly rounding.
    let span = |corners: &Corners| {
        let [a, b, c] = corners.map(|corner| corner.dot(normal));
        [a.min(b).min(c), a.max(b).max(c)]
    };
    let [low, high] = span(corners);
    let [face_low, face_high] = span(face);
    low - face_high > clear || face_low - high > clear
}
