//! Rivers and lakes, and the banks that hold them.
//!
//! Each step of a course draws its water, and also a *dyke*: the least elevation of dry ground, which is above that
//! water for more than a tile around it. Three laws follow, wherever channels may lie:
//!
//! - No water stands above dry land beside it.
//! - Water beside a tile is never above that tile's dyke. So where the dyke is close above a tile's own water there is
//!   no step, and every other tile is marked as a waterfall.
//! - A river is an unbroken band at least a tile and a half wide.

use fearless_simd::{dispatch, prelude::*};

use super::network::{Channel, Network, ROOM, STEPS, Station, WET_TIERS};
use super::places::Grid;
use super::stroke::Frame;
use super::valleys::WANDER;
use super::{PLANE, Piece, to_height};
use crate::math::{max, min, per_axis, vectorized};

/// How far from its water a river shapes the ground, in tiles.
pub(super) const BANK_REACH: f32 = 36.0;
/// Above or below every elevation.
const FAR: f32 = 1e9;
/// More than the distance to a diagonal neighbour.
const NEIGHBOR: f32 = 1.5;
/// How far a bank stands above its water.
const BANK_HEIGHT: f32 = 0.2;
/// The depth in the middle of the water, what each tile of half width adds, and the most.
const DEPTH: f32 = 0.45;
const DEPTH_BY_WIDTH: f32 = 0.36;
const MAX_DEPTH: f32 = 16.0;
/// The shallowest water.
const LEAST_DEPTH: f32 = 0.08;
/// Water with more than this half width, in tiles, is a lake or the sea and not a river.
pub(super) const WIDEST_RIVER: f32 = 16.0;

/// What the courses say about each sample.
#[derive(bytemuck::Zeroable)]
pub(super) struct Water {
    /// The distance from the nearest fresh water: negative in it, and at most [`BANK_REACH`].
    pub(super) bank: [f32; PLANE],
    /// In water: its elevation, depth and half width. After [`pour`], `level` is a height, and the ground's if dry.
    pub(super) level: [f32; PLANE],
    pub(super) depth: [f32; PLANE],
    pub(super) half_width: [f32; PLANE],
    /// The least and the greatest elevation of dry ground.
    pub(super) dyke: [f32; PLANE],
    pub(super) brink: [f32; PLANE],
    /// Far from its banks, no water beside a sample is above this, whatever the dyke of a stream that has run into it.
    pub(super) ceiling: [f32; PLANE],
}

/// Cuts the water into `piece.ground`, and turns that into heights. Water under `thinnest` tiles wide is left out.
pub(super) fn pour(network: &mut Network<'_>, grid: &Grid, tiers: usize, thinnest: f32, piece: &mut Piece) {
    let len = grid.len().min(PLANE);
    let Water { bank, level, depth, half_width, dyke, brink, ceiling } = &mut piece.water;
    for (plane, value) in
        [(bank, BANK_REACH), (level, FAR), (depth, 0.0), (half_width, 0.0), (dyke, -FAR), (brink, FAR), (ceiling, FAR)]
    {
        plane[..len].fill(value);
    }
    for tier in 0..tiers.min(WET_TIERS) {
        network
            .each(tier, grid.bounds(), 1.3 * BANK_REACH, &mut |_, channel| draw_course(grid, channel, thinnest, piece));
    }
    vectorized!(for n in 0..len {
        let water = &mut piece.water;
        let ground = piece.ground[n];
        let is_wet = water.bank[n] < 0.0;
        let bed = water.level[n] - max(water.depth[n], LEAST_DEPTH);
        // At sea level a river only deepens the sea's bed.
        let bed = if water.level[n] > 0.0 { bed } else { min(bed, ground) };
        let dry = max(min(ground, water.brink[n]), water.dyke[n]);
        let height = to_height(if is_wet { bed } else { dry });
        piece.ground[n] = height;
        water.level[n] = max(to_height(if is_wet { water.level[n] } else { 0.0 }), height);
    });
}

