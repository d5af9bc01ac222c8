//! Pixels taken apart into one vector a channel, for the steps that mix channels.

use fearless_simd::{Simd, dispatch, f32x16, prelude::*};

use super::{Block, LANES, root, saturate, transform};

/// The three channels of [`LANES`] pixels.
pub(crate) type Planes = [Block<f32>; 3];

/// How many [`Planes`] go through the steps together: few enough to stay in the first cache.
const BATCH: usize = 16;

/// Lets `steps` work on the colour of RGB or RGBA pixels. Alpha is left alone.
pub(crate) fn with_planes<const N: usize>(pixels: &mut [[f32; N]], steps: impl Fn(&mut [Planes])) {
    const { assert!(N == 3 || N == 4, "a pixel has 3 or 4 channels") };
    let whole = |blocks: &mut [Block<[f32; N]>]| {
        let mut batch = [Planes::default(); BATCH];
        for blocks in blocks.chunks_mut(BATCH) {
            let batch = &mut batch[..blocks.len()];
            dispatch!(lite_cpu::level(), _simd => split(blocks, batch));
            steps(batch);
            dispatch!(lite_cpu::level(), _simd => join(batch, blocks));
        }
    };
    let (blocks, rest) = pixels.as_chunks_mut();
    whole(blocks);
    if !rest.is_empty() {
        let mut last = [[[0.0; N]; LANES]];
        last[0][..rest.len()].copy_from_slice(rest);
        whole(&mut last);
        rest.copy_from_slice(&last[0][..rest.len()]);
    }
}

#[inline(always)]
fn split<const N: usize>(blocks: &[Block<[f32; N]>], batch: &mut [Planes]) {
    for (block, [red, green, blue]) in blocks.iter().zip(batch) {
        for (lane, pixel) in block.iter().enumerate() {
            (red[lane], green[lane], blue[lane]) = (pixel[0], pixel[1], pixel[2]);
        }
    }
}

#[inline(always)]
fn join<const N: usize>(batch: &[Planes], blocks: &mut [Block<[f32; N]>]) {
    for (block, [red, green, blue]) in blocks.iter_mut().zip(batch) {
        for (lane, pixel) in block.iter_mut().enumerate() {
            (pixel[0], pixel[1], pixel[2]) = (red[lane], green[lane], blue[lane]);
        }
    }
}

#[inline(never)]
pub(crate) fn multiply(matrix: &[[f32; 3]; 3], batch: &mut [Planes]) {
    dispatch!(lite_cpu::level(), simd => multiply_planes(simd, matrix, batch));
}

#[inline(always)]
fn multiply_planes<S: Simd>(simd: S, matrix: &[[f32; 3]; 3], batch: &mut [Planes]) {
    for planes in batch {
        let [a, b, c] = &*planes;
        let input = [f32x16::load_array_ref(simd, a), f32x16::load_array_ref(simd, b), f32x16::load_array_ref(simd, c)];
        for (channel, plane) in transform(matrix, input).into_iter().zip(planes) {
            // Machines disagree on the sign of a NaN that they make.
            channel.simd_eq(channel).select(channel, f32x16::splat(simd, f32::NAN)).store_array(plane);
        }
    }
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
    dispatch!(lite_cpu::level(), simd => each_block(simd, step, batch.as_flattened_mut()));
}

#[inline(always)]
fn each_block<S: Simd>(simd: S, step: Step, blocks: &mut [Block<f32>]) {
    for block in blocks {
        let x = f32x16::load_array_ref(simd, block);
        let y = match step {
            Step::Clip => saturate(x, 1.0),
            Step::Cube => x * x * x,
            Step::CubeRoot => {
                x.abs().simd_lt(f32::MIN_POSITIVE).select(f32x16::splat(simd, 0.0), root::<S, 3>(x.abs()).copysign(x))
            }
        };
        y.store_array(block);
    }
}
