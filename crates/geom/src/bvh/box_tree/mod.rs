//! A tree of boxes that come, move and go: the R*-tree of Beckmann, Kriegel, Schneider and Seeger, costed by area.
//!
//! Like a B-tree it grows at the root and keeps every node partly full. So its depth and its number of nodes are
//! bounded in whatever order boxes arrive, and it never needs rebuilding.

mod choose;
mod search;

use alloc::vec::Vec;

use super::layout::{Child, Node, WIDTH};
use super::nearby::margin;
use crate::block::Block;
use crate::shape::Aabb;
use crate::vector::Vec3;

/// The fewest children of any node but the root. 2^24 boxes then need at most 15 levels.
const LEAST_CHILDREN: usize = 3;
/// How many children of a full node look for a better place before the node is split.
const EVICTED: usize = 3;
/// A box looks for a better place once it has drifted by this share of the size of its node.
const MAX_DRIFT: f32 = 0.25;
const ROOT: usize = 0;

/// A child of a node: one of the boxes, or a node below.
#[derive(Clone, Copy)]
struct Entry {
    bounds: Aabb,
    child: Child,
}

/// Where an entry is.
#[derive(Clone, Copy, Default)]
struct Place {
    node: u32,
    slot: u8,
}

/// What changing the tree needs of a node, and searching it does not.
#[derive(Clone, Copy, Default)]
struct Link {
    place: Place,
    /// The children fill the first slots.
    count: u8,
    /// 0 if the children are boxes.
    level: u8,
}

#[derive(Clone, Copy)]
struct Item {
    place: Place,
    /// The box as it was when its place was chosen.
    settled: Aabb,
}

/// Boxes are known by small numbers of the caller's. Only [`grow`](Self::grow) allocates.
#[derive(Clone)]
pub(crate) struct BoxTree {
    nodes: Vec<Node>,
    links: Vec<Link>,
    /// A stack of the nodes that are not in use. It has room for all, so that a clone does too.
    spare: Vec<u32>,
    spare_count: usize,
    items: Vec<Item>,
}

impl BoxTree {
    pub(crate) fn new() -> Self {
        let nodes = alloc::vec![Node::EMPTY];
        Self { nodes, links: alloc::vec![Link::default()], spare: Vec::new(), spare_count: 0, items: Vec::new() }
    }

    /// Makes room for the numbers below `capacity`, which is no less than before.
    pub(crate) fn grow(&mut self, capacity: usize) {
        self.items.resize(capacity, Item { place: Place::default(), settled: Aabb::EMPTY });
        // A third as many nodes as boxes, a ninth as many above those and so on come to under half. The root is extra.
        let node_count = capacity / (LEAST_CHILDREN - 1) + 1;
        let added = self.nodes.len()..node_count;
        self.nodes.resize(node_count, Node::EMPTY);
        self.links.resize(node_count, Link::default());
        self.spare.resize(node_count, 0);
        added.rev().for_each(|node| self.free(node));
    }

    pub(crate) fn insert(&mut self, number: usize, block: &Block) {
        self.settle(number, padded_bounds(block));
    }

    pub(crate) fn remove(&mut self, number: usize) {
        self.take(self.items[number].place);
    }

    pub(crate) fn update(&mut self, number: usize, block: &Block) {
        let bounds = padded_bounds(block);
        let Item { place, settled } = self.items[number];
        let node = place.node as usize;
        if node != ROOT && choose::drift(&settled, &bounds) > MAX_DRIFT * choose::size(&self.stored_bounds(node)) {
            self.take(place);
            self.settle(number, bounds);
        } else {
            self.nodes[node].set_bounds(place.slot.into(), &bounds);
            self.refit(node);
        }
    }

    fn settle(&mut self, number: usize, bounds: Aabb) {
        self.items[number].settled = bounds;
        self.find_place(Entry { bounds, child: Child::leaf(number) }, 0, &mut 0);
    }

    /// Adds an entry to the best node of a level. `evicted` has a bit for each level that has already evicted.
    fn find_place(&mut self, entry: Entry, level: u8, evicted: &mut u32) {
        let mut node = ROOT;
        while self.links[node].level > level {
            let slot = choose::cheapest_child(&self.nodes[node], self.links[node].count.into(), &entry.bounds);
            node = self.nodes[node].children[slot].index();
        }
        self.add(node, entry, evicted);
    }