fn draw_course(grid: &Grid, channel: &Channel, thinnest: f32, piece: &mut Piece) {
    let Some(spring) = channel.spring else { return };
    let frame = Frame::new(grid, channel.head);
    for span in spring..channel.spans {
        let [from, to] = [channel.joints[span], channel.joints[span + 1]];
        // The curve bows out from its span by far less than a fifth of the span's length.
        let bow = 0.2 * ((to.point[0] - from.point[0]).abs() + (to.point[1] - from.point[1]).abs());
        let floor = max(from.floor, to.floor);
        if 2.0 * floor < thinnest || frame.near([from.point, to.point], ROOM * floor + bow + 1.3 * BANK_REACH).is_none()
        {
            continue;
        }
        let first = span * STEPS;
        let mut upper = channel.station(first);
        let mut slope_before = if first > 0 { slope(&channel.station(first - 1), &upper).0 } else { 0.0 };
        for step in first + 1..=first + STEPS {
            let lower = channel.station(step);
            if 2.0 * max(upper.half_width, lower.half_width) >= thinnest {
                dispatch!(lite_cpu::level(), simd => draw_step(simd, &frame, [upper, lower], slope_before, piece));
            }
            slope_before = slope(&upper, &lower).0;
            upper = lower;
        }
    }
}

/// The slope and the length of a step.
fn slope(upper: &Station, lower: &Station) -> (f32, f32) {
    let [x, y] = per_axis(|axis| lower.point[axis] - upper.point[axis]);
    let length = libm::sqrtf(x * x + y * y);
    ((upper.level - lower.level) / max(length, 0.1), length)
}

#[inline(always)]
fn draw_step<S: Simd>(simd: S, frame: &Frame, [upper, lower]: [Station; 2], slope_before: f32, piece: &mut Piece) {
    let (slope, length) = slope(&upper, &lower);
    let widest = max(upper.half_width, lower.half_width);
    // The round end of this step overlaps the step before. Rising on as that one does, it leaves no terrace in it.
    let rise_before = -min(slope, slope_before) * length;
    let overlap = -(1.0 + WANDER) * widest / max(length, 0.1);
    // The dyke is level for as far as a neighbour of the water can seem to lie from it. A wide shore wanders more.
    let flare = min((upper.half_width - lower.half_width).abs() / max(length, 0.1), 10.0);
    let crown = NEIGHBOR * (1.0 + (1.0 + WANDER) * flare) + 0.03 * widest;
    // The sea needs no dyke.
    let freeboard = if upper.level > 0.0 { BANK_HEIGHT + NEIGHBOR * slope } else { -FAR };
    let Water { bank, level, depth, half_width, dyke, brink, ceiling } = &mut piece.water;
    frame.draw(
        simd,
        [upper.point, lower.point],
        (1.0 + WANDER) * widest + BANK_REACH,
        #[inline(always)]
        |at| {
            let half = at.between(upper.half_width, lower.half_width);
            let wandering = half * (at.get(&piece.wander) * WANDER + 1.0);
            let outside = at.distance - wandering;
            let surface = at.between(upper.level, lower.level) + at.beyond.min(0.0).max(overlap) * rise_before;
            at.lower(bank, outside);

            // 1. In the water. Where two overlap, the lower surface and the deeper bed win. A bed is a parabola.
            let is_inside = outside.simd_lt(0.0);
            let across = at.distance / wandering;
            let bed = (half * DEPTH_BY_WIDTH + DEPTH).min(MAX_DEPTH) * (across * -across + 1.0);
            at.lower(level, is_inside.select(surface, at.all(FAR)));
            at.raise(depth, is_inside.select(bed, at.all(-FAR)));
            at.raise(half_width, is_inside.select(half, at.all(-FAR)));
            at.lower(ceiling, outside.simd_lt(-crown).select(surface + NEIGHBOR * slope, at.all(FAR)));

            // 2. On the banks. Both limits give way faster and faster, so that they are idle where they end.
            let is_near = outside.simd_lt(BANK_REACH);
            let past_crown = (outside - crown).max(0.0);
            let least = surface + freeboard - past_crown * (past_crown * past_crown * 0.002 + (0.1 + slope));
            let inland = outside.max(0.0);
            let most = surface + BANK_HEIGHT + inland * (inland * inland * 0.005 + (0.22 + 1.5 * slope));
            at.raise(dyke, is_near.select(least, at.all(-FAR)));
            at.lower(brink, is_near.select(most, at.all(FAR)));
        },
    );
}
