//! The drainage network, from which the land takes its shape.
//!
//! Its nodes are the corners of a mesh of triangles, and each drains along one edge to a lower neighbour. The coarsest
//! mesh follows the continents. Each finer one adds the middle of every edge: on a channel it continues the channel,
//! and elsewhere it rises to a ridge and starts a new one. So no channel climbs, and a node needs only the few nodes
//! above it. Adding levels of ever smaller tributaries is the idea of Dendry (Gaillard and others, 2019).

use core::array::from_fn;

use super::continents::Continents;
use crate::chance::{Dice, mix};
use crate::math::{ease, lerp, max};
use crate::memo::Memo;
use crate::rect::Rect;

/// Positions are in these parts of a tile, so that the distance between two near ones is exact in an `f32`.
pub(super) const UNIT: i64 = 1024;
/// The finest level. The coarsest is 0.
pub(super) const FINEST: usize = 3;
/// The length of an edge at level 0, and the distance between its rows of nodes.
const EDGE: i64 = 640 * UNIT;
const ROW: i64 = 560 * UNIT;
/// A bound on how far a node of level 0 strays along each axis. At each later level it is half as much.
const STRAY: i64 = EDGE * 3 / 10;
/// How far a new ridge rises, and the slope to which its stream wears it, as shares of the hillsides' slope.
const RISE: f32 = 0.6;
const GRADE: f32 = 0.35;
/// The [`plumpness`] below which a node shuns a triangle, and that at which it does not enter at all.
const THIN: f32 = 0.3;
const SLIVER: f32 = 0.1;
/// The most nodes of level 0 that count towards a river's flow, which bounds the search upstream.
const MAX_BASIN: usize = 128;

/// The six neighbours in turn, so that the opposite of each is three further on.
pub(super) const AROUND: [[i64; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
const NOWHERE: u8 = 6;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub(super) position: [i64; 2],
    /// Of the valley floor, in tiles above the sea.
    pub(super) elevation: f32,
    /// The slope of the hillsides around it.
    pub(super) steepness: f32,
    /// What leaves it, in units of the rain on a node of level 0.
    pub(super) flow: f32,
    /// The level of the lake in whose hollow it lies, or 0.
    pub(super) lake: f32,
    rain: f32,
    /// Where it drains to, as an index of [`AROUND`].
    outlet: u8,
    /// Whether no river flows in.
    is_source: bool,
}

impl Node {
    /// The index of the node that it drains to.
    pub(super) fn downstream(&self, index: [i64; 2]) -> Option<[i64; 2]> {
        (self.outlet != NOWHERE).then(|| step(index, self.outlet.into()))
    }

    /// Whether it lies under the sea or a lake.
    pub(super) fn is_submerged(&self) -> bool {
        self.elevation <= self.lake
    }

    fn slope_to(&self, other: &Self) -> f32 {
        (self.elevation - other.elevation) / self.distance_to(other)
    }

    fn distance_to(&self, other: &Self) -> f32 {
        let [x, y] = [0, 1].map(|axis| (self.position[axis] - other.position[axis]) as f32 / UNIT as f32);
        libm::sqrtf(x * x + y * y) + 1e-3
    }
}

#[inline]
pub(super) fn step([i, j]: [i64; 2], direction: usize) -> [i64; 2] {
    let [di, dj] = AROUND[direction % 6];
    [i + di, j + dj]
}

/// The `n`th byte of some random bits, as a number between -1 and 1.
fn signed(bits: u64, n: u32) -> f32 {
    (f32::from((bits >> (8 * n)) as u8) - 127.5) / 128.0
}

/// A triangle's least height over its longest side: 0.87 if its sides are equal, and 0 if it is flat.
fn plumpness(corners: [&Node; 3]) -> f32 {
    let sides: [[f32; 2]; 3] =
        from_fn(|n| [0, 1].map(|axis| (corners[(n + 1) % 3].position[axis] - corners[n].position[axis]) as f32));
    let longest = sides.iter().fold(1.0, |longest, [x, y]| max(longest, x * x + y * y));
    (sides[0][0] * sides[1][1] - sides[0][1] * sides[1][0]).abs() / longest
}

/// The nodes that a reader remembers.
pub(super) struct Memory {
    /// Level 0 before its outlets are known, and before its flows are.
    bare: Memo<Node, 32>,
    outlets: Memo<u8, 32>,
    levels: [Memo<Node, 32>; FINEST + 1],
}

impl Memory {
    pub(super) fn new() -> Self {
        Self { bare: Memo::new(), outlets: Memo::new(), levels: from_fn(|_| Memo::new()) }
    }
}

pub(super) struct Network<'a> {
    pub(super) continents: &'a Continents,
    pub(super) dice: Dice,
    pub(super) memory: &'a mut Memory,
}

