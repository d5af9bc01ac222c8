//! The finer tiers: a channel from a random head to the nearest channel of an earlier tier.
//!
//! Going to the nearest, it crosses no other. It joins at some step along that one, so confluences do not pile up.

use super::channel::{Channel, Curve, Kind, LEAST_HALF_WIDTH, Link, STEPS, length, with_length};
use super::{Network, TIERS, WET_TIERS};
use crate::math::{clamp, lerp, max, min, per_axis};
use crate::rect::Rect;
use crate::second::places::Places;

/// The shortest and the longest way from a head to the floor that it joins, in cells.
const LENGTH: [f32; 2] = [0.16, 1.45];
/// How far downstream of the nearest point it joins, as a share of its length.
const DRIFT: f32 = 0.4;
/// How high the head lies, as a share of the way from the junction up to the ground there.
const HEAD_HEIGHT: f32 = 0.66;
/// The slope of the valley's sides over that of the hillside that it is cut into.
const WALL: f32 = 1.2;
/// The rain that makes a stream, in units of the usual rain along one distance between main valleys.
const LEAST_RAIN: f32 = 0.24;
/// The length of a meander, in tiles.
const MEANDER: f32 = 90.0;
const BEND_BYTE: usize = 2;
const DRIFT_BYTE: usize = 3;

/// What the earlier tiers are like around a head.
struct Surroundings {
    /// The nearest point of any spine, and the distance to it.
    nearest: Option<Link>,
    distance: f32,
    /// The distance from the floor of a main valley.
    from_trunk: f32,
    /// The elevation of the lowest valley side that passes over the head.
    lowest_side: f32,
}

