//! The tree's choices. They decide how fast it is to search, and never what a search finds.

use core::array::from_fn;

use super::{Entry, LEAST_CHILDREN};
use crate::bvh::layout::{Node, Row, WIDTH, higher, lower};
use crate::shape::Aabb;

/// The children of a full node, and one more.
type Overflow = [Entry; WIDTH + 1];

/// The share of a child's own area that is added to its growth, so that the smallest of those that need not grow wins.
const AREA_SHARE: f32 = 1.0 / 1024.0;

/// The slot of the child whose area grows least by taking the box.
#[inline]
pub(super) fn cheapest_child(node: &Node, count: usize, bounds: &Aabb) -> usize {
    let costs: Row = from_fn(|slot| {
        let child = node.child_bounds(slot);
        half_area(&join(&child, bounds)) - (1.0 - AREA_SHARE) * half_area(&child)
    });
    (1..count).fold(0, |best, slot| core::hint::select_unpredictable(costs[slot] < costs[best], slot, best))
}

/// Sorts the entries by how far their middles are from the middle of them all.
pub(super) fn outermost_last(entries: &mut Overflow) {
    let whole = entries.iter().fold(Aabb::EMPTY, |whole, entry| join(&whole, &entry.bounds));
    *entries = sorted(entries, |bounds| {
        let [x, y, z] = from_fn(|axis| doubled_middle(bounds, axis) - doubled_middle(&whole, axis));
        x * x + y * y + z * z
    });
}

/// Sorts the entries along the best axis, and returns how many of them make the first of two nodes.
pub(super) fn split(entries: &mut Overflow) -> usize {
    let mut least = f32::INFINITY;
    let mut best = (*entries, LEAST_CHILDREN);
    for axis in 0..3 {
        let row = sorted(entries, |bounds| doubled_middle(bounds, axis));
        let area = |part: &[Entry]| half_area(&part.iter().fold(Aabb::EMPTY, |all, entry| join(&all, &entry.bounds)));
        for cut in LEAST_CHILDREN..=row.len() - LEAST_CHILDREN {
            let cost = area(&row[..cut]) * cut as f32 + area(&row[cut..]) * (row.len() - cut) as f32;
            if cost < least {
                least = cost;
                best = (row, cut);
            }
        }
    }
    *entries = best.0;
    best.1
}

/// The furthest that any side has moved.
#[inline]
pub(super) fn drift(before: &Aabb, after: &Aabb) -> f32 {
    let along =
        |axis: usize| higher((after.min[axis] - before.min[axis]).abs(), (after.max[axis] - before.max[axis]).abs());
    higher(higher(along(0), along(1)), along(2))
}

/// The longest side.
#[inline]
pub(super) fn size(bounds: &Aabb) -> f32 {
    let [x, y, z] = sides(bounds);
    higher(higher(x, y), z)
}

/// A stable sort without branches: an entry's place is the number of entries that belong before it.
fn sorted(entries: &Overflow, key: impl Fn(&Aabb) -> f32) -> Overflow {
    let keys = entries.each_ref().map(|entry| key(&entry.bounds));
    let mut result = *entries;
    for (index, entry) in entries.iter().enumerate() {
        let earlier = keys[..index].iter().filter(|&&other| other <= keys[index]).count();
        let later = keys[index..].iter().filter(|&&other| other < keys[index]).count();
        result[earlier + later] = *entry;
    }
    result
}

#[inline(always)]
fn join(a: &Aabb, b: &Aabb) -> Aabb {
    Aabb { min: from_fn(|axis| lower(a.min[axis], b.min[axis])), max: from_fn(|axis| higher(a.max[axis], b.max[axis])) }
}

#[inline(always)]
fn sides(bounds: &Aabb) -> [f32; 3] {
    from_fn(|axis| bounds.max[axis] - bounds.min[axis])
}

/// It is in proportion to the chance that a ray meets the box.
#[inline(always)]
fn half_area(bounds: &Aabb) -> f32 {
    let [x, y, z] = sides(bounds);
    x * y + y * z + z * x
}

#[inline(always)]
fn doubled_middle(bounds: &Aabb, axis: usize) -> f32 {
    bounds.min[axis] + bounds.max[axis]
}
