//! Roads between neighbouring structures of one kind.
//!
//! Each cell of that kind may have a road to the next cell in its row, and one to the row below. Where a road could lie
//! is known from the two candidates alone, so it is only planned when something near it is read.

use alloc::boxed::Box;
use alloc::vec;
use core::array::from_fn;

use super::grading::grade;
use super::kind::{Candidate, Kind};
use super::route::{self, BREADTH, POINTS, Route};
use super::survey::Survey;
use crate::math::{clamp, ease, lerp, per_axis};
use crate::memo::Memo;
use crate::rect::Rect;
use crate::sheet::Sheet;
use crate::{Id, Reader, Region, TerrainError};

/// Half the width of a road, and of the ground that is graded for it, in tiles.
const HALF_WIDTH: f32 = 1.5;
const VERGE: f32 = 8.0;
/// The farthest that two structures are joined, in tiles along each axis.
const LONGEST: i64 = 2048;
/// The roads of a cell: along its row, to the nearer cell below, and to the other one if nothing stands in that.
const WAYS: usize = 3;

/// A road from one structure to another.
///
/// In the second landscape, each village that was placed by chance has a road to its neighbours to the east and the
/// south, if they are within 2,048 tiles and there is a way. [`Landscape::roads`](crate::Landscape::roads) picks
/// another structure.
///
/// A road takes the easiest slopes, none over 0.3 at the config's height scale, and goes round lakes and the sea. It is
/// three tiles wide and graded into the ground. Its tiles have the item `road`, or `bridge` over water, where the
/// height stays that of the bed. Entities and smaller structures keep off it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Road {
    /// Positions along its middle, from the edge of one structure to that of the other.
    pub points: [[f64; 2]; POINTS],
    /// The height to which the ground is graded at each, from -1 to 1. Water and its banks are left as they are.
    pub heights: [f32; POINTS],
    /// Its width in tiles.
    pub width: f32,
}

/// Which kind roads join, and their items.
#[derive(Clone, Copy, Debug)]
pub(super) struct Roads {
    pub(super) kind: usize,
    pub(super) road: Id,
    pub(super) bridge: Id,
}

/// The memory in which a reader makes roads.
pub(super) struct RoadScratch {
    routes: [Memo<Option<Route>, 16>; WAYS],
    /// For each sample of the sheet: the distance from the nearest road, and that road's height.
    distance: Box<[f32]>,
    height: Box<[f32]>,
    /// Whether those two are of the last sheet. If not, it has no road.
    is_drawn: bool,
}

impl RoadScratch {
    pub(super) fn new(samples: usize) -> Self {
        let plane = || vec![0.0; samples].into();
        Self { routes: from_fn(|_| Memo::new()), distance: plane(), height: plane(), is_drawn: false }
    }
}

/// The candidates that a cell's roads would lead to.
fn neighbors(kind: &Kind, from: Candidate) -> [Option<Candidate>; WAYS] {
    let Some(cells) = kind.cells else { return [None; WAYS] };
    let [column, row] = from.cell;
    // Rows are shifted, so two cells of the next one lie under this.
    let left = column - i64::from(cells.shift(row + 1) > cells.shift(row));
    let mut below = [left, left + 1].map(|column| kind.candidate([column, row + 1]));
    below.sort_unstable_by_key(|to| to.map_or((u64::MAX, 0), |to| (to.origin[0].abs_diff(from.origin[0]), to.cell[0])));
    let is_near = |to: &Candidate| (0..2).all(|axis| (to.origin[axis] - from.origin[axis]).abs() <= LONGEST);
    [kind.candidate([column + 1, row]), below[0], below[1]].map(|to| to.filter(is_near))
}

/// A rectangle that holds any road between two candidates, with its verges.
fn corridor(kind: &Kind, from: Candidate, to: Candidate) -> Rect {
    let ends = Rect::new(from.origin, kind.extent);
    let other = Rect::new(to.origin, kind.extent);
    let both = ends.including(other.min).including(other.max);
    // A road swings out across the line between its ends, so along x by a share of its run along y.
    let size = both.size();
    let swing = per_axis(|axis| (BREADTH * size[1 - axis] as f32 + VERGE) as i64 + 2);
    Rect { min: per_axis(|axis| both.min[axis] - swing[axis]), max: per_axis(|axis| both.max[axis] + swing[axis]) }
}

