//! RGBA bytes between sRGB and Display P3, in 16-bit fixed point: twice the lanes of floats, and no look-up in memory.

use fearless_simd::{Simd, dispatch, f32x16, i16x32, i32x16, prelude::*, u16x32, u32x16};

use super::q15::multiply;
use super::{ROUNDER, three};

pub(crate) type Pixels = [[u8; 4]; 32];

/// Full light. It makes the curve's straight part a whole [`TOE_SLOPE`] when bytes are counted in 64ths.
const WHITE: i16 = 30122;
const TOE_SLOPE: i16 = 7;
const LINEAR_KNEE: i16 = 94;
const LAST_TOE_BYTE: i16 = 10;
/// From `byte << 7` to light, on the straight part.
const TOE_DECODE: i16 = 2341;
/// The same above the knee: a minimax fit.
const DECODE: [i16; 6] = [2339, -8601, 19675, 15990, 962, 29];
/// From `sqrt(light << 16) - ROOT_CENTRE` to 64ths of a byte: a minimax fit, within 0.2 of a byte.
const ENCODE: [i16; 5] = [-1495, 1033, -1018, 11635, 9603];
const ROOT_CENTRE: f32 = 24576.0;

/// A matrix whose rows sum to 1, and whose blue feeds only blue. Each channel then moves by shares of its differences
/// from the others, so greys stay exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mixing {
    /// The share of green in red, of red in green, and of red and of green in blue.
    shares: [i16; 4],
    /// Whether a result can fall outside the gamut.
    clips: bool,
}

impl Mixing {
    /// `None` unless the matrix has that form.
    pub(crate) fn new([red, green, blue]: &[[f32; 3]; 3]) -> Option<Self> {
        let fixed = |share: f32| libm::roundf(share * 32768.0) as i16;
        let shares = [green[0], red[1], red[2], green[2]].map(fixed);
        (fixed(blue[0]) == 0 && fixed(blue[1]) == 0)
            .then_some(Self { shares, clips: shares.iter().any(|&share| share < 0) })
    }
}

#[inline(never)]
pub(crate) fn convert(mixing: Mixing, input: &[Pixels], output: &mut [Pixels]) {
    dispatch!(lite_cpu::level(), simd => convert_blocks(simd, mixing, input, output));
}

/// Three blocks are under way at once, each at its own step. One block's steps form so long a chain that the
/// processor would mostly wait, above all for the square roots.
#[inline(always)]
fn convert_blocks<S: Simd>(simd: S, mixing: Mixing, input: &[Pixels], output: &mut [Pixels]) {
    let zero = [i16x32::splat(simd, 0); 3];
    let (mut light, mut earlier_light, mut earlier_roots) = (zero, zero, zero);
    for index in 0..input.len() + 2 {
        let mut roots = zero;
        roots[0] = root(light[0]);
        if let Some(target) = output.get_mut(index.wrapping_sub(2)) {
            let [red, green, blue] = encode(earlier_light, earlier_roots);
            let [_, blue_alpha] = load(simd, &input[index - 2]);
            store([red | green << 8, blue | blue_alpha & 0xff00], target);
        }
        roots[1] = root(light[1]);
        earlier_light = light;
        if let Some(source) = input.get(index) {
            light = mix(mixing, decode(load(simd, source)));
        }
        roots[2] = root(earlier_light[2]);
        earlier_roots = roots;
    }
}

/// Takes the low and the high halves of the pixels apart. The order of pixels changes, and [`store`] restores it.
#[inline(always)]
fn load<S: Simd>(simd: S, pixels: &Pixels) -> [u16x32<S>; 2] {
    let first = u32x16::from_fn(simd, |lane| u32::from_le_bytes(pixels[lane]));
    let second = u32x16::from_fn(simd, |lane| u32::from_le_bytes(pixels[16 + lane]));
    let [low, high] = exchange_halves(first, second);
    [low.bitcast(), high.bitcast()]
}

#[inline(always)]
fn store<S: Simd>([low, high]: [u16x32<S>; 2], pixels: &mut Pixels) {
    for (pixels, words) in pixels.chunks_exact_mut(16).zip(exchange_halves::<S>(low.bitcast(), high.bitcast())) {
        for (pixel, word) in pixels.iter_mut().zip(words.to_array()) {
            *pixel = word.to_le_bytes();
        }
    }
}

