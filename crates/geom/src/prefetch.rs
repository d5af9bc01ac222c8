//! Asks the processor for memory ahead of time. A ray through a large mesh or scene mostly waits for memory.

/// Whether [`prefetch`] does anything, and so whether it is worth finding addresses for it.
pub(crate) const CAN_PREFETCH: bool = cfg!(all(target_arch = "x86_64", target_feature = "sse"));
const CACHE_LINE: usize = 64;

/// Starts to load a value that will be read soon. It changes no result, and the address need not be valid.
#[inline(always)]
pub(crate) fn prefetch<T>(value: *const T) {
    // A value that starts within a line may reach into one more.
    let slack = CACHE_LINE.saturating_sub(align_of::<T>());
    for line in 0..(size_of::<T>() + slack).div_ceil(CACHE_LINE) {
        prefetch_line(value.cast::<i8>().wrapping_add(line * CACHE_LINE));
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
#[expect(unsafe_code, reason = "the instruction is only offered as an intrinsic")]
#[inline(always)]
fn prefetch_line(address: *const i8) {
    use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: the target has SSE. The instruction reads nothing that the program sees, and never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

/// Stable Rust has no such hint for other processors.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
#[inline(always)]
const fn prefetch_line(_: *const i8) {}
