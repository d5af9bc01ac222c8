//! RGBA bytes between sRGB and Display P3, in 16-bit fixed point: twice the lanes of floats, and no look-up in memory.

#[cfg(target_arch = "x86_64")]
mod table;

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
/// Taken off each root, so that it fits an `i16`.
const ROOT_CENTRE: f32 = 24576.0;
/// 1 in the fixed point of [`multiply`], and 1/64 in it.
const ONE: f32 = 32768.0;
const ONE_64TH: i16 = 512;

/// A matrix whose rows sum to 1, and whose blue feeds only blue. Each channel then moves by shares of its differences
/// from the others, so greys stay exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mixing {
    /// The matrix's entries off its diagonal, in fixed point.
    green_in_red: i16,
    red_in_green: i16,
    red_in_blue: i16,
    green_in_blue: i16,
    /// Whether a result can fall outside the gamut.
    clips: bool,
}

impl Mixing {
    /// `None` unless the matrix has that form.
    pub(crate) fn new([red, green, blue]: &[[f32; 3]; 3]) -> Option<Self> {
        let fixed = |share: f32| libm::roundf(share * ONE) as i16;
        if fixed(blue[0]) != 0 || fixed(blue[1]) != 0 {
            return None;
        }
        let shares = [green[0], red[1], red[2], green[2]].map(fixed);
        let [green_in_red, red_in_green, red_in_blue, green_in_blue] = shares;
        // Without a negative share, each result is a mean of the channels.
        let clips = shares.iter().any(|&share| share < 0);
        Some(Self { green_in_red, red_in_green, red_in_blue, green_in_blue, clips })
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
    let mut light = zero;
    let mut earlier_light = zero;
    let mut earlier_roots = zero;
    for index in 0..input.len() + 2 {
        // The roots of block `index - 1` are spread between the other steps, so that they are taken meanwhile.
        let mut roots = zero;
        roots[0] = root(light[0]);

        // Encode block `index - 2`. In the first rounds that index wraps round, and there is none.
        if let Some(target) = output.get_mut(index.wrapping_sub(2)) {
            let [red, green, blue] = encode(earlier_light, earlier_roots);
            // Alpha is read again here, which is cheaper than carrying it through the steps.
            let [_, blue_alpha] = load(simd, &input[index - 2]);
            store([red | (green << 8), blue | (blue_alpha & 0xff00)], target);
        }
        roots[1] = root(light[1]);

        // Decode and mix block `index`.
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

/// The low halves of both vectors' lanes in one vector, and the high halves in another. It is its own inverse.
#[inline(always)]
fn exchange_halves<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> [u32x16<S>; 2] {
    [(a & 0xffff) | (b << 16), (a >> 16) | (b & 0xffff_0000)]
}

/// From bytes to the light of each channel.
#[inline(always)]
fn decode<S: Simd>([red_green, blue_alpha]: [u16x32<S>; 2]) -> [i16x32<S>; 3] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = red_green.simd.level().as_avx512() {
        let [red, green] = table::decode(avx512, red_green);
        let [blue, _] = table::decode(avx512, blue_alpha);
        return [red, green, blue];
    }
    // Without the table, work out both parts of the curve and pick one.
    let bytes = [red_green & 0xff, red_green >> 8, blue_alpha & 0xff];
    // Shifted, a byte is a fraction just under 1 in fixed point.
    let x = three!(i => (bytes[i] << 7).cast_signed());
    let curved = polynomial(x, DECODE);
    let slope = i16x32::splat(x[0].simd, TOE_DECODE);
    three!(i => x[i].simd_gt(LAST_TOE_BYTE << 7).select(curved[i], multiply(x[i], slope)))
}

#[inline(always)]
fn mix<S: Simd>(mixing: Mixing, [red, green, blue]: [i16x32<S>; 3]) -> [i16x32<S>; 3] {
    let simd = red.simd;
    let red_to_green = green - red;
    let red_into_blue = multiply(red - blue, i16x32::splat(simd, mixing.red_in_blue));
    let green_into_blue = multiply(green - blue, i16x32::splat(simd, mixing.green_in_blue));
    let mixed = [
        red.saturating_add(multiply(red_to_green, i16x32::splat(simd, mixing.green_in_red))),
        green.saturating_sub(multiply(red_to_green, i16x32::splat(simd, mixing.red_in_green))),
        blue.saturating_add(red_into_blue + green_into_blue),
    ];
    if mixing.clips { three!(i => mixed[i].max(0).min(WHITE)) } else { mixed }
}

/// What [`ENCODE`] takes: `sqrt(light << 16) - ROOT_CENTRE`.
#[inline(always)]
fn root<S: Simd>(light: i16x32<S>) -> i16x32<S> {
    // Only floats have a square root, so the even and the odd lanes are each widened to a vector of their own.
    let pairs: u32x16<S> = light.bitcast();
    let [roots, _] = exchange_halves(centred_root(pairs << 16), centred_root(pairs & 0xffff_0000));
    roots.bitcast()
}

/// The result is in the low 16 bits.
#[inline(always)]
fn centred_root<S: Simd>(x: u32x16<S>) -> u32x16<S> {
    let x: f32x16<S> = x.bitcast::<i32x16<S>>().to_float();
    // Half a rounder more keeps the sum in range when the result is negative, and leaves it as two's complement.
    (x.sqrt() + (1.5 * ROUNDER - ROOT_CENTRE)).bitcast()
}

/// From light and its [`root`] to bytes.
#[inline(always)]
fn encode<S: Simd>(light: [i16x32<S>; 3], roots: [i16x32<S>; 3]) -> [u16x32<S>; 3] {
    let curved = polynomial(roots, ENCODE);
    let to_bytes = i16x32::splat(light[0].simd, ONE_64TH);
    let in_64ths = three!(i => light[i].simd_gt(LINEAR_KNEE).select(curved[i], light[i] * TOE_SLOPE));
    three!(i => multiply(in_64ths[i], to_bytes).cast_unsigned())
}

/// Horner's rule in fixed point, from the highest power.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: [i16x32<S>; 3], coefficients: [i16; N]) -> [i16x32<S>; 3] {
    let mut sum = [i16x32::splat(x[0].simd, coefficients[0]); 3];
    for &coefficient in &coefficients[1..] {
        sum = three!(i => multiply(sum[i], x[i]) + coefficient);
    }
    sum
}
