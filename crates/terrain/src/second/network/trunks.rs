//! Tier 0: the channel from a node to the one that it drains to, with its lake, estuary or fjord.

use super::basins::Node;
use super::channel::{Channel, Curve, Kind, LEAST_HALF_WIDTH, Link, MAX_SPANS, length, with_length};
use super::{MAX_LAKE, Network, TIERS};
use crate::math::{clamp, ease, lerp, max, min, per_axis};
use crate::rect::Rect;
use crate::second::places::Places;

/// The least flow that makes a river.
const LEAST_FLOW: f32 = 0.6;
/// A river's half width in tiles, and what the root of its flow adds.
const HALF_WIDTH: f32 = 0.6;
const HALF_WIDTH_BY_FLOW: f32 = 1.3;
/// The length of a meander in tiles, and what each tile of half width adds.
const MEANDER: f32 = 110.0;
const MEANDER_BY_WIDTH: f32 = 14.0;
/// The share of nodes that have a lake although they are no pits, and the least elevation of such a lake.
const LAKE_SHARE: f32 = 0.07;
const LEAST_LAKE_LEVEL: f32 = 4.0;
/// How many times as wide as its river an estuary is: where it starts, and at the sea.
const ESTUARY: [f32; 3] = [1.5, 3.0, 6.0];
/// How far a trunk strays from the box of its two nodes, floor included, in distances between main valleys.
const BULGE: f32 = 0.72;

/// The bytes of a node's roll that are used here.
const BEND_BYTE: usize = 3;
const LAKE_BYTE: usize = 4;
const LAKE_SIZE_BYTE: usize = 5;

fn moved(cell: [i64; 2], step: [i8; 2]) -> [i64; 2] {
    per_axis(|axis| cell[axis] + i64::from(step[axis]))
}

fn offset(from: &Node, to: &Node) -> [f32; 2] {
    per_axis(|axis| (to.position[axis] - from.position[axis]) as f32)
}

