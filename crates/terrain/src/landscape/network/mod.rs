//! The drainage network, from which the land takes its shape.
//!
//! Its [`Node`]s are the corners of a mesh of triangles. Each drains along one edge to a lower neighbour, and such an
//! edge is a *channel*. Every channel is the floor of a valley, and one with enough flow also holds a river.
//!
//! The mesh comes in levels. Level 0 follows the continents. Each finer level keeps the nodes of the one before and
//! adds the midpoint of every edge. On a channel the midpoint continues the channel; on any other edge it rises to a
//! ridge and starts a tributary. Adding levels of ever smaller tributaries is the idea of Dendry (Gaillard and others,
//! 2019).
//!
//! | file | job |
//! |---|---|
//! | [`lattice`] | how nodes are numbered, and which are neighbours |
//! | [`node`] | what is known about one node |
//! | [`trunks`] | level 0: outlets, the flow of the main rivers, and lakes |
//! | [`midpoints`] | the finer levels: bends, ridges and tributaries |
//! | [`channels`] | finding the channels in an area, for the valleys and for lists of rivers |
//!
//! # What a change must keep
//!
//! - **A node is a pure function of its level and index.** Nodes are made on demand, in any order, and the
//!   [`NodeCache`] may forget any of them. So a node may read only a bounded number of others, and never one that reads
//!   it back.
//! - **No channel climbs, and no river narrows downstream.** `tests/terrain/rivers.rs` follows rivers to check both.
//! - **A node stays within [`max_jitter`](lattice::max_jitter) of its regular position,** or [`channels`] misses it.
//! - **A seed keeps its land.** Every number here, and the order of the float operations, is part of that promise.

mod channels;
mod lattice;
mod midpoints;
mod node;
mod trunks;

use core::array::from_fn;

use self::lattice::Direction;
pub(super) use self::lattice::{FINEST, Index, UNIT};
pub(super) use self::node::Node;
use super::continents::Continents;
use crate::chance::Dice;
use crate::memo::Memo;

/// The share of its flow that a source keeps at each finer level, so that a river tapers towards its spring.
const SOURCE_TAPER: f32 = 0.35;
/// The side of the square of nodes that each table of the cache holds.
const CACHE_SIDE: usize = 32;

/// The nodes that a reader remembers. It only saves time.
pub(super) struct NodeCache {
    /// The first two passes over level 0: see [`trunks`].
    undrained: Memo<Node, CACHE_SIDE>,
    outlets: Memo<Option<Direction>, CACHE_SIDE>,
    /// Finished nodes, by level.
    levels: [Memo<Node, CACHE_SIDE>; FINEST + 1],
}

impl NodeCache {
    pub(super) fn new() -> Self {
        Self { undrained: Memo::new(), outlets: Memo::new(), levels: from_fn(|_| Memo::new()) }
    }
}

/// One landscape's network, seen through one reader's cache.
pub(super) struct Network<'a> {
    pub(super) continents: &'a Continents,
    pub(super) dice: Dice,
    pub(super) cache: &'a mut NodeCache,
}

impl Network<'_> {
    /// A finished node, from the cache if it is there.
    #[inline]
    pub(super) fn node(&mut self, level: usize, index: Index) -> Node {
        self.cache.levels[level].get(index).unwrap_or_else(|| self.make_node(level, index))
    }

    /// Not inlined, so that the many places that call [`Self::node`] hold only the lookup.
    #[inline(never)]
    fn make_node(&mut self, level: usize, index: Index) -> Node {
        let node = if level == 0 {
            self.trunk(index)
        } else if let Some(direction) = lattice::halved_edge(index) {
            self.midpoint(level, index, direction)
        } else {
            // Its outlet still holds: the same direction now leads to the midpoint of its old channel.
            let kept = self.node(level - 1, lattice::coarser(index));
            Node { flow: if kept.is_source { kept.flow * SOURCE_TAPER } else { kept.flow }, ..kept }
        };
        self.cache.levels[level].set(index, node)
    }
}

/// A node's random bits. Each random choice takes a byte of its own.
#[derive(Clone, Copy)]
struct Roll(u64);

impl Roll {
    /// One of the eight bytes, as a number between -1 and 1 that is never 0.
    #[inline]
    fn signed(self, byte: u32) -> f32 {
        (f32::from((self.0 >> (8 * byte)) as u8) - 127.5) / 128.0
    }
}
