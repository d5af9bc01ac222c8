//! From channels to hillsides: mountains rise between the main valleys, and each tier cuts its valleys into them.
//!
//! A valley is a V about its spine. Where two of them meet they leave a sharp ridge, and where three do, a peak.

use fearless_simd::{dispatch, prelude::*};

use super::network::{Channel, Kind, Network, TIERS};
use super::places::Grid;
use super::stroke::Frame;
use super::{PLANE, Piece};
use crate::math::{ease, max, min, vectorized};

/// How far a unit of the banks' noise moves the edge of a floor or of water, as a share of its half width.
pub(super) const WANDER: f32 = 0.3;
/// The same for the slope of a valley's sides.
const WINDING: f32 = 0.22;
/// The most that a flood plain bites into those sides, in tiles.
const BAYS: f32 = 70.0;
/// The distance over which a valley's side leaves its floor, so that a steep one makes no step in flat land.
const TOE: f32 = 5.0;
/// The depth of cut, in tiles, over which a valley's rim is rounded.
const ROUNDING: f32 = 1.0;

/// Writes `piece.ground` from its land and the first `tiers` tiers of the network.
pub(super) fn carve(network: &mut Network<'_>, grid: &Grid, tiers: usize, piece: &mut Piece) {
    let len = grid.len().min(PLANE);
    let spacing = network.drainage.spacing as f32;

    // 1. Raise the land with its distance from the main valleys. Where none is wanted, take a usual distance.
    let influence = TIERS[0].influence * spacing;
    piece.work[..len].fill(if tiers > 0 { influence } else { 0.2 * spacing });
    if tiers > 0 {
        let mut reach = influence;
        network.each(0, grid.bounds(), influence, &mut |_, channel| {
            dispatch!(lite_cpu::level(), simd => measure(simd, grid, channel, &mut reach, piece));
        });
    }
    vectorized!(for n in 0..len {
        piece.ground[n] = piece.land.surface(n, piece.work[n], spacing);
    });

    // 2. Cut each tier into what the one before has left. The deepest cut wins, so their order does not matter.
    for (tier, sizes) in TIERS[..tiers].iter().enumerate() {
        let reach = sizes.cut * network.drainage.cell(tier) as f32;
        piece.work[..len].fill(0.0);
        // The bits of numbers above 0 are in the same order as they are, and whole numbers are quick to compare.
        let top =
            vectorized!(piece.ground[..len].iter().fold(0, |top, ground| top.max(ground.to_bits().cast_signed())));
        let top = f32::from_bits(top.cast_unsigned());
        // No valley is cut below the sea.
        if top == 0.0 {
            return;
        }
        network.each(tier, grid.bounds(), reach + BAYS, &mut |_, channel| {
            dispatch!(lite_cpu::level(), simd => cut(simd, grid, channel, reach, top, piece));
        });
        vectorized!(for n in 0..len {
            let depth = piece.work[n];
            // A volcano is too young for deep valleys near its top.
            let age = 1.0 - 0.92 * ease(piece.land.volcano[n], 0.25, 0.7);
            piece.ground[n] -= age * depth * depth / (depth + ROUNDING);
        });
    }
}

/// Lowers `piece.work` to the distance from a channel's floor, and `reach` to the most that is then left in it.
#[inline(always)]
fn measure<S: Simd>(simd: S, grid: &Grid, channel: &Channel, reach: &mut f32, piece: &mut Piece) {
    if channel.kind != Kind::Valley {
        return;
    }
    let frame = Frame::new(grid, channel.head);
    let spans = || channel.joints[..=channel.spans].array_windows();
    *reach = spans().fold(*reach, |reach, [from, to]| min(reach, frame.distances([from.point, to.point])[1]));
    for &[from, to] in spans() {
        let reach = *reach + (1.0 + WANDER) * max(from.floor, to.floor);
        frame.draw(
            simd,
            [from.point, to.point],
            reach,
            #[inline(always)]
            |at| {
                let floor = at.between(from.floor, to.floor) * (at.get(&piece.wander) * WANDER + 1.0);
                at.lower(&mut piece.work, (at.distance - floor).max(0.0));
            },
        );
    }
}

/// Raises `piece.work` to the depth by which a channel's valley lies below `piece.ground`, which is at most `top`.
#[inline(always)]
fn cut<S: Simd>(simd: S, grid: &Grid, channel: &Channel, reach: f32, top: f32, piece: &mut Piece) {
    if channel.kind != Kind::Valley {
        return;
    }
    let frame = Frame::new(grid, channel.head);
    let fading = -2.0 / reach;
    for &[from, to] in channel.joints[..=channel.spans].array_windows() {
        // Further out, the valley's sides are above all the ground.
        let sides = min(reach, (top - to.level) / ((1.0 - WINDING) * channel.wall) + TOE);
        let bays = min(BAYS, 1.5 * min(from.floor, to.floor));
        frame.draw(
            simd,
            [from.point, to.point],
            sides + bays + (1.0 + WANDER) * max(from.floor, to.floor),
            #[inline(always)]
            |at| {
                let wander = at.get(&piece.wander);
                let floor = at.between(from.floor, to.floor) * (wander * WANDER + 1.0);
                let bay = (at.get(&piece.land.swell) * 1.4 + 0.3).max(0.0).min(1.0) * bays;
                let outside = (at.distance - floor - bay).max(0.0);
                // The sides are steeper in one place and gentler in the next, so that ridges wind.
                // The floor rises on past the upper joint, or the round end of each span would leave a step in it.
                let level = at.beyond.min(1.0) * (to.level - from.level) + from.level;
                let side = level + outside * outside / (outside + TOE) * (wander * -WINDING + 1.0) * channel.wall;
                // The cut fades out over the outer half of its reach.
                let share = (outside * fading + 2.0).max(0.0).min(1.0);
                let depth = (at.get(&piece.ground) - side) * (share * share * (share * -2.0 + 3.0));
                at.raise(&mut piece.work, depth);
            },
        );
    }
}