impl Network<'_> {
    /// A rectangle that holds the bounds of a cell's trunk.
    pub(super) fn trunk_bounds(&mut self, cell: [i64; 2]) -> Rect {
        let node = self.node(cell);
        let end = node.outlet.map_or(node.position, |step| self.node(moved(cell, step)).position);
        Rect::point(node.position).including(end).grown((BULGE * self.drainage.spacing as f32) as i64)
    }

    /// Narrow valleys hold narrow rivers.
    fn half_width(&self, flow: f32) -> f32 {
        let scale = min(libm::sqrtf(self.drainage.spacing as f32 / 1024.0), 1.0);
        max((HALF_WIDTH + HALF_WIDTH_BY_FLOW * libm::sqrtf(flow)) * scale, LEAST_HALF_WIDTH)
    }

    /// The radius of a node's lake, or 0.
    fn lake(&self, cell: [i64; 2], node: &Node) -> f32 {
        let roll = self.drainage.roll(0, cell);
        let is_dammed = (node.is_pit || roll.share(LAKE_BYTE) < LAKE_SHARE) && node.level > LEAST_LAKE_LEVEL;
        let has_lake = (is_dammed || node.outlet.is_none()) && node.flow >= LEAST_FLOW && !node.is_sea;
        if has_lake {
            lerp(0.35, 1.0, roll.share(LAKE_SIZE_BYTE)) * MAX_LAKE * self.drainage.spacing as f32
        } else {
            0.0
        }
    }

    /// The direction in which the main river passes a node, at a length of 1.
    fn heading(&mut self, cell: [i64; 2], node: &Node) -> [f32; 2] {
        let mut towards = |step: Option<[i8; 2]>| {
            step.map_or([0.0; 2], |step| with_length(offset(node, &self.node(moved(cell, step))), 1.0))
        };
        let [out, back] = [towards(node.outlet), towards(node.main_inflow)];
        with_length(per_axis(|axis| out[axis] - back[axis]), 1.0)
    }

    #[inline(never)]
    pub(super) fn trunk(&mut self, cell: [i64; 2]) -> Channel {
        let node = self.node(cell);
        if node.is_sea {
            return Channel::point(Kind::Sea, node.position);
        }
        let spacing = self.drainage.spacing as f32;
        let roll = self.drainage.roll(0, cell);

        // 1. Lay the curve. The main river passes a node without a kink. A closed pit has a curve of no length.
        let lower_cell = node.outlet.map_or(cell, |step| moved(cell, step));
        let lower = self.node(lower_cell);
        let is_main = lower.main_inflow.is_some_and(|step| moved(lower_cell, step) == cell) && !lower.is_sea;
        let end = offset(&node, &lower);
        let speed = min(length(end), spacing);
        let arrival = if is_main { self.heading(lower_cell, &lower) } else { end };
        let tangents = [self.heading(cell, &node), arrival].map(|heading| with_length(heading, speed));
        let curve = Curve { end, tangents, bend: 0.07 * roll.signed(BEND_BYTE) * speed / max(length(end), 1.0) };
        let half_width = self.half_width(node.flow);
        let spans = if node.outlet.is_some() { TIERS[0].spans } else { 1 };
        let mut channel = Channel::along(node.position, curve, spans, MEANDER + MEANDER_BY_WIDTH * half_width, roll);

        // 2. Give it its water. It starts thin unless a river feeds it.
        let is_fed = node.main_inflow.is_some_and(|step| self.node(moved(cell, step)).flow >= LEAST_FLOW);
        channel.spring = (node.flow >= LEAST_FLOW).then_some(0);
        channel.half_widths = [
            if is_fed { half_width } else { LEAST_HALF_WIDTH },
            if is_main { self.half_width(lower.flow) } else { half_width },
        ];
        channel.next = node.outlet.map(|_| Link { tier: 0, cell: lower_cell, step: 0 });
        let lake = self.lake(cell, &node);
        let lower_lake = self.lake(lower_cell, &lower);

        // 3. Find the land along it.
        let points = channel.joint_tiles();
        let land = &mut *self.cache.land;
        self.drainage.continents.fill(&Places { points: &points[..=spans], window: None }, land);
        let is_mouth = channel.stop_at_sea(land);
        let last = channel.spans;

        // 4. Let it fall. A lake is level for a few spans, and the river leaves it at the far end.
        let sizes = roll.again();
        let lake_spans = if lake > 0.0 { (2 + (3.0 * sizes.share(7)) as usize).min(last.saturating_sub(3)) } else { 0 };
        let end_level = if is_mouth { 0.0 } else { lower.level };
        channel.joints[0].level = node.level;
        channel.descend(
            end_level,
            if is_mouth || lower_lake == 0.0 { 0.0 } else { 1.3 * lower_lake + length(end) / spans as f32 },
            |n| {
                let fallen = n.saturating_sub(lake_spans) as f32 / (last - lake_spans) as f32;
                let even = lerp(node.level, end_level, fallen);
                if n <= lake_spans { node.level } else { min(even, land.valley_floor(n, spacing)) }
            },
        );

        // 5. Widen it.
        for n in 0..=last {
            let is_level = channel.joints[(n + 1).min(last)].level == node.level;
            let joint = &mut channel.joints[n];
            if (n < lake_spans && is_level) || node.outlet.is_none() {
                joint.pool = lake * if n == 0 { 1.0 } else { lerp(0.45, 1.0, sizes.share(n)) };
            }
            if joint.level == 0.0 {
                let estuary =
                    (n + ESTUARY.len()).checked_sub(last + 1).filter(|_| is_mouth).map_or(0.0, |n| ESTUARY[n]);
                let fjord = ease(land.fjord[n], 0.2, 0.7) * lerp(0.4, 0.65, sizes.share(n % MAX_SPANS));
                let widest = MAX_LAKE * spacing;
                let pool = max(estuary * half_width, if n > 0 || is_fed { fjord * widest } else { 0.0 });
                joint.pool = clamp(pool, joint.pool, widest);
            }
        }

        // 6. Its sides are as steep as the land that it cuts through, and steeper than its floor.
        let steepness =
            |n: usize| 1.1 * land.uplift[n] + 1.4 * land.mesa[n] + (land.base[n] - channel.joints[n].level) / 160.0;
        let steepest = (0..=last).fold(0.0, |steepest, n| max(steepest, steepness(n)));
        channel.wall = 0.06 + max(steepest, 1.3 * channel.steepest());
        channel.finish(land, spacing);
        channel
    }
}
