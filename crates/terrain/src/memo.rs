//! A direct-mapped cache of values on a lattice.

use alloc::boxed::Box;
use alloc::vec;

/// Remembers the results of a pure function of a lattice point. A new point takes the slot of the point a whole number
/// of `SIDE`s away, so neighbours never push each other out.
pub(crate) struct Memo<T, const SIDE: usize> {
    slots: Box<[([i64; 2], T)]>,
}

impl<T: Copy + Default, const SIDE: usize> Memo<T, SIDE> {
    pub(crate) fn new() -> Self {
        // No lattice reaches `i64::MIN`, so that key marks an empty slot.
        Self { slots: vec![([i64::MIN; 2], T::default()); SIDE * SIDE].into() }
    }

    #[inline(always)]
    fn slot([x, y]: [i64; 2]) -> usize {
        y as usize % SIDE * SIDE + x as usize % SIDE
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: [i64; 2]) -> Option<T> {
        let (held, value) = &self.slots[Self::slot(key)];
        (*held == key).then_some(*value)
    }

    #[cfg(feature = "edition-2")]
    #[inline(always)]
    pub(crate) fn peek(&self, key: [i64; 2]) -> Option<&T> {
        let (held, value) = &self.slots[Self::slot(key)];
        (*held == key).then_some(value)
    }

    /// Remembers a value, and hands it back.
    #[inline]
    pub(crate) fn set(&mut self, key: [i64; 2], value: T) -> T {
        self.slots[Self::slot(key)] = (key, value);
        value
    }
}
