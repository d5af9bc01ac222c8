//! The way of one road: the cheapest across a ladder of places between its ends, found rung by rung.

use core::array::from_fn;

use super::Site;
use super::grading::FREEBOARD;
use super::survey::PIECE;
use crate::ground::{Ground, GroundScratch};
use crate::math::{ease, lerp, max, per_axis};
use crate::rect::Rect;
use crate::second::climate::{RIVER, WATERFALL};
use crate::sheet::{Detail, Sheet, Stage};
use crate::window::Window;

const RUNGS: usize = 17;
/// The places on a rung, and the most that a road moves along it from one rung to the next.
const PLACES: usize = 15;
const TURN: usize = 3;
pub(super) const POINTS: usize = 2 * RUNGS - 1;
/// How far a road may swing to each side, as a share of the distance between its ends.
pub(super) const BREADTH: f32 = 0.28;
/// The least distance between the samples from which it is planned, in tiles.
const STRIDE: i64 = 22;
/// The slope at which a tile of road costs twice as much, and the steepest that is built.
const EASY_SLOPE: f32 = 0.035;
const STEEPEST: f32 = 0.3;
/// What a tile in or beside a river costs on top, so that roads keep off the banks and cross by the shortest way.
const BANK_COST: f32 = 5.0;

/// A planned road.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    pub(super) origin: [i64; 2],
    /// In tiles from `origin`, and a height.
    pub(super) points: [[f32; 3]; POINTS],
}

impl Route {
    /// A rectangle that holds the line from point `n` to the next.
    pub(super) fn bounds(&self, n: usize) -> Rect {
        let tile = |n: usize| per_axis(|axis| self.origin[axis] + self.points[n][axis] as i64);
        Rect::point(tile(n)).including(tile(n + 1)).grown(1)
    }
}

/// The middle of the side of a rectangle that faces another.
fn gate(rect: &Rect, other: &Rect) -> [i64; 2] {
    let middle = |rect: &Rect| per_axis(|axis| (rect.min[axis] + rect.max[axis]).div_euclid(2));
    let mut gate = middle(rect);
    let towards = per_axis(|axis| middle(other)[axis] - gate[axis]);
    let axis = usize::from(towards[1].abs() > towards[0].abs());
    gate[axis] = if towards[axis] > 0 { rect.max[axis] } else { rect.min[axis] };
    gate
}

/// What a road finds at a point.
#[derive(Clone, Copy)]
struct Spot {
    height: f32,
    /// What a level tile of road costs there.
    cost: f32,
}

/// The ground between the samples of a sheet. `point` is in tiles from its origin.
fn spot(sheet: &Sheet, point: [f32; 2]) -> Spot {
    let [x, y] = per_axis(|axis| point[axis] / sheet.window.stride as f32);
    let first = y as usize * sheet.window.size[0] + x as usize;
    let corners = [first, first + 1, first + sheet.window.size[0], first + sheet.window.size[0] + 1];
    let blend = |plane: &[f32]| {
        let [a, b, c, d] = corners.map(|n| plane[n]);
        lerp(lerp(a, b, x - (x as usize) as f32), lerp(c, d, x - (x as usize) as f32), y - (y as usize) as f32)
    };
    // Bridges span rivers, but not lakes or the sea.
    let is_open_water =
        |n: usize| sheet.water_level[n] > sheet.height[n] && ![RIVER, WATERFALL].contains(&sheet.biome[n]);
    let hillside = blend(&sheet.slope) * (0.3 / EASY_SLOPE);
    let cost = 1.0 + hillside * hillside * 0.2 + BANK_COST * ease(blend(&sheet.bank), 24.0, 4.0);
    Spot {
        height: blend(&sheet.water_level),
        cost: if corners.into_iter().any(is_open_water) { f32::INFINITY } else { cost },
    }
}

