//! The one walk that every query takes: depth first, nearest child first.

use fearless_simd::{Simd, f32x8, prelude::*};

use super::Bvh;
use super::layout::{Child, MAX_DEPTH, Node, WIDTH};

const STACK: usize = 128;
const _: () = assert!(MAX_DEPTH as usize * (WIDTH - 1) < STACK);

/// A search for whatever has the least key, such as a distance or a time. Keys are never negative.
pub(super) trait Search<S: Simd> {
    /// Whether near children are worth visiting first.
    const ORDERED: bool = true;

    /// A lower bound on the keys within each child, and a bit for each child that is worth a visit.
    fn test_children(&self, node: &Node) -> (f32x8<S>, u32);

    /// Looks at a leaf. Returns whether the search is over.
    fn visit_leaf(&mut self, bvh: &Bvh, leaf: usize) -> bool;

    /// The greatest key that is still of interest.
    fn limit(&self) -> f32;
}

/// Removes the lowest set bit and returns its place.
#[inline(always)]
pub(super) fn take_lane(lanes: &mut u32) -> usize {
    let lane = lanes.trailing_zeros() as usize % WIDTH;
    *lanes &= *lanes - 1;
    lane
}

impl Bvh {
    #[inline(always)]
    pub(super) fn search<S: Simd, Q: Search<S>>(&self, search: &mut Q) {
        // An entry is a key's bits above a child, so entries sort as integers.
        let mut stack = [0u64; STACK];
        let mut height = 0;
        let mut current = Child::ROOT;
        loop {
            if current.is_leaf() {
                if search.visit_leaf(self, current.index()) {
                    return;
                }
            } else {
                let node = &self.nodes[current.index()];
                let (keys, mut lanes) = search.test_children(node);
                if lanes != 0 {
                    let first = take_lane(&mut lanes);
                    current = node.children[first];
                    if lanes == 0 {
                        continue;
                    }
                    let keys = keys.abs().to_array();
                    let entry = |lane: usize| u64::from(keys[lane].to_bits()) << 32 | u64::from(node.children[lane].0);
                    let (mut nearest, floor) = (entry(first), height);
                    while lanes != 0 {
                        let mut other = entry(take_lane(&mut lanes));
                        if Q::ORDERED {
                            (nearest, other) = (nearest.min(other), nearest.max(other));
                            for place in floor..height {
                                let held = &mut stack[place % STACK];
                                (other, *held) = (other.min(*held), other.max(*held));
                            }
                        }
                        stack[height % STACK] = other;
                        height += 1;
                    }
                    current = Child(nearest as u32);
                    continue;
                }
            }
            loop {
                if height == 0 {
                    return;
                }
                height -= 1;
                let entry = stack[height % STACK];
                if f32::from_bits((entry >> 32) as u32) <= search.limit() {
                    current = Child(entry as u32);
                    break;
                }
            }
        }
    }
}
