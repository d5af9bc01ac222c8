//! The walks that queries take through the tree: depth first, and either nearest child first or in any order.

use fearless_simd::{Simd, f32x8, mask32x8, prelude::*, u32x8};

use super::Bvh;
use super::lanes::bits;
use super::layout::{MAX_DEPTH, Node, WIDTH};
use crate::prefetch::CAN_PREFETCH;

/// A search for whatever has the least key, such as a distance or a time. Keys are never negative.
pub(super) trait Search<S: Simd, Leaves = Bvh> {
    /// A lower bound on the keys within each child, and which children are worth a visit.
    fn test_children(&self, node: &Node) -> (f32x8<S>, mask32x8<S>);

    /// Looks at a leaf. Returns whether the search is over.
    fn visit_leaf(&mut self, leaves: &Leaves, leaf: usize) -> bool;

    /// The greatest key that is still of interest.
    fn limit(&self) -> f32;

    /// Hears which children of a node are queued, one bit for each, so that it can fetch them all at once.
    #[inline(always)]
    fn expect(&self, _leaves: &Leaves, _node: &Node, _lanes: u32) {}
}

/// Removes the lowest set bit and returns its place.
#[inline(always)]
pub(super) fn take_lane(lanes: &mut u32) -> usize {
    let lane = lanes.trailing_zeros() as usize % WIDTH;
    *lanes &= *lanes - 1;
    lane
}

/// A priority queue of up to eight lanes.
///
/// An entry is the bits of its key, with the lane's number in the last three. Floats that are not negative sort as
/// their bits do, so one minimum finds both the least key and its lane: no sorting, and no branch on how many there
/// are.
#[derive(Clone, Copy)]
pub(super) struct Queue<S: Simd>(u32x8<S>);

impl<S: Simd> Queue<S> {
    /// The bits of an entry that hold its lane, and those that hold its key. The sign is dropped, as a key may be -0.
    const LANE: u32 = WIDTH as u32 - 1;
    const KEY: u32 = i32::MAX as u32 - Self::LANE;

    #[inline(always)]
    fn empty(simd: S) -> Self {
        Self(u32x8::splat(simd, u32::MAX))
    }

    #[inline(always)]
    pub(super) fn new(keys: f32x8<S>, waiting: mask32x8<S>) -> Self {
        let numbers = u32x8::from_fn(keys.simd, |lane| lane as u32);
        let entries = (keys.to_bits() & Self::KEY) | numbers;
        Self(waiting.select(entries, Self::empty(keys.simd).0))
    }

    #[inline(always)]
    fn has_any(&self) -> bool {
        self.0.simd_eq(u32::MAX).any_false()
    }

    /// Removes the lane with the least key, unless that is beyond `limit`.
    #[inline(always)]
    pub(super) fn take_within(&mut self, limit: f32) -> Option<usize> {
        let least = self.0.reduce_min();
        // Setting the limit's lane bits rounds it up. An empty queue is above every limit.
        if least > (limit.abs().to_bits() | Self::LANE) {
            return None;
        }
        self.0 = self.0.simd_eq(least).select(Self::empty(self.0.simd).0, self.0);
        Some((least & Self::LANE) as usize)
    }
}

/// Visits the nearest child first, so that the limit shrinks early and rules the others out.
#[inline(always)]
pub(super) fn nearest_first<S: Simd, L>(simd: S, nodes: &[Node], leaves: &L, search: &mut impl Search<S, L>) {
    let mut node = &nodes[0];
    // The stack: each node on the way down that has children still waiting.
    let mut queues = [Queue::empty(simd); MAX_DEPTH as usize];
    let mut parents = [node; MAX_DEPTH as usize];
    let mut height = 0;
    loop {
        // 1. Queue the children of the node that was just entered.
        let (keys, worthwhile) = search.test_children(node);
        if CAN_PREFETCH {
            search.expect(leaves, node, bits(worthwhile));
        }
        let mut queue = Queue::new(keys, worthwhile);
        loop {
            // 2. Take the nearest that is still of interest.
            if let Some(lane) = queue.take_within(search.limit()) {
                let child = node.children[lane];
                // The rest are always written and only sometimes kept, which needs no branch.
                queues[height] = queue;
                parents[height] = node;
                height += usize::from(queue.has_any());
                if !child.is_leaf() {
                    node = &nodes[child.index()];
                    break;
                }
                if search.visit_leaf(leaves, child.index()) {
                    return;
                }
            }

            // 3. Go on with the latest node that has children waiting.
            let Some(below) = height.checked_sub(1) else { return };
            height = below;
            queue = queues[below];
            node = parents[below];
        }
    }
}

impl Bvh {
    #[inline(always)]
    pub(super) fn search<S: Simd>(&self, simd: S, search: &mut impl Search<S>) {
        nearest_first(simd, &self.nodes, self, search);
    }

    /// For a search that ends at its first find.
    #[inline(always)]
    pub(super) fn search_in_any_order<S: Simd>(&self, search: &mut impl Search<S>) {
        let mut node = &self.nodes[0];
        // The stack: each node on the way down, with one bit for each of its children that is still waiting.
        let mut stack = [(0, node); MAX_DEPTH as usize];
        let mut height = 0_usize;
        loop {
            let mut lanes = bits(search.test_children(node).1);
            loop {
                if lanes == 0 {
                    let Some(below) = height.checked_sub(1) else { return };
                    height = below;
                    (lanes, node) = stack[below];
                }
                let child = node.children[take_lane(&mut lanes)];
                if !child.is_leaf() {
                    // Always written and only sometimes kept, as above.
                    stack[height] = (lanes, node);
                    height += usize::from(lanes != 0);
                    node = &self.nodes[child.index()];
                    break;
                }
                if search.visit_leaf(self, child.index()) {
                    return;
                }
            }
        }
    }
}
