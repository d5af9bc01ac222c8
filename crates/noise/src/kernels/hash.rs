//! Turns the keys of a corner's coordinates into random bits.

use crate::lanes::Lanes;

/// An odd number with well-mixed bits.
pub(super) const HASH_MULTIPLIER: u32 = 0x2C1B_3C6D;
const SCRAMBLE_SHIFT: u32 = 15;

/// Combines one axis's key with the exclusive or of the others'. Sums alone would repeat every 2^16 cells or sooner,
/// and in 3D exclusive ors alone would leave a likeness between some whole planes.
#[inline(always)]
pub(crate) fn join_keys<L: Lanes, const D: usize>(one: L::Uint, others: L::Uint) -> L::Uint {
    if const { D == 2 } { one ^ others } else { one + others }
}

/// Mixes a key's high bits into its low ones. Without this, the hash leaves faint streaks in the spectrum, and the
/// noise is 4% correlated with itself at some distances.
#[inline(always)]
pub(crate) fn scramble<L: Lanes>(key: L::Uint) -> L::Uint {
    key ^ (key >> SCRAMBLE_SHIFT)
}

/// Hashes a corner's joined keys. The top bits depend on all others; the low bits are of no use.
#[inline(always)]
pub(crate) fn hash<L: Lanes>(key: L::Uint) -> L::Uint {
    scramble::<L>(key) * HASH_MULTIPLIER
}
