//! The lanes of each instruction set, at its native width.

use fearless_simd::prelude::*;

use super::{Lanes, inlined};
use crate::kernels::GradientTable;

/// The `min` and `max` of wasm take care of NaN and the sign of zero, which costs up to eight instructions on x86. A
/// comparison and a choice become its `pmin` and `pmax`, which cost one.
const IS_WASM: bool = cfg!(target_family = "wasm");

impl<S: Simd> Lanes for S {
    type Float = S::f32s;
    type Uint = S::u32s;
    type Mask = S::mask32s;

    inlined! {
        fn float(self, value: f32) -> S::f32s = S::f32s::splat(self, value);
        fn uint(self, value: u32) -> S::u32s = S::u32s::splat(self, value);
        fn less(self, a: S::f32s, b: S::f32s) -> S::mask32s = a.simd_lt(b);
        // The shift makes the lowest bit the sign, which is the bit that x86 selects by.
        fn is_odd(self, a: S::u32s) -> S::mask32s = (a << 31).bitcast::<S::i32s>().simd_lt(0);
        fn any(self, mask: S::mask32s) -> bool = mask.any_true();
        fn select(self, mask: S::mask32s, yes: S::f32s, no: S::f32s) -> S::f32s = mask.select(yes, no);
        fn select_uint(self, mask: S::mask32s, yes: S::u32s, no: S::u32s) -> S::u32s = mask.select(yes, no);
        fn min(self, a: S::f32s, b: S::f32s) -> S::f32s = if IS_WASM { b.simd_lt(a).select(b, a) } else { a.min(b) };
        fn max(self, a: S::f32s, b: S::f32s) -> S::f32s = if IS_WASM { a.simd_lt(b).select(b, a) } else { a.max(b) };
        fn decrement_if(self, mask: S::mask32s, a: S::f32s) -> S::f32s = mask.select(a - 1.0, a);
        fn max_zero(self, a: S::f32s) -> S::f32s = Lanes::max(self, a, self.float(0.0));
        fn min_uint(self, a: S::u32s, b: S::u32s) -> S::u32s = a.min(b);
        fn abs(self, a: S::f32s) -> S::f32s = a.abs();
        fn sqrt(self, a: S::f32s) -> S::f32s = a.sqrt();
        fn bits(self, a: S::f32s) -> S::u32s = a.bitcast();
        fn signed_float(self, a: S::u32s) -> S::f32s = a.bitcast::<S::i32s>().to_float();
    }

    #[inline(always)]
    fn look_up(self, table: &GradientTable, index: S::u32s) -> S::f32s {
        #[cfg(target_arch = "x86_64")]
        if let Some(entries) = look_up_on_x86(self, table, index) {
            return entries;
        }
        // `GradientTable` explains how a shuffle of bytes and one subtraction give a float.
        let bytes = S::u8s::block_splat(table.bytes.simd_into(self));
        bytes.swizzle_dyn_within_blocks(index.bitcast::<S::u8s>()).bitcast::<S::f32s>() - table.bias
    }

    #[inline(always)]
    fn with_instruction_set<R>(self, body: impl FnOnce() -> R) -> R {
        // Elsewhere there is one instruction set, which every function has, and a quarter as much to compile.
        if cfg!(any(target_arch = "x86", target_arch = "x86_64")) { self.vectorize(body) } else { body() }
    }
}

/// The entries, on the two instruction sets that have a quicker way than the shuffle of bytes.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn look_up_on_x86<S: Simd>(simd: S, table: &GradientTable, index: S::u32s) -> Option<S::f32s> {
    use core::arch::x86_64::{__m512, __m512i, _mm512_permutexvar_ps};

    use fearless_simd::{Level, f32x16, u32x16};

    fearless_simd::kernel!(
        #[inline(always)]
        fn permute(avx512: Avx512, index: __m512i, table: __m512) -> __m512 {
            _mm512_permutexvar_ps(index, table)
        }
    );

    match simd.level() {
        // The whole table fits one register. The test of a constant keeps this arm out of the other sets' code.
        Level::Avx512(avx512) if const { S::f32s::LEN == super::MAX_LANES } => {
            let index = u32x16::from_slice(avx512, index.as_slice());
            let floats = f32x16::from_slice(avx512, &table.floats);
            let entries: f32x16<_> = permute(avx512, index.into(), floats.into()).simd_into(avx512);
            Some(S::f32s::from_slice(simd, entries.as_slice()))
        }
        // SSE2 has no shuffle of bytes, and four loads cost less than imitating one.
        Level::Sse2(_) if const { S::f32s::LEN == 4 } => {
            let entries = [table.entry(index[0]), table.entry(index[1]), table.entry(index[2]), table.entry(index[3])];
            Some(S::f32s::from_slice(simd, &entries))
        }
        _ => None,
    }
}
