//! Visits leaves and triangles in three.js's order, each triangle once, without the heap.

use super::cell::Cell;
use super::octree_build::{Node, Tree, octants};
use crate::shape::Triangle;

impl Tree {
    /// Goes depth first through the children that `meets` picks, until `visit` returns false.
    pub(super) fn walk(&self, meets: impl Fn(&Cell) -> u8, mut visit: impl FnMut(u32, &[u32]) -> bool) {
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
        visit: &mut impl FnMut(u32, &[u32]) -> bool,
    ) -> bool {
        let children = branch.contents as u8;
        for octant in octants(children & meets(cell)) {
            let elder_siblings = (children & ((1 << octant) - 1)).count_ones();
            let child = self.nodes[(branch.first + elder_siblings) as usize];
            let goes_on = if child.contents & Node::BRANCH == 0 {
                visit(depth, &self.entries[child.first as usize..][..child.contents as usize])
            } else {
                self.descend(child, &cell.child(octant), depth + 1, meets, visit)
            };
            if !goes_on {
                return false;
            }
        }
        true
    }

    /// Calls `visit` at the first appearance of each triangle in the leaves that `meets` picks.
    pub(super) fn candidates(&self, triangles: &[Triangle], meets: impl Fn(&Cell) -> u8, visit: &mut dyn FnMut(u32)) {
        let mut seen = Seen { slots: [0; Seen::SLOTS], len: 0 };
        self.walk(&meets, |_, leaf| {
            for &triangle in leaf {
                let is_new = seen.insert(triangle);
                if is_new
                    .unwrap_or_else(|| self.first_appears_in(leaf, triangle, &triangles[triangle as usize], &meets))
                {
                    visit(triangle);
                }
            }
            true
        });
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

    /// Whether the triangle is new; `None` if it is not in the set and the set is full.
    #[inline]
    fn insert(&mut self, triangle: u32) -> Option<bool> {
        let mut slot = (triangle.wrapping_mul(0x9E37_79B9) >> (32 - Self::SLOTS.ilog2())) as usize;
        while self.slots[slot] != triangle + 1 {
            if self.slots[slot] == 0 {
                if self.len == Self::SLOTS * 3 / 4 {
                    return None;
                }
                self.slots[slot] = triangle + 1;
                self.len += 1;
                return Some(true);
            }
            slot = (slot + 1) % Self::SLOTS;
        }
        Some(false)
    }
}
