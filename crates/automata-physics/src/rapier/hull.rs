//! The shape of a piece, from the runs of its cells: which belong together, and a few convex parts that cover them.

use alloc::vec::Vec;

use rapier2d::parry::shape::{Compound, CompoundFlags};
use rapier2d::prelude::{Pose, SharedShape, Vector};

/// The deepest dent, in cells, that a convex part may cover.
const DENT: f32 = 0.9;

/// The cells of row `y` from `ends[0]` up to but without `ends[1]`.
#[derive(Clone, Copy)]
pub(super) struct Run {
    y: i32,
    ends: [i32; 2],
}

impl Run {
    pub(super) const fn len(&self) -> usize {
        (self.ends[1] - self.ends[0]) as usize
    }

    /// Corners count.
    const fn rests_on(&self, below: &Self) -> bool {
        self.y == below.y + 1 && self.ends[0] <= below.ends[1] && below.ends[0] <= self.ends[1]
    }
}

/// `cells` come row by row from the bottom left.
pub(super) fn runs_of(cells: impl Iterator<Item = [i16; 2]>) -> Vec<Run> {
    let mut runs = Vec::<Run>::new();
    for [x, y] in cells.map(|cell| cell.map(i32::from)) {
        match runs.last_mut() {
            Some(run) if run.y == y && run.ends[1] == x => run.ends[1] += 1,
            _ => runs.push(Run { y, ends: [x, x + 1] }),
        }
    }
    runs
}

/// The earlier runs that run `at` rests on.
fn below(runs: &[Run], at: usize) -> impl Iterator<Item = usize> {
    (0..at).rev().take_while(move |&it| runs[it].y + 1 >= runs[at].y).filter(move |&it| runs[at].rests_on(&runs[it]))
}

/// For each run, the first of those that it is joined to.
pub(super) fn groups(runs: &[Run]) -> Vec<usize> {
    let mut leaders: Vec<usize> = (0..runs.len()).collect();
    let leader = |leaders: &[usize], at| {
        core::iter::successors(Some(at), |&it| Some(leaders[it]).filter(|&next| next != it)).last()
    };
    for (at, other) in (0..runs.len()).flat_map(|at| below(runs, at).map(move |other| (at, other))) {
        let [a, b] = [at, other].map(|it| leader(&leaders, it).unwrap_or(it));
        (leaders[a.max(b)], leaders[at]) = (a.min(b), a.min(b));
    }
    (0..runs.len()).for_each(|at| leaders[at] = leaders[leaders[at]]);
    leaders
}

/// Convex parts, with the centre of the cell `[0, 0]` as their origin.
pub(super) fn shape_of(runs: &[Run], cells_per_unit: f32) -> SharedShape {
    // A strand has one run in each of some rows.
    let (mut strands, mut strand_of) = (Vec::<Vec<Run>>::new(), Vec::<usize>::new());
    for (at, &run) in runs.iter().enumerate() {
        let is_open = |&strand: &usize| strands[strand].last().is_some_and(|last| last.y < run.y);
        let strand = below(runs, at).map(|it| strand_of[it]).find(is_open).unwrap_or(strands.len());
        strands.resize_with(strands.len().max(strand + 1), Vec::new);
        strands[strand].push(run);
        strand_of.push(strand);
    }
    let (mut parts, mut pending) = (Vec::new(), strands.iter().map(Vec::as_slice).collect::<Vec<_>>());
    while let Some(strand) = pending.pop() {
        if let Some(cut) = deepest_dent(strand) {
            pending.extend([&strand[..cut], &strand[cut..]]);
            continue;
        }
        let corners =
            |side: usize| strand.iter().flat_map(move |run| [[run.ends[side], run.y], [run.ends[side], run.y + 1]]);
        let ring = convex_chain(corners(1), 1).into_iter().chain(convex_chain(corners(0), -1).into_iter().rev());
        let ring = ring.map(|[x, y]| Vector::new(x as f32 - 0.5, y as f32 - 0.5) / cells_per_unit);
        parts.extend(SharedShape::convex_polyline(ring.collect()).map(|part| (Pose::IDENTITY, part)));
    }
    match parts.as_slice() {
        [] => SharedShape::ball(0.5 / cells_per_unit),
        [(_, only)] => only.clone(),
        _ => SharedShape::new(Compound::with_flags(parts, CompoundFlags::FIX_INTERNAL_EDGES, None)),
    }
}

/// Andrew's monotone chain, over points that rise along the side of a shape that faces `outward` in x.
fn convex_chain(points: impl Iterator<Item = [i32; 2]>, outward: i32) -> Vec<[i32; 2]> {
    let mut chain = Vec::<[i32; 2]>::new();
    for point in points {
        if let Some(&last) = chain.last().filter(|last| last[1] == point[1]) {
            if (point[0] - last[0]) * outward <= 0 {
                continue;
            }
            chain.pop();
        }
        while let [.., a, b] = chain[..]
            && cross(a, b, point) * i64::from(outward) <= 0
        {
            chain.pop();
        }
        chain.push(point);
    }
    chain
}

fn cross(a: [i32; 2], b: [i32; 2], c: [i32; 2]) -> i64 {
    i64::from(b[0] - a[0]) * i64::from(c[1] - a[1]) - i64::from(b[1] - a[1]) * i64::from(c[0] - a[0])
}

/// Where to cut a strand that is not convex enough.
fn deepest_dent(strand: &[Run]) -> Option<usize> {
    let mut deepest = (DENT * DENT, None);
    for (side, outward) in [(0, -1), (1, 1)] {
        let point = |at: usize| [strand[at].ends[side], at as i32];
        for edge in convex_chain((0..strand.len()).map(point), outward).windows(2) {
            let [a, b] = [edge[0], edge[1]];
            for at in a[1] as usize + 1..b[1] as usize {
                let (area, [dx, dy]) = (cross(a, b, point(at)) as f32, [0, 1].map(|axis| (b[axis] - a[axis]) as f32));
                let depth_squared = area * area / (dx * dx + dy * dy);
                if depth_squared > deepest.0 {
                    // The cut goes where the side juts out more.
                    deepest =
                        (depth_squared, Some(at + usize::from((point(at + 1)[0] - point(at - 1)[0]) * outward > 0)));
                }
            }
        }
    }
    deepest.1
}
