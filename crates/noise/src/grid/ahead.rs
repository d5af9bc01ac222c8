//! Asks the cache for the part of the buffer that will be written next.
//!
//! A strip goes down the rows, and the processor foresees only runs of neighbouring addresses. Unaided, a large grid of
//! Perlin or value noise spends longer waiting for its buffer than working out its samples.

use lite_cpu::prefetch_for_later;

use super::tile::Tile;

/// The floats of a cache line.
const LINE: usize = 16;

/// Goes through the buffer ahead of a strip, one step for each row that the strip writes.
#[derive(Clone, Copy)]
pub(super) struct Ahead {
    /// Only ever a hint, so it may point outside the buffer.
    next: *const f32,
    step: usize,
}

impl Ahead {
    /// For a strip too narrow to fetch anything.
    pub(super) const NOWHERE: Self = Self { next: core::ptr::null(), step: 0 };

    /// For a strip of `width` columns from the tile's column `x` on, and the first `height` of `rows`.
    #[inline(always)]
    pub(super) fn of(tile: &Tile<'_>, is_3d: bool, rows: &[f32], x: usize, [width, height]: [usize; 2]) -> Self {
        if is_3d && tile.size[0] == tile.row_pitch {
            // The same rows of the next slice are one run of memory, which arrives soonest if it is asked for in
            // order. Each strip asks for its share.
            Self { next: rows.as_ptr().wrapping_add(tile.slice_pitch + x * height), step: width }
        } else {
            // The strip to the right.
            Self { next: rows.as_ptr().wrapping_add(tile.left + x + width), step: tile.row_pitch }
        }
    }

    /// Asks for the whole lines among the next `width` floats.
    #[inline(always)]
    pub(super) fn fetch(&mut self, width: usize) {
        for line in 0..width / LINE {
            prefetch_for_later(self.next.wrapping_add(line * LINE));
        }
        self.next = self.next.wrapping_add(self.step);
    }
}
