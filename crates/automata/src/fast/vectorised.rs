//! The choice of instruction set for the kernels of the lifelike parts.

/// Runs a kernel on the instruction set in use, like `dispatch!`. These kernels are large, and their vectors are 256 bits
/// wide at every level. So on x86-64 two copies serve all levels, which halves the time to compile them.
macro_rules! vectorised {
    ($simd:ident => $kernel:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = {
            use fearless_simd::{Level, Simd};
            match (lite_cpu::level().as_avx2(), Level::baseline().as_sse2()) {
                (Some($simd), _) => $simd.vectorize(#[inline(always)] || $kernel),
                (None, Some($simd)) => $simd.vectorize(#[inline(always)] || $kernel),
                (None, None) => unreachable!("every x86-64 has SSE2"),
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(lite_cpu::level(), $simd => $kernel);
        result
    }};
}
