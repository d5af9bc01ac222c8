//! The cells of one chunk, as four packed layers: material, life, `vx` and flags. Saves and exported chunks share it.
//!
//! The first layer holds a *number* for each material, with 0 for air. In a save that is the material's id. In an
//! exported chunk it is the material's place in a list of names.

use alloc::vec::Vec;

use super::packing;
use crate::rules::dice::{Dice, Moment, Purpose};
use crate::storage::line::{FLAGS, LIFE, RANK, VX};
use crate::storage::{CellLayers, Layer, SIDE, fill_outside};
use crate::{Cell, MaterialId, World};

/// The layers in the order that they are stored, which is that of the fields of a [`Cell`].
const STORED_ORDER: [usize; 4] = [RANK, LIFE, VX, FLAGS];

/// No chunk's cells take fewer bytes.
pub(super) const SHORTEST: usize = STORED_ORDER.len() * packing::SHORTEST;

const AIR: u8 = MaterialId::AIR.0;

/// Something for each value of a byte.
pub(super) type ByByte<T> = [T; 256];

/// The dice that give each new solid its variant, with `[0, 0]` at the corner of a chunk of the endless world.
pub(super) fn solid_variants(seed: u64, chunk: [i32; 2]) -> Dice {
    Moment { seed, tick: 0, offset: chunk }.dice(Purpose::Variant)
}

impl World {
    /// Where a chunk of the grid is in the endless world.
    pub(super) fn endless_place(&self, chunk: [usize; 2]) -> [i32; 2] {
        [0, 1].map(|axis| self.moment.offset[axis].wrapping_add(chunk[axis] as i32))
    }
}

/// Appends the cells in `layers`, which have come from the grid and are used up. `numbers` is by rank.
pub(super) fn pack(layers: &mut CellLayers, numbers: &ByByte<u8>, solid_variants: Dice, packed: &mut Vec<u8>) {
    translate(&mut layers[RANK], numbers);
    toggle_variants(layers, solid_variants);
    for layer in STORED_ORDER {
        packing::pack(&layers[layer], packed);
    }
}

/// Takes the cells of a chunk of `size` off the front of `packed`. Their materials are still numbers.
pub(super) fn unpack(
    packed: &mut &[u8],
    size: [usize; 2],
    solid_variants: Dice,
    layers: &mut CellLayers,
) -> Option<()> {
    for layer in STORED_ORDER {
        packing::unpack(packed, &mut layers[layer])?;
    }
    fill_outside(&mut layers[RANK], size, AIR);
    toggle_variants(layers, solid_variants);
    Some(())
}

/// Marks in `is_used` each value that `layer` holds.
pub(super) fn mark_used(layer: &Layer, is_used: &mut ByByte<bool>) {
    for (y, row) in layer.iter().enumerate() {
        // Most rows of most worlds repeat the one below.
        if y == 0 || *row != layer[y - 1] {
            for &value in row {
                is_used[usize::from(value)] = true;
            }
        }
    }
}

/// Replaces each byte of `layer` by its entry in `table`.
pub(super) fn translate(layer: &mut Layer, table: &ByByte<u8>) {
    // As above, a row that repeats the one below is not looked up again.
    let mut last_row = [0; SIDE];
    let mut translated = [table[0]; SIDE];
    for row in layer {
        if *row != last_row {
            last_row = *row;
            for (new, &old) in translated.iter_mut().zip(&last_row) {
                *new = table[usize::from(old)];
            }
        }
        *row = translated;
    }
}

/// Turns variants into what is stored, and back, by XOR with the variant that a new solid gets at the same place.
/// Untouched rock is then all zeros, and packs to nothing. Air has no variant, and is left as it is.
fn toggle_variants(layers: &mut CellLayers, solid_variants: Dice) {
    let [numbers, flags] = layers.get_disjoint_mut([RANK, FLAGS]).expect("they are two of the four layers");
    for (y, (numbers, flags)) in numbers.iter().zip(flags).enumerate() {
        if *numbers == [AIR; SIDE] {
            continue;
        }
        let rolls = solid_variants.line([0, y as i32]);
        for (x, flags) in flags.iter_mut().enumerate() {
            *flags ^= if numbers[x] == AIR { 0 } else { rolls[x] << Cell::VARIANT_SHIFT };
        }
    }
}
