//! One channel of the network, in the form that [`blend`](super::blend) reads.

use super::width;
use crate::landscape::network::{Node, UNIT};
use crate::math::{clamp, per_axis};

/// The least and the most that a segment's weight reaches, in tiles.
const MIN_RADIUS: f32 = 100.0;
pub(super) const MAX_RADIUS: f32 = 200.0;
/// Its radius as a share of the longest side of the triangles around it. No point of a triangle is further than 0.58 of
/// its longest side from a corner, so with more than that every sample is in reach of some segment.
const RADIUS_BY_SIDE: f32 = 0.75;
/// The depth to which a river runs on under still water, so that it cuts through to the open.
const MOUTH_DEPTH: f32 = 6.0;

/// A straight channel, in tiles from the origin of the area that it was gathered for.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    /// The upper end, and the way from there to the lower.
    pub(super) start: [f32; 2],
    pub(super) span: [f32; 2],
    /// `span` over its squared length. Its dot product with an offset from `start` is the share of the way down.
    pub(super) projector: [f32; 2],
    radius: f32,
    /// 1 over the squared radius.
    pub(super) falloff: f32,
    /// At `start`, and what it gains to the lower end, which is never positive.
    pub(super) elevation: f32,
    pub(super) rise: f32,
    pub(super) steepness: f32,
    /// Of its river, or 0 in a dry valley.
    pub(super) half_width: f32,
    /// The surface of the lake that it ends in, or 0.
    pub(super) lake_level: f32,
}

impl Segment {
    pub(super) fn new(origin: [i64; 2], upper: &Node, lower: &Node, longest_side: f32) -> Self {
        let radius = clamp(RADIUS_BY_SIDE * longest_side, MIN_RADIUS, MAX_RADIUS);
        let start = per_axis(|axis| (upper.position[axis] - origin[axis] * UNIT) as f32 / UNIT as f32);
        let span = per_axis(|axis| (lower.position[axis] - upper.position[axis]) as f32 / UNIT as f32);
        // Never quite 0, as it divides.
        let length_squared = span[0] * span[0] + span[1] * span[1] + 1e-6;
        let has_river = upper.elevation > upper.lake_level - MOUTH_DEPTH;
        Self {
            start,
            span,
            projector: per_axis(|axis| span[axis] / length_squared),
            radius,
            falloff: 1.0 / (radius * radius),
            elevation: upper.elevation,
            rise: lower.elevation - upper.elevation,
            steepness: 0.5 * (upper.steepness + lower.steepness),
            half_width: if has_river { 0.5 * width(upper.flow) } else { 0.0 },
            lake_level: if lower.is_submerged() { lower.lake_level } else { 0.0 },
        }
    }

    /// Whether it has any weight within `margin` of a place.
    #[inline(always)]
    pub(super) fn reaches(&self, [x, y]: [f32; 2], margin: f32) -> bool {
        let reach = self.radius + margin;
        let from_start_x = x - self.start[0];
        let from_start_y = y - self.start[1];
        let along = clamp(from_start_x * self.projector[0] + from_start_y * self.projector[1], 0.0, 1.0);
        let dx = from_start_x - along * self.span[0];
        let dy = from_start_y - along * self.span[1];
        dx * dx + dy * dy < reach * reach
    }
}
