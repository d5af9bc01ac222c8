//! Asks the processor for memory ahead of time. A hint changes no result, and its address need not be valid.

/// Whether the hints do anything, and so whether it is worth finding addresses for them. Stable Rust has them only
/// for x86.
pub const CAN_PREFETCH: bool = cfg!(all(target_arch = "x86_64", target_feature = "sse2"));
const CACHE_LINE: usize = 64;

/// Starts to load a whole value that is about to be read, into the nearest cache.
#[inline(always)]
pub fn prefetch<T>(value: *const T) {
    // A value that starts within a line may reach into one more.
    let slack = CACHE_LINE.saturating_sub(align_of::<T>());
    for line in 0..(size_of::<T>() + slack).div_ceil(CACHE_LINE) {
        hint(value.cast::<i8>().wrapping_add(line * CACHE_LINE), true);
    }
}

/// Starts to load one cache line into the second cache, where it crowds out nothing that is in use now.
#[inline(always)]
pub fn prefetch_for_later<T>(address: *const T) {
    hint(address.cast(), false);
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn hint(address: *const i8, is_soon: bool) {
    use core::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn with_sse2(sse2: Sse2, address: *const i8, is_soon: bool) {
            if is_soon { _mm_prefetch::<_MM_HINT_T0>(address) } else { _mm_prefetch::<_MM_HINT_T1>(address) }
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        with_sse2(sse2, address, is_soon);
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
const fn hint(_: *const i8, _: bool) {}
