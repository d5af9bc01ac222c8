//! The finer levels of the network: the node that halves an edge of the level before.
//!
//! It is made from the four corners of the two triangles that share that edge, its [`Diamond`]. The numbers are its own
//! six neighbours, in sixths of a turn from the edge's direction. Four of them are midpoints too.
//!
//! ```text
//!             left
//!            /    \
//!           2      1
//!          /        \
//!   3 = start -- * -- end = 0
//!          \        /
//!           4      5
//!            \    /
//!            right
//! ```

use super::lattice::{Direction, Index, coarser, max_jitter, neighbor};
use super::{Network, Node, Roll};
use crate::chance::mix;
use crate::math::{ease, lerp, max, per_axis};

/// The bytes of a midpoint's [`Roll`].
const ALONG_BYTE: u32 = 0;
const ASIDE_BYTE: u32 = 1;
const ELEVATION_BYTE: u32 = 2;
const ROUGHNESS_BYTE: u32 = 3;

/// The most that a midpoint slides along its edge, as a share of the edge.
const JITTER_ALONG: f32 = 0.12;
/// The least that it moves towards `left` or `right`, and the most that chance adds, as shares of the way there.
const LEAST_JITTER_ASIDE: f32 = 0.12;
const JITTER_ASIDE: f32 = 0.13;
/// The [`aspect_ratio`] below which a midpoint avoids a triangle, and that at which it does not enter at all.
const THIN: f32 = 0.3;
const SLIVER: f32 = 0.1;
/// The weights of each end and of each side corner in a mean, as in Loop's subdivision of surfaces.
const END_WEIGHT: f32 = 0.375;
const SIDE_WEIGHT: f32 = 0.125;

/// The share of a channel's drop that lies below its midpoint. Under a half, it gives a concave profile.
const DROP_BELOW: f32 = 0.45;
const DROP_BELOW_SPREAD: f32 = 0.08;
/// How much less that share is in a headwater, and the flow at which a stream is no longer one.
const HEADWATER_SAG: f32 = 0.1;
const HEADWATER_FLOW: f32 = 0.6;

/// The slope from an edge's ends up to a new ridge, as a share of the hillsides' slope, and how much that varies.
const RIDGE_RISE: f32 = 0.6;
const RIDGE_RISE_SPREAD: f32 = 0.3;
/// The elevations over which ridges fade in, from the sea floor to the land.
const RIDGES_FADE_IN: [f32; 2] = [-40.0, 10.0];
/// A random rise or dip that is added everywhere, under the sea too.
const ROUGHNESS: f32 = 0.12;

/// How much steeper a channel beside a ridge seems than it is, and how much chance adds to any of these factors.
const SIDE_ATTRACTION: f32 = 2.2;
const ATTRACTION_SPREAD: f32 = 0.2;

/// The slope to which a tributary wears its ridge, as a share of the hillsides' slope.
const GRADED_SLOPE: f32 = 0.35;
/// The share of the height above that slope that is worn away, and the elevations over which that fades in.
const WEAR: f32 = 0.9;
const WEAR_FADES_IN: [f32; 2] = [0.0, 10.0];
/// The least that a tributary falls, for each tile of half its diamond's edge.
const LEAST_FALL: f32 = 0.002;
/// How far a source outside a lake's hollow stays above that lake, in tiles.
const FREEBOARD: f32 = 0.1;

/// An edge of the coarser level, and the far corners of the triangles on either side of it.
struct Diamond {
    start: Node,
    end: Node,
    left: Node,
    right: Node,
    /// From `start` to `end`.
    direction: Direction,
}