impl Survey<'_> {
    /// Visits each road whose corridor lies in or across `rect`, and is `wanted`.
    fn each_road(
        &mut self,
        rect: Rect,
        wanted: &dyn Fn(&Rect) -> bool,
        visit: &mut dyn FnMut(&mut RoadScratch, &Route),
    ) {
        let Some(roads) = self.structures.roads else { return };
        let kind = &self.structures.kinds[roads.kind];
        let Some(cells) = kind.cells else { return };
        // A neighbour is under two cells away, and the road swings out by less than one more.
        let longest = (2 * cells.side).min(LONGEST + i64::from(kind.extent[0].max(kind.extent[1])));
        for from in kind.candidates(rect.grown(longest + longest / 2 + 2 * VERGE as i64)) {
            let ways = neighbors(kind, from);
            for (way, to) in ways.into_iter().enumerate() {
                let Some(to) = to else { continue };
                let corridor = corridor(kind, from, to);
                if !(corridor.meets(&rect) && wanted(&corridor)) {
                    continue;
                }
                let route = self.scratch.roads.routes[way].get(from.cell).unwrap_or_else(|| {
                    let route = self.plan(roads.kind, from, to, ways[1].filter(|_| way == 2));
                    self.scratch.roads.routes[way].set(from.cell, route)
                });
                if let Some(route) = route {
                    visit(&mut self.scratch.roads, &route);
                }
            }
        }
    }

    /// The road between two candidates, if both stand and `nearer` does not.
    fn plan(&mut self, kind: usize, from: Candidate, to: Candidate, nearer: Option<Candidate>) -> Option<Route> {
        let ends = [self.standing(kind, from, None)?, self.standing(kind, to, None)?];
        if nearer.is_some_and(|nearer| self.standing(kind, nearer, None).is_some()) {
            return None;
        }
        route::find(self.ground, self.ground_scratch, &mut self.scratch.piece, &ends, self.structures.height_scale)
    }

    /// Whether a road passes through a rectangle.
    pub(super) fn is_on_road(&mut self, rect: &Rect) -> bool {
        let rect = rect.grown(HALF_WIDTH as i64 + 2);
        let mut is_crossed = false;
        self.each_road(rect, &|_| true, &mut |_, route| {
            is_crossed |= (0..POINTS - 1).any(|n| route.bounds(n).meets(&rect));
        });
        is_crossed
    }

    /// Grades a sheet's ground along the roads, and remembers where they lie for [`Self::pave`].
    pub(super) fn grade_roads(&mut self, sheet: &mut Sheet) {
        let window = sheet.window;
        let Some(side) = self.structures.roads.and_then(|roads| self.structures.cell_side(roads.kind)) else { return };
        self.scratch.roads.is_drawn = false;
        // Where samples lie far apart, only the cells around each are tried.
        for (_, part) in window.parts(if window.stride > 6 * side { [1, 1] } else { window.size }) {
            self.each_road(part.bounds(), &|corridor| part.within(corridor).is_some(), &mut |scratch, route| {
                if !core::mem::replace(&mut scratch.is_drawn, true) {
                    scratch.distance[..window.len()].fill(VERGE);
                }
                for n in 0..POINTS - 1 {
                    let Some([columns, rows]) = window.within(&route.bounds(n).grown(VERGE as i64)) else { continue };
                    let [from, to] = [route.points[n], route.points[n + 1]];
                    let run = per_axis(|axis| to[axis] - from[axis]);
                    let to_share = 1.0 / (run[0] * run[0] + run[1] * run[1] + 1e-6);
                    for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
                        let place = window.place([column, row]);
                        let offset = per_axis(|axis| (place[axis] - route.origin[axis]) as f32 - from[axis]);
                        let along = clamp((offset[0] * run[0] + offset[1] * run[1]) * to_share, 0.0, 1.0);
                        let [x, y] = per_axis(|axis| offset[axis] - along * run[axis]);
                        let distance = libm::sqrtf(x * x + y * y);
                        let index = row * window.size[0] + column;
                        if distance < scratch.distance[index] {
                            scratch.distance[index] = distance;
                            scratch.height[index] = lerp(from[2], to[2], along);
                        }
                    }
                }
            });
        }
        let RoadScratch { distance, height, is_drawn, .. } = &self.scratch.roads;
        for n in (0..if *is_drawn { window.len() } else { 0 }).filter(|&n| distance[n] < VERGE) {
            grade(sheet, n, height[n], ease(distance[n], VERGE, HALF_WIDTH + 0.5));
        }
    }

    /// Writes the roads and bridges of the sheet that was last graded, outside its structures.
    pub(crate) fn pave(&self, sheet: &mut Sheet) -> bool {
        let Some(roads) = self.structures.roads.filter(|_| self.scratch.roads.is_drawn) else { return false };
        for (n, &distance) in self.scratch.roads.distance[..sheet.window.len()].iter().enumerate() {
            if distance < HALF_WIDTH && sheet.structure[n] == 0 {
                sheet.item[n] = if sheet.water_level[n] > sheet.height[n] { roads.bridge } else { roads.road }.raw();
            }
        }
        true
    }
}

impl Reader {
    /// Visits each road that lies in a region, from its first sample to its last. Only the second landscape has any.
    ///
    /// # Errors
    /// Fails if the stride is 0, or the region reaches past the edge of the world.
    pub fn roads(&mut self, region: Region, mut visit: impl FnMut(&Road)) -> Result<(), TerrainError> {
        let rect = region.window()?.bounds().grown(HALF_WIDTH as i64 + 1);
        if region.count() > 0 {
            self.scratch.survey(&self.terrain.0).0.each_road(rect, &|_| true, &mut |_, route| {
                if (0..POINTS - 1).any(|n| route.bounds(n).meets(&rect)) {
                    let points =
                        route.points.map(|point| per_axis(|axis| route.origin[axis] as f64 + f64::from(point[axis])));
                    visit(&Road { points, heights: route.points.map(|point| point[2]), width: 2.0 * HALF_WIDTH });
                }
            });
        }
        Ok(())
    }
}