#[inline(always)]
fn exchange_halves<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> [u32x16<S>; 2] {
    [a & 0xffff | b << 16, a >> 16 | b & 0xffff_0000]
}

#[inline(always)]
fn decode<S: Simd>([red_green, blue_alpha]: [u16x32<S>; 2]) -> [i16x32<S>; 3] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = red_green.simd.level().as_avx512() {
        let ([red, green], [blue, _]) = (table::decode(avx512, red_green), table::decode(avx512, blue_alpha));
        return [red, green, blue];
    }
    let bytes = [red_green & 0xff, red_green >> 8, blue_alpha & 0xff];
    let x = three!(i => (bytes[i] << 7).cast_signed());
    let (curved, slope) = (polynomial(x, DECODE), i16x32::splat(x[0].simd, TOE_DECODE));
    three!(i => x[i].simd_gt(LAST_TOE_BYTE << 7).select(curved[i], multiply(x[i], slope)))
}

#[inline(always)]
fn mix<S: Simd>(Mixing { shares, clips }: Mixing, [red, green, blue]: [i16x32<S>; 3]) -> [i16x32<S>; 3] {
    let simd = red.simd;
    let to_green = green - red;
    let into_blue =
        multiply(red - blue, i16x32::splat(simd, shares[2])) + multiply(green - blue, i16x32::splat(simd, shares[3]));
    let mixed = [
        red.saturating_add(multiply(to_green, i16x32::splat(simd, shares[0]))),
        green.saturating_sub(multiply(to_green, i16x32::splat(simd, shares[1]))),
        blue.saturating_add(into_blue),
    ];
    if clips { three!(i => mixed[i].max(0).min(WHITE)) } else { mixed }
}

#[inline(always)]
fn root<S: Simd>(light: i16x32<S>) -> i16x32<S> {
    let pairs: u32x16<S> = light.bitcast();
    let [roots, _] = exchange_halves(centred_root(pairs << 16), centred_root(pairs & 0xffff_0000));
    roots.bitcast()
}

/// The result is in the low 16 bits.
#[inline(always)]
fn centred_root<S: Simd>(x: u32x16<S>) -> u32x16<S> {
    let x: f32x16<S> = x.bitcast::<i32x16<S>>().to_float();
    (x.sqrt() + (1.5 * ROUNDER - ROOT_CENTRE)).bitcast()
}

#[inline(always)]
fn encode<S: Simd>(light: [i16x32<S>; 3], roots: [i16x32<S>; 3]) -> [u16x32<S>; 3] {
    let (curved, to_bytes) = (polynomial(roots, ENCODE), i16x32::splat(light[0].simd, 512));
    three!(i => multiply(light[i].simd_gt(LINEAR_KNEE).select(curved[i], light[i] * TOE_SLOPE), to_bytes).cast_unsigned())
}

#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: [i16x32<S>; 3], coefficients: [i16; N]) -> [i16x32<S>; 3] {
    let mut sum = [i16x32::splat(x[0].simd, coefficients[0]); 3];
    for &coefficient in &coefficients[1..] {
        sum = three!(i => multiply(sum[i], x[i]) + coefficient);
    }
    sum
}

/// AVX-512 holds all 256 answers of [`decode`] in eight registers, and picks from them in fewer steps.
#[cfg(target_arch = "x86_64")]
mod table {
    use core::arch::x86_64::{__m512i, _mm512_mask_blend_epi8, _mm512_movepi8_mask, _mm512_permutex2var_epi8};

    use fearless_simd::{Avx512, Simd, i16x32, prelude::*, u8x64, u16x32};

    use super::{DECODE, LAST_TOE_BYTE, TOE_DECODE};
    use crate::lanes::q15::one_lane;

    /// The low bytes of the answers, then the high ones.
    const LIGHT: [[[u8; 64]; 4]; 2] = {
        let mut table = [[[0; 64]; 4]; 2];
        let mut byte = 0;
        while byte < 256 {
            let (x, mut curved, mut term) = ((byte as i16) << 7, DECODE[0], 1);
            while term < DECODE.len() {
                (curved, term) = (one_lane(curved, x) + DECODE[term], term + 1);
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
        let (low, high) = (look_up(avx512, &LIGHT[0], pairs), look_up(avx512, &LIGHT[1], pairs));
        [(low & 0xff | high << 8).cast_signed(), (low >> 8 | high & 0xff00).cast_signed()]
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
}
