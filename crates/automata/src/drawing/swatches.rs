//! A quick way to colour a line that has few materials and nothing that fades.
//!
//! A shuffle looks up a whole vector in a table of 16 bytes. That is room for one colour channel of two materials,
//! with eight variants each. So the ranks are taken in pairs, and each pair in a vector costs four shuffles.

use alloc::boxed::Box;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::paint::Pixel;
use super::{FADE_STEPS, SHADES};
use crate::storage::SIDE;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{Lanes, has_shuffle, load, splat, starts, store};
use crate::storage::line::{CellLine, FLAGS, LIFE, RANK};
use crate::{Cell, SMALL_BUILD};

/// The variants of a material. They are its first shades, which have not faded.
const VARIANTS: usize = 8;
/// The most pairs in a vector for which shuffles beat looking up each pixel. Wasm's shuffles and selects each
/// take several instructions.
const MAX_PAIRS: usize = if cfg!(target_family = "wasm") { 2 } else { 5 };

/// For each channel, the variants of an even rank and then those of the next.
type Swatch = [[u8; 2 * VARIANTS]; 4];

/// A swatch for each pair of ranks. The small build has none, to save their code.
#[derive(Clone)]
pub(super) struct Swatches(Box<[Swatch]>);

impl Swatches {
    /// Takes the colours by rank and shade.
    pub(super) fn new(colors: &[Pixel]) -> Self {
        if SMALL_BUILD {
            return Self(Box::default());
        }
        let swatch = |pair: &[Pixel]| {
            let mut swatch = Swatch::default();
            for entry in 0..2 * VARIANTS {
                let pixel = pair.at(entry / VARIANTS * SHADES + entry % VARIANTS);
                for (channel, &value) in swatch.iter_mut().zip(pixel) {
                    channel[entry] = value;
                }
            }
            swatch
        };
        Self(colors.chunks(2 * SHADES).map(swatch).collect())
    }

    /// Colours a whole line, or returns false and leaves it unfinished.
    #[inline(always)]
    pub(super) fn paint_line<S: Simd>(&self, simd: S, line: &CellLine, pixels: &mut [u8]) -> bool {
        if SMALL_BUILD || !has_shuffle(simd) || has_fading_cell(simd, line) {
            return false;
        }
        for at in starts::<S>() {
            let Some(channels) = self.look_up(simd, line, at) else { return false };
            store_pixels::<S>(channels, pixels, at);
        }
        true
    }

    /// The red, green, blue and alpha of a vector of cells, or `None` if it has too many materials.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, line: &CellLine, at: usize) -> Option<[Lanes<S>; 4]> {
        let ranks = load(simd, &line.0[RANK], at);
        let pairs = ranks >> 1;
        let variants = load(simd, &line.0[FLAGS], at) >> Cell::VARIANT_SHIFT;
        let entries = ((ranks & 1) << VARIANTS.ilog2()) | variants;

        let mut channels = [splat(simd, 0); 4];
        let mut uncoloured = u64::MAX >> (SIDE - Lanes::<S>::LEN);
        for _ in 0..MAX_PAIRS {
            // Colour the first cell that has no colour yet, and all others of its pair.
            let column = at + uncoloured.trailing_zeros() as usize;
            let pair = line.0[RANK][column % SIDE] >> 1;
            let is_of_pair = pairs.simd_eq(pair);
            for (channel, table) in channels.iter_mut().zip(self.0.at(pair.into())) {
                let table = Lanes::<S>::block_splat(u8x16::load_array_ref(simd, table));
                *channel = is_of_pair.select(table.swizzle_dyn_within_blocks(entries), *channel);
            }
            uncoloured &= !is_of_pair.to_bitmask();
            if uncoloured == 0 {
                return Some(channels);
            }
        }
        None
    }
}

#[inline(always)]
fn has_fading_cell<S: Simd>(simd: S, line: &CellLine) -> bool {
    let mut least = splat(simd, u8::MAX);
    for at in starts::<S>() {
        // A life of 0 never ends. Less 1 it wraps round to 255, so it does not count as fading.
        least = least.min(load(simd, &line.0[LIFE], at) - 1);
    }
    least.simd_lt(FADE_STEPS).any_true()
}

/// Weaves a vector of each channel into four vectors of pixels, for the cells from column `at`.
#[inline(always)]
fn store_pixels<S: Simd>([red, green, blue, alpha]: [Lanes<S>; 4], pixels: &mut [u8], at: usize) {
    // Bytes are woven into pairs, and then the pairs into pixels. Each weave gives a first and a last half.
    let (first_red_green, last_red_green) = red.interleave(green);
    let (first_blue_alpha, last_blue_alpha) = blue.interleave(alpha);
    let (first, second) = S::u16s::from_bytes(first_red_green).interleave(S::u16s::from_bytes(first_blue_alpha));
    let (third, fourth) = S::u16s::from_bytes(last_red_green).interleave(S::u16s::from_bytes(last_blue_alpha));
    for (number, quarter) in [first, second, third, fourth].iter().enumerate() {
        store::<S>(quarter.to_bytes(), pixels, size_of::<Pixel>() * at + number * Lanes::<S>::LEN);
    }
}
