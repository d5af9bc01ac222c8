//! Pixels taken apart into one vector a channel, for the steps that mix channels.

use fearless_simd::{Simd, dispatch, f32x16, mask32x16, prelude::*};

use super::curve::{decode_vectors, encode_vectors};
use super::math::{one_nan, root, saturate};
use super::{Block, LANES, Trio, in_place, load, store, three};

/// The three channels of [`LANES`] pixels, one after another. The pixels are in no stated order.
pub(crate) type Planes = Trio<f32>;

/// How many [`Planes`] go through the steps together: few enough to stay in the first cache.
const BATCH: usize = 16;

/// Lets `steps` work on the colour of RGB or RGBA pixels. Alpha is left alone.
pub(crate) fn with_planes<const N: usize>(pixels: &mut [[f32; N]], steps: impl Fn(&mut [Planes])) {
    const { assert!(N == 3 || N == 4, "a pixel has 3 or 4 channels") };
    in_place(pixels, |blocks: &mut [Block<[f32; N]>]| {
        // Only splitting and joining know the pixels' layout, so each step is compiled once for RGB and RGBA.
        let mut batch = [[0.0; 3 * LANES]; BATCH];
        for blocks in blocks.chunks_mut(BATCH) {
            let batch = &mut batch[..blocks.len()];
            let vectors = blocks.as_flattened_mut().as_flattened_mut().as_chunks_mut().0;
            if N == 3 {
                split_rgb(vectors, batch);
            } else {
                split_rgba(vectors, batch);
            }
            steps(batch);
            if N == 3 { join_rgb(batch, vectors) } else { join_rgba(batch, vectors) }
        }
    });
}

/// Lane `l` of the result is from vector `(start - l) mod 3`. Since 16 is 1 mod 3, that picks channel `start` out of
/// three vectors of RGB.
#[inline(always)]
fn weave<S: Simd>(vectors: [f32x16<S>; 3], start: usize) -> f32x16<S> {
    const EVERY_THIRD: u64 = 0b1001_0010_0100_1001;
    let simd = vectors[0].simd;
    let first = EVERY_THIRD << start;
    let second = EVERY_THIRD << ((start + 2) % 3);
    // Each vector gives every third lane, and the third takes those that the other two leave.
    let rest = mask32x16::from_bitmask(simd, second).select(vectors[1], vectors[2]);
    mask32x16::from_bitmask(simd, first).select(vectors[0], rest)
}

/// From 16 RGB pixels to one vector for each channel, with no shuffle but two rotations.
#[inline(always)]
fn from_rgb<S: Simd>(pixels: [f32x16<S>; 3]) -> [f32x16<S>; 3] {
    // Each channel comes out one lane further on than the one before. Turning it back puts a pixel in one lane.
    let [red, green, blue] = three!(i => weave(pixels, i));
    [red, green.rotate_elements_left::<1>(), blue.rotate_elements_left::<2>()]
}

/// The inverse of [`from_rgb`].
#[inline(always)]
fn to_rgb<S: Simd>([red, green, blue]: [f32x16<S>; 3]) -> [f32x16<S>; 3] {
    let green = green.rotate_elements_right::<1>();
    let blue = blue.rotate_elements_right::<2>();
    [weave([red, blue, green], 0), weave([green, red, blue], 0), weave([blue, green, red], 0)]
}

#[inline(always)]
fn transform<S: Simd>([x, y, z]: &[[f32; 3]; 3], [a, b, c]: [f32x16<S>; 3]) -> [f32x16<S>; 3] {
    three!(i => a * x[i] + b * y[i] + c * z[i])
}

/// Decodes RGB, multiplies it and encodes it: the bits of the separate steps, in one pass instead of five.
#[inline(never)]
pub(crate) fn convert_curved_rgb(matrix: &[[f32; 3]; 3], pixels: &mut [Trio<f32>]) {
    // Encoding trails decoding, so that neither waits for the other.
    const LAG: usize = 2;
    dispatch!(lite_cpu::level(), simd => {
        for index in 0..pixels.len() + LAG {
            if let Some(trio) = pixels.get_mut(index) {
                store(transform(matrix, from_rgb(decode_vectors(load(simd, trio)))), trio);
            }
            // In the first rounds the index wraps round, and there is nothing to encode yet.
            if let Some(trio) = pixels.get_mut(index.wrapping_sub(LAG)) {
                store(to_rgb(encode_vectors(load(simd, trio))), trio);
            }
        }
    });
}