/// The road between two sites, unless open water or a steep slope is in every way.
pub(super) fn find(
    ground: &Ground,
    scratch: &mut GroundScratch,
    sheet: &mut Sheet,
    ends: &[Site; 2],
    height_scale: f32,
) -> Option<Route> {
    // 1. Make the ground under the ladder.
    let gates = [gate(&ends[0].rect, &ends[1].rect), gate(&ends[1].rect, &ends[0].rect)];
    let run = per_axis(|axis| (gates[1][axis] - gates[0][axis]) as f32);
    let line = Rect::point(gates[0]).including(gates[1]);
    let swing = per_axis(|axis| (BREADTH * run[1 - axis].abs()) as i64 + 2);
    let origin = per_axis(|axis| line.min[axis] - swing[axis]);
    let extent = per_axis(|axis| line.max[axis] + swing[axis] - origin[axis]);
    let stride = STRIDE.max(extent[0].max(extent[1]) / (PIECE as i64 - 2) + 1);
    let window = Window { origin, size: per_axis(|axis| (extent[axis] / stride) as usize + 2), stride };
    ground.fill_in_detail(scratch, window, Stage::Biome, Detail::Approximate, sheet);
    let start = per_axis(|axis| (gates[0][axis] - origin[axis]) as f32);
    let across = [-run[1], run[0]];
    let point = |rung: usize, place: usize| {
        let along = rung as f32 / (RUNGS - 1) as f32;
        let aside = BREADTH * (place as f32 / (PLACES / 2) as f32 - 1.0);
        per_axis(|axis| start[axis] + along * run[axis] + aside * across[axis])
    };

    // 2. Find the cheapest way to each place of a rung from those of the rung before.
    let mut totals = [f32::INFINITY; PLACES];
    totals[PLACES / 2] = 0.0;
    let mut came_from = [[0; PLACES]; RUNGS];
    let mut before: [Spot; PLACES] = from_fn(|place| spot(sheet, point(0, place)));
    let lengths: [f32; TURN + 1] = from_fn(|turn| {
        let [x, y] = per_axis(|axis| point(1, turn)[axis] - point(0, 0)[axis]);
        max(libm::sqrtf(x * x + y * y), 0.1)
    });
    for (rung, came_from) in came_from.iter_mut().enumerate().skip(1) {
        let here: [Spot; PLACES] = from_fn(|place| spot(sheet, point(rung, place)));
        totals = from_fn(|place| {
            let mut best = f32::INFINITY;
            for from in place.saturating_sub(TURN)..(place + TURN + 1).min(PLACES) {
                let length = lengths[place.abs_diff(from)];
                let slope = (here[place].height - before[from].height).abs() * height_scale / length;
                let total = totals[from] + length * (here[place].cost + (slope / EASY_SLOPE) * (slope / EASY_SLOPE));
                if slope <= STEEPEST && total < best {
                    best = total;
                    came_from[place] = from;
                }
            }
            best
        });
        before = here;
    }
    if totals[PLACES / 2] == f32::INFINITY {
        return None;
    }

    // 3. Walk back along it, with a point between each two rungs, and round its corners.
    let mut points = [[0.0; 3]; POINTS];
    let mut place = PLACES / 2;
    for rung in (1..RUNGS).rev() {
        let [x, y] = point(rung, place);
        place = came_from[rung][place];
        let [last_x, last_y] = point(rung - 1, place);
        points[2 * rung] = [x, y, 0.0];
        points[2 * rung - 1] = [0.5 * (x + last_x), 0.5 * (y + last_y), 0.0];
    }
    points[0] = [start[0], start[1], 0.0];
    smooth(&mut points, 0..2);

    // 4. Give it an even grade, from one floor to the other.
    for point in &mut points {
        point[2] = max(spot(sheet, [point[0], point[1]]).height, FREEBOARD);
    }
    points[0][2] = ends[0].level;
    points[POINTS - 1][2] = ends[1].level;
    smooth(&mut points, 2..3);
    Some(Route { origin, points })
}

/// Moves some coordinates of each point but the ends towards those of its neighbours.
fn smooth(points: &mut [[f32; 3]; POINTS], coordinates: core::ops::Range<usize>) {
    for _ in 0..3 {
        let old = *points;
        for (point, [before, own, after]) in points[1..].iter_mut().zip(old.array_windows()) {
            for n in coordinates.clone() {
                point[n] = 0.5 * own[n] + 0.25 * (before[n] + after[n]);
            }
        }
    }
}
