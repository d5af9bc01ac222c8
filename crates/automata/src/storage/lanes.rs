//! Vectors of one byte a cell, as wide as the instruction set has them: 16, 32 or 64 *lanes*.
//!
//! A kernel works through a line one vector at a time, and `at` is the column of the first lane. In place of an `if`,
//! it works out both cases for all lanes, and picks between them with a [`Mask`]:
//!
//! ```text
//! for at in starts::<S>() {
//!     let life = load(simd, &line.0[LIFE], at);
//!     let is_old = life.simd_lt(10);
//!     store::<S>(is_old.select(life + 1, life), &mut line.0[LIFE], at);
//! }
//! ```
//!
//! A kernel is compiled once for each instruction set, and a helper gets that set's instructions only by being inlined
//! into it. So whatever computes on vectors is `#[inline(always)]`, and is not a closure. Wasm has only one set, so
//! there the helpers with many callers are left to the compiler, which inlines them unless it optimises for size.

use fearless_simd::prelude::*;

use super::SIDE;
use super::indexing::Indexing;
use crate::rules::dice::{Dice, MIX, RowDice};

/// A byte for each lane. Its arithmetic wraps round.
pub(crate) type Lanes<S> = <S as Simd>::u8s;
/// A `bool` for each lane. `to_bitmask` makes it a `u64` with a bit for each.
pub(crate) type Mask<S> = <S as Simd>::mask8s;

/// How many of the narrowest vectors make a line.
pub(crate) const MAX_VECTORS: usize = SIDE / 16;

/// The column at which each vector of a line starts.
#[inline]
pub(crate) fn starts<S: Simd>() -> impl Iterator<Item = usize> {
    (0..SIDE / Lanes::<S>::LEN).map(|vector| vector * Lanes::<S>::LEN)
}

/// The same byte in every lane.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn splat<S: Simd>(simd: S, byte: u8) -> Lanes<S> {
    Lanes::<S>::splat(simd, byte)
}

/// The mask that is false in every lane.
#[inline(always)]
pub(crate) fn no_lanes<S: Simd>(simd: S) -> Mask<S> {
    Mask::<S>::splat(simd, false)
}

// A load and a store only copy bytes, so they need not be forced inline. The compiler then simplifies each once,
// before it inlines them in hundreds of places.

#[inline]
pub(crate) fn load<S: Simd>(simd: S, bytes: &[u8], at: usize) -> Lanes<S> {
    Lanes::<S>::from_slice(simd, bytes.span(at, Lanes::<S>::LEN))
}

#[inline]
pub(crate) fn store<S: Simd>(lanes: Lanes<S>, bytes: &mut [u8], at: usize) {
    lanes.store_slice(bytes.span_mut(at, Lanes::<S>::LEN));
}

/// Stores the lanes of `mask`, and leaves the other bytes as they are.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn store_where<S: Simd>(simd: S, mask: Mask<S>, lanes: Lanes<S>, bytes: &mut [u8], at: usize) {
    store::<S>(mask.select(lanes, load(simd, bytes, at)), bytes, at);
}

/// Trades the lanes of `mask` between two lines, in every field.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn trade<S: Simd>(simd: S, mask: Mask<S>, a: &mut [[u8; SIDE]], b: &mut [[u8; SIDE]], at: usize) {
    for (field_of_a, field_of_b) in a.iter_mut().zip(b) {
        let from_a = load(simd, field_of_a, at);
        let from_b = load(simd, field_of_b, at);
        store::<S>(mask.select(from_b, from_a), field_of_a, at);
        store::<S>(mask.select(from_a, from_b), field_of_b, at);
    }
}

/// `lanes` where `mask` holds, and 0 elsewhere.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn only<S: Simd>(mask: Mask<S>, lanes: Lanes<S>) -> Lanes<S> {
    mask.select(lanes, splat(lanes.token(), 0))
}

/// Minus each lane, for bytes that stand for an `i8`.
#[inline(always)]
pub(crate) fn negate<S: Simd>(lanes: Lanes<S>) -> Lanes<S> {
    splat(lanes.token(), 0) - lanes
}

/// The lanes from `low` up to but without `high`.
#[cfg(feature = "waves")]
#[inline(always)]
pub(crate) fn within<S: Simd>(lanes: Lanes<S>, low: u8, high: u8) -> Mask<S> {
    // What is under `low` wraps round to a high number, so one compare tests both ends.
    (lanes - low).simd_lt(high - low)
}

// `shift_elements_left` and its kin would do for the next two, but each use compiles all 65 shifts for every set.

/// Gives each lane the value of the lane to its right. The last gets `beyond`.
#[inline(always)]
pub(crate) fn right_neighbours<S: Simd, V: SimdBase<S>>(vector: V, beyond: V::Element) -> V {
    // A slide by `n` sets two vectors end to end, and takes a vector's worth from lane `n` on.
    vector.slide::<1>(V::splat(vector.token(), beyond))
}

/// Gives each lane the value of the lane to its left. The first gets `beyond`.
#[inline(always)]
pub(crate) fn left_neighbours<S: Simd, V: SimdBase<S>>(vector: V, beyond: V::Element) -> V {
    let before = V::splat(vector.token(), beyond);
    // Rust cannot yet write `V::LEN - 1` between the angle brackets.
    match const { V::LEN } {
        8 => before.slide::<7>(vector),
        16 => before.slide::<15>(vector),
        32 => before.slide::<31>(vector),
        64 => before.slide::<63>(vector),
        _ => unreachable!("a vector of bytes or of 16-bit numbers has 8 to 64 lanes"),
    }
}

/// [`Dice::byte`] for a vector of cells that starts at `place`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn roll<S: Simd>(simd: S, dice: Dice, [x, y]: [i32; 2]) -> Lanes<S> {
    roll_in_row(simd, dice.in_row(y), x)
}

/// The same for the vector that starts at column `x` of the dice's row.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn roll_in_row<S: Simd>(simd: S, dice: RowDice, x: i32) -> Lanes<S> {
    const COUNTING: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    // Four cells share a hash of 32 bits, and each takes one byte of it.
    let quads = S::u32s::from_slice(simd, const { COUNTING.split_at(S::u32s::LEN).0 }) + dice.quad(x);
    mix_lanes::<S>(quads).to_bytes()
}

/// [`mix`](crate::rules::dice::mix) in each lane.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn mix_lanes<S: Simd>(x: S::u32s) -> S::u32s {
    let x = (x ^ (x >> 16)) * MIX[0];
    let x = (x ^ (x >> 15)) * MIX[1];
    x ^ (x >> 16)
}

/// Whether an instruction set can look up a vector of bytes in a table of 16. The others do it a lane at a time.
#[inline(always)]
pub(crate) fn has_shuffle<S: Simd>(simd: S) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return simd.level().as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return !simd.level().is_fallback();
}

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        // Subtracting 1 flips the lowest set bit and the zeros under it, so this clears that bit.
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
