//! Visits leaves and triangles in three.js's order, each triangle once, without the heap.

use core::mem::take;
use core::ops::Range;

use super::cell::Cell;
use super::octree_build::{COPY, Node, Tree, octants};
use super::seen::Seen;
use crate::shape::Triangle;

/// How many entries are gathered before the repeats among them are dropped.
const BATCH: usize = 512;

impl Tree {
    /// Goes depth first through the children that `meets` picks, until `visit` returns false. That gets each leaf's
    /// depth and its place in the entries.
    pub(super) fn walk(&self, meets: impl Fn(&Cell) -> u8, mut visit: impl FnMut(u32, Range<usize>) -> bool) {
        if let Some(&root) = self.nodes.first() {
            self.descend(root, &self.root, 1, &meets, &mut visit);
        }
    }

    fn descend(
        &self,
        branch: Node,
        cell: &Cell,
        depth: u32,
        meets: &impl Fn(&Cell) -> u8,
        visit: &mut impl FnMut(u32, Range<usize>) -> bool,
    ) -> bool {
        let children = branch.contents as u8;
        for octant in octants(children & meets(cell)) {
            // Only the children that exist are stored, so a child's place is the count of those before it.
            let earlier_children = (children & ((1 << octant) - 1)).count_ones();
            let child = self.nodes[(branch.first + earlier_children) as usize];
            let goes_on = if child.contents & Node::BRANCH == 0 {
                visit(depth, child.first as usize..(child.first + child.contents) as usize)
            } else {
                self.descend(child, &cell.child(octant), depth + 1, meets, visit)
            };
            if !goes_on {
                return false;
            }
        }
        true
    }

    /// Calls `visit` with the triangles of the leaves that `meets` picks, each at its first appearance, in batches.
    pub(super) fn candidates(
        &self,
        triangles: &[Triangle],
        meets: impl Fn(&Cell) -> u8,
        visit: &mut dyn FnMut(&[u32]),
    ) {
        let mut seen = Seen::new();
        let mut batch = [0; BATCH + COPY];
        let mut len = 0;
        let mut is_full = false;
        self.walk(&meets, |_, leaf| {
            is_full |= seen.len + len + leaf.len() > Seen::CAPACITY;
            if is_full {
                // The set has no room for more, and the heap is not allowed. From here on each triangle that it lacks
                // is checked the slow way.
                visit(seen.keep_new(&mut batch[..take(&mut len)]));
                let leaf = &self.entries[leaf];
                for &number in leaf.iter().filter(|&&number| !seen.contains(number)) {
                    if self.first_appears_in(leaf, number, &triangles[number as usize], &meets) {
                        visit(&[number]);
                    }
                }
                return true;
            }

            // Copies of fixed length need no branch, so the loads of many leaves are under way at once.
            for start in leaf.clone().step_by(COPY) {
                batch[len..][..COPY].copy_from_slice(&self.entries[start..][..COPY]);
                len += COPY.min(leaf.end - start);
                if len >= BATCH {
                    visit(seen.keep_new(&mut batch[..take(&mut len)]));
                }
            }
            true
        });
        visit(seen.keep_new(&mut batch[..len]));
    }

    /// The answer of [`Seen`] without its memory: a second walk, through the triangle's own boxes only.
    #[cold]
    fn first_appears_in(&self, leaf: &[u32], number: u32, triangle: &Triangle, meets: &dyn Fn(&Cell) -> u8) -> bool {
        let [a, b, c] = triangle.widen();
        let min = a.min(b).min(c);
        let max = a.max(b).max(c);
        let mut is_first = false;
        self.walk(
            |cell| meets(cell) & cell.children_in_box(min, max),
            |_, other| {
                let other = &self.entries[other];
                is_first = core::ptr::eq(other, leaf);
                // The walk ends at this leaf, or at an earlier one that holds the triangle.
                let rises = other.first() <= other.last();
                let compare = |entry: &u32| if rises { entry.cmp(&number) } else { number.cmp(entry) };
                !is_first && other.binary_search_by(compare).is_err()
            },
        );
        is_first
    }
}