impl Network<'_> {
    /// The node in the middle of an edge of the level before, which runs in `direction`.
    pub(super) fn midpoint(&mut self, level: usize, index: Index, direction: Direction) -> Node {
        // 1. Take what the node inherits from the coarser level.
        let diamond = self.diamond(level, index, direction);
        let roll = Roll(self.dice.numbered(level as u64).roll(index));
        let mut node = Node {
            position: diamond.jittered_middle(roll, max_jitter(level)),
            steepness: diamond.mean(|corner| corner.steepness),
            rain: diamond.mean(|corner| corner.rain),
            lake_level: diamond.start.lake_level.max(diamond.end.lake_level),
            ..Node::default()
        };
        // Each level has four times the nodes, so each gathers the rain of a quarter of the area.
        let runoff = self.continents.rivers * node.rain / (1 << (2 * level)) as f32;

        // 2. On a channel, it carries the channel on.
        if let Some([upper, lower]) = diamond.channel() {
            node.elevation = channel_elevation(upper, lower, roll);
            // A dry valley stays dry. A river grows, but not past what it is further down.
            node.flow = if upper.flow > 0.0 { (upper.flow + runoff).min(lower.flow).max(upper.flow) } else { 0.0 };
            node.outlet = upper.outlet;
            return node;
        }

        // 3. Any other edge lies between two valleys, so it rises to a ridge.
        node.elevation = diamond.ridge_elevation(node.steepness, roll);

        // 4. A tributary starts there, and wears the ridge down.
        let (outlet, target) = self.tributary_outlet(level, index, &diamond, &node, roll);
        node.elevation = diamond.worn_elevation(&node, &target);
        node.flow = tributary_flow(&node, &target, runoff);
        Node { outlet: Some(outlet), is_source: true, ..node }
    }

    fn diamond(&mut self, level: usize, midpoint: Index, direction: Direction) -> Diamond {
        let start = coarser(neighbor(midpoint, direction.opposite()));
        Diamond {
            start: self.node(level - 1, start),
            end: self.node(level - 1, neighbor(start, direction)),
            left: self.node(level - 1, neighbor(start, direction.turned(1))),
            right: self.node(level - 1, neighbor(start, direction.turned(5))),
            direction,
        }
    }

    /// The way that a new ridge drains, and the node that it drains to.
    fn tributary_outlet(
        &mut self,
        level: usize,
        index: Index,
        diamond: &Diamond,
        ridge: &Node,
        roll: Roll,
    ) -> (Direction, Node) {
        // Six more bytes are needed, one for each way.
        let attractions = Roll(mix(roll.0));
        // A ridge always gets an outlet, even an uphill one. `worn_elevation` then lifts it above its target.
        let mut steepest = f32::MIN;
        let mut best = (diamond.direction, diamond.end);
        for (turn, can_receive) in (0..6).zip(diamond.receivers()) {
            if !can_receive {
                continue;
            }
            let outlet = diamond.direction.turned(turn);
            let target = self.node(level, neighbor(index, outlet));
            // Joining from the side keeps tributaries from running beside their river.
            let is_end = turn % 3 == 0;
            let attraction = if is_end { 1.0 } else { SIDE_ATTRACTION };
            let slope = ridge.slope_to(&target) * (attraction + ATTRACTION_SPREAD * attractions.signed(turn.into()));
            if slope > steepest {
                steepest = slope;
                best = (outlet, target);
            }
        }
        best
    }
}

impl Diamond {
    /// The upper and the lower end, if the edge is a channel.
    fn channel(&self) -> Option<[&Node; 2]> {
        if self.start.drains(self.direction) {
            Some([&self.start, &self.end])
        } else if self.end.drains(self.direction.opposite()) {
            Some([&self.end, &self.start])
        } else {
            None
        }
    }

    /// Which of the midpoint's six neighbours it may drain to: either end, or the midpoint of a channel beside it.
    ///
    /// Never another ridge. The midpoint of a channel reads only the coarser level, but two ridges would read each
    /// other.
    fn receivers(&self) -> [bool; 6] {
        // `turn` leads from `from` to `to`, counted from the edge's direction.
        let is_channel = |from: &Node, to: &Node, turn: u8| {
            let direction = self.direction.turned(turn);
            from.drains(direction) || to.drains(direction.opposite())
        };
        [
            true,
            is_channel(&self.end, &self.left, 2),
            is_channel(&self.start, &self.left, 1),
            true,
            is_channel(&self.start, &self.right, 5),
            is_channel(&self.end, &self.right, 4),
        ]
    }

    fn mean(&self, of: impl Fn(&Node) -> f32) -> f32 {
        END_WEIGHT * (of(&self.start) + of(&self.end)) + SIDE_WEIGHT * (of(&self.left) + of(&self.right))
    }

    /// The elevation halfway along the edge, were it straight.
    fn base_elevation(&self) -> f32 {
        0.5 * (self.start.elevation + self.end.elevation)
    }

    fn half_length(&self) -> f32 {
        0.5 * self.start.distance_to(&self.end)
    }