impl Network<'_> {
    #[inline]
    pub(super) fn node(&mut self, level: usize, index: [i64; 2]) -> Node {
        self.memory.levels[level].get(index).unwrap_or_else(|| self.make(level, index))
    }

    #[inline(never)]
    fn make(&mut self, level: usize, index @ [i, j]: [i64; 2]) -> Node {
        let node = match (level, i & 1, j & 1) {
            (0, ..) => self.trunk(index),
            (_, 0, 0) => {
                let node = self.node(level - 1, [i >> 1, j >> 1]);
                // A river tapers towards its source.
                Node { flow: if node.is_source { node.flow * 0.35 } else { node.flow }, ..node }
            }
            (_, 1, 0) => self.middle(level, index, 0),
            (_, 0, _) => self.middle(level, index, 1),
            _ => self.middle(level, index, 2),
        };
        self.memory.levels[level].set(index, node)
    }

    fn bare(&mut self, index @ [i, j]: [i64; 2]) -> Node {
        self.memory.bare.get(index).unwrap_or_else(|| {
            let bits = self.dice.roll(index);
            let stray = [0, 1].map(|n| (signed(bits, n) * 0.6 * STRAY as f32) as i64);
            let position = [i * EDGE + j * (EDGE / 2) + stray[0], j * ROW + stray[1]];
            let land = self.continents.at(position.map(|at| (at / UNIT) as f64));
            let (elevation, steepness, rain) = (land.elevation, land.steepness, land.rain);
            self.memory.bare.set(index, Node { position, elevation, steepness, rain, ..Node::default() })
        })
    }

    fn outlet(&mut self, index: [i64; 2]) -> u8 {
        self.memory.outlets.get(index).unwrap_or_else(|| {
            let (node, mut best) = (self.bare(index), (0.0, NOWHERE));
            for direction in 0..6 {
                let neighbor = step(index, direction);
                // A node draws all its neighbours alike, which gathers parallel streams into rivers.
                let pull = 1.0 + 0.7 * signed(self.dice.roll(neighbor), 2);
                let slope = node.slope_to(&self.bare(neighbor)) * pull;
                if slope > best.0 {
                    best = (slope, direction as u8);
                }
            }
            self.memory.outlets.set(index, best.1)
        })
    }

    /// A node of level 0.
    fn trunk(&mut self, index: [i64; 2]) -> Node {
        let mut node = Node { outlet: self.outlet(index), ..self.bare(index) };
        if node.elevation <= 0.0 {
            // Rivers end in the sea.
            return node;
        }
        // Summed as whole numbers and capped, a flow cannot come out less than one that joins it.
        let (mut basin, mut found, mut rain) = ([index; MAX_BASIN], 1, 0);
        for done in 0..MAX_BASIN {
            let Some(&here) = basin[..found].get(done) else { break };
            rain += (self.bare(here).rain * 256.0) as u32;
            for direction in 0..6 {
                if found < MAX_BASIN && usize::from(self.outlet(step(here, direction))) == (direction + 3) % 6 {
                    basin[found] = step(here, direction);
                    found += 1;
                }
            }
        }
        let most = MAX_BASIN as f32 * Continents::LEAST_RAIN;
        node.flow = self.continents.rivers * most.min(rain as f32 / 256.0);
        node.is_source = found == 1;
        if node.outlet == NOWHERE {
            let rim = (0..6).map(|direction| self.bare(step(index, direction)).elevation).fold(f32::MAX, f32::min);
            node.lake = lerp(node.elevation, rim, 0.5);
            node.elevation -= (8.0 + 6.0 * libm::sqrtf(found as f32)) * (0.25 + 2.0 * node.steepness);
        }
        node
    }

    /// The node in the middle of an edge of the level above, which runs in `direction`.
    fn middle(&mut self, level: usize, index: [i64; 2], direction: usize) -> Node {
        let start = step(index, direction + 3).map(|at| at >> 1);
        let [a, b] = [start, step(start, direction)].map(|end| self.node(level - 1, end));
        let [c, d] = [direction + 1, direction + 5].map(|side| self.node(level - 1, step(start, side)));
        let bits = self.dice.numbered(level as u64).roll(index);

        // It strays along the edge and towards a third corner, in proportion, so that triangles do not turn over.
        let (along, aside) = (0.12 * signed(bits, 0), 0.13 * signed(bits, 1) + 0.12_f32.copysign(signed(bits, 1)));
        let [wanted, other] = if aside > 0.0 { [&c, &d] } else { [&d, &c] };
        // A thin triangle would be pinched to a sliver, whose sides may be rivers at different heights.
        let [room, other_room] = [wanted, other].map(|corner| plumpness([&a, &b, corner]));
        let (corner, room) = if room < THIN && other_room > room { (*other, other_room) } else { (*wanted, room) };
        let (aside, limit) = (aside * ease(room, SLIVER, THIN), STRAY >> level);
        let position = [0, 1].map(|axis| {
            let [a, b, corner] = [a, b, corner].map(|node| node.position[axis]);
            let middle = (a + b) >> 1;
            middle + (((b - a) as f32 * along + (corner - middle) as f32 * aside.abs()) as i64).clamp(-limit, limit)
        });
        let mean = |of: fn(&Node) -> f32| 0.375 * (of(&a) + of(&b)) + 0.125 * (of(&c) + of(&d));
        let (steepness, rain) = (mean(|node| node.steepness), mean(|node| node.rain));
        let mut node = Node { position, steepness, rain, lake: a.lake.max(b.lake), ..Node::default() };
        let own_flow = self.continents.rivers * rain / (1 << (2 * level)) as f32;

        let back = (direction + 3) % 6;
        if let Some((from, to, outlet)) =
            [(a, b, direction), (b, a, back)].into_iter().find(|way| usize::from(way.0.outlet) == way.2)
        {
            // Rivers fall fastest near their sources.
            let share = 0.45 - 0.1 * ease(from.flow, 0.6, 0.0) * ease(to.elevation, -1.0, 1.0) + 0.08 * signed(bits, 2);
            node.elevation = lerp(to.elevation, from.elevation, share).clamp(to.elevation, from.elevation);
            node.flow = if from.flow > 0.0 { (from.flow + own_flow).min(to.flow).max(from.flow) } else { 0.0 };
            node.outlet = outlet as u8;
            return node;
        }

        let floor = 0.5 * (a.elevation + b.elevation);
        let reach = 0.5 * a.distance_to(&b);
        let rise = RISE * (1.0 + 0.3 * signed(bits, 2)) * ease(floor, -40.0, 10.0) + 0.12 * signed(bits, 3);
        node.elevation = floor + reach * steepness * rise;

        // It can drain to either end, or to the middle of a channel beside it.
        let flows = |one: &Node, other: &Node, way: usize| {
            usize::from(one.outlet) == way % 6 || usize::from(other.outlet) == (way + 3) % 6
        };
        let is_open = [
            true,
            flows(&b, &c, direction + 2),
            flows(&a, &c, direction + 1),
            true,
            flows(&a, &d, direction + 5),
            flows(&b, &d, direction + 4),
        ];
        let (mut best, pulls) = ((f32::MIN, 0, a), mix(bits));
        for turn in (0..6).filter(|&turn| is_open[turn]) {
            let target = self.node(level, step(index, direction + turn));
            // Joining from the side keeps tributaries from running beside their river.
            let pull = if turn % 3 == 0 { 1.0 } else { 2.2 };
            let slope = node.slope_to(&target) * (pull + 0.2 * signed(pulls, turn as u32));
            if slope > best.0 {
                best = (slope, (direction + turn) % 6, target);
            }
        }
        let (_, outlet, target) = best;
        // Ashore its stream has worn it down, though not under a lake.
        let graded = target.elevation.max(node.lake) + node.distance_to(&target) * steepness * GRADE;
        let cut = 0.9 * ease(floor, 0.0, 10.0) * (node.elevation - graded).max(0.0);
        node.elevation = (node.elevation - cut).max(target.elevation + 0.002 * reach);
        if target.lake > node.lake {
            node.elevation = node.elevation.max(target.lake + 0.1);
        }
        // A stream stays dry if it would be wider than what it joins, or leave a lake's hollow from under water.
        let is_dry = target.is_source || node.is_submerged();
        node.flow = if is_dry {
            0.0
        } else if target.is_submerged() {
            own_flow
        } else {
            own_flow.min(target.flow)
        };
        Node { outlet: outlet as u8, is_source: true, ..node }
    }

    /// The longest side of the six triangles around a node of the finest level, in tiles.
    pub(super) fn longest_side(&mut self, index: [i64; 2]) -> f32 {
        let node = self.node(FINEST, index);
        let ring: [Node; 6] = from_fn(|direction| self.node(FINEST, step(index, direction)));
        (0..6).map(|n| node.distance_to(&ring[n]).max(ring[n].distance_to(&ring[(n + 1) % 6]))).fold(0.0, f32::max)
    }

    /// Visits each channel of the finest level that may meet `area`, as its upper node's index and its two nodes.
    ///
    /// Two channels come in the same order whatever the area, so sums over them have the same bits.
    pub(super) fn channels(&mut self, area: &Rect, visit: &mut impl FnMut(&mut Self, [i64; 2], &Node, &Node)) {
        let wide = area.grown(2 * STRAY);
        for j in wide.min[1].div_euclid(ROW)..=wide.max[1].div_euclid(ROW) {
            let column = |x: i64| (x - j * (EDGE / 2)).div_euclid(EDGE);
            for i in column(wide.min[0] - EDGE / 2)..=column(wide.max[0]) {
                self.descend(0, [i, j], area, visit);
            }
        }
    }

    /// Visits the channels in the pair of triangles that has `index` as its first corner.
    fn descend(
        &mut self,
        level: usize,
        [i, j]: [i64; 2],
        area: &Rect,
        visit: &mut impl FnMut(&mut Self, [i64; 2], &Node, &Node),
    ) {
        let indices = [[i, j], [i + 1, j], [i, j + 1], [i + 1, j + 1]];
        let corners = indices.map(|index| self.node(level, index));
        let bounds = corners.iter().fold(Rect::point(corners[0].position), |rect, node| rect.including(node.position));
        // Finer nodes stray from these corners by no more than the sum of their limits.
        if !bounds.grown((STRAY >> level) - (STRAY >> FINEST) + FINEST as i64).meets(area) {
            return;
        }
        if level < FINEST {
            for [di, dj] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
                self.descend(level + 1, [2 * i + di, 2 * j + dj], area, visit);
            }
            return;
        }
        for (from, to, outlet) in [(0, 1, 0), (1, 0, 3), (0, 2, 1), (2, 0, 4), (1, 2, 2), (2, 1, 5)] {
            if corners[from].outlet == outlet {
                visit(self, indices[from], &corners[from], &corners[to]);
            }
        }
    }
}
