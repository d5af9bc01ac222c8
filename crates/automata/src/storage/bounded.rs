use alloc::boxed::Box;
use alloc::vec::Vec;

use bytemuck::Zeroable;

use crate::WorldError;

/// A list whose room is taken once, and kept by its clones.
pub(crate) struct Bounded<T> {
    pub(crate) items: Vec<T>,
    capacity: usize,
}

impl<T> Bounded<T> {
    /// A list with no room.
    pub(crate) const NONE: Self = Self { items: Vec::new(), capacity: 0 };

    pub(crate) fn new(capacity: usize) -> Result<Self, WorldError> {
        let mut items = Vec::new();
        items.try_reserve_exact(capacity).map_err(|_| WorldError::OutOfMemory)?;
        Ok(Self { items, capacity })
    }

    /// Returns whether there was room.
    pub(crate) fn push(&mut self, item: T) -> bool {
        let has_room = self.items.len() < self.capacity;
        if has_room {
            self.items.push(item);
        }
        has_room
    }
}

impl<T: Clone> Clone for Bounded<T> {
    fn clone(&self) -> Self {
        let mut items = Vec::with_capacity(self.capacity);
        items.extend_from_slice(&self.items);
        Self { items, capacity: self.capacity }
    }
}

/// `len` items of all zeros, or an error where `vec!` would abort.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Box<[T]>, WorldError> {
    bytemuck::try_zeroed_slice_box(len).map_err(|()| WorldError::OutOfMemory)
}
