//! The rounding fixed-point multiply. Every instruction set but SSE2 has it, and `fearless_simd` does not.

#[cfg(target_arch = "aarch64")]
use core::arch::aarch64::{int16x8_t, vqrdmulhq_s16};
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use core::arch::wasm32::{i16x8_q15mulr_sat, v128};
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::{__m128i, __m256i, __m512i, _mm_mulhrs_epi16, _mm256_mulhrs_epi16, _mm512_mulhrs_epi16};

use fearless_simd::{Simd, i16x8, i16x16, i16x32, prelude::*};

/// `a * b / 32768`, with halves rounded up. Machines differ when both are `i16::MIN`, so one must not be.
#[inline(always)]
pub(super) fn multiply<S: Simd>(a: i16x32<S>, b: i16x32<S>) -> i16x32<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.simd.level().as_avx512() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn native(avx512: Avx512, a: __m512i, b: __m512i) -> __m512i {
                _mm512_mulhrs_epi16(a, b)
            }
        );
        return native(avx512, a.into(), b.into()).simd_into(a.simd);
    }
    // Without that instruction set, try the next narrower one on each half.
    let (a_low, a_high) = a.split();
    let (b_low, b_high) = b.split();
    multiply_16(a_low, b_low).combine(multiply_16(a_high, b_high))
}

#[inline(always)]
fn multiply_16<S: Simd>(a: i16x16<S>, b: i16x16<S>) -> i16x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn native(avx2: Avx2, a: __m256i, b: __m256i) -> __m256i {
                _mm256_mulhrs_epi16(a, b)
            }
        );
        return native(avx2, a.into(), b.into()).simd_into(a.simd);
    }
    let (a_low, a_high) = a.split();
    let (b_low, b_high) = b.split();
    multiply_8(a_low, b_low).combine(multiply_8(a_high, b_high))
}

#[inline(always)]
fn multiply_8<S: Simd>(a: i16x8<S>, b: i16x8<S>) -> i16x8<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = a.simd.level().as_sse4_2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn native(sse: Sse4_2, a: __m128i, b: __m128i) -> __m128i {
                _mm_mulhrs_epi16(a, b)
            }
        );
        return native(sse, a.into(), b.into()).simd_into(a.simd);
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(neon) = a.simd.level().as_neon() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn native(neon: Neon, a: int16x8_t, b: int16x8_t) -> int16x8_t {
                vqrdmulhq_s16(a, b)
            }
        );
        return native(neon, a.into(), b.into()).simd_into(a.simd);
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if a.simd.level().as_wasm_simd128().is_some() {
        let product: v128 = i16x8_q15mulr_sat(a.into(), b.into());
        return product.simd_into(a.simd);
    }
    // SSE2 and the scalar build go lane by lane.
    i16x8::from_fn(a.simd, |lane| one_lane(a[lane], b[lane]))
}

/// [`multiply`] on one pair.
#[inline(always)]
pub(super) const fn one_lane(a: i16, b: i16) -> i16 {
    ((a as i32 * b as i32 + (1 << 14)) >> 15) as i16
}
