//! The name of a body: its slot, and how many bodies that slot has had.

/// Names a body. The id of a removed body never names a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    pub(super) index: u32,
    pub(super) generation: u32,
}

impl BodyId {
    /// The id as a number, to keep in a save or send to a peer. It names the same body in a clone or a loaded set.
    #[must_use]
    pub const fn to_bits(self) -> u64 {
        ((self.generation as u64) << 32) | self.index as u64
    }

    /// The id that [`to_bits`](Self::to_bits) gave. Any number is safe to look up.
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}
