//! AVX-512 holds all 256 answers of [`decode`](super::decode) in eight registers, and picks from them in fewer steps.

use core::arch::x86_64::{__m512i, _mm512_mask_blend_epi8, _mm512_movepi8_mask, _mm512_permutex2var_epi8};

use fearless_simd::{Avx512, Simd, i16x32, prelude::*, u8x64, u16x32};

use super::{DECODE, LAST_TOE_BYTE, TOE_DECODE};
use crate::lanes::q15::one_lane;

/// The low bytes of the answers, then the high ones.
const LIGHT: [[[u8; 64]; 4]; 2] = {
    let mut table = [[[0; 64]; 4]; 2];
    let mut byte = 0;
    while byte < 256 {
        // The same steps as the other instruction sets take, so the bits are the same.
        let x = (byte as i16) << 7;
        let mut curved = DECODE[0];
        let mut term = 1;
        while term < DECODE.len() {
            curved = one_lane(curved, x) + DECODE[term];
            term += 1;
        }
        let light = if byte as i16 > LAST_TOE_BYTE { curved } else { one_lane(x, TOE_DECODE) };
        [table[0][byte / 64][byte % 64], table[1][byte / 64][byte % 64]] = light.to_le_bytes();
        byte += 1;
    }
    table
};

/// The light of each lane's low byte, and of its high byte.
#[inline(always)]
pub(super) fn decode<S: Simd>(avx512: Avx512, pairs: u16x32<S>) -> [i16x32<S>; 2] {
    let low = look_up(avx512, &LIGHT[0], pairs);
    let high = look_up(avx512, &LIGHT[1], pairs);
    [((low & 0xff) | (high << 8)).cast_signed(), ((low >> 8) | (high & 0xff00)).cast_signed()]
}

#[inline(always)]
fn part(avx512: Avx512, bytes: &[u8; 64]) -> __m512i {
    u8x64::load_array_ref(avx512, bytes).into()
}

#[inline(always)]
fn look_up<S: Simd>(avx512: Avx512, table: &[[u8; 64]; 4], bytes: u16x32<S>) -> u16x32<S> {
    fearless_simd::kernel!(
        #[inline(always)]
        fn native(avx512: Avx512, table: [__m512i; 4], bytes: __m512i) -> __m512i {
            // One permutation picks from 128 bytes by an index's low seven bits. Its top bit picks between the two.
            let below_128 = _mm512_permutex2var_epi8(table[0], bytes, table[1]);
            let from_128 = _mm512_permutex2var_epi8(table[2], bytes, table[3]);
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(bytes), below_128, from_128)
        }
    );
    native(
        avx512,
        [part(avx512, &table[0]), part(avx512, &table[1]), part(avx512, &table[2]), part(avx512, &table[3])],
        bytes.into(),
    )
    .simd_into(bytes.simd)
}
