//! The shape of a piece: a few convex parts that cover its cells.

use alloc::vec::Vec;

use rapier2d::parry::shape::{Compound, CompoundFlags};
use rapier2d::prelude::{Pose, SharedShape, Vector};

use super::runs::{Run, runs_below};
use crate::math::subtract;

/// The deepest dent, in cells, that a convex part may cover.
const MAX_DENT: f32 = 0.9;

/// One side of a shape.
#[derive(Clone, Copy)]
struct Side {
    /// Which of a run's ends is on it.
    end: usize,
    /// The way in x that it faces.
    outward: i32,
}

const LEFT: Side = Side { end: 0, outward: -1 };
const RIGHT: Side = Side { end: 1, outward: 1 };

/// Convex parts, with the centre of the cell `[0, 0]` as their origin.
pub(super) fn convex_cover(runs: &[Run], cells_per_unit: f32) -> SharedShape {
    // Each stack is cut across its dents until every part is nearly convex.
    let stacks = stacks_of(runs);
    let mut pending: Vec<&[Run]> = stacks.iter().map(Vec::as_slice).collect();
    let mut parts = Vec::new();
    while let Some(stack) = pending.pop() {
        match deepest_dent(stack) {
            Some(cut) => pending.extend([&stack[..cut], &stack[cut..]]),
            None => parts.extend(convex_hull(stack, cells_per_unit).map(|part| (Pose::IDENTITY, part))),
        }
    }
    match parts.as_slice() {
        // rapier refuses a polygon that is too small in world units.
        [] => SharedShape::ball(0.5 / cells_per_unit),
        [(_, only)] => only.clone(),
        // The flag keeps other bodies from catching on the seams between parts.
        _ => SharedShape::new(Compound::with_flags(parts, CompoundFlags::FIX_INTERNAL_EDGES, None)),
    }
}

/// Deals the runs into stacks. A stack has one run in each of its rows, and each rests on the one before.
fn stacks_of(runs: &[Run]) -> Vec<Vec<Run>> {
    let mut stacks: Vec<Vec<Run>> = Vec::new();
    let mut stack_of_run = Vec::<usize>::new();
    for (index, &run) in runs.iter().enumerate() {
        // Where the shape forks, the first branch goes on with the stack, and the others start their own.
        let is_open = |&stack: &usize| stacks[stack].last().is_some_and(|top| top.y < run.y);
        let open = runs_below(runs, index).map(|below| stack_of_run[below]).find(is_open);
        let stack = open.unwrap_or(stacks.len());
        if open.is_none() {
            stacks.push(Vec::new());
        }
        stacks[stack].push(run);
        stack_of_run.push(stack);
    }
    stacks
}

fn convex_hull(stack: &[Run], cells_per_unit: f32) -> Option<SharedShape> {
    let chain = |side: Side| {
        let corners = stack.iter().flat_map(|run| [[run.ends[side.end], run.y], [run.ends[side.end], run.y + 1]]);
        convex_chain(corners, side)
    };
    // Up the right side and down the left is counterclockwise.
    let ring = chain(RIGHT).into_iter().chain(chain(LEFT).into_iter().rev());
    let points = ring.map(|[x, y]| Vector::new(x as f32 - 0.5, y as f32 - 0.5) / cells_per_unit);
    SharedShape::convex_polyline(points.collect())
}

/// Andrew's monotone chain, over points that rise along one side of a shape.
fn convex_chain(points: impl Iterator<Item = [i32; 2]>, Side { outward, .. }: Side) -> Vec<[i32; 2]> {
    let mut chain = Vec::<[i32; 2]>::new();
    for point in points {
        // Of two points at one height, only the outer can be on the hull.
        if let Some(&last) = chain.last().filter(|last| last[1] == point[1]) {
            if (point[0] - last[0]) * outward <= 0 {
                continue;
            }
            chain.pop();
        }
        // Drop the corners that the new point makes flat or hollow.
        while let [.., a, b] = chain[..]
            && cross(a, b, point) * i64::from(outward) <= 0
        {
            chain.pop();
        }
        chain.push(point);
    }
    chain
}

/// Twice the area of a triangle, positive if its corners run counterclockwise.
fn cross(a: [i32; 2], b: [i32; 2], c: [i32; 2]) -> i64 {
    i64::from(b[0] - a[0]) * i64::from(c[1] - a[1]) - i64::from(b[1] - a[1]) * i64::from(c[0] - a[0])
}

/// Where to cut a stack that is not convex enough: the index of the first run above the cut.
fn deepest_dent(stack: &[Run]) -> Option<usize> {
    let mut deepest_squared = MAX_DENT * MAX_DENT;
    let mut cut = None;
    for side in [LEFT, RIGHT] {
        let point = |row: usize| [stack[row].ends[side.end], row as i32];
        for edge in convex_chain((0..stack.len()).map(point), side).windows(2) {
            let [dx, dy] = subtract(edge[1], edge[0]).map(|part| part as f32);
            for row in edge[0][1] as usize + 1..edge[1][1] as usize {
                // A triangle's height is twice its area over its base.
                let twice_area = cross(edge[0], edge[1], point(row)) as f32;
                let depth_squared = twice_area * twice_area / (dx * dx + dy * dy);
                if depth_squared > deepest_squared {
                    // The cut goes above or below this row, wherever the side juts out more.
                    let juts_above = (point(row + 1)[0] - point(row - 1)[0]) * side.outward > 0;
                    deepest_squared = depth_squared;
                    cut = Some(row + usize::from(juts_above));
                }
            }
        }
    }
    cut
}
