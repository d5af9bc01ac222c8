//! Compresses a [`Layer`]: one byte for each cell of a chunk.
//!
//! Each row is compared with the row below, one bit of its bytes at a time, and only the differences are stored. Flat
//! ground then costs nothing, and a grainy field costs only the bits that it uses: three a cell for the shades of sand.
//!
//! No library does this job. `lz4_flex` writes other bytes on 32 bits than on 64, and no compressor promises the same
//! bytes from its next version. `docs/benchmarks/automata.md` compares their speeds and sizes.

use alloc::vec::Vec;

use crate::storage::{Layer, SIDE, ones};

/// A row is handled in groups of eight cells, whose bytes fill a `u64`.
const GROUPS: usize = SIDE / 8;
type Row = [u64; GROUPS];

/// The lowest bit of each byte of a word.
const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;

/// What a layer of one value packs to. No layer takes less.
pub(super) const SHORTEST: usize = 2;
/// What a sparse word with no zeros takes.
const LONGEST_WORD: usize = 1 + 8;
/// What a layer packs to if every bit of every group of cells differs from the row below: 14% more than it was.
const LONGEST: usize = 1 + LONGEST_WORD + SIDE * (1 + 8 * LONGEST_WORD);

/// Appends the packed layer to `packed`.
pub(super) fn pack(layer: &Layer, packed: &mut Vec<u8>) {
    // The bottom row has no row below it. A row of its first value stands in.
    let first = layer[0][0];
    let first_row = [first; SIDE];
    let difference = |y: usize| -> Row {
        let row: Row = bytemuck::cast(layer[y]);
        let below: Row = bytemuck::cast(if y == 0 { first_row } else { layer[y - 1] });
        core::array::from_fn(|group| row[group] ^ below[group])
    };

    // 1. Find which bits of each row differ from the row below, in any of its cells.
    let mut changed_bits = [0; SIDE];
    let mut changed_rows = 0_u64;
    for (y, bits) in changed_bits.iter_mut().enumerate() {
        *bits = bits_in_any_byte(difference(y));
        changed_rows |= u64::from(*bits != 0) << y;
    }

    // 2. For each such bit of each such row, store which cells differ.
    let mut output = Output { bytes: [0; LONGEST], length: 0 };
    output.put(first);
    output.put_sparse(changed_rows.to_le_bytes());
    for y in ones(changed_rows) {
        let difference = difference(y);
        output.put(changed_bits[y]);
        for bit in ones(changed_bits[y].into()) {
            output.put_sparse(difference.map(|group| gather(group >> bit)));
        }
    }
    packed.extend_from_slice(&output.bytes[..output.length]);
}

/// Takes one packed layer off the front of `packed`. Returns `None` if that ends too soon.
pub(super) fn unpack(packed: &mut &[u8], layer: &mut Layer) -> Option<()> {
    let mut rest = *packed;
    let first = *rest.split_off_first()?;
    let changed_rows = u64::from_le_bytes(take_sparse(&mut rest)?);

    let mut row: Row = bytemuck::cast([first; SIDE]);
    for (y, target) in layer.iter_mut().enumerate() {
        if (changed_rows >> y) & 1 == 1 {
            let changed_bits = *rest.split_off_first()?;
            for bit in ones(changed_bits.into()) {
                for (group, changed_cells) in row.iter_mut().zip(take_sparse(&mut rest)?) {
                    *group ^= SCATTERED[usize::from(changed_cells)] << bit;
                }
            }
        }
        *target = bytemuck::cast(row);
    }
    *packed = rest;
    Some(())
}

/// A layer that is being packed. It has room for the worst case, so a word can be written before its length is known.
struct Output {
    bytes: [u8; LONGEST],
    length: usize,
}

impl Output {
    #[inline(always)]
    fn put(&mut self, byte: u8) {
        self.bytes[self.length] = byte;
        self.length += 1;
    }

    /// Appends a *sparse word*: a byte with a bit for each of `word`'s bytes that is not zero, and then those bytes.
    #[inline(always)]
    fn put_sparse(&mut self, word: [u8; 8]) {
        let room = &mut self.bytes[self.length..][..LONGEST_WORD];
        let mut present = 0;
        let mut used = 1;
        // Every byte is stored, and the next overwrites a zero. A branch would be mispredicted all over a grainy field.
        for (at, byte) in word.into_iter().enumerate() {
            room[used] = byte;
            used += usize::from(byte != 0);
            present |= u8::from(byte != 0) << at;
        }
        room[0] = present;
        self.length += used;
    }
}

/// Reads what [`Output::put_sparse`] wrote.
#[inline(always)]
fn take_sparse(packed: &mut &[u8]) -> Option<[u8; 8]> {
    let present = *packed.split_off_first()?;
    // Eight bytes are looked at whatever the word's length, again to avoid branches. At the very end, zeros stand in.
    let mut padded = [0; 8];
    let ahead = packed.first_chunk::<8>().unwrap_or_else(|| {
        padded[..packed.len()].copy_from_slice(packed);
        &padded
    });
    let mut word = [0; 8];
    let mut used = 0;
    for (at, byte) in word.iter_mut().enumerate() {
        let is_present = (present >> at) & 1;
        *byte = ahead[used] * is_present;
        used += usize::from(is_present);
    }
    packed.split_off(..used)?;
    Some(word)
}

/// The bits that are set in at least one byte of a row.
fn bits_in_any_byte(row: Row) -> u8 {
    let mut any = row.into_iter().fold(0, |any, group| any | group);
    any |= any >> 32;
    any |= any >> 16;
    any |= any >> 8;
    any as u8
}

/// The lowest bit of each of eight bytes, side by side in one byte.
const fn gather(group: u64) -> u8 {
    // The product holds eight shifted copies, which put the bit of byte `n` at bit `56 + n`. No two bits collide.
    const SHIFTS: u64 = 0x0102_0408_1020_4080;
    ((group & LOWEST_BITS).wrapping_mul(SHIFTS) >> 56) as u8
}

/// The inverse of [`gather`], for each byte.
static SCATTERED: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < table.len() {
        table[byte] = (table[byte / 2] << 8) | (byte as u64 & 1);
        byte += 1;
    }
    table
};
