//! The walks that queries take through the tree: depth first, and either nearest child first or in any order.

use arrayvec::ArrayVec;
use fearless_simd::{Simd, f32x8, i32x8, mask32x8, prelude::*, u32x8};
use lite_cpu::{CAN_PREFETCH, prefetch};

use super::Bvh;
use super::lanes::bits;
use super::layout::{Child, MAX_DEPTH, Node, WIDTH};

/// A search for whatever has the least key, such as a distance or a time. Keys are never negative.
pub(super) trait Search<S: Simd, Leaves = Bvh> {
    /// A lower bound on the keys within each child, and which children are worth a visit.
    fn test_children(&self, node: &Node) -> (f32x8<S>, mask32x8<S>);

    /// Looks at a leaf. Returns whether the search is over.
    fn visit_leaf(&mut self, leaves: &Leaves, leaf: usize) -> bool;

    /// The greatest key that is still of interest.
    fn limit(&self) -> f32;

    /// Hears of a child that will probably be visited, so that it can start to fetch it.
    #[inline(always)]
    fn expect(&self, _leaves: &Leaves, _child: Child) {}
}

/// Removes the lowest set bit and returns its place.
#[inline(always)]
pub(super) fn take_lane(lanes: &mut u32) -> usize {
    let lane = lanes.trailing_zeros() as usize % WIDTH;
    *lanes &= *lanes - 1;
    lane
}

/// The bits of a queue's entry that hold its lane, and those of its key. The sign is dropped, as a key may be -0.
const LANE: u32 = WIDTH as u32 - 1;
const KEY: u32 = i32::MAX as u32 - LANE;
/// Stands for no entry. It is the greatest as a `u32`, and the least as an `i32`.
const ABSENT: u32 = u32::MAX;

#[inline(always)]
fn lane_of(entry: u32) -> usize {
    (entry & LANE) as usize
}

#[inline(always)]
fn is_within(entry: u32, limit: f32) -> bool {
    // Setting the limit's lane bits rounds it up. An absent entry is above every limit.
    entry <= (limit.abs().to_bits() | LANE)
}

/// A priority queue of up to eight lanes.
///
/// An entry is the bits of its key, with the lane's number in the last three. Floats that are not negative sort as
/// their bits do, so one minimum finds both the least key and its lane.
pub(super) struct Queue<S: Simd>(u32x8<S>);

impl<S: Simd> Queue<S> {
    #[inline(always)]
    pub(super) fn new(keys: f32x8<S>, waiting: mask32x8<S>) -> Self {
        let numbers = u32x8::from_fn(keys.simd, |lane| lane as u32);
        let entries = (keys.to_bits() & KEY) | numbers;
        Self(waiting.select(entries, u32x8::splat(keys.simd, ABSENT)))
    }

    /// Removes the lane with the least key, unless that is beyond `limit`. The queue is then of no more use.
    #[inline(always)]
    pub(super) fn take_within(&mut self, limit: f32) -> Option<usize> {
        let least = self.take_least();
        is_within(least, limit).then_some(lane_of(least))
    }

    #[inline(always)]
    fn take_least(&mut self) -> u32 {
        self.take(self.0.reduce_min())
    }

    #[inline(always)]
    fn take_greatest(&mut self) -> u32 {
        self.take(self.0.bitcast::<i32x8<S>>().reduce_max().cast_unsigned())
    }

    #[inline(always)]
    fn take(&mut self, entry: u32) -> u32 {
        self.0 = self.0.simd_eq(entry).select(u32x8::splat(self.0.simd, ABSENT), self.0);
        entry
    }
}

/// A child that is put off until the nearer ones have been searched.
#[derive(Clone, Copy)]
struct Waiting {
    /// Its entry in the queue of its parent's children.
    entry: u32,
    child: Child,
}

/// The nearest is on top. Each node on the way down can leave all its children but one waiting.
///
/// A plain array would have to be cleared for each query, which is a twentieth of a ray's time.
type Stack = ArrayVec<Waiting, { MAX_DEPTH as usize * (WIDTH - 1) }>;

/// Visits the nearest child first, so that the limit shrinks early and rules the others out.
#[inline(always)]
pub(super) fn nearest_first<S: Simd, L>(nodes: &[Node], leaves: &L, search: &mut impl Search<S, L>) {
    let mut stack = Stack::new();
    let mut child = Child::node(0);
    loop {
        // 1. Go down, as far as a leaf or a node without a worthwhile child.
        loop {
            if child.is_leaf() {
                if search.visit_leaf(leaves, child.index()) {
                    return;
                }
                break;
            }
            let node = &nodes[child.index()];
            let (keys, worthwhile) = search.test_children(node);
            let lanes = bits(worthwhile);
            if lanes == 0 {
                break;
            }
            expect_children(search, leaves, node, lanes);
            // The nearest child is next. The others wait, with the furthest at the bottom.
            let mut queue = Queue::new(keys, worthwhile);
            child = node.children[lane_of(queue.take_least())];
            for _ in 1..lanes.count_ones() {
                let entry = queue.take_greatest();
                stack.push(Waiting { entry, child: node.children[lane_of(entry)] });
            }
        }

        // 2. Go on with the latest waiting child that is still of interest.
        let limit = search.limit();
        child = loop {
            let Some(waiting) = stack.pop() else { return };
            if is_within(waiting.entry, limit) {
                break waiting.child;
            }
        };
    }
}

/// Starts to fetch the first and the last of `lanes`, which are seldom more than two. A loop over them all would be
/// mispredicted, and the point is to load while the processor recovers from such mistakes.
#[inline(always)]
fn expect_children<S: Simd, L>(search: &impl Search<S, L>, leaves: &L, node: &Node, lanes: u32) {
    if CAN_PREFETCH {
        search.expect(leaves, node.children[lanes.trailing_zeros() as usize % WIDTH]);
        search.expect(leaves, node.children[lanes.ilog2() as usize % WIDTH]);
    }
}

impl Bvh {
    #[inline(always)]
    pub(super) fn search<S: Simd>(&self, search: &mut impl Search<S>) {
        nearest_first(&self.nodes, self, search);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, child: Child) {
        let leaf = self.leaves.as_ptr().wrapping_add(child.index());
        let node = self.nodes.as_ptr().wrapping_add(child.index());
        // A node is the smaller, so a leaf's worth of memory serves for either.
        prefetch(core::hint::select_unpredictable(child.is_leaf(), leaf, node.cast()));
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
            if lanes != 0 {
                expect_children(search, self, node, lanes);
            }
            loop {
                if lanes == 0 {
                    let Some(below) = height.checked_sub(1) else { return };
                    height = below;
                    (lanes, node) = stack[below];
                }
                let child = node.children[take_lane(&mut lanes)];
                if !child.is_leaf() {
                    // Always written and only sometimes kept, which needs no branch.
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
