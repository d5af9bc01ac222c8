//! One channel. Its *spine* is a few straight spans along a curve, and its valley is cut along those. The *course* of
//! its river winds about that curve, in [`STEPS`] steps to a span.

use super::Roll;
use crate::math::{clamp, ease, lerp, max, min, per_axis, wave};
use crate::rect::Rect;
use crate::second::land::Land;

pub(super) const MAX_SPANS: usize = 8;
pub(in crate::second) const STEPS: usize = 16;
/// The half width of the thinnest stream. Even where its banks pinch it, its tiles share sides.
pub(super) const LEAST_HALF_WIDTH: f32 = 1.1;
/// The fewest steps in which a meander still looks round.
const STEPS_PER_MEANDER: f32 = 19.0;
/// How far a lowland river swings to each side, as a share of a meander's length.
const SWING: f32 = 0.31;
/// The most, in distances between main valleys.
const MAX_SWING: f32 = 0.13;
/// The most that a channel takes on each side, in half widths of its floor: banks wander, and meanders differ in size.
pub(in crate::second) const ROOM: f32 = 1.7;
/// A span that is steeper than this gathers the share below of its fall into one step.
const WATERFALL_SLOPE: f32 = 0.16;
const WATERFALL_SHARE: f32 = 0.55;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::second) enum Kind {
    /// The cell has no channel.
    #[default]
    None,
    /// A point in the sea, for others to run to.
    Sea,
    Valley,
}

/// A step of some channel's course.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Link {
    pub(in crate::second) tier: usize,
    pub(in crate::second) cell: [i64; 2],
    pub(in crate::second) step: usize,
}

/// A corner of a spine.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::second) struct Joint {
    /// In tiles from the channel's head.
    pub(in crate::second) point: [f32; 2],
    /// The elevation of the floor and of its water.
    pub(in crate::second) level: f32,
    /// Half the width of a lake, an estuary or a fjord, if there is one.
    pub(in crate::second) pool: f32,
    /// How far the river swings to each side.
    pub(super) swing: f32,
    /// Half the width of the valley's level floor.
    pub(in crate::second) floor: f32,
}

/// A corner of a course.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::second) struct Station {
    pub(in crate::second) point: [f32; 2],
    pub(in crate::second) level: f32,
    /// Half the width of all the water, and of the river alone.
    pub(in crate::second) half_width: f32,
    pub(in crate::second) river: f32,
}

/// A cubic curve from the origin, with a bend to each side on top.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Curve {
    pub(super) end: [f32; 2],
    /// Its velocity at each end.
    pub(super) tangents: [[f32; 2]; 2],
    /// As a share of its length.
    pub(super) bend: f32,
}

impl Curve {
    fn point(&self, along: f32) -> [f32; 2] {
        let rest = 1.0 - along;
        let aside = self.bend * wave(1.5 * along - 0.25) * 4.0 * along * rest;
        let across = [-self.end[1], self.end[0]];
        // Hermite's form.
        per_axis(|axis| {
            let steered = along * rest * (rest * self.tangents[0][axis] - along * self.tangents[1][axis]);
            along * along * (3.0 - 2.0 * along) * self.end[axis] + steered + aside * across[axis]
        })
    }
}

pub(super) fn length([x, y]: [f32; 2]) -> f32 {
    libm::sqrtf(x * x + y * y)
}

/// `vector` at another length, or nothing if it has none.
pub(super) fn with_length(vector: [f32; 2], wanted: f32) -> [f32; 2] {
    let factor = wanted / max(length(vector), 1e-6);
    per_axis(|axis| vector[axis] * factor)
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::second) struct Channel {
    pub(in crate::second) kind: Kind,
    pub(in crate::second) head: [i64; 2],
    /// Holds its whole floor, and so its water.
    pub(in crate::second) bounds: Rect,
    pub(in crate::second) joints: [Joint; MAX_SPANS + 1],
    /// The spans that it has: fewer than the curve's if it meets the sea early.
    pub(in crate::second) spans: usize,
    /// The slope of its valley's sides.
    pub(in crate::second) wall: f32,
    /// The first span that holds water, if any does.
    pub(in crate::second) spring: Option<usize>,
    /// Where it goes on. Without that it ends in the sea or in a closed lake.
    pub(in crate::second) next: Option<Link>,
    /// Half the width of its river at the head and at the end.
    pub(super) half_widths: [f32; 2],
    curve: Curve,
    curve_spans: usize,
    /// The meanders along the whole curve, and two random numbers of turns.
    meanders: f32,
    phases: [f32; 2],
}

impl Channel {
    /// A channel of no length.
    pub(super) fn point(kind: Kind, head: [i64; 2]) -> Self {
        Self { kind, head, bounds: Rect::point(head), spans: 1, curve_spans: 1, ..Self::default() }
    }

    /// A dry valley along a curve, still without levels. `meander` is the length of one, in tiles.
    pub(super) fn along(head: [i64; 2], curve: Curve, spans: usize, meander: f32, roll: Roll) -> Self {
        let most_meanders = (spans * STEPS) as f32 / STEPS_PER_MEANDER;
        let mut channel = Self {
            spans,
            curve,
            curve_spans: spans,
            meanders: clamp(length(curve.end) / meander, 1.0, most_meanders),
            phases: [roll.share(6), roll.share(7)],
            ..Self::point(Kind::Valley, head)
        };
        for (n, joint) in channel.joints[..=spans].iter_mut().enumerate() {
            joint.point = curve.point(n as f32 / spans as f32);
        }
        channel
    }

    /// A point of the channel as a position in the world.
    pub(in crate::second) fn position(&self, point: [f32; 2]) -> [f64; 2] {
        per_axis(|axis| self.head[axis] as f64 + f64::from(point[axis]))
    }