    /// The midpoint's position, at most `limit` from the middle of the edge along each axis.
    ///
    /// It moves by shares of the diamond, not by a fixed distance, so that no triangle turns over.
    fn jittered_middle(&self, roll: Roll, limit: i64) -> [i64; 2] {
        // 1. Roll how far it moves. It always moves aside, which is what bends the channels.
        let along = JITTER_ALONG * roll.signed(ALONG_BYTE);
        let side = roll.signed(ASIDE_BYTE);
        let aside = JITTER_ASIDE * side + LEAST_JITTER_ASIDE.copysign(side);

        // 2. Keep out of a thin triangle. It would be pinched to a sliver, whose sides may be rivers at different
        //    heights.
        let [rolled, other] = if aside > 0.0 { [&self.left, &self.right] } else { [&self.right, &self.left] };
        let rolled_aspect = aspect_ratio([&self.start, &self.end, rolled]);
        let other_aspect = aspect_ratio([&self.start, &self.end, other]);
        let takes_other = rolled_aspect < THIN && other_aspect > rolled_aspect;
        let (corner, aspect) = if takes_other { (other, other_aspect) } else { (rolled, rolled_aspect) };
        let aside = (aside * ease(aspect, SLIVER, THIN)).abs();

        // 3. Move. Only differences become floats, so the result is as precise far from the origin as near it.
        per_axis(|axis| {
            let start = self.start.position[axis];
            let end = self.end.position[axis];
            let middle = (start + end) >> 1;
            let jitter = (end - start) as f32 * along + (corner.position[axis] - middle) as f32 * aside;
            middle + (jitter as i64).clamp(-limit, limit)
        })
    }

    /// The elevation of a ridge across the edge, before its tributary wears it.
    fn ridge_elevation(&self, steepness: f32, roll: Roll) -> f32 {
        let base = self.base_elevation();
        let ashore = ease(base, RIDGES_FADE_IN[0], RIDGES_FADE_IN[1]);
        let ridge = RIDGE_RISE * (1.0 + RIDGE_RISE_SPREAD * roll.signed(ELEVATION_BYTE)) * ashore;
        let rise = ridge + ROUGHNESS * roll.signed(ROUGHNESS_BYTE);
        base + self.half_length() * steepness * rise
    }

    /// The elevation of a ridge once its tributary, which drains to `target`, has cut into it.
    fn worn_elevation(&self, ridge: &Node, target: &Node) -> f32 {
        // A stream cuts towards an even slope above its base level: what it joins, or the lake that covers that.
        let base_level = target.elevation.max(ridge.lake_level);
        let graded = base_level + ridge.distance_to(target) * ridge.steepness * GRADED_SLOPE;
        let ashore = ease(self.base_elevation(), WEAR_FADES_IN[0], WEAR_FADES_IN[1]);
        let cut = WEAR * ashore * (ridge.elevation - graded).max(0.0);

        // The target may have been higher than the ridge to begin with, and no channel may climb.
        let elevation = (ridge.elevation - cut).max(target.elevation + LEAST_FALL * self.half_length());
        // Outside a lake's hollow it gets none of the lake's water, so it must not lie below the surface.
        if target.lake_level > ridge.lake_level { elevation.max(target.lake_level + FREEBOARD) } else { elevation }
    }
}

/// The elevation halfway down a channel.
fn channel_elevation(upper: &Node, lower: &Node, roll: Roll) -> f32 {
    // Rivers fall fastest near their sources, unless they run straight into the sea.
    let headwater = ease(upper.flow, HEADWATER_FLOW, 0.0);
    let ashore = ease(lower.elevation, -1.0, 1.0);
    let share = DROP_BELOW - HEADWATER_SAG * headwater * ashore + DROP_BELOW_SPREAD * roll.signed(ELEVATION_BYTE);
    // Not even rounding may make a channel climb.
    lerp(lower.elevation, upper.elevation, share).clamp(lower.elevation, upper.elevation)
}

/// The flow of a new tributary, which has only the `runoff` of its own ground.
fn tributary_flow(source: &Node, target: &Node, runoff: f32) -> f32 {
    if target.is_source || source.is_submerged() {
        // A source tapers at each finer level, and would end up narrower than this. And no river starts under water.
        0.0
    } else if target.is_submerged() {
        // The sea and lakes take any amount.
        runoff
    } else {
        // No river is wider than the one that it joins.
        runoff.min(target.flow)
    }
}

/// A triangle's least height over its longest side: 0.87 if its sides are equal, and 0 if it is flat.
fn aspect_ratio([a, b, c]: [&Node; 3]) -> f32 {
    let side = |from: &Node, to: &Node| per_axis(|axis| (to.position[axis] - from.position[axis]) as f32);
    let sides = [side(a, b), side(b, c), side(c, a)];
    // Starting at 1 keeps a triangle of no size from dividing by 0.
    let longest_squared = sides.iter().fold(1.0, |longest, [x, y]| max(longest, x * x + y * y));
    let twice_area = (sides[0][0] * sides[1][1] - sides[0][1] * sides[1][0]).abs();
    twice_area / longest_squared
}
