//! Cuts an octree one whole level at a time, so that it can stop at the last level that fits its budget.

use alloc::vec::Vec;

use super::OctreeOptions;
use super::cell::Cell;
use crate::shape::{Aabb, Triangle};
use crate::vector::Vec3;

pub(super) const MAX_LEVEL: u32 = 32;
/// Queries copy this many entries at a time, whatever the length of the leaf.
pub(super) const COPY: usize = 8;
/// What three.js takes off the root's minimum.
const ROOT_PADDING: f64 = 0.01;
/// A cell's margin, as a share of the largest coordinate.
const CELL_MARGIN: f64 = 1e-13;
/// The default of [`OctreeOptions::max_entries`], and the most that it can be.
const BASE_ENTRIES: u64 = 1 << 18;
const ENTRIES_PER_TRIANGLE: u64 = 128;
const MAX_ENTRIES: u64 = 1 << 28;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// A branch's first child, the others following it; or a leaf's first entry.
    pub(super) first: u32,
    /// A leaf's number of entries. For a branch, [`Node::BRANCH`] and the mask of its children.
    pub(super) contents: u32,
}

impl Node {
    pub(super) const BRANCH: u32 = 1 << 31;
}

#[derive(Clone, Default)]
pub(super) struct Tree {
    pub(super) root: Cell,
    /// Empty, or the root first.
    pub(super) nodes: Vec<Node>,
    /// The leaves' triangles. Each leaf's run is in rising or in falling order. [`COPY`] spare ones follow.
    pub(super) entries: Vec<u32>,
    pub(super) bounds: Option<Aabb>,
    pub(super) is_truncated: bool,
}

/// The boxes of one depth that are yet to be cut.
#[derive(Default)]
struct Frontier {
    /// The node, its box, and how many of `entries` are its own.
    boxes: Vec<(usize, Cell, usize)>,
    entries: Vec<u32>,
}

impl Frontier {
    fn iter(&self) -> impl Iterator<Item = (usize, &Cell, &[u32])> {
        self.boxes.iter().scan(0, |end, (node, cell, len)| {
            *end += len;
            Some((*node, cell, &self.entries[*end - len..*end]))
        })
    }
}

impl Tree {
    pub(super) fn new(triangles: &[Triangle], options: &OctreeOptions) -> Self {
        // 1. Make the root's box.
        let corners = || triangles.iter().flat_map(Triangle::widen);
        let (Some(min), Some(max)) = (corners().reduce(Vec3::min), corners().reduce(Vec3::max)) else {
            return Self::default();
        };
        let min = min - Vec3([ROOT_PADDING; 3]);
        let margin = CELL_MARGIN * min.magnitude().max(max.magnitude());
        let mut tree = Self {
            root: Cell { center: (min + max) * 0.5, half: (max - min) * 0.5, margin },
            nodes: Vec::from([Node::default()]),
            bounds: Some(Aabb { min: min.narrow(), max: max.narrow() }),
            ..Self::default()
        };

        // 2. Cut level by level. Each is first only counted, so that one which would not fit leaves the tree whole.
        let default_budget = BASE_ENTRIES + ENTRIES_PER_TRIANGLE * triangles.len() as u64;
        let budget = options.max_entries.map_or(default_budget, u64::from).min(MAX_ENTRIES) as usize;
        let mut level = Frontier {
            boxes: Vec::from([(0, tree.root, triangles.len())]),
            entries: (0..triangles.len() as u32).collect(),
        };
        let mut next = Frontier::default();
        let mut masks = Vec::new();
        for depth in 0..=options.max_level.min(MAX_LEVEL) {
            // The root is always cut.
            let room = if depth == 0 { usize::MAX } else { budget.saturating_sub(tree.entries.len()) };
            tree.is_truncated = !classify(&level, triangles, room, &mut masks);
            if tree.is_truncated {
                break;
            }
            tree.cut(&level, &masks, options.triangles_per_leaf as usize, &mut next);
            core::mem::swap(&mut level, &mut next);
        }

        // 3. What is left uncut becomes leaves.
        for (node, _, entries) in level.iter() {
            tree.nodes[node] = tree.add_leaf(entries);
        }
        tree.entries.extend([0; COPY]);
        tree.nodes.shrink_to_fit();
        tree.entries.shrink_to_fit();
        tree
    }

    fn add_leaf(&mut self, entries: &[u32]) -> Node {
        let first = self.entries.len() as u32;
        self.entries.extend_from_slice(entries);
        Node { first, contents: entries.len() as u32 }
    }

    /// Hands each box's triangles to its children, last to first as three.js does.
    fn cut(&mut self, level: &Frontier, mut masks: &[u8], triangles_per_leaf: usize, next: &mut Frontier) {
        next.boxes.clear();
        next.entries.clear();
        let mut picked = Vec::new();
        for (node, cell, entries) in level.iter() {
            let own_masks;
            (own_masks, masks) = masks.split_at(entries.len());
            let children = own_masks.iter().fold(0, |all, mask| all | mask);
            self.nodes[node] = Node { first: self.nodes.len() as u32, contents: Node::BRANCH | u32::from(children) };
            picked.resize(picked.len().max(entries.len()), 0);
            for octant in octants(children) {
                let mut len = 0;
                for (&triangle, mask) in entries.iter().zip(own_masks).rev() {
                    // Always written and only sometimes kept, which needs no branch.
                    picked[len] = triangle;
                    len += usize::from((mask >> octant) & 1);
                }
                let child = if len > triangles_per_leaf {
                    // The next level fills the node in.
                    next.boxes.push((self.nodes.len(), cell.child(octant), len));
                    next.entries.extend_from_slice(&picked[..len]);
                    Node::default()
                } else {
                    self.add_leaf(&picked[..len])
                };
                self.nodes.push(child);
            }
        }
    }
}

/// The numbers of the set bits, rising.
#[inline]
pub(super) fn octants(mut mask: u8) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let octant = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(octant)
    })
}

/// Notes the children that each entry touches. Gives up, and returns false, once they would hold more than `room`.
fn classify(level: &Frontier, triangles: &[Triangle], room: usize, masks: &mut Vec<u8>) -> bool {
    masks.clear();
    let mut total = 0;
    level.iter().all(|(_, cell, entries)| {
        masks.extend(entries.iter().map(|&triangle| {
            let mask = cell.children_on_triangle(&triangles[triangle as usize].widen());
            total += mask.count_ones() as usize;
            mask
        }));
        total <= room
    })
}
