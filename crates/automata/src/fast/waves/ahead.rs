//! Asks for the next chunk's lines while the carry keeps the processor busy with arithmetic. Without this, a round
//! of the dam in the benchmarks takes about 6% longer.

use super::copy::PLANES;
use crate::storage::line::{CellLine, PlaneLine};

/// The lines of one strip, from some row up. Its addresses are only ever hints, so they may run past the end.
#[derive(Clone, Copy)]
pub(super) struct Ahead {
    pub(super) planes: [*const PlaneLine; PLANES.len()],
    pub(super) cells: *const CellLine,
}

impl Ahead {
    /// Call it with 0, 1, 2 and so on. Every four calls cover a row.
    #[inline(always)]
    pub(super) fn fetch(&self, turn: usize) {
        let row = turn / PLANES.len();
        let first_half = self.planes[turn % PLANES.len()].wrapping_add(row).cast::<u8>();
        prefetch(first_half);
        prefetch(first_half.wrapping_add(size_of::<PlaneLine>() / 2));
        // The ranks come first in a line of cells.
        prefetch(self.cells.wrapping_add(row).cast());
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch(address: *const u8) {
    use core::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(sse2: Sse2, address: *const u8) {
            _mm_prefetch::<_MM_HINT_T1>(address.cast());
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        hint(sse2, address);
    }
}

/// Stable Rust has no such hint for other processors.
#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_: *const u8) {}
