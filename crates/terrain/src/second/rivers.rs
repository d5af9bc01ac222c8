//! Rivers as lines. A reach is one span of a channel, or what is left of it below a confluence.

use super::network::{Channel, Link, ROOM, STEPS, WET_TIERS};
use super::{SecondModel, SecondScratch, to_height};
use crate::Reach;
use crate::landscape::Way;
use crate::math::{lerp, per_axis};
use crate::rect::Rect;

/// The reach that starts at a step of a channel.
fn reach(channel: &Channel, from: Link) -> Reach {
    let last = (from.step / STEPS + 1) * STEPS;
    let [upper, lower] = [channel.station(from.step), channel.station(last)];
    let course = core::array::from_fn(|n| {
        // In eighths of a step, as a short reach has fewer steps than its course has positions.
        let eighths = from.step * 8 + n * (last - from.step);
        let before = channel.station(eighths / 8).point;
        let after = if eighths.is_multiple_of(8) { before } else { channel.station(eighths / 8 + 1).point };
        let share = (eighths % 8) as f32 / 8.0;
        channel.position(per_axis(|axis| lerp(before[axis], after[axis], share)))
    });
    let next = if last < channel.last_step() { Some(Link { step: last, ..from }) } else { channel.next };
    Reach {
        width: 2.0 * upper.river,
        levels: [to_height(upper.level), to_height(lower.level)],
        is_mouth: next.is_none(),
        way: Way::Second { course, next },
    }
}

impl SecondModel {
    /// Visits each reach whose water may lie in `rect`.
    pub(crate) fn rivers(&self, scratch: &mut SecondScratch, rect: Rect, visit: &mut dyn FnMut(Reach)) {
        let mut network = self.network(&mut scratch.network);
        for tier in 0..WET_TIERS {
            // With this margin, only the test of each span decides, and not what the cache holds.
            network.each(tier, rect, self.drainage.cell(tier) as f32, &mut |cell, channel| {
                for span in channel.spring.map_or(0..0, |spring| spring..channel.spans) {
                    let ends = [channel.joints[span], channel.joints[span + 1]];
                    let [from, to] = ends.map(|joint| channel.position(joint.point).map(|at| at as i64));
                    let bow = (from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])) as i64 / 5;
                    let room = (ROOM * ends[0].floor.max(ends[1].floor)) as i64 + bow + 2;
                    if Rect::point(from).including(to).grown(room).meets(&rect) {
                        visit(reach(channel, Link { tier, cell, step: span * STEPS }));
                    }
                }
            });
        }
    }

    /// The reach that starts at a link. One of another terrain may lead nowhere.
    pub(crate) fn reach_at(&self, scratch: &mut SecondScratch, link: Link) -> Option<Reach> {
        let mut network = self.network(&mut scratch.network);
        let channel = network.channel(link.tier, link.cell);
        (channel.spring.is_some() && link.step < channel.last_step()).then(|| reach(channel, link))
    }
}