    fn add(&mut self, node: usize, entry: Entry, evicted: &mut u32) {
        // 1. Most often there is room.
        let Link { place, count, level } = self.links[node];
        if usize::from(count) < WIDTH {
            self.put(node, count.into(), &entry);
            self.links[node].count += 1;
            return self.refit(node);
        }
        let mut entries = [entry; WIDTH + 1];
        for (slot, entry) in entries[..WIDTH].iter_mut().enumerate() {
            *entry = self.entry(node, slot);
        }

        // 2. Once for each level, the outermost children try other nodes. That undoes choices that were made when the
        //    tree knew less.
        if node != ROOT && (*evicted & (1 << level)) == 0 {
            *evicted |= 1 << level;
            choose::outermost_last(&mut entries);
            let (kept, outermost) = entries.split_at(entries.len() - EVICTED);
            self.fill(node, level, kept);
            self.refit(node);
            return outermost.iter().for_each(|&entry| self.find_place(entry, level, evicted));
        }

        // 3. Otherwise the node is split. The root stays where it is, and gains a level.
        let cut = choose::split(&mut entries);
        let second = self.new_node(level, &entries[cut..]);
        if node == ROOT {
            let first = self.new_node(level, &entries[..cut]);
            self.fill(ROOT, level + 1, &[first, second]);
        } else {
            let first = self.fill(node, level, &entries[..cut]);
            self.put(place.node as usize, place.slot.into(), &first);
            self.add(place.node as usize, second, evicted);
        }
    }

    /// Removes an entry.
    fn take(&mut self, place: Place) {
        // 1. The last child fills the gap.
        let node = place.node as usize;
        self.links[node].count -= 1;
        let Link { count, level, .. } = self.links[node];
        let count = usize::from(count);
        self.put(node, place.slot.into(), &self.entry(node, count));
        self.nodes[node].set_bounds(count, &Node::EMPTY.child_bounds(0));
        self.nodes[node].children[count] = Child::NONE;

        if node == ROOT && count == 1 && level > 0 {
            // 2. A root with one node below it loses a level.
            let only = self.nodes[ROOT].children[0].index();
            let entries: [Entry; WIDTH] = core::array::from_fn(|slot| self.entry(only, slot));
            self.fill(ROOT, level - 1, &entries[..usize::from(self.links[only].count)]);
            self.free(only);
        } else if node != ROOT && count < LEAST_CHILDREN {
            // 3. A node that is too empty goes, and its children find other places.
            let orphans: [Entry; LEAST_CHILDREN - 1] = core::array::from_fn(|slot| self.entry(node, slot));
            self.free(node);
            self.take(self.links[node].place);
            // With every bit set, nothing more is evicted.
            let mut evicted = u32::MAX;
            orphans.into_iter().for_each(|orphan| self.find_place(orphan, level, &mut evicted));
        } else {
            self.refit(node);
        }
    }

    /// Brings the boxes above a node up to date, as far as they change.
    fn refit(&mut self, mut node: usize) {
        while node != ROOT {
            let bounds = self.nodes[node].bounds();
            if bounds == self.stored_bounds(node) {
                return;
            }
            let place = self.links[node].place;
            node = place.node as usize;
            self.nodes[node].set_bounds(place.slot.into(), &bounds);
        }
    }

    /// The box that a node's parent has for it.
    fn stored_bounds(&self, node: usize) -> Aabb {
        let place = self.links[node].place;
        self.nodes[place.node as usize].child_bounds(place.slot.into())
    }

    fn entry(&self, node: usize, slot: usize) -> Entry {
        Entry { bounds: self.nodes[node].child_bounds(slot), child: self.nodes[node].children[slot] }
    }

    /// Writes an entry, and tells its child where it is.
    fn put(&mut self, node: usize, slot: usize, entry: &Entry) {
        self.nodes[node].set_bounds(slot, &entry.bounds);
        self.nodes[node].children[slot] = entry.child;
        let place = Place { node: node as u32, slot: slot as u8 };
        if entry.child.is_leaf() {
            self.items[entry.child.index()].place = place;
        } else {
            self.links[entry.child.index()].place = place;
        }
    }

    /// Replaces a node's children, and returns the entry that its parent should have.
    fn fill(&mut self, node: usize, level: u8, entries: &[Entry]) -> Entry {
        self.nodes[node] = Node::EMPTY;
        self.links[node].count = entries.len() as u8;
        self.links[node].level = level;
        entries.iter().enumerate().for_each(|(slot, entry)| self.put(node, slot, entry));
        Entry { bounds: self.nodes[node].bounds(), child: Child::node(node) }
    }

    fn new_node(&mut self, level: u8, entries: &[Entry]) -> Entry {
        self.spare_count -= 1;
        self.fill(self.spare[self.spare_count] as usize, level, entries)
    }

    fn free(&mut self, node: usize) {
        self.spare[self.spare_count] = node as u32;
        self.spare_count += 1;
    }
}

/// Bounds that hold the block whatever `f32` does to them. A search need then allow only for its own coordinates.
#[inline]
fn padded_bounds(block: &Block) -> Aabb {
    let extent = block.extent() + Vec3([margin(block.magnitude()); 3]);
    Aabb { min: (block.center - extent).narrow(), max: (block.center + extent).narrow() }
}