impl Network<'_> {
    fn surroundings(&mut self, tier: usize, head: [i64; 2]) -> Surroundings {
        let longest = min(LENGTH[1], TIERS[tier].length - 0.25) * self.drainage.cell(tier) as f32;
        let from_trunk = TIERS[0].influence * self.drainage.spacing as f32;
        let mut found = Surroundings { nearest: None, distance: longest, from_trunk, lowest_side: f32::MAX };
        for (earlier, sizes) in TIERS[..tier].iter().enumerate() {
            let cell = self.drainage.cell(earlier) as f32;
            self.each(earlier, Rect::point(head), sizes.influence * cell, &mut |index, channel| {
                let place = per_axis(|axis| (head[axis] - channel.head[axis]) as f32);
                for (span, &[from, to]) in channel.joints[..=channel.spans].array_windows().enumerate() {
                    let run = per_axis(|axis| to.point[axis] - from.point[axis]);
                    let offset = per_axis(|axis| place[axis] - from.point[axis]);
                    let along = (offset[0] * run[0] + offset[1] * run[1]) / (run[0] * run[0] + run[1] * run[1] + 1e-6);
                    let along = clamp(along, 0.0, 1.0);
                    let distance = length(per_axis(|axis| offset[axis] - along * run[axis]));
                    if distance < min(found.distance, sizes.influence * cell) {
                        found.distance = distance;
                        let step = span * STEPS + (along * STEPS as f32) as usize;
                        found.nearest = Some(Link { tier: earlier, cell: index, step });
                    }
                    if channel.kind == Kind::Sea {
                        continue;
                    }
                    let outside = max(distance - lerp(from.floor, to.floor, along), 0.0);
                    if earlier == 0 {
                        found.from_trunk = min(found.from_trunk, outside);
                    }
                    if outside < 0.7 * sizes.cut * cell {
                        let side = lerp(from.level, to.level, along) + channel.wall * outside;
                        found.lowest_side = min(found.lowest_side, side);
                    }
                }
            });
        }
        found
    }

    #[inline(never)]
    pub(super) fn branch(&mut self, tier: usize, cell: [i64; 2]) -> Channel {
        let drainage = self.drainage;
        let spacing = drainage.spacing as f32;
        let side = drainage.cell(tier) as f32;
        let roll = drainage.roll(tier, cell);
        let head = drainage.head(tier, cell, roll);

        // 1. Find the junction, a little downstream of the nearest point.
        let around = self.surroundings(tier, head);
        let Some(mut link) = around.nearest else { return self.sea_or_nothing(tier, head) };
        let parent = *self.channel(link.tier, link.cell);
        let span_length = length(parent.joints[1].point);
        let drift = DRIFT * lerp(0.4, 1.0, roll.share(DRIFT_BYTE)) * around.distance / max(span_length, 1.0);
        link.step = (link.step + (drift * STEPS as f32) as usize).clamp(1, parent.last_step() - 1);
        let junction = parent.station(link.step);
        let end = per_axis(|axis| (parent.head[axis] - head[axis]) as f32 + junction.point[axis]);
        let joint = link.step / STEPS;
        let floor = max(parent.joints[joint].floor, parent.joints[joint + 1].floor);
        let distance = length(end);
        if around.distance - floor < LENGTH[0] * side || distance > TIERS[tier].length * side {
            return self.sea_or_nothing(tier, head);
        }

        // 2. Lay the curve. It sets off straight for the valley, and turns downstream as it arrives.
        let downstream = per_axis(|axis| parent.joints[joint + 1].point[axis] - parent.joints[joint].point[axis]);
        let turn = with_length(downstream, 0.35 * distance);
        let tangents = [per_axis(|axis| end[axis] - turn[axis]), per_axis(|axis| end[axis] + 0.5 * turn[axis])];
        let spans = TIERS[tier].spans;
        let curve = Curve { end, tangents, bend: 0.08 * roll.signed(BEND_BYTE) };
        let mut channel = Channel::along(head, curve, spans, MEANDER, roll);
        channel.next = Some(link);

        // 3. Find the land along it.
        let points = channel.joint_tiles();
        let land = &mut *self.cache.land;
        drainage.continents.fill(&Places { points: &points[..=spans], window: None }, land);
        if land.base[0] <= 0.0 {
            return Channel::point(Kind::Sea, head);
        }
        let is_mouth = channel.stop_at_sea(land);
        let end_level = if is_mouth { 0.0 } else { junction.level };
        let rise = min(land.surface(0, around.from_trunk, spacing), around.lowest_side) - end_level;
        if rise <= 0.0 {
            return Channel::default();
        }

        // 4. Let it fall, steeply at first. In a plateau it has cut a canyon nearly down to its parent.
        let last = channel.spans;
        let height = rise * HEAD_HEIGHT * (1.0 - 0.6 * land.mesa[0]);
        channel.joints[0].level = end_level + height;
        channel.descend(end_level, if is_mouth { 0.0 } else { 1.1 * floor }, |n| {
            let up = 1.0 - n as f32 / last as f32;
            min(end_level + height * up * (0.4 + 0.6 * up), land.surface(n, 0.5 * spacing, spacing) - 1.0)
        });
        let hillside = rise / max(distance * last as f32 / spans as f32 - floor, 0.3 * side);
        channel.wall = 0.04 + max(WALL * hillside, 1.1 * channel.steepest()) + 0.9 * land.mesa[0];

        // 5. It holds a stream if it gathers enough rain and has water to run into.
        let rain = clamp(0.85 + 1.3 * land.rain[0], 0.0, 1.8) * drainage.rivers * distance / spacing;
        let has_outlet = is_mouth || parent.spring.is_some_and(|spring| spring * STEPS <= link.step);
        let is_on_ash = land.volcano[0] > 0.15;
        if tier < WET_TIERS && rain > LEAST_RAIN && has_outlet && last > 1 && !is_on_ash {
            let half_width = LEAST_HALF_WIDTH + 0.9 * rain;
            channel.spring = Some(1);
            channel.half_widths =
                [LEAST_HALF_WIDTH, if is_mouth { half_width } else { min(half_width, junction.river) }];
        }
        channel.finish(land, spacing);
        if channel.extent() <= TIERS[tier].length * side { channel } else { Channel::default() }
    }

    /// What a cell has whose head leads nowhere.
    fn sea_or_nothing(&mut self, tier: usize, head: [i64; 2]) -> Channel {
        // Nothing runs to the last tier.
        if tier + 1 == TIERS.len() {
            return Channel::default();
        }
        let land = &mut *self.cache.land;
        self.drainage.continents.fill(&Places { points: &[head.map(|at| at as f64)], window: None }, land);
        if land.base[0] <= 0.0 { Channel::point(Kind::Sea, head) } else { Channel::default() }
    }
}
