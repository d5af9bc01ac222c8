//! Level 0 of the network: the main rivers and the lakes.
//!
//! A node is made in three passes. Each reads only the pass before it, so no node ever waits for itself.
//!
//! 1. [`Network::undrained`] samples the continents at the node.
//! 2. [`Network::outlet`] compares it with its six neighbours.
//! 3. [`Network::trunk`] follows outlets upstream to sum the rain, and makes a lake of a pit.

use super::lattice::{Direction, Index, UNIT, max_jitter, neighbor, regular_position};
use super::{Network, Node, Roll};
use crate::landscape::continents::Continents;
use crate::math::{lerp, per_axis};

/// The bytes of a node's [`Roll`].
const JITTER_BYTES: [u32; 2] = [0, 1];
const ATTRACTION_BYTE: u32 = 2;

/// The share of [`max_jitter`] that is used.
const JITTER: f32 = 0.6;
/// How much steeper or gentler the slopes towards a node can seem than they are, as a share.
const ATTRACTION: f32 = 0.7;
/// The most nodes that count towards a river's flow, which bounds the search upstream.
const MAX_CATCHMENT: usize = 128;
/// Rain is summed in whole numbers, this many to the unit, so that the order of the sum cannot matter.
const RAIN_STEPS: f32 = 256.0;

/// How far a lake fills its pit, from the bottom to the lowest neighbour. Below 1, it never spills.
const LAKE_FILL: f32 = 0.5;
/// A lake's bed is lowered by this many tiles, and by so many more for the root of its catchment's nodes.
const LAKE_DEPTH: f32 = 8.0;
const LAKE_DEPTH_BY_CATCHMENT: f32 = 6.0;
/// That depth is scaled by this in flat land, and by so much more for each unit of steepness.
const LAKE_SCALE: f32 = 0.25;
const LAKE_SCALE_BY_STEEPNESS: f32 = 2.0;

/// The land that drains through a node, itself included, up to [`MAX_CATCHMENT`] nodes.
struct Catchment {
    nodes: usize,
    rain: f32,
}

impl Network<'_> {
    /// A node with its position, elevation, steepness and rain, and nothing else yet.
    fn undrained(&mut self, index: Index) -> Node {
        if let Some(node) = self.cache.undrained.get(index) {
            return node;
        }
        let roll = Roll(self.dice.roll(index));
        let regular = regular_position(index);
        let jitter = |axis: usize| (roll.signed(JITTER_BYTES[axis]) * JITTER * max_jitter(0) as f32) as i64;
        let position = per_axis(|axis| regular[axis] + jitter(axis));
        let land = self.continents.at(per_axis(|axis| (position[axis] / UNIT) as f64));
        let node =
            Node { position, elevation: land.elevation, steepness: land.steepness, rain: land.rain, ..Node::default() };
        self.cache.undrained.set(index, node)
    }

    /// The way to the neighbour that seems steepest downhill, or `None` in a pit.
    fn outlet(&mut self, index: Index) -> Option<Direction> {
        if let Some(outlet) = self.cache.outlets.get(index) {
            return outlet;
        }
        let node = self.undrained(index);
        let mut outlet = None;
        let mut steepest = 0.0;
        for direction in Direction::ALL {
            let target = neighbor(index, direction);
            // The roll is the target's, so it attracts all its neighbours alike. That gathers parallel streams into
            // rivers. The factor is positive, so uphill stays uphill.
            let attraction = 1.0 + ATTRACTION * Roll(self.dice.roll(target)).signed(ATTRACTION_BYTE);
            let slope = node.slope_to(&self.undrained(target)) * attraction;
            if slope > steepest {
                steepest = slope;
                outlet = Some(direction);
            }
        }
        self.cache.outlets.set(index, outlet)
    }

    /// A finished node of level 0.
    pub(super) fn trunk(&mut self, index: Index) -> Node {
        let mut node = Node { outlet: self.outlet(index), ..self.undrained(index) };
        if node.elevation <= 0.0 {
            // Rivers end in the sea, so nothing flows here.
            return node;
        }

        // A search that was cut short has found at least `max_rain`. With that as the cap, a river's flow cannot come
        // out less than that of one which joins it, whichever nodes the two searches left out.
        let catchment = self.catchment(index);
        let max_rain = MAX_CATCHMENT as f32 * Continents::LEAST_RAIN;
        node.flow = self.continents.rivers * max_rain.min(catchment.rain);
        node.is_source = catchment.nodes == 1;

        if node.outlet.is_none() {
            self.flood_pit(&mut node, index, &catchment);
        }
        node
    }

    /// Searches upstream, breadth first. A node has one outlet, so none is found twice.
    fn catchment(&mut self, index: Index) -> Catchment {
        // Nothing is taken off the queue, so `found` is also the size of the catchment so far.
        let mut queue = [index; MAX_CATCHMENT];
        let mut found = 1;
        let mut visited = 0;
        let mut rain_steps = 0;
        while visited < found {
            let here = queue[visited];
            visited += 1;
            rain_steps += (self.undrained(here).rain * RAIN_STEPS) as u32;
            for direction in Direction::ALL {
                let beside = neighbor(here, direction);
                // A neighbour is upstream if its outlet points back here.
                if found < MAX_CATCHMENT && self.outlet(beside) == Some(direction.opposite()) {
                    queue[found] = beside;
                    found += 1;
                }
            }
        }
        Catchment { nodes: found, rain: rain_steps as f32 / RAIN_STEPS }
    }

    /// Makes a lake of a node that has no lower neighbour.
    fn flood_pit(&mut self, pit: &mut Node, index: Index, catchment: &Catchment) {
        let ring = Direction::ALL.into_iter().map(|direction| self.undrained(neighbor(index, direction)).elevation);
        let lowest_neighbor = ring.fold(f32::MAX, f32::min);
        pit.lake_level = lerp(pit.elevation, lowest_neighbor, LAKE_FILL);

        // Lowering the bed puts more of the channels that lead here under water, so a large river gets a large lake.
        let depth = LAKE_DEPTH + LAKE_DEPTH_BY_CATCHMENT * libm::sqrtf(catchment.nodes as f32);
        pit.elevation -= depth * (LAKE_SCALE + LAKE_SCALE_BY_STEEPNESS * pit.steepness);
    }
}
