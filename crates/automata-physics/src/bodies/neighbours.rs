//! Bodies meet as they meet the land, through the cells that they hold. This finds which body holds a cell.

use alloc::vec::Vec;

use super::body::Body;
use super::id::BodyId;
use super::slot::Slot;

/// Ends a chain of slots.
const END: u32 = u32::MAX;
/// A body is listed under the square of 32 cells that has its corner.
const SQUARE_BITS: u32 = 5;
/// How far a body may have gone since it was listed. A faster one counts as land for that step.
const MARGIN: i32 = 12;
/// An odd number that scatters the rows of squares over the buckets.
const ROW_MULTIPLIER: i32 = 0x2F0B_4C47;

/// The slots by where their bodies are, as chains from the buckets of a hash table. It is made anew in each step.
#[derive(Default)]
pub(super) struct SpatialHash {
    /// For each bucket, its first slot. Their number is a power of two.
    heads: Vec<u32>,
    /// For each slot, the next in its bucket.
    next: Vec<u32>,
    /// The greatest width and height of any body.
    largest: [i32; 2],
}

impl SpatialHash {
    pub(super) fn reserve(&mut self, slots: usize) {
        self.heads.resize(slots.next_power_of_two(), END);
        self.next.resize(slots, END);
    }

    fn bucket(&self, [x, y]: [i32; 2]) -> usize {
        let hash = x.wrapping_add(y.wrapping_mul(ROW_MULTIPLIER)).cast_unsigned();
        hash as usize & (self.heads.len() - 1)
    }

    pub(super) fn rebuild(&mut self, slots: &[Slot]) {
        self.reserve(slots.len());
        self.heads.fill(END);
        self.largest = [0; 2];
        for (index, slot) in slots.iter().enumerate() {
            let Some(Body { outline, .. }) = &slot.body else { continue };
            let bucket = self.bucket(outline.origin.map(|along| along >> SQUARE_BITS));
            // The slot goes to the front of its bucket's chain.
            self.next[index] = core::mem::replace(&mut self.heads[bucket], index as u32);
            self.largest = [0, 1].map(|axis| self.largest[axis].max(outline.size[axis]));
        }
    }
}

/// Every body but the one that is moving: the slots before its own, and those after.
pub(super) struct Neighbours<'a> {
    pub(super) before: &'a mut [Slot],
    pub(super) after: &'a mut [Slot],
    pub(super) spatial_hash: &'a SpatialHash,
}

impl Neighbours<'_> {
    fn slot(&self, index: u32) -> Option<&Slot> {
        let index = index as usize;
        self.before.get(index).or_else(|| self.after.get(index.checked_sub(self.before.len() + 1)?))
    }

    pub(super) fn get(&self, id: BodyId) -> Option<&Body> {
        self.slot(id.index)?.get(id)
    }

    pub(super) fn get_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        let index = id.index as usize;
        // The moving body's slot is in neither list, so the indices after it are one further on.
        let own = self.before.len();
        let slot =
            if index < own { self.before.get_mut(index) } else { self.after.get_mut(index.checked_sub(own + 1)?) };
        slot?.get_mut(id)
    }

    /// The body that holds the cell at `place`. `likely` is tried first.
    pub(super) fn holder(&self, place: [i32; 2], likely: Option<BodyId>) -> Option<BodyId> {
        let holds = |body: &Body| body.held.contains(place);
        if likely.and_then(|id| self.get(id)).is_some_and(holds) {
            return likely;
        }
        // The holder's corner is below and to the left of the cell, by no more than the size of the largest body.
        let hash = self.spatial_hash;
        let first = |axis: usize| (place[axis] - hash.largest[axis] - MARGIN) >> SQUARE_BITS;
        let end = |axis: usize| ((place[axis] + MARGIN) >> SQUARE_BITS) + 1;
        for y in first(1)..end(1) {
            for x in first(0)..end(0) {
                // Other squares share the bucket, so each body in it is asked whether it has the cell.
                let mut index = hash.heads[hash.bucket([x, y])];
                while index != END {
                    if let Some(slot) = self.slot(index)
                        && slot.body.as_ref().is_some_and(holds)
                    {
                        return Some(BodyId { index, generation: slot.generation });
                    }
                    index = hash.next[index as usize];
                }
            }
        }
        None
    }
}
