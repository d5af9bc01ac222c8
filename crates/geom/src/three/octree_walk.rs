//! Visits leaves and triangles in three.js's order, each triangle once, without the heap.

use core::mem::take;
use core::ops::Range;

use super::cell::Cell;
use super::octree_build::{COPY, Node, Tree, octants};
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
            let elder_siblings = (children & ((1 << octant) - 1)).count_ones();
            let child = self.nodes[(branch.first + elder_siblings) as usize];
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
        let mut seen = Seen { slots: [0; Seen::SLOTS], len: 0 };
        let (mut batch, mut len, mut is_full) = ([0; BATCH + COPY], 0, false);
        self.walk(&meets, |_, leaf| {
            is_full |= seen.len + len + leaf.len() > Seen::CAPACITY;
            if is_full {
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
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        let mut is_first = false;
        self.walk(
            |cell| meets(cell) & cell.children_in_box(min, max),
            |_, other| {
                let other = &self.entries[other];
                is_first = core::ptr::eq(other, leaf);
                let rises = other.first() <= other.last();
                !is_first
                    && other
                        .binary_search_by(|entry| if rises { entry.cmp(&number) } else { number.cmp(entry) })
                        .is_err()
            },
        );
        is_first
    }
}

/// A hash set of triangles on the stack.
struct Seen {
    /// A triangle's number plus one, or zero.
    slots: [u32; Self::SLOTS],
    len: usize,
}

impl Seen {
    const SLOTS: usize = 4096;
    const CAPACITY: usize = Self::SLOTS * 3 / 4;

    /// The slot that holds the triangle, or else the free one that would.
    #[inline]
    fn slot(&self, triangle: u32) -> usize {
        let mut slot = (triangle.wrapping_mul(0x9E37_79B9) >> (32 - Self::SLOTS.ilog2())) as usize;
        // One branch for both ends of the search, as only a collision is rare.
        while u64::from(self.slots[slot]) * u64::from(self.slots[slot] ^ (triangle + 1)) != 0 {
            slot = (slot + 1) % Self::SLOTS;
        }
        slot
    }

    fn contains(&self, triangle: u32) -> bool {
        self.slots[self.slot(triangle)] != 0
    }

    /// Adds the triangles, which must fit, and returns those that were new.
    fn keep_new<'a>(&mut self, triangles: &'a mut [u32]) -> &'a [u32] {
        let mut kept = 0;
        for index in 0..triangles.len() {
            let triangle = triangles[index];
            let slot = self.slot(triangle);
            let before = core::mem::replace(&mut self.slots[slot], triangle + 1);
            triangles[kept] = triangle;
            kept += usize::from(before == 0);
        }
        self.len += kept;
        &triangles[..kept]
    }
}
