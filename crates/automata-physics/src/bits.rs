//! Cells as bits. A *word* is a `u64` that stands for 64 cells of a row, with the leftmost cell in the lowest bit.

use lite_automata::Chunk;

/// The cells in a word, which is also the side of a chunk.
pub(crate) const WORD: i32 = 64;
const _: () = assert!(WORD == Chunk::SIDE as i32, "a row of a chunk is one word");

/// Which word of a row has the cell `x`. It rounds down for a negative `x` too.
#[inline(always)]
pub(crate) const fn word_of(x: i32) -> i32 {
    x >> WORD.ilog2()
}

/// Which bit of its word the cell `x` is.
#[inline(always)]
pub(crate) const fn bit_of(x: i32) -> i32 {
    x & (WORD - 1)
}

/// How many words it takes to hold `cells`.
#[inline(always)]
pub(crate) const fn words_for(cells: i32) -> i32 {
    word_of(cells + (WORD - 1))
}

/// The 64 cells that start at `bit` of the word `left` and run on into the word `right`.
#[inline(always)]
pub(crate) const fn join_words(left: u64, right: u64, bit: i32) -> u64 {
    // Two shifts, because one of 64 bits would overflow when `bit` is 0.
    (left >> bit) | ((right << 1) << (WORD - 1 - bit))
}

/// The cells of `bits` that land in the next word when they are placed from `bit` onward.
#[inline(always)]
pub(crate) const fn overhang(bits: u64, bit: i32) -> u64 {
    (bits >> 1) >> (WORD - 1 - bit)
}

/// The position of the lowest set bit, or 64 if there is none.
#[inline(always)]
pub(crate) const fn first_bit(bits: u64) -> i32 {
    bits.trailing_zeros() as i32
}

/// The position of the highest set bit, or -1 if there is none.
#[inline(always)]
pub(crate) const fn last_bit(bits: u64) -> i32 {
    WORD - 1 - bits.leading_zeros() as i32
}

/// The lowest `count` bits, for any count.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) const fn low_bits(count: i32) -> u64 {
    if count >= WORD {
        u64::MAX
    } else if count <= 0 {
        0
    } else {
        (1 << count) - 1
    }
}

/// The bits from `start` up to but without `end`. Either may lie outside the word.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) const fn bit_range(start: i32, end: i32) -> u64 {
    low_bits(end) & !low_bits(start)
}

/// Which of the 64 cells from `place` rightward are in a world of `size`.
#[inline]
pub(crate) fn inside([x, y]: [i32; 2], size: [i32; 2]) -> u64 {
    if (0..size[1]).contains(&y) { bit_range(-x, size[0] - x) } else { 0 }
}

/// The start and the length of each run of set bits, lowest first.
#[inline(always)]
pub(crate) fn runs(mut bits: u64) -> impl Iterator<Item = (i32, i32)> {
    core::iter::from_fn(move || {
        (bits != 0).then(|| {
            let start = bits.trailing_zeros();
            let length = (bits >> start).trailing_ones();
            // The carry of this sum ripples through the run and clears it.
            bits &= bits.wrapping_add(1 << start);
            (start as i32, length as i32)
        })
    })
}

/// The places of the set bits of a word that starts at `[x, y]`.
#[inline(always)]
pub(crate) fn places([x, y]: [i32; 2], mut bits: u64) -> impl Iterator<Item = [i32; 2]> {
    core::iter::from_fn(move || {
        let place = (bits != 0).then(|| [x + first_bit(bits), y]);
        // Clears the lowest set bit.
        bits &= bits.wrapping_sub(1);
        place
    })
}
