use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};
use lite_cpu::ThreadPool;

use crate::{Goldens, Torture, pools};

/// Each float operation that kernels may use. The product feeds a sum, so a fused multiply-add would show.
#[inline(always)]
fn arithmetic<S: Simd>(simd: S, values: &mut [f32]) {
    for lanes in values.chunks_exact_mut(8) {
        let x = f32x8::from_slice(simd, lanes);
        let root = (x * x + 0.3).sqrt();
        (x / root + (x - x.floor())).store_slice(lanes);
    }
}

fn inputs() -> Vec<f32> {
    (-2048..2048_i16).map(|index| f32::from(index) * 0.37).collect()
}

fn arithmetic_on(pool: &ThreadPool, values: &mut [f32]) {
    pool.for_each(values.chunks_mut(256), |chunk| dispatch!(lite_cpu::level(), simd => arithmetic(simd, chunk)));
}

pub(super) fn goldens(goldens: &mut Goldens) {
    for pool in pools() {
        let mut values = inputs();
        arithmetic_on(&pool, &mut values);
        goldens.hash("arithmetic", &values);
    }
}

pub(super) fn hot_paths(torture: &mut Torture) {
    let mut values = inputs();
    for pool in pools() {
        let threads = pool.threads();
        torture.run(&format!("for_each, {threads} threads"), || arithmetic_on(&pool, &mut values));
        torture.run(&format!("broadcast, {threads} threads"), || pool.broadcast(&|index| _ = black_box(index)));
    }
}