    /// The tile of each joint.
    pub(super) fn joint_tiles(&self) -> [[f64; 2]; MAX_SPANS + 1] {
        core::array::from_fn(|n| per_axis(|axis| (self.head[axis] + self.joints[n].point[axis] as i64) as f64))
    }

    /// How far its floor reaches from its head.
    pub(super) fn extent(&self) -> f32 {
        self.joints[..=self.spans]
            .iter()
            .fold(0.0, |extent, joint| max(extent, length(joint.point) + ROOM * joint.floor))
    }

    /// Ends the channel at its first joint in the sea, if it has one. `land` is that under the joints.
    pub(super) fn stop_at_sea(&mut self, land: &Land) -> bool {
        let Some(mouth) = (1..=self.spans).find(|&n| land.base[n] <= 0.0) else { return false };
        self.spans = mouth;
        self.next = None;
        true
    }

    /// Sets the levels after the head's to those that are `wanted`, as far as they then fall steadily to `end`.
    /// Within `calm` tiles of its end, the channel has that level already.
    pub(super) fn descend(&mut self, end: f32, calm: f32, wanted: impl Fn(usize) -> f32) {
        let last = self.joints[self.spans].point;
        for n in 1..=self.spans {
            let is_calm = length(per_axis(|axis| self.joints[n].point[axis] - last[axis])) <= calm;
            // The coast lies somewhere in the last span, so all of that is at sea level.
            let is_tidal = end == 0.0 && self.next.is_none() && n + 1 == self.spans;
            self.joints[n].level =
                if is_calm || is_tidal { end } else { clamp(wanted(n), end, self.joints[n - 1].level) };
        }
    }

    /// The slope of its steepest span.
    pub(super) fn steepest(&self) -> f32 {
        (0..self.spans).fold(0.0, |steepest, span| max(steepest, self.slope(span)))
    }

    fn slope(&self, span: usize) -> f32 {
        let [from, to] = [self.joints[span], self.joints[span + 1]];
        (from.level - to.level) / max(length(per_axis(|axis| to.point[axis] - from.point[axis])), 1.0)
    }

    /// Lets the river wind where the land is flat, and makes room for it. This is the last step in making a channel.
    pub(super) fn finish(&mut self, land: &Land, spacing: f32) {
        let widest_swing = min(SWING * length(self.curve.end) / max(self.meanders, 1.0), MAX_SWING * spacing);
        for n in 0..=self.spans {
            let slope = self.slope(n.min(self.spans - 1));
            let lowland = ease(land.uplift[n], 0.5, 0.15) * ease(slope, 0.12, 0.03);
            let river = self.river(n as f32 / self.curve_spans as f32);
            let joint = &mut self.joints[n];
            if self.spring.is_some() {
                joint.swing = widest_swing * lerp(0.25, 1.0, lowland) * ease(joint.pool, 4.0 * river, river);
                joint.floor = max(joint.pool, river + 0.85 * joint.swing);
            }
            let room = (ROOM * joint.floor) as i64 + 2;
            let place = per_axis(|axis| self.head[axis] + joint.point[axis] as i64);
            let around = Rect::point(place).grown(room);
            self.bounds = self.bounds.including(around.min).including(around.max);
        }
    }

    fn river(&self, along: f32) -> f32 {
        lerp(self.half_widths[0], self.half_widths[1], along)
    }

    /// The last step of its course.
    pub(in crate::second) fn last_step(&self) -> usize {
        self.spans * STEPS
    }

    /// The river after `step` steps.
    pub(in crate::second) fn station(&self, step: usize) -> Station {
        let span = (step / STEPS).min(self.spans - 1);
        let [from, to] = [self.joints[span], self.joints[span + 1]];
        let share = (step - span * STEPS) as f32 / STEPS as f32;
        let along = step as f32 / (self.curve_spans * STEPS) as f32;

        // 1. Swing to the side. Moving to and fro at twice the rate turns the waves into loops.
        let turns = self.phases[0] + along * self.meanders + 0.24 * wave(self.phases[1] + 0.27 * along * self.meanders);
        let size = 0.85 + 0.35 * wave(3.0 * self.phases[1] + 0.23 * along * self.meanders);
        let from_end = min(along, 1.0 - along) * self.meanders;
        let swing = lerp(from.swing, to.swing, share) * size * ease(from_end, 0.0, 0.3);
        let middle = self.curve.point(along);
        let ahead = self.curve.point(along + 0.01);
        let forward = with_length(per_axis(|axis| ahead[axis] - middle[axis]), swing);
        // A slower wave makes some loops large and others small.
        let aside = 0.82 * wave(turns) + 0.3 * wave(0.43 * turns + 5.0 * self.phases[0]);
        let onward = 0.2 * wave(2.0 * turns - 0.25);
        let across = [-forward[1], forward[0]];
        let point = per_axis(|axis| middle[axis] + aside * across[axis] + onward * forward[axis]);

        // 2. A steep span starts with a waterfall, and one that ends in the sea falls all the way before the coast.
        let is_last_to_sea = span + 1 == self.spans && to.level == 0.0 && self.next.is_none();
        let sudden = match () {
            () if share == 0.0 => 0.0,
            () if is_last_to_sea => 1.0,
            () if self.slope(span) > WATERFALL_SLOPE => WATERFALL_SHARE,
            () => 0.0,
        };
        let fallen = lerp(share, 1.0, sudden);
        let level = if share == 1.0 { to.level } else { max(lerp(from.level, to.level, fallen), to.level) };
        let river = self.river(along);
        Station { point, level, half_width: max(river, lerp(from.pool, to.pool, share)), river }
    }
}
