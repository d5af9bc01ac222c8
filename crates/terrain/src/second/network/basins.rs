//! The nodes of the main valleys, a square of them at a time.
//!
//! Nodes are the corners of a mesh of triangles, and each drains to a lower neighbour. A pit has none, so it looks for
//! the cheapest way to lower ground, and the nodes on that way are lowered until they lead there. That is the breaching
//! of Lindsay (2016), with a bounded search.
//!
//! Every step reads only so many nodes around it. So the nodes in the middle of the square, far enough from its rim,
//! come out the same wherever the square lies.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::{Drainage, Roll};
use crate::math::{clamp, lerp, max, min, per_axis};
use crate::memo::Memo;
use crate::second::land::Land;
use crate::second::places::Places;

/// How many nodes away a pit looks for a way out, along each axis.
const BREACH: usize = 8;
/// How many nodes upstream the rain is summed.
const UPSTREAM: usize = 8;
/// The rims of the square in which levels, outlets and flows cannot be trusted. A node's level depends on the pits
/// within [`BREACH`], and on all that those can see. Its main inflow depends on the flows of its neighbours.
const LEVEL_RIM: usize = 2 * BREACH + 1;
const OUTLET_RIM: usize = LEVEL_RIM + 1;
const RIM: usize = OUTLET_RIM + UPSTREAM + 1;
/// The side of the middle, and how far into it the node lies that was asked for. Searches run from the top left.
const MIDDLE: usize = 22;
const LEAD: usize = 6;
const SIDE: usize = MIDDLE + 2 * RIM;
const NODES: usize = SIDE * SIDE;
const _: () = assert!(NODES <= crate::second::PLANE);

