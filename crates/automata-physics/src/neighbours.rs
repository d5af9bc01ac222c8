//! Bodies meet as they meet the land, through the cells that they hold. This finds whose cell one is.

use alloc::vec::Vec;

use crate::bodies::Slot;
use crate::{Body, BodyId};

const NONE: u32 = u32::MAX;
/// Bodies are listed by the square of this many cells that has their corner.
const SQUARE_BITS: u32 = 5;
/// How far a body may have gone since it was listed. A faster one counts as land for that step.
const MARGIN: i32 = 12;

/// A hash table of chained slots, made anew each step.
#[derive(Default)]
pub(crate) struct Directory {
    heads: Vec<u32>,
    next: Vec<u32>,
    largest: [i32; 2],
}

impl Directory {
    pub(crate) fn reserve(&mut self, slots: usize) {
        self.heads.resize(slots.next_power_of_two(), NONE);
        self.next.resize(slots, NONE);
    }

    fn bucket(&self, [x, y]: [i32; 2]) -> usize {
        (x.wrapping_add(y.wrapping_mul(0x2F0B_4C47)) as u32) as usize & (self.heads.len() - 1)
    }

    pub(crate) fn list(&mut self, slots: &[Slot]) {
        self.reserve(slots.len());
        self.heads.fill(NONE);
        self.largest = [0; 2];
        for (index, body) in slots.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.body.as_ref()?))) {
            let bucket = self.bucket(body.outline.origin.map(|at| at >> SQUARE_BITS));
            self.next[index] = core::mem::replace(&mut self.heads[bucket], index as u32);
            self.largest = [0, 1].map(|axis| self.largest[axis].max(body.outline.size[axis]));
        }
    }
}

/// Every body but the one that is moving.
pub(crate) struct Neighbours<'a> {
    pub(crate) before: &'a mut [Slot],
    pub(crate) after: &'a mut [Slot],
    pub(crate) directory: &'a Directory,
}

impl Neighbours<'_> {
    fn slot(&self, index: u32) -> Option<&Slot> {
        let index = index as usize;
        self.before.get(index).or_else(|| self.after.get(index.checked_sub(self.before.len() + 1)?))
    }

    pub(crate) fn get(&self, id: BodyId) -> Option<&Body> {
        self.slot(id.index).filter(|slot| slot.generation == id.generation)?.body.as_ref()
    }

    pub(crate) fn get_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        let (index, split) = (id.index as usize, self.before.len());
        let slot =
            if index < split { self.before.get_mut(index) } else { self.after.get_mut(index.checked_sub(split + 1)?) };
        slot.filter(|slot| slot.generation == id.generation)?.body.as_mut()
    }

    /// The body that holds the cell at `place`. `likely` is tried first.
    pub(crate) fn holder(&self, place: [i32; 2], likely: Option<BodyId>) -> Option<BodyId> {
        let holds = |body: &Body| body.held.at(place) & 1 != 0;
        if likely.and_then(|id| self.get(id)).is_some_and(holds) {
            return likely;
        }
        let [columns, rows] = [0, 1].map(|axis| {
            (place[axis] - self.directory.largest[axis] - MARGIN) >> SQUARE_BITS..=(place[axis] + MARGIN) >> SQUARE_BITS
        });
        for square in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
            let mut index = self.directory.heads[self.directory.bucket(square)];
            while index != NONE {
                if let Some(slot) = self.slot(index).filter(|slot| slot.body.as_ref().is_some_and(holds)) {
                    return Some(BodyId { index, generation: slot.generation });
                }
                index = self.directory.next[index as usize];
            }
        }
        None
    }
}
