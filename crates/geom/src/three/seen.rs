//! Drops the repeats among the triangles that a query finds, since one triangle lies in many leaves.

/// A hash set of triangles on the stack.
pub(super) struct Seen {
    /// A triangle's number plus one, or zero.
    slots: [u32; Self::SLOTS],
    pub(super) len: usize,
}

impl Seen {
    const SLOTS: usize = 4096;
    pub(super) const CAPACITY: usize = Self::SLOTS * 3 / 4;

    pub(super) fn new() -> Self {
        Self { slots: [0; Self::SLOTS], len: 0 }
    }

    /// The slot that holds the triangle, or else the free one that would.
    #[inline]
    fn slot(&self, triangle: u32) -> usize {
        // Fibonacci hashing, then linear probing.
        let mut slot = (triangle.wrapping_mul(0x9E37_79B9) >> (32 - Self::SLOTS.ilog2())) as usize;
        // The product is 0 if the slot is free or holds the triangle. Which of the two cannot be predicted, but a
        // collision is rare, so this makes them one branch.
        while u64::from(self.slots[slot]) * u64::from(self.slots[slot] ^ (triangle + 1)) != 0 {
            slot = (slot + 1) % Self::SLOTS;
        }
        slot
    }

    pub(super) fn contains(&self, triangle: u32) -> bool {
        self.slots[self.slot(triangle)] != 0
    }

    /// Adds the triangles, which must fit, and returns those that were new.
    pub(super) fn keep_new<'a>(&mut self, triangles: &'a mut [u32]) -> &'a [u32] {
        let mut kept = 0;
        for index in 0..triangles.len() {
            let triangle = triangles[index];
            let slot = self.slot(triangle);
            let before = core::mem::replace(&mut self.slots[slot], triangle + 1);
            // Always written and only sometimes kept, which needs no branch.
            triangles[kept] = triangle;
            kept += usize::from(before == 0);
        }
        self.len += kept;
        &triangles[..kept]
    }
}