/// The eight steps to a neighbour. The odd ones are diagonal, and step `n + 4` is the opposite of step `n`.
const STEPS: [[isize; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
const NOWHERE: u8 = 8;

/// What a step of a breach costs on top of the tiles that it digs, so that it takes no detour over level ground.
const STEP_COST: f32 = 2.0;
/// How much steeper the slopes towards a node can seem than they are. It gathers parallel streams into rivers.
const ATTRACTION: f32 = 5.0;
/// Rain is summed in whole numbers, this many to the unit, so that the order of the sum cannot matter.
const RAIN_STEPS: f32 = 256.0;
/// The flow of the largest river, in units of the usual rain on a node.
const MAX_FLOW: f32 = 48.0;
/// Valley floors lower than this, in tiles, are at sea level.
const TIDE: f32 = 0.5;
/// The byte of a node's roll that sets its attraction.
const ATTRACTION_BYTE: usize = 2;

/// A point on the floor of a main valley.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub(super) position: [i64; 2],
    /// The elevation of its water.
    pub(super) level: f32,
    /// The water that leaves it. It never falls downstream.
    pub(super) flow: f32,
    /// The steps to the node that it drains to, and to the one that brings it the most water.
    pub(super) outlet: Option<[i8; 2]>,
    pub(super) main_inflow: Option<[i8; 2]>,
    pub(super) is_sea: bool,
    /// Whether the land around it is all higher.
    pub(super) is_pit: bool,
}

/// The memory in which a square is drained. Each plane has a value for each node.
pub(super) struct Basins {
    points: Box<[[f64; 2]]>,
    attraction: Box<[f32]>,
    /// A bit for each of [`STEPS`] that is an edge of the mesh.
    edges: Box<[u8]>,
    /// The valley floor before and after breaching.
    floor: Box<[f32]>,
    level: Box<[f32]>,
    outlet: Box<[u8]>,
    /// The sum of the rain upstream, and the most nodes that any of it has passed.
    rain: Box<[u32]>,
    length: Box<[u8]>,
    /// A pit's search: the cost of the best way to a node, the step back along it, and the nodes at its edge.
    cost: Box<[f32]>,
    back: Box<[u8]>,
    frontier: Vec<usize>,
}

fn step(node: usize, direction: u8) -> usize {
    let [x, y] = STEPS[usize::from(direction)];
    node.wrapping_add_signed(y * SIDE as isize + x)
}

fn opposite(direction: u8) -> u8 {
    (direction + 4) % 8
}

/// The nodes that are at least `rim` from the edge of the square.
fn inside(rim: usize) -> impl Iterator<Item = usize> {
    (rim..SIDE - rim).flat_map(move |y| y * SIDE + rim..(y + 1) * SIDE - rim)
}

impl Basins {
    pub(super) fn new() -> Self {
        let numbers = || vec![0.0; NODES].into();
        let bytes = || vec![0; NODES].into();
        Self {
            points: vec![[0.0; 2]; NODES].into(),
            attraction: numbers(),
            edges: bytes(),
            floor: numbers(),
            level: numbers(),
            outlet: bytes(),
            rain: vec![0; NODES].into(),
            length: bytes(),
            cost: numbers(),
            back: bytes(),
            frontier: Vec::with_capacity((2 * BREACH + 1).pow(2)),
        }
    }

    /// Makes the nodes around `cell`, and puts them in `nodes`.
    #[inline(never)]
    pub(super) fn drain(&mut self, drainage: &Drainage, cell: [i64; 2], land: &mut Land, nodes: &mut Memo<Node, 64>) {
        // 1. Place the nodes, and sample the land there.
        let cell_of = |node: usize| {
            let index = [node % SIDE, node / SIDE];
            per_axis(|axis| cell[axis] + index[axis] as i64 - (RIM + LEAD) as i64)
        };
        for node in 0..NODES {
            let roll: Roll = drainage.roll(0, cell_of(node));
            self.points[node] = drainage.head(0, cell_of(node), roll).map(|at| at as f64);
            let share = roll.share(ATTRACTION_BYTE);
            self.attraction[node] = 1.0 + ATTRACTION * share * share * share;
        }
        drainage.continents.fill(&Places { points: &self.points, window: None }, land);
        for node in 0..NODES {
            let is_sea = land.base[node] <= 0.0;
            self.floor[node] = if is_sea { 0.0 } else { land.valley_floor(node, drainage.spacing as f32) };
        }
        self.triangulate();

        // 2. Give the pits a way out, and every node its way down.
        self.level.copy_from_slice(&self.floor);
        for node in inside(BREACH + 1) {
            if self.is_pit(node) {
                self.breach(node);
            }
        }
        inside(OUTLET_RIM).for_each(|node| self.outlet[node] = self.steepest(node));

        // 3. Send the rain down.
        self.sum_rain(land);
        let as_step = |direction: u8| STEPS.get(usize::from(direction)).map(|step| step.map(|by| by as i8));
        for node in inside(RIM) {
            let inflows = self.directions(node).filter(|&way| self.outlet[step(node, way)] == opposite(way));
            let main_inflow = inflows.max_by_key(|&way| self.flow(step(node, way)).to_bits());
            let made = Node {
                position: self.points[node].map(|at| at as i64),
                level: max(self.level[node] - TIDE, 0.0),
                flow: self.flow(node) * drainage.rivers,
                outlet: as_step(self.outlet[node]),
                main_inflow: main_inflow.and_then(as_step),
                is_sea: self.floor[node] == 0.0,
                is_pit: self.is_pit(node),
            };
            nodes.set(cell_of(node), made);
        }
    }

    fn squared_distance(&self, from: usize, to: usize) -> f32 {
        let [x, y] = per_axis(|axis| (self.points[to][axis] - self.points[from][axis]) as f32);
        x * x + y * y
    }

    /// Joins each node to its four neighbours, and cuts each square of four along its shorter diagonal.
    fn triangulate(&mut self) {
        self.edges.fill(0b0101_0101);
        for node in (0..NODES - SIDE).filter(|node| node % SIDE < SIDE - 1) {
            let falls = self.squared_distance(node, node + SIDE + 1) < self.squared_distance(node + 1, node + SIDE);
            let (from, direction) = if falls { (node, 1) } else { (node + 1, 3) };
            self.edges[from] |= 1 << direction;
            self.edges[step(from, direction)] |= 1 << opposite(direction);
        }
    }

    fn directions(&self, node: usize) -> impl Iterator<Item = u8> + use<> {
        let edges = self.edges[node];
        (0..8).filter(move |direction| edges & (1 << direction) != 0)
    }

    fn is_pit(&self, node: usize) -> bool {
        self.floor[node] > 0.0 && self.directions(node).all(|way| self.floor[step(node, way)] >= self.floor[node])
    }

    /// Finds the way from a pit to lower ground that digs least, by Dijkstra's method, and digs it.
    fn breach(&mut self, pit: usize) {
        let is_in_reach =
            |node: usize| (node % SIDE).abs_diff(pit % SIDE) <= BREACH && (node / SIDE).abs_diff(pit / SIDE) <= BREACH;
        for row in 0..=2 * BREACH {
            self.cost[pit + row * SIDE - BREACH * SIDE - BREACH..][..=2 * BREACH].fill(f32::MAX);
        }
        self.cost[pit] = 0.0;
        self.frontier.clear();
        self.frontier.push(pit);
        // Costs are positive, so their bits are in the same order as they are.
        while let Some(best) = (0..self.frontier.len()).min_by_key(|&n| self.cost[self.frontier[n]].to_bits()) {
            let node = self.frontier.swap_remove(best);
            if self.floor[node] < self.floor[pit] {
                return self.dig(pit, node);
            }
            for direction in self.directions(node) {
                let next = step(node, direction);
                // A node costs the same from every side, so the first way to it is the best.
                if is_in_reach(next) && self.cost[next] == f32::MAX {
                    self.cost[next] = self.cost[node] + STEP_COST + max(self.floor[next] - self.floor[pit], 0.0);
                    self.back[next] = opposite(direction);
                    self.frontier.push(next);
                }
            }
        }
    }

    /// Lowers the way from `pit` to `exit` to an even slope. Where ways cross the lower wins, and both still lead down.
    fn dig(&mut self, pit: usize, exit: usize) {
        let back = &self.back;
        let way = || core::iter::successors(Some(exit), |&node| (node != pit).then(|| step(node, back[node])));
        let steps = way().count() - 1;
        for (n, node) in way().enumerate().take(steps) {
            self.level[node] = min(self.level[node], lerp(self.floor[exit], self.floor[pit], n as f32 / steps as f32));
        }
    }

    /// The way to the neighbour that seems steepest downhill.
    fn steepest(&self, node: usize) -> u8 {
        let mut best = (0.0, NOWHERE);
        for direction in self.directions(node) {
            let next = step(node, direction);
            let fall = self.level[node] - self.level[next];
            // A river beside the sea enters it, and does not follow the coast.
            let attraction = if self.floor[next] == 0.0 { 4.0 * ATTRACTION } else { self.attraction[next] };
            let slope = fall * attraction / libm::sqrtf(self.squared_distance(node, next));
            if slope > best.0 {
                best = (slope, direction);
            }
        }
        best.1
    }

    /// Carries each node's rain [`UPSTREAM`] nodes down.
    fn sum_rain(&mut self, land: &Land) {
        self.rain.fill(0);
        self.length.fill(0);
        let trusted = OUTLET_RIM..SIDE - OUTLET_RIM;
        for source in inside(OUTLET_RIM) {
            let rain = clamp(0.85 + 1.3 * land.rain[source] + 0.4 * land.uplift[source], 0.0, 1.8);
            // Rain sinks into a volcano's ash.
            let rain = (rain * max(1.0 - 4.0 * land.volcano[source], 0.0) * RAIN_STEPS) as u32;
            let mut node = source;
            for length in 0..=UPSTREAM as u8 {
                self.rain[node] += rain;
                self.length[node] = self.length[node].max(length);
                if self.outlet[node] == NOWHERE {
                    break;
                }
                node = step(node, self.outlet[node]);
                if !(trusted.contains(&(node % SIDE)) && trusted.contains(&(node / SIDE))) {
                    break;
                }
            }
        }
    }

    /// A river that is too long for all its rain to be counted has the greatest flow, so none shrinks downstream.
    fn flow(&self, node: usize) -> f32 {
        let length = f32::from(self.length[node]) / UPSTREAM as f32;
        let least = MAX_FLOW * (length * length) * (length * length);
        clamp(self.rain[node] as f32 / RAIN_STEPS, least, MAX_FLOW)
    }
}