#[inline(never)]
fn split_rgb(vectors: &[Block<f32>], batch: &mut [Planes]) {
    dispatch!(lite_cpu::level(), simd => {
        for (pixels, planes) in vectors.as_flattened().as_chunks().0.iter().zip(batch) {
            store(from_rgb(load(simd, pixels)), planes);
        }
    });
}

#[inline(never)]
fn join_rgb(batch: &[Planes], vectors: &mut [Block<f32>]) {
    dispatch!(lite_cpu::level(), simd => {
        for (pixels, planes) in vectors.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(batch) {
            store(to_rgb(load(simd, planes)), pixels);
        }
    });
}

#[inline(never)]
fn split_rgba(vectors: &[Block<f32>], batch: &mut [Planes]) {
    dispatch!(lite_cpu::level(), simd => {
        for ([a, b, c, d], planes) in vectors.as_chunks().0.iter().zip(batch) {
            // The first round parts red and blue from green and alpha, and the second parts each pair.
            let front = f32x16::load_array_ref(simd, a).deinterleave(f32x16::load_array_ref(simd, b));
            let back = f32x16::load_array_ref(simd, c).deinterleave(f32x16::load_array_ref(simd, d));
            let (red, blue) = front.0.deinterleave(back.0);
            store([red, front.1.unzip_low(back.1), blue], planes);
        }
    });
}

#[inline(never)]
fn join_rgba(batch: &[Planes], vectors: &mut [Block<f32>]) {
    dispatch!(lite_cpu::level(), simd => {
        // Every fourth lane.
        let is_alpha = mask32x16::from_bitmask(simd, 0x8888);
        for (pixels, planes) in vectors.as_chunks_mut::<4>().0.iter_mut().zip(batch) {
            let [red, green, blue] = load(simd, planes);
            // Green stands in for alpha, until the old alpha is put back.
            let even = red.interleave(blue);
            let odd = green.interleave(green);
            let front = even.0.interleave(odd.0);
            let back = even.1.interleave(odd.1);
            for (old, new) in pixels.iter_mut().zip([front.0, front.1, back.0, back.1]) {
                is_alpha.select(f32x16::load_array_ref(simd, old), new).store_array(old);
            }
        }
    });
}

/// Multiplies each pixel by a matrix.
#[inline(never)]
pub(crate) fn multiply(matrix: &[[f32; 3]; 3], batch: &mut [Planes]) {
    dispatch!(lite_cpu::level(), simd => {
        for planes in batch {
            let sums = transform(matrix, load(simd, planes));
            // Infinite channels can cancel to NaN.
            store(three!(i => one_nan(sums[i])), planes);
        }
    });
}

/// A step that treats each value alone.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Clip,
    Cube,
    CubeRoot,
}

#[inline(never)]
pub(crate) fn each(step: Step, batch: &mut [Planes]) {
    dispatch!(lite_cpu::level(), simd => each_block(simd, step, batch.as_flattened_mut().as_chunks_mut().0));
}

#[inline(always)]
fn each_block<S: Simd>(simd: S, step: Step, blocks: &mut [Block<f32>]) {
    for block in blocks {
        let x = f32x16::load_array_ref(simd, block);
        let y = match step {
            Step::Clip => saturate(x, 1.0),
            Step::Cube => x * x * x,
            Step::CubeRoot => {
                // `root` takes only positive normal floats.
                let is_tiny = x.abs().simd_lt(f32::MIN_POSITIVE);
                is_tiny.select(f32x16::splat(simd, 0.0), root::<S, 3>(x.abs()).copysign(x))
            }
        };
        y.store_array(block);
    }
}
