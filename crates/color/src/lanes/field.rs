//! From a field's values to the entries of a colour table.

use fearless_simd::{Simd, dispatch, f32x16, prelude::*, u32x16};

use super::math::saturate;
use super::{Block, ROUNDER};

/// A power of two, so that masking an index stands in for a bounds check.
pub(crate) const TABLE_LEN: usize = 4096;
/// The entry of the range's upper end. As 16 x 255 it puts each colour of a 256-colour map on an entry.
pub(crate) const LAST_LEVEL: usize = 4080;
/// A spare entry past the last level.
pub(crate) const NAN_LEVEL: usize = TABLE_LEN - 1;

/// A value's level is `(value - min) * per_unit`, rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    pub(crate) min: f32,
    pub(crate) per_unit: f32,
}

impl Scale {
    /// One lane of [`levels`].
    pub(crate) fn level(self, value: f32) -> usize {
        if value.is_nan() {
            return NAN_LEVEL;
        }
        let level = ((value - self.min) * self.per_unit).clamp(0.0, LAST_LEVEL as f32);
        (level + ROUNDER).to_bits() as usize % TABLE_LEN
    }
}

/// The table entry of each value.
#[inline(always)]
fn levels<S: Simd>(simd: S, scale: Scale, values: &Block<f32>) -> Block<u32> {
    let values = f32x16::load_array_ref(simd, values);
    // After adding the rounder, the level is the float's low bits.
    let level = saturate((values - scale.min) * scale.per_unit, LAST_LEVEL as f32) + ROUNDER;
    // Only NaN differs from itself.
    let level = values.simd_eq(values).select(level, f32x16::splat(simd, ROUNDER + NAN_LEVEL as f32));
    (level.bitcast::<u32x16<S>>() & (TABLE_LEN as u32 - 1)).to_array()
}

#[inline(never)]
pub(crate) fn paint(table: &[[u8; 4]; TABLE_LEN], scale: Scale, field: &[Block<f32>], pixels: &mut [Block<[u8; 4]>]) {
    dispatch!(lite_cpu::level(), simd => {
        for (values, pixels) in field.iter().zip(pixels) {
            for (pixel, level) in pixels.iter_mut().zip(levels(simd, scale, values)) {
                *pixel = table[level as usize];
            }
        }
    });
}

/// `table` holds channels in 256ths of a byte, and `thresholds` what each lane adds before the fraction is dropped.
#[inline(never)]
pub(crate) fn paint_dithered(
    table: &[[u16; 4]; TABLE_LEN],
    scale: Scale,
    thresholds: &Block<[u16; 4]>,
    field: &[Block<f32>],
    pixels: &mut [Block<[u8; 4]>],
) {
    dispatch!(lite_cpu::level(), simd => {
        for (values, pixels) in field.iter().zip(pixels) {
            // The lookups go one by one, so they have a loop of their own and the sums below are vectorised.
            let mut fine = Block::<[u16; 4]>::default();
            for (color, level) in fine.iter_mut().zip(levels(simd, scale, values)) {
                *color = table[level as usize];
            }
            let channels = fine.as_flattened().iter().zip(thresholds.as_flattened());
            for (byte, (channel, threshold)) in pixels.as_flattened_mut().iter_mut().zip(channels) {
                *byte = (channel.wrapping_add(*threshold) >> 8) as u8;
            }
        }
    });
}
