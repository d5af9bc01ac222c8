//! Where the two layers of bodies leave word for each other. They are stepped apart, and share nothing but the world.

use alloc::vec::Vec;

/// Numbers that the world keeps for `lite-automata-physics`, in its clones, snapshots and saves. No rule reads them, and
/// they are not hashed. Their meaning is that crate's.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Board {
    /// One for each layer, or 0 if the world has not had that layer.
    pub stamps: [u32; 2],
    /// What each layer last had to tell the other.
    pub letters: [Vec<u32>; 2],
}

impl Board {
    pub(crate) const EMPTY: Self = Self { stamps: [0; 2], letters: [Vec::new(), Vec::new()] };

    /// As `clone_from`, in the memory that it has.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.stamps = source.stamps;
        self.letters.clone_from(&source.letters);
    }
}
